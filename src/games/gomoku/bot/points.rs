//! Points as bytes, and sets of them.

use super::super::Point;

/// Rows are this far apart in a table of points, so that a byte is an index.
const ROW: u8 = 16;
/// From a point's index to the next along each direction.
pub(super) const STRIDES: [u8; 4] = [1, ROW, ROW + 1, 1_u8.wrapping_sub(ROW)];

pub(super) fn index_of(point: Point) -> u8 {
    point.y * ROW + point.x
}

pub(super) fn point_at(index: u8) -> Point {
    Point { x: index % ROW, y: index / ROW }
}

/// The direction in which two different points can be part of one five.
pub(super) fn direction_between(one: Point, other: Point) -> Option<usize> {
    match (one.x.abs_diff(other.x), one.y.abs_diff(other.y)) {
        (1..=4, 0) => Some(0),
        (0, 1..=4) => Some(1),
        (across @ 1..=4, down) if across == down => {
            Some(if (one.x < other.x) == (one.y < other.y) { 2 } else { 3 })
        }
        _ => None,
    }
}

/// A set of points, which gives them up row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Points([u64; 4]);

impl Points {
    pub(super) fn with(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.0[0] | a, self.0[1] | b, self.0[2] | c, self.0[3] | d])
    }

    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    pub(super) fn toggle_if(&mut self, index: u8, is_toggled: bool) {
        self.0[usize::from(index / 64)] ^= u64::from(is_toggled) << (index % 64);
    }

    /// The same, less those of `members` that are unwanted.
    pub(super) fn without(mut self, members: Self, is_unwanted: impl Fn(Point) -> bool) -> Self {
        members.for_each(|point| self.toggle_if(index_of(point), is_unwanted(point)));
        self
    }
}

impl Iterator for Points {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let index = (word as u8) << 6 | bits.trailing_zeros() as u8;
        *bits &= *bits - 1;
        Some(point_at(index))
    }

    /// Much faster than asking for one point at a time.
    fn fold<T, F: FnMut(T, Point) -> T>(self, mut all: T, mut add: F) -> T {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                all = add(all, point_at((word as u8) << 6 | bits.trailing_zeros() as u8));
                bits &= bits - 1;
            }
        }
        all
    }
}
