use crate::{run, with_rules};

#[test]
fn the_seed_alone_decides_the_result() {
    let seats = |more| run(&format!("simulate --game taizhou --rounds 500 --json {more}")).json();
    assert_eq!(seats("--seed 7 --threads 1"), seats("--seed 7 --threads 3"));
    assert_ne!(seats("--seed 7")["seats"], seats("--seed 8")["seats"]);
    let drawn = seats("");
    assert_eq!(seats(&format!("--seed {}", drawn["seed"])), drawn);
}

#[test]
fn a_gold_room_balances() {
    let options = "--gold --cell-score 100 --balance 5000 --revenue 50 --levels easy,normal,hard";
    let report =
        run(&format!("simulate --game taizhou --rounds 301 --seed 1 --json {options}")).json();
    let (seats, number) =
        (report["seats"].as_array().unwrap(), |it: &serde_json::Value| it.as_i64().unwrap());
    assert_eq!(seats.iter().map(|it| &it["level"]).collect::<Vec<_>>(), ["easy", "normal", "hard"]);
    for seat in seats {
        assert_eq!(number(&seat["wins"]) + number(&seat["losses"]) + number(&seat["draws"]), 301);
    }
    let scores: i64 = seats.iter().map(|seat| number(&seat["score"])).sum();
    assert!(number(&report["revenue"]) > 0);
    assert_eq!(scores + number(&report["revenue"]) + number(&report["house"]), 0);
}

#[test]
fn a_rules_file_may_leave_the_game_to_the_option() {
    let out = with_rules("simulate --game taizhou --rounds 5 --rules", r#"{"chairs":2}"#, "").ok();
    assert_eq!(out.matches("normal").count(), 2, "{out}");
}
