//! The part of the tests' host that calls the library and owns its handles.

#![allow(dead_code, reason = "the tests use the rest")]

#[path = "../../tests/common/calls.rs"]
mod calls;
#[path = "../../tests/common/handles.rs"]
mod handles;
#[path = "../../tests/common/records.rs"]
mod records;

pub use {calls::*, handles::*, records::*};
