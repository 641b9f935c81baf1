mod bad_input;
mod tables;
