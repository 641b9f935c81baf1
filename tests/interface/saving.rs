//! Saving a table and restoring it. The shared suite does so after every step of every game.

use crate::common::*;
use crate::{dealt, relay, taizhou};
use serde_json::json;
use std::sync::{Arc, Mutex};
use tablesink::ffi::*;

#[test]
fn a_restored_turn_has_the_time_that_was_left() {
    let table = dealt("native", json!({}));
    table.wait(12_000);
    let table = table.resumed_in(&table.room, &table.save());
    assert_eq!(table.frame().timer.unwrap().due_ms, 18_000);
    table.scene(regular(0), false).ok();
    assert_eq!(table.view(regular(0))["table"]["turn_left_ms"], 18_000);
    table.wait(100_000);
    let frame = table.frame();
    assert!(
        frame.surprises.is_empty() && frame.records[0].contains(r#"{"ms":30000,"kind":"timeout""#)
    );
    audit(library(), &frame.records).unwrap();
}

#[test]
fn a_search_goes_on_from_the_slice_that_it_had_reached() {
    let mut table = Table::seated(&relay::room(json!({"slices": 300}), &OPTIONS), &[0; 3]);
    table.frame().seats[0].bot_level = TS_BOT_HARD;
    table.start().ok();
    for _ in 0..64 {
        assert_eq!(table.view(regular(1))["table"]["awaited"], json!([0]));
        table.fire().unwrap().ok();
        table = table.resumed_in(&table.room, &table.save());
    }
    assert_eq!(table.view(regular(1))["table"]["awaited"], json!([1]));
}

#[test]
fn a_save_from_any_callback_holds_exactly_the_settlements_that_the_host_has_heard() {
    let callbacks = [
        "SendTableData",
        "CalculateRevenue",
        "WriteRecord",
        "WriteSettlement",
        "WriteUserScore",
        "ConcludeGame",
    ];
    for callback in callbacks {
        let table = Table::seated_with(&relay::room(json!({}), &OPTIONS), &[500; 3], |_| {});
        table.start().ok();
        let saves = Arc::new(Mutex::new(Vec::new()));
        let (kept, is_saving) = (Arc::clone(&saves), Mutex::new(()));
        table.hook(move |table, name| {
            if name == callback
                && let Ok(_saving) = is_saving.try_lock()
            {
                let save = table.save();
                kept.lock().unwrap().push((save, table.frame().settlements.len()));
            }
        });
        table.leave(regular(2));
        table.finish();
        let saves = saves.lock().unwrap();
        assert!(!saves.is_empty(), "{callback}");
        for (save, heard) in saves.iter() {
            assert_eq!(save.matches("\"ending\"").count(), *heard, "{callback}");
            let restored = Table::seated(&table.room, &[]);
            restored.restore(save).ok();
            assert_eq!((restored.is_playing(0), restored.is_playing(2)), (*heard < 2, *heard < 1));
            assert!(restored.frame().settlements.is_empty());
        }
    }
}

#[test]
fn a_save_in_the_settlement_delivers_nothing() {
    let table = dealt("native", json!({}));
    table.once_in("WriteSettlement", |table| {
        let heard = table.frame().heard.len();
        table.save();
        assert_eq!(table.frame().heard.len(), heard);
    });
    table.finish();
}

#[test]
fn a_drawn_seed_is_never_saved_so_never_dealt_twice() {
    let table = dealt("json", json!({}));
    table.finish();
    let save = table.save();
    table.start().ok();
    table.finish();
    let dealt: serde_json::Value = serde_json::from_str(&table.frame().records[1]).unwrap();
    assert!(!save.contains(dealt["seed"].as_str().unwrap()));

    let table = table.resumed_in(&table.room, &save);
    assert!(matches!(table.frame().heard.last(), Some(Heard::Message { sub: 907, .. })));
    table.start().ok();
    table.finish();
    assert!(!table.frame().records[2].contains(dealt["seed"].as_str().unwrap()));
}

#[test]
fn a_bad_save_is_refused_and_the_table_is_unchanged() {
    let source = dealt("native", json!({}));
    source.advance().ok();
    let save = source.save();
    source.finish();
    let finished = source.frame().records[0].clone();
    let in_room = |room| Table::seated(&room, &[]).restore(&save);
    in_room(relay::room(json!({}), &OPTIONS)).is(TS_ERR_RULES, "the record is of \"taizhou\"");
    in_room(taizhou("native", json!({"turn_seconds": 9})))
        .is(TS_ERR_RULES, "\"turn_seconds\" at 30");
    in_room(taizhou("native", json!({"chairs": 3}))).is(TS_ERR_RULES, "4 chairs, not 3");
    let gold = TsRoomOptions { kind: TS_ROOM_GOLD, ..OPTIONS };
    let gold = Room::open(library(), r#"{"game":"taizhou"}"#, &gold).unwrap();
    in_room(gold.into()).is(TS_ERR_RULES, "\"kind\" at \"score\"");
    source.restore(&save).is(TS_ERR_STATE, "in use");

    let table = Table::seated(&source.room, &[]);
    for (text, cause) in [
        ("", "no record"),
        (&save[..save.len() / 2], "cut short"),
        (&save.replace("1000", "9000"), "does not match its hash"),
        (&save.replace("\"format\":1", "\"format\":12"), "format 12"),
        (&finished, "not a saved table"),
        (&forged(&save, "\"awaited\":[1,2]", "\"awaited\":[0]"), "does not fit its own round"),
        (&forged(&save, "\"user\":101", "\"user\":7"), "does not fit its own round"),
    ] {
        table.restore(text).is(TS_ERR_MALFORMED, cause);
        assert!(table.frame().heard.is_empty() && !table.is_playing(0));
    }
    table.restore(&(save + "\r\n")).ok();
    assert!(table.is_playing(0));
}

#[test]
fn between_rounds_a_table_is_restored_under_new_rules_with_its_people_and_totals() {
    let table = dealt("native", json!({}));
    table.finish();
    let before = table.view(regular(0));
    let table = table.resumed_in(&taizhou("native", json!({"ranking": "classic"})), &table.save());
    table.scene(regular(0), false).ok();
    assert_eq!(table.view(regular(0)), json!({"table": before["table"], "round": null}));
}
