//! What a layout file means for a room's rules.

use super::settings::{find_wire, rules_of, take_name};
use crate::game::wire::{LAYOUT_KEY, LayoutFile};
use crate::game::{Game, RulesOf};
use crate::{Error, Result};
use serde_json::{Map, Value};

/// In the rules of a record that was made under a layout file: its limits on a score and a cell.
pub(super) const LIMITS_KEY: &str = "layout_limits";

/// Gives `settings` the file's wire and its client's rules. Returns the rules for that wire's own
/// check, in which those have their stock values.
pub(super) fn lay_under<G: Game>(
    file: &LayoutFile,
    settings: &mut Map<String, Value>,
) -> Result<RulesOf<G>> {
    let blame = |line: crate::game::wire::Line, cause: Error| {
        file.blame(line.fault(cause.code(), cause.message().into()))
    };
    if let Some((game, line)) = file.game.as_ref().filter(|it| it.0 != G::NAME && it.0 != G::TITLE)
    {
        return Err(file.blame(
            line.fault(
                "bad_value",
                format!("\"game\" is {game:?}, but the room plays {}", G::NAME),
            ),
        ));
    }
    let (wire, line) = (file.wire.0.as_str(), file.wire.1);
    find_wire::<G>(wire).map_err(|cause| blame(line, cause))?;
    if let Some(named) = take_name(settings, "wire")?.filter(|named| named != wire) {
        let cause = format!("\"wire\" is {named:?}, but {} starts from {wire:?}", file.name);
        return Err(Error::bad_rule("conflict", "wire", cause));
    }
    settings.insert("wire".into(), wire.into());
    let mut stock = settings.clone();
    for (key, value, line) in &file.rules {
        let stated = settings.get(key).cloned();
        // A table that waits is checked by the client's facts.
        let is_kept = key == "turn_seconds" && stated == Some(0.into());
        let alone = |value: &Value| {
            let settings = [
                ("wire".into(), wire.into()),
                ("bot_delay_ms".into(), 0.into()),
                (key.clone(), value.clone()),
            ];
            rules_of::<G>(Map::from_iter(settings))
                .map(|(rules, wire)| super::settings::settings_of::<G>(&rules, wire))
        };
        let built_in = alone(value).map_err(|cause| blame(*line, cause))?;
        if !is_kept
            && stated.as_ref().map(alone).transpose()?.is_some_and(|stated| stated != built_in)
        {
            let cause = format!(
                "{key:?} must be {value}, which {} says that the client has built in",
                file.name
            );
            return Err(Error::bad_rule("not_on_wire", key, cause));
        }
        if !is_kept {
            settings.insert(key.clone(), value.clone());
            stock.remove(key);
        }
    }
    rules_of::<G>(stock).map(|(rules, _)| rules)
}

/// Takes a record's limits out of its rules, if it has any.
pub(super) fn take_limits(settings: &mut Map<String, Value>) -> Result<Option<[i64; 2]>> {
    let read = |limits| {
        serde_json::from_value::<[i64; 2]>(limits)
            .ok()
            .filter(|it| it.iter().all(|&limit| limit > 0))
    };
    let unreadable = || {
        Error::bad_rule(
            "bad_value",
            LIMITS_KEY,
            format!("{LIMITS_KEY:?} must be two numbers above 0"),
        )
    };
    settings.remove(LIMITS_KEY).map(|limits| read(limits).ok_or_else(unreadable)).transpose()
}

pub(super) fn lacks_file() -> Error {
    Error::bad_rule(
        "no_layout",
        LAYOUT_KEY,
        "these rules were played under a layout file, and this room has none",
    )
}
