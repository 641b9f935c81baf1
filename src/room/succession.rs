//! Whether one room can take another's place while its frame and clients run on.

use crate::codec::{Messages, Packed};
use crate::game::wire::{LAYOUT_KEY, Scene, Tailoring};
use crate::game::{ActionOf, EventOf, Game, RoomKind, Terms};
use crate::round::Ruleset;
use crate::status::RobotsDay;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Map;
use std::collections::BTreeMap;

const MAX_DESCRIPTION_BYTES: usize = 1 << 20;

/// What a frame and its clients have been told of a room. Later versions only add fields.
#[derive(Serialize, Deserialize)]
struct Description {
    game: String,
    wire: String,
    kind: RoomKind,
    chairs: usize,
    starts_full: bool,
    /// Each message, such as "request 1 (Bid)", with its length on the `native` wire.
    messages: BTreeMap<String, usize>,
    /// The settings that seated clients cannot be told again.
    #[serde(default)]
    told_once: BTreeMap<String, u32>,
    /// Each packet of a wire that is a layout, with all that a client has built in of it.
    #[serde(default)]
    layout: Option<BTreeMap<String, String>>,
    #[serde(flatten)]
    totals: Totals,
}

/// What the loss limits are held against.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Totals {
    pub(super) house_total: i64,
    pub(super) robots: Option<RobotsDay>,
}

fn description<G: Game>(ruleset: &Ruleset<G>, totals: Totals) -> Description {
    let ways = [("request", ActionOf::<G>::CATALOG), ("event", EventOf::<G>::CATALOG)];
    let mut messages = BTreeMap::from([("the scene".into(), Scene::<G::View>::SIZE)]);
    for (way, catalog) in ways {
        let named = catalog.iter().map(|it| (format!("{way} {} ({})", it.sub, it.name), it.size));
        messages.extend(named);
    }
    let told_once = (ruleset.wire.client.told_once)(&ruleset.rules).into_iter();
    Description {
        game: G::NAME.into(),
        wire: ruleset.wire.name.into(),
        kind: ruleset.terms.kind,
        chairs: ruleset.profile.chairs,
        starts_full: ruleset.profile.min_players == ruleset.profile.chairs,
        messages,
        told_once: told_once.map(|(key, value)| (key.into(), value)).collect(),
        layout: ruleset.wire.sides.outline(),
        totals,
    }
}

pub(super) fn describe<G: Game>(ruleset: &Ruleset<G>, totals: Totals) -> String {
    serde_json::json!(description(ruleset, totals)).to_string()
}

/// Checks that `ruleset` can follow the room that `text` describes, and gives that room's totals.
pub(super) fn check_follows<G: Game>(ruleset: &Ruleset<G>, text: &[u8]) -> Result<Totals> {
    if text.len() > MAX_DESCRIPTION_BYTES {
        return Err(Error::argument("the room's description is over the limit of 1 MiB"));
    }
    let old: Description = serde_json::from_slice(text.strip_suffix(b"\0").unwrap_or(text))
        .map_err(|cause| Error::argument(format!("this is no room's description: {cause}")))?;
    let new = description(ruleset, Totals::default());
    let start = |it: &Description| if it.starts_full { "a full table" } else { "all ready" };
    keep("the game", &old.game, &new.game)?;
    keep("the wire", &old.wire, &new.wire)?;
    keep("the room's kind", old.kind, new.kind)?;
    keep("the chairs", old.chairs, new.chairs)?;
    keep("what starts a round", start(&old), start(&new))?;
    for (key, old_value) in &old.told_once {
        let what = format!("{key:?}, which seated clients cannot be told again,");
        keep(&what, old_value, new.told_once.get(key).unwrap_or(old_value))?;
    }
    if let Some(new_layout) = &new.layout {
        check_layout(ruleset, old.layout, new_layout)?;
    }
    // A stock wire's bytes are fixed by its client, whatever the game's own messages are.
    if G::STOCK_WIRES.iter().all(|wire| wire.name != new.wire) {
        for (name, &old_size) in &old.messages {
            let gone = || Error::rules(format!("a swap cannot change the wire: {name} is gone"));
            let new_size = *new.messages.get(name).ok_or_else(gone)?;
            if new.wire == "native" {
                keep(&format!("the wire's length of {name}"), old_size, new_size)?;
            }
        }
    }
    Ok(old.totals)
}

/// A seated client reads the same structs under the same numbers, whatever fills them.
fn check_layout<G: Game>(
    ruleset: &Ruleset<G>,
    old: Option<BTreeMap<String, String>>,
    new: &BTreeMap<String, String>,
) -> Result<()> {
    let old = match old {
        Some(old) => old,
        None if ruleset.wire.tailoring.file.is_none() => return Ok(()),
        // A version that describes no layout had only the built-in one.
        None => {
            let settings = Map::from_iter([("wire".into(), ruleset.wire.name.into())]);
            let terms = Terms { cell_score: 1, ..ruleset.terms };
            Ruleset::<G>::new(settings, terms, &Tailoring::NONE)?
                .wire
                .sides
                .outline()
                .unwrap_or_default()
        }
    };
    let Some(packet) =
        old.keys().chain(new.keys()).find(|&packet| old.get(packet) != new.get(packet))
    else {
        return Ok(());
    };
    let cause = format!(
        "a swap cannot change the layout of {packet}, which seated clients could not follow; restart the room"
    );
    Err(Error::bad_rule("other_layout", LAYOUT_KEY, cause))
}

fn keep<T: PartialEq + std::fmt::Debug>(what: &str, old: T, new: T) -> Result<()> {
    if old == new {
        return Ok(());
    }
    Err(Error::rules(format!("a swap cannot change {what} from {old:?} to {new:?}")))
}
