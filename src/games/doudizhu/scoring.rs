//! What a round and a leave cost.

use super::{ALL_SEATS, Auction, FleeCost, Rules, Sweep, View};
use crate::Chair;
use crate::codec::ScoreKind;
use crate::game::{Fine, Outcome};

/// What each winner gets where the landlord is claimed.
const FLAT_AWARD: i64 = 10;
/// Far past any score that can be written, and small enough to double without overflow.
const MAX_AMOUNT: i64 = i64::MAX / 8;

impl View {
    /// Call it after a change to the bid, the grabs, the bombs or the sweep.
    pub(super) fn update_multiplier(&mut self) {
        let (bid, doubling) = (i64::from(self.bid.max(1)), self.doubling());
        self.multiplier = match self.variant.cap_includes_bid {
            true => self.capped(bid * doubling),
            false => bid * self.capped(doubling),
        };
    }

    fn doubling(&self) -> i64 {
        let bombs: u32 = self.bombs.iter().map(|&bombs| u32::from(bombs)).sum();
        1 << (bombs + u32::from(self.grabs) + u32::from(self.sweep != Sweep::None)).min(32)
    }

    fn capped(&self, multiplier: i64) -> i64 {
        match self.variant.max_multiplier {
            0 => multiplier,
            cap => multiplier.min(cap.into()),
        }
    }

    /// The sweep that it would be if `winner` had just emptied their hand.
    pub(super) fn sweep_by(&self, winner: Chair, landlord: Chair) -> Sweep {
        let peasants_played = ALL_SEATS.without(landlord).iter().any(|it| self.play_counts[it] > 0);
        match winner == landlord {
            _ if self.variant.auction == Auction::Claim => Sweep::None,
            true if !peasants_played => Sweep::Spring,
            false if self.play_counts[landlord] == 1 => Sweep::AntiSpring,
            _ => Sweep::None,
        }
    }

    /// The gross scores of a round that has a winner.
    pub(super) fn outcome(&self, cell_score: i64) -> Option<Outcome> {
        let (winner, landlord) = (self.winner?, self.landlord?);
        let mut outcome = Outcome::default();
        if self.variant.auction == Auction::Claim {
            for chair in ALL_SEATS.iter() {
                match (chair == landlord) == (winner == landlord) {
                    true => outcome.add(chair, FLAT_AWARD),
                    false => outcome.mark(chair, ScoreKind::Lose),
                }
            }
            return Some(outcome);
        }
        let stake = amount(cell_score, self.multiplier);
        for peasant in ALL_SEATS.without(landlord).iter() {
            outcome.pay(peasant, landlord, if winner == landlord { stake } else { -stake });
        }
        Some(outcome)
    }

    /// What leaving costs now.
    pub(super) fn fine(&self, rules: &Rules, cell_score: i64) -> Fine {
        let flee_multiplier = i64::from(rules.flee_multiplier);
        let cost = match (self.variant.auction, rules.flee_cost) {
            (Auction::Claim, _) => FLAT_AWARD,
            (_, FleeCost::TimesStake) => amount(cell_score, flee_multiplier * self.multiplier),
            (_, FleeCost::AtLeast) => {
                amount(cell_score, flee_multiplier.max(self.capped(self.doubling())))
            }
        };
        Fine { amount: cost, shared: if rules.flee_shared { cost } else { 0 }, is_exempt: false }
    }

    /// The gross scores of a round that ends with `leaver` paying the fine.
    pub(super) fn flight(&self, leaver: Chair, rules: &Rules, cell_score: i64) -> Outcome {
        self.fine(rules, cell_score).paid_by(leaver, ALL_SEATS)
    }
}

impl Rules {
    /// In cell scores, by a landlord or a leaver; 0 if nothing caps the multiplier.
    pub(super) fn largest_score(&self) -> i64 {
        let (cap, flee) = (i64::from(self.max_multiplier), i64::from(self.flee_multiplier));
        let stake = if self.cap_includes_bid { cap } else { 3 * cap };
        match self.flee_cost {
            FleeCost::TimesStake => flee * stake,
            FleeCost::AtLeast if cap == 0 => 0,
            FleeCost::AtLeast => flee.max(2 * stake),
        }
    }
}

fn amount(cell_score: i64, cells: i64) -> i64 {
    cell_score.saturating_mul(cells).min(MAX_AMOUNT)
}
