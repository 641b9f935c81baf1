use super::*;

const FOUR: [&str; 4] = [WAITING, IDLE[0], IDLE[1], IDLE[2]];

#[test]
fn horses_decide_what_each_other_player_pays() {
    for (horses, winning_tile, far_end, turned, cells) in [
        (1, "25", "29", 1, 11),
        (1, "35", "02", 1, 4),
        (1, "25", "35", 1, 12),
        (2, "35", "01 02 09", 2, 4),
        (2, "25", "01 02 09", 3, 6),
        (2, "25", "23 26 23", 3, 2),
        (6, "25", "05 09 15 19 29 35 35", 7, 16),
    ] {
        let mut table = dealt(&format!(r#"{{"horses": {horses}}}"#), &FOUR, winning_tile, far_end);
        play(&mut table, &[(0, Action::Win)]);
        let showdown = table.view(1).showdown;
        assert_eq!((&showdown.reserve[..], showdown.horses), (&tiles(far_end)[..], turned));
        assert_eq!(
            table.scores(),
            [30 * cells, -10 * cells, -10 * cells, -10 * cells],
            "{far_end}"
        );
    }
}

/// Chair 0 makes a concealed kong and chair 1 a kong of its discard, and then chair 1 wins for 2.
fn after_two_kongs(terms: Terms, balances: &[i64]) -> Vec<i64> {
    let hands = ["09 09 09 09 01 04 07 11 14 17 21 24 27", WAITING, IDLE[1], IDLE[2]];
    let mut table =
        dealt_at(|| seated("{}", terms, balances), deck(&hands, "03", "19 25 23 26 23"));
    play(&mut table, &[(0, kong(0x09)), (0, discard(0x03)), (1, kong(0x03)), (1, Action::Win)]);
    assert_eq!(table.view(2).showdown.kong_cells, [3, 1, -2, -2]);
    assert_eq!(table.view(2).showdown.hands[1][..], tiles("06 06 06 13 13 13 16 16 16 25"));
    table.scores()
}

#[test]
fn kongs_are_paid_beside_the_win() {
    assert_eq!(after_two_kongs(Terms::new(RoomKind::Score, 10), &[0; 4]), [10, 70, -40, -40]);
}

#[test]
fn a_penniless_seats_debts_cancel_no_others() {
    let gold = Terms::new(RoomKind::Gold, 10);
    assert_eq!(after_two_kongs(gold, &[999, 999, 0, 999]), [-10, 50, 0, -40]);
    assert_eq!(after_two_kongs(gold, &[999, 0, 999, 999]), [40, 0, -20, -20]);
}

#[test]
fn the_maker_of_a_robbed_kong_pays_for_all_and_gets_nothing_for_it() {
    // Chair 1 holds a wild, so it turns one horse fewer.
    for (robber, scores) in [(1, [-80, 80, 0, 0]), (2, [-120, 0, 120, 0])] {
        let mut table = before_added_kong(three_seats("{}"), "29 02 29");
        play(&mut table, &[(0, kong(0x26)), (robber, Action::Win)]);
        assert_eq!(table.scores(), scores);
    }
}

#[test]
fn an_added_kong_that_stands_is_paid_in_a_drawn_round_too() {
    let mut table = before_added_kong(three_seats("{}"), "");
    play(&mut table, &[(0, kong(0x26)), (1, Action::Pass), (2, Action::Pass)]);
    while let Some(chair) = table.awaited().lowest().map(Chair::index) {
        let view = table.view(chair);
        play(
            &mut table,
            &[(chair, if view.is_own_turn() { discard(view.drawn.0) } else { Action::Pass })],
        );
    }
    assert_eq!(
        (table.view(0).showdown.finish, table.scores()),
        (Finish::WallEmpty, vec![20, -10, -10, 0])
    );
}

#[test]
fn a_kong_with_no_tile_to_replace_it_does_not_count() {
    let hands = ["09 09 09 01 04 07 11 14 17 21 24 27 12", IDLE[1]];
    let mut table = dealt(r#"{"horses": 1}"#, &hands, "19", "02 09");
    while let Some(chair) = table.awaited().lowest().map(Chair::index) {
        let action = match table.view(chair) {
            View { drawn: Tile(0x09), .. } => kong(0x09),
            View { phase: Phase::Claiming, .. } => Action::Pass,
            View { drawn: Tile::HIDDEN, .. } => discard(0x19),
            View { drawn, .. } => discard(drawn.0),
        };
        play(&mut table, &[(chair, action)]);
    }
    let view = table.view(0);
    assert_eq!((view.seats[0].melds.len(), view.showdown.finish), (1, Finish::WallEmpty));
    assert_eq!(table.scores(), [0; 4]);
}

#[test]
fn a_leaver_in_a_score_room_pays_each_other_player() {
    let mut table = dealt("{}", &IDLE, "09", "");
    table.leave(1);
    assert_eq!((table.is_playing(), table.scores()), (false, vec![160, -320, 160, 0]));
}
