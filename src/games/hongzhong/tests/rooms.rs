use super::*;
use crate::game::{Game, PrivateRoom};

fn win_as(table: &mut Table, winner: usize) {
    let mut hands = [IDLE[0], IDLE[1]];
    hands[winner] = WAITING;
    let banker = table.game().carry().banker.unwrap().index();
    let draws = if banker == winner { "25" } else { "19 25" };
    table.start_with(0, vec![deck(&hands, draws, "29 23 23")]).unwrap();
    if banker != winner {
        play(table, &[(banker, discard(0x19))]);
    }
    play(table, &[(winner, Action::Win)]);
}

#[test]
fn the_winner_banks_until_anyone_sits_down_or_stands_up() {
    let next_bankers = |newcomer_passes: bool| -> crate::ChairSet {
        let banker = |seed| {
            let mut table = dealt("{}", &[IDLE[0], WAITING], "19 25", "");
            play(&mut table, &[(0, discard(0x19)), (1, Action::Win)]);
            if newcomer_passes {
                table.sit(2, 0);
                table.leave(2);
            }
            table.start_with(seed, Vec::new()).unwrap();
            table.view(0).banker.unwrap()
        };
        (0..8).map(banker).collect()
    };
    assert_eq!([next_bankers(false).bits(), next_bankers(true).bits()], [0b10, 0b11]);
}

/// A private room of two, which chair 1 owns, after a round that chair 1 has won.
pub(super) fn private_room(rules: &str) -> Table {
    let terms = Terms {
        private: Some(PrivateRoom::new(1, 2)),
        revenue_per_mille: 100,
        ..Terms::new(RoomKind::Score, 10)
    };
    let mut table = seated(rules, terms, &[0, 0]);
    let kongs = "03 03 03 03 06 06 06 13 13 13 16 16 16";
    table.start_with(0, vec![deck(&[IDLE[0], kongs], "25", "25 29 23 23")]).unwrap();
    play(&mut table, &[(1, kong(0x03)), (1, Action::Win)]);
    table
}

#[test]
fn a_private_room_starts_with_its_owner_and_keeps_totals_after_revenue() {
    let mut table = private_room(r#"{"chairs": 2}"#);
    win_as(&mut table, 0);
    table.start().unwrap();
    let first = Tally { wins: 1, hits: 1, ..Tally::default() };
    let tallies =
        [first, Tally { concealed_kongs: 1, ..first }, Tally::default(), Tally::default()];
    let rounds = vec![[-60, 54, 0, 0], [36, -40, 0, 0]];
    assert_eq!(
        table.game().carry().totals,
        Some(Totals { tallies, scores: [-24, 14, 0, 0], rounds })
    );
    assert_eq!(table.view(0).tallies, tallies);
}

#[test]
fn totals_go_on_past_the_rounds_that_are_listed() {
    let mut table = private_room(r#"{"chairs": 2}"#);
    (0..40).for_each(|_| win_as(&mut table, 1));
    table.start().unwrap();
    let totals = table.game().carry().totals.unwrap();
    assert_eq!((totals.rounds.len(), totals.tallies[1].wins, totals.scores[0]), (32, 41, -1660));
}

#[test]
fn other_rooms_keep_no_totals() {
    let mut table = dealt("{}", &[WAITING, IDLE[0]], "25", "");
    play(&mut table, &[(0, Action::Win)]);
    assert_eq!((table.game().carry().totals, table.view(0).tallies), (None, Default::default()));
}
