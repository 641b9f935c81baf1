//! What a room has counted.

use super::{Failure, Module, Result, Room, json, whole};
use tablesink::ffi::*;
use tablesink::status::Counts;

#[derive(Clone, Copy)]
pub struct Counter(TsStatusExtension);

impl Module {
    pub fn counter(self) -> Result<Counter> {
        // SAFETY: the name is terminated, and stands for this struct.
        let functions =
            unsafe { whole((self.api.GetExtension)(c"tablesink.status/1".as_ptr()).cast()) };
        functions.map(Counter).ok_or_else(|| Failure::lacks("tablesink.status/1"))
    }
}

impl Counter {
    /// What the room has counted since this was last asked.
    pub fn take(self, room: &Room) -> Result<Counts> {
        // SAFETY: the room is live, and `json` lends the rest.
        let taken = json(|buffer, capacity, needed, error| unsafe {
            (self.0.TakeCounts)(room.handle, buffer, capacity, needed, error)
        })?;
        serde_json::from_value(taken).map_err(|cause| Failure::new(TS_ERR_FAULT, cause.to_string()))
    }
}
