//! Cards with their suits, as one word.

use super::{MAX_CARDS, RankSet, Ranks, rank_of};
use crate::cards::Card;
use crate::{Error, Result};
use std::ops::{BitOr, Sub};
use tinyvec::ArrayVec;

/// What a byte that is no card has for its ranks. It lies above the jokers.
const NO_CARD: u64 = 1 << 60;

struct Tables {
    /// Of each byte, if it is a card.
    bits: [u64; 256],
    ranks: [Ranks; 256],
    /// Of each bit, counted from 1.
    cards: [Card; 65],
}

static TABLES: Tables = {
    let (mut bits, mut ranks, mut cards) = ([0; 256], [Ranks(NO_CARD); 256], [Card::HIDDEN; 65]);
    let mut byte = 0;
    while byte < bits.len() {
        let card = Card(byte as u8);
        if card.is_valid() {
            let place = 4 * rank_of(card) as usize + (byte >> 4) % 4;
            (bits[byte], cards[place + 1]) = (1 << place, card);
            ranks[byte] = Ranks::of(rank_of(card), 1);
        }
        byte += 1;
    }
    Tables { bits, ranks, cards }
};

/// Different cards of one deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(
    /// Bit `4 * rank + suit` for each card, so a rank's cards lie where [`Ranks`] has their count.
    u64,
);

impl CardSet {
    /// The cards of these bytes and their ranks, or the first byte that is no card or comes twice.
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8]) -> std::result::Result<(Self, Ranks), Card> {
        let set = Self::gather(bytes, |byte| byte);
        let (ranks, is_right) = match bytes.len() {
            // Most plays, for which counting bits would be half the work.
            count @ 1..=2 => {
                let (first, last) = (usize::from(bytes[0]), usize::from(bytes[count - 1]));
                let ranks = (TABLES.ranks[first] + TABLES.ranks[last]).0 >> (2 - count);
                (Ranks(ranks), ranks < NO_CARD && usize::from(first != last) == count - 1)
            }
            count => (set.ranks(), set.len() == count),
        };
        if is_right { Ok((set, ranks)) } else { Err(Self::first_wrong(bytes)) }
    }

    #[cold]
    fn first_wrong(bytes: &[u8]) -> Card {
        let adds_nothing = |&at: &usize| Self::gather(&bytes[..=at], |byte| byte).len() <= at;
        (0..bytes.len()).find(adds_nothing).map_or(Card::HIDDEN, |at| Card(bytes[at]))
    }

    /// The end of a loop costs more than a few cards do, so this takes the two ends, which are most
    /// plays, and then four at a time. A card that is taken twice does no harm.
    #[inline(always)]
    fn gather<T: Copy>(items: &[T], byte_of: impl Fn(T) -> u8) -> Self {
        let Some(last) = items.len().checked_sub(1) else { return Self(0) };
        let bit = |at: usize| TABLES.bits[usize::from(byte_of(items[at.min(last)]))];
        let (mut bits, mut at) = (bit(0) | bit(last), 1);
        while at < last {
            bits = (0..4).fold(bits, |bits, next| bits | bit(at.wrapping_add(next)));
            at = at.wrapping_add(4);
        }
        Self(bits)
    }

    /// The cards without their suits.
    pub fn ranks(self) -> Ranks {
        let by_twos = self.0.wrapping_sub(self.0 >> 1 & 0x5555_5555_5555_5555);
        Ranks((by_twos & 0x3333_3333_3333_3333) + (by_twos >> 2 & 0x3333_3333_3333_3333))
    }

    /// The cards of these ranks, as many as are there, taking the higher suits first.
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
    pub fn weakest_first(mut self) -> impl Iterator<Item = Card> {
        std::iter::from_fn(move || {
            let card = (self.0 != 0).then(|| TABLES.cards[self.0.trailing_zeros() as usize + 1])?;
            self.0 &= self.0 - 1;
            Some(card)
        })
    }

    /// Those of `cards` that are cards.
    pub fn of(cards: &[Card]) -> Self {
        Self::gather(cards, |card| card.0)
    }

    /// How many cards there are.
    pub fn len(self) -> usize {
        self.ranks().len()
    }

    /// Whether there are no cards.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether each card of `other` is there.
    pub fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The cards that a player names from this hand, in any order. Refuses, as `not_held`, a byte
    /// that is no card, comes twice or is not in the hand.
    #[inline(always)]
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
    #[inline(always)]
    pub fn cards<const N: usize>(self) -> ArrayVec<[Card; N]> {
        const { assert!(N <= MAX_CARDS) };
        // In registers, since bytes written one by one would stall the first copy of the list, and
        // in the steps of `gather`. Past the last card, `strongest` gives zeros.
        let mut rest = self.0 << 1;
        let strongest = |at: u32, rest: &mut u64| {
            let place = (*rest | 1).ilog2();
            *rest &= !(1 << place);
            u64::from(TABLES.cards[place as usize].0) << (8 * at)
        };
        let (mut head, mut tail) = (strongest(0, &mut rest) | strongest(1, &mut rest), 0u128);
        if rest != 0 {
            head = (2..6).fold(head, |head, at| head | strongest(at, &mut rest));
            tail = Self(rest >> 1).weakest_first().fold(0, |tail, it| tail << 8 | u128::from(it.0));
        }
        let mut bytes = [0; MAX_CARDS];
        bytes[..16].copy_from_slice(&(u128::from(head) | tail << 48).to_le_bytes());
        bytes[16..].copy_from_slice(&((tail >> 80) as u32).to_le_bytes());
        ArrayVec::from_array_len(std::array::from_fn(|at| Card(bytes[at])), self.len().min(N))
    }
}

impl BitOr for CardSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
