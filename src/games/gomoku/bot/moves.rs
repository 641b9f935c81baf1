//! A position's moves, likeliest first.

use super::super::Point;
use super::network::BIT;
use super::network::Move;
use super::points::point_at;

/// No move counts as less likely than this.
const MOST_SURPRISE: i32 = 14 * BIT;

/// Gives each point with its surprise: a move with one chance in eight of being best has 3 bits.
pub(super) struct Moves {
    left: Vec<Move>,
    /// The promise of a move that is sure to be best.
    certainty: i32,
}

impl Moves {
    /// Powers of two are joined by straight lines, which keeps to whole numbers.
    pub(super) fn new(left: Vec<Move>) -> Self {
        let best = i32::from(left.iter().map(|it| it.promise).max().unwrap_or(0));
        let odds = |it: &Move| {
            let gap = (best - i32::from(it.promise)).min(MOST_SURPRISE);
            (2 * BIT - gap % BIT) << 7 >> (gap / BIT)
        };
        let total = left.iter().map(odds).sum::<i32>().max(1 << 16);
        let doublings = total.ilog2() as i32 - 16;
        Self { left, certainty: best + (doublings - 1) * BIT + (total >> (doublings + 8)) }
    }

    fn surprise(&self, promise: i16) -> i32 {
        (self.certainty - i32::from(promise)).min(MOST_SURPRISE)
    }
}

impl Iterator for Moves {
    type Item = (Point, i32);

    /// Most positions need only their first few moves, so the list is never sorted.
    fn next(&mut self) -> Option<Self::Item> {
        let ranks =
            self.left.iter().zip(0..256).map(|(it, place)| i32::from(it.promise) << 8 | place);
        let Move { point, promise } = self.left.swap_remove(ranks.max()? as usize & 255);
        Some((point_at(point), self.surprise(promise)))
    }
}
