//! The game's keys of the rules file.

use super::{ForbiddenMove, Opening, Rule, Variant};
use crate::game::RoomKind;
use crate::{Error, Result, check_range};
use serde::{Deserialize, Serialize};

/// What a game is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    /// Rating points in a score room, and the cell score in a gold room.
    #[default]
    Auto,
    /// Rating points, which depend on the gap between the players' scores. In a gold room, 10 points.
    Rating,
    /// The cell score.
    Cell,
}

/// A room's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// What wins.
    #[cfg_attr(test, schemars(title = "胜负规则"))]
    pub rule: Rule,
    /// What becomes of a forbidden move, under `renju`.
    #[cfg_attr(test, schemars(title = "禁手处理"))]
    pub forbidden_move: ForbiddenMove,
    /// How colours are settled.
    #[cfg_attr(test, schemars(title = "开局规则"))]
    pub opening: Opening,
    /// Whether no undo goes back past a swap under `third_stone`, as under the other openings.
    /// If one may, white can swap, undo to an empty board, and hold black with no swap left.
    #[cfg_attr(test, schemars(title = "交换后不能悔过前三手"))]
    pub swap_is_final: bool,
    /// Each seat's time for the whole game; 0 for no limit.
    #[cfg_attr(test, schemars(title = "局时（秒）", range(min = 0, max = 36_000)))]
    pub game_seconds: u32,
    /// How often each seat may ask to undo.
    #[cfg_attr(test, schemars(title = "悔棋次数", range(min = 0, max = 100)))]
    pub max_undos: u8,
    /// How often each seat may offer a draw.
    #[cfg_attr(test, schemars(title = "求和次数", range(min = 0, max = 100)))]
    pub max_draw_offers: u8,
    /// What a game is played for.
    #[cfg_attr(test, schemars(title = "计分方式"))]
    pub scoring: Scoring,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            rule: Rule::Freestyle,
            forbidden_move: ForbiddenMove::Refuse,
            opening: Opening::None,
            swap_is_final: true,
            game_seconds: 600,
            max_undos: 5,
            max_draw_offers: 3,
            scoring: Scoring::Auto,
        }
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        check_range("game_seconds", self.game_seconds, 0..=36_000)?;
        check_range("max_undos", self.max_undos, 0..=100)?;
        check_range("max_draw_offers", self.max_draw_offers, 0..=100)?;
        if self.forbidden_move == ForbiddenMove::Lose && self.rule != Rule::Renju {
            return Err(Error::rules(
                "\"forbidden_move\" needs \"rule\": \"renju\"; no other rule forbids a move",
            ));
        }
        Ok(())
    }

    /// The part of the rules that every viewer is sent.
    pub fn variant(&self) -> Variant {
        let Self { rule, forbidden_move, opening, .. } = *self;
        Variant { rule, forbidden_move, opening, game_ms: self.game_seconds * 1000 }
    }

    pub(super) fn is_rated(&self, kind: RoomKind) -> bool {
        matches!((self.scoring, kind), (Scoring::Rating, _) | (Scoring::Auto, RoomKind::Score))
    }
}
