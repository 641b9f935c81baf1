//! Packets that must be refused with their cause, and change nothing.

use super::Wire;
use super::cards::{DECK, Shape, beats, classify};
use super::client::play_packet;
use super::view::{Phase, View};
use crate::stock::{BadPacket, Dice, Packet};
use rand::Rng;
use tablesink::ffi::{TS_ERR_MALFORMED as MALFORMED, TS_REFUSED as REFUSED};

/// The case, the status and a word of the cause. A client that the server has overruled can
/// honestly send a card that it does not hold, so that must not cost the connection.
const CASES: [(&str, i32, &str); 11] = [
    ("a count above the packet's", MALFORMED, "counts 2 cards"),
    ("a count below the packet's", MALFORMED, "but has 2"),
    ("more than 20 cards", MALFORMED, "limit of 20"),
    ("a card twice", REFUSED, "twice"),
    ("byte 0", REFUSED, "not a card"),
    ("another chair's autoplay flag", MALFORMED, "autoplay"),
    ("a card not held", REFUSED, "not in this hand"),
    ("a pass on the lead", REFUSED, "cannot pass"),
    ("cards that are no play", REFUSED, "not a play"),
    ("a play that is too low", REFUSED, "do not beat"),
    ("a play out of turn", REFUSED, "turn"),
];

/// On `rongyao` a refused play costs its sender the seat, which `pauses` tests.
pub fn cases(wire: Wire) -> Vec<(&'static str, i32, &'static str)> {
    let is_refused_play = |(case, status, _)| status == REFUSED && case != "a pass on the lead";
    CASES.into_iter().filter(|&case| wire == Wire::Classic || !is_refused_play(case)).collect()
}

pub fn pick(wire: Wire, View { public, chair, hand }: View, dice: &mut Dice) -> Option<BadPacket> {
    let card = *hand.sorted().first().filter(|_| public.phase == Phase::Playing)?;
    let (is_to_move, to_beat) = (public.turn == Some(chair), public.to_beat());
    let cases = cases(wire);
    let (case, status, cause) = cases[dice.random_range(0..cases.len())];
    // 荣耀's flag names no chair, so there a flag with one has the wrong size.
    let cause = if cause == "autoplay" && wire == Wire::Rongyao { "bytes" } else { cause };
    let mut drawn =
        std::iter::repeat_with(|| Shape::random(dice).draw(hand, dice)).take(30).flatten();
    let packet = match case {
        "a count above the packet's" => Packet { sub: 2, data: vec![2, card] },
        "a count below the packet's" => Packet { sub: 2, data: vec![1, card, 0] },
        "more than 20 cards" => play_packet(&DECK.sorted()[..21]),
        "another chair's autoplay flag" => {
            Packet { sub: 4, data: vec![(chair as u8 + 1) % 3, 0, 1, 0] }
        }
        "a play out of turn" if !is_to_move => play_packet(&[card]),
        _ if !is_to_move => return None,
        "a card twice" => play_packet(&[card, card]),
        "byte 0" => play_packet(&[0]),
        "a card not held" if to_beat.is_empty() => {
            play_packet(&DECK.without(hand).weakest().sorted())
        }
        "a pass on the lead" if to_beat.is_empty() => Packet { sub: 3, data: Vec::new() },
        "cards that are no play" => {
            play_packet(&drawn.find(|&cards| classify(cards, wire).is_none())?.sorted())
        }
        "a play that is too low" => {
            let is_low =
                |&cards: &_| classify(cards, wire).is_some() && !beats(cards, to_beat, wire);
            play_packet(&drawn.find(is_low)?.sorted())
        }
        _ => return None,
    };
    Some(BadPacket { case, packet, status, cause })
}
