//! The game's keys of the rules file.

use super::{MOST_CHAIRS, Mode, Variant};
use crate::games::bets;
use crate::{Error, Result, rule_keys};
use serde::{Deserialize, Serialize};

rule_keys! {
    /// A room's rules.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Rules, schema_if(test) {
        /// Chairs at each table.
        chairs "座位数": usize = MOST_CHAIRS, 1..=MOST_CHAIRS;
        /// How hands meet.
        mode "玩法": Mode = Mode::Banker;
        /// The lowest bet, in cell scores. Without a banker it is everyone's stake.
        min_bet_cells "最低下注": u32 = 1, 1..=bets::MOST_CELLS;
        /// The highest bet, in cell scores. It needs `banker`, and may not be below the lowest.
        max_bet_cells "最高下注": u32 = 10, 1..=bets::MOST_CELLS;
        /// Whether the computer sees the next card. It is for practice, and a gold room refuses it.
        computer_sees_next_card "电脑能看到下一张牌": bool = false;
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        let has_bets = self.mode == Mode::Banker;
        if !has_bets && self.max_bet_cells != Self::default().max_bet_cells {
            return Err(Error::bad_rule(
                "conflict",
                "max_bet_cells",
                "\"max_bet_cells\" needs \"mode\": \"banker\"; no other mode has bets",
            ));
        }
        self.check_ranges()?;
        if has_bets { bets::check_order(self.min_bet_cells, self.max_bet_cells) } else { Ok(()) }
    }

    /// The part of the rules that every viewer is sent.
    pub fn variant(&self) -> Variant {
        Variant { mode: self.mode, computer_sees_next_card: self.computer_sees_next_card }
    }
}
