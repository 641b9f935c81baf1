//! What a browser asks, and how it is refused.

use crate::module::{Failure, Level};
use serde::Deserialize;
use serde_json::{Map, Value, json};

const MAX_NAME_CHARS: usize = 20;
const MAX_CHAT_CHARS: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum Request {
    Hello {
        token: Option<String>,
        name: Option<String>,
    },
    Rename {
        name: String,
    },
    Lobby,
    Create(NewTable),
    Join {
        table: String,
    },
    Sit {
        chair: usize,
    },
    Stand {
        #[serde(default)]
        between_rounds: bool,
    },
    Discard {
        table: String,
    },
    Ready {
        on: bool,
    },
    Bot {
        chair: usize,
        level: Option<Level>,
    },
    Move {
        r#move: Value,
        chair: Option<usize>,
        turn: Option<u32>,
    },
    Ping,
    Hint,
    Ask {
        question: Map<String, Value>,
    },
    Chat {
        text: String,
    },
}

#[derive(Deserialize)]
pub struct NewTable {
    pub rules: Map<String, Value>,
    pub cell_score: Option<i64>,
    pub listed: Option<bool>,
    #[serde(default)]
    pub chair: usize,
    #[serde(default)]
    pub bots: Vec<Level>,
    #[serde(default)]
    pub shared_screen: bool,
}

/// What ties an answer or a refusal to its request.
#[derive(Default, Deserialize)]
pub struct Heading {
    pub t: Option<String>,
    pub id: Option<u64>,
}

pub struct Refusal {
    pub code: &'static str,
    pub cause: String,
    /// The key of the rules that is at fault, and the module's code for it; or null.
    rule: Value,
}

pub type Handled<T = ()> = Result<T, Refusal>;

pub fn refusal(code: &'static str, cause: impl ToString) -> Refusal {
    Refusal { code, cause: cause.to_string(), rule: Value::Null }
}

/// The page words it, in its reader's language and with the rule's name.
pub fn bad_rules(cause: anyhow::Error) -> Refusal {
    let failure = cause.downcast_ref::<Failure>().filter(|it| !it.key.is_empty());
    let rule = json!(failure.map(|it| json!({"key": it.key, "code": it.code})));
    Refusal { rule, ..refusal("bad_rules", cause) }
}

pub fn require(is_met: bool, code: &'static str, cause: &str) -> Handled {
    if is_met { Ok(()) } else { Err(refusal(code, cause)) }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        refusal(if failure.code == "stale_turn" { "stale_turn" } else { "refused" }, failure)
    }
}

impl Refusal {
    pub fn reply(&self, heading: &Heading) -> Value {
        json!({"t": "error", "code": self.code, "cause": self.cause, "request": heading.t, "id": heading.id, "rule": self.rule})
    }
}

/// Control characters, and those that hide or turn round the text beside them.
fn is_unseen(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200B}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

pub fn checked_name(name: &str) -> Handled<String> {
    let name = name.trim();
    let fits = (1..=MAX_NAME_CHARS).contains(&name.chars().count()) && !name.contains(is_unseen);
    require(fits, "bad_name", "a name is 1 to 20 characters, with no control character")?;
    Ok(name.into())
}

pub fn checked_chat(text: &str) -> Handled<String> {
    require(
        text.chars().count() <= MAX_CHAT_CHARS,
        "too_long",
        "a line of chat is at most 200 characters",
    )?;
    let text = text.replace(is_unseen, " ");
    require(!text.trim().is_empty(), "bad_request", "the line is empty")?;
    Ok(text.trim().into())
}
