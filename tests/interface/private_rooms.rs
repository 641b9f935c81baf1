//! Private rooms and matches, as a plain C host runs them.

use crate::common::*;
use crate::taizhou;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::sync::Arc;
use tablesink::ffi::*;

fn server(rules: Value, options: TsRoomOptions) -> Room {
    Room::open(library(), &rules.to_string(), &options).unwrap()
}

fn private(server: &Room, options: TsPrivateOptions) -> Arc<Room> {
    let (room, note) = server.open_private(&options).unwrap();
    assert_eq!(note, "");
    Arc::new(room)
}

fn for_players(players: u8) -> TsPrivateOptions {
    let mut options = PRIVATE;
    options.rule_bytes[..2].copy_from_slice(&[1, players]);
    options
}

fn play(table: &Table) -> Value {
    table.start().ok();
    let banker = table.view(regular(0))["round"]["banker"].take();
    table.finish();
    banker
}

fn last_record(table: &Table) -> Value {
    serde_json::from_str(table.frame().records.last().unwrap()).unwrap()
}

#[test]
fn a_room_has_its_own_chairs_cell_and_kind_and_its_records_say_so() {
    let server = taizhou("json", json!({}));
    let options = TsPrivateOptions { kind: TS_ROOM_GOLD, cell_score: 7, ..for_players(3) };
    let room = private(&server, options);
    let TsRoomInfo { chair_count, start_mode, min_enter_score, .. } = room.info();
    assert_eq!((chair_count, start_mode, min_enter_score), (3, TS_START_FULL_READY, 14));
    assert_eq!((server.info().chair_count, server.info().start_mode), (4, TS_START_ALL_READY));

    let table = Table::seated(&room, &[1000; 3]);
    play(&table);
    let record = last_record(&table);
    assert_eq!([&record["rules"]["chairs"], &record["cell_score"]], [3, 7]);
    assert_eq!(record["terms"]["private"], json!({"id": 1, "owner": 101}));
    assert_eq!(record["terms"]["kind"], "gold");
    assert_eq!(audit(library(), &table.frame().records).unwrap()["rounds"], 1);
    room.open_private(&PRIVATE).err().unwrap().is(TS_ERR_ARGUMENT, "a private one itself");
}

#[test]
fn only_a_room_of_points_waits_and_only_if_its_server_and_wire_let_it() {
    for (rules, kind, seconds) in [
        (json!({}), TS_ROOM_SCORE, 0),
        (json!({}), TS_ROOM_GOLD, 30),
        (json!({"turn_seconds": 30}), TS_ROOM_SCORE, 30),
        (json!({"turn_seconds": 0}), TS_ROOM_GOLD, 0),
        (json!({"wire": "rongyao"}), TS_ROOM_SCORE, 0),
        (json!({"wire": "rongyao"}), TS_ROOM_GOLD, 20),
        (json!({"wire": "rongyao", "turn_seconds": 0}), TS_ROOM_GOLD, 0),
        (json!({"wire": "classic"}), TS_ROOM_SCORE, 30),
    ] {
        let base_rules = cr#"{"game": "doudizhu"}"#.as_ptr();
        let options = TsRoomOptions { base_rules, flags: TS_ROOM_PRIVATE_SERVER, ..OPTIONS };
        let room = private(&server(rules.clone(), options), TsPrivateOptions { kind, ..PRIVATE });
        assert_eq!(room.rules()["turn_seconds"], seconds, "{rules} {kind}");
    }
}

#[test]
fn a_swap_keeps_a_rooms_carry_and_totals_and_the_next_room_gets_neither() {
    let server = taizhou("json", json!({}));
    let table = Table::seated(&private(&server, for_players(3)), &[0; 3]);
    assert_eq!(play(&table), 0);
    let tallies = table.view(regular(0))["table"]["tallies"].take();

    let swapped = taizhou("json", json!({"lookon_hands": false}));
    let table = table.moved_to(&private(&swapped, for_players(3)));
    table.scene(regular(0), false).ok();
    assert_eq!(table.view(regular(0))["table"]["tallies"], tallies);
    assert_eq!([play(&table), play(&table), play(&table)], [1, 2, 0]);

    // Neither the third chair's sitter nor their entropy fits the next room.
    let handover: Value = serde_json::from_str(&table.hand_over().unwrap()).unwrap();
    let round = u128::from_str_radix(handover["next_deal"]["round"].as_str().unwrap(), 16).unwrap();
    let entropy = [7; 16];
    let added = json!({"type": "add_entropy", "round_id": round.to_be_bytes(), "entropy": entropy});
    table.request(regular(2), &added.to_string()).ok();
    let next = private(&server, TsPrivateOptions { room_id: 2, ..for_players(2) });
    let table = table.moved_to(&next);
    table.free_chair(regular(2));
    table.scene(regular(0), false).ok();
    let no_tally = json!({"last_score": 0, "total_score": 0});
    assert_eq!(table.view(regular(0))["table"]["tallies"], json!([no_tally, no_tally]));
    assert_eq!(table.view(regular(0))["round"], Value::Null);
    assert_eq!(play(&table), 0);
    assert_eq!(last_record(&table)["entropy"], json!([]));
    let findings = audit(library(), &chained(library(), &table.frame().records)).unwrap();
    assert_eq!([&findings["promised"], &findings["promises_broken"]], [4, 0]);
}

#[test]
fn a_save_is_restored_only_in_its_own_room() {
    let server = taizhou("native", json!({}));
    let table = Table::seated(&private(&server, for_players(2)), &[0; 2]);
    let between_rounds = table.save();
    table.start().ok();
    table.advance().ok();
    let other = private(&server, TsPrivateOptions { room_id: 2, ..for_players(2) });
    for room in [&other, &server] {
        for save in [&between_rounds, &table.save()] {
            Table::seated(room, &[]).restore(save).is(TS_ERR_RULES, "another private room");
        }
    }
    let table = table.resumed_in(&private(&server, for_players(2)), &table.save());
    table.finish();
    assert_eq!(audit(library(), &table.frame().records).unwrap()["rounds"], 1);
}

#[test]
fn the_house_counts_the_gold_of_private_rooms_and_not_their_points() {
    let rules = json!({"game": "blackjack", "house_loss_limit": 1});
    let server = server(rules, TsRoomOptions { kind: TS_ROOM_GOLD, ..OPTIONS });
    let total =
        || serde_json::from_str::<Value>(&server.description()).unwrap()["house_total"].take();
    for kind in [TS_ROOM_SCORE, TS_ROOM_GOLD] {
        let room = private(&server, TsPrivateOptions { kind, ..PRIVATE });
        let (table, mut house) = (Table::seated(&room, &[100_000]), 0);
        for seed in (0..=255)
            .take_while(|_| table.frame().settlements.last().is_none_or(|it| it.house == 0))
        {
            table.seed(seed).ok();
            table.start().ok();
            while table.is_playing(0) {
                table.advance().ok();
            }
            house += table.frame().settlements.last().unwrap().house;
        }
        assert_ne!(house, 0);
        assert_eq!(total(), if kind == TS_ROOM_GOLD { house } else { 0 });
    }
}

#[test]
fn a_wrong_choice_takes_its_default_and_leaves_the_right_ones() {
    let server = taizhou("json", json!({}));
    let options = TsPrivateOptions { cell_score: 7, ..for_players(5) };
    let (room, note) = server.open_private(&options).unwrap();
    assert!(note.contains("room 1 of user 101") && note.contains("\"chairs\" is 5"), "{note}");
    assert_eq!((room.info().chair_count, room.info().start_mode), (4, TS_START_ALL_READY));

    let usual = server.cell_score();
    for (cell_score, taken) in [(7, 7), (0, usual), (-7, usual), (i64::MAX, usual)] {
        let other = server.open_private(&TsPrivateOptions { cell_score, ..PRIVATE });
        assert_eq!(other.unwrap().0.cell_score(), taken);
    }

    // The frame goes on answering with the creator's cell score.
    let table = Table::seated(&Arc::new(room), &[0; 2]);
    table.frame().cell_score = -1;
    play(&table);
    assert_eq!(last_record(&table)["cell_score"], 7);
}

#[test]
fn a_game_and_its_replay_learn_the_owner_and_each_rule_byte_that_is_in_range() {
    let server = server(json!({"game": "hongzhong", "wire": "json", "horses": 3}), OPTIONS);
    for (owner, asked, horses) in [(0, 6, 6), (1, 7, 3), (2, 0, 3)] {
        let mut options = TsPrivateOptions { owner: regular(owner).user_id, ..for_players(3) };
        options.rule_bytes[2] = asked;
        let (room, note) = server.open_private(&options).unwrap();
        assert_eq!([&room.rules()["chairs"], &room.rules()["horses"]], [3, horses]);
        assert_eq!(note.contains("\"horses\" is"), asked != horses, "{note}");
        let table = Table::seated(&Arc::new(room), &[0; 3]);
        table.start().ok();
        assert_eq!(table.view(regular(0))["round"]["banker"], owner);
        table.advance().ok();
        table.dismiss().ok();
        assert_eq!(audit(library(), &table.frame().records).unwrap()["rounds"], 1);
    }
}

#[test]
fn whatever_its_creator_sends_a_room_opens_and_deals_and_its_server_is_unchanged() {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    for (game, wire) in games_and_wires() {
        let server = server(json!({"game": game, "wire": wire}), OPTIONS);
        let rules = server.rules_text();
        for _ in 0..12 {
            let mut options = TsPrivateOptions {
                kind: *[TS_ROOM_SCORE, TS_ROOM_GOLD].choose(&mut rng).unwrap(),
                cell_score: *[0, 3, -1, i64::MIN, i64::MAX, 1 << 32].choose(&mut rng).unwrap(),
                chair_count: *[0, 0, 0, 1, 2, 11, u32::MAX].choose(&mut rng).unwrap(),
                ..PRIVATE
            };
            let most = *[4, 12, 255].choose(&mut rng).unwrap();
            options.rule_bytes.fill_with(|| rng.random_range(0..=most));
            options.rule_bytes[0] = 1;
            let room = Arc::new(server.open_private(&options).unwrap().0);
            let table = Table::seated(&room, &vec![1 << 50; room.info().chair_count as usize]);
            table.frame().cell_score = options.cell_score;
            table.start().ok();
            table.advance().ok();
            table.dismiss().among(&[TS_OK, TS_IGNORED]);
            assert_eq!(audit(library(), &table.frame().records).unwrap()["voided"], 0);
        }
        assert_eq!(server.rules_text(), rules);
    }
}

#[test]
fn a_match_carries_nothing_over_once_a_seat_has_changed_hands() {
    for (flags, banker) in [(0, 2), (TS_ROOM_MATCH, 0)] {
        let options = TsRoomOptions { flags, ..OPTIONS };
        let table = Table::seated(&Arc::new(server(json!({"game": "taizhou"}), options)), &[0; 3]);
        assert_eq!([play(&table), play(&table)], [0, 1]);
        table.leave(regular(1));
        table.join(player(7, 1), 0);
        assert_eq!(play(&table), banker);
    }
}
