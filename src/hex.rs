//! Ids, seeds, hashes and decks as JSON holds them.

use crate::cards::Card;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::fmt;

/// `N` bytes, written as lower-case hex digits. `N` is at most 32.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hex<const N: usize>(pub [u8; N]);

impl<const N: usize> Hex<N> {
    /// Reads exactly `2 * N` lower-case digits, so that each value has one spelling.
    pub fn parse(digits: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        for (byte, pair) in bytes.iter_mut().zip(digits.chunks_exact(2)) {
            *byte = byte_of(pair)?;
        }
        (digits.len() == 2 * N).then_some(Self(bytes))
    }
}

impl<const N: usize> Default for Hex<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

fn byte_of(pair: &[u8]) -> Option<u8> {
    let value = |digit: u8| match digit {
        b'0'..=b'9' => Some(digit - b'0'),
        b'a'..=b'f' => Some(digit - b'a' + 10),
        _ => None,
    };
    Some(value(*pair.first()?)? << 4 | value(*pair.get(1)?)?)
}

/// The two lower-case digits of a byte.
pub(crate) fn digits_of(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|half| b"0123456789abcdef"[usize::from(half)])
}

impl<const N: usize> fmt::Display for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.0.map(digits_of);
        f.write_str(str::from_utf8(digits.as_flattened()).map_err(|_| fmt::Error)?)
    }
}

impl<const N: usize> fmt::Debug for Hex<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<const N: usize> Serialize for Hex<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Hex<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits<const N: usize>;
        impl<const N: usize> de::Visitor<'_> for Digits<N> {
            type Value = Hex<N>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} lower-case hex digits", 2 * N)
            }

            // The text may be a seed, so the error does not quote it.
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Hex<N>, E> {
                Hex::parse(text.as_bytes())
                    .ok_or_else(|| E::invalid_value(de::Unexpected::Other("other text"), &self))
            }
        }
        deserializer.deserialize_str(Digits)
    }
}

/// Any number of cards, two digits each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HexCards(pub(crate) Vec<Card>);

impl Serialize for HexCards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits: Vec<[u8; 2]> = self.0.iter().map(|card| digits_of(card.0)).collect();
        serializer.serialize_str(str::from_utf8(digits.as_flattened()).map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for HexCards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        let cards = digits.as_bytes().chunks(2).map(|pair| byte_of(pair).map(Card));
        let cards = cards.collect::<Option<Vec<Card>>>();
        cards.map(Self).ok_or_else(|| de::Error::custom("a deck is pairs of lower-case hex digits"))
    }
}
