//! The order in which 提示 offers plays.

use super::{MIN_STRAIGHT, Ranks};
use crate::cards::climbing::RankSet;
use crate::games::doudizhu::{Kickers, Play};
use std::cmp::Reverse;

// What a play does to the rest of the hand, by how much a player minds it.
const HIGH_KICKER: u8 = 1;
const SPLIT_PAIR: u8 = 2;
const SPLIT_TRIO: u8 = 3;
const BROKEN_STRAIGHT: u8 = 4;
const BROKEN_ROCKET: u8 = 16;
const BROKEN_BOMB: u8 = 20;

impl Kickers {
    /// Every legal play once, best first: a play that empties the hand; then those that break up
    /// the least, by lowest rank, most cards and lowest kickers; then bombs, and the rocket.
    pub fn hints(self, hand: Ranks, to_beat: Option<Play>) -> Vec<Ranks> {
        let mut plays = Vec::new();
        self.for_each_play(hand, to_beat, |cards, play| {
            let harm = if play.is_bomb() { u8::MAX } else { harm(hand, cards, play) };
            plays.push((cards != hand, harm, play.rank, Reverse(cards.len() as u8), cards));
        });
        plays.sort_unstable();
        plays.into_iter().map(|(.., cards)| cards).collect()
    }
}

/// How much playing `cards` spoils `hand`.
fn harm(hand: Ranks, cards: Ranks, play: Play) -> u8 {
    let (rest, used) = (hand - cards, cards.at_least(1));
    let [pairs, trios, fours] = [2, 3, 4].map(|count| hand.at_least(count));
    // A lone card that a straight will carry is no burden.
    let lone = rest.at_least(1) & !rest.at_least(2);
    let stranded = lone & !in_straights(rest);
    let split = used & (stranded | rest.at_least(2));
    let breaks_straight = (stranded & !pairs & in_straights(hand)).len() >= 2;
    let breaks_rocket = hand.contains(Ranks::ROCKET) && !rest.contains(Ranks::ROCKET);
    let high_kickers = used & !RankSet::run(play.rank, play.length) & !RankSet::CHAINABLE;

    HIGH_KICKER * high_kickers.len()
        + SPLIT_PAIR * (split & !trios).len()
        + SPLIT_TRIO * (split & trios & !fours).len()
        + BROKEN_STRAIGHT * u8::from(breaks_straight)
        + BROKEN_ROCKET * u8::from(breaks_rocket)
        + BROKEN_BOMB * (used & fours).len().min(5)
}

/// The ranks that are part of some straight.
fn in_straights(hand: Ranks) -> RankSet {
    let starts = hand.at_least(1).chain_starts(MIN_STRAIGHT);
    (1..MIN_STRAIGHT).fold(starts, |ranks, _| ranks | ranks.up())
}
