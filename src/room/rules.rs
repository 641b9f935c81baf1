//! A rules file's keys: those of every table, and the game's own.

use super::rules_text::plain;
use super::setting::{as_kind_of, unknown_key};
use crate::game::{Game, Level, MAX_SCORE};
use crate::wire::{Wire, wires_of};
use crate::{Error, Result, check_range};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// As [`Game::ADDED_RULES`], for the keys that every game has.
const ADDED_TABLE_RULES: &str =
    r#"{"cap_wins": false, "play_out_leaves": false, "draw_opener": false}"#;

/// The language of the few lines of text that a table shows its people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(any(test, feature = "schema"), derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Language {
    /// Chinese.
    Zh,
    /// English.
    En,
}

/// The keys that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(any(test, feature = "schema"), derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableRules {
    /// The time for a move.
    #[cfg_attr(
        any(test, feature = "schema"),
        schemars(title = "每步时限（秒）", range(min = 1, max = 3600))
    )]
    pub turn_seconds: u32,
    /// How many timeouts in a row put a seat on autoplay; 0 for never.
    #[cfg_attr(
        any(test, feature = "schema"),
        schemars(title = "超时几次后托管", range(min = 0, max = 100))
    )]
    pub autoplay_after_timeouts: u8,
    /// The bot that plays seats on autoplay.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "托管水平"))]
    pub autoplay_level: Level,
    /// The bot that plays for a frame's robots.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "机器人水平"))]
    pub robot_level: Level,
    /// How long a bot or a robot waits before it moves, on autoplay too.
    /// It must be shorter than a turn.
    #[cfg_attr(
        any(test, feature = "schema"),
        schemars(title = "机器人停顿（毫秒）", range(min = 0, max = 3_599_999))
    )]
    pub bot_delay_ms: u32,
    /// Once the house has lost this much, across restarts too, it starts no more rounds against
    /// itself; 0 for no limit. Rounds in play finish, so the loss can pass the limit.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "系统亏损上限", range(min = 0, max = MAX_SCORE)))]
    pub house_loss_limit: i64,
    /// In a gold room, whether nobody wins more from other seats than they had at the start.
    /// The losers then pay that much less.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "金币房：赢分不超过本金"))]
    pub cap_wins: bool,
    /// In a gold room, whether a leaver wins nothing, and bots finish a round that a leave would
    /// cancel.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "金币房：逃跑后代打结算"))]
    pub play_out_leaves: bool,
    /// In a gold room, whether the bank, the first bid or the first stone is drawn by lot in each
    /// round, whatever the game's own keys say.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "金币房：每局抽签定庄"))]
    pub draw_opener: bool,
    /// Whether a player may show their hand to those who watch them.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "允许旁观看牌"))]
    pub lookon_hands: bool,
    /// Whether a round's seed is sent to the whole table at its end, so that players can check the
    /// deal at once. It shows folded hands. Otherwise the seed goes only into the record.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "局后公开种子"))]
    pub reveal_seed: bool,
    /// The language of the table's own lines of text.
    #[cfg_attr(any(test, feature = "schema"), schemars(title = "提示语言"))]
    pub language: Language,
}

impl Default for TableRules {
    fn default() -> Self {
        Self {
            turn_seconds: 30,
            autoplay_after_timeouts: 2,
            autoplay_level: Level::Normal,
            robot_level: Level::Normal,
            bot_delay_ms: 800,
            house_loss_limit: 0,
            cap_wins: true,
            play_out_leaves: true,
            draw_opener: true,
            lookon_hands: true,
            reveal_seed: false,
            language: Language::Zh,
        }
    }
}

impl TableRules {
    fn check(&self) -> Result<()> {
        check_range("turn_seconds", self.turn_seconds, 1..=3600)?;
        check_range("autoplay_after_timeouts", self.autoplay_after_timeouts, 0..=100)?;
        check_range("house_loss_limit", self.house_loss_limit, 0..=MAX_SCORE)?;
        let Self { bot_delay_ms, turn_seconds, .. } = *self;
        if bot_delay_ms < turn_seconds * 1000 {
            return Ok(());
        }
        Err(Error::rules(format!(
            "\"bot_delay_ms\" is {bot_delay_ms}; it must be shorter than the {turn_seconds} s of \"turn_seconds\""
        )))
    }
}

/// A room's rules.
pub struct Rules<G: Game> {
    /// The keys that every game has.
    pub table: TableRules,
    /// The game's own keys.
    pub game: G::Rules,
}

impl<G: Game> Rules<G> {
    /// Lays a file's settings over the defaults of the wire that they name.
    pub(super) fn from_settings(
        mut settings: Map<String, Value>,
    ) -> Result<(Self, &'static dyn Wire<G>)> {
        if let Some(name) = take_name(&mut settings, "game")?
            && name != G::NAME
            && name != G::TITLE
        {
            return Err(Error::rules(format!("\"game\" is {name:?}, not {:?}", G::NAME)));
        }
        // Editors find a file's schema by this key.
        settings.remove("$schema");
        let wire = find_wire(take_name(&mut settings, "wire")?.as_deref().unwrap_or("native"))?;
        let mut merged = Self::defaults(wire);
        for (key, value) in settings {
            let default =
                merged.get(&key).ok_or_else(|| unknown_key(&key, G::NAME, merged.keys()))?;
            let value = as_kind_of(default, &key, value)?;
            // If the rule's type refuses a number, serde would answer "expected u8".
            let number = value.as_number().filter(|_| default.is_number()).cloned();
            // A name may be in any case, but other text, such as a password, stays as it is.
            let as_name = value.as_str().map(|text| plain(text).into());
            // Read after each key, because serde's own error does not say which key was wrong.
            let mut try_value = |value| {
                merged.insert(key.clone(), value);
                Self::read(&merged).map(drop)
            };
            try_value(value).or_else(|cause| as_name.map_or(Err(cause), try_value)).map_err(
                |cause| match number {
                    Some(number) => {
                        Error::rules(format!("{key:?} is {number}, which is out of range"))
                    }
                    None => Error::rules(format!("{key:?}: {cause}")),
                },
            )?;
        }
        let rules = Self::read(&merged).map_err(|cause| Error::rules(cause.to_string()))?;
        rules.table.check()?;
        if rules.table.reveal_seed && !wire.carries_proof() {
            let name = wire.name();
            return Err(Error::rules(format!(
                "\"reveal_seed\" needs a message that the {name} wire lacks"
            )));
        }
        Ok((rules, wire))
    }

    /// Every key with its default on this wire.
    pub(crate) fn defaults(wire: &dyn Wire<G>) -> Map<String, Value> {
        let plain = Self { table: TableRules::default(), game: G::Rules::default() };
        let mut settings = plain.to_settings(wire);
        let brought: Map<String, Value> =
            serde_json::from_str(wire.default_rules()).expect("a wire's defaults are not JSON");
        settings.extend(brought);
        settings
    }

    /// The keys that older records lack, with the values under which those were played.
    pub(crate) fn added() -> Map<String, Value> {
        let read = |text| -> Map<String, Value> {
            serde_json::from_str(text).expect("a game's added rules are not a JSON object")
        };
        [ADDED_TABLE_RULES, G::ADDED_RULES].into_iter().flat_map(read).collect()
    }

    /// The rules as a file would state them.
    pub(crate) fn to_settings(&self, wire: &dyn Wire<G>) -> Map<String, Value> {
        let mut settings = object_of(&self.game);
        settings.extend(object_of(&self.table));
        settings.insert("game".into(), G::NAME.into());
        settings.insert("wire".into(), wire.name().into());
        settings
    }

    fn read(settings: &Map<String, Value>) -> serde_json::Result<Self> {
        Ok(Self { table: part_of(settings)?, game: part_of(settings)? })
    }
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

pub(super) fn find_wire<G: Game>(name: &str) -> Result<&'static dyn Wire<G>> {
    wires_of::<G>().find(|wire| wire.name() == name).ok_or_else(|| {
        let names = wires_of::<G>().map(Wire::name).collect::<Vec<_>>().join(", ");
        Error::rules(format!("\"wire\" is {name:?}; {} has {names}", G::NAME))
    })
}

pub(super) fn take_name(settings: &mut Map<String, Value>, key: &str) -> Result<Option<String>> {
    match settings.remove(key) {
        None => Ok(None),
        Some(Value::String(name)) => Ok(Some(plain(&name))),
        Some(_) => Err(Error::rules(format!("\"{key}\" must be a name in quotes"))),
    }
}
