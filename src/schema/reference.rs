//! A Markdown page of every key in some schemas.

use super::{COMMON, ORDER};
use serde_json::Value;

const TABLE_HEAD: &str = "| Key | 中文 | Default | Values | Meaning |\n|---|---|---|---|---|\n";

/// A table of the keys that every game has, then a table for each game.
pub fn reference_page(schemas: &[Value]) -> String {
    let mut page = String::new();
    if let Some(first) = schemas.first() {
        let rows = rows(first, |name, key| key[COMMON] == true && name != "wire");
        page += &format!("## Every game\n\n{TABLE_HEAD}{rows}");
    }
    for schema in schemas {
        let name = text(&schema["properties"]["game"]["enum"][0]);
        let rows = rows(schema, |name, key| key[COMMON] != true || name == "wire");
        let title = text(&schema["title"]);
        page += &format!("\n## {name}\n\n`game` is `\"{name}\"` or `\"{title}\"`.\n\n");
        page += &format!("{TABLE_HEAD}{rows}");
    }
    page
}

fn rows(schema: &Value, is_wanted: impl Fn(&str, &Value) -> bool) -> String {
    let keys = schema["properties"].as_object().into_iter().flatten();
    let mut keys: Vec<_> =
        keys.filter(|(name, key)| key[ORDER].is_u64() && is_wanted(name, key)).collect();
    keys.sort_by_key(|(_, key)| key[ORDER].as_u64());
    let row = |(name, key): (&String, &Value)| {
        let (title, meaning) = (text(&key["title"]), text(&key["description"]));
        format!("| `{name}` | {title} | `{}` | {} | {meaning} |\n", key["default"], values(key))
    };
    keys.into_iter().map(row).collect()
}

fn values(key: &Value) -> String {
    if let Some(choices) = key["oneOf"].as_array() {
        let choice = |it: &Value| format!("`{}`: {}", text(&it["const"]), text(&it["description"]));
        return choices.iter().map(choice).collect::<Vec<_>>().join("<br>");
    }
    if let Some(names) = key["enum"].as_array() {
        return names.iter().map(|name| format!("`{}`", text(name))).collect::<Vec<_>>().join(", ");
    }
    match (text(&key["type"]), &key["minimum"], &key["maximum"]) {
        (_, Value::Number(least), Value::Number(most)) => format!("{least} to {most}"),
        ("boolean", ..) => "`true`, `false`".into(),
        ("string", ..) => "Text".into(),
        (kind, ..) => kind.into(),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
