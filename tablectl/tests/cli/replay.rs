use crate::{Scratch, games};
use serde_json::Value;

#[test]
fn every_game_is_told_in_both_languages() {
    for game in games() {
        let file = Scratch::recorded(&format!("--game {game} --rounds 3"));
        for viewer in ["", "--seat 1", "--spectator"] {
            let english = file.run(&format!("replay {viewer}")).ok();
            assert_eq!(english.matches("Recorded outcome (finished)").count(), 3, "{english}");
            assert!(english.contains("Seat 1: ") && !english.contains("?:"), "{english}");
            assert!(!english.contains("null"), "{english}");
        }
        assert!(file.run("replay --line 2 --lang zh").ok().contains("1号位："));
    }
}

#[test]
fn a_round_is_found_by_id_line_or_user() {
    let file = Scratch::recorded("--game tenhalf --players 2 --rounds 20");
    let id = file.lines()[6]["round"].as_str().unwrap().to_owned();
    let by_id = file.run(&format!("replay --round {}", id[..12].to_uppercase())).ok();
    assert_eq!(by_id, file.run("replay --line 7").ok());
    assert!(by_id.contains(&id) && by_id.matches("== Round").count() == 1, "{by_id}");
    assert_eq!(file.run("replay --list --user 2").ok().lines().count(), 20);
    let as_user = file.run("replay --line 7 --user 2 --as-user").ok();
    assert_eq!(as_user, file.run("replay --line 7 --seat 1").ok());
    file.run("replay --user 77").fails(1, "no round");
    file.run("replay --line 21").fails(1, "no round");
    file.run("replay --line 1 --seat 9").fails(1, "nobody played");
    file.write(file.text().repeat(2)).run(&format!("replay --round {id}")).fails(1, "7 and 27");
}

#[test]
fn a_seat_is_shown_no_hand_but_its_own() {
    let file = Scratch::recorded("--game doudizhu --rounds 1");
    let record = file.lines().remove(0);
    let [all, seat, public] =
        ["", "--seat 1", "--spectator"].map(|it| file.run(&format!("replay {it}")).ok());
    let holders = |out: &str| [0, 1, 2].map(|chair| out.contains(&format!("(Seat {chair} holds")));
    assert_eq!(
        [&all, &seat, &public].map(|it| holders(it)),
        [[true; 3], [false, true, false], [false; 3]]
    );

    let json = file.run("replay --seat 1 --json").json();
    for secret in [&record["seed"], &record["draws"][0]["deck"]].map(|it| it.as_str().unwrap()) {
        assert!(file.run("replay --json").ok().contains(secret));
        assert!(![&seat, &public, &json.to_string()].iter().any(|out| out.contains(secret)));
    }
    assert!(all.contains("shuffled deck") && !seat.contains("shuffled deck"));
    for step in json["steps"].as_array().unwrap() {
        assert!(step["view"]["seat"] == 1 && step["seats"].is_null(), "{step}");
        assert_eq!(step["move"].is_null(), step["chair"] != 1, "{step}");
    }
}

#[test]
fn each_blackjack_card_is_told_of_the_seat_that_drew_it() {
    let file = Scratch::recorded("--game blackjack --rounds 20");
    let out = file.run("replay").ok();
    for chair in 0..7 {
        let moves = |name: &str| {
            let inputs =
                file.lines().into_iter().flat_map(|it| it["inputs"].as_array().unwrap().clone());
            inputs.filter(|it: &Value| it["chair"] == chair && it["move"]["type"] == name).count()
        };
        let drawn = moves("hit") + moves("double") + 2 * moves("split");
        assert_eq!(out.matches(&format!("Seat {chair}: drew")).count(), drawn, "{out}");
    }
}

#[test]
fn the_recorded_outcome_outlasts_the_rules() {
    let file = Scratch::recorded("--game taizhou --rounds 1");
    let sound = file.run("replay").ok();
    let outcome = &sound[sound.find("Recorded outcome").unwrap()..];
    let ran = file.write(file.text().replace("taizhou", "retired\\u001b")).run("replay");
    assert!(ran.status == 1 && ran.err.contains("line 1: it does not replay"), "{ran:?}");
    assert!(ran.out.contains("stops here") && ran.out.ends_with(outcome), "{ran:?}");
    assert!(!ran.out.contains('\x1b'));
}

#[test]
fn a_bad_line_hides_no_other_round() {
    let file = Scratch::recorded("--game taizhou --rounds 2");
    let ran = file.write(format!("oops\n{}", file.text())).run("replay --list");
    assert!(
        ran.status == 1 && ran.err.contains("line 1") && ran.out.lines().count() == 2,
        "{ran:?}"
    );
}

#[test]
fn a_list_leaves_out_a_changed_or_newer_record() {
    let file = Scratch::recorded("--game taizhou --rounds 2");
    let text = file.text();
    for (from, to, cause) in [("\"user\":1", "\"user\":7", "damaged"), (":1,", ":2,", "format 2")] {
        let ran = file.write(text.replacen(from, to, 1)).run("replay --list");
        assert!(
            ran.status == 1 && ran.err.contains(cause) && ran.out.lines().count() == 1,
            "{ran:?}"
        );
    }
}

#[test]
fn timeouts_are_marked_and_a_leaver_sees_nothing_after_leaving() {
    let file = Scratch::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/stored/format1/taizhou.jsonl");
    file.write(std::fs::read(stored).unwrap());
    let all = file.run("replay").ok();
    for mark in ["[Seat 1 ran out of time]", "[The round was dismissed]", "[Seat 1 left the table]"]
    {
        assert!(all.contains(mark), "{mark} in {all}");
    }
    let [stayer, leaver] = [2, 1].map(|chair| {
        let out = file.run(&format!("replay --line 4 --seat {chair}")).ok();
        out.split_once("left the table").unwrap().1.to_owned()
    });
    assert!(stayer.contains("Seat 2: split") && stayer.contains("(finished)"), "{stayer}");
    assert!(leaver.contains("fled") && !leaver.contains("Seat 2"), "{leaver}");
}

#[test]
fn a_wall_is_shown_as_tiles() {
    let file = Scratch::recorded("--game hongzhong --rounds 1");
    for (language, tiles) in [("zh", ["红中", "9筒"]), ("en", ["Red", "9p"])] {
        let out = file.run(&format!("replay --lang {language}")).ok();
        assert!(tiles.iter().all(|it| out.matches(it).count() >= 4) && !out.contains('♠'), "{out}");
    }
}
