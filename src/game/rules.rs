//! A rules file's keys: those of every table, and the game's own.

use super::{Game, Level, MAX_SCORE};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Declares a game's rules: for each key its Chinese title, type, default and any range, once.
///
/// It makes the struct, its `Default`, and `check_ranges`. Under the `cfg` in `schema_if`, which
/// may be left out, it also derives `schemars::JsonSchema`, with the same titles and ranges. `zero`
/// says in Chinese what 0 stands for, which a form shows beside the title.
///
/// ```
/// tablesink::rule_keys! {
///     /// A room's rules.
///     pub struct Rules, schema_if(test) {
///         /// Chairs at each table.
///         chairs "座位数": usize = 4, 2..=6;
///         /// The most that a stake is multiplied by; 0 for no limit.
///         max_multiplier "倍数上限": u32 = 0, 0..=64, zero "不限";
///         /// Whether aces are high.
///         aces_high "A 最大": bool = true;
///     }
/// }
/// let refusal = Rules { chairs: 7, ..Rules::default() }.check_ranges().unwrap_err();
/// assert_eq!((refusal.code(), refusal.key()), ("out_of_range", Some("chairs")));
/// ```
#[macro_export]
macro_rules! rule_keys {
    ($(#[$about:meta])* $visibility:vis struct $name:ident { $($keys:tt)* }) => {
        $crate::rule_keys! { $(#[$about])* $visibility struct $name, schema_if(any()) { $($keys)* } }
    };
    (
        $(#[$about:meta])*
        $visibility:vis struct $name:ident, schema_if($has_schema:meta) {$(
            $(#[$about_key:meta])*
            $key:ident $title:literal: $kind:ty = $default:expr
                $(, $least:tt..=$most:expr $(, zero $zero:literal)?)?;
        )*}
    ) => {
        #[cfg_attr($has_schema, derive(schemars::JsonSchema))]
        $(#[$about])*
        $visibility struct $name {$(
            $(#[$about_key])*
            #[cfg_attr($has_schema, schemars(
                title = $title
                $(, range(min = $least, max = $most) $(, extend("x-zero" = $zero))?)?
            ))]
            pub $key: $kind,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl $name {
            /// Each key with its title.
            #[allow(dead_code, reason = "a game's own titles are read from its schema")]
            pub const TITLES: &[(&str, &str)] = &[$((stringify!($key), $title)),*];

            /// Refuses the first key that is out of its range.
            pub fn check_ranges(&self) -> $crate::Result<()> {
                $($($crate::check_range(stringify!($key), self.$key, $least..=$most)?;)?)*
                Ok(())
            }
        }
    };
}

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

rule_keys! {
    /// The keys that every game has.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[non_exhaustive]
    pub struct TableRules, schema_if(any(test, feature = "schema")) {
        /// The time for a move. At 0 the table waits, and no other clock runs either. That is the
        /// default in a private room of points.
        turn_seconds "每步时限（秒）": u32 = 30, 0..=3600, zero "不限时";
        /// How many timeouts in a row put a seat on autoplay; 0 for never.
        autoplay_after_timeouts "超时几次后托管": u8 = 2, 0..=100, zero "从不";
        /// The bot that plays seats on autoplay.
        autoplay_level "托管水平": Level = Level::Normal;
        /// The bot that plays for a frame's robots.
        robot_level "机器人水平": Level = Level::Normal;
        /// How long a bot or a robot waits before it moves, on autoplay too.
        /// It must be shorter than a turn.
        bot_delay_ms "机器人停顿（毫秒）": u32 = 800, 0..=3_599_999;
        /// Once the house has lost this much, across restarts too, it starts no more rounds against
        /// itself; 0 for no limit. Rounds in play finish, so the loss can pass the limit.
        house_loss_limit "系统亏损上限": i64 = 0, 0..=MAX_SCORE, zero "不限";
        /// Once a frame's robots have lost this much since midnight, across restarts too, they stop
        /// getting ready; 0 for no limit. Rounds in play finish, so the loss can pass the limit.
        robot_loss_limit "机器人每日亏损上限": i64 = 0, 0..=MAX_SCORE, zero "不限";
        /// In a gold room, whether nobody wins more from other seats than they had at the start.
        /// The losers then pay that much less.
        cap_wins "金币房：赢分不超过本金": bool = true;
        /// In a gold room, whether a leaver wins nothing, and bots finish a round that a leave
        /// would cancel.
        play_out_leaves "金币房：逃跑后代打结算": bool = true;
        /// In a gold room, whether the bank, the first bid or the first stone is drawn by lot in
        /// each round, whatever the game's own keys say.
        draw_opener "金币房：每局抽签定庄": bool = true;
        /// Whether a player may show their hand to those who watch them.
        lookon_hands "允许旁观看牌": bool = true;
        /// Whether a round's seed is sent to the whole table at its end, so that players can check
        /// the deal at once. It shows folded hands. Otherwise the seed goes only into the record.
        reveal_seed "局后公开种子": bool = false;
        /// The language of the table's own lines of text.
        language "提示语言": Language = Language::Zh;
    }
}

impl TableRules {
    /// Whether the table waits for its people however long they take.
    pub fn waits(&self) -> bool {
        self.turn_seconds == 0
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { bot_delay_ms, turn_seconds, .. } = *self;
        if self.waits() || bot_delay_ms / 1000 < turn_seconds {
            return self.check_ranges();
        }
        let cause = format!(
            "\"bot_delay_ms\" is {bot_delay_ms}; it must be shorter than the {turn_seconds} s of \"turn_seconds\""
        );
        Err(Error::bad_rule("conflict", "bot_delay_ms", cause))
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
