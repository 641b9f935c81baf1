//! Counting cards.

use super::{Hand, Preset, TARGET, Total};
use crate::cards::Card;

/// What an ace adds when it counts 11.
const SOFT_EXTRA: u8 = 10;

/// A card's points, with an ace as 1.
pub(super) fn value(card: Card) -> u8 {
    card.rank().min(10)
}

impl Total {
    /// What these cards count, in this order.
    pub fn of(cards: &[Card], preset: Preset) -> Self {
        cards.iter().fold(Self::default(), |total, &card| total.with(card, preset))
    }

    /// The total after one more card. Under the old house rule an ace is never counted again.
    pub fn with(self, card: Card, preset: Preset) -> Self {
        let points = self.points.saturating_add(value(card));
        if value(card) == 1 && points <= TARGET - SOFT_EXTRA {
            Self { points: points + SOFT_EXTRA, soft: preset == Preset::Casino }
        } else if self.soft && points > TARGET {
            Self { points: points - SOFT_EXTRA, soft: false }
        } else {
            Self { points, soft: self.soft }
        }
    }

    /// Whether it is over 21.
    pub const fn is_bust(self) -> bool {
        self.points > TARGET
    }

    /// Whether it is a natural, as the total of `count` cards that were not split. Two cards
    /// make 21 only with an ace, and that is soft only where naturals count.
    pub const fn is_natural(self, count: usize) -> bool {
        count == 2 && self.points == TARGET && self.soft
    }
}

impl Hand {
    /// Whether it is an ace and a ten-value card, as first dealt.
    pub fn is_natural(&self) -> bool {
        !self.is_split && self.total.is_natural(self.cards.len())
    }
}
