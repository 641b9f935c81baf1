//! Cards as climbing games see them, such as 斗地主 and 跑得快: one deck, from the 3 up to the 2 and
//! the jokers, with chains that stop at the ace.

mod card_set;
mod order;
mod rank_set;
mod ranks;
#[cfg(test)]
mod tests;

pub use card_set::CardSet;
pub use order::{rank_of, sort_cards};
pub use rank_set::RankSet;
pub use ranks::Ranks;

/// The most cards that a list made here can have.
const MAX_CARDS: usize = 20;
