//! The backstop, the takeover and the relay of autoplay flags.

use super::super::{Table, after, dealt, make};
use super::{CLASSIC, RONGYAO, last_message, messages, new_scene};
use crate::game::wire::Request;
use crate::game::{Level, RoomKind, Terms};
use crate::suite::Received;
use crate::{Chair, ChairSet, Status};

/// The time for the first play on both wires, and the backstop behind it.
const LEAD_MS: u64 = 40_000;
const BOT_DELAY_MS: u64 = 1500;

/// Shows that the server moves after exactly `ms`.
#[track_caller]
fn assert_moves_after(table: &mut Table, ms: u64) {
    let before = table.view(0);
    table.wait(ms - 1);
    assert_eq!(table.view(0), before);
    table.wait(1);
    assert_ne!(table.view(0), before);
}

fn texts(table: &Table, chair: usize) -> usize {
    table.received(table.player(chair)).iter().filter(|it| matches!(it, Received::Text(_))).count()
}

fn set_autoplay(table: &mut Table, chair: usize, on: bool) {
    table.request(table.player(chair), &Request::Autoplay(on)).unwrap();
}

#[test]
fn the_backstop_is_ten_seconds_behind_each_of_the_client_s_clocks() {
    for (wire, turn_ms) in [(CLASSIC, 40_000), (RONGYAO, 30_000)] {
        assert_moves_after(&mut dealt(wire).0, turn_ms);
        assert_moves_after(&mut after(wire, "b3").0, LEAD_MS);
        assert_moves_after(&mut after(wire, "b3 4").0, turn_ms);
        let (mut table, _) = after(wire, "b3");
        table.wait(9000);
        make(&mut table, "BR").unwrap();
        assert_moves_after(&mut table, turn_ms);
    }
}

#[test]
fn scenes_buy_the_seat_to_move_five_seconds_a_round() {
    for (wire, turn_ms) in [(CLASSIC, 40_000), (RONGYAO, 30_000)] {
        let (mut table, [landlord, peasant, _]) = after(wire, "b3");
        for chair in [peasant, landlord, landlord] {
            table.wait(10_000);
            new_scene(&mut table, chair);
        }
        assert_moves_after(&mut table, LEAD_MS - 30_000 + 5000);
        new_scene(&mut table, landlord);
        (0..2).for_each(|_| make(&mut table, "-").unwrap());
        table.wait(turn_ms - 1000);
        new_scene(&mut table, landlord);
        assert_moves_after(&mut table, 1000);
    }
}

#[test]
fn after_playing_cards_for_a_seat_the_server_keeps_it_until_its_next_scene() {
    for wire in [CLASSIC, RONGYAO] {
        let (mut table, [landlord, peasant, _]) = after(wire, "b3");
        table.wait(LEAD_MS);
        assert_eq!((texts(&table, landlord), texts(&table, peasant)), (1, 0));
        (0..2).for_each(|_| make(&mut table, "-").unwrap());
        set_autoplay(&mut table, landlord, false);
        assert_eq!(make(&mut table, "4").unwrap_err().status(), Status::Refused);
        assert_moves_after(&mut table, BOT_DELAY_MS);
        while table.awaited() != ChairSet::only(Chair::new(landlord)) {
            make(&mut table, "-").unwrap();
        }
        assert_eq!((texts(&table, landlord), table.table_view().autoplay), (1, ChairSet::EMPTY));

        new_scene(&mut table, landlord);
        let before = table.view(landlord);
        table.wait(20_000);
        assert_eq!(table.view(landlord), before);
        table.play(landlord, crate::game::View::timeout_move(&before)).unwrap();
    }
}

#[test]
fn a_takeover_ends_with_the_round() {
    let (mut table, _) = after(CLASSIC, "b3");
    table.wait(LEAD_MS);
    table.dismiss().unwrap();
    table.start().unwrap();
    (0..3).for_each(|_| make(&mut table, "no").unwrap());
}

#[test]
fn a_pass_by_the_backstop_leaves_the_seat_with_its_player() {
    let (mut table, [_, peasant, _]) = after(CLASSIC, "b3 4");
    table.wait(40_000);
    let late = table.send(table.player(peasant), 3, &[]).unwrap_err();
    assert_eq!((late.status(), texts(&table, peasant)), (Status::Refused, 0));
    ["-", "5"].into_iter().for_each(|word| make(&mut table, word).unwrap());
    table.wait(30_000);
    make(&mut table, "6").unwrap();
}

#[test]
fn a_client_that_stays_silent_stops_costing_a_backstop_each_turn() {
    let (mut table, _) = after(CLASSIC, "b3 4");
    for next_lead in ["5", "6"] {
        assert_moves_after(&mut table, 40_000);
        ["-", next_lead].into_iter().for_each(|word| make(&mut table, word).unwrap());
    }
    assert_moves_after(&mut table, BOT_DELAY_MS);
}

#[test]
fn the_flag_is_only_relayed_until_its_client_drops() {
    for wire in [CLASSIC, RONGYAO] {
        let (mut table, [landlord, peasant, _]) = after(wire, "b3");
        let spectator = table.watch(peasant, false);
        set_autoplay(&mut table, landlord, true);
        let echo = match wire {
            CLASSIC => (4, vec![landlord as u8, 0, 1, 0]),
            _ => (108, vec![landlord as u8, 0, 1]),
        };
        (0..3).for_each(|chair| assert_eq!(last_message(&table, chair), echo));
        assert_eq!(messages(&table, spectator), [echo]);
        table.wait(20_000);
        table.disconnect(table.player(landlord));
        assert_moves_after(&mut table, BOT_DELAY_MS);
        assert_eq!(texts(&table, landlord), 0);
    }
}

/// The classic client switches off when it hears the end, and shows the flag until the echo.
#[test]
fn the_flag_is_relayed_between_rounds_and_lasts_into_the_next() {
    let (mut table, _) = after(CLASSIC, "b3");
    set_autoplay(&mut table, 1, true);
    table.dismiss().unwrap();
    set_autoplay(&mut table, 1, false);
    assert_eq!(last_message(&table, 0), (4, vec![1, 0, 0, 0]));

    [0, 2].into_iter().for_each(|chair| set_autoplay(&mut table, chair, true));
    table.leave(0);
    table.sit(0, 0);
    table.start().unwrap();
    assert_eq!(new_scene(&mut table, 1).1[73..76], [0, 0, 1]);
}

#[test]
fn a_bot_waits_until_the_deal_has_been_shown() {
    for (wire, dealing_ms) in [(CLASSIC, 3000), (RONGYAO, 4500)] {
        let mut table = Table::open(wire, Terms::new(RoomKind::Score, 10)).unwrap();
        (0..3).for_each(|chair| _ = table.sit_bot(chair, 0, Level::Easy));
        table.start().unwrap();
        assert_moves_after(&mut table, dealing_ms);
        assert_moves_after(&mut table, BOT_DELAY_MS);
    }
}
