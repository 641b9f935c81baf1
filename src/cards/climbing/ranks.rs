//! Cards without their suits.

use super::{MAX_CARDS, RankSet, rank_of, sort_cards};
use crate::cards::Card;
use crate::{Error, Result};
use std::fmt::{self, Write as _};
use std::num::NonZeroU64;
use std::ops::{Add, Sub};
use std::str::FromStr;
use tinyvec::ArrayVec;

const LETTERS: &str = "3456789TJQKA2BR";
/// One card, by its low four bits.
const ONE_OF_FACE: [Ranks; 16] = {
    let (mut table, mut face) = ([Ranks(0); 16], 0);
    while face < table.len() {
        table[face] = Ranks::of(rank_of(Card(face as u8)), 1);
        face += 1;
    }
    table
};

/// How many cards there are of each rank, from 0 (the 3) to 12 (the 2), 13 and 14 (the jokers).
///
/// It holds cards of one deck. As text it is letters of `3456789TJQKA2BR`, such as `33344456`.
/// Of two values, the greater has more of the highest rank in which they differ.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ranks(
    /// Four bits a rank. No count passes 4, so the top bit of each is free to catch a carry.
    pub(crate) u64,
);

impl Ranks {
    /// Both jokers.
    pub const ROCKET: Self = Self(RankSet::JOKERS.0);

    /// `count` cards, at most 4, of a rank below 15.
    pub const fn of(rank: u8, count: u8) -> Self {
        Self((count as u64) << (4 * rank))
    }

    /// The ranks of valid, different cards.
    pub fn from_cards(cards: &[Card]) -> Self {
        let one = |card: Card| ONE_OF_FACE[usize::from(card.rank())];
        match cards.len() {
            // The end of a loop is often mispredicted, so the commonest plays go without one.
            count @ 1..=2 => one(cards[0]) + one(cards[count - 1]).times(count as u8 - 1),
            _ => cards.iter().fold(Self(0), |ranks, &card| ranks + one(card)),
        }
    }

    /// How many cards there are.
    pub const fn len(self) -> usize {
        let sums_of_two = self.0.wrapping_add(self.0 >> 4) & 0x0F0F_0F0F_0F0F_0F0F;
        (sums_of_two.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// Whether there are no cards.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many cards there are of a rank below 15.
    pub const fn count(self, rank: u8) -> u8 {
        (self.0 >> (4 * rank)) as u8 & 0x0F
    }

    /// Whether there are at least as many of each rank as in `other`.
    pub const fn contains(self, other: Ranks) -> bool {
        const TOP_BITS: u64 = RankSet::ALL.0 << 3;
        (self.0 | TOP_BITS).wrapping_sub(other.0) & TOP_BITS == TOP_BITS
    }

    /// Each rank that is there, with its count.
    pub fn strongest_first(mut self) -> impl Iterator<Item = (u8, u8)> {
        std::iter::from_fn(move || {
            let rank = (self.0.checked_ilog2()? / 4) as u8;
            let count = self.count(rank);
            self = self - Self::of(rank, count);
            Some((rank, count))
        })
    }

    /// Cards of these ranks out of `cards`, sorted: as many as are there, and 20 at most.
    pub fn pick_from(mut self, cards: &[Card]) -> ArrayVec<[Card; MAX_CARDS]> {
        let mut picked = ArrayVec::new();
        for &card in cards {
            if self.count(rank_of(card)) > 0 && picked.len() < MAX_CARDS {
                self = self - Self::of(rank_of(card), 1);
                picked.push(card);
            }
        }
        sort_cards(&mut picked);
        picked
    }

    /// `count` cards of each member.
    pub fn each(set: RankSet, count: u8) -> Self {
        Self(set.0).times(count)
    }

    /// Each card `factor` times, which must give no rank more than 4.
    pub fn times(self, factor: u8) -> Self {
        Self(self.0.wrapping_mul(factor.into()))
    }

    /// The ranks of which there are `count` or more, for a count from 1 to 4.
    pub fn at_least(self, count: u8) -> RankSet {
        RankSet((self + Self::each(RankSet::ALL, 8 - count)).0 >> 3) & RankSet::ALL
    }

    /// The rank and the count, from 1 to 4, of cards that are all alike.
    pub fn only_rank(self) -> Option<(u8, usize)> {
        let shift = NonZeroU64::new(self.0)?.trailing_zeros() & 60;
        let count = self.0 >> shift;
        matches!(count, 1..=4).then_some(((shift / 4) as u8, count as usize))
    }

    /// Visits `chosen` with each different choice of `wanted` more cards, at least 1, from these.
    pub fn for_each_choice(mut self, wanted: u8, chosen: Self, visit: &mut impl FnMut(Self)) {
        while !self.is_empty() {
            let (lowest, higher) = self.split_lowest();
            match wanted {
                1 => visit(chosen + lowest),
                _ => (self - lowest).for_each_choice(wanted - 1, chosen + lowest, visit),
            }
            self = higher;
        }
    }

    /// One card of the lowest rank, and the cards of all higher ranks.
    fn split_lowest(self) -> (Self, Self) {
        let lowest = Self(1 << (self.0.trailing_zeros() & 60));
        (lowest, Self(self.0 & !lowest.times(0x0F).0))
    }
}

/// The cards of both, which must come from one deck.
impl Add for Ranks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

/// What is left without `other`, which must be contained.
impl Sub for Ranks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        debug_assert!(self.contains(other), "{self} does not contain {other}");
        Self(self.0.wrapping_sub(other.0))
    }
}

impl fmt::Display for Ranks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (LETTERS.chars().zip(0..))
            .flat_map(|(letter, rank)| std::iter::repeat_n(letter, self.count(rank).into()))
            .try_for_each(|letter| out.write_char(letter))
    }
}

impl fmt::Debug for Ranks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Ranks({self})")
    }
}

impl FromStr for Ranks {
    type Err = Error;

    /// Reads letters in any order. No text gets past its 55th letter, as a deck has 54 cards.
    fn from_str(text: &str) -> Result<Self> {
        text.chars().try_fold(Self(0), |ranks, letter| {
            let rank = LETTERS.find(letter).ok_or_else(|| {
                Error::malformed(format!("{letter:?} is not one of the ranks {LETTERS}"))
            })? as u8;
            let in_deck = if rank < rank_of(Card::SMALL_JOKER) { 4 } else { 1 };
            if ranks.count(rank) == in_deck {
                return Err(Error::malformed(format!("a deck has only {in_deck} of {letter:?}")));
            }
            Ok(ranks + Self::of(rank, 1))
        })
    }
}
