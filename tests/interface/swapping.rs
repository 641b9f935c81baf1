//! Rooms that follow each other, and tables that move between them.

use crate::common::{Heard, OPTIONS, Room, Table, games_and_wires, library, regular, spectator};
use crate::{WIRES, dealt, taizhou};
use serde_json::{Value, json};
use std::sync::Arc;
use tablesink::ffi::*;

fn room(rules: Value) -> Arc<Room> {
    Arc::new(Room::open(library(), &rules.to_string(), &OPTIONS).unwrap())
}

#[test]
fn a_table_that_moved_plays_on_as_one_that_did_not() {
    for wire in WIRES {
        let play = |moves: bool| {
            let mut table = dealt(wire, json!({}));
            table.join(spectator(7, 1), 0);
            table.scene(spectator(7, 1), true).ok();
            table.finish();
            table.seed(2).ok();
            table.frame().heard.clear();
            if moves {
                table = table.moved_to(&taizhou(wire, json!({})));
                assert_eq!(table.frame().heard, []);
            }
            table.start().ok();
            let mut views = [regular(0), regular(2), spectator(7, 1)].map(|user| table.view(user));
            views.iter_mut().for_each(|view| view["table"]["round_id"] = Value::Null);
            table.finish();
            (views, table.last_scores())
        };
        assert_eq!(play(true), play(false));
    }
}

#[test]
fn new_rules_hold_from_the_next_round_and_not_before() {
    let table = dealt("native", json!({"turn_seconds": 30}));
    table.hand_over().unwrap_err().is(TS_ERR_STATE, "a round is in play");
    table.join(spectator(7, 1), 0);
    table.finish();
    table.scene(spectator(7, 1), true).ok();
    let table =
        table.moved_to(&taizhou("native", json!({"turn_seconds": 9, "lookon_hands": false})));
    table.join(spectator(8, 0), 0);
    table.start().ok();
    assert_eq!(table.view(regular(0))["table"]["turn_left_ms"], 9000);
    table.advance().ok();
    assert_eq!(table.view(spectator(7, 1)), table.view(spectator(8, 0)));
}

#[test]
fn a_room_that_its_frame_or_clients_could_not_follow_is_refused() {
    let old = room(json!({"game": "tenhalf"})).description();
    room(json!({"game": "tenhalf", "turn_seconds": 5})).follow(&old).ok();
    room(json!({"game": "gomoku"})).follow(&old).is(TS_ERR_RULES, "the game from \"tenhalf\"");
    room(json!({"game": "tenhalf", "wire": "json"})).follow(&old).is(TS_ERR_RULES, "the wire");
    room(json!({"game": "tenhalf", "chairs": 3})).follow(&old).is(TS_ERR_RULES, "the chairs");

    let new = room(json!({"game": "tenhalf"}));
    let edited = |key: &str| {
        let mut description: Value = serde_json::from_str(&old).unwrap();
        description["messages"][key] = 1.into();
        new.follow(&description.to_string())
    };
    edited("the scene").is(TS_ERR_RULES, "length of the scene from 1");
    edited("event 77 (Encore)").is(TS_ERR_RULES, "event 77 (Encore) is gone");
    new.follow("{}").is(TS_ERR_ARGUMENT, "no room's description");
    new.follow(&" ".repeat(2 << 20)).is(TS_ERR_ARGUMENT, "over the limit");
}

#[test]
fn a_bad_handover_changes_nothing_and_an_unreadable_carry_over_starts_afresh() {
    let old = dealt("native", json!({}));
    old.finish();
    let text = old.hand_over().unwrap();
    old.take_over(&text).is(TS_ERR_STATE, "in use");
    let other_game = Table::seated(&room(json!({"game": "gomoku"})), &[]);
    other_game.take_over(&text).is(TS_ERR_RULES, "played \"taizhou\"");

    let new = Table::seated(&old.room, &[]);
    let edited = |path: &str, value: Value| {
        let mut handover: Value = serde_json::from_str(&text).unwrap();
        *handover.pointer_mut(path).unwrap() = value;
        new.take_over(&handover.to_string())
    };
    new.take_over(&text[..text.len() / 2]).is(TS_ERR_ARGUMENT, "no table's handover");
    edited("/people/sitters/1/chair", 0.into()).is(TS_ERR_ARGUMENT, "twice");
    edited("/people/sitters/1/chair", 9.into()).is(TS_ERR_ARGUMENT, "no chair 9");
    edited("/view/tallies", json!([])).is(TS_ERR_RULES, "had 0 chairs");
    edited("/view/playing", true.into()).is(TS_ERR_ARGUMENT, "a round in play");
    edited("/carry", "other".into()).ok();
    let heard = &new.frame().heard;
    assert!(matches!(&heard[..], [Heard::Log(TS_LOG_WARNING, line)] if line.contains("afresh")));
}

#[test]
fn the_house_keeps_its_total_with_rounds_that_end_after_the_swap() {
    let open = |limit: i64| room(json!({"game": "blackjack", "house_loss_limit": limit}));
    let house_of = |table: &Table| table.frame().settlements.iter().map(|it| it.house).sum::<i64>();
    let winning_seed = (0..).find(|&seed| {
        let table = Table::seated(&open(0), &[1000]);
        table.seed(seed).ok();
        table.start().ok();
        table.finish();
        house_of(&table) < 0
    });
    for (spare, status) in [(0, TS_ERR_LIMIT), (1, TS_OK)] {
        let table = Table::seated(&open(0), &[1000]);
        let deal = || {
            table.seed(winning_seed.unwrap()).ok();
            table.start().ok();
        };
        deal();
        table.finish();
        let new = open(-2 * house_of(&table) + spare);
        deal();
        new.follow(&table.room.description()).ok();
        table.finish();
        // A move within a room, as when records are turned on, counts nothing twice.
        let moved = table.moved_to(&table.room).moved_to(&new);
        moved.moved_to(&new).start().is(status, "");
    }
}

#[test]
fn a_carry_that_names_no_chair_of_the_table_reaches_no_client() {
    let mut chairs_changed = 0;
    for (game, wire) in games_and_wires() {
        let room = room(json!({"game": game, "wire": wire}));
        let mut handover: Value =
            serde_json::from_str(&Table::seated(&room, &[]).hand_over().unwrap()).unwrap();
        let carried = handover["carry"].as_object_mut().into_iter().flat_map(|it| it.values_mut());
        // Before the first round, a chair in a carry is null or 0.
        for chair in carried.filter(|value| value.is_null() || **value == 0) {
            *chair = json!(9);
            chairs_changed += 1;
        }
        let table = Table::seated(&room, &[]);
        table.take_over(&handover.to_string()).ok();
        (0..room.few_players() as u16).for_each(|chair| table.join(regular(chair), 1000));
        table.scene(regular(0), false).ok();
        table.start().ok();
        assert_eq!(table.view(regular(0))["table"]["playing"], true, "{game} on {wire}");
    }
    assert!(chairs_changed >= 11, "{chairs_changed}");
}
