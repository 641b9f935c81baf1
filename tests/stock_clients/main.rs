//! Strict stand-ins for the installed stock clients, played against the built library.
//!
//! They are written from the protocol tables, and share no code with the games: each reads and
//! writes bytes by offset, and has its own idea of what is legal and what it scores.

#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]

#[path = "../common/mod.rs"]
mod common;
mod doudizhu;
mod driver;
mod fields;
mod gomoku;
mod hongzhong;
mod resync;
mod stock;
