//! A round's shuffles and lots, all from one seed.

use crate::cards::{Card, Seed, Shuffler};
use crate::hex::HexCards;
use serde::{Deserialize, Serialize};

/// One use of the seed's stream. It is stored in records.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Draw {
    Deck {
        deck: HexCards,
        /// The deck before its shuffle, unless that was in rising order.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        from: Option<HexCards>,
    },
    Lot {
        lot: u32,
        of: u32,
    },
}

impl Draw {
    fn deck(&self) -> Option<&[Card]> {
        match self {
            Self::Deck { deck, .. } => Some(&deck.0),
            Self::Lot { .. } => None,
        }
    }
}

/// The source of a round's deals.
#[derive(Clone)]
pub(crate) struct Dealer {
    shuffler: Shuffler,
    /// Decks that a test put in place of the next shuffles, the last one first.
    stacked: Option<Vec<Vec<Card>>>,
    /// Every deck and lot handed out, where a record or a test needs them.
    pub(crate) draws: Option<Vec<Draw>>,
}

impl Dealer {
    pub(crate) fn new(seed: Seed, keeps_draws: bool) -> Self {
        Self { shuffler: Shuffler::new(seed), stacked: None, draws: keeps_draws.then(Vec::new) }
    }

    pub(crate) fn stacked(seed: Seed, mut decks: Vec<Vec<Card>>) -> Self {
        decks.reverse();
        Self { stacked: Some(decks), ..Self::new(seed, true) }
    }

    /// Gives up the draws, unless a test may yet read them.
    pub(crate) fn take_draws(&mut self) -> Option<Vec<Draw>> {
        if self.stacked.is_some() { self.draws.clone() } else { self.draws.take() }
    }

    pub(crate) fn shuffles(&self) -> usize {
        self.draws.iter().flatten().filter_map(Draw::deck).count()
    }

    /// Every deck handed out.
    pub(crate) fn decks(&self) -> Vec<Vec<Card>> {
        self.draws.iter().flatten().filter_map(Draw::deck).map(Vec::from).collect()
    }

    pub(super) fn shuffle(&mut self, deck: &mut [Card]) {
        let from = (self.draws.is_some() && !deck.is_sorted()).then(|| HexCards(deck.to_vec()));
        // Shuffled even when replaced, so that later draws do not depend on the stacking.
        self.shuffler.shuffle(deck);
        let stacked = self.stacked.as_mut().and_then(Vec::pop);
        for (position, card) in stacked.into_iter().flatten().enumerate() {
            let found = deck[position..].iter().position(|&other| other == card);
            deck.swap(position, position + found.expect("a stacked card is not in the deck"));
        }
        if let Some(draws) = &mut self.draws {
            draws.push(Draw::Deck { deck: HexCards(deck.to_vec()), from });
        }
    }

    /// Lots that decide no card, so that the draws leave them out.
    pub(crate) fn side_lots(&self, nth: u32) -> [u8; 16] {
        self.shuffler.side_bytes(nth)
    }

    pub(crate) fn draw_lot(&mut self, of: u32) -> u32 {
        let lot = self.shuffler.below(of);
        if let Some(draws) = &mut self.draws {
            draws.push(Draw::Lot { lot, of });
        }
        lot
    }
}
