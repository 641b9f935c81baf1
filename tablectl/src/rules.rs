//! Rules files, and `tablectl rules`.

use crate::module::{Module, Room, Terms};
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

const MAX_FILE_BYTES: u64 = 1 << 20;
/// What a module writes in place of a password.
const MASK: &str = "********";

pub fn run(module: Module, file: &Path) -> Result<()> {
    let rules = of_file(module, file, None)?.to_string();
    let masked = in_force(&Room::open(module, rules.as_bytes(), Terms::default())?)?;
    Ok(writeln!(io::stdout(), "{masked:#}")?)
}

pub fn print_schema(module: Module, game: &str) -> Result<()> {
    let name = of_game(module, game)?["game"].take();
    let description = module.describe()?;
    let mut games = description["games"].as_array().into_iter().flatten();
    let schema = games.find(|game| game["name"] == name).map(|game| &game["schema"]);
    let schema = schema.filter(|schema| schema.is_object());
    let schema = schema.with_context(|| format!("the module has no schema for {name}"))?;
    Ok(writeln!(io::stdout(), "{schema:#}")?)
}

/// A game's default rules.
pub fn of_game(module: Module, game: &str) -> Result<Value> {
    in_force(&Room::open(module, json!({ "game": game }).to_string().as_bytes(), Terms::default())?)
}

/// The rules that a file puts in force, passwords included, so not for showing. `game` stands in
/// if the file names none.
pub fn of_file(module: Module, file: &Path, game: Option<&str>) -> Result<Value> {
    let load = || {
        let mut text = Vec::new();
        File::open(file)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut text)?;
        ensure!(text.len() as u64 <= MAX_FILE_BYTES, "the file is over the limit of 1 MiB");
        // The module reads the file itself, and words any fault in it.
        let written = tablesink::round::read_rules_file(&text).unwrap_or_default();
        let base =
            game.filter(|_| !written.contains_key("game")).map(|game| json!({ "game": game }));
        let room = Room::open_over(module, base.as_ref(), &text, Terms::default())?;
        in_force(&room).map(|rules| unmask(rules, written))
    };
    load().with_context(|| file.display().to_string())
}

/// Puts back the file's passwords, since a room opened with the mask would accept none.
fn unmask(mut rules: Value, written: Map<String, Value>) -> Value {
    for (key, value) in written {
        if rules[&key] == MASK {
            rules[&key] = value;
        }
    }
    rules
}

fn in_force(room: &Room) -> Result<Value> {
    let rules = room.rules()?;
    ensure!(rules.is_object(), "the module's rules are not a JSON object");
    Ok(rules)
}
