#![no_main]

tablesink_fuzz::target!(|data| tablesink_fuzz::targets::wire("json", data));
