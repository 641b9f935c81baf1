//! What a win, a draw and a leave are worth.

use super::{BOTH_SEATS, opponent};
use crate::Chair;
use crate::codec::ScoreKind;
use crate::game::Outcome;

const RATING_FOR_LEAVING: i64 = -30;

#[derive(Clone, Copy)]
pub(super) enum Stakes {
    /// Both players' ratings.
    Rating([i64; 2]),
    /// What the loser pays the winner, and what a leaver pays in all.
    Fixed { win: i64, leave: i64 },
}

impl Stakes {
    /// As between equal ratings: a balance can be chosen, so it must not set the odds.
    pub(super) const RATING_IN_GOLD: Self = Self::Fixed { win: 10, leave: -RATING_FOR_LEAVING };

    pub(super) fn outcome(self, winner: Option<Chair>) -> Outcome {
        let mut outcome = Outcome::default();
        match (self, winner) {
            (Self::Fixed { win, .. }, Some(winner)) => outcome.pay(opponent(winner), winner, win),
            (Self::Fixed { .. }, None) => {}
            (Self::Rating(ratings), Some(winner)) => {
                let lead = ratings[winner] - ratings[opponent(winner)];
                let points = match lead.abs() {
                    ..100 => 10 - lead / 10,
                    100..200 => 1,
                    _ => 0,
                };
                outcome.pay(opponent(winner), winner, points);
            }
            (Self::Rating([first, second]), None) => {
                let gap = Some(first - second).filter(|gap| gap.abs() < 100);
                outcome.pay(Chair::new(0), Chair::new(1), gap.unwrap_or(0) / 10);
            }
        }
        for chair in BOTH_SEATS.iter() {
            outcome.mark(
                chair,
                match winner {
                    None => ScoreKind::Draw,
                    Some(winner) if winner == chair => ScoreKind::Win,
                    Some(_) => ScoreKind::Lose,
                },
            );
        }
        outcome
    }

    /// A rated game that is abandoned counts only against the leaver, so that nobody can feed
    /// points to a friend by leaving.
    pub(super) fn flight(self, leaver: Chair) -> Outcome {
        if let Self::Fixed { win, leave } = self {
            let mut outcome = self.outcome(Some(opponent(leaver)));
            outcome.add(leaver, win - leave);
            return outcome;
        }
        let mut outcome = Outcome::default();
        outcome.add(leaver, RATING_FOR_LEAVING);
        outcome.mark(opponent(leaver), ScoreKind::Void);
        outcome
    }
}
