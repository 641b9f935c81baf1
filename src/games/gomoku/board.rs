//! The stones, kept as one bit mask for each line of the board.

use super::{Colour, Point, Rule};
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// Points along each side.
pub const SIZE: u8 = 15;
/// Across, down, and the two diagonals.
pub(super) const DIRECTIONS: [usize; 4] = [0, 1, 2, 3];
const MOST_LINES: usize = 2 * SIZE as usize - 1;
/// Unused bits below a line's first point, so that a look either way never shifts out of range.
const MARGIN: u32 = 6;

impl Point {
    /// Stands for a pass in a list of moves.
    pub const PASS: Self = Self { x: u8::MAX, y: u8::MAX };

    /// Whether the point is on the board.
    pub const fn is_on_board(self) -> bool {
        self.x < SIZE && self.y < SIZE
    }

    /// Every point, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| Self { x, y }))
    }

    /// The point `steps` along a direction, which must be on the board.
    pub(super) fn along(self, direction: usize, steps: i8) -> Self {
        let (dx, dy) = [(1, 0), (0, 1), (1, 1), (1, -1)][direction];
        Self {
            x: self.x.wrapping_add_signed(dx * steps),
            y: self.y.wrapping_add_signed(dy * steps),
        }
    }

    /// Which line of a direction the point is on, and its place there.
    const fn locate(self, direction: usize) -> (usize, u8) {
        match direction {
            0 => (self.y as usize, self.x),
            1 => (self.x as usize, self.y),
            2 => ((self.x + SIZE - 1 - self.y) as usize, self.x),
            _ => ((self.x + self.y) as usize, self.x),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_on_board() {
            true => write!(f, "{}{}", char::from(b'a' + self.x), self.y + 1),
            false => write!(f, "({}, {})", self.x, self.y),
        }
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (column, row) = text.split_at_checked(1)?;
            let x = column.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let y = row.parse::<u8>().ok().filter(|_| !row.starts_with('+'))?.checked_sub(1)?;
            Some(Self { x, y }).filter(|point| point.is_on_board())
        };
        read().ok_or_else(|| {
            let shown: String = text.chars().take(16).collect();
            Error::malformed(format!("{shown:?} is not a point from a1 to o15"))
        })
    }
}

impl Colour {
    /// The colour of the stone that has `index` stones before it.
    pub const fn of_stone(index: usize) -> Self {
        if index.is_multiple_of(2) { Self::Black } else { Self::White }
    }

    /// The other colour.
    pub const fn other(self) -> Self {
        Self::of_stone(self as usize + 1)
    }
}

impl Rule {
    /// Whether an unbroken row of this length wins for `colour`.
    pub const fn wins_with(self, colour: Colour, length: u32) -> bool {
        length == 5
            || length > 5
                && matches!((self, colour), (Self::Freestyle, _) | (Self::Renju, Colour::White))
    }
}

/// One line through a point as one colour sees it, with that colour's stone on the point.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) own: u32,
    pub(super) empty: u32,
    /// The point's bit.
    pub(super) at: u32,
}

impl Line {
    /// The lowest bit and the length of the unbroken row through the point.
    pub(super) const fn row(self) -> (u32, u32) {
        let below = (self.own << (32 - self.at)).leading_ones();
        (self.at - below, below + (self.own >> self.at).trailing_ones())
    }

    pub(super) const fn is_empty(self, bit: u32) -> bool {
        self.empty >> bit & 1 == 1
    }

    /// The line with one more stone.
    pub(super) const fn with(self, bit: u32) -> Self {
        Self { own: self.own | 1 << bit, empty: self.empty & !(1 << bit), at: self.at }
    }
}

/// A position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board([[[u16; MOST_LINES]; 4]; 2]);

impl Board {
    /// The position after these moves. A point off the board is passed over.
    pub fn after(moves: &[Point]) -> Self {
        let mut board = Self::default();
        for (index, &point) in moves.iter().enumerate().filter(|(_, point)| point.is_on_board()) {
            board.toggle(point, Colour::of_stone(index));
        }
        board
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        for direction in DIRECTIONS {
            let (line, place) = point.locate(direction);
            self.0[colour as usize][direction][line] ^= 1 << place;
        }
    }

    /// Whether a point is on the board and has no stone.
    pub fn is_empty(&self, point: Point) -> bool {
        let row = |colour: usize| self.0[colour][0][usize::from(point.y)];
        point.is_on_board() && (row(0) | row(1)) >> point.x & 1 == 0
    }

    /// Whether a stone of `colour` on this point wins.
    pub fn wins(&self, point: Point, colour: Colour, rule: Rule) -> bool {
        DIRECTIONS.iter().any(|&way| rule.wins_with(colour, self.line(point, way, colour).row().1))
    }

    pub(super) fn line(&self, point: Point, direction: usize, colour: Colour) -> Line {
        let (line, place) = point.locate(direction);
        let stones = |colour: Colour| u32::from(self.0[colour as usize][direction][line]);
        let full = (1 << SIZE) - 1;
        // A diagonal has only the columns that it crosses.
        let points = if direction < 2 { full } else { full << line >> (SIZE - 1) & full };
        let own = stones(colour) | 1 << place;
        let empty = points & !own & !stones(colour.other());
        Line { own: own << MARGIN, empty: empty << MARGIN, at: u32::from(place) + MARGIN }
    }
}
