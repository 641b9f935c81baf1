//! 斗地主: one landlord against two peasants. `docs/games/doudizhu.md` has the rules.

mod auction;
mod audit;
mod bot;
mod judge;
mod messages;
mod plays;
mod round;
mod rules;
mod scoring;
mod stock;
#[cfg(test)]
mod tests;
mod view;

pub use messages::{
    Action, Auction, BID_PASS, Event, Kickers, Phase, Play, PlayKind, Sweep, Variant, View,
};
pub use plays::{CardSet, Ranks, rank_of, sort_cards};
pub use round::{Carry, Doudizhu};
pub use rules::{FirstBidder, FleeCost, Rules};
pub use stock::{classic_layout, rongyao_layout};

use crate::{Chair, ChairSet};

/// The most cards that a hand or a play can have.
pub const MAX_CARDS: usize = 20;
/// A hand or a play.
pub type Cards = crate::List<crate::cards::Card, MAX_CARDS>;

const SEATS: usize = 3;
const ALL_SEATS: ChairSet = ChairSet::first(SEATS);
const DEALT_CARDS: usize = 17;

const fn next_seat(chair: Chair) -> Chair {
    Chair::new((chair.index() + 1) % SEATS)
}
