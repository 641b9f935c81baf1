//! The game's keys of the rules file.

use super::{MOST_CHAIRS, Mode, Variant};
use crate::games::bets;
use crate::{Error, Result, check_range};
use serde::{Deserialize, Serialize};

/// A room's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Chairs at each table.
    #[cfg_attr(test, schemars(title = "座位数", range(min = 1, max = MOST_CHAIRS)))]
    pub chairs: usize,
    /// How hands meet.
    #[cfg_attr(test, schemars(title = "玩法"))]
    pub mode: Mode,
    /// The lowest bet, in cell scores. Without a banker it is everyone's stake.
    #[cfg_attr(test, schemars(title = "最低下注", range(min = 1, max = 100_000)))]
    pub min_bet_cells: u32,
    /// The highest bet, in cell scores. It needs `banker`, and may not be below the lowest.
    #[cfg_attr(test, schemars(title = "最高下注", range(min = 1, max = 100_000)))]
    pub max_bet_cells: u32,
    /// Whether the computer sees the next card. It is for practice, and a gold room refuses it.
    #[cfg_attr(test, schemars(title = "电脑能看到下一张牌"))]
    pub computer_sees_next_card: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            chairs: MOST_CHAIRS,
            mode: Mode::Banker,
            min_bet_cells: 1,
            max_bet_cells: 10,
            computer_sees_next_card: false,
        }
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        check_range("chairs", self.chairs, 1..=MOST_CHAIRS)?;
        if self.mode == Mode::Banker {
            return bets::check_limits(self.min_bet_cells, self.max_bet_cells);
        }
        check_range("min_bet_cells", self.min_bet_cells, 1..=100_000)?;
        if self.max_bet_cells != Self::default().max_bet_cells {
            return Err(Error::rules(
                "\"max_bet_cells\" needs \"mode\": \"banker\"; no other mode has bets",
            ));
        }
        Ok(())
    }

    /// The part of the rules that every viewer is sent.
    pub fn variant(&self) -> Variant {
        Variant { mode: self.mode, computer_sees_next_card: self.computer_sees_next_card }
    }
}
