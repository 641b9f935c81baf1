//! The game's keys of the rules file, and its deck.

use tablesink::cards::{Card, DECK_52};
use tablesink::rule_keys;
use tablesink::serde::{Deserialize, Serialize};

/// Its holder leads, with a play that contains it.
pub const SPADE_THREE: Card = Card(0x33);
pub const FOUR_THREES: [Card; 4] = [SPADE_THREE, Card(0x23), Card(0x13), Card(0x03)];
/// The ♦A and three 2s.
const LEFT_OUT: [Card; 4] = [Card(0x01), Card(0x02), Card(0x12), Card(0x22)];

rule_keys! {
    /// A room's rules. Amounts are in cell scores.
    #[derive(Clone, Copy, Serialize, Deserialize)]
    #[serde(crate = "tablesink::serde")]
    pub struct Rules {
        /// What each other seat pays for a bomb that both of them pass.
        bomb_cells "炸弹每家付": u16 = 5, 0..=1000;
        /// What each other seat pays to a hand that is dealt four 3s.
        four_threes_cells "四个三每家付": u16 = 32, 1..=1000;
        /// Whether a seat that lets the next one out pays for both losers' cards.
        letting_out_pays "放走包赔": bool = true;
        /// The least that a leaver pays.
        flee_cells "逃跑至少扣": u16 = 32, 2..=1000;
        /// The balance that a gold room asks for.
        entry_cells "入场门槛": u32 = 52, 1..=1_000_000;
    }
}

/// The 48 cards, in rising order of their bytes.
pub fn deck() -> Vec<Card> {
    DECK_52.into_iter().filter(|card| !LEFT_OUT.contains(card)).collect()
}
