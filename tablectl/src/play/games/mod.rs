//! How each game looks and is typed. The module alone knows its rules.

mod doudizhu;
pub mod generic;
mod taizhou;

use super::language::Language;
use crate::module::Judge;
use serde_json::Value;

const SCREENS: &[(&str, &dyn Screen)] =
    &[("doudizhu", &doudizhu::Doudizhu), ("taizhou", &taizhou::Taizhou)];

pub fn screen_for(game: &str) -> &'static dyn Screen {
    SCREENS.iter().find(|(name, _)| *name == game).map_or(&generic::Generic, |(_, screen)| *screen)
}

/// What stays the same while people sit at the table.
pub struct Context {
    pub language: Language,
    /// What each taken chair is called.
    pub names: Vec<String>,
    pub rules: Value,
    pub judge: Option<Judge>,
}

impl Context {
    /// The name of a chair in a message.
    pub fn name(&self, chair: &Value) -> &str {
        let name = chair.as_u64().and_then(|chair| self.names.get(chair as usize));
        name.map_or("?", String::as_str)
    }
}

/// What the person to move knows.
pub struct Turn {
    /// The game's view for their seat.
    pub view: Value,
    pub moves: Vec<Value>,
}

/// One game at the terminal. Views, events and moves are spelled as on the json wire.
pub trait Screen {
    /// The table as the person to move sees it.
    fn show(&self, context: &Context, turn: &Turn) -> String;
    /// A public event in words, if it is worth telling. `view` is the public view after it.
    fn narrate(&self, context: &Context, event: &Value, view: &Value) -> Option<String>;
    /// What to ask for.
    fn prompt(&self, context: &Context, turn: &Turn) -> String;
    /// The move that a typed line means, or why it means none. The table judges it.
    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String>;
    /// A move in words.
    fn describe(&self, context: &Context, turn: &Turn, action: &Value) -> String;
    /// How to type moves.
    fn help(&self, context: &Context) -> String;

    /// How the game is played.
    fn rules(&self, _context: &Context) -> Option<String> {
        None
    }

    /// The table's cause for refusing a move, in the person's language.
    fn explain(&self, _context: &Context, _turn: &Turn, _cause: &str) -> Option<String> {
        None
    }

    /// Whether people who share a keyboard must look away.
    fn has_secrets(&self) -> bool {
        true
    }
}

/// Whether a JSON list has this chair.
fn has_chair(chairs: &Value, chair: usize) -> bool {
    chairs.as_array().is_some_and(|chairs| chairs.iter().any(|it| *it == chair))
}
