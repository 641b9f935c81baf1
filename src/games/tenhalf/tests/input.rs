use super::super::{Action, Tenhalf};
use super::{BANKERLESS, action, after, scores};
use crate::cards::Card;
use crate::games::stacked::{SCORE, assert_bad_rules, assert_refused, cards, due, judged, settled};
use serde_json::json;

#[test]
fn a_move_that_is_not_open_is_refused_with_its_cause() {
    for (rules, script, chair, word, cause) in [
        ("{}", "", 1, "-1", "from 1 to 10"),
        ("{}", "", 1, "0", "from 1 to 10"),
        ("{}", "", 1, "11", "from 1 to 10"),
        ("{}", "", 1, "9223372036854775807", "from 1 to 10"),
        (r#"{"min_bet_cells": 5, "max_bet_cells": 20}"#, "", 1, "4", "from 5 to 20"),
        ("{}", "", 0, "1", "cannot bet now"),
        ("{}", "1", 1, "1", "cannot bet now"),
        ("{}", "1 1", 1, "1", "cannot bet now"),
        (BANKERLESS, "", 1, "1", "cannot bet now"),
        ("{}", "", 1, "hit", "no hand to play"),
        ("{}", "1 1", 2, "hit", "no hand to play"),
        ("{}", "1 1 stand", 1, "hit", "no hand to play"),
        ("{}", "1 1 hit", 1, "hit", "no hand to play"),
        (BANKERLESS, "hit", 1, "stand", "no hand to play"),
    ] {
        assert_refused(&mut after(rules, 3, "987 9", script), chair, action(word), cause);
    }
}

#[test]
fn a_wrong_rule_is_refused_by_name() {
    for (rules, key) in [
        (r#"{"chairs": 0}"#, "chairs"),
        (r#"{"chairs": 9}"#, "chairs"),
        (r#"{"mode": "dealer"}"#, "mode"),
        (r#"{"min_bet_cells": 0}"#, "min_bet_cells"),
        (r#"{"min_bet_cells": 11}"#, "max_bet_cells"),
        (r#"{"max_bet_cells": 100001}"#, "max_bet_cells"),
        (r#"{"mode": "bankerless", "max_bet_cells": 5}"#, "max_bet_cells"),
    ] {
        assert_bad_rules::<Tenhalf>(rules, SCORE, key);
    }
}

#[test]
fn a_timeout_bets_the_least_and_stands_but_a_banker_draws() {
    assert_eq!(scores(r#"{"min_bet_cells": 3}"#, "29", "T T T"), [3, -3]);
    assert_eq!(scores("{}", "2A 8", "T T T T"), [1, -1]);
}

#[test]
fn eight_greedy_players_never_exhaust_the_deck_or_overrun_a_hand() {
    let rising = "JJJJ QQQQ KKKK AAAA 2222 3333 4444 5555 6666 7777 8888";
    let longest = "J 2222333 JJJ QQQQ KKKK AAAA 3";
    for (rules, deck, most) in
        [("{}", rising, 5), ("{}", longest, 5), (BANKERLESS, rising, 12), (BANKERLESS, longest, 17)]
    {
        let mut table = after(rules, 8, deck, if rules == "{}" { "1 1 1 1 1 1 1" } else { "" });
        while table.is_playing() {
            table.play(due(&table), Action::Hit).unwrap();
        }
        settled::<8>(&table);
        assert_eq!(
            table.view(0).hands.iter().map(|hand| hand.cards.len()).max(),
            Some(most),
            "{deck}"
        );
    }
}

#[test]
fn the_judge_names_every_kind_of_hand() {
    let ask = |rules, ranks| judged::<Tenhalf>(rules, &Card::to_hex(&cards(ranks)));
    for (ranks, total, name, multiple) in [
        ("A9", json!(10), "平牌", 1),
        ("TK", json!(10.5), "十点半", 2),
        ("A2KQ3", json!(7), "五小", 3),
        ("A234K", json!(10.5), "天王", 4),
        ("KQJKQ", json!(2.5), "人五小", 5),
        ("A234A", json!(11), "爆牌", 1),
    ] {
        assert_eq!(ask("{}", ranks), json!({"total": total, "name": name, "multiple": multiple}));
    }
    assert_eq!(ask(BANKERLESS, "KQJKQJ"), json!({"total": 3, "name": "平牌", "multiple": 1}));
}

#[test]
fn the_judge_refuses_what_is_no_hand() {
    for (hex, cause) in
        [("", "1 to 5"), ("01 02 03 0B 0C 0D", "1 to 5"), ("31 31", "♠A"), ("4F", "big joker")]
    {
        let answer = judged::<Tenhalf>("{}", hex);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}
