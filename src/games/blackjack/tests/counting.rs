use super::super::{Blackjack, Preset, Total, Verdict};
use super::{after, score};
use crate::cards::Card;
use crate::games::stacked::{cards, judged, settled};
use serde_json::json;

#[test]
fn ace_ace_ten_is_hard_twelve() {
    let total = after("{}", 1, "AA T7 T", "100 hit").view(0).hands[0].total;
    assert_eq!(total, Total { points: 12, soft: false });
    // The dealer's too, who must draw on.
    assert_eq!(score("{}", "T8 AA T7", "100 decline stand"), -100);
}

#[test]
fn any_five_cards_in_any_order_count_their_best() {
    for number in 0..100_000u32 {
        let ranks = [1, 10, 100, 1000, 10_000].map(|place| (number / place % 10) as u8 + 1);
        for count in 1..=5 {
            let hard: u8 = ranks[..count].iter().sum();
            let soft = ranks[..count].contains(&1) && hard <= 11;
            let best = Total { points: if soft { hard + 10 } else { hard }, soft };
            assert_eq!(Total::of(&ranks.map(Card)[..count], Preset::Casino), best, "{ranks:?}");
        }
    }
}

#[test]
fn a_players_natural_beats_the_dealers_three_card_21() {
    let table = after("{}", 2, "AK 74 65 TT", "100 100 hit");
    assert_eq!(table.view(0).dealer_total.points, 21);
    assert_eq!(settled(&table), [150, 0]);
}

#[test]
fn the_dealers_natural_beats_a_three_card_21() {
    // The dealer checks first, so the ten that would make 21 is never drawn.
    assert_eq!(score("{}", "74 KA T", "100"), -100);
    assert_eq!(score("{}", "74 AK T", "100 decline"), -100);
    let view = after("{}", 1, "74 KA", "100").view(0);
    let drawn = after("{}", 1, "74 T7 T", "100 hit").view(0).hands[0];
    assert_eq!((drawn.total.points, view.verdict(&drawn)), (21, Verdict::Lose));
}

#[test]
fn two_naturals_push_and_a_split_21_is_none() {
    assert_eq!(score("{}", "AK QA", "100"), 0);
    assert_eq!(score("{}", "AA T9 KK", "100 split"), 200);
    assert_eq!(score("{}", "KQ T9 AA", "100 split"), 200);
    assert_eq!(score("{}", "AA 74 KK T", "100 split"), 0);
}

#[test]
fn the_judge_counts_a_hand() {
    let ask = |rules, ranks| judged::<Blackjack>(rules, &Card::to_hex(&cards(ranks)));
    assert_eq!(ask("{}", "AAT"), json!({"total": 12, "soft": false, "natural": false}));
    assert_eq!(ask("{}", "KA"), json!({"total": 21, "soft": true, "natural": true}));
    assert_eq!(ask("{}", "A55"), json!({"total": 21, "soft": true, "natural": false}));
    assert_eq!(ask(r#"{"preset": "old_house"}"#, "A59")["total"], 25);
}

#[test]
fn the_judge_refuses_what_is_no_hand() {
    for (rules, hex, cause) in [
        ("{}", "", "1 to 21"),
        ("{}", &"01 ".repeat(22), "1 to 21"),
        ("{}", "4E", "small joker"),
        ("{}", "0E", "not a card"),
        (r#"{"decks": 1}"#, "31 31", "♠A"),
    ] {
        let answer = judged::<Blackjack>(rules, hex);
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}
