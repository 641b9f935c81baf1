//! The JSON Schema of a game's rules files, made from its types, and a reference page made from that.
//!
//! Derive `schemars::JsonSchema` for the game's rules in tests only, have a test write
//! [`generate`]'s text to a file, and name that file in [`Game::RULES_SCHEMA`]. The shipped library
//! then carries the text, and not the generator.

mod reference;
#[cfg(all(test, feature = "all-games"))]
mod tests;

pub use reference::reference_page;

use crate::game::wire::WireOf;
use crate::game::{Game, TableRules};
use crate::round::settings;
use crate::wire::wires_of;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Map, Value, json};

/// A key's place in a form or a page, since a JSON object has no order.
const ORDER: &str = "x-order";
/// Marks the keys that every game has.
const COMMON: &str = "x-common";

/// The schema of a whole rules file for `G`, as the text of a file.
pub fn generate<G: Game<Rules: JsonSchema>>() -> String {
    let wires: Vec<&WireOf<G>> = wires_of::<G>().collect();
    let wire = json!({
        "title": "协议",
        "description": "The form of the messages. A stock wire brings its own defaults.",
        "type": "string",
        "enum": wires.iter().map(|wire| wire.name).collect::<Vec<_>>(),
    });
    let mut common = vec![("wire".to_owned(), wire)];
    common.extend(keys_of::<TableRules>());
    common.iter_mut().for_each(|(_, key)| key[COMMON] = true.into());

    let defaults = settings::defaults::<G>(wires[0]);
    let mut properties = Map::new();
    for (order, (name, mut key)) in keys_of::<G::Rules>().into_iter().chain(common).enumerate() {
        key[ORDER] = order.into();
        key["default"] = defaults[&name].clone();
        properties.insert(name, key);
    }
    let game = json!({ "title": "游戏", "type": "string", "enum": [G::NAME, G::TITLE] });
    properties.insert("game".into(), game);
    properties.insert("$schema".into(), json!({ "type": "string" }));
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": G::TITLE,
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
        // So that Visual Studio Code takes what a room takes.
        "allowComments": true,
        "allowTrailingCommas": true,
    });
    format!("{schema:#}\n")
}

/// The fields of `T` with their schemas, in the order of their declaration.
fn keys_of<T: JsonSchema + Default + Serialize>() -> Vec<(String, Value)> {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    let Value::Object(keys) = schema["properties"].take() else { return Vec::new() };
    let mut keys: Vec<(String, Value)> = keys.into_iter().collect();
    let declared = serde_json::to_string(&T::default()).unwrap_or_default();
    keys.sort_by_key(|(name, _)| declared.find(&format!("\"{name}\":")));
    keys.iter_mut().for_each(|(_, key)| tidy(key));
    keys
}

/// Drops what only Rust cares about: the width of an integer, and a comment's line ends.
fn tidy(key: &mut Value) {
    let Some(key) = key.as_object_mut() else { return };
    key.remove("format");
    if let Some(Value::String(description)) = key.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    if let Some(Value::Array(choices)) = key.get_mut("oneOf") {
        choices.iter_mut().for_each(tidy);
    }
}
