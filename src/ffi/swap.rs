//! The extension "tablesink.swap/1". `TsSwapExtension` documents each function.

use super::api::{TsRoom, TsTable};
use super::boundary::guard;
use super::extensions::TsSwapExtension;
use super::pointers::{bytes, handle, write_text};
use super::table::enter;
use super::types::TsError;
use crate::table::Call;
use std::ffi::c_char;

pub(super) static EXTENSION: TsSwapExtension = TsSwapExtension {
    size: size_of::<TsSwapExtension>() as u32,
    reserved: 0,
    DescribeRoom: describe_room,
    FollowRoom: follow_room,
    HandOverTable: hand_over,
    TakeOverTable: take_over,
};

unsafe extern "C" fn describe_room(
    room: *const TsRoom,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            write_text(&handle(room, "room")?.room.describe(), buffer, capacity, needed)
        })
    }
}

unsafe extern "C" fn follow_room(
    room: *const TsRoom,
    text: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and `length` readable bytes.
    unsafe {
        guard(error, || handle(room, "room")?.room.follow(bytes(text.cast(), length, "text")?))
    }
}

unsafe extern "C" fn hand_over(
    table: *mut TsTable,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table and a buffer of `capacity` bytes.
    unsafe { enter(table, error, |sink| write_text(&sink.hand_over()?, buffer, capacity, needed)) }
}

unsafe extern "C" fn take_over(
    table: *mut TsTable,
    text: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table and `length` readable bytes.
    unsafe {
        enter(table, error, |sink| sink.call(Call::TakeOver(bytes(text.cast(), length, "text")?)))
    }
}
