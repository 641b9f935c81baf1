//! `tablectl rules`, among a server's modules.

use crate::{Ran, feed, tablectl, with_rules};
use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;

/// The strings of a module, as a compiler leaves them.
const MODULE: &str = "MZ\0{\0CreateGameServiceManager\0tablesink.swap/1\0\u{1}{\"game\": \"doudizhu\", \"wire\": \"classic\"}\0";
const GOLD_ROOM: &str =
    r#"{"kind": 2, "cell_score": 100, "score_limit": 2147483647, "scale": 1, "chairs": 3}"#;

fn server(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("Land.DLL", MODULE), ("Stock.dll", "MZ\0CreateGameServiceManager\0")].iter().chain(files)
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn rules(folder: &TempDir, arguments: &str) -> Ran {
    feed(tablectl(&format!("rules {arguments}")).current_dir(folder), "")
}

#[test]
fn a_file_is_laid_over_its_modules_own_rules() {
    let folder = server(&[
        ("Land.json", r#"{"max_multiplier": 32}"#),
        ("new.json", r#"{"reveal_seed": true}"#),
    ]);
    for named in [".", "Land.json", "Land.DLL", "Land.json --for ."] {
        let found = rules(&folder, &format!("{named} --gold --cell-score 10")).json();
        assert_eq!((&found["wire"], &found["max_multiplier"]), (&json!("classic"), &json!(32)));
    }
    assert!(rules(&folder, ".").err.contains("Land has not run yet"));
    rules(&folder, "new.json --game doudizhu").ok();
    rules(&folder, "new.json --game doudizhu --wire classic").fails(1, "the classic wire lacks");
    rules(&folder, "new.json --for Land.DLL").fails(1, "the classic wire lacks");
    rules(&folder, "Stock.dll").fails(1, "no tablesink module");
    rules(&folder, ". --wire json").fails(2, "rules of its own");
}

#[test]
fn each_room_is_asked_with_the_settings_that_it_ran_with() {
    let folder = server(&[
        ("Land.7.frame.json", GOLD_ROOM),
        ("Land.8.frame.json", GOLD_ROOM),
        ("Land.8.json", r#"{"max_multiplier": 8}"#),
        ("Land.json", r#"{"max_multiplier": 32}"#),
    ]);
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let all: Value = rules(&folder, ".").json();
    assert_eq!([&all["Land.7"]["max_multiplier"], &all["Land.8"]["max_multiplier"]], [32, 8]);
    assert_eq!(rules(&folder, "Land.json").json(), all["Land.7"]);
    assert_eq!(rules(&folder, ". --room 8").json(), all["Land.8"]);

    write("Land.8.frame.json", &GOLD_ROOM.replace(": 3", ": 4"));
    rules(&folder, ".").fails(1, "Land.8.json: the rules seat 3, and this module's tables have 4");
    write("Land.7.frame.json", &GOLD_ROOM.replace("100", "3000000000"));
    rules(&folder, "Land.json").fails(1, "cell_score");
    write("Land.json.txt", "{}");
    rules(&folder, ". --room 7").fails(1, "rename it to Land.json");
}

#[test]
fn a_key_typed_as_its_title_names_the_key() {
    for (title, key) in [
        ("每步时限", "turn_seconds"),
        ("每步时限(秒)", "turn_seconds"),
        ("悔棋次数", "max_undos"),
        ("机器人每日亏损", "robot_loss_limit"),
        ("协议", "wire"),
    ] {
        let file = json!({"game": "gomoku", title: 1}).to_string();
        with_rules("rules", &file, "").fails(1, &format!("is {key:?}"));
    }
}
