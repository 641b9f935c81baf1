//! The 32 cards, and the dominoes that they stand for.

use super::{Colour, Tile};
use crate::cards::{Card, Suit};

/// The cards in rising order of their bytes, which the shuffle starts from.
#[rustfmt::skip]
pub const DECK: [Card; 32] = [
    Card(0x02), Card(0x04), Card(0x05), Card(0x06), Card(0x07),
    Card(0x08), Card(0x09), Card(0x0A), Card(0x0B), Card(0x0C),
    Card(0x14), Card(0x16), Card(0x17), Card(0x18), Card(0x1A),
    Card(0x22), Card(0x24), Card(0x25), Card(0x26), Card(0x27),
    Card(0x28), Card(0x29), Card(0x2A), Card(0x2B), Card(0x2C),
    Card(0x31), Card(0x33), Card(0x34), Card(0x36), Card(0x37), Card(0x38), Card(0x3A),
];

impl Tile {
    pub(super) const COUNT: usize = Self::MixedThree as usize + 1;

    /// The tile of a card, if it is one of the 32.
    pub fn of(card: Card, long_colour: Colour) -> Option<Self> {
        use Colour::{Black, Red};
        let suit = card.suit()?;
        let colour = if matches!(suit, Suit::Diamonds | Suit::Hearts) { Red } else { Black };
        Some(match (colour, card.rank()) {
            (Red, 12) => Self::Heaven,
            (Red, 2) => Self::Earth,
            (Red, 8) => Self::Man,
            (Red, 4) => Self::Goose,
            (_, 10) if colour == long_colour => Self::LongTen,
            (_, 6) if colour == long_colour => Self::LongSix,
            (Black, 4) => Self::LongFour,
            (Red, 11) => Self::ShortEleven,
            (_, 10) => Self::ShortTen,
            (Red, 7) => Self::ShortSeven,
            (_, 6) => Self::ShortSix,
            (Red, 9) => Self::MixedNine,
            (Black, 8) => Self::MixedEight,
            (Black, 7) => Self::MixedSeven,
            (Red, 5) => Self::MixedFive,
            (_, 1) if suit == Suit::Spades => Self::MixedSix,
            (_, 3) if suit == Suit::Spades => Self::MixedThree,
            _ => return None,
        })
    }

    /// The spots on the domino.
    pub const fn pips(self) -> u8 {
        const PIPS: [u8; Tile::COUNT] = [12, 2, 8, 4, 10, 6, 4, 11, 10, 7, 6, 9, 8, 7, 5, 6, 3];
        PIPS[self as usize]
    }

    /// The best tile of this one's class: 天, 地, 人, 和, 长, 短 or 杂.
    pub(super) const fn head_of_class(self) -> Self {
        match self {
            Self::Heaven | Self::Earth | Self::Man | Self::Goose => self,
            Self::LongTen | Self::LongSix | Self::LongFour => Self::LongTen,
            Self::ShortEleven | Self::ShortTen | Self::ShortSeven | Self::ShortSix => {
                Self::ShortEleven
            }
            _ => Self::MixedNine,
        }
    }
}
