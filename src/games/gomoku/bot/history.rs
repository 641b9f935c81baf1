//! The points that have served each colour elsewhere in a search.

use super::super::{Colour, Point};
use super::points::index_of;

const MOST_MERIT: i32 = 1024;
/// A result moves a merit by one part in this many, for each bit of its depth.
const INERTIA: i32 = 22;
/// What the most merit adds to a move's promise: the mover's own, and the other side's.
const OWN_BONUS: i32 = 413;
const OTHER_BONUS: i32 = 53;

pub(super) struct History([[i16; 256]; 2]);

impl History {
    pub(super) const EMPTY: Self = Self([[0; 256]; 2]);

    pub(super) fn note(&mut self, mover: Colour, point: Point, was_best: bool, bits: i32) {
        let merit = &mut self.0[mover as usize][usize::from(index_of(point))];
        let goal = if was_best { MOST_MERIT } else { -MOST_MERIT };
        *merit += ((goal - i32::from(*merit)) * bits.clamp(1, 8) / INERTIA) as i16;
    }

    pub(super) fn bonus(&self, mover: Colour, index: u8) -> i16 {
        let merit = |colour: Colour| i32::from(self.0[colour as usize][usize::from(index)]);
        ((merit(mover) * OWN_BONUS + merit(mover.other()) * OTHER_BONUS) / MOST_MERIT) as i16
    }
}
