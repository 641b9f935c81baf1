//! Tables with `"turn_seconds": 0`.

use crate::common::*;
use serde_json::{Value, json};
use std::sync::Arc;
use tablesink::ffi::*;

const DAY_MS: u64 = 24 * 3600 * 1000;
const AUTOPLAY: &str = r#"{"type": "set_autoplay", "on": true}"#;

fn open(rules: &Value, flags: u32) -> Result<Room, Answer> {
    let options = TsRoomOptions { flags: OPTIONS.flags | flags, ..OPTIONS };
    Room::open(library(), &rules.to_string(), &options)
}

/// Each game on the `json` wire, just dealt.
fn tables() -> impl Iterator<Item = Box<Table>> {
    games_and_wires().into_iter().filter(|it| it.1 == "json").map(|(game, wire)| {
        let rules =
            json!({"game": game, "wire": wire, "turn_seconds": 0, "autoplay_level": "easy"});
        let room = Arc::new(open(&rules, 0).unwrap());
        let table = Table::seated(&room, &vec![1000; room.few_players()]);
        table.seed(1).ok();
        table.start().ok();
        table
    })
}

fn players(table: &Table) -> Vec<TsUser> {
    table.frame().sitters()
}

#[test]
fn a_day_between_moves_costs_nobody_a_turn_and_needs_no_timer() {
    for table in tables() {
        while table.frame().concluded == 0 {
            table.wait(DAY_MS / 24);
            table.timer(1, 0).among(&[TS_IGNORED]);
            assert_eq!(table.view(regular(0))["table"]["turn_left_ms"], 0);
            table.advance().ok();
        }
        let record = table.frame().records[0].clone();
        let inputs = serde_json::from_str::<Value>(&record).unwrap()["inputs"].take();
        let inputs = inputs.as_array().unwrap();
        assert!(inputs.len() > 2 && inputs[1..].iter().all(|input| input["kind"] == "player"));
        assert_eq!(table.frame().timers, []);
        assert_eq!(audit(library(), &[record]).unwrap()["rounds"], 1);
    }
}

#[test]
fn nobody_is_moved_for_while_offline_or_after_a_restore() {
    for table in tables() {
        for user in [players(&table), players(&table)].concat() {
            table.off_line(user).ok();
        }
        let table = table.resumed_in(&table.room, &table.save());
        table.wait(60 * DAY_MS);
        assert_eq!(table.frame().timers, []);
        players(&table).into_iter().for_each(|user| table.scene(user, false).ok());
        table.finish();
        assert_eq!(table.frame().timers, []);
    }
}

#[test]
fn autoplay_has_the_only_timer_and_goes_on_after_a_drop() {
    for table in tables() {
        let is_due = |user: &TsUser| !table.legal_moves(*user).is_empty();
        let mover = players(&table).into_iter().find(is_due).unwrap();
        table.request(mover, AUTOPLAY).ok();
        assert!(table.frame().timer.is_some());
        table.request(mover, &AUTOPLAY.replace("true", "false")).ok();
        assert_eq!(table.frame().timer, None);

        table.request(mover, AUTOPLAY).ok();
        table.off_line(mover).ok();
        let before = table.view(mover)["round"].take();
        table.wait(DAY_MS);
        assert_ne!(table.view(mover)["round"], before);
        assert_eq!(table.frame().timer, None);
    }
}

#[test]
fn a_client_that_goes_on_timing_out_and_a_match_refuse_it() {
    let refusal = |game: &str, wire: &str, flags| {
        open(&json!({"game": game, "wire": wire, "turn_seconds": 0}), flags).err().unwrap()
    };
    refusal("doudizhu", "classic", 0).is(TS_ERR_RULES, "the classic client goes on timing out");
    refusal("gomoku", "classic", 0).is(TS_ERR_RULES, "the classic client goes on timing out");
    refusal("doudizhu", "rongyao", 0).is(TS_ERR_RULES, "outside a private room");
    refusal("doudizhu", "native", TS_ROOM_MATCH).is(TS_ERR_RULES, "a match would wait");
}

#[test]
fn a_stock_client_that_is_out_of_step_is_told_and_not_played_for() {
    let server = open(&json!({"game": "doudizhu", "wire": "rongyao"}), 0).unwrap();
    let room = Arc::new(server.open_private(&PRIVATE).unwrap().0);
    let table = Table::seated_with(&room, &[0; 3], |host| host.GetClientKind = None);
    table.start().ok();
    table.request(regular(0), r#"{"type": "play", "cards": [3]}"#).among(&[TS_REFUSED]);
    let is_told = |heard: &Heard| matches!(heard, Heard::Text(line) if line.contains("重新进入"));
    assert!(table.frame().heard.iter().any(is_told));
    (1..3).for_each(|chair| _ = table.request(regular(chair), r#"{"type": "decline"}"#));
    assert_eq!(table.frame().timers, []);
    table.scene(regular(0), false).ok();
    table.finish();
}
