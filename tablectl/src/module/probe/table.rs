//! A table that its host may call from inside a callback.

use super::callbacks::{self, Callbacks, Watcher};
use super::fenced::Fenced;
use super::{Reply, trace};
use crate::module::{Move, Room, User};
use std::cell::Cell;
use std::ptr::{null, null_mut};
use std::rc::Rc;
use tablesink::ffi::*;

#[derive(Clone, Copy)]
pub enum Presence {
    SitDown,
    StandUp,
    OffLine,
    ReConnect,
}

pub struct Probe<W> {
    pub(super) api: &'static TsApi,
    /// Null once released.
    pub(super) handle: Cell<*mut TsTable>,
    pub watcher: W,
}

impl<W: Watcher> Probe<W> {
    pub fn new(room: &Room, watcher: W, which: Callbacks) -> Result<Rc<Self>, Reply> {
        let table = Self::unhosted(room, watcher)?;
        table.init(&callbacks::host(&table, which)).ok()?;
        Ok(table)
    }

    /// In an `Rc`, because the module will keep its address.
    pub(super) fn unhosted(room: &Room, watcher: W) -> Result<Rc<Self>, Reply> {
        let (api, mut handle) = (room.api, null_mut());
        // SAFETY: the room and `handle` are live.
        Reply::of("CreateTableFrameSink", |error| unsafe {
            (api.CreateTableFrameSink)(room.handle, &mut handle, error)
        })
        .ok()?;
        Ok(Rc::new(Self { api, handle: Cell::new(handle), watcher }))
    }

    /// `host` is null, or has the size that it states and this probe as its context.
    pub(super) fn init(&self, host: *const TsHost) -> Reply {
        // SAFETY: the table is live, and the probe lasts until it is released.
        self.call("InitTableFrameSink", |table, error| unsafe {
            (self.api.InitTableFrameSink)(table, host, error)
        })
    }
}

impl<W> Probe<W> {
    /// A released table is never called: the answer is `TS_IGNORED`.
    pub(super) fn call(
        &self,
        function: &'static str,
        call: impl FnOnce(*mut TsTable, *mut TsError) -> i32,
    ) -> Reply {
        let table = self.handle.get();
        Reply::of(function, |error| if table.is_null() { TS_IGNORED } else { call(table, error) })
    }

    pub fn tell(&self, presence: Presence, user: User) -> Reply {
        let (name, function) = match presence {
            Presence::SitDown => ("OnActionUserSitDown", self.api.OnActionUserSitDown),
            Presence::StandUp => ("OnActionUserStandUp", self.api.OnActionUserStandUp),
            Presence::OffLine => ("OnActionUserOffLine", self.api.OnActionUserOffLine),
            Presence::ReConnect => ("OnActionUserReConnect", self.api.OnActionUserReConnect),
        };
        // SAFETY: the table and the user are live.
        self.call(name, |table, error| unsafe { function(table, &user.raw(), error) })
    }

    pub fn set_next_seed(&self, seed: &[u8; 32]) -> Reply {
        // SAFETY: the table is live, and the seed has its 32 bytes.
        self.call("SetNextSeed", |table, error| unsafe {
            (self.api.SetNextSeed)(table, seed.as_ptr(), error)
        })
    }

    pub fn start(&self) -> Reply {
        // SAFETY: the table is live.
        self.call("OnEventGameStart", |table, error| unsafe {
            (self.api.OnEventGameStart)(table, error)
        })
    }

    pub fn reposit(&self) -> Reply {
        // SAFETY: the table is live.
        self.call("RepositTableFrameSink", |table, error| unsafe {
            (self.api.RepositTableFrameSink)(table, error)
        })
    }

    pub fn end(&self, user: Option<User>, reason: u32) -> Reply {
        let user = user.map(User::raw);
        let user = user.as_ref().map_or(null(), std::ptr::from_ref);
        // SAFETY: the table is live, and the user is null or live.
        self.call("OnEventGameEnd", |table, error| unsafe {
            (self.api.OnEventGameEnd)(table, user, reason, error)
        })
    }

    pub fn send_scene(&self, user: User) -> Reply {
        // SAFETY: the table and the user are live.
        self.call("SendGameScene", |table, error| unsafe {
            (self.api.SendGameScene)(table, &user.raw(), 0, error)
        })
    }

    pub fn expire(&self, id: u32, param: u32) -> Reply {
        // SAFETY: the table is live.
        self.call("OnTimerMessage", |table, error| unsafe {
            (self.api.OnTimerMessage)(table, id, param, error)
        })
    }

    /// Hands over a packet that ends at a fence. An empty one is null, as the header allows.
    pub fn send(&self, user: User, packet: &Move) -> Reply {
        self.hand_over(false, user, packet)
    }

    pub fn send_frame_message(&self, user: User, packet: &Move) -> Reply {
        self.hand_over(true, user, packet)
    }

    fn hand_over(&self, is_frames: bool, user: User, Move { sub, data }: &Move) -> Reply {
        let (name, function) = match is_frames {
            true => ("OnFrameMessage", self.api.OnFrameMessage),
            false => ("OnGameMessage", self.api.OnGameMessage),
        };
        let fenced = Fenced::new(data);
        let start = if data.is_empty() { null_mut() } else { fenced.start() };
        // SAFETY: the table and the user are live, and the data has that length.
        self.call(name, |table, error| unsafe {
            function(table, *sub, start, data.len() as u32, &user.raw(), error)
        })
    }

    pub fn is_playing(&self, chair: u16) -> Result<bool, Reply> {
        let mut playing = 0;
        // SAFETY: the table and `playing` are live.
        self.call("IsUserPlaying", |table, error| unsafe {
            (self.api.IsUserPlaying)(table, chair, &mut playing, error)
        })
        .ok_or_ignored()?;
        Ok(playing != 0)
    }

    pub fn is_released(&self) -> bool {
        self.handle.get().is_null()
    }

    pub fn release(&self) {
        let table = self.handle.replace(null_mut());
        if !table.is_null() {
            // SAFETY: the handle is ours, and is not used again.
            trace::within("ReleaseTableFrameSink", || unsafe {
                (self.api.ReleaseTableFrameSink)(table)
            });
        }
    }
}

impl<W> Drop for Probe<W> {
    fn drop(&mut self) {
        self.release();
    }
}
