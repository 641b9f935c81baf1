//! What the house makes, and how sure that figure is.

use serde::Serialize;
use std::fmt;

/// Whole numbers, so that the order in which threads add them makes no difference.
#[derive(Clone, Copy, Default)]
pub struct Takings {
    pub sum: i128,
    /// Of whole rounds: the seats of a table meet one dealer, so they are not independent.
    squares: u128,
}

impl Takings {
    pub fn of_round(house: i128) -> Self {
        Self { sum: house, squares: house.unsigned_abs().saturating_pow(2) }
    }

    pub fn add(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// The house's share for each seat and round, before revenue.
#[derive(Serialize)]
pub struct Edge {
    per_seat_round: f64,
    standard_error: Option<f64>,
    first_bet: Option<i64>,
    percent: Option<f64>,
    percent_standard_error: Option<f64>,
}

impl Edge {
    /// None if the house never won or lost.
    pub fn new(
        takings: Takings,
        rounds: u64,
        seats: usize,
        first_bet: Option<i64>,
    ) -> Option<Self> {
        let (count, seats) = (rounds as f64, seats as f64);
        let mean = takings.sum as f64 / count;
        let spread = (takings.squares as f64 / count - mean * mean).max(0.0);
        let standard_error = (rounds > 1 && takings.squares < u128::MAX)
            .then(|| (spread / (count - 1.0)).sqrt() / seats);
        let in_percent = |points: f64| first_bet.map(|bet| 100.0 * points / bet as f64);
        (takings.squares > 0).then(|| Self {
            per_seat_round: mean / seats,
            standard_error,
            first_bet,
            percent: in_percent(mean / seats),
            percent_standard_error: standard_error.and_then(in_percent),
        })
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure = |mean: f64, error: Option<f64>, unit: &str| match error {
            Some(error) => format!("{mean:.4}{unit} ± {error:.4}{unit}"),
            None => format!("{mean:.4}{unit}"),
        };
        let points = figure(self.per_seat_round, self.standard_error, "");
        write!(out, "The house takes {points} for each seat and round.")?;
        if let Some((percent, bet)) = self.percent.zip(self.first_bet) {
            let percent = figure(percent, self.percent_standard_error, "%");
            write!(out, "\nHouse edge: {percent} of the first bet of {bet}.")?;
            if bet % 10 != 0 {
                write!(out, "\nPayouts round down: at this bet, a 3:2 or 6:5 may be cut short.")?;
            }
        }
        match self.standard_error {
            Some(_) => write!(out, "\n± is one standard error."),
            None => Ok(()),
        }
    }
}

#[test]
fn the_error_is_that_of_whole_rounds() {
    let mut takings = Takings::default();
    [40, -20, 40, -20].into_iter().for_each(|house| takings.add(Takings::of_round(house)));
    let edge = Edge::new(takings, 4, 2, Some(10)).unwrap();
    assert_eq!((edge.per_seat_round, edge.percent), (5.0, Some(50.0)));
    // The rounds' sample variance is 1,200.
    assert_eq!(edge.standard_error, Some((1200.0_f64 / 4.0).sqrt() / 2.0));
    assert_eq!(Edge::new(Takings::of_round(5), 1, 1, None).unwrap().standard_error, None);
    assert!(Edge::new(Takings::default(), 4, 2, None).is_none());
}
