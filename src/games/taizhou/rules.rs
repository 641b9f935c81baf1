//! The game's keys of the rules file.

use super::{Colour, HeavenKingPlace, Ranking, RankingTable, SupremePlace};
use crate::{Error, Result, rule_keys};
use serde::{Deserialize, Serialize};

/// The start message has a row for each of this many chairs.
pub(super) const MOST_CHAIRS: usize = 4;
/// A banker and one player.
pub(super) const FEWEST_PLAYERS: usize = 2;

/// Who holds the bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Bank {
    /// The lowest occupied chair first, then the next occupied chair each round.
    #[default]
    Rotate,
    /// Always the lowest occupied chair.
    LowestChair,
}

rule_keys! {
    /// A room's rules.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Rules, schema_if(test) {
        /// Chairs at each table. A round needs two players.
        chairs "座位数": usize = MOST_CHAIRS, FEWEST_PLAYERS..=MOST_CHAIRS;
        /// Who holds the bank. A gold room draws a lot; see `draw_opener`.
        bank "坐庄方式": Bank = Bank::Rotate;
        /// The highest stake in a gold room, in antes; 0 for no ceiling. A quarter of the poorest
        /// player's balance limits it too.
        max_stake_antes "最高下注（底注倍数）": u32 = 10, 0..=100_000;
        /// The table of hands.
        ranking "牌型表": RankingTable = RankingTable::Zhejiang;
        /// The colour of the 10s and 6s that are long (长). Those of the other colour are short (短).
        long_colour "长牌颜色": Colour = Colour::Black;
        /// Where 至尊 ranks.
        supreme "至尊的位置": SupremePlace = SupremePlace::Top;
        /// Where 天王 ranks.
        heaven_king "天王的位置": HeavenKingPlace = HeavenKingPlace::BelowPairs;
        /// Whether 天高九 (Q and 7), then 地高九 (2 and 7), are hands of their own, just below 地杠.
        high_nines "天高九与地高九": bool = false;
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        self.check_ranges()?;
        if self.ranking == RankingTable::Classic && self.heaven_king == HeavenKingPlace::Off {
            return Err(Error::bad_rule(
                "conflict",
                "heaven_king",
                "\"heaven_king\": \"off\" contradicts \"ranking\": \"classic\", \
                 whose 地王 ranks below 天王",
            ));
        }
        Ok(())
    }

    /// How hands rank under these rules.
    pub fn hand_ranking(&self) -> Ranking {
        Ranking {
            table: self.ranking,
            long_colour: self.long_colour,
            supreme: self.supreme,
            heaven_king: self.heaven_king,
            high_nines: self.high_nines,
        }
    }
}
