//! A table's own `hard` bots, on frames whose timers step coarsely.

use crate::common::*;
use crate::relay;
use serde_json::{Value, json};
use std::sync::Arc;
use tablesink::ffi::*;

const DELAY_MS: u64 = 800;

/// Steps the frame's timers until a message goes out. Gives the steps, and the slices that `relay`
/// ran in each timer call.
fn until_a_move(table: &Table, step_ms: u64) -> (u64, Vec<u32>) {
    table.frame().heard.clear();
    let mut slices = Vec::new();
    let steps = (1..10_000).find(|_| {
        table.frame().clock_ms += step_ms;
        let Frame { timer, clock_ms, .. } = *table.frame();
        if timer.is_some_and(|timer| timer.due_ms <= clock_ms) {
            relay::SLICES_RUN.set(0);
            table.fire().unwrap().ok();
            slices.push(relay::SLICES_RUN.get());
        }
        table.frame().heard.iter().any(|heard| matches!(heard, Heard::Message { .. }))
    });
    (steps.expect("nobody moved"), slices)
}

fn started(room: &Arc<Room>, players: usize, bots: usize) -> Box<Table> {
    let table = Table::seated(room, &vec![1000; players]);
    (0..bots).for_each(|chair| table.frame().seats[chair].bot_level = TS_BOT_HARD);
    table.seed(1).ok();
    table.start().ok();
    table
}

fn room(rules: &Value) -> Arc<Room> {
    Arc::new(Room::open(library(), &rules.to_string(), &OPTIONS).unwrap())
}

#[test]
#[cfg(feature = "all-games")]
fn hard_moves_at_the_first_step_after_its_delay() {
    for (rules, players) in [
        (json!({"game": "doudizhu"}), 3),
        (json!({"game": "gomoku"}), 2),
        (json!({"game": "gomoku", "rule": "renju"}), 2),
        (json!({"game": "hongzhong", "chairs": 2, "pause_percent": 0}), 2),
    ] {
        for (step_ms, steps) in [(200, 4), (1000, 1)] {
            let table = started(&room(&rules), players, players);
            for number in 1..=8 {
                let (taken, _) = until_a_move(&table, step_ms);
                assert_eq!(taken, steps, "{rules}: move {number}, in steps of {step_ms} ms");
            }
            assert_eq!(table.frame().logs(TS_LOG_WARNING), [""; 0]);
        }
    }
}

#[test]
#[cfg(feature = "gomoku")]
fn an_offer_does_not_use_up_the_time_for_the_stone() {
    let table = started(&room(&json!({"game": "gomoku", "draw_opener": false})), 2, 1);
    table.wait(DELAY_MS - 200);
    table.request(regular(1), r#"{"type":"offer_draw"}"#).ok();
    assert_eq!([(); 2].map(|()| until_a_move(&table, 200).0), [1, 4]);
    assert_eq!(table.view(regular(1))["round"]["turn"], 1);
}

/// The first move of a search that needs this many slices, and that can stop early.
fn stoppable(slices: u16, delay_ms: u64, step_ms: u64) -> (u64, Vec<u32>) {
    let rules = json!({"slices": slices - 1, "stops_early": true, "bot_delay_ms": delay_ms});
    until_a_move(&started(&relay::room(rules, &OPTIONS), 2, 1), step_ms)
}

#[test]
fn a_long_search_gets_eight_slices_a_call_and_then_answers() {
    assert_eq!(stoppable(320, DELAY_MS, 200), (4, vec![8, 8, 8, 0]));
    assert_eq!(stoppable(320, DELAY_MS, 1000), (1, vec![8]));
    assert_eq!(stoppable(320, 0, 200), (1, vec![8]));
}

#[test]
fn fine_timers_finish_a_long_search_and_spread_a_short_one_thinly() {
    for (delay_ms, takes_ms) in [(0, 64), (DELAY_MS, DELAY_MS), (6000, 6000)] {
        for (needed, most) in [(16, 3), (30, 4), (320, 8)] {
            let (ms, slices) = stoppable(needed, delay_ms, 1);
            assert_eq!((ms, slices.iter().sum()), (takes_ms, u32::from(needed)));
            assert!(slices.iter().all(|&it| it <= most), "{slices:?}");
        }
    }
}

#[test]
fn neither_the_timers_nor_the_time_of_a_move_tell_how_long_its_search_was() {
    for step_ms in [1, 25, 30, 200, 1000] {
        let [short, long, endless] = [0, 29, u16::MAX].map(|slices| {
            let rules = json!({"slices": slices, "stops_early": true});
            let table = started(&relay::room(rules, &OPTIONS), 2, 1);
            (until_a_move(&table, step_ms).0, table.frame().timers.clone())
        });
        assert_eq!(short.0, DELAY_MS.div_ceil(step_ms));
        assert!(short == long && long == endless, "in steps of {step_ms} ms");
    }
}
