//! Finding the best of a few options by trying them all on the same deals, and dropping those that
//! fall behind.

/// How many deals pass between looks at which options have fallen behind.
const DEALS_PER_CULL: usize = 8;
/// A few deals may hide a rare large gap, so one of this size is taken as seen.
const UNSEEN_GAP: f32 = 1.0;
/// The standard error of a gap between two hunches.
const HUNCH_ERROR: f32 = 0.1;
/// An option is dropped once it is this many standard errors from leading by more than a trifle.
const CONFIDENCE: f32 = 2.0;
const TRIFLE: f32 = 0.01;

struct Runner<T> {
    option: T,
    /// What it was thought to be worth before any deal.
    hunch: f32,
    scores: Vec<f32>,
}

impl<T> Runner<T> {
    /// Its likely lead, from the hunches and the deals together, and that figure's variance.
    fn lead_over(&self, other: &Self) -> (f32, f32) {
        let gaps = self.scores.iter().zip(&other.scores).map(|(own, its)| own - its);
        let (sum, squares) =
            gaps.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        let deals = self.scores.len() as f32;
        let variance =
            (squares - sum * sum / deals.max(1.0) + UNSEEN_GAP * UNSEEN_GAP) / (deals + 1.0);
        let hunch_as_deals = variance / (HUNCH_ERROR * HUNCH_ERROR);
        let lead = (sum + hunch_as_deals * (self.hunch - other.hunch)) / (deals + hunch_as_deals);
        (lead, variance / (deals + hunch_as_deals))
    }
}

/// The runner that leads comes first.
pub(super) struct Race<T>(Vec<Runner<T>>);

impl<T: Copy> Race<T> {
    /// At least one option, each with its hunch, best first.
    pub fn new(options: impl Iterator<Item = (T, f32)>) -> Self {
        Self(options.map(|(option, hunch)| Runner { option, hunch, scores: Vec::new() }).collect())
    }

    pub fn is_decided(&self) -> bool {
        self.0.len() == 1
    }

    pub fn leader(&self) -> T {
        self.0[0].option
    }

    /// Takes in each option's score on one more deal.
    pub fn run(&mut self, mut score: impl FnMut(T) -> f32) {
        for runner in &mut self.0 {
            runner.scores.push(score(runner.option));
        }
        if self.0[0].scores.len().is_multiple_of(DEALS_PER_CULL) {
            self.cull();
        }
    }

    fn cull(&mut self) {
        for index in 1..self.0.len() {
            if self.0[index].lead_over(&self.0[0]).0 > 0.0 {
                self.0.swap(0, index);
            }
        }
        for index in (1..self.0.len()).rev() {
            let (lead, variance) = self.0[0].lead_over(&self.0[index]);
            if lead + TRIFLE > CONFIDENCE * variance.sqrt() {
                self.0.remove(index);
            }
        }
    }
}
