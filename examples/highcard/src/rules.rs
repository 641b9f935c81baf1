//! The game's keys of the rules file, and the order of the cards.

use tablesink::cards::Card;
use tablesink::serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "tablesink::serde")]
pub struct Rules {
    /// Chairs at each table, from 2 to 6.
    pub chairs: usize,
    /// What staying costs on top of the ante, from 1 to 100 cell scores.
    pub stay_cells: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self { chairs: 4, stay_cells: 2 }
    }
}

/// How many cards this one beats. Aces are high, and the suit breaks a tie.
pub fn strength(card: Card) -> u8 {
    (card.rank() + 11) % 13 * 4 + card.suit().map_or(0, |suit| suit as u8)
}
