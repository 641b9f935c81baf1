use super::*;
use crate::ChairSet;
use crate::game::{Game, View as _};

const PAIR: &str = "09 09 01 04 07 11 14 17 21 24 27 12 18";
const TRIO: &str = "09 09 09 04 07 11 14 17 21 24 27 12 18";

#[test]
fn a_pung_takes_the_discard_and_the_turn() {
    let mut table = dealt("{}", &[IDLE[0], IDLE[1], PAIR], "09", "");
    play(&mut table, &[(0, discard(0x09))]);
    assert_eq!(table.view(2).offer, Offer { pung: true, ..Offer::default() });
    for (chair, action) in
        [(1, pung(0x09)), (1, Action::Pass), (2, pung(0x01)), (2, kong(0x09)), (2, Action::Win)]
    {
        assert_eq!(code(table.play(chair, action)), "not_offered", "{action:?}");
    }
    play(&mut table, &[(2, pung(0x09))]);
    let view = table.view(2);
    let meld = Meld { tile: Tile(0x09), kind: MeldKind::Pung, from: Chair::new(0), counts: false };
    assert_eq!((&view.seats[2].melds[..], view.seats[0].discards.len()), (&[meld][..], 0));
    assert_eq!((view.hand.len(), view.wall, view.is_own_turn()), (11, 72, true));
}

#[test]
fn there_is_no_chow_no_win_on_a_discard_and_no_claim_of_a_wild() {
    let run = "03 03 03 06 06 06 13 13 13 35 35 23 24";
    for byte in [0x25, 0x35] {
        let mut table = dealt("{}", &[IDLE[0], run], &format!("{byte:02x}"), "");
        table.play(0, discard(byte)).unwrap();
        assert!(table.game().claims_were_none(), "{byte:02x}");
    }
}

#[test]
fn no_pung_is_offered_that_would_leave_only_wilds() {
    let kongs = "03 03 03 03 06 06 06 06 13 13 13 13 09";
    let mut table = dealt("{}", &[kongs, IDLE[0]], "09 09", "35 35 19");
    let moves = [kong(0x03), kong(0x06), kong(0x13), discard(0x19)].map(|action| (0, action));
    play(&mut table, &moves);
    table.play(1, discard(0x09)).unwrap();
    assert!(table.game().claims_were_none());
}

#[test]
fn a_late_answer_is_refused_and_a_claims_timeout_starts_no_autoplay() {
    let mut table =
        dealt(r#"{"autoplay_after_timeouts": 1}"#, &[IDLE[0], IDLE[1], TRIO], "09 19", "");
    play(&mut table, &[(0, discard(0x09))]);
    table.wait(9_000);
    assert!(table.view(2).is_due());
    table.wait(1_000);
    assert_eq!((table.view(1).drawn, table.table_view().autoplay), (Tile(0x19), ChairSet::EMPTY));
    for action in [pung(0x09), kong(0x09), Action::Pass] {
        assert_eq!(code(table.play(2, action)), "not_offered");
    }
}

#[test]
fn others_are_sent_the_same_for_a_claim_that_is_passed_as_for_a_pause() {
    let sent = |third: &str| {
        let mut table = dealt(r#"{"pause_percent": 100}"#, &[IDLE[0], IDLE[1], third], "09 19", "");
        let spectator = table.watch(2, false);
        table.play(0, discard(0x09)).unwrap();
        assert_eq!(table.play(2, Action::Pass).is_ok(), third == TRIO);
        let others = [table.player(0), table.player(1), spectator];
        others.into_iter().for_each(|user| table.ask_for_scene(user, false));
        table.sit_out_pause();
        (table.view(1), others.map(|user| table.received(user).to_vec()))
    };
    assert_eq!(sent(TRIO), sent(IDLE[2]));
}

#[test]
fn there_is_no_pause_at_a_tile_that_all_can_see_is_not_held_twice() {
    let mut table = dealt(r#"{"pause_percent": 100}"#, &IDLE[..2], "09 09 09 35", "");
    for (chair, byte, pauses) in
        [(0, 0x09, true), (1, 0x09, true), (0, 0x09, false), (1, 0x35, false)]
    {
        table.play(chair, discard(byte)).unwrap();
        assert_eq!(table.awaited().is_empty(), pauses);
        table.sit_out_pause();
    }
}

#[test]
fn of_two_who_could_rob_a_kong_the_first_to_answer_wins() {
    for (robber, other) in [(1, 2), (2, 1)] {
        let mut table = before_added_kong(three_seats("{}"), "");
        play(&mut table, &[(0, kong(0x26))]);
        assert_eq!(table.awaited(), ChairSet::first(3).without(Chair::new(0)));
        play(&mut table, &[(robber, Action::Win)]);
        assert!(table.play(other, Action::Win).is_err());
        let view = table.view(0);
        assert_eq!(
            (view.showdown.winner, view.showdown.tile),
            (Some(Chair::new(robber)), Tile(0x26))
        );
        assert_eq!(view.seats[0].melds[0].kind, MeldKind::Pung);
    }
}

#[test]
fn one_robbers_pass_is_told_to_nobody_else() {
    let mut table = before_added_kong(three_seats("{}"), "");
    play(&mut table, &[(0, kong(0x26))]);
    let sent = |table: &Table| [0, 2].map(|chair| table.received(table.player(chair)).len());
    let before = sent(&table);
    play(&mut table, &[(1, Action::Pass)]);
    assert_eq!(
        (sent(&table), table.view(1).is_due(), table.view(2).is_due()),
        (before, false, true)
    );
}

impl Hongzhong {
    fn claims_were_none(&self) -> bool {
        !self.is_turn_hidden() || self.awaited().is_empty()
    }
}
