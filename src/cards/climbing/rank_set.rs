//! Sets of ranks, laid out like the counts of `Ranks` so that one turns into the other at once.

use std::ops::{BitAnd, BitOr, Not};

/// Some ranks, numbered as by [`rank_of`](super::rank_of).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RankSet(
    /// Bit `4 * rank` is set for each member.
    pub(crate) u64,
);

impl RankSet {
    /// The 3 to the big joker.
    pub const ALL: Self = Self(0x0111_1111_1111_1111);
    /// The 3 to the ace.
    pub const CHAINABLE: Self = Self(0x0000_1111_1111_1111);
    /// Both jokers.
    pub const JOKERS: Self = Self(0x0110_0000_0000_0000);

    /// The ranks higher than `rank`, which may be any number.
    pub fn above(rank: u8) -> Self {
        Self((Self::ALL.0 << 4 << (4 * rank.min(14))) & Self::ALL.0)
    }

    /// `length` ranks in a row, from `lowest` up.
    pub fn run(lowest: u8, length: u8) -> Self {
        Self(Self::ALL.0 >> (4 * (15 - length)) << (4 * lowest))
    }

    /// Whether there is no member.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many members there are.
    pub fn len(self) -> u8 {
        // The product gathers the sum in its top four bits; old processors cannot count bits.
        (self.0.wrapping_mul(0x1111_1111_1111_1111) >> 60) as u8
    }

    /// The lowest member, or 16 if there is none.
    pub fn lowest(self) -> u8 {
        (self.0.trailing_zeros() / 4) as u8
    }

    /// The ranks just above the members.
    pub fn up(self) -> Self {
        Self(self.0 << 4) & Self::ALL
    }

    /// The ranks just below the members.
    pub fn down(self) -> Self {
        Self(self.0 >> 4)
    }

    /// The ranks that could stand next to a member in a chain.
    pub fn neighbours(self) -> Self {
        let chainable = self & Self::CHAINABLE;
        (chainable.up() | chainable.down()) & Self::CHAINABLE
    }

    /// Whether the members are ranks in a row that stop at the ace or before.
    pub fn is_chain(self) -> bool {
        (self & !Self::CHAINABLE).is_empty() && (self & !self.up()).0.is_power_of_two()
    }

    /// The lowest rank of each chain of `length` members.
    pub fn chain_starts(self, length: u8) -> Self {
        (1..length).fold(self & Self::CHAINABLE, |starts, _| starts & starts.down())
    }

    /// Each length of chain from `shortest` up, with the ranks where one starts.
    pub fn chains(self, shortest: u8) -> impl Iterator<Item = (u8, Self)> {
        let longer = |&(length, starts): &(u8, Self)| Some((length + 1, starts & starts.down()));
        std::iter::successors(Some((shortest, self.chain_starts(shortest))), longer)
            .take_while(|(_, starts)| !starts.is_empty())
    }

    /// The members, lowest first.
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let rank = (!self.is_empty()).then(|| self.lowest())?;
            self.0 &= self.0 - 1;
            Some(rank)
        })
    }
}

impl BitAnd for RankSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for RankSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for RankSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}
