//! What the next card may be, as one viewer sees it.

use super::value::halves;
use super::{TARGET_HALVES, View};
use crate::cards::{Card, DECK_52};

/// A sure thing, in the fixed point that keeps every machine's bot alike.
pub(super) const CERTAIN: i64 = 1 << 24;

/// How many cards of each worth, in halves, the viewer has not seen.
pub(super) struct Unseen([u8; TARGET_HALVES as usize]);

impl Unseen {
    pub(super) fn in_view(view: &View) -> Self {
        let mut counts = [0u8; TARGET_HALVES as usize];
        DECK_52.iter().for_each(|&card| counts[usize::from(halves(card))] += 1);
        let seen =
            view.hands.iter().flat_map(|hand| &hand.cards).filter(|&&card| card != Card::HIDDEN);
        for worth in seen.map(|&card| usize::from(halves(card))) {
            counts[worth] = counts[worth].saturating_sub(1);
        }
        Self(counts)
    }

    /// The mean of `result` over the next card's worth. Later draws are taken to have the same odds.
    pub(super) fn mean(&self, mut result: impl FnMut(u8) -> i64) -> i64 {
        let (mut sum, mut cards) = (0, 0);
        for (worth, &count) in (0..).zip(&self.0).filter(|&(_, &count)| count > 0) {
            sum += i64::from(count) * result(worth);
            cards += i64::from(count);
        }
        sum / cards.max(1)
    }
}
