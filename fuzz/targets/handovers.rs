#![no_main]

tablesink_fuzz::target!(json: tablesink_fuzz::targets::handovers);
