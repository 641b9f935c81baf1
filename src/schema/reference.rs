//! A Markdown page of every key in some schemas.

use super::{COMMON, ORDER};
use serde_json::Value;

/// A table of the keys that every game has, then a table for each game.
pub fn reference_page(schemas: &[Value]) -> String {
    let mut page = String::new();
    if let Some(first) = schemas.first() {
        page += &format!("## Every game\n\n{}", table(first, true));
    }
    for schema in schemas {
        let keys = &schema["properties"];
        let (name, title) = (text(&keys["game"]["enum"][0]), text(&schema["title"]));
        let (wires, table) = (names(&keys["wire"]), table(schema, false));
        page += &format!("\n## {name}\n\n`{title}`. Wires: {wires}.\n\n{table}");
    }
    page
}

fn table(schema: &Value, is_common: bool) -> String {
    let mut keys: Vec<_> = schema["properties"].as_object().into_iter().flatten().collect();
    keys.retain(|(name, key)| {
        key[ORDER].is_u64() && *name != "wire" && (key[COMMON] == true) == is_common
    });
    keys.sort_by_key(|(_, key)| key[ORDER].as_u64());
    let mut table = "| Key | Default (range) | Meaning |\n|---|---|---|\n".to_owned();
    for (index, (name, key)) in keys.iter().enumerate() {
        let range = match (&key["minimum"], &key["maximum"]) {
            (Value::Number(least), Value::Number(most)) => format!(" ({least}–{most})"),
            _ => String::new(),
        };
        let has_same = |other: &Value| key["oneOf"].is_array() && other["oneOf"] == key["oneOf"];
        let choices = match keys[..index].iter().find(|(_, other)| has_same(other)) {
            Some((earlier, _)) => format!(" Values as for `{earlier}`."),
            None => choices(key),
        };
        let (title, meaning) = (text(&key["title"]), text(&key["description"]));
        table +=
            &format!("| `{name}` {title} | `{}`{range} | {meaning}{choices} |\n", key["default"]);
    }
    table
}

fn choices(key: &Value) -> String {
    let choice = |it: &Value| format!("<br>`{}`: {}", text(&it["const"]), text(&it["description"]));
    match key["oneOf"].as_array() {
        Some(choices) => choices.iter().map(choice).collect(),
        None if key["enum"].is_array() => format!("<br>{}", names(key)),
        None => String::new(),
    }
}

fn names(key: &Value) -> String {
    let names = key["enum"].as_array().into_iter().flatten();
    names.map(|name| format!("`{}`", text(name))).collect::<Vec<_>>().join(", ")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
