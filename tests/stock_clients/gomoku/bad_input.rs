//! Packets that must be refused with their cause, and change nothing.

use super::game::{Game, SIDE};
use super::wire::{Move, Request};
use crate::stock::{BadPacket, Dice, Packet};
use rand::Rng;
use rand::seq::IndexedRandom;
use tablesink::ffi::{TS_ERR_MALFORMED as MALFORMED, TS_REFUSED as REFUSED};

/// The case, the status and a word of the cause.
pub const CASES: [(&str, i32, &str); 9] = [
    ("a packet too long", MALFORMED, "byte"),
    ("a packet too short", MALFORMED, "byte"),
    ("an unknown sub-command", MALFORMED, "sub-command"),
    ("a point off the board", REFUSED, "board"),
    ("a point that is taken", REFUSED, "taken"),
    ("a stone out of turn", REFUSED, "turn"),
    ("an answer to no request", REFUSED, "no such request"),
    ("an undo with no stone", REFUSED, "this seat has no"),
    ("a swap at another time", REFUSED, "swapped"),
];
/// The size of each of the client's packets, from sub-command 1.
const SIZES: [usize; 7] = [2, 0, 1, 0, 1, 0, 0];

pub fn pick(game: &Game, chair: u16, dice: &mut Dice) -> Option<BadPacket> {
    let (case, status, cause) = *CASES.choose(dice)?;
    let is_to_move = game.turn() == chair;
    let sub = dice.random_range(1..=7);
    let size = SIZES[usize::from(sub) - 1];
    let request = *[Request::Undo, Request::Draw].choose(dice)?;
    let (inside, outside) = (dice.random_range(0..SIDE), *[SIDE, SIDE + 1, 128, 255].choose(dice)?);
    let packet = match case {
        "a packet too long" => Packet { sub, data: vec![0; size + dice.random_range(1..4)] },
        "a packet too short" => Packet { sub, data: vec![0; size.checked_sub(1)?] },
        "an unknown sub-command" => Packet { sub: *[0, 8, 101].choose(dice)?, data: Vec::new() },
        "a point off the board" if is_to_move => {
            Move::Stone(*[(inside, outside), (outside, inside)].choose(dice)?).packet()
        }
        "a point that is taken" if is_to_move => Move::Stone(*game.stones.choose(dice)?).packet(),
        "a stone out of turn" if !is_to_move && game.is_free((inside, 7)) => {
            Move::Stone((inside, 7)).packet()
        }
        "an answer to no request" if !game.has_asked(1 - chair, request) => {
            Move::Answer(request, dice.random()).packet()
        }
        "an undo with no stone" if game.undo_depth(chair).is_none() && game.requests == [0; 2] => {
            Move::Ask(Request::Undo).packet()
        }
        "a swap at another time" if is_to_move && !game.may_swap(chair) => Move::Swap.packet(),
        _ => return None,
    };
    Some(BadPacket { case, packet, status, cause })
}
