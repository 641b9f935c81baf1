#![no_main]

tablesink_fuzz::target!(tablesink_fuzz::targets::layouts);
