//! The game's keys of the rules file.

use super::{Colour, HeavenKingPlace, Ranking, RankingTable, SupremePlace};
use crate::{Error, Result, check_range};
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

/// A room's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Chairs at each table. A round needs two players.
    #[cfg_attr(test, schemars(title = "座位数", range(min = FEWEST_PLAYERS, max = MOST_CHAIRS)))]
    pub chairs: usize,
    /// Who holds the bank. A gold room draws a lot; see `draw_opener`.
    #[cfg_attr(test, schemars(title = "坐庄方式"))]
    pub bank: Bank,
    /// The highest stake in a gold room, in antes; 0 for no ceiling. A quarter of the poorest
    /// player's balance limits it too.
    #[cfg_attr(test, schemars(title = "最高下注（底注倍数）", range(min = 0, max = 100_000)))]
    pub max_stake_antes: u32,
    /// The table of hands.
    #[cfg_attr(test, schemars(title = "牌型表"))]
    pub ranking: RankingTable,
    /// The colour of the 10s and 6s that are long (长). Those of the other colour are short (短).
    #[cfg_attr(test, schemars(title = "长牌颜色"))]
    pub long_colour: Colour,
    /// Where 至尊 ranks.
    #[cfg_attr(test, schemars(title = "至尊的位置"))]
    pub supreme: SupremePlace,
    /// Where 天王 ranks.
    #[cfg_attr(test, schemars(title = "天王的位置"))]
    pub heaven_king: HeavenKingPlace,
    /// Whether 天高九 (Q and 7), then 地高九 (2 and 7), are hands of their own, just below 地杠.
    #[cfg_attr(test, schemars(title = "天高九与地高九"))]
    pub high_nines: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            chairs: MOST_CHAIRS,
            bank: Bank::Rotate,
            max_stake_antes: 10,
            ranking: RankingTable::Zhejiang,
            long_colour: Colour::Black,
            supreme: SupremePlace::Top,
            heaven_king: HeavenKingPlace::BelowPairs,
            high_nines: false,
        }
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        check_range("chairs", self.chairs, FEWEST_PLAYERS..=MOST_CHAIRS)?;
        check_range("max_stake_antes", self.max_stake_antes, 0..=100_000)?;
        if self.ranking == RankingTable::Classic && self.heaven_king == HeavenKingPlace::Off {
            return Err(Error::rules(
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
