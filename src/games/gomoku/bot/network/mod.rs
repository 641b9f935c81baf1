//! The learned weights, and what they make of a position.

pub(super) mod layout;
mod sums;

use super::super::{Colour, Rule};
use super::points::index_of;
use super::position::Position;
use layout::{LANES, ONE, ROWS};
pub(super) use sums::{Move, Outlook};
use sums::{Sums, Weights};

/// The unit of scores and depths. A score of one bit is odds of two to one on winning.
pub(super) const BIT: i32 = ONE as i32;
/// A colour plays without fouls, as renju's black, or as renju's white.
pub(super) const ROLES: usize = 3;
/// How many positions of a line keep their sums. A deeper one writes over the earliest.
const KEPT_SUMS: usize = 8;

/// A network for each role. Aligned, so that no row lies across two cache lines.
#[repr(align(64))]
pub(super) struct Networks(pub(super) [u8; ROLES * ROWS * 2 * LANES]);

impl Networks {
    pub(super) fn learned() -> &'static Self {
        static LEARNED: Networks = Networks(*include_bytes!("weights.bin"));
        &LEARNED
    }

    fn of(&self, rule: Rule, colour: Colour) -> &Weights {
        &self.0.as_chunks().0.as_chunks().0[role(rule, colour)]
    }
}

pub(super) fn role(rule: Rule, colour: Colour) -> usize {
    if rule == Rule::Renju { 1 + colour as usize } else { 0 }
}

/// Reads the positions of a search. A position's `level` is how many before it in its line were
/// read, and it starts from the sums of the last of them.
pub(super) struct Reader<'a> {
    weights: [&'a Weights; 2],
    sums: Vec<Sums>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(networks: &'a Networks, rule: Rule) -> Self {
        let weights = [Colour::Black, Colour::White].map(|colour| networks.of(rule, colour));
        Self { weights, sums: vec![Sums::EMPTY; KEPT_SUMS] }
    }

    pub(super) fn outlook(&mut self, position: &Position, level: usize) -> Outlook {
        let (slot, mover) = (level % KEPT_SUMS, position.mover() as usize);
        if let Some(before) = level.checked_sub(1) {
            self.sums.copy_within(before % KEPT_SUMS..=before % KEPT_SUMS, slot);
        }
        self.sums[slot].follow(self.weights, &position.codes);
        self.sums[slot].outlook(self.weights[mover], mover)
    }

    /// The candidates of a position that was read at this level.
    pub(super) fn moves(
        &mut self,
        position: &Position,
        level: usize,
        outlook: &Outlook,
    ) -> Vec<Move> {
        let unrated = |point| Move { point: index_of(point), promise: 0 };
        let mut moves = Vec::with_capacity(225);
        position.candidates().for_each(|point| moves.push(unrated(point)));
        let (weights, last) = (self.weights[position.mover() as usize], position.last);
        let sums = &mut self.sums[level % KEPT_SUMS];
        sums.follow(self.weights, &position.codes);
        sums.rate(weights, outlook, last.map(|last| last.map(index_of)), &mut moves);
        moves
    }
}
