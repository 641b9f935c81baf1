//! A rules file's keys: those of every table, and the game's own.

use super::{Game, Level, MAX_SCORE};
use crate::{Error, Result, check_range};
use serde::{Deserialize, Serialize};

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
    pub(crate) fn check(&self) -> Result<()> {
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

/// The rules of a table of `G`.
pub type RulesOf<G> = Rules<<G as Game>::Rules>;

/// A table's rules, where `R` is its game's [`Game::Rules`].
pub struct Rules<R> {
    /// The keys that every game has.
    pub table: TableRules,
    /// The game's own keys.
    pub game: R,
}
