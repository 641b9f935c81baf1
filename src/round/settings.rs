//! Between a file's settings, which are keys and JSON values, and the rules that they stand for.

use super::rules_text::plain;
use super::setting::{as_kind_of, bad_value, out_of_range, unknown_key};
use crate::game::wire::WireOf;
use crate::game::{Game, Rules, RulesOf, TableRules};
use crate::wire::wires_of;
use crate::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// As [`Game::ADDED_RULES`], for the keys that every game has.
const ADDED_TABLE_RULES: &str =
    r#"{"cap_wins": false, "play_out_leaves": false, "draw_opener": false, "robot_loss_limit": 0}"#;

/// Lays a file's settings over the defaults of the wire that they name.
pub(super) fn rules_of<G: Game>(
    mut settings: Map<String, Value>,
) -> Result<(RulesOf<G>, &'static WireOf<G>)> {
    if let Some(name) = take_name(&mut settings, "game")?
        && name != G::NAME
        && name != G::TITLE
    {
        return Err(bad_value("game", &format!("is {name:?}, not {:?}", G::NAME)));
    }
    // Editors find a file's schema by this key.
    settings.remove("$schema");
    let wire = find_wire::<G>(take_name(&mut settings, "wire")?.as_deref().unwrap_or("native"))?;
    let mut merged = defaults::<G>(wire);
    for (key, value) in settings {
        let default = merged.get(&key).ok_or_else(|| unknown_key::<G>(&key, merged.keys()))?;
        if *default == value {
            continue;
        }
        let value = as_kind_of(default, &key, value)?;
        // If the rule's type refuses a number, serde would answer "expected u8".
        let number = value.as_number().filter(|_| default.is_number()).cloned();
        // A name may be in any case, but other text, such as a password, stays as it is.
        let as_name = value.as_str().map(|text| plain(text).into());
        // Read after each key, because serde's own error does not say which key was wrong.
        let mut try_value = |value| {
            merged.insert(key.clone(), value);
            read::<G>(&merged).map(drop)
        };
        try_value(value).or_else(|cause| as_name.map_or(Err(cause), try_value)).map_err(
            |cause| match number {
                Some(number) => out_of_range(&key, number),
                None => Error::bad_rule("bad_value", &key, format!("{key:?}: {cause}")),
            },
        )?;
    }
    let rules = read::<G>(&merged).map_err(|cause| Error::rules(cause.to_string()))?;
    rules.table.check()?;
    if rules.table.reveal_seed && !wire.client.takes_proof {
        let name = wire.name;
        return Err(Error::bad_rule(
            "not_on_wire",
            "reveal_seed",
            format!("\"reveal_seed\" needs a message that the {name} wire lacks"),
        ));
    }
    Ok((rules, wire))
}

/// Every key with its default on this wire.
pub(crate) fn defaults<G: Game>(wire: &WireOf<G>) -> Map<String, Value> {
    let plain = Rules { table: TableRules::default(), game: G::Rules::default() };
    let mut settings = settings_of::<G>(&plain, wire);
    let brought: Map<String, Value> =
        serde_json::from_str(wire.client.default_rules).expect("a wire's defaults are not JSON");
    settings.extend(brought);
    settings
}

/// The keys that older records lack, with the values under which those were played.
pub(crate) fn added<G: Game>() -> Map<String, Value> {
    let read = |text| -> Map<String, Value> {
        serde_json::from_str(text).expect("a game's added rules are not a JSON object")
    };
    [ADDED_TABLE_RULES, G::ADDED_RULES].into_iter().flat_map(read).collect()
}

/// The rules as a file would state them.
pub(super) fn settings_of<G: Game>(rules: &RulesOf<G>, wire: &WireOf<G>) -> Map<String, Value> {
    let mut settings = object_of(&rules.game);
    settings.extend(object_of(&rules.table));
    settings.insert("game".into(), G::NAME.into());
    settings.insert("wire".into(), wire.name.into());
    settings
}

fn read<G: Game>(settings: &Map<String, Value>) -> serde_json::Result<RulesOf<G>> {
    Ok(Rules { table: part_of(settings)?, game: part_of(settings)? })
}

/// Reads the keys that belong to `T`.
fn part_of<T: Default + Serialize + DeserializeOwned>(
    settings: &Map<String, Value>,
) -> serde_json::Result<T> {
    let mut part = object_of(&T::default());
    for (key, slot) in &mut part {
        if let Some(value) = settings.get(key) {
            slot.clone_from(value);
        }
    }
    serde_json::from_value(part.into())
}

fn object_of(rules: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(rules) {
        Ok(Value::Object(settings)) => settings,
        _ => panic!("a game's rules must be a struct with named fields"),
    }
}

pub(crate) fn find_wire<G: Game>(name: &str) -> Result<&'static WireOf<G>> {
    wires_of::<G>().find(|wire| wire.name == name).ok_or_else(|| {
        let names = wires_of::<G>().map(|wire| wire.name).collect::<Vec<_>>().join(", ");
        bad_value("wire", &format!("is {name:?}; {} has {names}", G::NAME))
    })
}

pub(crate) fn take_name(settings: &mut Map<String, Value>, key: &str) -> Result<Option<String>> {
    match settings.remove(key) {
        None => Ok(None),
        Some(Value::String(name)) => Ok(Some(plain(&name))),
        Some(_) => Err(bad_value(key, "must be a name in quotes")),
    }
}
