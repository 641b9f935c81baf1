//! How seldom honest play gives what was seen.

use statrs::function::beta::ln_beta;
use statrs::function::factorial::{ln_binomial, ln_factorial};
use std::f64::consts::LN_10;

/// Minus the natural logarithm of a chance, so that tiny ones stay apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Surprise(pub f64);

impl Surprise {
    /// Of `count` or more in `trials`, at a rate near `rate`. The rate is as sure as if it had been
    /// seen in `weight` trials, so long runs between two people do not prove too much.
    pub fn of_share(count: u32, trials: u32, rate: f64, weight: f64) -> Self {
        if f64::from(count) <= f64::from(trials) * rate {
            return Self::default();
        }
        let rate = rate.clamp(1e-4, 1.0 - 1e-4);
        let (hits, misses) = (rate * weight, (1.0 - rate) * weight);
        let (k, n) = (f64::from(count), f64::from(trials));
        let first = ln_binomial(trials.into(), count.into()) + ln_beta(k + hits, n - k + misses)
            - ln_beta(hits, misses);
        let ratios = (count..trials)
            .map(f64::from)
            .map(|k| (n - k) / (k + 1.0) * (k + hits) / (n - k - 1.0 + misses));
        Self::of_series(first, ratios)
    }

    /// Of `count` or more meetings where `expected` are, between two who have met at all.
    pub fn of_meetings(count: u32, expected: f64) -> Self {
        let k = f64::from(count);
        if count < 2 || k <= expected {
            return Self::default();
        }
        let first = k * expected.ln()
            - expected
            - ln_factorial(count.into())
            - (-(-expected).exp_m1()).ln();
        Self::of_series(first, (1..1000).map(|more| expected / (k + f64::from(more))))
    }

    /// A sum, from the logarithm of its first term and each term's ratio to the last.
    fn of_series(ln_first: f64, ratios: impl Iterator<Item = f64>) -> Self {
        let (_, sum) =
            ratios.fold((1.0, 1.0), |(term, sum), ratio| (term * ratio, sum + term * ratio));
        Self((-ln_first - f64::ln(sum)).max(0.0))
    }

    /// Of independent findings, by Fisher's method.
    pub fn of_all(findings: &[Self]) -> Self {
        let sum: f64 = findings.iter().map(|it| it.0).sum();
        Self::of_series(-sum, (1..findings.len()).map(|terms| sum / terms as f64))
    }

    /// Of the best among so many tries.
    pub fn among(self, tries: usize) -> Self {
        Self((self.0 - (tries.max(1) as f64).ln()).max(0.0))
    }

    /// 6 for one chance in a million.
    pub fn digits(self) -> f64 {
        (self.0 / LN_10 * 10.0).round() / 10.0
    }
}

#[test]
fn the_chances_are_those_worked_out_by_hand() {
    let is = |found: Surprise, chance: f64| {
        assert!(((-found.0).exp() / chance - 1.0).abs() < 1e-3, "{found:?}")
    };
    // A sure coin; and a rate of which nothing is known, under which all 11 counts are alike.
    is(Surprise::of_share(9, 10, 0.5, 1e7), 11.0 / 1024.0);
    is(Surprise::of_share(8, 10, 0.5, 2.0), 3.0 / 11.0);
    let none = (-0.5_f64).exp();
    is(Surprise::of_meetings(2, 0.5), (1.0 - 1.5 * none) / (1.0 - none));
    is(Surprise::of_all(&[Surprise(-0.01_f64.ln()), Surprise(0.0)]), 0.01 * (1.0 - 0.01_f64.ln()));
    assert_eq!(Surprise::of_share(5, 10, 0.5, 100.0), Surprise(0.0));
}
