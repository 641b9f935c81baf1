//! The guard round every exported function: no panic passes, and errors become statuses.

use super::growth::Growing;
use super::types::*;
use crate::panics::panic_cause;
use crate::{Error, Result, Status};
use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `body`, and reports its error through `error`.
///
/// # Safety
/// `error` is null or points to a `TsError` whose `size` is true.
#[inline(always)]
pub(super) unsafe fn guard(error: *mut TsError, body: impl FnOnce() -> Result<()>) -> i32 {
    match catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(panic_cause(&*panic))) {
        Ok(()) => TS_OK,
        // SAFETY: the caller's promise about `error`.
        Err(cause) => unsafe { report(&cause, error) },
    }
}

/// Runs the body of a function that has no way to report.
pub(super) fn guard_quietly(body: impl FnOnce()) {
    // Only a game's own `Drop` can panic here, and its object is gone either way.
    let _ = catch_unwind(AssertUnwindSafe(body));
}

/// # Safety
/// As for [`guard`].
#[cold]
unsafe fn report(cause: &Error, error: *mut TsError) -> i32 {
    let status = code_of(cause.status());
    if !error.is_null() {
        let report = TsError {
            size: 0,
            status,
            message: c_line(cause.message()),
            code: c_line(cause.code()),
            key: c_line(cause.key().unwrap_or_default()),
            place_length: cause.place_length(),
        };
        // SAFETY: the caller's promise.
        unsafe { report.write_to(error) };
    }
    status
}

/// Text as one terminated line, cut between characters to fit. Control characters, which a
/// packet could use to forge a log line, become spaces.
pub(super) fn c_line<const N: usize>(text: &str) -> [c_char; N] {
    let fitting = (0..N).rev().find_map(|end| text.get(..end.min(text.len()))).unwrap_or("");
    let mut line = [0; N];
    for (slot, byte) in line.iter_mut().zip(fitting.bytes()) {
        *slot = if byte.is_ascii_control() { b' ' } else { byte } as c_char;
    }
    line
}

fn code_of(status: Status) -> i32 {
    match status {
        Status::Refused => TS_REFUSED,
        Status::Ignored => TS_IGNORED,
        Status::Pending => TS_PENDING,
        Status::Malformed => TS_ERR_MALFORMED,
        Status::Argument => TS_ERR_ARGUMENT,
        Status::State => TS_ERR_STATE,
        Status::Rules => TS_ERR_RULES,
        Status::Buffer => TS_ERR_BUFFER,
        Status::Limit => TS_ERR_LIMIT,
        Status::Fault => TS_ERR_FAULT,
        Status::Random => TS_ERR_RANDOM,
        Status::File => TS_ERR_FILE,
    }
}

pub(super) extern "C" fn get_status_text(status: i32) -> *const c_char {
    let text: &CStr = match status {
        TS_OK => c"done",
        TS_REFUSED => c"the move is not allowed now",
        TS_IGNORED => c"nothing to do",
        TS_PENDING => c"the search is not finished",
        TS_ERR_MALFORMED => c"malformed packet",
        TS_ERR_ARGUMENT => c"bad argument",
        TS_ERR_STATE => c"the call does not fit the table's state",
        TS_ERR_RULES => c"wrong rules",
        TS_ERR_BUFFER => c"the buffer is too small",
        TS_ERR_LIMIT => c"a limit was reached",
        TS_ERR_FAULT => c"the game failed",
        TS_ERR_RANDOM => c"the system gave no randomness",
        TS_ERR_FILE => c"a file could not be written",
        _ => c"unknown status",
    };
    text.as_ptr()
}

#[cfg(test)]
mod tests {
    use super::c_line;

    #[test]
    fn a_line_is_cut_between_characters_and_stays_one_line() {
        let bytes = |line: [std::ffi::c_char; 6]| line.map(|byte| byte as u8);
        assert_eq!(&bytes(c_line("a\n台州")), b"a \xE5\x8F\xB0\0");
        assert_eq!(&bytes(c_line("台州")), b"\xE5\x8F\xB0\0\0\0");
    }
}
