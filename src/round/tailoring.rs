//! What a layout file means for a room's rules.

use super::Ruleset;
use super::settings::{find_wire, rules_of, take_name};
use crate::game::wire::{LAYOUT_KEY, LayoutFile, Line};
use crate::game::{Game, RulesOf};
use crate::{Error, Result};
use serde_json::{Map, Value};

/// In the rules of a record that was made under a layout file: its limits on a score and a cell.
pub(super) const LIMITS_KEY: &str = "layout_limits";

/// Gives `settings` the file's wire and its client's rules. Returns the rules for that wire's own
/// check, in which the adjustable ones have their stock values.
pub(super) fn lay_under<G: Game>(
    file: &LayoutFile,
    settings: &mut Map<String, Value>,
) -> Result<RulesOf<G>> {
    let blame =
        |line: Line, cause: Error| file.blame(line.fault(cause.code(), cause.message().into()));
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
    let client = &find_wire::<G>(wire).map_err(|cause| blame(line, cause))?.client;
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
            match client.adjustable_rules.contains(&key.as_str()) {
                true => stock.remove(key),
                false => stock.insert(key.clone(), value.clone()),
            };
        }
    }
    rules_of::<G>(stock).map(|(rules, _)| rules)
}

/// Puts a refusal of the wire's on the line of the file that states the rule, if one does.
pub(super) fn blame_rule(file: Option<&LayoutFile>, cause: Error) -> Error {
    let stated = |file: &LayoutFile| {
        let (.., line) = file.rules.iter().find(|rule| Some(rule.0.as_str()) == cause.key())?;
        Some(file.blame(line.fault(cause.code(), cause.message().into())))
    };
    file.and_then(stated).unwrap_or(cause)
}

/// The largest cell score at which no score outgrows its field. It refuses a room whose own is larger.
pub(super) fn most_cell_score<G: Game>(ruleset: &Ruleset<G>) -> Result<i64> {
    let Ruleset { rules, terms, profile, wire, .. } = ruleset;
    let ([score_limit, cell_limit], file) = (wire.limits(), wire.tailoring.file.as_ref());
    let cells = G::largest_score(&rules.game).max(profile.entry_cells).max(1);
    // A stock client's 32 bits have always been allowed any cell score that they hold.
    let is_narrow =
        score_limit < terms.score_limit && (file.is_some() || score_limit < i32::MAX.into());
    let most = if is_narrow { score_limit / cells } else { i64::MAX };
    let (what, limit, amount) = match terms.cell_score {
        cell if cell > cell_limit && file.is_some() => ("the cell score", cell_limit, cell),
        cell if cell > most => ("scores", score_limit, cell.saturating_mul(cells)),
        _ => return Ok(most),
    };
    let cause = format!("a field for {what} holds up to {limit}, and this room needs {amount}");
    let fault = Line::default().fault("too_small", cause);
    Err(file.into_iter().fold(fault, |fault, file| file.blame(fault)))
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
