//! One key and its value, read as the operator meant them.

use super::rules_text::plain;
use crate::game::{Game, MAX_SCORE, TableRules};
use crate::{Error, Result};
use serde_json::Value;

/// The error for a key that is not among `known`, with the nearest one that is.
pub(super) fn unknown_key<'a, G: Game>(
    key: &str,
    known: impl Iterator<Item = &'a String>,
) -> Error {
    let shown: String = key.chars().take(60).collect();
    let advice = match (!shown.is_ascii()).then(|| nearest_title::<G>(&shown)).flatten() {
        Some((key, title)) => Some(format!("; the key for {title} is {key:?}")),
        None => known
            .min_by_key(|other| strsim::osa_distance(&shown, other))
            .map(|nearest| format!("; the nearest is {nearest:?}")),
    };
    let cause = format!("{shown:?} is not a rule of {}{}", G::NAME, advice.unwrap_or_default());
    Error::bad_rule("unknown_key", &shown, cause)
}

/// The key whose Chinese title was typed, whole or in part, and that title.
fn nearest_title<G: Game>(typed: &str) -> Option<(String, String)> {
    let schema: Value =
        G::RULES_SCHEMA.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
    let own = schema["properties"].as_object().into_iter().flatten();
    let own = own.filter_map(|(key, about)| Some((key.as_str(), about["title"].as_str()?)));
    let letters =
        |text: &str| -> String { plain(text).chars().filter(|it| it.is_alphanumeric()).collect() };
    let typed = letters(typed);
    let likeness = |title: &str| strsim::normalized_damerau_levenshtein(&typed, &letters(title));
    let titles = own.chain(TableRules::TITLES.iter().copied()).map(|it| {
        let is_part = letters(it.1).contains(&typed);
        (likeness(it.1) + f64::from(u8::from(is_part)), it)
    });
    let (_, (key, title)) = titles.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((key.into(), title.into()))
}

pub(super) fn bad_value(key: &str, fault: &str) -> Error {
    Error::bad_rule("bad_value", key, format!("{key:?} {fault}"))
}

/// The error for a number that the rule's type cannot hold.
pub(super) fn out_of_range(key: &str, number: impl std::fmt::Display) -> Error {
    bad_value(key, &format!("is {number}, which is out of range")).with_code("out_of_range")
}

/// Turns a number or a flag that was typed another way into the kind that `default` is.
pub(super) fn as_kind_of(default: &Value, key: &str, value: Value) -> Result<Value> {
    let unquoted = value.as_str().and_then(|text| serde_json::from_str::<Value>(&plain(text)).ok());
    match (default, unquoted.as_ref().unwrap_or(&value)) {
        (Value::Bool(_), Value::Bool(flag)) => Ok((*flag).into()),
        (Value::Number(default), Value::Number(number)) => match number.as_f64() {
            Some(real) if number.is_f64() && !default.is_f64() => whole(key, real),
            _ => Ok(number.clone().into()),
        },
        (Value::Bool(_), _) => Err(bad_value(key, "must be true or false")),
        (Value::Number(_), _) => Err(bad_value(key, "must be a number in plain digits")),
        _ => Ok(value),
    }
}

fn whole(key: &str, real: f64) -> Result<Value> {
    if real.fract() != 0.0 {
        Err(bad_value(key, &format!("is {real}; it must be a whole number")))
    } else if real.abs() > MAX_SCORE as f64 {
        Err(out_of_range(key, format_args!("{real:e}")))
    } else {
        Ok((real as i64).into())
    }
}
