//! The games that one library offers.

use super::layers::Merged;
use super::{AnyRoom, Room};
use crate::codec::{MessageInfo, Messages, Packed};
use crate::game::wire::Scene;
use crate::game::{ActionOf, Answer, EventOf, Game, Question, Terms};
use crate::record::{self, Appraisal, Audit, Lens};
use crate::round::{Ruleset, settings};
use crate::wire::wires_of;
use crate::{Chair, Error, Result};
use serde_json::{Map, Value, json};
use std::sync::Arc;

type OpenRoom = fn(Merged, Terms) -> Result<Arc<dyn AnyRoom>>;
type CustomRules = fn(&str, &[u8]) -> Result<Map<String, Value>>;

/// One game of a module.
#[derive(Clone, Copy)]
pub struct GameEntry {
    /// [`Game::NAME`].
    pub name: &'static str,
    /// [`Game::TITLE`].
    pub title: &'static str,
    /// What its players send.
    pub actions: &'static [MessageInfo],
    /// What its viewers are told.
    pub events: &'static [MessageInfo],
    /// The length of its scene on the `native` wire.
    pub scene_size: usize,
    pub(super) open: OpenRoom,
    pub(super) custom_rules: CustomRules,
    pub(crate) audit: Audit,
    pub(crate) retell: fn(&[u8], Lens) -> Result<String>,
    pub(crate) appraise: fn(&[u8], Chair) -> Result<Appraisal>,
    describe: fn() -> Value,
    pub(super) answer: fn(Map<String, Value>, Question) -> Answer,
}

impl GameEntry {
    /// The entry for `G`.
    pub const fn of<G: Game>() -> Self {
        Self {
            name: G::NAME,
            title: G::TITLE,
            actions: ActionOf::<G>::CATALOG,
            events: EventOf::<G>::CATALOG,
            scene_size: Scene::<G::View>::SIZE,
            open: |Merged { settings, is_turn_stated, tailoring }, terms| {
                let ruleset = Ruleset::<G>::new(settings.clone(), terms, &tailoring)?;
                Ok(Arc::new(Room::new(ruleset, settings, is_turn_stated)))
            },
            custom_rules: super::layers::custom_rules::<G>,
            audit: record::audit::<G>,
            retell: record::retell::<G>,
            appraise: record::appraise::<G>,
            describe: describe::<G>,
            answer: super::judge::answer::<G>,
        }
    }
}

fn describe<G: Game>() -> Value {
    let wires = wires_of::<G>()
        .map(|wire| json!({ "name": wire.name, "default_rules": settings::defaults::<G>(wire) }));
    let wires: Vec<Value> = wires.collect();
    let schema = G::RULES_SCHEMA.and_then(|text| serde_json::from_str::<Value>(text).ok());
    json!({ "name": G::NAME, "title": G::TITLE, "faces": G::CARD_FACES, "wires": wires, "schema": schema })
}

/// A library's identity and games. [`export_module!`](crate::export_module) implements it.
pub trait Module {
    /// The name that it reports.
    const NAME: &'static str;
    /// The version that it reports.
    const VERSION: &'static str;
    /// Its games.
    const GAMES: &'static [GameEntry];
}

impl GameEntry {
    /// The game with this name or title. A module of one game needs no name.
    pub(crate) fn find<'a>(games: &'a [Self], name: Option<&str>) -> Result<&'a Self> {
        let names = || games.iter().map(|game| game.name).collect::<Vec<_>>().join(", ");
        let no_game = |cause| Error::bad_rule("bad_value", "game", cause);
        match (name, games) {
            (None, [only]) => Ok(only),
            (None, _) => Err(no_game(format!("\"game\" is missing; it is one of {}", names()))),
            (Some(name), _) => {
                games.iter().find(|game| game.name == name || game.title == name).ok_or_else(|| {
                    no_game(format!("\"game\" is {name:?}; this module has {}", names()))
                })
            }
        }
    }

    /// The module as `DescribeModule` reports it.
    pub(crate) fn describe_module<M: Module>() -> Value {
        let games: Vec<Value> = M::GAMES.iter().map(|game| (game.describe)()).collect();
        json!({ "name": M::NAME, "version": M::VERSION, "games": games })
    }
}
