//! The C interface as `tablectl check` needs it: exact statuses, calls from inside callbacks,
//! structs of the wrong size, and unloading. A faulty module may crash the process that probes it.

mod callbacks;
mod fenced;
mod library;
mod structs;
mod table;
pub mod trace;

pub use callbacks::{Callbacks, Event, Line, Sheet, Watcher};
pub use library::{inspect, while_loaded};
pub use structs::{Misuse, Shape, Struct};
pub use table::{Presence, Probe};

use super::{Module, Room, Underlay, size, terminated};
use std::fmt;
use std::ptr::null_mut;
use tablesink::ffi::*;

/// What one function returned.
#[must_use]
pub struct Reply {
    pub function: &'static str,
    pub status: i32,
    pub cause: String,
}

impl Reply {
    fn of(function: &'static str, call: impl FnOnce(*mut TsError) -> i32) -> Self {
        let mut error = TsError::default();
        let status = trace::within(function, || call(&mut error));
        Self { function, status, cause: terminated(&error.message) }
    }

    /// An error, unless the status is one of these.
    pub fn among(self, statuses: &[i32]) -> Result<i32, Self> {
        if statuses.contains(&self.status) { Ok(self.status) } else { Err(self) }
    }

    pub fn ok(self) -> Result<(), Self> {
        self.among(&[TS_OK]).map(drop)
    }

    pub fn ok_or_ignored(self) -> Result<(), Self> {
        self.among(&[TS_OK, TS_IGNORED]).map(drop)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = match self.status {
            TS_OK => "TS_OK",
            TS_REFUSED => "TS_REFUSED",
            TS_IGNORED => "TS_IGNORED",
            TS_PENDING => "TS_PENDING",
            TS_ERR_MALFORMED => "TS_ERR_MALFORMED",
            TS_ERR_ARGUMENT => "TS_ERR_ARGUMENT",
            TS_ERR_STATE => "TS_ERR_STATE",
            TS_ERR_RULES => "TS_ERR_RULES",
            TS_ERR_BUFFER => "TS_ERR_BUFFER",
            TS_ERR_LIMIT => "TS_ERR_LIMIT",
            TS_ERR_FAULT => "TS_ERR_FAULT",
            TS_ERR_RANDOM => "TS_ERR_RANDOM",
            other => &format!("the unknown status {other}"),
        };
        write!(out, "{} returned {status}", self.function)?;
        if self.cause.is_empty() { Ok(()) } else { write!(out, " ({})", self.cause) }
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Reply {}

/// The frame's side of a room that is probed. It always allows seeds.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub gold: bool,
    pub cell_score: i64,
    pub revenue_per_mille: u32,
    pub score_limit: i64,
}

impl Stakes {
    /// A score room of a frame whose scores have 32 bits.
    pub const USUAL: Self =
        Self { gold: false, cell_score: 10, revenue_per_mille: 50, score_limit: i32::MAX as i64 };

    fn raw(self) -> TsRoomOptions {
        // SAFETY: numbers and null pointers, as the header asks of fields that are not set.
        let mut options: TsRoomOptions = unsafe { std::mem::zeroed() };
        options.size = size::<TsRoomOptions>();
        options.kind = if self.gold { TS_ROOM_GOLD } else { TS_ROOM_SCORE };
        options.cell_score = self.cell_score;
        options.revenue_per_mille = self.revenue_per_mille;
        options.score_limit = self.score_limit;
        options.flags = TS_ROOM_ALLOW_SEEDS;
        options
    }
}

/// All that `GetRoomInfo` reports.
pub struct Profile {
    pub game: String,
    pub wire: String,
    pub start_mode: u32,
    pub chairs: usize,
    pub min_players: usize,
    pub min_enter_score: i64,
}

impl Room {
    /// Opens a room with rules that end at a fence.
    pub fn probe(
        Module { api, .. }: Module,
        underlay: &Underlay,
        rules: &[u8],
        stakes: Stakes,
    ) -> Result<Self, Reply> {
        let options = underlay.lend(stakes.raw());
        let (text, mut handle) = (fenced::Fenced::new(rules), null_mut());
        // SAFETY: the text has that length, and the rest are live locals.
        Reply::of("OpenRoom", |error| unsafe {
            (api.OpenRoom)(text.start(), rules.len() as u32, &options, &mut handle, error)
        })
        .ok()?;
        Ok(Self { api, handle })
    }

    pub fn profile(&self) -> Result<Profile, Reply> {
        // SAFETY: the struct holds only numbers.
        let mut info: TsRoomInfo = unsafe { std::mem::zeroed() };
        info.size = size::<TsRoomInfo>();
        // SAFETY: the room is live, and the struct has its size.
        Reply::of("GetRoomInfo", |error| unsafe {
            (self.api.GetRoomInfo)(self.handle, &mut info, error)
        })
        .ok()?;
        Ok(Profile {
            game: terminated(&info.game),
            wire: terminated(&info.wire),
            start_mode: info.start_mode,
            chairs: info.chair_count as usize,
            min_players: info.min_players as usize,
            min_enter_score: info.min_enter_score,
        })
    }
}
