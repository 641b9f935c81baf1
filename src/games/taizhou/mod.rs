//! 台州四张: four cards a seat, split into two 牌九 hands and compared with the banker's.
//! `docs/games/taizhou.md` has the rules.
//!
//! [`Ranking`] judges hands without a table:
//!
//! ```
//! use tablesink::cards::Card;
//! use tablesink::games::taizhou::Ranking;
//!
//! let hand = Ranking::default().hand([Card(0x0C), Card(0x09)])?;
//! assert_eq!(hand.chinese_name(), "天王");
//! # Ok::<(), tablesink::Error>(())
//! ```

mod audit;
mod bot;
mod judge;
mod messages;
mod names;
mod odds;
mod ranking;
mod round;
mod rules;
#[cfg(test)]
mod tests;
mod tiles;
mod view;

pub use messages::{
    Action, Colour, Event, Hand, HandKind, HeavenKingPlace, Phase, Ranking, RankingTable, Shown,
    Split, SupremePlace, Tile, Verdict, View,
};
pub use round::{Carry, Taizhou};
pub use rules::{Bank, Rules};
pub use tiles::DECK;
