//! The combinations: what cards make, what beats what, and every play that a hand holds.
//!
//! Suits never matter, so all of it works on [`Ranks`], and on all 15 ranks at once.

mod classify;
mod generate;
mod hints;
#[cfg(test)]
mod tests;

pub use crate::cards::climbing::{CardSet, Ranks, rank_of, sort_cards};

use super::{Kickers, Play, PlayKind};

/// The rank of the small joker, which is also the rocket's.
const SMALL_JOKER: u8 = 13;
const ROCKET: Play = Play { kind: PlayKind::Rocket, length: 1, rank: SMALL_JOKER };
/// The fewest ranks in a straight, a chain of pairs and a plane.
const MIN_STRAIGHT: u8 = 5;
const MIN_PAIR_CHAIN: u8 = 3;
const MIN_PLANE: u8 = 2;

impl Play {
    /// Whether this play may follow `other`.
    pub fn beats(self, other: Play) -> bool {
        if self.kind == other.kind {
            self.length == other.length && self.rank > other.rank
        } else {
            self.is_bomb() && other.kind != PlayKind::Rocket
        }
    }

    /// Whether it is a bomb or the rocket.
    pub fn is_bomb(self) -> bool {
        matches!(self.kind, PlayKind::Bomb | PlayKind::Rocket)
    }
}

/// All that differs between the kicker sets. In each, no kicker has a rank of the body, no four
/// kickers are alike, and pairs are of different ranks.
impl Kickers {
    /// `3333BR` and `333444BR`.
    fn allows_both_jokers(self) -> bool {
        self != Kickers::Standard
    }

    /// `333444555777`. A trio that would lengthen the plane is never allowed.
    fn allows_trio_as_wings(self) -> bool {
        self == Kickers::Standard
    }

    /// `333344`.
    fn allows_four_with_one_pair(self) -> bool {
        self != Kickers::Classic
    }
}
