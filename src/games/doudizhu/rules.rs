//! The game's keys of the rules file.

use super::{Auction, Kickers, Variant};
use crate::{Error, Result, check_range};
use serde::{Deserialize, Serialize};

/// Who speaks first in the auction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FirstBidder {
    /// A seat drawn by lot.
    #[default]
    Random,
    /// The seat that emptied its hand last round, or else one drawn by lot.
    LastWinner,
}

/// What a leaver pays, in cell scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FleeCost {
    /// `flee_multiplier` times the stake so far.
    #[default]
    TimesStake,
    /// `flee_multiplier` or the doubling by bombs so far, whichever is more.
    AtLeast,
}

/// A room's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// How the landlord is chosen.
    #[cfg_attr(test, schemars(title = "叫地主方式"))]
    pub auction: Auction,
    /// Which kickers are allowed.
    #[cfg_attr(test, schemars(title = "带牌规则"))]
    pub kickers: Kickers,
    /// The most that the stake is multiplied by; 0 for no limit.
    #[cfg_attr(test, schemars(title = "倍数上限", range(min = 0, max = 1 << 20)))]
    pub max_multiplier: u32,
    /// Whether that limit counts the bid too.
    #[cfg_attr(test, schemars(title = "上限含叫分"))]
    pub cap_includes_bid: bool,
    /// Whether a rocket wins its trick at once, with no passes.
    #[cfg_attr(test, schemars(title = "王炸后直接出牌"))]
    pub rocket_ends_trick: bool,
    /// Who speaks first in the auction. A gold room draws a lot; see `draw_opener`.
    #[cfg_attr(test, schemars(title = "谁先叫"))]
    pub first_bidder: FirstBidder,
    /// How often the cards are dealt again when all decline. After that, the first bidder is
    /// landlord at 1.
    #[cfg_attr(test, schemars(title = "最多重发几次", range(min = 0, max = 100)))]
    pub max_redeals: u8,
    /// The time to speak in the auction; 0 for `turn_seconds`.
    #[cfg_attr(test, schemars(title = "叫牌时限（秒）", range(min = 0, max = 3600)))]
    pub bid_seconds: u32,
    /// The time for the landlord's first play; 0 for `turn_seconds`.
    #[cfg_attr(test, schemars(title = "首出时限（秒）", range(min = 0, max = 3600)))]
    pub lead_seconds: u32,
    /// The time that a `rongyao` client gives its player to get ready.
    #[cfg_attr(test, schemars(title = "准备时限（秒）", range(min = 5, max = 60)))]
    pub ready_seconds: u32,
    /// How a leaver's cost is reckoned.
    #[cfg_attr(test, schemars(title = "逃跑扣分算法"))]
    pub flee_cost: FleeCost,
    /// The figure in that reckoning.
    #[cfg_attr(test, schemars(title = "逃跑扣几倍", range(min = 2, max = 512)))]
    pub flee_multiplier: u32,
    /// Whether the other two seats share that cost. If not, the house keeps it.
    #[cfg_attr(test, schemars(title = "逃跑分补给其他玩家"))]
    pub flee_shared: bool,
    /// The balance that a gold room asks for, in cell scores; 0 counts as 1.
    #[cfg_attr(test, schemars(title = "入场门槛（底分倍数）", range(min = 0, max = 1_000_000)))]
    pub entry_cells: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            auction: Auction::Bid,
            kickers: Kickers::Standard,
            max_multiplier: 0,
            cap_includes_bid: false,
            rocket_ends_trick: false,
            first_bidder: FirstBidder::Random,
            max_redeals: 5,
            bid_seconds: 0,
            lead_seconds: 0,
            ready_seconds: 30,
            flee_cost: FleeCost::TimesStake,
            flee_multiplier: 4,
            flee_shared: true,
            entry_cells: 32,
        }
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        check_range("max_multiplier", self.max_multiplier, 0..=1 << 20)?;
        check_range("max_redeals", self.max_redeals, 0..=100)?;
        check_range("bid_seconds", self.bid_seconds, 0..=3600)?;
        check_range("lead_seconds", self.lead_seconds, 0..=3600)?;
        check_range("ready_seconds", self.ready_seconds, 5..=60)?;
        check_range("flee_multiplier", self.flee_multiplier, 2..=512)?;
        check_range("entry_cells", self.entry_cells, 0..=1_000_000)?;
        if self.auction == Auction::Claim && self.max_multiplier != 0 {
            return Err(Error::rules(
                "\"max_multiplier\" contradicts \"auction\": \"claim\", in which nothing doubles",
            ));
        }
        Ok(())
    }

    /// The part of the rules that every viewer is sent.
    pub fn variant(&self) -> Variant {
        Variant {
            auction: self.auction,
            kickers: self.kickers,
            max_multiplier: self.max_multiplier,
            cap_includes_bid: self.cap_includes_bid,
            rocket_ends_trick: self.rocket_ends_trick,
        }
    }
}
