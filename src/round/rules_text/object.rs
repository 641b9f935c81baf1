//! One JSON object. `Map` would let a repeated key win silently, so its entries are read one by one.

use serde::Deserializer;
use serde::de::{self, MapAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

/// Reads strict JSON.
pub(crate) fn parse_object(bytes: &[u8]) -> serde_json::Result<Map<String, Value>> {
    let mut object = Map::new();
    for (key, value) in parse_entries(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes))? {
        if object.contains_key(&key) {
            return Err(de::Error::custom(format!("{key:?} is set twice")));
        }
        object.insert(key, value);
    }
    Ok(object)
}

pub(super) fn parse_entries(bytes: &[u8]) -> serde_json::Result<Vec<(String, Value)>> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    reader.deserialize_map(Entries).and_then(|entries| reader.end().map(|()| entries))
}

struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(String, Value)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect()
    }
}
