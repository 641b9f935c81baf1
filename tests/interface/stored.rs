//! What users have stored must open in every later version. The files under `tests/stored` were
//! written when their format was new: never rewrite one, and add a folder for a new format.

use crate::common::*;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use tablesink::ffi::*;

const TERMS: TsRoomOptions = TsRoomOptions { kind: TS_ROOM_GOLD, revenue_per_mille: 50, ..OPTIONS };

fn games() -> impl Iterator<Item = &'static str> {
    tablesink::games::GAMES.iter().map(|game| game.name)
}

fn stored(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format1").join(name)
}

fn room(rules: &Value) -> Arc<Room> {
    Arc::new(Room::open(library(), &rules.to_string(), &TERMS).unwrap())
}

#[test]
fn each_games_records_of_format_1_pass_the_audit_and_replay() {
    for game in games() {
        let text = fs::read_to_string(stored(&format!("{game}.jsonl"))).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        let findings = audit(library(), &lines).unwrap();
        let counts = ["rounds", "promised", "with_entropy"].map(|name| findings[name].as_u64());
        assert_eq!(counts, [Some(4), Some(3), Some(2)], "{game}");
        for line in lines {
            let (record, told) =
                (serde_json::from_str::<Value>(line).unwrap(), replay(library(), line, 0).unwrap());
            let last = |list: &Value| list.as_array().unwrap().last().unwrap().clone();
            assert_eq!(last(&told["steps"])["settlement"], last(&record["settlements"]), "{game}");
        }
    }
}

#[test]
fn each_games_save_of_format_1_resumes_and_is_played_out() {
    for game in games() {
        let text = fs::read_to_string(stored(&format!("{game}.save"))).unwrap();
        let save: Value = serde_json::from_str(&text).unwrap();
        let table = Table::seated(&room(&save["rules"]), &[]);
        table.restore(&text).ok();
        for seat in save["seats"].as_array().unwrap() {
            table.join(regular(seat["chair"].as_u64().unwrap() as u16), 10_000);
        }
        table.finish();
        let records = &table.frame().records;
        audit(library(), records).unwrap();
        let record: Value = serde_json::from_str(&records[0]).unwrap();
        let inputs = |it: &Value| it["inputs"].as_array().unwrap().clone();
        assert!(record["round"] == save["round"] && inputs(&record).starts_with(&inputs(&save)));
    }
}

/// A table that waits, in a private room of two.
fn private_table() -> Box<Table> {
    let options = TsPrivateOptions { chair_count: 2, cell_score: 3, ..PRIVATE };
    let (room, _) = room(&json!({"game": "taizhou"})).open_private(&options).unwrap();
    Table::seated(&Arc::new(room), &[])
}

#[test]
fn a_private_rooms_save_resumes_with_no_clock_and_its_record_passes_the_audit() {
    let table = private_table();
    table.restore(&fs::read_to_string(stored("../private1/taizhou.save")).unwrap()).ok();
    (0..2).for_each(|chair| table.join(regular(chair), 0));
    table.finish();
    assert_eq!(table.frame().timers, []);
    let record = fs::read_to_string(stored("../private1/taizhou.jsonl")).unwrap();
    assert_eq!(audit(library(), &[record.trim_end()]).unwrap()["rounds"], 1);
}

/// Four rounds: one with entropy and a timeout, one with entropy and a bot, one that is dismissed
/// and one that a player leaves; and a save from the first.
#[test]
#[ignore = "writes the files that a new format or game lacks"]
fn write_missing_files() {
    for game in games().filter(|game| !stored(&format!("{game}.jsonl")).exists()) {
        let room = room(&json!({"game": game, "wire": "json"}));
        let table = Table::seated(&room, &vec![10_000; room.few_players()]);
        for round in 0..4 {
            let sent = table.frame().sent_to(regular(0));
            let promise: Value = serde_json::from_slice(sent.last().unwrap()).unwrap();
            for chair in (0..=round).filter(|_| round < 2) {
                let entropy: Vec<u16> = (0..16).map(|index| index * (chair + 2)).collect();
                let request = json!({"type": "add_entropy", "round_id": promise["round_id"], "entropy": entropy});
                table.request(regular(chair), &request.to_string()).ok();
            }
            table.frame().seats[1].bot_level = if round == 1 { TS_BOT_NORMAL } else { TS_BOT_NONE };
            table.start().ok();
            table.wait(1500);
            table.advance().ok();
            match round {
                0 => {
                    table.fire().unwrap().ok();
                    fs::write(stored(&format!("{game}.save")), table.save() + "\n").unwrap();
                }
                2 => table.dismiss().ok(),
                3 => table.leave(regular(1)),
                _ => {}
            }
            if table.is_playing(0) {
                table.finish();
            }
        }
        let lines = chained(library(), &table.frame().records);
        fs::write(stored(&format!("{game}.jsonl")), lines.join("\n") + "\n").unwrap();
    }
}

#[test]
#[ignore = "wrote the files of a private room, and leaves them alone"]
fn write_private_files() {
    if !stored("../private1/taizhou.jsonl").exists() {
        let table = private_table();
        (0..2).for_each(|chair| table.join(regular(chair), 0));
        table.start().ok();
        table.advance().ok();
        fs::write(stored("../private1/taizhou.save"), table.save() + "\n").unwrap();
        table.finish();
        fs::write(stored("../private1/taizhou.jsonl"), table.frame().records[0].clone() + "\n")
            .unwrap();
    }
}
