//! Trains a [`Net`] by Adam's method, on a copy of its weights in floating point.

use super::{HIDDEN, Net, ONE, OUTPUTS, for_each_active, head_size, layer_size};
use multiversion::multiversion;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::Range;

/// No weight passes this, so that a sum of rows fits its whole numbers.
const LARGEST_WEIGHT: f32 = 4.0;
/// Each step takes this part of its rate off a weight, so that what is seldom seen stays small.
const DECAY: f32 = 0.01;
/// Floats that are summed side by side.
const LANES: usize = 8;

pub struct Learner<const WIDTH: usize> {
    heads: usize,
    /// In the order of the file, as are the three lists below.
    weights: Vec<f32>,
    /// Of the loss, summed since the last step.
    slopes: Vec<f32>,
    mean_slopes: Vec<f32>,
    mean_squares: Vec<f32>,
    steps: i32,
}

/// An answer, with the inputs of each layer on the way to it.
pub struct Trace<const WIDTH: usize> {
    head: usize,
    sum: [f32; WIDTH],
    inner: [[f32; HIDDEN]; 2],
    pub outputs: [f32; OUTPUTS],
}

impl<const WIDTH: usize> Learner<WIDTH> {
    /// Goes on from `file`, or from random weights if that is not of a net of this size.
    pub fn new(file: &[u8], heads: usize, features: usize) -> Self {
        let mut weights: Vec<_> =
            file.as_chunks().0.iter().map(|&it| f32::from(i16::from_le_bytes(it)) / ONE).collect();
        let size = heads * head_size(WIDTH) + features * WIDTH;
        if weights.len() != size {
            let mut rng = ChaCha8Rng::seed_from_u64(size as u64);
            let mut random = |count, reach: f32| -> Vec<_> {
                (0..count).map(|_| rng.random_range(-reach..reach)).collect()
            };
            let first = random(layer_size(WIDTH, HIDDEN), (6.0 / WIDTH as f32).sqrt());
            let second = random(layer_size(HIDDEN, HIDDEN), (6.0 / HIDDEN as f32).sqrt());
            let head = [first, second, random(layer_size(HIDDEN, OUTPUTS), 0.05)].concat();
            weights = [head.repeat(heads), random(features * WIDTH, 0.05)].concat();
        }
        let [slopes, mean_slopes, mean_squares] = [(); 3].map(|()| vec![0.0; size]);
        Self { heads, weights, slopes, mean_slopes, mean_squares, steps: 0 }
    }

    /// What [`Net::new`] reads.
    pub fn file(&self) -> Vec<u8> {
        self.weights.iter().flat_map(|it| ((it * ONE).round() as i16).to_le_bytes()).collect()
    }

    fn rows_start(&self) -> usize {
        self.heads * head_size(WIDTH)
    }

    fn layers(head: usize) -> [Range<usize>; 3] {
        let first = head * head_size(WIDTH);
        let second = first + layer_size(WIDTH, HIDDEN);
        let third = second + layer_size(HIDDEN, HIDDEN);
        [first..second, second..third, third..first + head_size(WIDTH)]
    }

    pub fn add(&self, sum: &[f32; WIDTH], features: &[u16]) -> [f32; WIDTH] {
        add_rows(self.weights[self.rows_start()..].as_chunks().0, sum, features)
    }

    pub fn answer(&self, head: usize, sum: &[f32; WIDTH]) -> Trace<WIDTH> {
        let [first, second, third] = Self::layers(head).map(|layer| &self.weights[layer]);
        let one = run_layer(first, sum);
        let two = run_layer(second, &one);
        Trace { head, sum: *sum, inner: [one, two], outputs: run_layer(third, &two) }
    }

    /// Takes in the loss's slope by each output, and gives its slope by the sum.
    pub fn blame_head(&mut self, trace: &Trace<WIDTH>, slopes: [f32; OUTPUTS]) -> [f32; WIDTH] {
        let [first, second, third] = Self::layers(trace.head);
        let Self { weights, slopes: all, .. } = self;
        let [one, two] = &trace.inner;
        let slopes = blame_layer(&weights[third.clone()], &mut all[third], two, &slopes);
        let slopes = blame_layer(&weights[second.clone()], &mut all[second], one, &slopes);
        blame_layer(&weights[first.clone()], &mut all[first], &trace.sum, &slopes)
    }

    /// Takes in the loss's slope by a sum that these features were in.
    pub fn blame_rows(&mut self, features: &[u16], slopes: &[f32; WIDTH]) {
        let start = self.rows_start();
        add_to_rows(self.slopes[start..].as_chunks_mut().0, features, slopes);
    }

    /// Moves each weight against the slopes taken in, by about `rate`.
    pub fn step(&mut self, rate: f32) {
        self.steps += 1;
        let rate = rate * (1.0 - 0.998_f32.powi(self.steps)).sqrt();
        let Self { weights, slopes, mean_slopes, mean_squares, .. } = self;
        descend(weights, slopes, mean_slopes, mean_squares, rate);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn descend(
    weights: &mut [f32],
    slopes: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    rate: f32,
) {
    // The small terms keep idle weights out of the subnormal numbers, which are slow.
    for (((weight, slope), mean), square) in weights.iter_mut().zip(slopes).zip(means).zip(squares)
    {
        *mean += 0.1 * (*slope - *mean) + 1e-20;
        *square += 0.002 * (*slope * *slope - *square) + 1e-10;
        *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
        (*weight, *slope) = (weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT), 0.0);
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], more: &[f32; N], factor: f32) {
    for (total, more) in sum.iter_mut().zip(more) {
        *total += factor * more;
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_rows<const N: usize>(rows: &[[f32; N]], sum: &[f32; N], features: &[u16]) -> [f32; N] {
    let mut sum = *sum;
    for &feature in features {
        add_scaled(&mut sum, &rows[usize::from(feature)], 1.0);
    }
    sum
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_to_rows<const N: usize>(rows: &mut [[f32; N]], features: &[u16], more: &[f32; N]) {
    for &feature in features {
        add_scaled(&mut rows[usize::from(feature)], more, 1.0);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn run_layer<const IN: usize, const OUT: usize>(weights: &[f32], inputs: &[f32; IN]) -> [f32; OUT] {
    let rows = &weights.as_chunks::<OUT>().0[..=IN];
    let mut outputs = rows[IN];
    for_each_active(
        inputs,
        #[inline(always)]
        |place| {
            add_scaled(&mut outputs, &rows[place], inputs[place]);
        },
    );
    outputs
}

/// Adds to the slopes of a layer's weights, and gives those of its inputs.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn blame_layer<const IN: usize, const OUT: usize>(
    weights: &[f32],
    slopes: &mut [f32],
    inputs: &[f32; IN],
    by_output: &[f32; OUT],
) -> [f32; IN] {
    let (weights, rows) = (weights.as_chunks::<OUT>().0, slopes.as_chunks_mut::<OUT>().0);
    let by_output = *by_output;
    let mut by_input = [0.0; IN];
    add_scaled(&mut rows[IN], &by_output, 1.0);
    for_each_active(
        inputs,
        #[inline(always)]
        |place| {
            add_scaled(&mut rows[place], &by_output, inputs[place]);
            let (row, mut lanes) = (&weights[place], [0.0; LANES]);
            for output in 0..OUT {
                lanes[output % LANES] += row[output] * by_output[output];
            }
            by_input[place] = lanes.iter().sum();
        },
    );
    by_input
}

#[test]
fn a_net_learns_what_no_sum_of_its_features_gives_and_its_file_answers_alike() {
    let cases: [(&[u16], f32); 4] =
        [(&[0], 0.0), (&[0, 1], 1.0), (&[0, 2], 1.0), (&[0, 1, 2], 0.0)];
    let mut learner = Learner::<32>::new(&[], 2, 3);
    for _ in 0..400 {
        for (features, wanted) in cases {
            let trace = learner.answer(1, &learner.add(&[0.0; 32], features));
            let slopes = learner.blame_head(&trace, [trace.outputs[0] - wanted, 0.0, 0.0]);
            learner.blame_rows(features, &slopes);
        }
        learner.step(0.01);
    }
    let file = learner.file();
    assert_eq!(Learner::<32>::new(&file, 2, 3).file(), file);
    let net = Net::<32>::new(&file, 2);
    for (features, wanted) in cases {
        let [answer, ..] = net.answer(1, &net.add(&[0; 32], features));
        assert!((answer - wanted).abs() < 0.05, "{answer} for {features:?}");
    }
}
