//! What the next cards may be, as one viewer sees it.

use super::value::halves;
use super::{FULL_HAND, HandKind, Mode, TARGET_HALVES, Value, View};
use crate::cards::{Card, DECK_52};

/// A sure thing, in the fixed point that keeps every machine's bot alike.
pub(super) const CERTAIN: i64 = 1 << 24;

/// What a card may be worth, in halves.
const WORTHS: [u8; 11] = [1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20];

/// The cards that a viewer has not seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Unseen {
    /// Four bits for each of [`WORTHS`], which hold the twelve court cards too.
    counts: u64,
    cards: i64,
}

impl Unseen {
    pub(super) fn in_view(view: &View) -> Self {
        let counts = DECK_52.iter().map(|&card| 1 << shift(halves(card))).sum();
        let seen = view.hands.iter().flat_map(|hand| &hand.cards);
        seen.filter(|&&card| card != Card::HIDDEN).fold(
            Self { counts, cards: DECK_52.len() as i64 },
            |unseen, &card| {
                if unseen.count(halves(card)) > 0 { unseen.without(halves(card)) } else { unseen }
            },
        )
    }

    /// Tells apart any two sets of cards.
    pub(super) fn key(self) -> u64 {
        self.counts
    }

    fn count(self, worth: u8) -> i64 {
        (self.counts >> shift(worth) & 0xF) as i64
    }

    fn without(self, worth: u8) -> Self {
        Self { counts: self.counts - (1 << shift(worth)), cards: self.cards - 1 }
    }

    /// Each worth that is left, and how many cards have it.
    fn worths(self) -> impl Iterator<Item = (u8, i64)> {
        WORTHS.into_iter().map(move |worth| (worth, self.count(worth))).filter(|it| it.1 > 0)
    }

    /// The chance that the next card has each worth up to the target.
    pub(super) fn chances(self) -> [i64; TARGET_HALVES as usize] {
        let mut chances = [0; TARGET_HALVES as usize];
        for (worth, count) in self.worths() {
            chances[usize::from(worth)] = count * CERTAIN / self.cards;
        }
        chances
    }

    /// The mean of `result` over the next card's worth, and the cards that it leaves.
    pub(super) fn mean(self, mut result: impl FnMut(u8, Self) -> i64) -> i64 {
        let weighted = |(worth, count): (u8, i64)| count * result(worth, self.without(worth));
        self.worths().map(weighted).sum::<i64>() / self.cards.max(1)
    }

    /// A standing hand's mean result against a banker who draws these cards until ahead of it.
    pub(super) fn against_banker(self, own: Value) -> i64 {
        if own.kind != HandKind::Plain {
            return own.against(Value::default()) * CERTAIN;
        }
        let mut results = [0; FULL_HAND as usize];
        self.add_results(own, Value::default(), Drawn::NONE, &mut results);
        // The results of hands of n cards are summed over all the ways to deal n cards.
        let over_deals = |later: i64, (drawn, sum): (usize, i64)| {
            (later + sum * CERTAIN) / (self.cards - drawn as i64).max(1)
        };
        results.into_iter().enumerate().rev().fold(0, over_deals)
    }

    /// Adds up the results of every next card for a banker who is still behind. Such a hand was
    /// behind in whatever order its cards came, so it is visited once, lowest card first.
    fn add_results(self, own: Value, banker: Value, drawn: Drawn, results: &mut [i64]) {
        let mut this_or_higher = self.cards;
        for (worth, count) in self.worths() {
            let next = banker.with(worth, Mode::Banker);
            let result = own.against(next);
            if next.kind == HandKind::Bust {
                results[usize::from(banker.count)] += drawn.deals * this_or_higher * result;
                return;
            }
            this_or_higher -= count;
            if next.kind != HandKind::Plain || result < 0 {
                results[usize::from(banker.count)] += drawn.deals * count * result;
            } else if worth >= drawn.highest {
                let copies = if worth == drawn.highest { drawn.copies + 1 } else { 1 };
                let deals = drawn.deals * count * i64::from(next.count) / copies;
                let drawn = Drawn { deals, highest: worth, copies };
                self.without(worth).add_results(own, next, drawn, results);
            }
        }
    }
}

/// The cards that a banker has so far.
#[derive(Clone, Copy)]
struct Drawn {
    /// How many sequences of cards give these worths.
    deals: i64,
    highest: u8,
    /// How many have the highest worth.
    copies: i64,
}

impl Drawn {
    const NONE: Self = Self { deals: 1, highest: 0, copies: 0 };
}

fn shift(worth: u8) -> u8 {
    4 * (worth / 2).min(10)
}
