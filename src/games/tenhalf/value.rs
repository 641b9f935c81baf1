//! Counting cards, and comparing hands under the banker rule.

use super::{FULL_HAND, HandKind, Mode, TARGET_HALVES, Value};
use crate::cards::Card;

/// A card's worth in halves. One that is face down counts nothing.
pub(super) fn halves(card: Card) -> u8 {
    if card.rank() > 10 { 1 } else { 2 * card.rank() }
}

impl Value {
    /// What these cards count.
    pub fn of(cards: &[Card], mode: Mode) -> Self {
        cards.iter().fold(Self::default(), |value, &card| value.with(halves(card), mode))
    }

    /// The value after one more card of `worth` halves.
    pub(super) fn with(self, worth: u8, mode: Mode) -> Self {
        let halves = self.halves.saturating_add(worth);
        let count = self.count.saturating_add((worth > 0).into());
        let kind = match (halves, count) {
            _ if halves > TARGET_HALVES => HandKind::Bust,
            _ if mode != Mode::Banker => HandKind::Plain,
            // Only court cards are worth a single half.
            (FULL_HAND, FULL_HAND) => HandKind::FiveCourts,
            (TARGET_HALVES, FULL_HAND) => HandKind::HeavenKing,
            (_, FULL_HAND) => HandKind::FiveSmall,
            (TARGET_HALVES, _) => HandKind::TenHalf,
            _ => HandKind::Plain,
        };
        Self { halves, count, kind }
    }

    /// How many bets a player with this value wins from the banker; a loss is negative.
    pub fn against(self, banker: Self) -> i64 {
        match (self.kind, banker.kind) {
            (HandKind::Bust, _) => -1,
            (HandKind::Plain, HandKind::Bust) => 1,
            (HandKind::Plain, HandKind::Plain)
                if (self.halves, self.count) > (banker.halves, banker.count) =>
            {
                1
            }
            (HandKind::Plain, kind) => -kind.multiple(),
            (kind, _) => kind.multiple(),
        }
    }
}

impl HandKind {
    /// The largest multiple.
    pub const TOP_MULTIPLE: i64 = 5;

    /// What the bet is multiplied by when this hand decides it.
    pub const fn multiple(self) -> i64 {
        match self {
            Self::Plain | Self::Bust => 1,
            Self::TenHalf => 2,
            Self::FiveSmall => 3,
            Self::HeavenKing => 4,
            Self::FiveCourts => Self::TOP_MULTIPLE,
        }
    }

    /// Such as 人五小.
    pub const fn chinese_name(self) -> &'static str {
        ["平牌", "十点半", "五小", "天王", "人五小", "爆牌"][self as usize]
    }
}
