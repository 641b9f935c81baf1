//! How each game looks and is typed. The module alone knows its rules.

mod betting;
mod blackjack;
mod doudizhu;
pub mod generic;
mod gomoku;
mod hongzhong;
mod taizhou;
mod tenhalf;

use super::language::Language;
use crate::module::Judge;
use serde_json::{Value, json};

const SCREENS: &[(&str, &dyn Screen)] = &[
    ("blackjack", &blackjack::Blackjack),
    ("gomoku", &gomoku::Gomoku),
    ("hongzhong", &hongzhong::Hongzhong),
    ("tenhalf", &tenhalf::Tenhalf),
    ("doudizhu", &doudizhu::Doudizhu),
    ("taizhou", &taizhou::Taizhou),
];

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
    /// Whether time runs while a person thinks.
    pub has_clock: bool,
}

impl Context {
    /// The name of a chair in a message.
    pub fn name(&self, chair: &Value) -> &str {
        let name = chair.as_u64().and_then(|chair| self.names.get(chair as usize));
        name.map_or("?", String::as_str)
    }

    /// What the module's judge says of one thing, under this table's rules.
    fn ask_judge(&self, key: &str, value: Value) -> Option<Value> {
        let mut rules = self.rules.as_object()?.clone();
        let question = json!({ "game": rules.remove("game"), "rules": rules, key: value });
        serde_json::from_str(&self.judge?.ask(question.to_string().as_bytes()).ok()?).ok()
    }

    /// For a reader of Chinese, the sentence that goes with `code`.
    fn in_chinese(&self, sentences: &[(&str, &str)], code: &str) -> Option<String> {
        let (_, chinese) = sentences.iter().find(|(known, _)| *known == code)?;
        (self.language == Language::Zh).then(|| (*chinese).to_owned())
    }
}

/// What the person to move knows.
pub struct Turn {
    /// The game's view for their seat.
    pub view: Value,
    pub moves: Vec<Value>,
}

impl Turn {
    /// Whether a move of this type is open.
    fn offers(&self, name: &str) -> bool {
        self.moves.iter().any(|action| action["type"] == name)
    }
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

    /// For a replay: what this view's seat alone knows, worded to follow its name.
    fn secret(&self, _context: &Context, _view: &Value) -> Option<String> {
        None
    }

    /// For a replay: whether the events that follow this move say what it was.
    fn narrates(&self, _action: &Value) -> bool {
        true
    }

    /// How the game is played.
    fn rules(&self, _context: &Context) -> Option<String> {
        None
    }

    /// What a refusal's code means, in the person's language.
    fn explain(&self, _context: &Context, _turn: &Turn, _code: &str) -> Option<String> {
        None
    }

    /// Whether people who share a keyboard must look away.
    fn has_secrets(&self, _context: &Context) -> bool {
        true
    }

    /// Whether, for all that a spectator with this view knows, the table may be waiting for a claim
    /// from this chair.
    fn may_claim(&self, _view: &Value, _chair: usize) -> bool {
        false
    }

    /// The letter that asks for a hint.
    fn hint_key(&self) -> &'static str {
        "h"
    }

    /// Whether this view's seat has asked something, and should hear the answer before it moves.
    fn awaits_answer(&self, _view: &Value) -> bool {
        false
    }

    /// The move that tries this password, if one can be tried now and this is not too long.
    fn password_move(&self, _turn: &Turn, _password: &[u8]) -> Option<Value> {
        None
    }
}

fn yes_or_no(line: &str) -> Option<bool> {
    match line {
        "y" | "yes" | "是" | "好" | "同意" | "买" => Some(true),
        "n" | "no" | "否" | "不" | "不同意" | "不买" => Some(false),
        _ => None,
    }
}

/// Whether a JSON list has this chair.
pub fn has_chair(chairs: &Value, chair: usize) -> bool {
    chairs.as_array().is_some_and(|chairs| chairs.iter().any(|it| *it == chair))
}
