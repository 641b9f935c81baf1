//! The network in whole numbers. Each line of the board sums what its points would make across it, so it
//! sees threats that can follow one another. The lines' total gives the mover's advantage, and the
//! four lines through a point give that move's promise. Both are log odds, with [`ONE`] for a bit.

use super::layout::*;
use multiversion::multiversion;

/// One colour's network: rows of little-endian `i16`.
pub type Weights = [[u8; 2 * LANES]; ROWS];

type Row = [i16; LANES];

#[inline(always)]
fn each<T: Copy + Default>(lane: impl Fn(usize) -> T) -> [T; LANES] {
    let mut row = [T::default(); LANES];
    for (at, number) in row.iter_mut().enumerate() {
        *number = lane(at);
    }
    row
}

#[inline(always)]
fn read(weights: &[[u8; 2 * LANES]], row: usize) -> Row {
    let bytes = &weights[row];
    each(|at| i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]))
}

#[inline(always)]
fn capped(line: &Row) -> Row {
    each(|at| line[at].clamp(0, LINE_CAP * ONE))
}

#[inline(always)]
fn dot(one: Row, other: Row) -> i32 {
    let products = each(|at| i32::from(one[at]) * i32::from(other[at]));
    products.into_iter().fold(0, i32::wrapping_add) >> ONE.ilog2()
}

/// One row of a dense layer. Its weights are `stride` rows apart, and its bias comes last.
#[inline(always)]
fn dense(weights: &Weights, first: usize, stride: usize, inputs: &[Row; 2]) -> Row {
    let mut sums = [0_i32; LANES];
    for (index, &input) in inputs.as_flattened().iter().enumerate() {
        let row = read(weights, first + stride * index);
        sums = each(|at| sums[at].wrapping_add(i32::from(input) * i32::from(row[at])));
    }
    let bias = read(weights, first + stride * 2 * LANES);
    each(|at| ((sums[at] >> ONE.ilog2()) as i16).wrapping_add(bias[at]))
}

/// The sums of every line, for the board that was last followed.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Sums {
    /// Black's side of each line, and white's.
    lines: [[Row; 2]; LINES],
    codes: Codes,
    crowds: [[u8; 256]; 2],
}

impl Sums {
    /// Those of an empty board.
    pub const EMPTY: Self =
        Self { lines: [[[0; LANES]; 2]; LINES], codes: [[0; 256]; 2], crowds: [[0; 256]; 2] };

    /// Moves to any other board, at a cost for each point that differs. Black's network is first.
    pub fn follow(&mut self, networks: [&Weights; 2], codes: &Codes) {
        follow(self, networks, codes);
    }

    /// What the mover's network makes of the whole board.
    pub fn outlook(&self, weights: &Weights, mover: usize) -> Outlook {
        outlook(self, weights, mover)
    }

    /// Writes the promise of each move. `last` has each colour's last stone.
    pub fn rate(&self, weights: &Weights, of: &Outlook, last: [Option<u8>; 2], moves: &mut [Move]) {
        rate(self, weights, of, last, moves);
    }
}

/// A board as a whole.
pub struct Outlook {
    /// The mover's.
    pub advantage: i32,
    mover: usize,
    hidden: [Row; 2],
}

/// An empty point, and how likely it is to be the best move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// Its index.
    pub point: u8,
    /// Only its difference from another move's has a meaning.
    pub promise: i16,
}

/// A bit for each point on which two colours' codes differ.
#[inline(always)]
fn differences(one: &[u16; 256], other: &[u16; 256]) -> [u64; 4] {
    let (mut flags, mut words) = ([0_u8; 256], [0; 4]);
    for at in 0..256 {
        flags[at] = u8::from(one[at] != other[at]);
    }
    for (at, &flags) in flags.as_chunks().0.iter().enumerate() {
        // The product gathers eight flags at the top.
        let byte = u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        words[at / 8] |= byte << (8 * (at % 8));
    }
    words
}

#[inline(always)]
fn follow_colour<const COLOUR: usize>(sums: &mut Sums, weights: &Weights, codes: &[u16; 256]) {
    let pairs = weights.as_chunks::<2>().0;
    for (word, mut bits) in differences(&sums.codes[COLOUR], codes).into_iter().enumerate() {
        while bits != 0 {
            let point = 64 * word as u8 + bits.trailing_zeros() as u8;
            bits &= bits - 1;
            let (old, new) = (sums.codes[COLOUR][usize::from(point)], codes[usize::from(point)]);
            let (lines, from, to) = (lines(point), line_pairs(point, old), line_pairs(point, new));
            for way in 0..4 {
                let (from, to) = (&pairs[from[way] / 2], &pairs[to[way] / 2]);
                for side in 0..2 {
                    let (from, to) = (read(from, side), read(to, side));
                    let line = &mut sums.lines[lines[way]][COLOUR ^ side];
                    *line = each(|at| line[at].wrapping_add(to[at]).wrapping_sub(from[at]));
                }
            }
            if old == STONE || new == STONE {
                crowd(&mut sums.crowds[COLOUR], point, if new == STONE { 1 } else { -1 });
            }
        }
    }
    sums.codes[COLOUR] = *codes;
}

#[multiversion(targets("x86_64+avx2", "x86+avx2"))]
fn follow(sums: &mut Sums, [black, white]: [&Weights; 2], codes: &Codes) {
    follow_colour::<0>(sums, black, &codes[0]);
    follow_colour::<1>(sums, white, &codes[1]);
}

#[multiversion(targets("x86_64+avx2", "x86+avx2"))]
fn outlook(sums: &Sums, weights: &Weights, mover: usize) -> Outlook {
    let mut pool = [[0_i16; LANES]; 2];
    for line in &sums.lines {
        for side in 0..2 {
            let line = capped(&line[mover ^ side]);
            pool[side] = each(|at| pool[side][at].saturating_add(line[at]));
        }
    }
    let (mut hidden, mut advantage) = (pool, i32::from(read(weights, ADVANTAGE.start + 2)[0]));
    pool.as_flattened_mut().iter_mut().for_each(|total| *total /= POOL_DIVISOR);
    for (half, hidden) in hidden.iter_mut().enumerate() {
        let row = dense(weights, HIDDEN.start + half, 2, &pool);
        *hidden = each(|at| row[at].max(0));
        advantage += dot(*hidden, read(weights, ADVANTAGE.start + half));
    }
    Outlook { advantage, mover, hidden }
}

#[multiversion(targets("x86_64+avx2", "x86+avx2"))]
fn rate(sums: &Sums, weights: &Weights, of: &Outlook, last: [Option<u8>; 2], moves: &mut [Move]) {
    let (mover, taste) = (of.mover % 2, dense(weights, TASTE.start, 1, &of.hidden));
    for Move { point, promise } in moves {
        let side = |colour: usize| Side {
            code: sums.codes[colour][usize::from(*point)],
            crowd: sums.crowds[colour][usize::from(*point)],
            last: last[colour],
        };
        let (rows, gates) = move_rows(*point, side(mover), side(1 - mover));
        let mut features = [0_i16; LANES];
        for row in rows {
            let row = read(weights, row);
            features = each(|at| features[at].wrapping_add(row[at]));
        }
        for (line, gate) in lines(*point).into_iter().zip(gates) {
            for side in 0..2 {
                let (line, gate) =
                    (capped(&sums.lines[line][mover ^ side]), read(weights, gate + side));
                // Shifted so that the product is the high half, which is one instruction.
                let gated = each(|at| (i32::from(line[at] << 4) * i32::from(gate[at] << 4)) >> 16);
                features = each(|at| features[at].wrapping_add(gated[at] as i16));
            }
        }
        *promise = dot(each(|at| features[at].max(0)), taste) as i16;
    }
}
