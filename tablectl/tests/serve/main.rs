mod bad_input;
mod status;
mod tables;
