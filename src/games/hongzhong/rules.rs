//! The game's keys of the rules file.

use crate::rule_keys;
use serde::{Deserialize, Serialize};

rule_keys! {
    /// A room's rules.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Rules, schema_if(test) {
        /// Chairs at each table. Any two players or more make a round.
        chairs "座位数": usize = 4, 2..=4;
        /// How many horses (码) the winner turns. A single one pays by its number.
        horses "扎码数": u8 = 2, 1..=6;
        /// The time to claim a tile.
        claim_seconds "碰杠胡时限（秒）": u32 = 10, 1..=3600;
        /// How often a table with clocks pauses at a tile that nobody may claim, so that a pause
        /// does not show that somebody may.
        pause_percent "假停顿概率（%）": u8 = 25, 0..=100, zero "从不";
        /// The time that a `rongyao` client gives its player to get ready.
        ready_seconds "准备时限（秒）": u32 = 30, 5..=60;
        /// A leaver's fine for each other player, in cell scores.
        flee_cells "逃跑赔每人（底分倍数）": u32 = 16, 0..=512;
        /// The balance that a gold room asks for, in cell scores; 0 counts as 1.
        entry_cells "入场门槛（底分倍数）": u32 = 64, 0..=1_000_000;
    }
}
