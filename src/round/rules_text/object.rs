//! One JSON object. `Map` would let a repeated key win silently, so its entries are read one by one.

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use std::fmt;
use std::marker::PhantomData;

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

pub(super) fn parse_entries<'a, T: Deserialize<'a>>(
    bytes: &'a [u8],
) -> serde_json::Result<Vec<(String, T)>> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    reader.deserialize_map(Entries(PhantomData)).and_then(|entries| reader.end().map(|()| entries))
}

struct Entries<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Vec<(String, T)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect()
    }
}
