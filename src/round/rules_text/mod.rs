//! From the bytes of a rules file, as an operator saved it, to its keys and values.

mod layout;
mod object;
mod tidy;

pub(crate) use layout::read_layout_file;
pub(crate) use object::parse_object;

use crate::game::wire::LAYOUT_KEY;
use crate::{Error, Result, Status};
use serde_json::{Map, Value};
use tidy::{Place, tidy};

pub(crate) const MAX_RULES_BYTES: usize = 1 << 20;

/// Where each key of a file stands.
pub(crate) struct Places(Vec<(String, Place)>);

impl Places {
    /// Puts in front of an error the place of its key. Where the file lacks that, or a studio's
    /// error has none, the key is the first that the error quotes and the file has.
    pub(crate) fn locate(&self, cause: Error) -> Error {
        let quoted = cause.message().split('"').skip(1).step_by(2);
        let mut named = cause.key().into_iter().chain(quoted);
        match named.find_map(|word| self.0.iter().find(|(key, _)| key == word)) {
            Some((key, place))
                if cause.status() == Status::Rules && cause.key() != Some(LAYOUT_KEY) =>
            {
                cause.with_key(key).placed(place)
            }
            _ => cause,
        }
    }
}

/// The error for text that is not yet keys and values.
fn unreadable(cause: &str) -> Error {
    Error::rules(cause.to_owned()).with_code("unreadable")
}

/// A key or a name, whatever its letter case and the spaces round it.
pub(crate) fn plain(word: &str) -> String {
    word.trim().to_lowercase()
}

/// The keys and values that a rules file sets, in any form that a room reads, and not yet checked.
pub fn read_rules_file(bytes: &[u8]) -> Result<Map<String, Value>> {
    parse(bytes).map(|(settings, _)| settings)
}

/// What a file's faults call it, with the verb that goes with that.
#[derive(Clone, Copy)]
struct Noun(&'static str, &'static str);

/// A file as one object of strict JSON that has kept its lines, and that object's keys.
fn strict_json(bytes: &[u8], Noun(file, is): Noun) -> Result<(String, Vec<(String, Place)>)> {
    if bytes.len() > MAX_RULES_BYTES {
        return Err(unreadable(&format!("{file} {is} over the limit of 1 MiB")));
    }
    let decoded = crate::text::decode(bytes);
    if !decoded.is_sound {
        return Err(unreadable(&format!("{file} {is} not text in UTF-8, UTF-16 or GBK")));
    }
    let (json, keys) = tidy(&decoded.text)?;
    if json.trim().is_empty() {
        return Err(unreadable(&format!("{file} {is} empty, and must be one JSON object")));
    }
    object::parse_entries::<Value>(json.as_bytes()).map_err(|cause| {
        // Tidying kept every line and column, so serde's are the file's.
        let place = Place { line: cause.line(), column: cause.column().max(1) };
        let advice = match json.trim_start().starts_with('{') {
            true => advice(&cause.to_string()),
            false => format!("{file} must be one JSON object, which begins with {{"),
        };
        tidy::refusal(&keys, place, &advice)
    })?;
    Ok((json, keys))
}

pub(crate) fn parse(bytes: &[u8]) -> Result<(Map<String, Value>, Places)> {
    let (json, keys) = strict_json(bytes, Noun("the rules", "are"))?;
    let entries =
        object::parse_entries(json.as_bytes()).map_err(|it| unreadable(&it.to_string()))?;
    let (mut settings, mut places) = (Map::new(), Vec::new());
    for ((key, value), (_, place)) in entries.into_iter().zip(keys) {
        let key = plain(&key);
        if settings.insert(key.clone(), value).is_some() {
            return Err(
                Error::bad_rule("set_twice", &key, format!("{key:?} is set twice")).placed(place)
            );
        }
        places.push((key, place));
    }
    Ok((settings, Places(places)))
}

/// A parser's complaint, in an operator's words where it is a common slip.
fn advice(complaint: &str) -> String {
    match complaint.split(" at line ").next().unwrap_or(complaint) {
        "expected value" | "expected ident" | "invalid number" => {
            "a value is a number, true, false, or text in double quotes"
        }
        "key must be a string" => "a key must be in double quotes",
        "expected `,` or `}`" => "a comma is missing, or the value has more than a number in it",
        "expected `,` or `]`" => "a comma is missing before this, or a closing ]",
        "expected `:`" => "a colon must follow the key",
        "EOF while parsing an object" | "EOF while parsing a value" => "the closing } is missing",
        "trailing characters" => "there is more after the closing }",
        other => other,
    }
    .into()
}
