//! The module's games, and the presets that it opens.

use crate::module::{Module, Room, Terms};
use anyhow::{Result, ensure};
use include_dir::{Dir, File, include_dir};
use serde_json::{Value, json};

static PRESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets");

pub fn describe(module: Module) -> Result<Value> {
    let described = module.describe()?;
    let with_json_wire = |game: &Value| {
        let wire = game["wires"].as_array()?.iter().find(|wire| wire["name"] == "json")?;
        let title = game.get("title").unwrap_or(&game["name"]);
        let rules = wire.get("default_rules").cloned().unwrap_or_else(|| json!({}));
        Some(
            json!({"name": game["name"], "title": title, "faces": game["faces"], "default_rules": rules, "schema": game["schema"]}),
        )
    };
    let games: Vec<Value> =
        described["games"].as_array().into_iter().flatten().filter_map(with_json_wire).collect();
    ensure!(!games.is_empty(), "the module has no game on the json wire, which browsers need");
    let presets: Vec<Value> = PRESETS.files().filter_map(|file| preset(module, file)).collect();
    Ok(
        json!({"name": described["name"], "version": described["version"], "games": games, "presets": presets}),
    )
}

fn preset(module: Module, file: &File<'_>) -> Option<Value> {
    let mut rules = tablesink::round::read_rules_file(file.contents()).ok()?;
    rules.remove("$schema");
    rules.insert("wire".into(), "json".into());
    let room = Room::open(module, json!(rules).to_string().as_bytes(), Terms::default()).ok()?;
    Some(
        json!({"name": file.path().file_stem()?.to_str()?, "game": room.info().ok()?.game, "rules": rules}),
    )
}
