use crate::gomoku::says;
use crate::{feed, run, tablectl, with_rules};

const OLD_HOUSE: &str =
    r#"{"game":"blackjack","preset":"old_house", /* 口令 */ "peek_password":"Open Ｓesame",}"#;

#[test]
fn a_lone_player_bets_and_hits_until_the_end() {
    for (game, house) in [("blackjack", "Dealer"), ("tenhalf", "Computer")] {
        let typed = format!("-5\nlots\n99999\n20\n{}", "h\nn\n".repeat(20));
        let out =
            feed(&mut tablectl(&format!("play --game {game} --seed 1 --rounds 1")), typed).ok();
        says(&out, &["You: bet 20", "You: drew", house, "House"]);
        assert_eq!(out.matches("Type a whole number from 10 to").count(), 3, "{out}");
        assert!(!out.contains("Bot") && !out.contains("PRACTICE"), "{out}");
    }
}

#[test]
fn hints_carry_a_person_through_a_full_table() {
    let rooms = [r#""blackjack""#, r#""tenhalf""#, r#""tenhalf","mode":"bankerless""#];
    for room in rooms {
        let options = "play --seed 2 --rounds 8 --players 4 --lang zh --rules";
        let out = with_rules(options, &format!(r#"{{"game":{room}}}"#), &"t\n\n".repeat(200)).ok();
        assert_eq!(out.matches("余额").count(), 8, "{out}");
        assert!(!out.contains("不能") && !out.contains("?：") && !out.contains("null"), "{out}");
    }
}

#[test]
fn practice_rules_are_announced() {
    says(&with_rules("play --rules", OLD_HOUSE, "").ok(), &["PRACTICE RULES", "the password"]);
    for mode in ["banker", "bankerless"] {
        let rules =
            format!(r#"{{"game":"tenhalf","mode":"{mode}","computer_sees_next_card":true}}"#);
        says(&with_rules("play --rules", &rules, "").ok(), &["the computer sees the next card"]);
    }
}

#[test]
fn the_password_works_as_typed_and_is_never_printed() {
    let typed = "10\nrules\npw Open Ｓesame\npw\nopen sesame\npw\nOpen Ｓesame\n";
    let out = with_rules("play --seed 1 --rules", OLD_HOUSE, typed).ok();
    says(&out, &["wrong password", "right password", "The next card: "]);
    let others = ["rules", "simulate --rounds 1 --json --rules"];
    for out in others.map(|it| with_rules(it, OLD_HOUSE, "").ok()).into_iter().chain([out]) {
        assert!(out.contains("********") && !out.contains("esame"), "{out}");
    }
}

#[test]
fn the_edge_is_the_same_on_any_threads_and_is_not_rounded_by_default() {
    let report = |pays: &str, more: &str| {
        let options =
            format!("simulate --game blackjack --rounds 300 --seed 1 --json {more} --rules");
        with_rules(&options, &format!(r#"{{"natural_pays":"{pays}"}}"#), "").json()
    };
    for pays in ["3:2", "6:5"] {
        let usual = report(pays, "--threads 1");
        assert_eq!(usual, report(pays, "--threads 3"));
        let percent = |report: &serde_json::Value| report["edge"]["percent"].as_f64().unwrap();
        let staked = 300.0 * 7.0 * 10.0;
        assert!((percent(&usual) - 100.0 * usual["house"].as_f64().unwrap() / staked).abs() < 1e-9);
        assert!((percent(&usual) - percent(&report(pays, "--cell-score 1000"))).abs() < 1e-9);
    }
}

#[test]
fn the_edge_is_told_only_where_there_is_a_house() {
    let text = |more| run(&format!("simulate --rounds 50 --seed 1 --game {more}")).ok();
    says(&text("tenhalf --players 1"), &["% of the first bet of 10.", "standard error"]);
    says(&text("blackjack --cell-score 1"), &["round down"]);
    assert!(!text("tenhalf").contains("edge"));
}

#[test]
fn the_loss_limit_stops_a_run_at_the_same_round_on_any_threads() {
    let stopped = |threads| {
        let options = format!("simulate --rounds 2000 --seed 1 --threads {threads} --rules");
        with_rules(&options, r#"{"game":"blackjack","house_loss_limit":50}"#, "")
    };
    assert_eq!(stopped(1).err, stopped(4).err);
    stopped(1).fails(1, "\"house_loss_limit\" is 50, so the room takes no more bets");
}
