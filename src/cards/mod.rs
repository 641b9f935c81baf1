//! Card and tile bytes, decks and the shuffle.

mod card;
pub mod climbing;
mod deck;
mod proof;
mod shuffle;
mod tile;

pub use card::{Card, Suit};
pub use deck::{DECK_52, DECK_54};
pub(crate) use shuffle::os_bytes;
pub use shuffle::{Seed, Shuffler};
pub use tile::{Tile, TileSet};

/// What the bytes of a game's deck stand for, so that tools show them rightly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CardFaces {
    /// Each is a [`Card`].
    Cards,
    /// Each is a [`Tile`].
    Tiles,
}
