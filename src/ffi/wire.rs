//! The extension "tablesink.wire/1". `TsWireExtension` documents each function.

use super::api::TsRoom;
use super::boundary::guard;
use super::extensions::TsWireExtension;
use super::pointers::{bytes, handle, write_text};
use super::types::TsError;
use crate::Error;
use crate::game::wire::Way;
use std::ffi::c_char;

pub(super) static EXTENSION: TsWireExtension = TsWireExtension {
    size: size_of::<TsWireExtension>() as u32,
    reserved: 0,
    DescribeWire: describe,
    DecodePacket: decode,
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
            write_text(
                &handle(room, "room")?.room.describe_wire()?.to_string(),
                buffer,
                capacity,
                needed,
            )
        })
    }
}

unsafe extern "C" fn decode(
    room: *const TsRoom,
    kind: u32,
    number: u32,
    data: *const u8,
    length: u32,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room, `length` readable bytes and a buffer of `capacity`.
    unsafe {
        guard(error, || {
            // `Way` is numbered as the TS_PACKET_* constants are.
            let way = Way::ALL.get(kind as usize);
            let way =
                *way.ok_or_else(|| Error::argument(format!("{kind} is no kind of packet")))?;
            let number =
                u16::try_from(number).map_err(|_| Error::argument("number is over 65535"))?;
            let packet = handle(room, "room")?.room.decode_packet(
                way,
                number,
                bytes(data, length, "data")?,
            )?;
            write_text(&packet.to_string(), buffer, capacity, needed)
        })
    }
}
