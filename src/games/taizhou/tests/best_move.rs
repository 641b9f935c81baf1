//! The bot's splits against showdowns with every hand that an opponent may hold, card by card.

use super::bot::{BANKER, PLAYER, dealt, split_by};
use crate::cards::{Card, Seed, Shuffler};
use crate::game::Level;
use crate::games::taizhou::{DECK, Ranking, Split, Verdict};
use std::collections::BTreeMap;

const DEALS: i64 = 20_475;

/// Splits of different strengths, and how many deals lead to each.
type Spread = BTreeMap<[u8; 2], (Split, i64)>;

fn strengths(split: &Split) -> [u8; 2] {
    [split.back.strength, split.front.strength]
}

fn every_other_hand(held: [Card; 4]) -> Vec<[Split; 3]> {
    let unseen: Vec<_> = DECK.into_iter().filter(|card| !held.contains(card)).collect();
    let mut hands = Vec::new();
    for a in 0..unseen.len() {
        for (b, c) in (0..a).flat_map(|b| (0..b).map(move |c| (b, c))) {
            let splits = |d| Ranking::default().splits([a, b, c, d].map(|at| unseen[at])).unwrap();
            hands.extend((0..c).map(splits));
        }
    }
    assert_eq!(hands.len() as i64, DEALS);
    hands
}

fn spread(splits: impl Iterator<Item = Split>) -> Spread {
    let mut spread = Spread::new();
    splits.for_each(|split| spread.entry(strengths(&split)).or_insert((split, 0)).1 += 1);
    spread
}

fn players_gain(player: &Split, banker: &Split) -> i64 {
    let verdict = player.against(banker);
    i64::from(verdict == Verdict::Win) - i64::from(verdict == Verdict::Lose)
}

/// The stakes that a split wins over all the deals.
fn gain(own: &Split, is_banker: bool, others: &Spread) -> i64 {
    let one = |other| if is_banker { -players_gain(other, own) } else { players_gain(own, other) };
    others.values().map(|(other, deals)| deals * one(other)).sum()
}

/// `normal` expects the split of a timeout, and `hard` the best answer to that.
fn expected(hands: &[[Split; 3]], are_bankers: bool, level: Level) -> Spread {
    let timeouts = spread(hands.iter().map(|splits| splits[0]));
    if level == Level::Normal {
        return timeouts;
    }
    let mut gains = BTreeMap::new();
    let mut worth = |split: &Split| {
        let known = gains.entry(strengths(split));
        (*known.or_insert_with(|| gain(split, are_bankers, &timeouts)), strengths(split))
    };
    spread(hands.iter().map(|splits| splits.iter().copied().max_by_key(&mut worth).unwrap()))
}

#[test]
fn no_split_gains_more_than_the_bots() {
    let mut shuffler = Shuffler::new(Seed([3; 32]));
    let mut unlike_timeouts = 0;
    for _ in 0..8 {
        let mut deck = DECK;
        shuffler.shuffle(&mut deck);
        let held: [Card; 4] = deck[..4].try_into().unwrap();
        let (splits, hands) = (Ranking::default().splits(held).unwrap(), every_other_hand(held));
        for (level, seat) in
            [Level::Normal, Level::Hard].map(|it| [(it, PLAYER), (it, BANKER)]).concat()
        {
            let others = expected(&hands, seat == PLAYER, level);
            let gain_of = |split: &Split| gain(split, seat == BANKER, &others);
            let own = split_by(dealt(seat, held), level).unwrap();
            assert_eq!(Some(gain_of(&own)), splits.iter().map(gain_of).max(), "{held:?}");
            unlike_timeouts += usize::from(strengths(&own) != strengths(&splits[0]));
        }
    }
    assert!(unlike_timeouts > 0);
}
