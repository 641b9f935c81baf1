//! A set of rules, from which tables and clients are made.

use super::{Failure, Module, Result, Underlay, call, json, length_of, size, terminated, whole};
use serde_json::Value;
use tablesink::ffi::*;

/// What a frame decides about a room.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Terms {
    pub gold: bool,
    pub cell_score: i64,
    pub revenue_per_mille: u32,
    pub allows_seeds: bool,
}

impl Default for Terms {
    fn default() -> Self {
        Self { gold: false, cell_score: 1, revenue_per_mille: 0, allows_seeds: false }
    }
}

pub struct RoomInfo {
    pub game: String,
    pub chairs: usize,
    pub min_players: usize,
    pub min_enter_score: i64,
}

pub struct Room {
    pub(super) api: &'static TsApi,
    pub(super) handle: *mut TsRoom,
}

pub(super) fn options_of(terms: Terms) -> TsRoomOptions {
    TsRoomOptions {
        size: size::<TsRoomOptions>(),
        kind: if terms.gold { TS_ROOM_GOLD } else { TS_ROOM_SCORE },
        cell_score: terms.cell_score,
        score_limit: 0,
        revenue_min_win: 0,
        revenue_per_mille: terms.revenue_per_mille,
        flags: if terms.allows_seeds { TS_ROOM_ALLOW_SEEDS } else { 0 },
        base_rules: std::ptr::null(),
        custom_rule: std::ptr::null(),
        custom_rule_length: 0,
        reserved: 0,
        layout: std::ptr::null(),
        layout_name: std::ptr::null(),
        layout_length: 0,
        layout_scale: 0,
    }
}

impl Room {
    /// For rules that the tool has put together. A refusal names no place, since nobody typed them.
    pub fn open(module: Module, rules: &[u8], terms: Terms) -> Result<Self> {
        Self::open_unplaced(module, &Underlay::default(), rules, terms)
    }

    /// The same, with a layout file.
    pub fn open_unplaced(
        module: Module,
        underlay: &Underlay,
        rules: &[u8],
        terms: Terms,
    ) -> Result<Self> {
        Self::open_over(module, underlay, rules, terms).map_err(|failure| {
            let cause = failure.cause.get(failure.place_length..).unwrap_or(&failure.cause).into();
            Failure { cause, place_length: 0, ..failure }
        })
    }

    /// Opens a room with `rules` laid over `underlay`.
    pub fn open_over(
        Module { api, .. }: Module,
        underlay: &Underlay,
        rules: &[u8],
        terms: Terms,
    ) -> Result<Self> {
        let options = underlay.lend(options_of(terms));
        let (length, mut handle) = (length_of(rules)?, std::ptr::null_mut());
        // SAFETY: the rules have that length, and the rest are live locals.
        call(|error| unsafe {
            (api.OpenRoom)(rules.as_ptr().cast(), length, &options, &mut handle, error)
        })?;
        let room = Self { api, handle };
        room.check_has_read(underlay).map(|()| room)
    }

    pub fn info(&self) -> Result<RoomInfo> {
        let mut info = TsRoomInfo {
            size: size::<TsRoomInfo>(),
            start_mode: 0,
            chair_count: 0,
            min_players: 0,
            min_enter_score: 0,
            game: [0; 32],
            wire: [0; 32],
        };
        // SAFETY: the room is live, and the struct has its size.
        call(|error| unsafe { (self.api.GetRoomInfo)(self.handle, &mut info, error) })?;
        Ok(RoomInfo {
            game: terminated(&info.game),
            chairs: info.chair_count as usize,
            min_players: info.min_players as usize,
            min_enter_score: info.min_enter_score,
        })
    }

    /// Before it has tables: what the house has won or lost under these rules so far.
    pub fn set_house_total(&self, total: i64) -> Result<()> {
        // SAFETY: the name is terminated, and stands for this struct.
        let files: Option<TsFilesExtension> =
            unsafe { whole((self.api.GetExtension)(c"tablesink.files/1".as_ptr()).cast()) };
        let cause = "\"house_loss_limit\" needs the extension tablesink.files/1; rebuild the module \
                     on this release of tablesink";
        let files = files.ok_or_else(|| Failure::new(TS_ERR_RULES, cause))?;
        // SAFETY: the room is live.
        call(|error| unsafe { (files.SetHouseTotal)(self.handle, total, error) })
    }

    /// The rules in force, defaults included.
    pub fn rules(&self) -> Result<Value> {
        // SAFETY: the room is live, and `json` lends the rest.
        json(|buffer, capacity, needed, error| unsafe {
            (self.api.GetRoomRules)(self.handle, buffer, capacity, needed, error)
        })
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        // SAFETY: the handle is ours. Its tables and clients go on working.
        unsafe { (self.api.ReleaseRoom)(self.handle) }
    }
}
