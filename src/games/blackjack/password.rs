//! The password that shows the next card. It can be read in and compared, and nothing else.

use crate::List;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;
use std::fmt;

/// Stands for a password wherever rules are written out.
const MASK: &str = "********";

/// Empty for none.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Password(String);

impl Password {
    pub(super) const MAX_BYTES: usize = 32;

    /// Whether there is one.
    pub fn is_set(&self) -> bool {
        !self.0.is_empty()
    }

    /// Rules that were written out and read back have only the mask, which opens nothing.
    pub(super) fn matches(&self, attempt: &[u8]) -> bool {
        let bytes = self.0.as_bytes();
        // No early exit, so that the time taken does not tell how much was right.
        let difference = bytes.iter().zip(attempt).fold(0, |bits, (own, other)| bits | own ^ other);
        self.is_set() && self.0 != MASK && bytes.len() == attempt.len() && difference == 0
    }

    fn masked(&self) -> &'static str {
        if self.is_set() { MASK } else { "" }
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.masked().fmt(f)
    }
}

impl Serialize for Password {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.masked())
    }
}

impl<'de> Deserialize<'de> for Password {
    /// By way of `Value`, since serde's own error would quote a password that lacks its quotes.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) if text.len() <= Password::MAX_BYTES => Ok(Self(text)),
            _ => Err(de::Error::custom("it must be text in quotes, of at most 32 bytes")),
        }
    }
}

/// Reads a player's attempt from JSON, as text or as bytes. Serde's own error would quote it.
pub(super) fn read_attempt<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<List<u8, { Password::MAX_BYTES }>, D::Error> {
    let bytes = match Value::deserialize(deserializer)? {
        Value::String(text) => Some(text.into_bytes()),
        other => serde_json::from_value(other).ok(),
    };
    bytes
        .and_then(|bytes: Vec<u8>| List::try_from(&bytes[..]).ok())
        .ok_or_else(|| de::Error::custom("a password is text, or a list, of at most 32 bytes"))
}
