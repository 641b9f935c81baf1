//! What the person at a client chooses to do. The first stone sets the mood for both players.

use super::game::{Game, LINES, Point, SIDE, along};
use super::wire::{Move, Request};
use crate::stock::Dice;
use rand::Rng;

/// Opens a game in which both players fill the board and make no five.
const PEACEFUL_OPENING: Point = (0, 0);

fn is_peaceful(game: &Game) -> bool {
    game.stones.first() == Some(&PEACEFUL_OPENING)
}

/// In such a game they ask often enough to reach the limits.
fn is_quarrelsome(game: &Game) -> bool {
    game.stones.first().is_some_and(|&(x, _)| x % 5 == 1)
}

fn stone(game: &Game, dice: &mut Dice) -> Point {
    let count = game.stones.len();
    if count == 0 && dice.random_ratio(1, 50) {
        return PEACEFUL_OPENING;
    }
    let is_free = |point: &Point| game.is_free(*point);
    if is_peaceful(game) {
        // Pairs of a colour, in rows that alternate: 113 points for black and 112 for white.
        let points = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        let mut own = points.filter(|&(x, y)| usize::from(x / 2 + y) % 2 == count % 2);
        return own.nth(count / 2).unwrap();
    }
    // Near its first stone and on one line, in any order, so that gaps close into overlines.
    let planned = game.stones.get(count % 2).and_then(|&first| {
        let (line, _) = LINES[usize::from(first.0 + first.1) % LINES.len()];
        along(first, line, dice.random_range(-3..=3))
    });
    let anywhere =
        std::iter::repeat_with(|| (dice.random_range(0..SIDE), dice.random_range(0..SIDE)));
    planned.into_iter().chain(anywhere).find(is_free).unwrap()
}

/// A request that the client's buttons allow.
fn request(game: &Game, chair: u16, dice: &mut Dice) -> Option<Move> {
    let request = if dice.random_ratio(3, 5) { Request::Undo } else { Request::Draw };
    let has_grounds = request == Request::Draw || game.undo_depth(chair).is_some();
    (has_grounds && !game.has_asked(chair, request)).then_some(Move::Ask(request))
}

pub fn on_turn(game: &Game, chair: u16, dice: &mut Dice) -> Move {
    if game.may_swap(chair) && dice.random_ratio(1, 4) {
        return Move::Swap;
    }
    let wants_to_ask = dice.random_ratio(1, if is_quarrelsome(game) { 3 } else { 40 });
    let request = wants_to_ask.then(|| request(game, chair, dice)).flatten();
    request.unwrap_or_else(|| Move::Stone(stone(game, dice)))
}

pub fn at_any_time(game: &Game, chair: u16, dice: &mut Dice) -> Option<Move> {
    if game.turn() != chair && dice.random_ratio(1, 4) {
        // A stone out of turn, which the client draws like any other.
        return Some(Move::Stone(stone(game, dice)));
    }
    let resigns = !is_peaceful(game) && dice.random_ratio(1, 5);
    if resigns { Some(Move::Resign) } else { request(game, chair, dice) }
}

pub fn answer(game: &Game, request: Request, dice: &mut Dice) -> Move {
    let is_stubborn = request == Request::Draw && (is_peaceful(game) || is_quarrelsome(game));
    Move::Answer(request, !is_stubborn && dice.random())
}

/// The longest that the next move may take. Now and then it is more than the whole clock.
pub fn patience_ms(dice: &mut Dice) -> u64 {
    let longest_ms = if dice.random_ratio(1, 25) { 1_200_000 } else { 6_000 };
    dice.random_range(0..longest_ms)
}
