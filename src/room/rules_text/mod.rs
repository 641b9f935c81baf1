//! From the bytes of a rules file, as an operator saved it, to its keys and values.

mod encoding;
mod object;
mod tidy;

pub(super) use object::parse_object;

use crate::{Error, Result, Status};
use serde_json::{Map, Value};
use tidy::{Place, tidy};

const MAX_RULES_BYTES: usize = 1 << 20;

/// Where each key of a file stands.
pub(super) struct Places(Vec<(String, Place)>);

impl Places {
    /// Puts in front of an error the place of the first key that it quotes and the file has.
    pub(super) fn locate(&self, cause: Error) -> Error {
        let mut quoted = cause.message().split('"').skip(1).step_by(2);
        match quoted.find_map(|word| self.0.iter().find(|(key, _)| key == word)) {
            Some((_, place)) if cause.status() == Status::Rules => {
                Error::rules(format!("{place}: {cause}"))
            }
            _ => cause,
        }
    }
}

/// A key or a name, whatever its letter case and the spaces round it.
pub(super) fn plain(word: &str) -> String {
    word.trim().to_lowercase()
}

pub(super) fn parse(bytes: &[u8]) -> Result<(Map<String, Value>, Places)> {
    if bytes.len() > MAX_RULES_BYTES {
        return Err(Error::rules("the rules are over the limit of 1 MiB"));
    }
    let (json, key_places) = tidy(&encoding::decode(bytes)?)?;
    let entries = object::parse_entries(json.as_bytes()).map_err(|cause| {
        // Tidying kept every line and column, so serde's are the file's.
        Error::rules(format!("the rules cannot be read: {cause}"))
    })?;
    let (mut settings, mut places) = (Map::new(), Vec::new());
    for ((key, value), place) in entries.into_iter().zip(key_places) {
        let key = plain(&key);
        if settings.insert(key.clone(), value).is_some() {
            return Err(Error::rules(format!("{place}: {key:?} is set twice")));
        }
        places.push((key, place));
    }
    Ok((settings, Places(places)))
}
