//! Reading and writing through a caller's pointers. None is assumed to be aligned, since
//! frames keep structs inside packed ones.

use super::growth::{Growing, shared_size};
use super::types::*;
use crate::client::Encoded;
use crate::codec::User;
use crate::game::Level;
use crate::{Chair, Error, Result, Status};
use std::ffi::c_char;

#[cold]
fn null(name: &str) -> Error {
    Error::argument(format!("{name} is null"))
}

#[cold]
fn negative(name: &str, length: u32) -> Error {
    Error::argument(format!("{name} has a length of {length}"))
}

#[cold]
fn too_short(name: &str, size: u32, needed: usize) -> Error {
    Error::argument(format!("{name}.size is {size}; it must be at least {needed}"))
}

/// # Safety
/// `pointer` is null or a live handle.
pub(super) unsafe fn handle<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

/// # Safety
/// `pointer` is null or a live handle that no other call is using.
pub(super) unsafe fn handle_mut<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// # Safety
/// `pointer` is null or came from `Box::into_raw`, and is not used again.
pub(super) unsafe fn release<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: the caller's promise.
        super::boundary::guard_quietly(|| drop(unsafe { Box::from_raw(pointer) }));
    }
}

/// # Safety
/// `data` is null or readable for `length` bytes while the slice is used.
pub(super) unsafe fn bytes<'a>(data: *const u8, length: u32, name: &str) -> Result<&'a [u8]> {
    match length {
        0 => Ok(&[]),
        _ if data.is_null() => Err(null(name)),
        // A negative length from C. In 32 bits no slice can be that long.
        0x8000_0000.. => Err(negative(name, length)),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { std::slice::from_raw_parts(data, length as usize) }),
    }
}

/// Copies in a struct that starts with its size.
///
/// # Safety
/// `pointer` is null or points to such a struct, whose size is true.
pub(super) unsafe fn read_sized<T: Growing>(pointer: *const T, name: &str) -> Result<T> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller's promise.
    unsafe { T::read_from(pointer) }.map_err(|size| too_short(name, size, T::LEAST_SIZE))
}

/// A place for a result, checked before any work is done.
pub(super) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// `pointer` is null or writable for a `T` while this is kept.
    pub(super) unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        if pointer.is_null() { Err(null(name)) } else { Ok(Self(pointer)) }
    }

    pub(super) fn set(self, value: T) {
        // SAFETY: the promise made to `new`.
        unsafe { self.0.write_unaligned(value) }
    }
}

/// A place for a struct that starts with its size, checked before any work is done.
pub(super) struct SizedOut<T>(*mut T);

impl<T: Growing> SizedOut<T> {
    /// # Safety
    /// `pointer` is null or points to such a struct, whose size is true, while this is kept.
    pub(super) unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        if pointer.is_null() {
            return Err(null(name));
        }
        // SAFETY: the caller's promise.
        unsafe { shared_size(pointer) }.map_err(|size| too_short(name, size, T::LEAST_SIZE))?;
        Ok(Self(pointer))
    }

    /// The caller's size stays, whatever `value` says.
    pub(super) fn set(self, value: T) {
        // SAFETY: the promise made to `new`.
        unsafe { value.write_to(self.0) }
    }
}

/// # Safety
/// As for [`read_sized`].
#[inline(always)]
pub(super) unsafe fn read_user(user: *const TsUser) -> Result<User> {
    // SAFETY: the caller's promise.
    let user = unsafe { read_sized(user, "user") }?;
    Ok(User { id: user.user_id, chair: chair(user.chair)?, lookon: user.lookon != 0 })
}

#[inline(always)]
pub(super) fn chair(number: u16) -> Result<Chair> {
    Chair::try_from(number).map_err(|cause| Error::argument(cause.to_string()))
}

pub(super) fn level(number: u32) -> Result<Level> {
    match number {
        TS_BOT_EASY => Ok(Level::Easy),
        TS_BOT_NORMAL => Ok(Level::Normal),
        TS_BOT_HARD => Ok(Level::Hard),
        _ => Err(Error::argument(format!("{number} is no bot level"))),
    }
}

/// Writes the move that `encode` makes, once `out` is known to be good.
///
/// # Safety
/// As for [`SizedOut::new`].
pub(super) unsafe fn write_move(
    out: *mut TsMove,
    encode: impl FnOnce() -> Result<Encoded>,
) -> Result<()> {
    // SAFETY: the caller's promise.
    let out = unsafe { SizedOut::new(out, "out") }?;
    let Encoded { sub, data } = encode()?;
    let mut filled = TsMove { size: 0, sub, length: data.len() as u16, data: [0; 504] };
    let too_long = || Error::new(Status::Limit, "the move is longer than 504 bytes");
    filled.data.get_mut(..data.len()).ok_or_else(too_long)?.copy_from_slice(&data);
    out.set(filled);
    Ok(())
}

/// # Safety
/// `buffer` is null or writable for `capacity` bytes, and `needed` is null or writable.
pub(super) unsafe fn write_text(
    text: &str,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
) -> Result<()> {
    let length = text.len() + 1;
    // SAFETY: the caller's promise about `needed`.
    if let Ok(needed) = unsafe { Out::new(needed, "needed") } {
        needed.set(length as u32);
    }
    if (capacity as usize) < length {
        let message = format!("the text needs {length} bytes, and the buffer has {capacity}");
        return Err(Error::new(Status::Buffer, message));
    }
    if buffer.is_null() {
        return Err(null("buffer"));
    }
    // SAFETY: the buffer holds the text and its terminator, and is not ours, so cannot overlap.
    unsafe {
        buffer.cast::<u8>().copy_from_nonoverlapping(text.as_ptr(), text.len());
        buffer.add(text.len()).write(0);
    }
    Ok(())
}
