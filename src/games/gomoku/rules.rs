//! The game's keys of the rules file.

use super::{ForbiddenMove, Opening, Rule, Variant};
use crate::game::RoomKind;
use crate::{Error, Result, rule_keys};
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

rule_keys! {
    /// A room's rules.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Rules, schema_if(test) {
        /// What wins.
        rule "胜负规则": Rule = Rule::Freestyle;
        /// What becomes of a forbidden move, under `renju`.
        forbidden_move "禁手处理": ForbiddenMove = ForbiddenMove::Refuse;
        /// Whether a player may pass, under `renju`.
        allow_pass "允许停一手": bool = false;
        /// How colours are settled.
        opening "开局规则": Opening = Opening::None;
        /// Whether no undo goes back past a swap under `third_stone`, as under the other openings.
        /// If one may, white can swap, undo to an empty board, and hold black with no swap left.
        swap_is_final "交换后不能悔过前三手": bool = true;
        /// Each seat's time for the whole game; 0 for no limit.
        game_seconds "局时（秒）": u32 = 600, 0..=36_000, zero "不限";
        /// How often each seat may ask to undo.
        max_undos "悔棋次数": u8 = 5, 0..=100;
        /// How often each seat may offer a draw.
        max_draw_offers "求和次数": u8 = 3, 0..=100;
        /// What a game is played for.
        scoring "计分方式": Scoring = Scoring::Auto;
    }
}

impl ForbiddenMove {
    /// Whether a forbidden move is made, and loses.
    pub const fn loses(self) -> bool {
        matches!(self, Self::Lose | Self::LoseWithPasses)
    }

    /// Whether a seat may pass.
    pub const fn allows_pass(self) -> bool {
        matches!(self, Self::RefuseWithPasses | Self::LoseWithPasses)
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        self.check_ranges()?;
        if self.forbidden_move == ForbiddenMove::Lose && self.rule != Rule::Renju {
            return Err(Error::bad_rule(
                "conflict",
                "forbidden_move",
                "\"forbidden_move\" needs \"rule\": \"renju\"; no other rule forbids a move",
            ));
        }
        if self.forbidden_move.allows_pass() {
            let cause = r#""forbidden_move" is "refuse" or "lose"; "allow_pass" allows passes"#;
            return Err(Error::bad_rule("conflict", "forbidden_move", cause));
        }
        Ok(())
    }

    /// The part of the rules that every viewer is sent.
    pub fn variant(&self) -> Variant {
        let Self { rule, forbidden_move, opening, .. } = *self;
        // A variant's layout is fixed, so passes share a byte with forbidden moves.
        let forbidden_move = match (self.allow_pass && rule == Rule::Renju, forbidden_move) {
            (true, ForbiddenMove::Refuse) => ForbiddenMove::RefuseWithPasses,
            (true, ForbiddenMove::Lose) => ForbiddenMove::LoseWithPasses,
            _ => forbidden_move,
        };
        Variant { rule, forbidden_move, opening, game_ms: self.game_seconds * 1000 }
    }

    pub(super) fn is_rated(&self, kind: RoomKind) -> bool {
        matches!((self.scoring, kind), (Scoring::Rating, _) | (Scoring::Auto, RoomKind::Score))
    }
}
