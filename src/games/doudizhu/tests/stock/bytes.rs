//! Packets by offset. Every byte that is not named must be zero.

use super::super::{Table, after, dealt, make};
use super::{CLASSIC, RONGYAO, last_message, messages, new_scene};
use crate::cards::Card;
use crate::codec::{Ending, Notice};
use crate::game::wire::{Label, Packets, Seen};
use crate::game::{RoomKind, Terms};
use crate::games::doudizhu::{BID_PASS, Doudizhu};
use crate::round::Ruleset;
use crate::{Status, Viewer};

fn packet(size: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fields.iter().for_each(|&(at, field)| bytes[at..at + field.len()].copy_from_slice(field));
    bytes
}

fn bytes(cards: &[Card]) -> Vec<u8> {
    cards.iter().map(|card| card.0).collect()
}

fn hand(table: &Table, chair: usize) -> Vec<u8> {
    bytes(&table.view(chair).hand)
}

fn counts(table: &Table) -> [u8; 3] {
    table.view(0).counts
}

fn leftovers(table: &Table) -> Vec<u8> {
    (0..3).flat_map(|chair| hand(table, chair)).collect()
}

/// The first bidder bids 3, and wins with a bomb, a rocket and a spring.
const SPRING: &str = "b3 3333 - - BR 222 - - 456789TJQKA";

#[test]
fn classic_messages() {
    let (mut table, order) = dealt(CLASSIC);
    let ([a, b, c], me) = (order.map(|chair| chair as u8), order[1]);
    let deal = packet(66, &[(0, &[a]), (2 + 20 * me, &hand(&table, me))]);
    "b2 no no 3333 - - BR".split(' ').for_each(|word| make(&mut table, word).unwrap());
    let expected = [
        (100, deal),
        (101, vec![a, 0, b, 0, 2, 2]),
        (101, vec![b, 0, c, 0, 255, 2]),
        (102, packet(10, &[(0, &[a, 0, 2, 0, a]), (6, &bytes(&table.view(me).bottom))])),
        (103, vec![4, 0, b, 0, a, 0, 0x33, 0x23, 0x13, 0x03]),
        (104, vec![0, 0, b, 0, c, 0]),
        (104, vec![1, 0, c, 0, a, 0]),
        (103, vec![2, 0, a, 0, a, 0, 0x4F, 0x4E]),
    ];
    assert_eq!(messages(&table, table.player(me)), expected);

    let (table, _) = after(CLASSIC, SPRING);
    let scores: Vec<u8> = table.scores().iter().flat_map(|&it| (it as i32).to_le_bytes()).collect();
    assert_eq!(table.scores()[order[0]], 2 * 10 * 3 * 8);
    let sent = messages(&table, table.player(me));
    assert_eq!(sent[sent.len() - 2].1[..6], [11, 0, 255, 255, a, 0]);
    let end = packet(76, &[(4, &scores), (16, &counts(&table)), (19, &leftovers(&table))]);
    assert_eq!(last_message(&table, me), (105, end));
}

#[test]
fn rongyao_messages() {
    let (mut table, order) = dealt(RONGYAO);
    let ([a, b, c], me) = (order.map(|chair| chair as u8), order[1]);
    let deal = packet(23, &[(0, &[a, 0, a]), (6, &hand(&table, me))]);
    "b2 no no 3333 - - BR".split(' ').for_each(|word| make(&mut table, word).unwrap());
    let expected = [
        (100, deal),
        (101, vec![b, 0, a, 0, 2, 2]),
        (101, vec![c, 0, b, 0, 2, 255]),
        (101, vec![255, 255, c, 0, 2, 255]),
        (102, packet(8, &[(0, &[a, 0, a, 0, 2]), (5, &bytes(&table.view(me).bottom))])),
        (103, vec![4, b, 0, a, 0, 0x33, 0x23, 0x13, 0x03]),
        (104, vec![0, c, 0, b, 0]),
        (104, vec![1, a, 0, c, 0]),
        (103, vec![2, a, 0, a, 0, 0x4F, 0x4E]),
    ];
    assert_eq!(messages(&table, table.player(me)), expected);

    let (table, _) = after(RONGYAO, SPRING);
    let scores: Vec<u8> = table.scores().iter().flat_map(|score| score.to_le_bytes()).collect();
    let (counts, cards) = (counts(&table), leftovers(&table));
    let stake = [(0, &[10][..]), (28, &[1, 0, 2]), (31 + order[0], &[2]), (34, &[3])];
    let end = packet(92, &[&stake[..], &[(4, &scores), (35, &counts), (38, &cards)]].concat());
    assert_eq!(last_message(&table, me), (105, end));
}

#[test]
fn scenes() {
    for wire in [CLASSIC, RONGYAO] {
        let is_classic = wire == CLASSIC;
        let (mut table, order) = after(wire, "b2");
        let ([a, b, _], me) = (order.map(|chair| chair as u8), order[2]);
        let flag = if is_classic { vec![me as u8, 0, 1, 0] } else { vec![1] };
        table.send(table.player(me), 4, &flag).unwrap();
        let (own, times) = (hand(&table, me), (0, &[20, 20, 30, 30][..]));
        let both = [(4, &[10][..]), (8, &[b])];
        let (size, rest) = match is_classic {
            true => (128, vec![(0, &[2][..]), (10 + order[0], &[2]), (13 + 20 * me, &own)]),
            false => (82, vec![times, (10, &[2]), (11 + order[0], &[2]), (14, &own)]),
        };
        let flag_at = |at: usize| [(at + me, &[1][..])];
        let fields = [&both[..], &rest, &flag_at(if is_classic { 73 } else { 31 })].concat();
        assert_eq!(new_scene(&mut table, me), (100, packet(size, &fields)));

        "no no 3333".split(' ').for_each(|word| make(&mut table, word).unwrap());
        let (bottom, counts) = (bytes(&table.view(me).bottom), counts(&table));
        let bomb = [4, 0x33, 0x23, 0x13, 0x03];
        let playing = match is_classic {
            true => {
                let head = [a, 0, 2, 0, 10, 0, 0, 0, 2, 0, a, 0, b];
                let cards = [(14, &bottom[..]), (17 + 20 * me, &own), (77, &counts), (80, &bomb)];
                packet(152, &[&[(0, &head[..])][..], &cards, &flag_at(101)].concat())
            }
            false => {
                let head = [10, 0, 0, 0, 1, a, 0, b, 0, 2, a];
                let cards = [(16, &bomb[..]), (37, &bottom), (40, &own), (60, &counts)];
                packet(114, &[&[times, (4, &head)][..], &cards, &flag_at(111)].concat())
            }
        };
        assert_eq!(new_scene(&mut table, me), (101, playing));

        let (mut table, _) = after(wire, SPRING);
        let scores: Vec<u8> = table.scores().iter().flat_map(|it| it.to_le_bytes()).collect();
        let times = if is_classic { &[] } else { times.1 };
        let free = packet(56, &[(0, &[10]), (4, times), (8, &scores), (32, &scores)]);
        assert_eq!(new_scene(&mut table, me), (0, free));
    }
}

#[test]
fn a_redeal_follows_the_third_pass_and_a_spectator_sees_only_backs() {
    for (wire, subs, hand_at) in
        [(CLASSIC, &[101, 101, 100][..], 2), (RONGYAO, &[101, 101, 101, 100], 6)]
    {
        let (mut table, _) = dealt(wire);
        let spectator = table.watch(0, false);
        (0..3).for_each(|_| make(&mut table, "no").unwrap());
        let sent = messages(&table, spectator);
        assert_eq!(sent.iter().map(|(sub, _)| *sub).collect::<Vec<_>>(), subs);
        assert!(sent.last().unwrap().1[hand_at..].iter().all(|&byte| byte == 0));
    }
}

#[test]
fn the_end_goes_out_on_a_leave_a_dismissal_and_a_fault() {
    for (wire, size, counts_at, cost) in [(CLASSIC, 76, 16, 3 * 2 * 2 * 10), (RONGYAO, 92, 35, 120)]
    {
        let (mut table, [landlord, peasant, _]) = after(wire, "b2 no no 3333");
        let leaver = table.player(landlord);
        table.stand_up(leaver);
        let (sub, end) = last_message(&table, peasant);
        let score_at = 4 + landlord * if wire == CLASSIC { 4 } else { 8 };
        assert_eq!((sub, &end[score_at..][..4]), (105, &i32::to_le_bytes(-cost)[..]));
        assert_eq!(messages(&table, leaver).pop(), Some((sub, end)));

        let (mut table, _) = after(wire, "b2 no no 3333");
        table.dismiss().unwrap();
        let end =
            packet(size, &[(counts_at, &counts(&table)), (counts_at + 3, &leftovers(&table))]);
        assert_eq!(last_message(&table, peasant), (105, end));

        // No input makes this game fail, so the wire is told of a void round directly.
        let room = Ruleset::<Doudizhu>::open(wire, Terms::new(RoomKind::Score, 10)).unwrap();
        let table = crate::table::Table::new(room.clone(), Default::default());
        let seen = Seen::new(&table, Viewer::Public);
        let void = Notice::Settled { ending: Ending::Voided, house: 0, seats: Default::default() };
        let packets = Packets::collect(|out| room.wire.sides.write_notice(&void, &seen, out));
        assert_eq!(packets, [(Label::Message(105), vec![0; size])]);
    }
}

#[test]
fn bad_packets_name_their_cause_and_change_nothing() {
    for wire in [CLASSIC, RONGYAO] {
        let (mut table, [landlord, peasant, _]) = after(wire, "b3");
        let (user, before) = (table.player(landlord), table.view(landlord));
        let cases: [(u16, &[u8], _, _); 11] = [
            (2, &[], Status::Malformed, "no count"),
            (2, &[2, 0x03], Status::Malformed, "counts 2 cards, but has 1"),
            (2, &[1, 0x03, 0x13], Status::Malformed, "counts 1 cards, but has 2"),
            (2, &[21; 22], Status::Malformed, "over the limit of 20"),
            (1, &[], Status::Malformed, "must be 1 bytes"),
            (4, &[0; 5], Status::Malformed, "not 5"),
            (5, &[], Status::Malformed, "unknown sub-command 5"),
            (2, &[2, 0x03, 0x03], Status::Refused, "twice"),
            (2, &[1, 0], Status::Refused, "not a card"),
            (3, &[], Status::Refused, "cannot pass"),
            (1, &[BID_PASS], Status::Refused, "auction is over"),
        ];
        let other_s_flag = [peasant as u8, 0, 1, 0];
        let other_s_flag = (4, &other_s_flag[..], Status::Malformed, "cannot set the autoplay");
        let sent = table.received(user).len();
        for (sub, data, status, cause) in
            cases.into_iter().chain((wire == CLASSIC).then_some(other_s_flag))
        {
            let error = table.send(user, sub, data).unwrap_err();
            assert!(error.status() == status && error.message().contains(cause), "{error:?}");
        }
        assert_eq!((table.view(landlord), table.received(user).len()), (before, sent));
        table.send(user, 2, &[3, 0x13, 0x33, 0x03]).unwrap();
        assert!(last_message(&table, peasant).1.ends_with(&[0x33, 0x13, 0x03]));
    }
}

#[test]
fn a_bad_bid_is_a_pass_only_for_rongyao() {
    for bid in [0, 1, 2, 4, 254] {
        let (mut table, [_, second, _]) = after(RONGYAO, "b2");
        table.send(table.player(second), 1, &[bid]).unwrap();
        assert_eq!(table.view(second).bids[second], BID_PASS);

        let (mut table, [_, second, _]) = after(CLASSIC, "b2");
        let error = table.send(table.player(second), 1, &[bid]).unwrap_err();
        assert_eq!(error.status(), Status::Refused);
    }
}
