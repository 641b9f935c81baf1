//! Splitting a hand into the plays that are worth the most together.

use super::super::{Kickers, MAX_CARDS, Ranks};
use super::ACE;
use super::position::Group;
use super::weights::Weights;
use super::worth::Worth;
use crate::List;
use crate::cards::climbing::RankSet;

/// How many hands a splitter remembers, as a power of two: for one move, and for a search.
pub(super) const SMALL_MEMORY: u32 = 7;
pub(super) const LARGE_MEMORY: u32 = 12;

pub(super) type Plan = List<Group, MAX_CARDS>;

pub(super) struct Splitter {
    pub worth: Worth,
    /// A count of the hands weighed, by which a search measures its effort.
    pub work: u32,
    known: Vec<(Ranks, i32)>,
    memory: u32,
}

/// Spreads `key` over a table of `1 << bits` slots.
pub(super) fn slot(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - bits)) as usize
}

fn exactly(hand: Ranks, width: u8) -> RankSet {
    hand.at_least(width) & !hand.at_least(width + 1)
}

/// How many members of `sets` stand in a row from `rank` up, as far as the ace.
fn chain_length(sets: RankSet, rank: u8) -> u8 {
    (!(sets & RankSet::CHAINABLE) & (RankSet::above(rank) | RankSet::run(rank, 1))).lowest() - rank
}

fn for_each_chain(hand: Ranks, mut visit: impl FnMut(Group)) {
    let (singles, pairs) = (hand.at_least(1), hand.at_least(2));
    let mut visit_from = |starts: RankSet, sets, width, shortest| {
        for rank in starts.iter() {
            for length in shortest..chain_length(sets, rank) + 1 {
                visit(Group::bare(width, rank, length));
            }
        }
    };
    visit_from(singles.chain_starts(5), singles, 1, 5);
    visit_from(pairs.chain_starts(3), pairs, 2, 3);
}

impl Splitter {
    /// A splitter for a round in which the cards `live` are yet to be played.
    pub fn new(weights: &Weights, live: Ranks, memory: u32) -> Self {
        let known = vec![(Ranks::default(), 0); 1 << memory];
        Self { worth: Worth::among(weights, live), work: 0, known, memory }
    }

    /// The worth of the best split of `hand`.
    pub fn value(&mut self, hand: Ranks) -> i32 {
        self.work += 1;
        let slot = slot(hand.0, self.memory);
        if self.known[slot].0 != hand {
            self.known[slot] = (hand, self.best_chain(hand).0);
        }
        self.known[slot].1
    }

    /// The value of `hand`, and a chain of its best split if that has one.
    fn best_chain(&mut self, hand: Ranks) -> (i32, Option<Group>) {
        self.work += 1;
        let mut best = (self.worth.of_sets(hand), None);
        for_each_chain(hand, |chain| {
            let value = self.worth.of_chain(chain) + self.value(hand - chain.ranks);
            if value > best.0 {
                best = (value, Some(chain));
            }
        });
        best
    }

    /// The best split of `hand`, as legal plays with their kickers.
    pub fn plan(&mut self, mut hand: Ranks, kickers: Kickers) -> Plan {
        let mut plan = Plan::default();
        while let (_, Some(chain)) = self.best_chain(hand) {
            plan.push(chain);
            hand = hand - chain.ranks;
        }
        let jokers = Ranks::ROCKET;
        if hand.contains(jokers) {
            plan.extend(kickers.classify(jokers).map(|play| Group { ranks: jokers, play }));
            hand = hand - jokers;
        }
        while let Some(rank) = exactly(hand, 3).iter().next() {
            let body = Group::bare(3, rank, chain_length(exactly(hand, 3), rank).max(1));
            let group = with_kickers(body, hand - body.ranks, kickers);
            plan.push(group);
            hand = hand - group.ranks;
        }
        plan.extend(hand.at_least(1).iter().map(|rank| Group::bare(hand.count(rank), rank, 1)));
        self.work += plan.len() as u32;
        plan
    }
}

/// Gives trios the weakest loose cards of `rest`, and keeps the cards that win tricks.
fn with_kickers(body: Group, rest: Ranks, kickers: Kickers) -> Group {
    let wanted = usize::from(body.play.length);
    let is_last_loose = |width: u8| rest.len() <= wanted * usize::from(width) + 2;
    let wings = |width: u8, sets: RankSet| {
        let (mut ranks, mut highest) = (body.ranks, 0);
        let target = body.ranks.len() + wanted * usize::from(width);
        for rank in sets.iter() {
            let count = rest.count(rank).min((target - ranks.len()) as u8);
            if count == 0 || rank > ACE && !is_last_loose(width) {
                break;
            }
            (ranks, highest) = (ranks + Ranks::of(rank, count), rank);
        }
        let play = kickers.classify(ranks).filter(|_| ranks.len() == target)?;
        Some((highest, Group { ranks, play }))
    };
    let (singles, pairs) = (exactly(rest, 1), exactly(rest, 2));
    let whole_sets = [wings(1, singles), wings(2, pairs)].into_iter().flatten();
    let best = whole_sets.min_by_key(|&(highest, _)| highest);
    best.or_else(|| wings(1, singles | pairs).filter(|_| wanted > 1)).map_or(body, |it| it.1)
}
