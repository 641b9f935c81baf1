//! What one round hands to the next: the bank, and a private room's totals.

use super::{SEATS, Tally};
use crate::Chair;
use crate::codec::SeatScore;
use serde::{Deserialize, Serialize};

/// As many as the stock client lists.
pub(super) const LISTED_ROUNDS: usize = 32;

/// What one round hands to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// The winner, or else the seat that drew last; none once anyone has sat down or stood up.
    pub banker: Option<Chair>,
    /// Kept only in a private room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub totals: Option<Totals>,
}

/// A private room's figures, by chair. Scores are as they were written, after revenue.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Wins, horses and kongs.
    pub tallies: [Tally; SEATS],
    /// The sum of all rounds.
    pub scores: [i64; SEATS],
    /// The scores of each of the first 32 rounds.
    pub rounds: Vec<[i64; SEATS]>,
}

impl Totals {
    pub(super) fn add_round(&mut self, lines: &[SeatScore]) {
        let mut round = [0; SEATS];
        for line in lines {
            round[line.chair] = line.score;
            self.scores[line.chair] = self.scores[line.chair].saturating_add(line.score);
        }
        if self.rounds.len() < LISTED_ROUNDS {
            self.rounds.push(round);
        }
    }
}
