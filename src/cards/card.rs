//! The byte that 网狐 games use for a card.

use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A suit, numbered as in a card's high four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    /// ♦
    Diamonds = 0,
    /// ♣
    Clubs = 1,
    /// ♥
    Hearts = 2,
    /// ♠
    Spades = 3,
}

/// Suit × 16 + rank, where the ace is 1 and the king 13: 0x31 is ♠A.
/// Any byte can arrive in a packet, so a game checks that a card is held before using it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Card(pub u8);

impl Card {
    /// A card that the viewer may not see; clients draw its back.
    pub const HIDDEN: Self = Self(0);
    /// The small joker.
    pub const SMALL_JOKER: Self = Self(0x4E);
    /// The big joker.
    pub const BIG_JOKER: Self = Self(0x4F);

    /// The card of this suit and rank (1 to 13).
    pub const fn new(suit: Suit, rank: u8) -> Self {
        assert!(rank >= 1 && rank <= 13, "rank out of range");
        Self((suit as u8) << 4 | rank)
    }

    /// 1 (ace) to 13 (king); 14 and 15 for the jokers.
    pub const fn rank(self) -> u8 {
        self.0 & 0x0F
    }

    /// The suit; none for a joker or a byte that is no card.
    pub const fn suit(self) -> Option<Suit> {
        match self.0 {
            0x01..=0x0D => Some(Suit::Diamonds),
            0x11..=0x1D => Some(Suit::Clubs),
            0x21..=0x2D => Some(Suit::Hearts),
            0x31..=0x3D => Some(Suit::Spades),
            _ => None,
        }
    }

    /// Whether the byte is one of the 54 cards.
    pub const fn is_valid(self) -> bool {
        self.suit().is_some() || matches!(self, Self::SMALL_JOKER | Self::BIG_JOKER)
    }

    /// Writes cards as hex bytes, such as `"0C 09"`.
    pub fn to_hex(cards: &[Card]) -> String {
        cards.iter().map(|card| format!("{:02X}", card.0)).collect::<Vec<_>>().join(" ")
    }

    /// Reads cards written as hex bytes, such as `"0C 09"`.
    pub fn parse_hex(text: &str) -> Result<Vec<Card>> {
        let parse = |word: &str| {
            hex_byte(word).map(Card).filter(|card| card.is_valid()).ok_or_else(|| {
                let shown: String = word.chars().take(16).collect();
                Error::malformed(format!("{shown:?} is not a card; write hex bytes such as 0C 31"))
            })
        };
        text.split_whitespace().map(parse).collect()
    }
}

/// One or two hex digits, and no sign.
pub(super) fn hex_byte(word: &str) -> Option<u8> {
    let is_byte = word.len() <= 2 && word.bytes().all(|digit| digit.is_ascii_hexdigit());
    u8::from_str_radix(word, 16).ok().filter(|_| is_byte)
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SUITS: [&str; 4] = ["♦", "♣", "♥", "♠"];
        const RANKS: [&str; 13] =
            ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
        match (*self, self.suit()) {
            (_, Some(suit)) => {
                write!(f, "{}{}", SUITS[suit as usize], RANKS[usize::from(self.rank()) - 1])
            }
            (Self::SMALL_JOKER, _) => f.write_str("small joker"),
            (Self::BIG_JOKER, _) => f.write_str("big joker"),
            (Self(byte), _) => write!(f, "byte 0x{byte:02X}"),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_name_the_usual_cards() {
        assert_eq!(Card::new(Suit::Spades, 1), Card(0x31));
        assert_eq!(Card(0x31).to_string(), "♠A");
        assert_eq!(Card(0x0C).to_string(), "♦Q");
        assert_eq!((0..=255).filter(|&byte| Card(byte).is_valid()).count(), 54);
    }

    #[test]
    fn hex_takes_only_cards() {
        assert_eq!(Card::parse_hex(" 0c\t4F ").unwrap(), [Card(0x0C), Card::BIG_JOKER]);
        for text in ["00", "0E", "+1", "031", "♠A", "0C,09"] {
            assert!(Card::parse_hex(text).is_err(), "{text}");
        }
    }
}
