//! Which rows of weights a board picks. Play and training both read them from here.

use std::ops::Range;

/// The numbers in a row.
pub const LANES: usize = 16;
/// What a weight of 1 is stored as.
pub const ONE: i16 = 256;
/// The most that a line gives out, in each lane.
pub const LINE_CAP: i16 = 4;
/// The lines' total is divided by this.
pub const POOL_DIVISOR: i16 = 4;
/// The shapes that a stone can make along one line.
pub const SHAPES: usize = 10;
/// Sets of three shapes, in any order.
pub const CROSSINGS: usize = 220;
/// Sets of four shapes, in any order.
pub const PATTERNS: usize = 715;
/// Rows, columns and diagonals.
pub const LINES: usize = 88;
/// In [`Codes`], a point that has the colour's own stone.
pub const STONE: u16 = u16::MAX;
/// What a stone adds to the crowd on a point next to it. One step further, it adds 1.
pub const ADJACENT: u8 = 17;

/// For each colour and point, the shapes that a stone would make, in four bits a direction: across,
/// down, and the two diagonals. A point's index is `16 * y + x`.
pub type Codes = [[u16; 256]; 2];

const SIZE: u8 = 15;
/// Points that no turn or mirror of the board makes alike.
const PLACES: usize = 36;
const CROWDS: usize = 9 * ADJACENT as usize;
const FURTHEST: u8 = 6;
const OFFSETS: usize = 28;

const fn after(before: Range<usize>, rows: usize) -> Range<usize> {
    before.end..before.end + rows
}

// Rows come in pairs: one for a colour's own side of things, and then one for the other's.

/// What a point adds to a line, by its shape along the line and the three that cross it.
pub const CROSSED: Range<usize> = 0..2 * SHAPES * CROSSINGS;
/// What a stone adds to a line, by its place.
pub const STONES: Range<usize> = after(CROSSED, 2 * PLACES);
/// What a move's pattern adds to its features.
pub const PATTERNED: Range<usize> = after(STONES, 2 * PATTERNS);
/// What the stones around a move add.
pub const CROWDED: Range<usize> = after(PATTERNED, 2 * CROWDS);
/// What a move's offset from a colour's last stone adds.
pub const OFFSET: Range<usize> = after(CROWDED, 2 * OFFSETS);
/// What a move's place adds, in single rows.
pub const PLACED: Range<usize> = after(OFFSET, PLACES);
/// How much of a line a move takes in, by both colours' shapes along it.
pub const GATES: Range<usize> = after(PLACED, 2 * SHAPES * SHAPES);
/// The hidden layer: a pair for each of its inputs, and then its bias.
pub const HIDDEN: Range<usize> = after(GATES, 2 * (2 * LANES + 1));
/// What a move's features count for: a single row for each hidden unit, and then the bias.
pub const TASTE: Range<usize> = after(HIDDEN, 2 * LANES + 1);
/// What each hidden unit adds to the advantage, and then a row that starts with the bias.
pub const ADVANTAGE: Range<usize> = after(TASTE, 3);
/// The rows of one colour's network.
pub const ROWS: usize = ADVANTAGE.end;

/// The number of a set of shapes, among the sets of as many.
pub const fn set_number<const N: usize>(mut shapes: [usize; N]) -> usize {
    let (mut number, mut rank) = (0, 0);
    while rank < N {
        let mut later = rank + 1;
        while later < N {
            if shapes[later] < shapes[rank] {
                (shapes[later], shapes[rank]) = (shapes[rank], shapes[later]);
            }
            later += 1;
        }
        let (mut choices, mut taken) = (1, 0);
        while taken <= rank {
            choices = choices * (shapes[rank] + taken) / (taken + 1);
            taken += 1;
        }
        (number, rank) = (number + choices, rank + 1);
    }
    number
}

struct Sets {
    crossings: [u8; 1 << 12],
    /// By a shape and a crossing.
    patterns: [[u16; 256]; 16],
}

static SETS: Sets = {
    let mut sets = Sets { crossings: [0; 1 << 12], patterns: [[0; 256]; 16] };
    let mut digits = 0;
    while digits < SHAPES.pow(3) {
        let [a, b, c] = [digits % SHAPES, digits / SHAPES % SHAPES, digits / SHAPES / SHAPES];
        let crossing = set_number([a, b, c]);
        sets.crossings[a | b << 4 | c << 8] = crossing as u8;
        let mut d = 0;
        while d < SHAPES && a <= b && b <= c {
            sets.patterns[d][crossing] = set_number([a, b, c, d]) as u16;
            d += 1;
        }
        digits += 1;
    }
    sets
};

#[inline(always)]
fn crossing(three_shapes: u16) -> usize {
    SETS.crossings[usize::from(three_shapes & 0xfff)].into()
}

/// The [`set_number`] of a code's four shapes; 0 for a stone.
#[inline(always)]
pub fn pattern(code: u16) -> usize {
    SETS.patterns[usize::from(code >> 12)][crossing(code)].into()
}

/// A code's shape along one direction.
#[inline(always)]
pub fn shape(code: u16, direction: usize) -> usize {
    usize::from(code >> (4 * direction) & 15)
}

/// For two distances, in the halves of a byte, the number of their set.
const fn pairs(from: u8, furthest: u8) -> [u8; 256] {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 {
        let (across, down) = ((index as u8 % 16).abs_diff(from), (index as u8 / 16).abs_diff(from));
        let across = if across < furthest { across } else { furthest };
        let down = if down < furthest { down } else { furthest };
        table[index] = set_number([across as usize, down as usize]) as u8;
        index += 1;
    }
    table
}

#[inline(always)]
fn place(point: u8) -> usize {
    static PLACES: [u8; 256] = pairs(SIZE / 2, SIZE / 2);
    PLACES[usize::from(point)].into()
}

#[inline(always)]
fn offset(point: u8, last: Option<u8>) -> usize {
    static OFFSETS: [u8; 256] = pairs(0, FURTHEST);
    let apart = |last: u8| (last & 15).abs_diff(point & 15) | (last & !15).abs_diff(point & !15);
    OFFSETS[usize::from(last.map_or(0, apart))].into()
}

/// The four lines through a point.
#[inline(always)]
pub fn lines(point: u8) -> [usize; 4] {
    let (x, y) = (usize::from(point % 16), usize::from(point / 16));
    [y, 15 + x, 44 + x - y, 59 + x + y]
}

/// The pair that a point adds to each of its lines. That of code 0 is all zeros.
#[inline(always)]
pub fn line_pairs(point: u8, code: u16) -> [usize; 4] {
    if code == STONE {
        return [STONES.start + 2 * place(point); 4];
    }
    let others = [code >> 4, code & 0xf | code >> 4 & 0xff0, code & 0xff | code >> 4 & 0xf00, code];
    let pair = |way: usize| 2 * (shape(code, way) * CROSSINGS + crossing(others[way]));
    [pair(0), pair(1), pair(2), pair(3)]
}

/// Adds a stone to the crowds on the points near it, or with `stones` of -1 takes it away.
#[inline(always)]
pub fn crowd(crowds: &mut [u8; 256], point: u8, stones: i8) {
    let weights = |near: u8| {
        let mut row = [0; 2 * 16];
        row[14..19].copy_from_slice(&[1, near, near, near, 1]);
        row.map(|weight: u8| weight.wrapping_mul(stones as u8))
    };
    let (x, y, rows) =
        (usize::from(point % 16), usize::from(point / 16), [weights(ADJACENT), weights(1)]);
    for near in y.saturating_sub(2)..16.min(y + 3) {
        let added = &rows[near.abs_diff(y) / 2][16 - x..];
        for (crowd, &added) in crowds[16 * near..][..16].iter_mut().zip(&added[..16]) {
            *crowd = crowd.wrapping_add(added);
        }
    }
}

/// What one colour has on and around an empty point.
#[derive(Clone, Copy)]
pub struct Side {
    /// The shapes that its stone would make.
    pub code: u16,
    /// The sum that [`crowd`] gives for its stones.
    pub crowd: u8,
    /// Its last stone.
    pub last: Option<u8>,
}

/// The rows that a move adds up, and the pair that gates each of its lines.
#[inline(always)]
pub fn move_rows(point: u8, mover: Side, other: Side) -> ([usize; 7], [usize; 4]) {
    let rows = [
        PATTERNED.start + 2 * pattern(mover.code),
        PATTERNED.start + 2 * pattern(other.code) + 1,
        CROWDED.start + 2 * usize::from(mover.crowd),
        CROWDED.start + 2 * usize::from(other.crowd) + 1,
        OFFSET.start + 2 * offset(point, mover.last),
        OFFSET.start + 2 * offset(point, other.last) + 1,
        PLACED.start + place(point),
    ];
    let gate = |way| GATES.start + 2 * (shape(mover.code, way) * SHAPES + shape(other.code, way));
    (rows, [gate(0), gate(1), gate(2), gate(3)])
}
