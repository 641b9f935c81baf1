//! The library as a host meets it: through the C function table.

#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]

mod awkward;
mod bad_calls;
mod bad_packets;
mod bad_rooms;
mod coarse_timers;
mod codes;
#[path = "../common/mod.rs"]
mod common;
mod fairness;
mod faults;
mod files;
mod gold;
mod layouts;
mod lookon;
mod money;
mod pace;
mod private_rooms;
mod records;
mod relay;
mod robots;
mod saved_rules;
mod saving;
mod status;
mod stored;
mod swapping;
mod waiting;

use common::{OPTIONS, Room, Table, library};
use serde_json::Value;
use std::sync::Arc;

const WIRES: [&str; 2] = ["native", "json"];

/// A 台州四张 room of the built library.
fn taizhou(wire: &str, mut rules: Value) -> Arc<Room> {
    (rules["game"], rules["wire"]) = ("taizhou".into(), wire.into());
    Arc::new(Room::open(library(), &rules.to_string(), &OPTIONS).unwrap())
}

/// Three players of 台州四张, just dealt. Chair 0 holds the bank, and chair 3 is empty.
fn dealt(wire: &str, rules: Value) -> Box<Table> {
    let table = Table::seated(&taizhou(wire, rules), &[1000; 3]);
    table.seed(1).ok();
    table.start().ok();
    table
}

/// Shows that `meddle` changes nothing: the table goes on, byte for byte, as one left alone.
fn unchanged_by(wire: &str, meddle: impl Fn(&Table)) {
    let play = |meddles: bool| {
        let table = dealt(wire, serde_json::json!({}));
        let round_id = table.view(common::regular(0))["table"]["round_id"].clone();
        table.frame().heard.clear();
        if meddles {
            meddle(&table);
        }
        let is_refusal = |heard: &_| matches!(heard, common::Heard::Message { sub: 906, .. });
        table.frame().heard.retain(|heard| !is_refusal(heard));
        assert_eq!(table.view(common::regular(0))["table"]["round_id"], round_id);
        table.finish();
        let mut heard = std::mem::take(&mut table.frame().heard);
        // Only the round's id and the next commitment differ between the two tables.
        heard.retain(|heard| {
            !matches!(heard, common::Heard::Settlement(_) | common::Heard::Message { sub: 907, .. })
        });
        heard
    };
    assert_eq!(play(true), play(false));
}
