//! Cards with their suits, as one word.

use super::{MAX_CARDS, RankSet, Ranks, rank_of};
use crate::cards::Card;
use crate::{Error, Result};
use std::ops::{BitOr, Sub};
use tinyvec::ArrayVec;

/// What a byte that is no card has for a bit. It lies above the jokers.
const NO_CARD: u64 = 1 << 63;

/// The bit of each byte, and the card of each bit.
static TABLES: ([u64; 256], [Card; 64]) = {
    let (mut bits, mut cards, mut byte) = ([NO_CARD; 256], [Card::HIDDEN; 64], 0);
    while byte < bits.len() {
        let card = Card(byte as u8);
        if card.is_valid() {
            let place = 4 * rank_of(card) as usize + (byte >> 4) % 4;
            (bits[byte], cards[place]) = (1 << place, card);
        }
        byte += 1;
    }
    (bits, cards)
};

/// Different cards of one deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(
    /// Bit `4 * rank + suit` for each card, so a rank's cards lie where [`Ranks`] has their count.
    u64,
);

impl CardSet {
    /// The cards of these bytes, or the first byte that is no card or comes twice.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> std::result::Result<Self, Card> {
        let bit = |byte: u8| TABLES.0[usize::from(byte)];
        // As in `Ranks::from_cards`, one or two good cards need no loop.
        if let count @ 1..=2 = bytes.len() {
            let (first, last) = (bit(bytes[0]), bit(bytes[count - 1]));
            if (first | last) < NO_CARD && (first == last) == (count == 1) {
                return Ok(Self(first | last));
            }
        }
        let taken = bytes.iter().try_fold(NO_CARD, |taken, &byte| {
            if taken & bit(byte) == 0 { Ok(taken | bit(byte)) } else { Err(Card(byte)) }
        })?;
        Ok(Self(taken ^ NO_CARD))
    }

    /// The cards without their suits.
    #[inline]
    pub fn ranks(self) -> Ranks {
        let by_twos = self.0.wrapping_sub(self.0 >> 1 & 0x5555_5555_5555_5555);
        Ranks((by_twos & 0x3333_3333_3333_3333) + (by_twos >> 2 & 0x3333_3333_3333_3333))
    }

    /// The cards of these ranks, as many as are there, taking the higher suits first.
    #[inline]
    pub fn pick(self, mut wanted: Ranks) -> Self {
        let mut picked = 0;
        for suit in (0..4).rev() {
            let found = RankSet(self.0 >> suit) & wanted.at_least(1);
            wanted = wanted - Ranks::each(found, 1);
            picked |= found.0 << suit;
        }
        Self(picked)
    }

    /// The cards, in the opposite order to [`sort_cards`](super::sort_cards).
    #[inline]
    pub fn weakest_first(mut self) -> impl Iterator<Item = Card> {
        std::iter::from_fn(move || {
            let card = (self.0 != 0).then(|| TABLES.1[self.0.trailing_zeros() as usize])?;
            self.0 &= self.0 - 1;
            Some(card)
        })
    }

    /// Those of `cards` that are cards.
    #[inline]
    pub fn of(cards: &[Card]) -> Self {
        Self(cards.iter().fold(0, |bits, card| bits | TABLES.0[usize::from(card.0)]) & !NO_CARD)
    }

    /// How many cards there are.
    #[inline]
    pub fn len(self) -> usize {
        self.ranks().len()
    }

    /// Whether there are no cards.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether each card of `other` is there.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The cards that a player names from this hand, in any order. Refuses, as `not_held`, a byte
    /// that is no card, comes twice or is not in the hand.
    #[inline]
    pub fn select(self, cards: &[Card]) -> Result<Self> {
        let named = Self::of(cards);
        let is_held = named.len() == cards.len() && self.contains(named);
        if is_held { Ok(named) } else { Err(self.not_held(cards)) }
    }

    #[cold]
    fn not_held(self, cards: &[Card]) -> Error {
        let fault = |(index, &card): (usize, &Card)| match Self::of(&[card]) {
            one if one.is_empty() => Some(format!("{card} is not a card")),
            _ if cards[..index].contains(&card) => Some(format!("{card} is played twice")),
            one => (!self.contains(one)).then(|| format!("{card} is not in this hand")),
        };
        Error::refusal("not_held", cards.iter().enumerate().find_map(fault).unwrap_or_default())
    }

    /// The strongest `N`, at most 20, sorted. The rest of the list's array is zeros.
    #[inline]
    pub fn cards<const N: usize>(self) -> ArrayVec<[Card; N]> {
        const { assert!(N <= MAX_CARDS) };
        // Gathered in registers: bytes written one by one would stall the first copy of the list.
        let (mut low, mut high) = (0u128, 0u32);
        for card in self.weakest_first() {
            high = high << 8 | (low >> 120) as u32;
            low = low << 8 | u128::from(card.0);
        }
        let mut bytes = [0; MAX_CARDS];
        bytes[..16].copy_from_slice(&low.to_le_bytes());
        bytes[16..].copy_from_slice(&high.to_le_bytes());
        ArrayVec::from_array_len(std::array::from_fn(|at| Card(bytes[at])), self.len().min(N))
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
