use super::{BANKERLESS, LOWEST, Table, action, after, scores};
use crate::games::stacked::{GOLD, follow, settled, started};

#[test]
fn the_readings_part_only_when_some_are_over() {
    // 3, 10 and 12.
    assert_eq!(scores(BANKERLESS, "3T8 4", "stand stand hit"), [-1, -1, 2]);
    assert_eq!(scores(LOWEST, "3T8 4", "stand stand hit"), [-1, 2, -1]);
    for rules in [BANKERLESS, LOWEST] {
        assert_eq!(scores(rules, "3T8", "stand stand stand"), [-1, -1, 2]);
        assert_eq!(scores(rules, "999 243", "hit hit hit"), [-1, -1, 2], "all over: the highest");
        assert_eq!(scores(rules, "K9 9", "stand hit"), [-1, 1]);
    }
}

#[test]
fn ten_and_a_half_is_not_over_and_no_hand_is_special() {
    assert_eq!(scores(BANKERLESS, "TT K", "hit stand stand"), [-1, 1]);
    assert_eq!(scores(BANKERLESS, "K4 QJKQJ", "hit hit hit hit hit stand stand"), [1, -1]);
}

#[test]
fn ties_share_and_the_house_keeps_the_remainder() {
    assert_eq!(scores(BANKERLESS, "58 3", "hit stand stand"), [0, 0]);
    let table =
        after(r#"{"mode": "bankerless", "min_bet_cells": 25}"#, 3, "992", "stand stand stand");
    assert_eq!((settled(&table), table.house()), ([-25, 12, 12], 1));
}

#[test]
fn a_leaver_loses_the_stake_and_counts_for_nothing() {
    assert_eq!(scores(BANKERLESS, "T23", "stand L1 stand stand"), [2, -1, -1]);
    assert_eq!(scores(LOWEST, "T23 T", "hit L1 stand stand"), [2, -1, -1]);
    assert_eq!(scores(BANKERLESS, "T2", "L1"), [1, -1]);
}

#[test]
fn a_short_stake_plays_for_its_part_and_spoils_no_other() {
    let rules = r#"{"mode": "bankerless", "min_bet_cells": 10, "draw_opener": false}"#;
    // Chair 1 has the best hand, and chair 2 the next.
    for (balance, paid) in [(0, [-10, 0, 10]), (8, [-10, 8, 2]), (20, [-10, 20, -10])] {
        let mut table: Table = started(rules, GOLD, &[100, balance, 100], "T92");
        follow(&mut table, "stand stand stand", action);
        assert_eq!(settled(&table), paid);
    }
}
