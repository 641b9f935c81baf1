mod combinations;
mod generator;
mod hints;

use super::Ranks;
use crate::cards::{DECK_54, Shuffler};
use crate::games::doudizhu::{Kickers, Play};

const ALL_KICKERS: [Kickers; 3] = [Kickers::Standard, Kickers::Classic, Kickers::Rongyao];

fn ranks(text: &str) -> Ranks {
    text.parse().unwrap()
}

fn play(text: &str) -> Play {
    Kickers::Standard.classify(ranks(text)).expect(text)
}

fn listed(kickers: Kickers, hand: Ranks, to_beat: Option<Play>) -> Vec<(Ranks, Play)> {
    let mut plays = Vec::new();
    kickers.for_each_play(hand, to_beat, |cards, play| plays.push((cards, play)));
    plays.sort_by_key(|&(cards, _)| cards);
    plays
}

fn every_play(kickers: Kickers) -> Vec<(Ranks, Play)> {
    listed(kickers, Ranks::from_cards(&DECK_54), None)
}

/// Up to 20 cards from a few neighbouring ranks or from many, so that planes and bombs are common.
fn random_hand(random: &mut Shuffler) -> Ranks {
    let (lowest, span) = (random.below(15) as u8, 4 + random.below(12) as u8);
    let mut deck = DECK_54.to_vec();
    deck.retain(|&card| (super::rank_of(card) + 15 - lowest) % 15 < span);
    random.shuffle(&mut deck);
    deck.truncate(20 - random.below(20).min(random.below(20)) as usize);
    Ranks::from_cards(&deck)
}
