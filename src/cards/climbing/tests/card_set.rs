use crate::cards::climbing::{CardSet, MAX_CARDS, Ranks, sort_cards};
use crate::cards::{Card, DECK_54};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn set_of(cards: impl IntoIterator<Item = Card>) -> Result<CardSet, Card> {
    let (set, ranks) = CardSet::from_bytes(&Vec::from_iter(cards.into_iter().map(|card| card.0)))?;
    assert_eq!(ranks, set.ranks());
    Ok(set)
}

fn strongest_first(set: CardSet) -> Vec<Card> {
    let mut cards: Vec<Card> = set.weakest_first().collect();
    cards.reverse();
    cards
}

#[test]
fn a_set_takes_each_card_once_and_no_other_byte() {
    for card in (0..=u8::MAX).map(Card) {
        let alone = set_of([card]).map(strongest_first);
        assert_eq!(alone, if card.is_valid() { Ok(vec![card]) } else { Err(card) });
        assert_eq!(set_of([card, card]), Err(card));
        assert_eq!(
            set_of([card, Card::HIDDEN]),
            Err(if card.is_valid() { Card::HIDDEN } else { card })
        );
        for other in DECK_54.into_iter().filter(|&other| other != card) {
            assert_eq!(set_of([other, card]).err(), alone.clone().err());
        }
        assert_eq!(set_of(DECK_54.into_iter().chain([card])), Err(card));
    }
}

#[test]
fn a_set_counts_sorts_and_picks_as_a_list_does() {
    let (mut random, mut deck) = (ChaCha8Rng::seed_from_u64(1), DECK_54);
    for _ in 0..500 {
        deck.shuffle(&mut random);
        let mut cards = deck[..random.random_range(0..=deck.len())].to_vec();
        let set = set_of(cards.iter().copied()).unwrap();
        sort_cards(&mut cards);
        assert_eq!(strongest_first(set), cards);
        assert_eq!(set.cards::<MAX_CARDS>()[..], cards[..cards.len().min(MAX_CARDS)]);
        assert_eq!(CardSet::of(&[&cards[..], &[Card(0x0E)]].concat()), set);
        assert_eq!(set.ranks(), Ranks::from_cards(&cards));

        deck.shuffle(&mut random);
        let wanted = Ranks::from_cards(&deck[..random.random_range(0..=MAX_CARDS)]);
        assert_eq!(strongest_first(set.pick(wanted)), wanted.pick_from(&cards)[..]);
    }
}
