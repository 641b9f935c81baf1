//! A small learned network, for the bots. Its input is a list of features. Each adds one row of
//! weights to a sum, which one of several heads then turns into a few numbers.
//!
//! It counts in whole numbers, so every processor gives the same answer.

#[cfg(test)]
pub(super) mod learner;

use multiversion::multiversion;

/// Units in each of a head's two inner layers.
const HIDDEN: usize = 32;
pub(super) const OUTPUTS: usize = 3;
/// Weights, sums and units have this many binary places.
const PLACES: u32 = 10;
const ONE: f32 = (1 << PLACES) as f32;

/// An `i16`, low byte first.
type Weight = [u8; 2];

/// A layer has a row of weights for each input, and then a row of biases.
const fn layer_size(inputs: usize, outputs: usize) -> usize {
    (inputs + 1) * outputs
}

const fn head_size(width: usize) -> usize {
    layer_size(width, HIDDEN) + layer_size(HIDDEN, HIDDEN) + layer_size(HIDDEN, OUTPUTS)
}

#[derive(Clone, Copy)]
pub(super) struct Net<'a, const WIDTH: usize> {
    heads: &'a [Weight],
    rows: &'a [[Weight; WIDTH]],
}

impl<'a, const WIDTH: usize> Net<'a, WIDTH> {
    /// `file` holds the heads, then a row for each feature.
    pub const fn new(file: &'a [u8], heads: usize) -> Self {
        assert!(WIDTH.is_multiple_of(32));
        let (heads, rows) = file.as_chunks().0.split_at(heads * head_size(WIDTH));
        Self { heads, rows: rows.as_chunks().0 }
    }

    /// `sum`, with the rows of more features.
    pub fn add(&self, sum: &[i16; WIDTH], features: &[u16]) -> [i16; WIDTH] {
        add_rows(self.rows, sum, features)
    }

    pub fn answer(&self, head: usize, sum: &[i16; WIDTH]) -> [f32; OUTPUTS] {
        let weights = &self.heads[head * head_size(WIDTH)..];
        run_head(weights, sum).map(|output| f32::from(output) / ONE)
    }
}

#[multiversion(targets("x86_64+avx2", "x86+avx2"))]
fn add_rows<const WIDTH: usize>(
    rows: &[[Weight; WIDTH]],
    sum: &[i16; WIDTH],
    features: &[u16],
) -> [i16; WIDTH] {
    let mut sum = *sum;
    for &feature in features {
        for (total, &weight) in sum.iter_mut().zip(&rows[usize::from(feature)]) {
            *total = total.wrapping_add(i16::from_le_bytes(weight));
        }
    }
    sum
}

#[multiversion(targets("x86_64+avx2", "x86+avx2"))]
fn run_head<const WIDTH: usize>(weights: &[Weight], sum: &[i16; WIDTH]) -> [i16; OUTPUTS] {
    let (first, rest) = weights.split_at(layer_size(WIDTH, HIDDEN));
    let (second, third) = rest.split_at(layer_size(HIDDEN, HIDDEN));
    let inner: [i16; HIDDEN] = run_layer(first, sum);
    let inner: [i16; HIDDEN] = run_layer(second, &inner);
    run_layer(third, &inner)
}

/// Visits the place of each input above zero. The others count as zero, and are most of them.
#[inline(always)]
fn for_each_active<T: Default + PartialOrd>(inputs: &[T], mut visit: impl FnMut(usize)) {
    for (group, inputs) in inputs.as_chunks::<32>().0.iter().enumerate() {
        let mut active = 0_u32;
        for (bit, input) in inputs.iter().enumerate() {
            active |= u32::from(*input > T::default()) << bit;
        }
        while active != 0 {
            visit(32 * group + active.trailing_zeros() as usize);
            active &= active - 1;
        }
    }
}

#[inline(always)]
fn run_layer<const IN: usize, const OUT: usize>(
    weights: &[Weight],
    inputs: &[i16; IN],
) -> [i16; OUT] {
    let rows = &weights.as_chunks::<OUT>().0[..=IN];
    let mut totals = [0_i32; OUT];
    for_each_active(
        inputs,
        #[inline(always)]
        |place| {
            for (total, &weight) in totals.iter_mut().zip(&rows[place]) {
                let product =
                    i32::from(i16::from_le_bytes(weight)).wrapping_mul(inputs[place].into());
                *total = total.wrapping_add(product);
            }
        },
    );
    let mut outputs = [0; OUT];
    for ((output, total), &bias) in outputs.iter_mut().zip(totals).zip(&rows[IN]) {
        let total = (total >> PLACES).wrapping_add(i16::from_le_bytes(bias).into());
        *output = total.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
    outputs
}
