//! Calls that a host of another version, or a careless one, would make.

use super::callbacks::{self, Callbacks, Watcher};
use super::fenced::Fenced;
use super::{Probe, Reply, Stakes, trace};
use crate::module::{Room, Underlay, User};
use std::ptr::{null, null_mut};
use tablesink::ffi::*;

/// More than any version is likely to add.
const GROWTH_BYTES: usize = 256;

/// A struct that a host passes in.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::enum_variant_names, reason = "the header's names")]
pub enum Struct {
    TsRoomOptions,
    TsRoomInfo,
    TsHost,
    TsUser,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Null,
    /// 8 bytes, which is less than any version has.
    Short,
    /// With zeroed fields that the module cannot know.
    Long,
}

/// A mistake that a module must answer with an error, not a crash.
#[derive(Clone, Copy)]
pub enum Misuse {
    /// The failing call has no `TsError`.
    NoError,
    /// It has one with no room for a message.
    ShortError,
    NullTable,
    NullData,
    MissingCallback,
}

impl Shape {
    fn lend<T: Copy, R>(self, value: &T, call: impl FnOnce(*mut T) -> R) -> R {
        match self {
            Self::Null => call(null_mut()),
            Self::Short => call(Fenced::resized(value, 8).start()),
            Self::Long => call(Fenced::resized(value, size_of::<T>() + GROWTH_BYTES).start()),
        }
    }
}

impl Room {
    /// Passes one struct in this shape, ending at a fence. `rules` are those that open the room.
    pub fn pass<W: Watcher>(
        &self,
        which: Struct,
        shape: Shape,
        (underlay, rules): (&Underlay, &[u8]),
        watcher: W,
    ) -> Result<Reply, Reply> {
        let api = self.api;
        Ok(match which {
            Struct::TsRoomOptions => shape.lend(&underlay.lend(Stakes::USUAL.raw()), |options| {
                let (length, mut handle) = (rules.len() as u32, null_mut());
                // SAFETY: the rules have that length, and the options the size that they state.
                let reply = Reply::of("OpenRoom", |error| unsafe {
                    (api.OpenRoom)(rules.as_ptr().cast(), length, options, &mut handle, error)
                });
                drop((reply.status == TS_OK).then(|| Self { api, handle }));
                reply
            }),
            Struct::TsRoomInfo => shape.lend(&[0u8; size_of::<TsRoomInfo>()], |info| {
                // SAFETY: the room is live, and the struct has the size that it states.
                Reply::of("GetRoomInfo", |error| unsafe {
                    (api.GetRoomInfo)(self.handle, info.cast(), error)
                })
            }),
            Struct::TsHost => {
                let table = Probe::unhosted(self, watcher)?;
                shape.lend(&callbacks::host(&table, Callbacks::Usual), |host| table.init(host))
            }
            Struct::TsUser => {
                let table = Probe::new(self, watcher, Callbacks::Usual)?;
                shape.lend(&User::player(0).raw(), |user| {
                    // SAFETY: the table is live, and the user has the size that it states.
                    table.call("OnActionUserSitDown", |table, error| unsafe {
                        (api.OnActionUserSitDown)(table, user, error)
                    })
                })
            }
        })
    }

    pub fn misuse<W: Watcher>(&self, misuse: Misuse, watcher: W) -> Result<Reply, Reply> {
        let api = self.api;
        let get_no_info = |error: *mut TsError| {
            // SAFETY: the room is live, and the error is null or has the size that it states.
            Reply::of("GetRoomInfo", |_| unsafe {
                (api.GetRoomInfo)(self.handle, null_mut(), error)
            })
        };
        Ok(match misuse {
            Misuse::NoError => get_no_info(null_mut()),
            Misuse::ShortError => Shape::Short.lend(&[0u8; 8], |error| get_no_info(error.cast())),
            // SAFETY: the header gives null a status.
            Misuse::NullTable => Reply::of("OnEventGameStart", |error| unsafe {
                (api.OnEventGameStart)(null_mut(), error)
            }),
            Misuse::NullData => {
                let (table, user) = (Probe::new(self, watcher, Callbacks::Usual)?, User::player(0));
                table.tell(super::Presence::SitDown, user).ok()?;
                // SAFETY: the table and the user are live, and the header gives null a status.
                table.call("OnGameMessage", |table, error| unsafe {
                    (api.OnGameMessage)(table, 1, null(), 4, &user.raw(), error)
                })
            }
            Misuse::MissingCallback => {
                let table = Probe::unhosted(self, watcher)?;
                let mut host = callbacks::host(&table, Callbacks::Usual);
                host.ConcludeGame = None;
                table.init(&host)
            }
        })
    }

    /// Gives null to each Release function.
    pub fn release_nulls(&self) {
        let api = self.api;
        // SAFETY: the header says that each accepts null.
        unsafe {
            trace::within("ReleaseRoom", || (api.ReleaseRoom)(null_mut()));
            trace::within("ReleaseTableFrameSink", || (api.ReleaseTableFrameSink)(null_mut()));
            trace::within("ReleaseClient", || (api.ReleaseClient)(null_mut()));
            trace::within("ReleaseSearch", || (api.ReleaseSearch)(null_mut()));
        }
    }
}
