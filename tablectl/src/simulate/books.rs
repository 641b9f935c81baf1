//! The sums of a simulation, checked as they are made.

use super::edge::Takings;
use crate::module::{Outcome, Settlement};
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub struct Account {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub score: i128,
    pub revenue: i128,
}

pub struct Books {
    pub seats: Vec<Account>,
    pub house: Takings,
    pub zero_sum: bool,
}

impl Books {
    pub fn new(players: usize) -> Self {
        Self { seats: vec![Account::default(); players], house: Takings::default(), zero_sum: true }
    }

    /// Enters one round. `most_lost` is what a seat of a gold room can pay.
    pub fn enter(&mut self, round: &[Settlement], most_lost: Option<i64>) -> Result<()> {
        for chair in 0..self.seats.len() {
            let lines =
                round.iter().flat_map(|it| &it.scores).filter(|it| it.chair == chair).count();
            ensure!(lines == 1, "seat {chair} was written {lines} times");
        }
        self.house.add(Takings::of_round(round.iter().map(|it| i128::from(it.house)).sum()));
        round.iter().try_for_each(|settlement| self.enter_settlement(settlement, most_lost))
    }

    fn enter_settlement(&mut self, settlement: &Settlement, most_lost: Option<i64>) -> Result<()> {
        let (mut scores, mut revenue, house) = (0, 0, i128::from(settlement.house));
        for line in &settlement.scores {
            let (chair, score) = (line.chair, line.score);
            let seat = self.seats.get_mut(chair).context("an empty chair was written")?;
            ensure!(
                most_lost.is_none_or(|most| score >= -most),
                "seat {chair} lost more than it had"
            );
            match line.outcome {
                Outcome::Win => seat.wins += 1,
                Outcome::Loss | Outcome::Flight => seat.losses += 1,
                Outcome::Draw => seat.draws += 1,
                Outcome::Void => bail!("the round was void"),
            }
            seat.score += i128::from(score);
            seat.revenue += i128::from(line.revenue);
            scores += i128::from(score);
            revenue += i128::from(line.revenue);
        }
        let stated = settlement.revenue;
        ensure!(revenue == stated.into(), "the seats paid {revenue} in revenue, not {stated}");
        ensure!(
            !settlement.zero_sum || scores + revenue + house == 0,
            "the books do not balance: scores {scores}, revenue {revenue}, house {house}"
        );
        self.zero_sum &= settlement.zero_sum;
        Ok(())
    }

    pub fn add(&mut self, other: &Self) {
        for (seat, other) in self.seats.iter_mut().zip(&other.seats) {
            seat.wins += other.wins;
            seat.losses += other.losses;
            seat.draws += other.draws;
            seat.score += other.score;
            seat.revenue += other.revenue;
        }
        self.house.add(other.house);
        self.zero_sum &= other.zero_sum;
    }
}

#[test]
fn a_round_that_does_not_add_up_is_refused() {
    use crate::module::Score;
    let enter = |players, house, revenue, most_lost| {
        let scores = vec![
            Score { chair: 0, outcome: Outcome::Win, score: 8, revenue: 1 },
            Score { chair: 1, outcome: Outcome::Loss, score: -10, revenue: 0 },
        ];
        let round = [Settlement { zero_sum: true, revenue, house, scores }];
        Books::new(players).enter(&round, most_lost).map_err(|cause| cause.to_string())
    };
    assert_eq!(enter(2, 1, 1, Some(10)), Ok(()));
    assert!(enter(2, 0, 1, None).unwrap_err().contains("do not balance"));
    assert!(enter(2, 1, 2, None).unwrap_err().contains("revenue"));
    assert!(enter(2, 1, 1, Some(9)).unwrap_err().contains("more than it had"));
    assert!(enter(3, 1, 1, None).unwrap_err().contains("written 0 times"));
}
