//! From the text of a struct's fields to the moves that write and read it. Nothing here knows of
//! games: every source is a packed value, somewhere in a packet's scratch bytes.

mod byte_map;
mod compile;
mod number;
mod ops;
mod plan;
mod record;
mod scalar;
mod source;
mod text;

pub(super) use compile::{Bounds, Compiler, Sources};
pub(super) use plan::Plan;
pub(super) use record::{Item, Record};
pub(super) use source::{Money, Node, RECEIVER};
