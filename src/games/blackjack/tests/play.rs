use super::super::{Action, Blackjack};
use super::{Table, action, after, score};
use crate::cards::Card;
use crate::game::{Level, View as _};
use crate::games::stacked::{SCORE, assert_bad_rules, assert_refused, cards, due, settled};

#[test]
fn the_nearer_total_wins_and_a_bust_loses_first() {
    assert_eq!(score("{}", "TT T9", "100 stand"), 100);
    assert_eq!(score("{}", "T9 T9", "100 stand"), 0);
    assert_eq!(score("{}", "T8 T9", "100 stand"), -100);
    assert_eq!(settled(&after("{}", 2, "T6 T2 T6 KK", "100 100 hit stand")), [-100, 100]);
}

#[test]
fn the_dealer_hits_a_soft_17_only_by_rule() {
    let h17 = r#"{"hit_soft_17": true}"#;
    assert_eq!(score("{}", "T8 6A 4", "100 stand"), 100);
    assert_eq!(score(h17, "T8 6A 4", "100 stand"), -100);
    assert_eq!(score(h17, "T8 7T 4", "100 stand"), 100);
    assert_eq!(score(h17, "T9 7A 3", "100 stand"), 100);
}

#[test]
fn a_double_takes_one_card_for_twice_the_stake() {
    assert_eq!(score("{}", "65 T8 9", "100 double"), 200);
    assert_eq!(score("{}", "65 T8 2", "100 double"), -200);
    assert_eq!(score("{}", "T6 T8 K", "100 double"), -200);
}

#[test]
fn doubling_is_open_to_the_totals_that_the_rule_names() {
    for (rule, open) in [
        ("any", &["53", "54", "64", "65", "75", "A8"][..]),
        ("nine_to_eleven", &["54", "64", "65"]),
        ("ten_or_eleven", &["64", "65"]),
        ("off", &[]),
    ] {
        for hand in ["53", "54", "64", "65", "75", "A8"] {
            let table =
                after(&format!(r#"{{"doubling": "{rule}"}}"#), 1, &format!("{hand} T8"), "100");
            assert_eq!(
                table.view(0).allows(&Action::Double),
                open.contains(&hand),
                "{rule} {hand}"
            );
        }
    }
}

#[test]
fn split_hands_are_played_and_paid_one_by_one() {
    assert_eq!(score("{}", "88 T8 3T 9", "100 split double stand"), 100);
    assert_eq!(score("{}", "88 T7 88 TTTT", "100 split split split stand stand stand stand"), 400);
    assert_eq!(score("{}", "AA T8 A9", "100 split"), 0);
    assert_eq!(score(r#"{"resplit_aces": true}"#, "AA T8 A999", "100 split split"), 300);
    assert_eq!(
        score(r#"{"hit_split_aces": true}"#, "AA T8 27 9", "100 split hit stand stand"),
        200
    );
}

#[test]
fn a_move_that_is_not_open_is_refused_with_its_cause() {
    let surrender = r#"{"surrender": true}"#;
    for (rules, deck, script, word, cause) in [
        ("{}", "", "", "-1", "from 1 to 100"),
        ("{}", "", "", "0", "from 1 to 100"),
        ("{}", "", "", "101", "from 1 to 100"),
        ("{}", "", "", "9223372036854775807", "from 1 to 100"),
        ("{}", "", "", "-9223372036854775808", "from 1 to 100"),
        (r#"{"min_bet_cells": 5, "max_bet_cells": 20}"#, "", "", "4", "from 5 to 20"),
        ("{}", "", "", "hit", "no hand to play"),
        ("{}", "", "9", "9", "cannot bet now"),
        ("{}", "", "9", "out", "cannot bet now"),
        ("{}", "T6 T6 T8", "9 9", "9", "cannot bet now"),
        ("{}", "T6 T6 T8", "9 9", "insure", "no offer"),
        ("{}", "T6 T6 A8", "9 9", "hit", "no hand to play"),
        ("{}", "T6 T6 A8", "9 9 insure", "insure", "no offer"),
        ("{}", "T6 T6 T8", "9 9 stand", "hit", "no hand to play"),
        ("{}", "T6 T6 T8 K", "9 9 hit", "hit", "no hand to play"),
        ("{}", "23 T6 T8 2", "9 9 double", "double", "no hand to play"),
        ("{}", "23 T6 T8 2", "9 9 hit", "double", "two cards"),
        ("{}", "T9 T6 T8", "9 9", "split", "equal value"),
        ("{}", "22 T6 T8 2", "9 9 hit", "split", "equal value"),
        ("{}", "88 T6 T7 888", "9 9 split", "surrender", "no surrender"),
        (surrender, "88 T6 T7 8", "9 9 split", "surrender", "first two cards"),
        (surrender, "23 T6 T7 8", "9 9 hit", "surrender", "first two cards"),
        ("{}", "88 T6 T7 888", "9 9 split split split", "split", "another hand"),
        (r#"{"max_hands": 1}"#, "88 T6 T7", "9 9", "split", "another hand"),
        (r#"{"double_after_split": false}"#, "88 T6 T7 3", "9 9 split", "double", "split hand"),
        (r#"{"resplit_aces": true}"#, "AA T6 T7 A", "9 9 split", "hit", "only one card"),
        (r#"{"resplit_aces": true}"#, "AA T6 T7 A", "9 9 split", "double", "only one card"),
        (r#"{"hit_split_aces": true}"#, "AA T6 T7 A", "9 9 split", "split", "split again"),
    ] {
        assert_refused(&mut after(rules, 2, deck, script), 0, action(word), cause);
    }
    assert_refused(&mut after("{}", 2, "T6 T6 T8", "9 9"), 1, Action::Hit, "no hand to play");
}

#[test]
fn a_rule_out_of_range_is_refused_by_name() {
    for (key, values) in [
        ("chairs", ["0", "8"]),
        ("decks", ["0", "9"]),
        ("max_hands", ["0", "5"]),
        ("min_bet_cells", ["0", "101"]),
        ("max_bet_cells", ["0", "100001"]),
        ("natural_pays", ["\"2:1\"", "1.5"]),
        ("doubling", ["\"some\"", "true"]),
        ("house_loss_limit", ["-1", "0.5"]),
    ] {
        for value in values {
            assert_bad_rules::<Blackjack>(&format!(r#"{{"{key}": {value}}}"#), SCORE, key);
        }
    }
}

#[test]
fn a_timeout_stakes_nothing_and_never_busts() {
    assert_eq!(score("{}", "", "T"), 0);
    let patient = r#"{"autoplay_after_timeouts": 0}"#;
    assert_eq!(score(patient, "65 A7 9", "100 T T T"), 100);
    assert_eq!(score(patient, "T2 T7 K", "100 T"), -100);
}

#[test]
fn the_bot_follows_basic_strategy_and_autoplay_adds_no_stake() {
    for (rules, deck, bot, autoplay) in [
        ("{}", "65 6T", "double", "hit"),
        ("{}", "88 6T", "split", "stand"),
        ("{}", "TT 6T", "stand", "stand"),
        ("{}", "T2 3T", "hit", "hit"),
        ("{}", "T2 4T", "stand", "stand"),
        ("{}", "A7 9T", "hit", "hit"),
        ("{}", "A7 2T", "stand", "stand"),
        ("{}", "TT A9", "decline", "decline"),
        (r#"{"hit_soft_17": true}"#, "A7 2T", "double", "stand"),
        (r#"{"double_after_split": false}"#, "44 5T", "hit", "hit"),
        (r#"{"surrender": true}"#, "T6 T9", "surrender", "surrender"),
    ] {
        let view = after(rules, 1, deck, "100").view(0);
        assert_eq!(view.bot(Level::Normal).finish(), action(bot), "{deck}");
        assert_eq!(view.autoplay(Level::Normal).finish(), action(autoplay), "{deck}");
    }
}

/// Seven players who split and draw whenever they may. Returns the hands and the longest's length.
fn play_greedily(table: &mut Table, seed: u64, deck: Vec<Card>) -> (usize, usize) {
    table.start_with(seed, vec![deck]).unwrap();
    while table.is_playing() {
        let (chair, wishes) = (due(table), ["1", "decline", "split", "hit", "stand"].map(action));
        let view = table.view(chair);
        // The last seat stands, so that the dealer draws too.
        let is_wanted = |wish: &Action| view.allows(wish) && (chair < 6 || *wish != Action::Hit);
        table.play(chair, wishes.into_iter().find(is_wanted).unwrap()).unwrap();
    }
    settled::<7>(table);
    let view = table.view(0);
    assert!(table.game().drawn < usize::from(view.variant.decks) * 52);
    (view.hands.len(), view.hands.iter().map(|hand| hand.cards.len()).max().unwrap())
}

#[test]
fn greedy_players_never_exhaust_the_shoe_or_overrun_a_hand() {
    let open = |rules: String| {
        let mut table = Table::open(&rules, SCORE).unwrap();
        (0..7).for_each(|chair| _ = table.sit(chair, 0));
        table
    };
    for (decks, most_hands) in [(1, 10), (2, 21), (8, 28)] {
        let sorted = |ranks: &str| {
            cards(&ranks.chars().map(|rank| rank.to_string().repeat(4 * decks)).collect::<String>())
        };
        let mut casino = open(format!(
            r#"{{"decks": {decks}, "resplit_aces": true, "hit_split_aces": true, "hit_soft_17": true}}"#
        ));
        let mut old_house = open(format!(r#"{{"decks": {decks}, "preset": "old_house"}}"#));
        for table in [&mut casino, &mut old_house] {
            for (seed, ranks) in (0..).zip(["A23456789TJQK", "23456A", "KQJT98765432A", "", ""]) {
                assert!(play_greedily(table, seed, sorted(ranks)).0 <= most_hands);
            }
        }
        if decks == 8 {
            assert_eq!(play_greedily(&mut casino, 0, sorted("KQJT")).0, most_hands);
            let longest = format!("AA {} T8 AAAAAAAA 2 AAAAAAAAA", "T9 ".repeat(6));
            let mut unsplit = open(r#"{"decks": 8, "max_hands": 1}"#.into());
            assert_eq!(play_greedily(&mut unsplit, 0, cards(&longest)).1, 20);
        }
    }
}

#[test]
fn one_deck_refuses_an_eleventh_hand() {
    let deck = "TT JJ QQ KK 23 23 23 78 TJQ";
    let mut table = after(r#"{"decks": 1}"#, 7, deck, "1 1 1 1 1 1 1 split split split");

    while due(&table) == 0 {
        table.play(0, Action::Stand).unwrap();
    }
    assert_refused(&mut table, 1, Action::Split, "shoe is too small");
}
