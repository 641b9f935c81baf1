//! The rules as a filter: one JSON question in, one JSON answer out.

use super::GameEntry;
use crate::Error;
use crate::game::wire::Tailoring;
use crate::game::{Answer, Game, Objection, Question, RoomKind, Terms};
use crate::round::{Ruleset, rules_text};
use serde_json::{Map, Value, json};

const MAX_QUESTION_BYTES: usize = 1 << 20;
/// An error may quote the question, which can be far longer than anyone would read.
const MAX_ERROR_CHARS: usize = 300;

impl GameEntry {
    /// Answers a question for one of `games`. A bad question gets an answer too, with `error`.
    pub fn judge(games: &[Self], question: &[u8]) -> Value {
        ask(games, question).unwrap_or_else(|Objection { cause, at }| {
            let error: String = cause.message().chars().take(MAX_ERROR_CHARS).collect();
            match at {
                Some(at) => json!({ "error": error, "at": at }),
                None => json!({ "error": error }),
            }
        })
    }
}

fn ask(games: &[GameEntry], text: &[u8]) -> Answer {
    if text.len() > MAX_QUESTION_BYTES {
        return Err(Error::malformed("the question is over the limit of 1 MiB").into());
    }
    let fields = rules_text::parse_object(text)
        .map_err(|cause| Error::malformed(format!("the question cannot be read: {cause}")))?;
    let mut question = Question { level: None, fields };
    let game = GameEntry::find(games, question.take::<Option<String>>("game")?.as_deref())?;
    let rules = question.take::<Option<_>>("rules")?.unwrap_or_default();
    question.level = question.take("level")?;
    (game.answer)(rules, question)
}

pub(super) fn answer<G: Game>(rules: Map<String, Value>, mut question: Question) -> Answer {
    let ruleset = Ruleset::<G>::new(rules, Terms::new(RoomKind::Score, 1), &Tailoring::NONE)?;
    let answer = G::judge(&ruleset.rules.game, &mut question)?;
    question.finish()?;
    Ok(answer)
}
