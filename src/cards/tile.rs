//! The byte that 网狐 games use for a 麻将 tile.

use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Suit × 16 + number: 0x01 to 0x09 are 万, 0x11 to 0x19 条, 0x21 to 0x29 筒, and 0x31 to 0x37 the
/// honours 东南西北中发白. Any byte can arrive in a packet, so a game checks that a tile is held.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tile(pub u8);

impl Tile {
    /// No tile, or one that the viewer may not see.
    pub const HIDDEN: Self = Self(0);
    /// 红中.
    pub const RED_DRAGON: Self = Self(0x35);

    /// 1 to 9; none for an honour or a byte that is no tile.
    pub const fn number(self) -> Option<u8> {
        if TileSet::NUMBERS.contains(self) { Some(self.0 & 0x0F) } else { None }
    }

    /// Whether the byte is one of the 34 tiles.
    pub const fn is_valid(self) -> bool {
        TileSet::ALL.contains(self)
    }

    /// The byte in hex, such as `"35"`.
    pub fn to_hex(self) -> String {
        format!("{:02X}", self.0)
    }

    /// Reads tiles written as hex bytes, such as `"01 35"`.
    pub fn parse_hex(text: &str) -> Result<Vec<Tile>> {
        let parse = |word: &str| {
            super::card::hex_byte(word).map(Tile).filter(|tile| tile.is_valid()).ok_or_else(|| {
                let shown: String = word.chars().take(16).collect();
                Error::malformed(format!("{shown:?} is not a tile; write hex bytes such as 01 35"))
            })
        };
        text.split_whitespace().map(parse).collect()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SUITS: [&str; 3] = ["万", "条", "筒"];
        const HONOURS: [&str; 7] = ["东", "南", "西", "北", "红中", "发财", "白板"];
        match self.number() {
            Some(number) => write!(f, "{number}{}", SUITS[usize::from(self.0 >> 4)]),
            None if self.is_valid() => f.write_str(HONOURS[usize::from(self.0 - 0x31)]),
            None => write!(f, "byte 0x{:02X}", self.0),
        }
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Some kinds of tile, without counts. It iterates in rising order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileSet(u64);

impl TileSet {
    /// No kind.
    pub const EMPTY: Self = Self(0);
    /// The 27 kinds of the three suits.
    pub const NUMBERS: Self = Self(0x03FE_03FE_03FE);
    /// Those and the seven honours.
    pub const ALL: Self = Self(Self::NUMBERS.0 | 0xFE << 48);

    /// The set with `tile` too, unless that is no tile.
    pub const fn with(self, tile: Tile) -> Self {
        if tile.is_valid() { Self(self.0 | 1 << tile.0) } else { self }
    }

    /// Whether `tile` is in the set.
    pub const fn contains(self, tile: Tile) -> bool {
        tile.0 < 64 && self.0 >> tile.0 & 1 == 1
    }

    /// How many kinds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no kind.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The kinds, lowest first.
    pub fn iter(mut self) -> impl Iterator<Item = Tile> + Clone {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Tile(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_name_tiles_and_not_cards() {
        let tiles = [0x01, 0x15, 0x29, 0x31, 0x35, 0x0A].map(Tile);
        assert_eq!(format!("{tiles:?}"), "[1万, 5条, 9筒, 东, 红中, byte 0x0A]");
        assert_eq!((0..=255).filter(|&byte| Tile(byte).is_valid()).count(), 34);
    }

    #[test]
    fn hex_takes_only_tiles() {
        assert_eq!(Tile::parse_hex(" 1\t35 ").unwrap(), [Tile(1), Tile::RED_DRAGON]);
        for text in ["00", "0A", "10", "38", "+1", "035", "红中", "01,02"] {
            assert!(Tile::parse_hex(text).is_err(), "{text}");
        }
    }
}
