//! The named extensions, as methods of rooms and tables.

use super::{Answer, Api, Room, Table};
use crate::call;
use std::ffi::{CStr, c_char};
use std::sync::Arc;
use tablesink::ffi::*;

pub fn extension<T>(api: Api, name: &CStr) -> &'static T {
    // SAFETY: callers name the type that the header gives, and the library is never unloaded.
    unsafe { (api.GetExtension)(name.as_ptr()).cast::<T>().as_ref().unwrap() }
}

fn swap(api: Api) -> &'static TsSwapExtension {
    extension(api, c"tablesink.swap/1")
}

/// Asks for the size, then for the text.
pub fn written(write: impl Fn(*mut c_char, u32, *mut u32) -> Answer) -> Result<String, Answer> {
    let mut needed = 0;
    let sized = write(std::ptr::null_mut(), 0, &mut needed);
    if sized.status != TS_ERR_BUFFER {
        return Err(sized);
    }
    let mut buffer = vec![0; needed as usize];
    write(buffer.as_mut_ptr(), needed, &mut needed).ok();
    Ok(super::text(&buffer))
}

impl Room {
    pub fn description(&self) -> String {
        let describe = |buffer, capacity, needed| {
            call!(swap(self.api), DescribeRoom(self.handle, buffer, capacity, needed))
        };
        written(describe).unwrap()
    }

    pub fn follow(&self, text: &str) -> Answer {
        call!(swap(self.api), FollowRoom(self.handle, text.as_ptr().cast(), text.len() as u32))
    }
}

impl Table {
    pub fn hand_over(&self) -> Result<String, Answer> {
        written(|buffer, capacity, needed| {
            call!(swap(self.room.api), HandOverTable(self.handle, buffer, capacity, needed))
        })
    }

    pub fn take_over(&self, text: &str) -> Answer {
        let length = text.len() as u32;
        call!(swap(self.room.api), TakeOverTable(self.handle, text.as_ptr().cast(), length))
    }

    /// A table of `room` in this one's place, with the same frame and clients.
    pub fn moved_to(&self, room: &Arc<Room>) -> Box<Self> {
        let next = Self::seated(room, &[]);
        next.take_over(&self.hand_over().unwrap()).ok();
        *next.frame() = std::mem::take(&mut *self.frame());
        next
    }
}
