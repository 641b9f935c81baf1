//! Questions put to a game's rules away from any table.

use super::Level;
use crate::{Error, Result};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// A question for [`Game::judge`](super::Game::judge), without its `game`, `rules` and `level`.
pub struct Question {
    /// The bot to ask for a hint. Without it, no hint is computed.
    pub level: Option<Level>,
    pub(crate) fields: Map<String, Value>,
}

impl Question {
    /// Whether the question has this field.
    pub fn has(&self, name: &str) -> bool {
        self.fields.contains_key(name)
    }

    /// Takes a field. One that is missing reads as null, which suits an `Option`.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        let is_there = self.has(name);
        serde_json::from_value(self.fields.remove(name).unwrap_or_default()).map_err(|cause| {
            Error::malformed(match is_there {
                true => format!("\"{name}\": {cause}"),
                false => format!("\"{name}\" is missing"),
            })
        })
    }

    /// Takes a list of moves, written as an array or as one string with spaces between them.
    pub fn take_moves(&mut self, name: &str) -> Result<Vec<String>> {
        match self.fields.get(name) {
            Some(Value::String(_)) => {
                Ok(self.take::<String>(name)?.split_whitespace().map(String::from).collect())
            }
            _ => self.take(name),
        }
    }

    /// Refuses a field that was not taken, since a misspelt one would change the answer silently.
    pub fn finish(&self) -> Result<()> {
        match self.fields.keys().next() {
            Some(name) => {
                Err(Error::malformed(format!("{name:?} is not a field of this question")))
            }
            None => Ok(()),
        }
    }
}

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    /// What is wrong.
    pub cause: Error,
    /// The index of the move that is wrong, if it is a move.
    pub at: Option<usize>,
}

impl Objection {
    /// For `map_err`: pins an error on the move with this index.
    pub fn at(index: usize) -> impl Fn(Error) -> Self {
        move |cause| Self { cause, at: Some(index) }
    }
}

impl From<Error> for Objection {
    fn from(cause: Error) -> Self {
        Self { cause, at: None }
    }
}

/// A JSON object, or why there is none.
pub type Answer = std::result::Result<Value, Objection>;
