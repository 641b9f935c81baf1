//! The same deal with cards that one viewer cannot see exchanged.

use super::Audited;
use crate::cards::Card;
use crate::game::ActionOf;
use crate::round::Round;
use crate::{Chair, Viewer};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::cell::RefCell;

/// How many cards an exchange moves at most. The first finds the most, and the last is the
/// likeliest to give a round that the rules do not tell from the first.
pub(super) const BREADTHS: [usize; 3] = [usize::MAX, 8, 2];

/// What is hidden from one viewer at one moment of a round.
pub(super) struct Secrets {
    /// Every shuffle so far. The positions below are in the last.
    decks: Vec<Vec<Card>>,
    hidden: Vec<usize>,
    /// Where the cards lie that each seat's moves have named.
    named: Vec<(Chair, usize)>,
}

pub(super) struct Exchange<'a> {
    secrets: &'a Secrets,
    deck: Vec<Card>,
}

impl Secrets {
    /// None if no two different cards are hidden. `moves` are those that led to `round`.
    pub(super) fn of<'a, G: Audited>(
        round: &Round<G>,
        viewer: Viewer,
        moves: impl Iterator<Item = (Chair, &'a ActionOf<G>)>,
    ) -> Option<Self> {
        let decks = round.dealer.decks();
        let deck = decks.last()?;
        let (mut hidden, mut named) = (round.game.hidden_positions(deck, viewer), Vec::new());
        hidden.sort_unstable();
        hidden.dedup();
        for (chair, action) in moves {
            for card in cards_named::<G>(action) {
                let unseen = round.game.hidden_positions(deck, Viewer::Seat(chair));
                let mut copies: Vec<usize> =
                    (0..deck.len()).filter(|&at| deck[at] == card).collect();
                if copies.len() > 1 {
                    copies.retain(|at| !unseen.contains(at));
                }
                match copies[..] {
                    [at] => named.push((chair, at)),
                    // The move does not say which copy it means, so they all stay where they are.
                    _ => hidden.retain(|at| !copies.contains(at)),
                }
            }
        }
        let differ = hidden.iter().any(|&at| deck[at] != deck[hidden[0]]);
        differ.then_some(Self { decks, hidden, named })
    }

    fn deck(&self) -> &[Card] {
        &self.decks[self.decks.len() - 1]
    }

    /// Shuffles up to `breadth` of the hidden cards, so that the deck differs.
    pub(super) fn exchange(&self, breadth: usize, rng: &mut impl Rng) -> Exchange<'_> {
        let mut deck = self.deck().to_vec();
        while deck == self.deck() {
            let places: Vec<usize> = self.hidden.choose_multiple(rng, breadth).copied().collect();
            let mut cards: Vec<Card> = places.iter().map(|&at| deck[at]).collect();
            cards.shuffle(rng);
            places.into_iter().zip(cards).for_each(|(at, card)| deck[at] = card);
        }
        Exchange { secrets: self, deck }
    }
}

fn cards_named<G: Audited>(action: &ActionOf<G>) -> Vec<Card> {
    let cards = RefCell::new(Vec::new());
    G::with_cards(action, &|card| {
        cards.borrow_mut().push(card);
        card
    });
    cards.into_inner()
}

impl Exchange<'_> {
    /// What the other round is dealt from.
    pub(super) fn decks(&self) -> Vec<Vec<Card>> {
        let earlier = &self.secrets.decks[..self.secrets.decks.len() - 1];
        earlier.iter().chain([&self.deck]).cloned().collect()
    }

    /// A move of the first round, as its seat would make it now in `other`.
    pub(super) fn action<G: Audited>(
        &self,
        other: &Round<G>,
        chair: Chair,
        action: &ActionOf<G>,
    ) -> ActionOf<G> {
        let Secrets { decks, named, .. } = self.secrets;
        if other.dealer.shuffles() < decks.len() {
            return action.clone();
        }
        G::with_cards(action, &|card| {
            let place =
                named.iter().find(|&&(by, at)| by == chair && self.secrets.deck()[at] == card);
            place.map_or(card, |&(_, at)| self.deck[at])
        })
    }
}
