use super::{Table, action, after, score};
use crate::Status;
use crate::codec::ScoreKind;
use crate::game::{RoomKind, Terms};
use crate::games::stacked::{GOLD, assert_refused, cards, follow, settled, started};

#[test]
fn a_natural_pays_by_rule_and_a_fraction_stays_with_the_house() {
    for (pays, wins) in [("3:2", [150, 13, 1]), ("6:5", [120, 10, 1]), ("1:1", [100, 9, 1])] {
        let rules = format!(r#"{{"natural_pays": "{pays}"}}"#);
        assert_eq!(["100", "9", "1"].map(|bet| score(&rules, "AK T9", bet)), wins);
    }
}

#[test]
fn a_surrender_is_late_and_costs_half_rounded_up() {
    let rules = r#"{"surrender": true}"#;
    assert_eq!(score(rules, "T6 T9", "100 surrender"), -50);
    assert_eq!(score(rules, "T6 T9", "9 surrender"), -5);
    assert_eq!(score(rules, "T6 TA", "100"), -100);
}

#[test]
fn insurance_costs_half_and_pays_two_to_one() {
    assert_eq!(score("{}", "T9 AK", "100 insure"), 0);
    assert_eq!(score("{}", "T9 AK", "9 insure"), -1);
    assert_eq!(score("{}", "T9 A7", "100 insure stand"), 50);
    assert_eq!(score("{}", "AK AK", "100 insure"), 100);
    assert_eq!(score("{}", "AK A7", "100 insure"), 100);
    // No offer: by rule, or where half the bet is nothing.
    assert_eq!(score(r#"{"insurance": false}"#, "T9 AK", "100"), -100);
    assert_eq!(score("{}", "T9 AK", "1"), -1);
}

fn with_gold(balance: i64, deck: &str, script: &str) -> Table {
    let mut table = started("{}", GOLD, &[balance], deck);
    follow(&mut table, script, action);
    table
}

#[test]
fn no_stake_goes_beyond_a_gold_balance() {
    for (balance, deck, script, word, cause) in [
        (40, "", "", "41", "from 1 to 40"),
        (199, "65 T8", "100", "double", "cannot cover"),
        (199, "88 T8", "100", "split", "cannot cover"),
        (299, "88 T8 3", "100 split", "double", "cannot cover"),
        (299, "88 T8 8", "100 split", "split", "cannot cover"),
        (249, "65 A8", "100 insure", "double", "cannot cover"),
        (149, "65 A8", "100", "insure", "no offer"),
    ] {
        assert_refused(&mut with_gold(balance, deck, script), 0, action(word), cause);
    }
    assert_eq!(settled(&with_gold(250, "65 A8 2", "100 insure double")), [-250]);
    assert_eq!(settled(&with_gold(0, "AK T9", "")), [0]);
}

#[test]
fn bets_are_counted_in_cell_scores() {
    let mut table: Table = started("{}", Terms::new(RoomKind::Score, 50), &[0], "");
    assert_refused(&mut table, 0, action("49"), "from 50 to 5000");
}

#[test]
fn the_houses_line_is_settled_and_logged() {
    let table = after("{}", 3, "AK T8 T9", "100 30 out stand");
    assert_eq!((settled(&table), table.house()), ([150, -30, 0], -120));
    assert_eq!(table.written()[2].kind, ScoreKind::Void);
    assert!(table.log().iter().any(|line| line.ends_with("the house's share is -120")));
}

#[test]
fn past_its_loss_limit_the_house_starts_no_round() {
    let mut table = after(r#"{"house_loss_limit": 200}"#, 1, "AK T9", "100");
    table.start_with(1, vec![cards("AK T9")]).unwrap();
    follow(&mut table, "100", action);
    assert_eq!(settled(&table), [150], "the round that passes the limit is paid in full");
    let error = table.start().unwrap_err();
    assert_eq!(error.status(), Status::Limit);
    assert_eq!(error.message(), "the house has lost 300, and \"house_loss_limit\" is 200");
    assert!(!table.is_playing() && table.written().is_empty());
}

#[test]
fn a_leaver_loses_all_that_is_staked_on_dealt_cards_and_the_rest_play_on() {
    for (deck, script, cost) in [
        ("TT T9", "L0 100 stand", 0),
        ("TT T9", "100 L0 100 stand", 0),
        ("T6 TT T9", "100 100 L0 stand", 100),
        ("T6 TT A8", "100 100 L0 decline stand", 100),
        ("T6 TT A8", "100 100 insure L0 decline stand", 150),
        ("AK TT T9", "100 100 L0 stand", 100),
        ("TT TT T9", "100 100 stand L0 stand", 100),
        ("T6 TT T9 K", "100 100 hit L0 stand", 100),
        ("65 TT T9 T", "100 100 double L0 stand", 200),
        ("88 TT T9 3", "100 100 split L0 stand", 200),
        ("T6 TT T9", "100 100 surrender L0 stand", 50),
    ] {
        let table = after(r#"{"surrender": true}"#, 2, deck, script);
        assert_eq!(settled(&table), [-cost, 100], "{script}");
        assert_eq!(table.written()[0].kind, ScoreKind::Flee);
    }
    assert_eq!(score("{}", "T6 AK", "100 L0"), -100);
    assert_eq!(settled(&after("{}", 2, "T6 TT AK", "100 100 insure L0 insure")), [-150, 0]);
}
