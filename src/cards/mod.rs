//! Card bytes, decks and the shuffle.

mod card;
pub mod climbing;
mod deck;
mod proof;
mod shuffle;

pub use card::{Card, Suit};
pub use deck::{DECK_52, DECK_54};
pub(crate) use shuffle::os_bytes;
pub use shuffle::{Seed, Shuffler};
