//! Spectators and newcomers: nobody sees a hand without its player's leave.

use crate::common::*;
use crate::{WIRES, dealt, taizhou};
use serde_json::json;
use tablesink::ffi::*;

const ANN: TsUser = spectator(200, 1);
const BOB: TsUser = spectator(201, 1);

fn watched(wire: &str, rules: serde_json::Value) -> Box<Table> {
    let table = dealt(wire, rules);
    [ANN, BOB].into_iter().for_each(|user| table.join(user, 0));
    table
}

fn permit(table: &Table, sender: TsUser, user_id: u32, allowed: bool) {
    let data = [&user_id.to_le_bytes()[..], &[allowed.into()]].concat();
    table.frame_message(sender, 3, &data).is(TS_IGNORED, "the frame's");
}

fn sees(table: &Table, user: TsUser) -> bool {
    let round = &table.view(user)["round"];
    assert_eq!(round["seat"].is_null(), round["cards"] == json!([0, 0, 0, 0]));
    assert!(round["seat"].is_null() || round["seat"] == user.chair);
    !round["seat"].is_null()
}

/// Whether Ann and Bob see the hand after a scene each.
fn look(table: &Table, secret: bool) -> [bool; 2] {
    [ANN, BOB].into_iter().for_each(|user| table.scene(user, secret).ok());
    [ANN, BOB].map(|user| sees(table, user))
}

#[test]
fn a_late_spectator_follows_the_round_with_or_without_send_lookon_data() {
    let hosts: [fn(&mut TsHost); 2] = [|_| {}, |host| host.SendLookonData = None];
    for (wire, edit) in WIRES.into_iter().flat_map(|wire| hosts.map(|edit| (wire, edit))) {
        let table = Table::seated_with(&taizhou(wire, json!({})), &[1000; 3], edit);
        table.start().ok();
        table.advance().ok();
        table.wait(7000);
        table.join(ANN, 0);
        let view = table.view(ANN);
        assert_eq!(
            (&view["round"]["has_split"], &view["table"]["turn_left_ms"]),
            (&json!([0]), &json!(23_000))
        );
        table.finish();
        assert_eq!(table.view(ANN)["round"]["shown"].as_array().unwrap().len(), 3);
        table.start().ok();
        assert!(!sees(&table, ANN));
        table.scene(ANN, false).ok();
        assert_eq!(table.frame().surprises, []);
    }
}

#[test]
fn leave_by_name_reaches_one_spectator_and_ends_at_once() {
    for wire in WIRES {
        let table = watched(wire, json!({}));
        permit(&table, regular(1), ANN.user_id, true);
        assert_eq!(look(&table, false), [true, false]);
        table.finish();
        table.start().ok();
        assert_eq!(table.view(ANN)["round"], table.view(regular(1))["round"]);
        assert!(!sees(&table, BOB));

        table.wait(4000);
        permit(&table, regular(1), ANN.user_id, false);
        assert!(!sees(&table, ANN));
        assert_eq!(table.view(ANN)["table"]["turn_left_ms"], 26_000);
        table.frame().heard.clear();
        table.finish();
        let frame = table.frame();
        assert_eq!(frame.sent_to(ANN), frame.sent_to(BOB));
    }
}

#[test]
fn leave_for_all_comes_from_the_hello_the_permission_or_the_secret_flag() {
    let ways: [fn(&Table, bool); 3] = [
        |table, on| table.frame_message(regular(1), 1, &[on.into(), 0, 0]).is(TS_IGNORED, ""),
        |table, on| permit(table, regular(1), 0, on),
        |table, on| table.scene(ANN, on).ok(),
    ];
    for set in ways {
        let table = watched("native", json!({}));
        set(&table, true);
        table.finish();
        table.start().ok();
        assert!(sees(&table, ANN) && sees(&table, BOB));
        set(&table, false);
        assert!(!sees(&table, ANN) && !sees(&table, BOB));
    }
}

#[test]
fn one_who_is_shut_out_by_name_stays_out_whatever_the_frame_s_flag_says() {
    let table = watched("native", json!({}));
    assert_eq!(look(&table, true), [true, true]);
    permit(&table, regular(1), BOB.user_id, false);
    assert_eq!(look(&table, true), [true, false]);
    permit(&table, regular(1), 0, true);
    assert_eq!(look(&table, true), [true, false]);
    permit(&table, regular(1), BOB.user_id, true);
    assert_eq!(look(&table, true), [true, true]);
}

#[test]
fn a_refusal_by_name_lasts_until_its_player_stands_up() {
    let returns: [fn(&Table); 4] = [
        |table| table.stand_up(BOB).ok(),
        |table| table.sit_down(spectator(BOB.user_id, 0)).ok(),
        |table| {
            table.sit_down(player(BOB.user_id, 3)).ok();
            table.stand_up(player(BOB.user_id, 3)).ok();
        },
        |table| {
            permit(table, regular(1), BOB.user_id, true);
            table.stand_up(BOB).ok();
            permit(table, regular(1), BOB.user_id, false);
        },
    ];
    for go_away in returns {
        let table = watched("native", json!({}));
        permit(&table, regular(1), BOB.user_id, false);
        go_away(&table);
        assert_eq!(look(&table, true), [true, false]);
        table.finish();
        table.start().ok();
        assert_eq!(look(&table, true), [true, false]);

        table.finish();
        table.leave(regular(1));
        table.join(regular(1), 1000);
        table.start().ok();
        assert_eq!(look(&table, true), [true, true]);
    }
}

#[test]
fn a_refusal_of_someone_who_has_gone_travels_with_a_save() {
    let old = watched("native", json!({}));
    permit(&old, regular(1), BOB.user_id, false);
    old.stand_up(BOB).ok();
    let table = Table::seated(&old.room, &[]);
    table.restore(&old.save()).ok();
    assert_eq!(look(&table, true), [true, false]);
}

#[test]
fn past_1024_refusals_a_hand_is_shown_only_by_name() {
    let table = watched("native", json!({}));
    (1000..2023).for_each(|id| permit(&table, regular(1), id, false));
    assert_eq!(look(&table, true), [true, true]);
    [2023, BOB.user_id].into_iter().for_each(|id| permit(&table, regular(1), id, false));
    permit(&table, regular(1), 1000, true);
    permit(&table, regular(1), ANN.user_id, true);
    assert_eq!(look(&table, true), [true, false]);
}

#[test]
fn only_the_watched_player_can_give_leave_and_only_where_the_rules_allow() {
    let table = watched("native", json!({}));
    for sender in [ANN, regular(0), player(999, 1), spectator(101, 1)] {
        permit(&table, sender, ANN.user_id, true);
        permit(&table, sender, 0, true);
    }
    table.frame_message(regular(1), 3, &ANN.user_id.to_le_bytes()).is(TS_IGNORED, "");
    table.finish();
    table.start().ok();
    assert!(!sees(&table, ANN));
    table.scene(spectator(100, 1), true).is(TS_ERR_STATE, "sits at this table");
    table.scene(player(999, 1), true).is(TS_ERR_STATE, "user 101 is playing in chair 1");
    table.scene(player(100, 3), true).is(TS_ERR_STATE, "user 100 is playing in chair 0");

    let table = watched("native", json!({"lookon_hands": false}));
    permit(&table, regular(1), ANN.user_id, true);
    assert_eq!(look(&table, true), [false, false]);
}

#[test]
fn a_newcomer_inherits_neither_the_leaver_s_hand_nor_their_leave() {
    for wire in WIRES {
        let (table, newcomer) = (watched(wire, json!({})), player(300, 1));
        permit(&table, regular(1), ANN.user_id, true);
        assert_eq!(look(&table, true), [true, true]);
        table.leave(regular(1));
        assert!(!sees(&table, ANN) && !sees(&table, BOB));
        table.join(newcomer, 1000);
        assert!(!sees(&table, newcomer) && !table.is_playing(1));
        table.request(newcomer, r#"{"type":"fold"}"#).is(TS_REFUSED, "not in the round");
        assert_eq!(look(&table, true), [false, false]);
        table.scene(BOB, false).ok();

        table.frame().heard.clear();
        table.finish();
        let public = table.frame().sent_to(BOB);
        assert_eq!(table.frame().sent_to(newcomer), public);
        table.start().ok();
        assert!(sees(&table, newcomer) && !sees(&table, ANN));
    }
}

#[test]
fn a_person_who_changes_chair_leaves_the_old_one() {
    let table = dealt("native", json!({}));
    table.finish();
    table.free_chair(regular(2));
    table.join(player(102, 3), 1000);
    table.stand_up(player(102, 3)).ok();
    table.sit_down(spectator(102, 0)).ok();
}

#[test]
fn a_table_takes_1024_spectators() {
    let table = dealt("native", json!({}));
    (1000..2024).for_each(|id| table.sit_down(spectator(id, 0)).ok());
    table.sit_down(ANN).is(TS_ERR_LIMIT, "1024 spectators");
    table.stand_up(spectator(1000, 0)).ok();
    table.join(ANN, 0);
}
