//! The network in floating point: what it makes of a lesson, and the slopes of its error.

use super::super::network::layout::*;
use super::super::points::index_of;
use super::games::{Lesson, chance};
use super::parameters::{Parameters, Row, add};
use std::array::from_fn;
use std::fmt;

const ZEROS: Row = [0.0; LANES];
/// What an error in the advantage counts for, beside one in the moves.
const ADVANTAGE_WEIGHT: f32 = 4.0;
/// Draws the promises towards zero. Only their differences are taught, so they would drift.
const TETHER: f32 = 0.002;

/// Totals over lessons, in bits.
#[derive(Default)]
pub(super) struct Loss {
    pub(super) advantage: f64,
    pub(super) moves: f64,
    lessons: u32,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [advantage, moves] =
            [self.advantage, self.moves].map(|it| it / f64::from(self.lessons));
        write!(f, "{advantage:.4} bits for the advantage, {moves:.4} for the move")
    }
}

fn product(one: &Row, other: &Row) -> Row {
    from_fn(|at| one[at] * other[at])
}

/// Summed by halves, which a compiler may do in vectors.
fn dot(one: &Row, other: &Row) -> f32 {
    let all = product(one, other);
    let half: [f32; 8] = from_fn(|at| all[at] + all[at + 8]);
    let quarter: [f32; 4] = from_fn(|at| half[at] + half[at + 4]);
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}

/// The slope that passes back through a unit that is held between 0 and `cap`.
fn passed(slope: &Row, output: &Row, cap: f32) -> Row {
    from_fn(|at| if (output[at] > 0.0) & (output[at] < cap) { slope[at] } else { 0.0 })
}

/// One row of a dense layer, whose weights are `stride` rows apart and whose bias comes last.
struct Dense {
    first: usize,
    stride: usize,
}

impl Dense {
    fn forward(&self, rows: &[Row], inputs: &[Row; 2]) -> Row {
        let mut sum = rows[self.first + self.stride * 2 * LANES];
        for (index, &input) in inputs.as_flattened().iter().enumerate() {
            add(&mut sum, &rows[self.first + self.stride * index], input);
        }
        sum
    }

    fn back(&self, net: &mut Parameters, inputs: &[Row; 2], slope: &Row, to_inputs: &mut [Row; 2]) {
        add(&mut net.slopes[self.first + self.stride * 2 * LANES], slope, 1.0);
        for (index, &input) in inputs.as_flattened().iter().enumerate() {
            let row = self.first + self.stride * index;
            add(&mut net.slopes[row], slope, input);
            to_inputs.as_flattened_mut()[index] += dot(&net.rows[row], slope);
        }
    }
}

/// Calls `visit` with each line, the side of the colour that adds to it, and the pair added.
fn each_line_pair(lesson: &Lesson, mut visit: impl FnMut(usize, usize, usize)) {
    for (side, codes) in lesson.codes.iter().enumerate() {
        for &(point, code) in codes {
            for (line, pair) in lines(point).into_iter().zip(line_pairs(point, code)) {
                visit(line, side, lesson.roles[side] * ROWS + pair);
            }
        }
    }
}

/// Adds one lesson to the loss and to the slopes.
pub(super) fn study(net: &mut Parameters, lesson: &Lesson, loss: &mut Loss) {
    let (base, cap, share) =
        (lesson.roles[0] * ROWS, f32::from(LINE_CAP), 1.0 / f32::from(POOL_DIVISOR));
    let (mut lines, mut pool) = ([[ZEROS; 2]; LINES], [ZEROS; 2]);
    each_line_pair(lesson, |line, side, pair| {
        add(&mut lines[line][side], &net.rows[pair], 1.0);
        add(&mut lines[line][1 - side], &net.rows[pair + 1], 1.0);
    });
    for (sums, side) in lines.as_flattened_mut().iter_mut().zip([0, 1].into_iter().cycle()) {
        *sums = sums.map(|sum| sum.clamp(0.0, cap));
        add(&mut pool[side], sums, share);
    }
    let layers = [0, 1].map(|half| Dense { first: base + HIDDEN.start + half, stride: 2 });
    let hidden: [Row; 2] =
        from_fn(|half| layers[half].forward(&net.rows, &pool).map(|it| it.max(0.0)));

    let head = base + ADVANTAGE.start;
    let advantage = dot(&hidden[0], &net.rows[head])
        + dot(&hidden[1], &net.rows[head + 1])
        + net.rows[head + 2][0];
    let (forecast, target) = (chance(advantage).clamp(1e-6, 1.0 - 1e-6), lesson.target);
    loss.advantage -=
        f64::from(target * forecast.log2() + (1.0 - target) * (1.0 - forecast).log2());
    loss.lessons += 1;
    let error = ADVANTAGE_WEIGHT * (forecast - target);
    let (mut to_hidden, mut to_lines, mut to_pool) = ([ZEROS; 2], [[ZEROS; 2]; LINES], [ZEROS; 2]);
    net.slopes[head + 2][0] += error;
    for half in 0..2 {
        add(&mut net.slopes[head + half], &hidden[half], error);
        add(&mut to_hidden[half], &net.rows[head + half], error);
    }

    let tasting = Dense { first: base + TASTE.start, stride: 1 };
    let taste = tasting.forward(&net.rows, &hidden);
    let to_taste = study_moves(net, lesson, &taste, &lines, &mut to_lines, loss);
    tasting.back(net, &hidden, &to_taste, &mut to_hidden);

    for half in 0..2 {
        layers[half].back(
            net,
            &pool,
            &passed(&to_hidden[half], &hidden[half], f32::MAX),
            &mut to_pool,
        );
    }
    for (slopes, sums) in to_lines.iter_mut().zip(&lines) {
        for side in 0..2 {
            add(&mut slopes[side], &to_pool[side], share);
            slopes[side] = passed(&slopes[side], &sums[side], cap);
        }
    }
    each_line_pair(lesson, |line, side, pair| {
        add(&mut net.slopes[pair], &to_lines[line][side], 1.0);
        add(&mut net.slopes[pair + 1], &to_lines[line][1 - side], 1.0);
    });
}

/// The promises as a forecast of the search's move. Gives the slope of the taste.
fn study_moves(
    net: &mut Parameters,
    lesson: &Lesson,
    taste: &Row,
    sums: &[[Row; 2]; LINES],
    to_lines: &mut [[Row; 2]; LINES],
    loss: &mut Loss,
) -> Row {
    let Some(best) = lesson.best else { return ZEROS };
    let (base, mut codes, mut crowds) = (lesson.roles[0] * ROWS, [[0; 256]; 2], [[0; 256]; 2]);
    for side in 0..2 {
        for &(point, code) in &lesson.codes[side] {
            codes[side][usize::from(point)] = code;
            if code == STONE {
                crowd(&mut crowds[side], point, 1);
            }
        }
    }
    let rated = |point: u8| {
        let at = usize::from(point);
        let side = |side: usize| Side {
            code: codes[side][at],
            crowd: crowds[side][at],
            last: lesson.last[side],
        };
        let ((rows, gates), mut features) = (move_rows(point, side(0), side(1)), ZEROS);
        rows.iter().for_each(|row| add(&mut features, &net.rows[base + row], 1.0));
        for (line, gate) in lines(point).into_iter().zip(gates) {
            for (side, sum) in sums[line].iter().enumerate() {
                add(&mut features, &product(sum, &net.rows[base + gate + side]), 1.0);
            }
        }
        let features = features.map(|it| it.max(0.0));
        (point, rows, gates, features, dot(&features, taste))
    };
    let mut moves: Vec<_> = lesson.candidates.map(index_of).map(rated).collect();
    let highest = moves.iter().map(|it| it.4).fold(f32::MIN, f32::max);
    moves.iter_mut().for_each(|it| it.4 = (it.4 - highest).max(-60.0).exp2());
    let (total, mut to_taste) = (moves.iter().map(|it| it.4).sum::<f32>(), ZEROS);
    for (point, rows, gates, features, odds) in moves {
        if point == best {
            loss.moves -= f64::from((odds / total).log2());
        }
        let error = odds / total * (1.0 + TETHER * highest) - f32::from(point == best);
        // Most moves are far too unlikely to teach anything.
        if error.abs() < 5e-4 {
            continue;
        }
        add(&mut to_taste, &features, error);
        let slope = passed(&taste.map(|it| it * error), &features, f32::MAX);
        rows.iter().for_each(|row| add(&mut net.slopes[base + row], &slope, 1.0));
        for (line, gate) in lines(point).into_iter().zip(gates) {
            for side in 0..2 {
                let gate = base + gate + side;
                add(&mut net.slopes[gate], &product(&slope, &sums[line][side]), 1.0);
                add(&mut to_lines[line][side], &product(&slope, &net.rows[gate]), 1.0);
            }
        }
    }
    to_taste
}
