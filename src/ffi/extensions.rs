//! The tables that `GetExtension` returns. Their comments become the header's.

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
