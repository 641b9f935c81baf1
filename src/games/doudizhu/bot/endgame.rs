//! Solving a small position with every hand face up.

use super::position::{LANDLORD, Move, Position};
use super::split::slot;
use std::cmp::Reverse;

const MEMORY: u32 = 11;
/// The work after which a position is given up as too large.
const PATIENCE: u32 = 3000;

/// The hands, then the trick.
type Key = [u64; 4];

#[derive(Default)]
pub(super) struct Solver {
    /// A count of the positions and moves looked at.
    pub work: u32,
    give_up_at: u32,
    known: Vec<Option<(Key, bool)>>,
    /// The untried moves of every position on the current line.
    moves: Vec<Move>,
}

fn key(position: &Position) -> Key {
    let Position { trick, hands } = position;
    let to_beat = trick
        .to_beat
        .map_or([0; 4], |play| [1 + trick.holder as u8, play.kind as u8, play.length, play.rank]);
    let trick = u64::from(u32::from_le_bytes(to_beat)) << 2 | trick.turn as u64;
    [hands[0].0, hands[1].0, hands[2].0, trick]
}

impl Solver {
    /// Whether the landlord wins with the best play on both sides, unless that is too much work.
    pub fn landlord_wins(&mut self, position: &Position) -> Option<bool> {
        self.known.resize(1 << MEMORY, None);
        self.moves.clear();
        self.give_up_at = self.work + PATIENCE;
        position.result().or_else(|| self.solve(position))
    }

    fn solve(&mut self, position: &Position) -> Option<bool> {
        let (trick, hand) = (position.trick, position.hands[position.trick.turn]);
        let wanted = trick.turn == LANDLORD;
        self.work += 2;
        if trick.going_out(hand).is_some() {
            return Some(wanted);
        }
        let key = key(position);
        let slot = slot(key.iter().fold(0, |mix: u64, it| mix.rotate_left(17) ^ it), MEMORY);
        match self.known[slot] {
            Some((known, result)) if known == key => return Some(result),
            _ if self.work > self.give_up_at => return None,
            _ => {}
        }
        let first = self.moves.len();
        self.moves.extend(trick.to_beat.map(|_| Move::Pass));
        trick.for_each_play(hand, |group| self.moves.push(Move::Play(group)));
        self.moves[first..].sort_by_key(|chosen| match chosen {
            Move::Pass if trick.is_held_by_partner() => Reverse(usize::MAX),
            Move::Pass => Reverse(0),
            Move::Play(group) => Reverse(group.ranks.len()),
        });
        self.work += (self.moves.len() - first) as u32;
        let mut result = !wanted;
        for index in first..self.moves.len() {
            result = self.solve(&position.after(self.moves[index]))?;
            if result == wanted {
                break;
            }
        }
        self.moves.truncate(first);
        self.known[slot] = Some((key, result));
        Some(result)
    }
}
