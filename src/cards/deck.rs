//! The standard decks, in the order that the shuffle starts from.

use super::Card;

/// The 52 cards, in rising order of their bytes.
pub const DECK_52: [Card; 52] = first_cards();

/// The 52 cards and both jokers, in rising order of their bytes.
pub const DECK_54: [Card; 54] = first_cards();

const fn first_cards<const N: usize>() -> [Card; N] {
    let mut deck = [Card::HIDDEN; N];
    let (mut filled, mut byte) = (0, 0);
    while filled < N {
        if Card(byte).is_valid() {
            deck[filled] = Card(byte);
            filled += 1;
        }
        byte += 1;
    }
    deck
}
