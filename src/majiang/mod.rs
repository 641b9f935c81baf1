//! The parts that any 麻将 needs: a hand, the win test, the wall and claims. A tile is a
//! [`Tile`](crate::cards::Tile), which messages may carry.
//!
//! ```
//! use tablesink::cards::{Tile, TileSet};
//! use tablesink::majiang::Hand;
//!
//! let wild = Some(Tile::RED_DRAGON);
//! let hand = Hand::of(&Tile::parse_hex("01 02 19 19")?).expect("four of a kind at most");
//! let waits: Vec<Tile> = hand.waits(TileSet::ALL, wild).iter().collect();
//! assert_eq!(waits, [Tile(0x03), Tile::RED_DRAGON]);
//! assert!(hand.with(Tile(0x03)).wins(wild));
//! # Ok::<(), tablesink::Error>(())
//! ```

mod claims;
mod cover;
mod distance;
mod hand;
#[cfg(test)]
mod tests;
mod wall;
mod win;

pub use claims::{Claim, Claims};
pub use distance::Gauge;
pub use hand::Hand;
pub use wall::Wall;

/// How many there are of each kind of tile.
pub const COPIES: u8 = 4;
/// The most tiles that a hand conceals.
pub const MAX_HAND: usize = 14;
