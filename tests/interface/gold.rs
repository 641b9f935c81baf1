//! The tricks that a gold room must make worthless, in every game and on every wire.

use crate::common::*;
use serde_json::{Value, json};
use std::sync::Arc;
use tablesink::ffi::*;

const GOLD: TsRoomOptions = TsRoomOptions { kind: TS_ROOM_GOLD, cell_score: 100, ..OPTIONS };
const RICH: i64 = 1_000_000;
const DOUDIZHU_WIRES: [&str; 4] = ["native", "json", "classic", "rongyao"];

fn room(rules: Value, options: &TsRoomOptions) -> Arc<Room> {
    Arc::new(Room::open(library(), &rules.to_string(), options).unwrap())
}

fn every_wire() -> impl Iterator<Item = (Value, usize)> {
    games_and_wires().into_iter().map(|(game, wire)| {
        let rules = json!({"game": game, "wire": wire});
        let players = room(rules.clone(), &GOLD).few_players();
        (rules, players)
    })
}

/// A round among bots that has just been dealt.
fn dealt(room: &Arc<Room>, balances: &[i64], level: u32, seed: u8) -> Box<Table> {
    let table = Table::seated(room, balances);
    table.frame().seats[..balances.len()].iter_mut().for_each(|seat| seat.bot_level = level);
    table.seed(seed).ok();
    table.start().ok();
    table
}

fn played(room: &Arc<Room>, balances: &[i64], level: u32, seed: u8) -> Box<Table> {
    let table = dealt(room, balances, level, seed);
    table.finish();
    table
}

fn last_record(table: &Table) -> Value {
    serde_json::from_str(table.frame().records.last().unwrap()).unwrap()
}

#[test]
fn a_balance_over_32_bits_wins_like_any_other() {
    for (rules, players) in every_wire() {
        for kind in [TS_ROOM_SCORE, TS_ROOM_GOLD] {
            let room = room(rules.clone(), &TsRoomOptions { kind, ..GOLD });
            let mut wins = 0;
            for seed in 0..4 {
                let [usual, rich] = [RICH, 3_000_000_000]
                    .map(|it| played(&room, &vec![it; players], TS_BOT_EASY, seed));
                assert_eq!(rich.last_scores(), usual.last_scores(), "{rules}");
                assert_eq!(rich.frame().logs(TS_LOG_WARNING), [""; 0]);
                audit(library(), &rich.frame().records).unwrap();
                wins += rich.last_scores().iter().filter(|&&score| score > 0).count();
            }
            assert!(wins > 0, "{rules}");
        }
    }
}

#[test]
fn a_score_that_is_cut_to_fit_is_logged() {
    let top = i64::from(i32::MAX);
    let cut_to = |rules: &Value, options: TsRoomOptions, balance: i64| {
        let table = played(&room(rules.clone(), &options), &[balance; 3], TS_BOT_EASY, 1);
        let (scores, lines) = (table.last_scores(), table.frame().logs(TS_LOG_WARNING));
        let (chair, best) = (100..).zip(scores).max_by_key(|&(_, score)| score).unwrap();
        let is_winners = |line: &String| line.contains(&format!("user {chair} has reached"));
        assert!(
            lines.iter().any(|it| is_winners(it) && it.ends_with(&format!("cut to {best}"))),
            "{lines:?}"
        );
        best
    };
    let classic = json!({"game": "doudizhu", "wire": "classic"});
    assert!(cut_to(&classic, TsRoomOptions { score_limit: top, ..GOLD }, top - 8) <= 8);
    let table = played(
        &room(classic, &TsRoomOptions { cell_score: top, ..GOLD }),
        &[1 << 50; 3],
        TS_BOT_EASY,
        1,
    );
    let largest = table.last_scores().into_iter().map(i64::abs).max().unwrap();
    assert!((top - 1..=top).contains(&largest), "{largest}");
    assert!(table.frame().logs(TS_LOG_WARNING)[0].contains("their score is cut to"));
}

#[test]
fn every_gold_room_has_an_entry_score() {
    let entry = |rules: &Value| {
        let (room, mut info) = (room(rules.clone(), &GOLD), NO_INFO);
        crate::call!(room.api, GetRoomInfo(room.handle, &mut info)).ok();
        info.min_enter_score
    };
    every_wire().for_each(|(rules, _)| assert!(entry(&rules) > 0, "{rules}"));
    assert_eq!(entry(&json!({"game": "doudizhu", "wire": "rongyao"})), 3200);
    assert_eq!(entry(&json!({"game": "doudizhu", "entry_cells": 0})), 100);
}

#[test]
fn a_poor_seat_is_dealt_and_wins_no_more_than_it_could_lose() {
    for wire in DOUDIZHU_WIRES {
        let room = room(json!({"game": "doudizhu", "wire": wire}), &GOLD);
        let mut capped = 0;
        for seed in 0..12 {
            let [rich, poor] =
                [RICH, 150].map(|it| played(&room, &[it, RICH, RICH], TS_BOT_NORMAL, seed));
            let (rich, poor) = (rich.last_scores(), poor.last_scores());
            assert_eq!(
                (poor[0], poor.iter().sum::<i64>()),
                (rich[0].clamp(-150, 150), 0),
                "{wire}"
            );
            capped += u32::from(rich[0] > 150);
        }
        assert!(capped > 0, "{wire}");
    }
}

/// The same round again, in which `leaver` goes before the last move.
fn left_at_the_end(whole: &Table, balances: &[i64], seed: u8, leaver: u16) -> Box<Table> {
    let inputs = last_record(whole)["inputs"].clone();
    let last_ms = inputs.as_array().unwrap().last().unwrap()["ms"].as_u64().unwrap();
    let table = dealt(&whole.room, balances, TS_BOT_NORMAL, seed);
    table.wait(last_ms - 1);
    table.leave(regular(leaver));
    table
}

#[test]
fn a_leaver_pays_the_greater_of_loss_and_fine_and_shorts_nobody() {
    for (wire, seed) in
        DOUDIZHU_WIRES.into_iter().flat_map(|wire| (0..3).map(move |seed| (wire, seed)))
    {
        let room = room(json!({"game": "doudizhu", "wire": wire}), &GOLD);
        for leaver in 0..3 {
            for balance in [RICH, 0] {
                let mut balances = [RICH; 3];
                balances[leaver] = balance;
                let whole = played(&room, &balances, TS_BOT_NORMAL, seed);
                let table = left_at_the_end(&whole, &balances, seed, leaver as u16);
                let (result, left) = (whole.last_scores(), table.last_scores());
                let context = format!("{wire}: {result:?} became {left:?} when {leaver} left");
                assert!(left[leaver] <= result[leaver].min((-300).max(-balance)), "{context}");
                for stayer in (0..3).filter(|&chair| chair != leaver) {
                    assert!(left[stayer] >= result[stayer], "{context}");
                    assert!(
                        left[stayer] + left[leaver] <= result[stayer] + result[leaver],
                        "{context}"
                    );
                }
                assert!(balance > 0 || left == result, "{context}");
                assert_eq!(table.frame().settlements[0].scores[leaver].kind, TS_SCORE_FLEE);
            }
        }
    }
}

#[test]
fn bots_finish_inside_the_leave_call_and_only_new_clients_are_told_their_moves() {
    for wire in DOUDIZHU_WIRES {
        let room = room(json!({"game": "doudizhu", "wire": wire}), &GOLD);
        let table = dealt(&room, &[RICH; 3], TS_BOT_NORMAL, 1);
        while table.view(regular(0))["round"]["phase"] != "playing" {
            table.fire().unwrap().ok();
        }
        let before = table.view(regular(0))["round"].clone();
        table.frame().heard.clear();
        table.end_for(regular(1)).ok();
        assert_eq!(table.frame().concluded, 1);

        let (after, told) =
            (table.view(regular(0))["round"].clone(), table.frame().sent_to(regular(0)).len());
        if crate::WIRES.contains(&wire) {
            assert!(told > 10 && after["winner"].is_u64(), "{wire}: {after}");
        } else {
            assert_eq!((told, &after["leftovers"][0]), (1, &before["hand"]), "{wire}");
        }
        let moves = |table: &Table| {
            let inputs = last_record(table)["inputs"].as_array().unwrap().clone();
            inputs
                .into_iter()
                .filter(|it| it["kind"] == "bot")
                .map(|it| it["move"].clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(moves(&table), moves(&played(&room, &[RICH; 3], TS_BOT_NORMAL, 1)), "{wire}");

        let line = table.frame().records[0].clone();
        audit(library(), &[&line]).unwrap();
        assert!(replay(library(), &line, 0).unwrap()["error"].is_null());
        let leave = r#""kind":"leave","chair":1},{"ms":"#;
        let (_, rest) = line.split_once(leave).unwrap();
        let next = format!("{leave}{}", rest.split_once("bot").unwrap().0);
        let forgery = forged(&line, &format!("{next}bot"), &format!("{next}player"));
        audit(library(), &[forgery]).unwrap_err().is(TS_ERR_MALFORMED, "only bots move after");
    }
}

#[test]
fn before_there_is_a_landlord_only_the_fine_is_paid() {
    let costs = [[-400, 200, 200], [-400, 200, 200], [-300, 0, 0], [-1200, 0, 0]];
    for (wire, scores) in DOUDIZHU_WIRES.into_iter().zip(costs) {
        let table = dealt(
            &room(json!({"game": "doudizhu", "wire": wire}), &GOLD),
            &[RICH; 3],
            TS_BOT_NONE,
            1,
        );
        table.leave(regular(0));
        assert_eq!(table.last_scores(), scores, "{wire}");
    }
}

#[test]
fn a_leaver_who_cannot_pay_the_fine_cancels_no_deal() {
    for (wire, fine) in DOUDIZHU_WIRES.into_iter().zip([400, 400, 300, 1200]) {
        let (room, mut redeals) = (room(json!({"game": "doudizhu", "wire": wire}), &GOLD), 0);
        for (seed, balance) in (0..16).zip([0, fine - 1].into_iter().cycle()) {
            let balances = [balance, RICH, RICH];
            let result = played(&room, &balances, TS_BOT_NORMAL, seed).last_scores();
            let table = dealt(&room, &balances, TS_BOT_NONE, seed);
            table.leave(regular(0));
            let left = table.last_scores();
            let context = format!("{wire}: {result:?} became {left:?}");
            assert_eq!(left[0], -balance, "{context}");
            for stayer in 1..3 {
                assert!(left[stayer] >= result[stayer], "{context}");
                assert!(left[stayer] + left[0] <= result[stayer] + result[0], "{context}");
            }
            audit(library(), &table.frame().records).unwrap();
            let record = last_record(&table);
            let decks = record["draws"].as_array().unwrap().iter().filter(|it| it["lot"].is_null());
            redeals += decks.count() - 1;
        }
        assert!(redeals > 0, "{wire}");

        let table = dealt(&room, &[fine, RICH, RICH], TS_BOT_NONE, 1);
        table.leave(regular(0));
        assert_eq!(last_record(&table)["inputs"].as_array().unwrap().len(), 2, "{wire}");
    }
}

#[test]
fn the_opener_is_the_first_lot_whatever_the_rules_and_the_chairs() {
    type Opener = fn(&Value) -> Value;
    let rooms: [(Value, &[u16], Opener); 6] = [
        (json!({"game": "taizhou"}), &[0, 1, 3], |round| round["banker"].clone()),
        (json!({"game": "taizhou", "bank": "lowest_chair"}), &[1, 2], |round| {
            round["banker"].clone()
        }),
        (json!({"game": "tenhalf"}), &[2, 5, 7], |round| round["hands"][2]["chair"].clone()),
        (json!({"game": "doudizhu", "wire": "rongyao"}), &[0, 1, 2], |round| round["turn"].clone()),
        (json!({"game": "gomoku"}), &[0, 1], |round| round["black"].clone()),
        (json!({"game": "gomoku", "wire": "classic"}), &[0, 1], |round| round["black"].clone()),
    ];
    for (rules, chairs, opener_in) in rooms {
        let (table, mut lots) = (Table::seated(&room(rules.clone(), &GOLD), &[]), Vec::new());
        chairs.iter().for_each(|&chair| table.join(regular(chair), RICH));
        for seed in 0..12 {
            table.seed(seed).ok();
            table.start().ok();
            let opener = opener_in(&table.view(regular(chairs[0]))["round"]);
            table.finish();
            let draw = last_record(&table)["draws"][0].clone();
            let lot = draw["lot"].as_u64().unwrap() as usize;
            assert_eq!(
                (&draw["of"], opener),
                (&chairs.len().into(), chairs[lot].into()),
                "{rules}"
            );
            lots.push(lot);
        }
        assert!((0..chairs.len()).all(|lot| lots.contains(&lot)), "{rules}: {lots:?}");
    }
}

#[test]
fn a_save_that_lacks_the_keys_ends_as_it_began() {
    // As the first release wrote it: its `classic` wire lowered the room's limit.
    let rules = json!({"game": "doudizhu", "wire": "classic", "entry_cells": 5});
    let mut unguarded = rules.clone();
    let keys = ["cap_wins", "draw_opener", "play_out_leaves"];
    keys.iter().for_each(|key| unguarded[key] = false.into());
    let old_room = room(unguarded, &TsRoomOptions { score_limit: i32::MAX.into(), ..GOLD });
    let old = dealt(&old_room, &[RICH; 3], TS_BOT_NORMAL, 1);
    old.wait(20_000);
    let without = |save: String, key| forged(&save, &format!("\"{key}\":false,"), "");
    let save = keys.into_iter().fold(old.save(), without);

    let new_room = room(json!({"game": "doudizhu", "wire": "classic"}), &GOLD);
    Table::seated(&new_room, &[]).restore(&old.save()).is(TS_ERR_RULES, "\"cap_wins\" at false");
    let table = old.resumed_in(&new_room, &save);
    let table = table.resumed_in(&new_room, &table.save());
    table.leave(regular(0));
    assert_eq!(table.last_scores()[1..], [0, 0]);
    assert!(last_record(&table)["rules"]["cap_wins"].is_null());
    audit(library(), &table.frame().records).unwrap();

    table.join(regular(0), RICH);
    table.start().ok();
    table.dismiss().ok();
    assert_eq!(last_record(&table)["rules"]["cap_wins"], true);
}

#[test]
fn a_preset_means_the_same_on_every_wire() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders =
        ["presets", "modules/classic"].map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut on_stock_wires = 0;
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "json")) {
        let preset =
            Value::from(tablesink::round::read_rules_file(&std::fs::read(&path).unwrap()).unwrap());
        let plain = room(json!({"game": preset["game"]}), &OPTIONS).rules();
        for (bare, _) in every_wire().filter(|(rules, _)| rules["game"] == preset["game"]) {
            let mut rules = preset.clone();
            rules["wire"] = preset.get("wire").unwrap_or(&bare["wire"]).clone();
            let opened = Room::open(library(), &rules.to_string(), &OPTIONS).ok();
            let Some(in_force) = opened.filter(|_| rules["wire"] == bare["wire"]) else { continue };
            let (in_force, defaults) = (in_force.rules(), room(bare, &OPTIONS).rules());
            // What a wire brings is tuned to its client and to its other defaults.
            let brought =
                defaults.as_object().unwrap().iter().filter(|&(key, value)| plain[key] != *value);
            brought.for_each(|(key, value)| assert_eq!(in_force[key], *value, "{path:?} {key}"));
            on_stock_wires += u32::from(!crate::WIRES.iter().any(|&wire| rules["wire"] == wire));
        }
    }
    assert_eq!(on_stock_wires, 6);
}

#[test]
fn the_released_preset_makes_no_leave_cheaper_than_a_loss() {
    let released = json!({"game": "doudizhu", "wire": "rongyao", "turn_seconds": 30, "auction": "bid", "max_multiplier": 0, "flee_multiplier": 4});
    let (room, mut dear_losses) = (room(released, &GOLD), 0);
    for seed in 0..12 {
        let whole = played(&room, &[RICH; 3], TS_BOT_NORMAL, seed);
        let (loser, loss) = (0..).zip(whole.last_scores()).min_by_key(|&(_, score)| score).unwrap();
        let left =
            left_at_the_end(&whole, &[RICH; 3], seed, loser).last_scores()[usize::from(loser)];
        assert!(left <= loss, "seed {seed}: {left} for {loss}");
        dear_losses += u32::from(loss < -400);
    }
    assert!(dear_losses > 0);
}
