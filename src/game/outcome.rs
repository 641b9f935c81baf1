//! How a round came out, before limits and revenue.

use crate::codec::ScoreKind;
use crate::{Chair, ChairSet, MAX_CHAIRS};

/// Each seat's gross score. A seat that is not named draws with 0. A seat that has left is
/// settled already, so what is set for it has no effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    scores: [i64; MAX_CHAIRS],
    kinds: [Option<ScoreKind>; MAX_CHAIRS],
    exempt: [i64; MAX_CHAIRS],
}

impl Outcome {
    /// Adds to a seat's score.
    pub fn add(&mut self, chair: Chair, score: i64) {
        self.scores[chair] += score;
    }

    /// Moves `amount` from one seat to another.
    pub fn pay(&mut self, from: Chair, to: Chair, amount: i64) {
        self.add(from, -amount);
        self.add(to, amount);
    }

    /// Frees this much more of a seat's win from revenue. The score itself does not change. Of a
    /// win that the settlement cuts, the part that pays revenue goes first.
    pub fn exempt(&mut self, chair: Chair, amount: i64) {
        self.exempt[chair] = self.exempt[chair].saturating_add(amount.max(0));
    }

    pub(crate) fn exemptions(&self) -> [i64; MAX_CHAIRS] {
        self.exempt
    }

    /// Names a seat's result where the sign of its score does not tell it.
    pub fn mark(&mut self, chair: Chair, kind: ScoreKind) {
        self.kinds[chair] = Some(kind);
    }

    /// A seat's gross score.
    pub fn score(&self, chair: Chair) -> i64 {
        self.scores[chair]
    }

    /// A seat's result.
    pub fn kind(&self, chair: Chair) -> ScoreKind {
        self.kinds[chair].unwrap_or(match self.scores[chair] {
            1.. => ScoreKind::Win,
            0 => ScoreKind::Draw,
            _ => ScoreKind::Lose,
        })
    }
}

/// The least that a leaver pays when bots finish the round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fine {
    /// The whole fine.
    pub amount: i64,
    /// The part of it that is for those who stay. They share what that exceeds the leaver's loss
    /// by, and the house keeps the rest.
    pub shared: i64,
    /// Whether what they get of it is free from revenue.
    pub is_exempt: bool,
}

impl Fine {
    /// The gross scores of a round that ends with `leaver` paying this, for [`Game::leave`].
    ///
    /// [`Game::leave`]: super::Game::leave
    pub fn paid_by(self, leaver: Chair, players: ChairSet) -> Outcome {
        let (mut outcome, stayers) = (Outcome::default(), players.without(leaver));
        let share = self.shared / stayers.len().max(1) as i64;
        outcome.add(leaver, -self.amount);
        for chair in stayers.iter() {
            outcome.add(chair, share);
            outcome.exempt(chair, if self.is_exempt { share } else { 0 });
        }
        outcome
    }
}
