//! The `rongyao` wire, byte by byte. In a packet, every byte that is not named must be zero.

use super::scores::{BOMB_PASSED, RACE, TRIPLES};
use super::{RICH, SCORE, Table, deal_in, gold, play, ranks};
use crate::round::Paodekuai;
use tablesink::Status;
use tablesink::game::{Level, Terms, View};
use tablesink::round::Ruleset;
use tablesink::suite::Received::{self, Message, Scene};

const RONGYAO: &str = r#"{"wire": "rongyao"}"#;
const NO_CHAIR: u8 = 0xFF;
/// With `NO_CHAIR` after it, the chair of a message that only draws or only prompts.
const NOBODY: u8 = 0xFE;

fn deal(terms: Terms, hands: [&str; 2]) -> Table {
    deal_in(RONGYAO, terms, RICH, hands)
}

fn packet(size: usize, fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fields.iter().for_each(|&(at, field)| bytes[at..at + field.len()].copy_from_slice(field));
    bytes
}

fn amounts(amounts: &[i64]) -> Vec<u8> {
    amounts.iter().flat_map(|amount| amount.to_le_bytes()).collect()
}

fn hand(table: &Table, chair: usize) -> Vec<u8> {
    table.view(chair).hand.iter().map(|card| card.0).collect()
}

/// The packets that the player in `chair` is sent during `act`.
fn sent(table: &mut Table, chair: usize, act: impl FnOnce(&mut Table)) -> Vec<Received> {
    let user = table.player(chair);
    let before = table.received(user).len();
    act(table);
    let is_packet = |it: &&Received| !matches!(it, Received::Text(_));
    table.received(user)[before..].iter().filter(is_packet).cloned().collect()
}

fn hello(table: &mut Table, chair: usize) -> Vec<Received> {
    sent(table, chair, |table| table.ask_for_scene(table.player(chair), false))
}

fn prompt(chair: u8) -> Received {
    Message(103, vec![0, NOBODY, NO_CHAIR, chair, 0])
}

#[test]
fn a_deal_has_ones_own_hand_and_flag() {
    let mut table = deal(SCORE, TRIPLES);
    let expected = [
        Scene(0, packet(59, &[(0, &[10])])),
        Message(101, packet(20, &[(4, &hand(&table, 1))])),
        Message(109, vec![1, 0, 0]),
    ];
    assert_eq!(*table.received(table.player(1)), expected);

    // A flag that was set between rounds is shown only by a message.
    table.dismiss().unwrap();
    table.send(table.player(1), 4, &[1]).unwrap();
    assert_eq!(sent(&mut table, 1, |it| it.start().unwrap())[1], Message(109, vec![1, 0, 1]));
}

#[test]
fn plays_passes_and_the_result() {
    let mut table = deal(gold(), TRIPLES);
    let triples = [0x35, 0x25, 0x15, 0x34, 0x24, 0x14, 0x33, 0x23, 0x13];
    let trick = sent(&mut table, 2, |table| {
        table.send(table.player(0), 2, &[&[9][..], &triples].concat()).unwrap();
        table.send(table.player(1), 3, &[]).unwrap();
        table.send(table.player(2), 3, &[]).unwrap();
    });
    let expected = [
        Message(102, [&[9, 1, 0, 0, 0][..], &triples].concat()),
        Message(103, vec![0, 1, 0, 2, 0]),
        Message(103, vec![1, 2, 0, 0, 0]),
    ];
    assert_eq!(trick, expected);

    play(&mut table, "7777 - -");
    let last = sent(&mut table, 2, |table| play(table, "666"));
    let leftovers = [hand(&table, 1), hand(&table, 2)].concat();
    let end = [(0, &amounts(&[74, 666, -370, -370])[..]), (32, &[0, 16, 16]), (35, &leftovers)];
    let expected = [
        Message(102, vec![3, NO_CHAIR, NO_CHAIR, 0, 0, 0x36, 0x26, 0x16]),
        Message(104, packet(83, &end)),
    ];
    assert_eq!(last, expected);
}

#[test]
fn four_threes_are_a_deal_with_no_turn_and_then_the_result() {
    let table = deal(SCORE, ["456788899TTJJQQK", "3333444555666777"]);
    let leftovers = [0, 1, 2].map(|chair| hand(&table, chair)).concat();
    let end = [(8, &amounts(&[-320, 640, -320])[..]), (32, &[16, 12, 16]), (35, &leftovers)];
    let expected = [
        Message(101, packet(20, &[(0, &[1, 0, NO_CHAIR, NO_CHAIR]), (4, &hand(&table, 1))])),
        Message(104, packet(83, &end)),
    ];
    assert_eq!(table.received(table.player(1))[1..], expected);
}

#[test]
fn scenes_have_the_tallies_the_flags_and_the_play_to_beat() {
    let mut table = deal(SCORE, TRIPLES);
    play(&mut table, "333444555666 - - 7777");
    let won = amounts(&[640, -320, -320]);
    table.send(table.player(2), 4, &[1]).unwrap();
    let free = packet(59, &[(0, &[10]), (8, &won), (32, &won), (56, &[0, 0, 1])]);
    assert_eq!(hello(&mut table, 0), [Scene(0, free)]);

    let hands = [0, 1, 2].map(|chair| deal(SCORE, TRIPLES).view(chair).hand);
    table.start_with(0, vec![hands.concat()]).unwrap();
    [BOMB_PASSED, "6"].into_iter().for_each(|moves| play(&mut table, moves));
    let fields: [(usize, &[u8]); 9] = [
        (0, &[10]),
        (8, &[0, 0, 0, 0, 1, 0]),
        (14, &hand(&table, 0)),
        (30, &[2, 16, 16, 1, 0, 0, 1, 0x36]),
        (53, &won),
        (77, &won),
        (101, &[0, 0, 1, 2, 0]),
        (106, &won),
        (130, &won),
    ];
    assert_eq!(hello(&mut table, 0)[1], Scene(100, packet(154, &fields)));
}

#[test]
fn a_scene_leaves_nothing_of_an_old_table() {
    let mut table = deal(SCORE, RACE);
    play(&mut table, "3 2");
    let answer = hello(&mut table, 0);
    let beaten = Message(102, vec![1, NOBODY, NO_CHAIR, 0, 0, 0x33]);
    assert!(matches!(&answer[..], [first, Scene(100, _), _] if *first == beaten), "{answer:?}");
    assert_eq!(answer[2], prompt(2));

    play(&mut table, "- -");
    let answer = hello(&mut table, 0);
    let passes = [0, 2].map(|chair| Message(103, vec![0, chair, 0, NOBODY, NO_CHAIR]));
    assert_eq!((&answer[..2], &answer[3..]), (&passes[..], &[prompt(1)][..]));
    assert!(matches!(&answer[2], Scene(100, scene) if scene[10..14] == [NO_CHAIR, NO_CHAIR, 1, 0]));
}

#[test]
fn a_refused_hint_brings_the_buttons_back_and_the_server_moves_in_the_end() {
    let mut table = deal(SCORE, ["33344455778JQKA2", "466679999TTTJQKA"]);
    play(&mut table, "33344455");
    let hint = table.view(1).play_of(ranks("49999TTT"));
    let refuse = |table: &mut Table, chair| {
        sent(table, chair, |table| {
            assert_eq!(table.play(chair, hint).unwrap_err().status(), Status::Refused);
        })
    };
    assert_eq!(refuse(&mut table, 1), [prompt(1)]);
    // Not out of turn, nor on autoplay, which tries again every second.
    assert_eq!(refuse(&mut table, 2), []);
    table.send(table.player(1), 4, &[1]).unwrap();
    assert_eq!(refuse(&mut table, 1), []);

    assert_eq!(sent(&mut table, 1, |table| table.wait(39_999)), []);
    assert!(matches!(sent(&mut table, 1, |table| table.wait(1))[..], [Message(102, _)]));
}

#[test]
fn a_round_that_bots_finish_for_a_leaver_gives_nobody_a_turn() {
    let mut table = deal(gold(), RACE);
    let packets = sent(&mut table, 1, |table| table.leave(2));
    let [moves @ .., Message(104, _)] = &packets[..] else { panic!("{packets:?}") };
    assert!(!moves.is_empty());
    for message in moves {
        let next = match message {
            Message(102, play) => &play[1..3],
            Message(103, pass) => &pass[3..],
            other => panic!("{other:?}"),
        };
        assert_eq!(next, [NOBODY, NO_CHAIR]);
    }
}

#[test]
fn a_packet_of_the_wrong_length_is_malformed() {
    let mut table = deal(SCORE, RACE);
    let too_many = [17; 18];
    for (sub, data) in [(2, &[][..]), (2, &[2, 0x33]), (2, &too_many), (3, &[0]), (4, &[])] {
        let cause = table.send(table.player(0), sub, data).unwrap_err();
        assert_eq!(cause.status(), Status::Malformed, "{sub}: {data:?}");
    }
}

#[test]
fn the_clients_clock_cannot_be_changed() {
    let opened = Table::open(r#"{"wire": "rongyao", "turn_seconds": 20}"#, SCORE);
    assert_eq!(opened.err().unwrap().code(), "not_on_wire");
}

#[test]
fn robots_play_from_the_packets_alone_and_come_back_by_a_scene() {
    let mut table = deal(SCORE, RACE);
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        while let Some(chair) = table.awaited().lowest() {
            let user = table.player(chair.index());
            if chair.index() == 1 {
                table.ask_for_scene(user, false);
            }
            let view = table.client(user).scene().round.unwrap();
            table.play(chair.index(), view.bot(level).finish()).unwrap();
        }
        assert!(table.game().public.winner.is_some());
        table.start().unwrap();
    }
}

#[test]
fn a_forks_score_field_must_hold_the_dearest_round() {
    let layout = r#"{"wire": "rongyao", "messages": {"end": {"fields": [
        "short lGameScore[3] = scores", "BYTE bCardCount[3] = count(view.leftovers)",
        "BYTE bCardData[48] = joined(view.leftovers)"]}}}"#;
    let open = |cell_score| {
        let terms = Terms::new(SCORE.kind, cell_score);
        Ruleset::<Paodekuai>::open_with_layout(RONGYAO, layout, terms).map(drop)
    };
    // 208 cell scores: two hands of 32 and four bombs of 10, and as much again from a leaver.
    open(157).unwrap();
    assert_eq!(open(158).unwrap_err().code(), "too_small");
}
