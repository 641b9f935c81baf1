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
    let masked = in_force(module, of_file(module, file, None)?.to_string().as_bytes())?;
    Ok(writeln!(io::stdout(), "{masked:#}")?)
}

/// A game's default rules.
pub fn of_game(module: Module, game: &str) -> Result<Value> {
    in_force(module, json!({ "game": game }).to_string().as_bytes())
}

/// The rules that a file puts in force, passwords included, so not for showing. `game` stands in
/// if the file names none.
pub fn of_file(module: Module, file: &Path, game: Option<&str>) -> Result<Value> {
    let load = || {
        let mut text = Vec::new();
        File::open(file)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut text)?;
        ensure!(text.len() as u64 <= MAX_FILE_BYTES, "the file is over the limit of 1 MiB");
        if let Some(game) = game {
            name_game(&mut text, game);
        }
        in_force(module, &text).map(|rules| unmask(rules, &text))
    };
    load().with_context(|| file.display().to_string())
}

/// Puts back the file's passwords, since a room opened with the mask would accept none.
fn unmask(mut rules: Value, text: &[u8]) -> Value {
    let brace = text.iter().position(|&byte| byte == b'{').unwrap_or(0);
    let written: Map<String, Value> = serde_json::from_slice(&text[brace..]).unwrap_or_default();
    for (key, value) in written {
        if rules[&key] == MASK {
            rules[&key] = value;
        }
    }
    rules
}

/// Edits the text and not its parsed form, so that the module still sees a key that is set twice.
fn name_game(text: &mut Vec<u8>, game: &str) {
    let Some(brace) = text.iter().position(|&byte| byte == b'{') else { return };
    let Ok(keys) = serde_json::from_slice::<Map<String, Value>>(&text[brace..]) else { return };
    if !keys.contains_key("game") {
        let entry = format!("\"game\":{}{}", json!(game), if keys.is_empty() { "" } else { "," });
        text.splice(brace + 1..brace + 1, entry.bytes());
    }
}

fn in_force(module: Module, text: &[u8]) -> Result<Value> {
    let rules = Room::open(module, text, Terms::default())?.rules()?;
    ensure!(rules.is_object(), "the module's rules are not a JSON object");
    Ok(rules)
}
