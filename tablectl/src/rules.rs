//! Rules files, and `tablectl rules`.

mod command;
mod installed;

pub use command::{Options, run};

use crate::module::{Module, Room, Terms};
use crate::room_files::RoomFiles;
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

/// What a module writes in place of a password.
const MASK: &str = "********";

fn print_schema(module: Module, game: &str) -> Result<()> {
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

/// The rules that files put in force, passwords included, so not for showing.
pub fn of_files(module: Module, files: &RoomFiles) -> Result<Value> {
    in_force(&files.open(module)?).map(|rules| unmask(rules, files.written.clone()))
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
