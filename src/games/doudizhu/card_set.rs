//! Cards with their suits, as one word, so that a move needs no search and no sort.

use super::{Cards, MAX_CARDS, Ranks, rank_of};
use crate::cards::{Card, DECK_54};
use std::ops::{BitOr, Sub};

/// Four bits a rank, one for each suit. So the highest bit is the card that sorts first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CardSet(u64);

/// Each byte's bit, or none if it is no card; and each bit's card.
static TABLES: ([u64; 256], [Card; 64]) = {
    let (mut bits, mut cards, mut index) = ([0; 256], [Card::HIDDEN; 64], 0);
    while index < DECK_54.len() {
        let card = DECK_54[index];
        let place = 4 * rank_of(card) + (card.0 >> 4) % 4;
        (bits[card.0 as usize], cards[place as usize]) = (1 << place, card);
        index += 1;
    }
    (bits, cards)
};

impl CardSet {
    /// Those of the bytes that are cards.
    #[inline]
    pub(super) fn of(cards: &[Card]) -> Self {
        Self(cards.iter().fold(0, |bits, card| bits | TABLES.0[usize::from(card.0)]))
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.ranks().len()
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    #[inline]
    pub(super) fn ranks(self) -> Ranks {
        Ranks::counting(self.0)
    }

    /// The strongest 20, sorted.
    #[inline]
    pub(super) fn cards(self) -> Cards {
        // Gathered in registers: bytes written one by one would stall the first copy of the list.
        let (mut low, mut high, mut bits) = (0u128, 0u32, self.0);
        while bits != 0 {
            high = high << 8 | (low >> 120) as u32;
            low = low << 8 | u128::from(TABLES.1[bits.trailing_zeros() as usize].0);
            bits &= bits - 1;
        }
        let mut bytes = [0; MAX_CARDS];
        bytes[..16].copy_from_slice(&low.to_le_bytes());
        bytes[16..].copy_from_slice(&high.to_le_bytes());
        Cards::from_array_len(bytes.map(Card), self.len().min(MAX_CARDS))
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{Seed, Shuffler};
    use crate::games::doudizhu::sort_cards;

    #[test]
    fn a_set_sorts_and_counts_as_its_cards_do() {
        let (mut deck, mut shuffler) = (DECK_54, Shuffler::new(Seed([0; 32])));
        for count in (0..=MAX_CARDS).cycle().take(500) {
            shuffler.shuffle(&mut deck);
            let cards = &mut deck[..count];
            let set = CardSet::of(cards);
            sort_cards(cards);
            assert_eq!((&set.cards()[..], set.ranks()), (&*cards, Ranks::from_cards(cards)));
        }
        assert_eq!(CardSet::of(&(0..=255).map(Card).collect::<Vec<_>>()).len(), 54);
    }
}
