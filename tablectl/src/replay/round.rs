//! A recorded round, and the part of it that one viewer may see.

use crate::module::{Records, Viewer};
use crate::rounds::{Found, Points};
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

/// What anyone at the table knew. A field that is not listed reaches only the view of all cards.
const PUBLIC_FIELDS: [&str; 10] = [
    "game",
    "module",
    "room",
    "table_id",
    "scale",
    "time",
    "round",
    "cell_score",
    "commitment",
    "seed_chosen",
];
const PUBLIC_SEAT_FIELDS: [&str; 3] = ["chair", "user", "bot"];
const SECRET_FIELDS: [&str; 6] = ["rules", "terms", "seats", "seed", "entropy", "draws"];

pub const IDLE_SAVE: &str = "it was saved between rounds, so it has no moves";

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn pick(object: &Value, keys: &[&str]) -> Map<String, Value> {
    keys.iter().filter_map(|&key| Some((key.to_owned(), object.get(key)?.clone()))).collect()
}

pub struct Round {
    pub file: String,
    pub line: u64,
    pub text: Vec<u8>,
    pub fields: Value,
}

impl Round {
    pub fn new(found: &Found<'_>) -> Result<Self> {
        ensure!(!found.round.seats.is_empty(), IDLE_SAVE);
        let text = found.record.context("it has no record")?;
        let fields = serde_json::from_slice(text).context("it is not JSON")?;
        Ok(Self { file: found.file.to_owned(), line: found.line, text: text.to_vec(), fields })
    }

    pub fn number(&self, key: &str) -> Option<u32> {
        self.fields[key].as_u64()?.try_into().ok()
    }

    /// A stored amount as the frame shows it.
    pub fn points(&self, amount: &Value) -> Points {
        let unit = Points::unit(self.number("scale").unwrap_or(1)).unwrap_or_default();
        unit.times(amount.as_i64().unwrap_or(0))
    }

    pub fn seats(&self) -> &[Value] {
        items(&self.fields["seats"])
    }

    pub fn seat(&self, chair: u16) -> Option<&Value> {
        self.seats().iter().find(|seat| seat["chair"] == chair)
    }

    pub fn chair_of(&self, user: u32) -> Option<u16> {
        self.seats().iter().find(|seat| seat["user"] == user)?["chair"].as_u64()?.try_into().ok()
    }

    pub fn settlements(&self) -> &[Value] {
        items(&self.fields["settlements"])
    }

    /// The public facts and the recorded outcome.
    pub fn summary(&self) -> Value {
        let mut summary = Value::Object(pick(&self.fields, &PUBLIC_FIELDS));
        summary["file"] = self.file.as_str().into();
        summary["line"] = self.line.into();
        summary["seats"] = self.seats().iter().map(|it| pick(it, &PUBLIC_SEAT_FIELDS)).collect();
        summary["settlements"] = self.settlements().into();
        summary
    }
}

pub struct Replay<'a> {
    pub round: &'a Round,
    pub viewer: Viewer,
    pub steps: Vec<Value>,
    /// As recorded, whether or not the rules still reach them.
    pub settlements: &'a [Value],
    /// Why the steps stop early. It may name a card.
    pub error: Option<String>,
}

impl<'a> Replay<'a> {
    pub fn of(round: &'a Round, records: Records, viewer: Viewer) -> Self {
        let (mut steps, error) = match records.replay(&round.text, viewer) {
            Ok(replay) => {
                (items(&replay["steps"]).to_vec(), replay["error"].as_str().map(str::to_owned))
            }
            Err(failure) => (Vec::new(), Some(failure.to_string())),
        };
        let mut settlements = round.settlements();
        if let Viewer::Seat(chair) = viewer {
            // A leaver saw nothing after leaving.
            let is_own = |it: &Value| it["chair"] == chair;
            let left = steps.iter().position(|step| step["kind"] == "leave" && is_own(step));
            steps.truncate(left.map_or(usize::MAX, |index| index + 1));
            let written = settlements.iter().position(|it| items(&it["seats"]).iter().any(is_own));
            settlements = written.map_or(settlements, |index| &settlements[..=index]);
        }
        if viewer != Viewer::AllCards {
            steps.retain(was_noticed);
        }
        Self { round, viewer, steps, settlements, error }
    }

    /// The cause of an early stop, as far as this viewer may know it.
    pub fn shown_error(&self) -> Option<&str> {
        let cause = self.error.as_deref()?;
        Some(if self.viewer == Viewer::AllCards { cause } else { "the record does not replay" })
    }

    pub fn to_json(&self) -> Value {
        let mut out = self.round.summary();
        out["viewer"] = match self.viewer {
            Viewer::Seat(chair) => json!(chair),
            Viewer::Spectator => json!("spectator"),
            Viewer::AllCards => json!("all"),
        };
        if self.viewer == Viewer::AllCards {
            pick(&self.round.fields, &SECRET_FIELDS)
                .into_iter()
                .for_each(|(key, it)| out[key] = it);
        }
        out["settlements"] = self.settlements.into();
        out["steps"] = self.steps.as_slice().into();
        out["error"] = self.shown_error().into();
        out
    }
}

/// Another seat's move that sent this viewer nothing is a secret, even as a time.
fn was_noticed(step: &Value) -> bool {
    !items(&step["events"]).is_empty()
        || !step["move"].is_null()
        || !matches!(step["kind"].as_str(), Some("player" | "bot" | "timeout"))
}
