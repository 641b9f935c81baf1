//! Card bytes, decks and the shuffle.

mod card;
mod deck;
mod shuffle;

pub use card::{Card, Suit};
pub use deck::{DECK_52, DECK_54};
pub use shuffle::{Seed, Shuffler};
