//! The weights as they are learned. Each row is a sum of parts that it shares with rows like it, so
//! that a rare pattern learns from common ones, and one role from another.

use super::super::network::layout::*;
use super::super::network::{Networks, ROLES};
use rand::Rng;
use std::collections::BTreeMap;

pub(super) type Row = [f32; LANES];

/// How fast a part fades, for each unit of step: one that every role shares, and one role's own.
const DECAY: [f32; 2] = [0.02, 0.2];

#[derive(Clone, Default)]
struct Part {
    value: Row,
    /// Adam's running means, of the slope and of its square.
    mean: Row,
    square: Row,
    decay: f32,
    pace: f32,
}

pub(super) struct Parameters {
    /// For each role, rounded as they will be in play.
    pub(super) rows: Vec<Row>,
    pub(super) slopes: Vec<Row>,
    start: Vec<Row>,
    parts: Vec<Part>,
    parts_of_rows: Vec<Vec<usize>>,
    steps: i32,
}

/// For each row of a network, names for the parts that it has in common with other rows.
fn kinships() -> Vec<Vec<[usize; 5]>> {
    let mut kin = vec![Vec::new(); ROWS];
    for digits in 0..SHAPES.pow(4) {
        let [along, a, b, c] = [0, 1, 2, 3].map(|place| digits / SHAPES.pow(place) % SHAPES);
        for side in (0..2).filter(|_| a <= b && b <= c) {
            let crossing = set_number([a, b, c]);
            let parts = &mut kin[2 * (along * CROSSINGS + crossing) + side];
            parts.extend([[0, side, along, 0, 0], [1, side, along, c, 0], [2, side, along, c, b]]);
            parts.extend([[3, side, crossing, 0, 0], [4, side, c, b, 0], [5, side, c, 0, 0]]);
            if c <= along {
                let parts = &mut kin[PATTERNED.start + 2 * set_number([a, b, c, along]) + side];
                parts.extend([
                    [6, side, along, 0, 0],
                    [7, side, along, c, 0],
                    [8, side, along, c, b],
                ]);
            }
        }
    }
    for (index, row) in STONES.enumerate() {
        kin[row].push([9, index % 2, 0, 0, 0]);
    }
    for (index, row) in CROWDED.enumerate() {
        let (side, crowd, adjacent) = (index % 2, index / 2, usize::from(ADJACENT));
        kin[row].extend([[10, side, crowd / adjacent, 0, 0], [11, side, crowd % adjacent, 0, 0]]);
    }
    for (index, row) in GATES.enumerate() {
        let (side, shapes) = (index % 2, index / 2);
        kin[row].extend([[12, side, shapes / SHAPES, 0, 0], [13, side, shapes % SHAPES, 0, 0]]);
    }
    kin
}

impl Parameters {
    fn starting_at(start: Vec<Row>) -> Self {
        let (mut parts, mut numbers, kin) = (Vec::new(), BTreeMap::new(), kinships());
        let mut number = |name: [usize; 5], role: Option<usize>, decay, pace| {
            *numbers.entry((name, role)).or_insert_with(|| {
                parts.push(Part { decay, pace, ..Part::default() });
                parts.len() - 1
            })
        };
        let parts_of = |index: usize| {
            let (role, row, own) =
                (Some(index / ROWS), index % ROWS, [usize::MAX, index % ROWS, 0, 0, 0]);
            // A line sums many rows, each of many parts.
            let pace = if row < STONES.end {
                0.15
            } else if row < HIDDEN.start {
                0.5
            } else {
                1.0
            };
            let own_decay = if kin[row].is_empty() { DECAY[0] } else { DECAY[1] };
            let mut parts = vec![number(own, None, own_decay / pace, pace)];
            parts.extend(kin[row].iter().map(|&name| number(name, None, DECAY[0], pace)));
            let coarse = if kin[row].is_empty() { &[own] } else { &kin[row][..] };
            parts.extend(
                coarse.iter().take(3).map(|&name| number(name, role, DECAY[1] / pace, pace / 2.0)),
            );
            // A point that makes nothing is never summed, so its pair stays at zero.
            if row < 2 { Vec::new() } else { parts }
        };
        let parts_of_rows = (0..ROLES * ROWS).map(parts_of).collect();
        let slopes = vec![[0.0; LANES]; ROLES * ROWS];
        Self { rows: start.clone(), slopes, start, parts, parts_of_rows, steps: 0 }
    }

    pub(super) fn of(networks: &Networks) -> Self {
        let weight = |&bytes| f32::from(i16::from_le_bytes(bytes)) / f32::from(ONE);
        let weights: Vec<_> = networks.0.as_chunks().0.iter().map(weight).collect();
        Self::starting_at(weights.as_chunks().0.to_vec())
    }

    pub(super) fn random(dice: &mut impl Rng) -> Self {
        let mut parameters = Self::starting_at(vec![[0.0; LANES]; ROLES * ROWS]);
        for row in 2..ROWS {
            let (part, reach) = match &parameters.parts_of_rows[row][..] {
                parts if CROSSED.contains(&row) => (parts[2], 0.1),
                parts if PATTERNED.contains(&row) => (parts[1], 0.3),
                parts if GATES.contains(&row) => (parts[1], 0.2),
                parts if row >= HIDDEN.start => (parts[0], 0.15),
                _ => continue,
            };
            parameters.parts[part].value = [(); LANES].map(|()| dice.random_range(-reach..reach));
        }
        parameters.step(0.0);
        parameters
    }

    /// One step of Adam down the slopes gathered since the last.
    pub(super) fn step(&mut self, rate: f32) {
        let mut slopes = vec![[0.0; LANES]; self.parts.len()];
        for (slope, parts) in self.slopes.iter_mut().zip(&self.parts_of_rows) {
            let slope = std::mem::take(slope);
            parts.iter().for_each(|&part| add(&mut slopes[part], &slope, 1.0));
        }
        self.steps += 1;
        let warmth = 1.0 / (1.0 - 0.995_f32.powi(self.steps));
        for (Part { value, mean, square, decay, pace }, slope) in self.parts.iter_mut().zip(slopes)
        {
            for at in 0..LANES {
                // The small terms keep an unused part clear of subnormal numbers, which are slow.
                mean[at] += 0.1 * (slope[at] + 1e-20 - mean[at]);
                square[at] += 0.005 * (slope[at] * slope[at] + 1e-20 - square[at]);
                let push = mean[at] / ((square[at] * warmth).sqrt() + 0.02);
                value[at] -= rate * *pace * (push + *decay * value[at]);
            }
        }
        for ((row, start), parts) in self.rows.iter_mut().zip(&self.start).zip(&self.parts_of_rows)
        {
            let mut sum = *start;
            parts.iter().for_each(|&part| add(&mut sum, &self.parts[part].value, 1.0));
            let one = f32::from(ONE);
            *row = sum.map(|weight| (weight.clamp(-7.9, 7.9) * one).round_ties_even() / one);
        }
    }

    pub(super) fn write_to(&self, networks: &mut Networks) {
        for (bytes, weight) in networks.0.as_chunks_mut().0.iter_mut().zip(self.rows.as_flattened())
        {
            *bytes = ((weight * f32::from(ONE)) as i16).to_le_bytes();
        }
    }
}

pub(super) fn add(sum: &mut Row, row: &Row, times: f32) {
    *sum = std::array::from_fn(|at| sum[at] + times * row[at]);
}
