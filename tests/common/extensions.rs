//! The named extensions, as methods of a table.

use super::{Answer, Room, Table, record_functions, swap_functions, written};
use crate::call;
use std::sync::Arc;

impl Table {
    pub fn hand_over(&self) -> Result<String, Answer> {
        written(|buffer, capacity, needed| {
            call!(
                swap_functions(self.room.api),
                HandOverTable(self.handle, buffer, capacity, needed)
            )
        })
    }

    pub fn take_over(&self, text: &str) -> Answer {
        let length = text.len() as u32;
        call!(
            swap_functions(self.room.api),
            TakeOverTable(self.handle, text.as_ptr().cast(), length)
        )
    }

    /// A table of `room` in this one's place, with the same frame and clients.
    pub fn moved_to(&self, room: &Arc<Room>) -> Box<Self> {
        let next = Self::seated(room, &[]);
        next.take_over(&self.hand_over().unwrap()).ok();
        *next.frame() = std::mem::take(&mut *self.frame());
        next
    }

    pub fn save(&self) -> String {
        let functions = record_functions(self.room.api);
        let save =
            |to, capacity, needed| call!(functions, SaveTable(self.handle, to, capacity, needed));
        written(save).unwrap()
    }

    pub fn restore(&self, text: &str) -> Answer {
        let functions = record_functions(self.room.api);
        call!(functions, RestoreTable(self.handle, text.as_ptr().cast(), text.len() as u32))
    }

    /// A table of `room` restored from `save`, with this one's frame and clients, on a new clock.
    pub fn resumed_in(&self, room: &Arc<Room>, save: &str) -> Box<Self> {
        let next = Self::seated(room, &[]);
        let mut frame = std::mem::take(&mut *self.frame());
        (frame.clock_ms, frame.timer) = (0, None);
        *next.frame() = frame;
        next.restore(save).ok();
        next
    }
}
