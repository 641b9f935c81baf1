//! Splitting a hand into chains and sets, by a rule of thumb. The nets are told of the split,
//! which they could hardly find from the cards alone.

use super::super::Ranks;
use super::position::Group;
use crate::List;
use crate::cards::climbing::RankSet;

/// How many hands a splitter remembers, as a power of two: for one move, and for a search.
pub(super) const SMALL_MEMORY: u32 = 6;
pub(super) const LARGE_MEMORY: u32 = 11;

/// What a set is worth, by its width and rank. A play that needs a lead costs about 100, and one
/// that wins the lead back earns as much.
#[rustfmt::skip]
const SET_WORTH: [[i16; 15]; 5] = [
    [0; 15],
    [-140, -138, -136, -134, -131, -128, -124, -119, -112, -103, -90, -65, 0, 70, 170],
    [-108, -106, -104, -102, -99, -96, -92, -87, -79, -67, -45, -10, 120, 0, 0],
    [-26, -24, -22, -20, -18, -16, -13, -10, -6, 0, 10, 30, 150, 0, 0],
    [330; 15],
];
const STRAIGHT_WORTH: i16 = -80;
const PAIR_CHAIN_WORTH: i16 = -40;
const WORTH_PER_CHAINED_RANK: i16 = 10;
/// For each trio that joins the one below it in a plane.
const PLANE_LINK_WORTH: i16 = 80;

pub(super) struct Split {
    pub hand: Ranks,
    /// Straights and chains of pairs.
    pub chains: List<Group, 4>,
    /// The rest of the hand.
    pub sets: Ranks,
    pub worth: i16,
}

impl Split {
    /// The fewest plays that empty the hand as it is split.
    pub fn plays(&self) -> usize {
        let trios = exactly(self.sets, 3);
        let (small, has_rocket) = (small_sets(self.sets).len(), self.sets.contains(Ranks::ROCKET));
        let bodies = self.sets.at_least(3).len() - trios.chain_starts(2).len();
        let leftovers = (small - u8::from(has_rocket)).saturating_sub(trios.len());
        self.chains.len() + usize::from(bodies + leftovers)
    }
}

pub(super) fn bombs_in(hand: Ranks) -> u8 {
    hand.at_least(4).len() + u8::from(hand.contains(Ranks::ROCKET))
}

pub(super) fn exactly(hand: Ranks, width: u8) -> RankSet {
    hand.at_least(width) & !hand.at_least(width + 1)
}

fn small_sets(hand: Ranks) -> RankSet {
    hand.at_least(1) & !hand.at_least(3)
}

/// The worth of a hand that plays no straight or chain of pairs.
fn worth_of_sets(hand: Ranks) -> i16 {
    let of_rank = |rank: u8| SET_WORTH[usize::from(hand.count(rank))][usize::from(rank)];
    let trios = exactly(hand, 3);
    // Each trio carries away one of the weakest singles or pairs.
    let kickers = small_sets(hand).iter().take(trios.len().into());
    (0..15).map(of_rank).fold(0, i16::wrapping_add)
        + PLANE_LINK_WORTH * i16::from(trios.chain_starts(2).len())
        - kickers.map(|rank| of_rank(rank).min(0)).sum::<i16>()
}

/// A hand, its worth, and the width, rank and length of a chain of its best split.
type Finding = (Ranks, i16, Option<[u8; 3]>);

pub(super) struct Splitter {
    known: Vec<Finding>,
    memory: u32,
}

impl Splitter {
    pub fn new(memory: u32) -> Self {
        Self { known: vec![Finding::default(); 1 << memory], memory }
    }

    pub fn worth(&mut self, hand: Ranks) -> i16 {
        self.find(hand).1
    }

    pub fn split(&mut self, hand: Ranks) -> Split {
        let (_, worth, mut chain) = self.find(hand);
        let mut split = Split { hand, chains: List::default(), sets: hand, worth };
        while let Some([width, rank, length]) = chain {
            let group = Group::bare(width, rank, length);
            split.chains.push(group);
            split.sets = split.sets - group.ranks;
            chain = self.find(split.sets).2;
        }
        split
    }

    fn find(&mut self, hand: Ranks) -> Finding {
        let slot = (hand.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.memory)) as usize;
        if self.known[slot].0 != hand {
            self.known[slot] = self.try_each_chain(hand);
        }
        self.known[slot]
    }

    fn try_each_chain(&mut self, hand: Ranks) -> Finding {
        let mut best = (hand, worth_of_sets(hand), None);
        for (width, shortest, base) in [(1, 5, STRAIGHT_WORTH), (2, 3, PAIR_CHAIN_WORTH)] {
            for (length, starts) in hand.at_least(width).chains(shortest) {
                let own = base + WORTH_PER_CHAINED_RANK * i16::from(length);
                for rank in starts.iter() {
                    let worth = own + self.worth(hand - Group::bare(width, rank, length).ranks);
                    if worth > best.1 {
                        best = (hand, worth, Some([width, rank, length]));
                    }
                }
            }
        }
        best
    }
}
