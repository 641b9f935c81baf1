//! How strong a card is.

use crate::cards::Card;
use std::cmp::Reverse;

/// By a card's low four bits: ace, 2, 3 to king, then the jokers.
const RANK_OF_FACE: [u8; 16] = [0, 11, 12, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14];

/// 0 for a 3 up to 12 for a 2, then 13 and 14 for the jokers. Any byte gives some rank below 15.
pub const fn rank_of(card: Card) -> u8 {
    RANK_OF_FACE[card.rank() as usize]
}

/// Sorts as the stock clients do: strongest first, then the higher byte.
pub fn sort_cards(cards: &mut [Card]) {
    cards.sort_unstable_by_key(|&card| Reverse(u16::from_be_bytes([rank_of(card), card.0])));
}
