//! The tables that `GetExtension` returns. Their comments become the header's.

use super::api::{TsRoom, TsTable};
use super::types::TsError;
use std::ffi::c_char;

/// The extension "tablesink.judge/1": the rules as a filter, away from any table.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsJudgeExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes the JSON answer to one JSON question of at most 1 MiB, as other text is written.
    /// A bad question is TS_OK too: its answer has "error". Call it from any thread at any time.
    /// The question is not kept.
    pub Judge: unsafe extern "C" fn(
        question: *const c_char,
        question_length: u32,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
}

/// The extension "tablesink.swap/1": moving a running room to new rules, or to another module.
/// Open the new room, have it follow the old one, then move each table between its rounds.
/// Text is written as elsewhere, is at most 1 MiB, and any later version reads it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsSwapExtension {
    /// The size of the module's struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Writes what a successor must know of a room. Call it afresh for each successor, and not
    /// again once one has followed.
    pub DescribeRoom: unsafe extern "C" fn(
        room: *const TsRoom,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Makes a room that has no tables yet the successor of the one described, and takes over the
    /// house's total. It is TS_ERR_RULES if the game, wire, chairs or start mode would change,
    /// or a clock that seated clients cannot be told again.
    pub FollowRoom: unsafe extern "C" fn(
        room: *const TsRoom,
        text: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
    /// Writes a table's people, tallies, carry-over and next seed, so keep the text secret.
    /// The table is unchanged. It is TS_ERR_STATE in a round, or inside a call for a leaver.
    pub HandOverTable: unsafe extern "C" fn(
        table: *mut TsTable,
        buffer: *mut c_char,
        capacity: u32,
        needed: *mut u32,
        error: *mut TsError,
    ) -> i32,
    /// Gives that text to a new table, after InitTableFrameSink and before any other call. Nothing
    /// is sent to anyone. On TS_OK, release the old table; otherwise both are unchanged.
    pub TakeOverTable: unsafe extern "C" fn(
        table: *mut TsTable,
        text: *const c_char,
        length: u32,
        error: *mut TsError,
    ) -> i32,
}
