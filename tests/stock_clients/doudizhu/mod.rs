//! The classic and 荣耀 斗地主 clients: 10,000 rounds on each wire, half of them for gold.

mod bad_input;
mod cards;
mod client;
mod decode;
mod listener;
mod pauses;
mod phone;
mod referee;
mod view;

use crate::call;
use crate::common::{OPTIONS, Room, library, text};
use crate::driver::Driver;
use serde_json::{Value, json};
use tablesink::ffi::*;

const ROUNDS: u32 = 5_000;
/// Small wins stay under the tax threshold, and the tax on others has to be rounded.
const CELL: i64 = 13;
const TAX_FROM: i64 = 100;
const TAX_PERCENT: i64 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wire {
    Classic,
    Rongyao,
}

impl Wire {
    /// Classic's scene has a multiplier that stops at 16, where 荣耀's has a count.
    fn max_doublings(self) -> u8 {
        match self {
            Self::Classic => 4,
            Self::Rongyao => u8::MAX,
        }
    }
}

fn rules_in_force(room: &Room) -> Value {
    let mut buffer = [0; 4096];
    call!(room.api, GetRoomRules(room.handle, buffer.as_mut_ptr(), 4096, std::ptr::null_mut()))
        .ok();
    serde_json::from_str(&text(&buffer)).unwrap()
}

fn play(wire: Wire, kind: u32, seed: u64) {
    let is_gold = kind == TS_ROOM_GOLD;
    let options = TsRoomOptions {
        kind,
        cell_score: CELL,
        revenue_min_win: TAX_FROM,
        revenue_per_mille: if is_gold { 10 * TAX_PERCENT as u32 } else { 0 },
        ..OPTIONS
    };
    let mut rules = json!({"game": "doudizhu", "wire": format!("{wire:?}").to_lowercase()});
    if wire == Wire::Classic && is_gold {
        // Chance never reaches the default limit.
        rules["max_redeals"] = 1.into();
    }
    let room = Room::open(library(), &rules.to_string(), &options).unwrap();
    let max_redeals = match wire {
        // The stock server has no limit, and so can be stalled.
        Wire::Classic => rules_in_force(&room)["max_redeals"].as_u64().unwrap(),
        Wire::Rongyao => 2,
    };
    Driver::new(room, referee::Books::new(wire, is_gold, max_redeals), seed).play(ROUNDS);
}

#[test]
fn classic_clients_agree_with_a_score_room() {
    play(Wire::Classic, TS_ROOM_SCORE, 1);
}

#[test]
fn classic_clients_agree_with_a_gold_room() {
    play(Wire::Classic, TS_ROOM_GOLD, 2);
}

#[test]
fn rongyao_clients_agree_with_a_score_room() {
    play(Wire::Rongyao, TS_ROOM_SCORE, 3);
}

#[test]
fn rongyao_clients_agree_with_a_gold_room() {
    play(Wire::Rongyao, TS_ROOM_GOLD, 4);
}
