//! Deadlines, autoplay, dropped connections and bots.

use crate::common::*;
use crate::{WIRES, call, dealt, relay, taizhou};
use serde_json::{Value, json};
use std::ptr::null_mut;
use tablesink::ffi::*;

const AUTOPLAY: &str = r#"{"type":"set_autoplay","on":true}"#;
const WAVE: &str = r#"{"type":"wave"}"#;

/// A field of the table's view, as chair 2's client holds it.
fn seen(table: &Table, field: &str) -> Value {
    table.view(regular(2))["table"][field].clone()
}

#[test]
fn a_turn_ends_at_its_deadline_whatever_the_timers_do() {
    for wire in WIRES {
        let table = dealt(wire, json!({"turn_seconds": 5}));
        table.wait(4999);
        let early = table.frame().timer.take().unwrap();
        table.timer(early.id + 1, early.param).is(TS_IGNORED, "stale");
        table.timer(early.id, early.param).ok();
        table.timer(early.id, early.param).is(TS_IGNORED, "stale");
        table.scene(regular(2), false).ok();
        assert_eq!(
            [seen(&table, "awaited"), seen(&table, "turn_left_ms")],
            [json!([0, 1, 2]), json!(1)]
        );
        table.wait(1);
        assert_eq!(
            [seen(&table, "awaited"), seen(&table, "turn_left_ms")],
            [json!([0]), json!(5000)]
        );

        let killed = table.frame().timer.unwrap();
        table.dismiss().ok();
        table.timer(killed.id, killed.param).is(TS_IGNORED, "stale");
        table.start().ok();
        table.frame().clock_ms += 60_000;
        table.timer(killed.id, killed.param).is(TS_IGNORED, "stale");
        assert_eq!(seen(&table, "awaited"), json!([0, 1, 2]));
    }
}

#[test]
fn any_call_sets_a_lost_timer_again_once_it_is_overdue() {
    let calls: [fn(&Table) -> Answer; 8] = [
        Table::advance,
        |table| table.request(player(999, 1), r#"{"type":"fold"}"#),
        |table| table.message(regular(0), 77, &[]),
        |table| table.scene(regular(2), false),
        |table| table.sit_down(spectator(200, 0)),
        |table| table.timer(1, 999),
        Table::start,
        Table::reset,
    ];
    for call in calls {
        let table = dealt("native", json!({}));
        for _ in 0..2 {
            table.frame().timer = None;
            table.frame().clock_ms += 30_001;
            let _ = call(&table);
            assert!(table.frame().timer.is_some());
        }
        table.wait(1);
        assert_eq!(table.view(regular(2))["round"]["has_split"], json!([0, 1, 2]));
    }
}

#[test]
fn a_stream_of_calls_cannot_keep_a_late_timer_from_expiring() {
    let table = dealt("native", json!({}));
    let late = table.frame().timer.take().unwrap();
    table.frame().clock_ms = late.due_ms;
    for _ in 0..20 {
        table.frame().clock_ms += 100;
        table.scene(regular(2), false).ok();
    }
    assert_eq!(table.frame().timers.len(), 2);
    table.timer(late.id, late.param).ok();
    assert_eq!(seen(&table, "awaited"), json!([0]));
}

#[test]
fn a_clock_that_steps_back_is_logged_and_deadlines_keep_their_time() {
    // A wrap at 32 bits, in which 2 s pass, and a clock that is put back an hour.
    for (from_ms, to_ms, left_ms) in
        [((1 << 32) - 1000, 1000, 18_000), (4_000_000, 400_000, 20_000)]
    {
        let table = Table::seated(&taizhou("native", json!({})), &[]);
        table.frame().clock_ms = from_ms - 10_000;
        (0..3).for_each(|chair| table.join(regular(chair), 1000));
        table.seed(1).ok();
        table.start().ok();
        table.wait(10_000);
        table.scene(regular(2), false).ok();
        table.frame().clock_ms = to_ms;
        table.scene(regular(2), false).ok();
        assert_eq!(seen(&table, "turn_left_ms"), left_ms);
        table.wait(left_ms - 1);
        assert_eq!(seen(&table, "awaited"), json!([0, 1, 2]));
        table.wait(1);
        assert_eq!(seen(&table, "awaited").as_array().unwrap().len(), 1);
        table.finish();
        let logs = table.frame().logs(TS_LOG_WARNING);
        let step = format!("GetClockMs went back by {} ms", from_ms - to_ms);
        assert!(logs.len() == 1 && logs[0].contains(&step), "{logs:?}");
    }
}

#[test]
fn a_move_gives_the_next_turn_its_full_time() {
    let table = Table::seated(&relay::room(json!({}), &OPTIONS), &[0; 3]);
    table.start().ok();
    table.wait(20_000);
    table.advance().ok();
    table.wait(29_999);
    assert_eq!(seen(&table, "awaited"), json!([1]));
    table.wait(1);
    assert_eq!(seen(&table, "awaited"), json!([2]));
}

#[test]
fn autoplay_on_request_moves_after_the_delay_until_the_player_takes_over() {
    for wire in WIRES {
        let table = dealt(wire, json!({"bot_delay_ms": 500}));
        for chair in 0..3 {
            table.request(regular(chair), AUTOPLAY).ok();
        }
        table.request(regular(1), &AUTOPLAY.replace("true", "false")).ok();
        table.play(regular(2), &table.legal_moves(regular(2))[0]).ok();
        table.wait(499);
        assert_eq!(
            [seen(&table, "autoplay"), seen(&table, "awaited")],
            [json!([0]), json!([0, 1])]
        );
        table.wait(1);
        assert!(table.legal_moves(regular(0)).is_empty());
        assert_eq!(table.view(regular(0))["round"]["has_split"], json!([0, 2]));
    }
}

#[test]
fn timeouts_in_a_row_turn_autoplay_on() {
    for (allowed, first, second) in [
        (0, json!([]), json!([])),
        (1, json!([0, 1, 2]), json!([0, 1, 2])),
        (2, json!([]), json!([0])),
    ] {
        let rules = json!({"autoplay_after_timeouts": allowed, "bot_delay_ms": 29_999});
        let table = dealt("native", rules);
        table.wait(30_000);
        assert_eq!(seen(&table, "autoplay"), first);
        table.wait(30_000);
        assert_eq!(seen(&table, "autoplay"), second);
        table.wait(30_010);
        assert_eq!(table.frame().concluded, 1);
    }
}

#[test]
fn an_offline_player_keeps_their_time_then_gets_autoplay_until_they_are_back() {
    let by_scene: fn(&Table, TsUser) -> Answer = |table, user| table.scene(user, false);
    for come_back in [Table::reconnect, by_scene] {
        let table = dealt("native", json!({}));
        let cards = table.view(regular(1))["round"]["cards"].clone();
        table.off_line(regular(1)).ok();
        table.wait(29_999);
        assert_eq!([seen(&table, "offline"), seen(&table, "autoplay")], [json!([1]), json!([])]);
        table.wait(1);
        assert_eq!(seen(&table, "autoplay"), json!([1]));
        come_back(&table, regular(1)).ok();
        assert_eq!([seen(&table, "offline"), seen(&table, "autoplay")], [json!([]), json!([])]);
        assert_eq!(table.view(regular(1))["round"]["cards"], cards);
        table.finish();
    }
}

#[test]
fn bots_play_the_chosen_seats_and_no_others() {
    let table = Table::seated(&taizhou("native", json!({})), &[1000; 4]);
    table.frame().seats[1].bot_level = TS_BOT_EASY;
    table.frame().seats[3].bot_level = TS_BOT_HARD;
    table.start().ok();
    table.request(regular(1), r#"{"type":"fold"}"#).is(TS_REFUSED, "a bot plays this chair");
    table.wait(1000);
    assert_eq!([seen(&table, "bots"), seen(&table, "awaited")], [json!([1, 3]), json!([0, 2])]);
    table.finish();
    assert!(table.frame().clock_ms < 30_000, "a bot waited for its deadline");
}

fn slow_bot(slices: u16) -> Box<Table> {
    let table = Table::seated(&relay::room(json!({"slices": slices}), &OPTIONS), &[0; 3]);
    table.frame().seats[0].bot_level = TS_BOT_HARD;
    table.start().ok();
    table
}

#[test]
fn a_search_starts_again_when_stale() {
    let table = slow_bot(9);
    table.wait(799);
    table.request(regular(1), WAVE).ok();
    table.wait(1);
    assert_eq!(seen(&table, "awaited"), json!([0]));
    table.wait(1);
    assert_eq!(seen(&table, "awaited"), json!([1]));
    assert!(table.frame().logs(TS_LOG_WARNING).is_empty());
}

#[test]
fn a_search_that_outlasts_the_turn_gives_way_to_the_timeout_move() {
    let table = slow_bot(u16::MAX);
    table.frame().clock_ms = 29_000;
    table.wait(999);
    assert_eq!(seen(&table, "awaited"), json!([0]));
    table.wait(1);
    assert_eq!(seen(&table, "awaited"), json!([1]));
}

#[test]
#[allow(unsafe_code, reason = "a host calls the C interface")]
fn a_client_s_search_is_pending_then_done_then_stale() {
    let table = Table::seated(&relay::room(json!({"slices": 2}), &OPTIONS), &[0; 2]);
    table.start().ok();
    let (api, client) = (table.room.api, table.frame().clients[&100].handle);
    let (mut search, mut out) = (null_mut(), NO_MOVE);
    call!(api, StartSearch(client, TS_BOT_HARD, &mut search)).ok();
    for _ in 0..2 {
        call!(api, ContinueSearch(search)).is(TS_PENDING, "not finished");
        call!(api, GetSearchMove(client, search, &mut out)).is(TS_PENDING, "not finished");
    }
    call!(api, ContinueSearch(search)).ok();
    call!(api, GetSearchMove(client, search, &mut out)).ok();
    assert_eq!(out.data, table.legal_moves(regular(0))[0].data);
    table.request(regular(1), WAVE).ok();
    call!(api, GetSearchMove(client, search, &mut out)).is(TS_IGNORED, "the view has changed");
    // SAFETY: the search is live, and not used again.
    unsafe { (api.ReleaseSearch)(search) };
}
