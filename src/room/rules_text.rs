//! From the bytes of a rules file to its keys and values.

use crate::{Error, Result};
use serde::Deserializer;
use serde::de::{self, MapAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

const MAX_RULES_BYTES: usize = 1 << 20;

pub(super) fn parse(bytes: &[u8]) -> Result<Map<String, Value>> {
    if bytes.len() > MAX_RULES_BYTES {
        return Err(Error::rules("the rules are over the limit of 1 MiB"));
    }
    parse_object(bytes).map_err(|cause| Error::rules(format!("the rules cannot be read: {cause}")))
}

pub(super) fn parse_object(bytes: &[u8]) -> serde_json::Result<Map<String, Value>> {
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let mut reader = serde_json::Deserializer::from_slice(text);
    reader.deserialize_map(Settings).and_then(|map| reader.end().map(|()| map))
}

/// Reads an object as `Map` does, except that `Map` lets a repeated key win silently.
struct Settings;

impl<'de> Visitor<'de> for Settings {
    type Value = Map<String, Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut entries: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        let mut settings = Map::new();
        while let Some((key, value)) = entries.next_entry::<String, Value>()? {
            if settings.contains_key(&key) {
                return Err(de::Error::custom(format!("{key:?} is set twice")));
            }
            settings.insert(key, value);
        }
        Ok(settings)
    }
}
