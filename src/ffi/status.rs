//! The extension "tablesink.status/1". `TsStatusExtension` documents each function.

use super::api::{TsFiles, TsRoom};
use super::boundary::guard;
use super::extensions::*;
use super::files::log_line;
use super::pointers::{SizedOut, bytes, handle, write_text};
use super::types::TsError;
use crate::Error;
use crate::status::{Problem, RobotsDay};
use crate::table::LogLevel;
use std::ffi::c_char;
use std::sync::PoisonError;

pub(super) static EXTENSION: TsStatusExtension = TsStatusExtension {
    size: size_of::<TsStatusExtension>() as u32,
    reserved: 0,
    DescribeStatus: describe,
    WriteStatus: write,
    TakeCounts: take_counts,
    AddCounts: add_counts,
    CountRefusedSwap: count_refused_swap,
    SetRobotsToday: set_robots_today,
};

unsafe extern "C" fn describe(
    room: *const TsRoom,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            let room = &handle(room, "room")?.room;
            write_text(&serde_json::json!(room.status()).to_string(), buffer, capacity, needed)
        })
    }
}

unsafe extern "C" fn write(
    files: *mut TsFiles,
    room: *const TsRoom,
    flags: u32,
    note: *mut TsLogLine,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for live handles and a `TsLogLine`.
    unsafe {
        guard(error, || {
            let (files, room) = (handle(files, "files")?, &handle(room, "room")?.room);
            let out = SizedOut::new(note, "note")?;
            if flags & !(TS_STATUS_CLOSED | TS_STATUS_SWAP_REFUSED | TS_STATUS_HALTED) != 0 {
                return Err(Error::argument(format!("flags has unknown bits: {flags:#x}")));
            }
            let told = [
                (TS_STATUS_HALTED, Problem::Halted),
                (TS_STATUS_SWAP_REFUSED, Problem::SwapRefused),
            ];
            let report = || {
                let mut report = room.status();
                report.closed = flags & TS_STATUS_CLOSED != 0;
                report.problems.extend(told.iter().filter(|it| flags & it.0 != 0).map(|it| it.1));
                report
            };
            let mut status = files.status.lock().unwrap_or_else(PoisonError::into_inner);
            let line = status.write(room.meter(), report, files.settings.get());
            out.set(log_line(line.unwrap_or((LogLevel::Info, String::new()))));
            Ok(())
        })
    }
}

unsafe extern "C" fn take_counts(
    room: *const TsRoom,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            handle(room, "room")?
                .room
                .meter()
                .take(|text| write_text(text, buffer, capacity, needed))
        })
    }
}

unsafe extern "C" fn add_counts(
    room: *const TsRoom,
    text: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and `length` readable bytes.
    unsafe {
        guard(error, || handle(room, "room")?.room.meter().add(bytes(text.cast(), length, "text")?))
    }
}

unsafe extern "C" fn count_refused_swap(room: *const TsRoom, error: *mut TsError) -> i32 {
    // SAFETY: the header asks for a live room.
    unsafe {
        guard(error, || {
            handle(room, "room")
                .map(|it| it.room.meter().count_one(|tally| &mut tally.refused_swaps))
        })
    }
}

unsafe extern "C" fn set_robots_today(room: *const TsRoom, net: i64, error: *mut TsError) -> i32 {
    // SAFETY: the header asks for a live room.
    unsafe {
        guard(error, || {
            let meter = handle(room, "room")?.room.meter();
            meter.set_robots(RobotsDay { day: meter.today(), net });
            Ok(())
        })
    }
}
