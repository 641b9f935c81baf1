//! The game's keys of the rules file.

use super::{Auction, Kickers, Variant};
use crate::{Error, Result, rule_keys};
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

rule_keys! {
    /// A room's rules.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Rules, schema_if(test) {
        /// How the landlord is chosen.
        auction "叫地主方式": Auction = Auction::Bid;
        /// Which kickers are allowed.
        kickers "带牌规则": Kickers = Kickers::Standard;
        /// The most that the stake is multiplied by; 0 for no limit.
        max_multiplier "倍数上限": u32 = 0, 0..=1 << 20, zero "不限";
        /// Whether that limit counts the bid too.
        cap_includes_bid "上限含叫分": bool = false;
        /// Whether a rocket wins its trick at once, with no passes.
        rocket_ends_trick "王炸后直接出牌": bool = false;
        /// Who speaks first in the auction. A gold room draws a lot; see `draw_opener`.
        first_bidder "谁先叫": FirstBidder = FirstBidder::Random;
        /// How often the cards are dealt again when all decline. After that, the first bidder is
        /// landlord at 1.
        max_redeals "最多重发几次": u8 = 5, 0..=100;
        /// The time to speak in the auction; 0 for `turn_seconds`.
        bid_seconds "叫牌时限（秒）": u32 = 0, 0..=3600, zero "同每步时限";
        /// The time for the landlord's first play; 0 for `turn_seconds`.
        lead_seconds "首出时限（秒）": u32 = 0, 0..=3600, zero "同每步时限";
        /// The time that a `rongyao` client gives its player to get ready.
        ready_seconds "准备时限（秒）": u32 = 30, 5..=60;
        /// How a leaver's cost is reckoned.
        flee_cost "逃跑扣分算法": FleeCost = FleeCost::TimesStake;
        /// The figure in that reckoning.
        flee_multiplier "逃跑扣几倍": u32 = 4, 2..=512;
        /// Whether the other two seats share that cost. If not, the house keeps it.
        flee_shared "逃跑分补给其他玩家": bool = true;
        /// The balance that a gold room asks for, in cell scores; 0 counts as 1.
        entry_cells "入场门槛（底分倍数）": u32 = 32, 0..=1_000_000;
    }
}

impl Rules {
    /// Refuses a key that is out of range or contradicts another.
    pub fn check(&self) -> Result<()> {
        self.check_ranges()?;
        if self.auction == Auction::Claim && self.max_multiplier != 0 {
            return Err(Error::bad_rule(
                "conflict",
                "max_multiplier",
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
