use super::*;
use crate::Viewer;
use crate::game::{Game, View as _};

#[test]
fn each_seat_is_dealt_13_and_the_banker_14() {
    let table = dealt("{}", &[IDLE[0], IDLE[1], WAITING], "35", "");
    let view = table.view(0);
    assert_eq!(view.hand[..], tiles("01 02 04 07 08 11 12 14 17 18 21 24 27 35"));
    assert_eq!((view.seats.map(|seat| seat.count), view.wall), ([14, 13, 13, 0], 72));
    assert_eq!(table.view(2).hand[..], tiles(WAITING));
}

#[test]
fn play_goes_up_by_chair_over_the_seats_that_play() {
    let make = || {
        let mut table = seated("{}", Terms::new(RoomKind::Score, 1), &[0]);
        table.sit(3, 0);
        table
    };
    let mut table = dealt_at(make, deck(&IDLE[..2], "09 19 29", ""));
    play(&mut table, &[(0, discard(0x09))]);
    assert_eq!((table.view(3).drawn, table.view(0).drawn), (Tile(0x19), Tile::HIDDEN));
    play(&mut table, &[(3, discard(0x19))]);
    assert_eq!(table.view(0).drawn, Tile(0x29));
}

#[test]
fn a_bad_move_is_refused_and_changes_nothing() {
    let mut table = dealt("{}", &IDLE[..2], "09", "");
    let before = (table.view(0), table.view(1));
    for (chair, action, refusal) in [
        (0, discard(0x19), "not_held"),
        (0, discard(0x00), "not_held"),
        (0, discard(0x41), "not_held"),
        (0, Action::Win, "not_a_win"),
        (0, kong(0x01), "not_offered"),
        (0, Action::Pass, "not_offered"),
        (1, discard(0x01), "not_your_turn"),
        (1, pung(0x01), "not_offered"),
        (1, Action::Win, "not_offered"),
    ] {
        assert_eq!(code(table.play(chair, action)), refusal, "{action:?}");
        assert_eq!((table.view(0), table.view(1)), before);
    }
}

#[test]
fn four_wilds_win_in_the_bankers_dealt_hand_only_and_make_no_kong() {
    let wilds = "35 35 35 01 04 07 11 14 17 21 24 27 09";
    let mut table = dealt("{}", &[wilds, WAITING], "35", "02 02");
    assert_eq!(code(table.play(0, kong(0x35))), "not_offered");
    play(&mut table, &[(0, Action::Win)]);
    assert_eq!(table.scores(), [20, -20, 0, 0]);

    let mut table = dealt("{}", &[WAITING, wilds], "19 35", "");
    play(&mut table, &[(0, discard(0x19))]);
    assert_eq!(table.view(1).offer, Offer::default());
}

#[test]
fn a_kong_is_added_only_with_the_tile_just_drawn() {
    let mut table = before_added_kong(three_seats("{}"), "");
    assert!(table.view(0).allows(&kong(0x26)));
    play(&mut table, &[(0, discard(0x18))]);
    while table.view(0).turn != Some(Chair::new(0)) || table.view(0).phase != Phase::Discarding {
        let chair = table.awaited().lowest().unwrap().index();
        let view = table.view(chair);
        play(
            &mut table,
            &[(chair, if view.is_own_turn() { discard(view.drawn.0) } else { Action::Pass })],
        );
    }
    assert_eq!(code(table.play(0, kong(0x26))), "not_offered");
}

#[test]
fn a_timeout_takes_a_win_and_never_discards_a_wild() {
    let mut table = dealt("{}", &[IDLE[0], WAITING], "35 25", "02 02 02");
    table.expire_timer();
    table.sit_out_pause();
    assert_eq!(table.view(0).seats[0].discards[..], [Tile(0x27)]);
    table.expire_timer();
    assert_eq!(table.view(0).showdown.winner, Some(Chair::new(1)));
}

#[test]
fn the_round_is_drawn_when_only_the_reserve_is_left() {
    for (players, horses, reserve) in [(2, 1, 1), (2, 2, 3), (3, 6, 7), (4, 1, 1)] {
        let rules = format!(r#"{{"horses": {horses}, "turn_seconds": 0}}"#);
        let mut table = seated(&rules, Terms::new(RoomKind::Score, 1), &vec![0; players]);
        table.start().unwrap();
        let mut last = 0;
        while let Some(chair) = table.awaited().lowest().map(Chair::index) {
            let view = table.view(chair);
            last = if view.is_own_turn() { chair } else { last };
            let action = View { offer: Offer::default(), ..view }.timeout_move();
            table.play(chair, action).unwrap();
        }
        let View { wall, showdown, .. } = table.game().view(Viewer::Public);
        assert_eq!(
            (showdown.finish, wall, showdown.reserve.len()),
            (Finish::WallEmpty, reserve, reserve.into())
        );
        assert_eq!(
            (table.scores(), table.game().carry().banker),
            (vec![0; 4], Some(Chair::new(last)))
        );
    }
}
