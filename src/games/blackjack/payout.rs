//! Who wins, and how much. A fraction of a point stays with the house.

use super::{Hand, HandState, NaturalPays, Preset, Verdict, View};
use crate::Chair;
use std::cmp::Ordering;

impl View {
    fn dealer_has_natural(&self) -> bool {
        self.dealer_total.is_natural(self.dealer.len())
    }

    /// How a hand comes out, once all the dealer's cards are up.
    pub(super) fn verdict(&self, hand: &Hand) -> Verdict {
        match (hand.state, hand.is_natural(), self.dealer_has_natural()) {
            (HandState::Surrendered, ..) => Verdict::Surrender,
            (HandState::Bust | HandState::Abandoned, ..) | (_, false, true) => Verdict::Lose,
            (_, true, true) => Verdict::Push,
            (_, true, false) => Verdict::Natural,
            _ if self.dealer_total.is_bust() => Verdict::Win,
            _ => match hand.total.points.cmp(&self.dealer_total.points) {
                Ordering::Greater => Verdict::Win,
                Ordering::Equal if self.variant.preset == Preset::Casino => Verdict::Push,
                _ => Verdict::Lose,
            },
        }
    }

    /// A seat's gross score. A hand that has no verdict yet is lost, as a leaver's is.
    pub fn score(&self, chair: Chair) -> i64 {
        let winnings = self.hands_of(chair).map(|hand| {
            let stake = self.stake(hand);
            match (hand.verdict, self.variant.natural_pays) {
                _ if hand.state == HandState::Surrendered => stake / 2 - stake,
                (Some(Verdict::Push), _) => 0,
                (Some(Verdict::Win), _) | (Some(Verdict::Natural), NaturalPays::Even) => stake,
                (Some(Verdict::Natural), NaturalPays::ThreeToTwo) => stake + stake / 2,
                (Some(Verdict::Natural), NaturalPays::SixToFive) => stake + stake / 5,
                _ => -stake,
            }
        });
        let insurance = match self.insured.contains(chair) {
            true if self.dealer_has_natural() => 2 * self.premium(chair),
            true => -self.premium(chair),
            false => 0,
        };
        winnings.sum::<i64>() + insurance
    }
}
