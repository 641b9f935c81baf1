//! Tiles counted by kind.

use super::COPIES;
use crate::cards::{Tile, TileSet};
use std::fmt;

/// The index of the honours among a hand's suits.
pub(super) const HONOURS: usize = 3;
/// The lowest bit of each count in a suit.
const ONES: u32 = 0o111_111_111;

/// A seat's concealed tiles, or any other tiles whose order does not matter.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    /// Each has an octal digit for each number, the 1 lowest.
    pub(super) suits: [u32; 4],
}

/// A tile's suit, and the place of its count there.
pub(super) fn place(tile: Tile) -> (usize, u32) {
    (usize::from(tile.0 >> 4 & 3), 3 * u32::from(tile.0.wrapping_sub(1) & 15).min(9))
}

impl Hand {
    /// These tiles. The error is the first byte that is no tile, or a fifth of its kind.
    pub fn of(tiles: &[Tile]) -> Result<Self, Tile> {
        tiles.iter().try_fold(Self::default(), |hand, &tile| {
            if hand.has_room_for(tile) { Ok(hand.with(tile)) } else { Err(tile) }
        })
    }

    /// How many it has of `tile`: none of a byte that is no tile.
    pub fn count(&self, tile: Tile) -> u8 {
        let (suit, shift) = place(tile);
        if tile.is_valid() { (self.suits[suit] >> shift & 7) as u8 } else { 0 }
    }

    /// Whether `tile` is a tile, of which the hand lacks a copy.
    pub fn has_room_for(&self, tile: Tile) -> bool {
        tile.is_valid() && self.count(tile) < COPIES
    }

    /// The hand with one more of a tile that it [has room for](Self::has_room_for).
    #[must_use]
    pub fn with(mut self, tile: Tile) -> Self {
        debug_assert!(self.has_room_for(tile));
        let (suit, shift) = place(tile);
        self.suits[suit] += 1 << shift;
        self
    }

    /// The hand with up to `count` fewer of `tile`.
    #[must_use]
    pub fn without(mut self, tile: Tile, count: u8) -> Self {
        let (suit, shift) = place(tile);
        self.suits[suit] -= u32::from(count.min(self.count(tile))) << shift;
        self
    }

    /// How many tiles.
    pub fn len(&self) -> usize {
        self.suits.iter().map(|&suit| suit_len(suit)).sum::<u32>() as usize
    }

    /// Whether there is no tile.
    pub fn is_empty(&self) -> bool {
        self.suits == [0; 4]
    }

    /// The tiles, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = Tile> + use<> {
        tiles_of(self.suits)
    }

    /// One of each kind that it has, lowest first.
    pub fn kinds(&self) -> impl Iterator<Item = Tile> + use<> {
        tiles_of(self.suits.map(|suit| (suit | suit >> 1 | suit >> 2) & ONES))
    }

    /// The kinds of which it has all four.
    pub fn fours(&self) -> impl Iterator<Item = Tile> + use<> {
        tiles_of(self.suits.map(|suit| suit >> 2 & ONES))
    }

    /// For a chow: the lowest tile of each run that two tiles of the hand make with `tile`.
    pub fn runs_with(&self, tile: Tile) -> TileSet {
        let is_there = |byte: u8| byte == tile.0 || self.count(Tile(byte)) > 0;
        let starts = tile.number().into_iter().flat_map(|it| it.max(3) - 2..=it.min(7));
        let starts = starts.map(|number| tile.0 & 0xF0 | number);
        starts.filter(|&start| (start..start + 3).all(is_there)).map(Tile).collect()
    }

    /// The hand without its wilds, and their number.
    pub(super) fn apart_from(self, wild: Option<Tile>) -> (Self, u32) {
        wild.map_or((self, 0), |wild| (self.without(wild, COPIES), self.count(wild).into()))
    }
}

fn suit_len(suit: u32) -> u32 {
    // Sums of two digits, which one product then adds up in the fifth of them.
    let pairs = (suit & 0o707_070_707) + (suit >> 3 & 0o007_070_707);
    pairs.wrapping_mul(0o101_010_101) >> 24 & 0o77
}

fn tiles_of(mut suits: [u32; 4]) -> impl Iterator<Item = Tile> {
    let mut suit = 0;
    std::iter::from_fn(move || {
        while *suits.get(suit)? == 0 {
            suit += 1;
        }
        let index = suits[suit].trailing_zeros() / 3;
        suits[suit] -= 1 << (3 * index);
        Some(Tile((suit as u8) << 4 | (index as u8 + 1)))
    })
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
