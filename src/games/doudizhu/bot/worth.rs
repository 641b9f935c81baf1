//! What cards are worth to their holder. A play that needs a lead costs about 100 points, and one
//! that wins the lead back earns about as much.

use super::super::Ranks;
use super::position::Group;
use super::weights::Weights;
use super::{BIG_JOKER, SMALL_JOKER, TWO};

const RANKS: usize = 15;

/// The worth of cards, given the cards still in play.
pub(super) struct Worth {
    pub weights: Weights,
    /// By a set's width, then its rank. No width passes 4, but any three bits may index it.
    sets: [[i32; RANKS]; 8],
}

impl Worth {
    pub fn among(weights: &Weights, live: Ranks) -> Self {
        let curves = [
            (1, weights.single_top, weights.single_floor, weights.single_halfway),
            (2, weights.pair_top, weights.pair_floor, weights.pair_halfway),
            (3, weights.trio_top, weights.trio_floor, weights.trio_halfway),
        ];
        let mut sets = [[0; RANKS]; 8];
        for (width, top, floor, halfway) in curves {
            let (mut higher, halfway) = (0, halfway.max(1));
            for rank in (0..RANKS).rev() {
                let together = floor + (top - floor) * halfway / (halfway + 8 * higher);
                let apart = sets[width - 1][rank] + sets[1][rank];
                sets[width][rank] = if width == 1 { together } else { together.max(apart) };
                let count = live.count(rank as u8);
                higher += if usize::from(count) >= width { i32::from(count) } else { 0 };
            }
        }
        for (width, by_rank) in (0..).zip(&mut sets) {
            by_rank[usize::from(TWO)] += width * weights.two;
            by_rank[usize::from(SMALL_JOKER)] += width * weights.joker;
            by_rank[usize::from(BIG_JOKER)] += width * weights.joker;
        }
        sets[4] = std::array::from_fn(|rank| weights.bomb.max(sets[3][rank] + sets[1][rank]));
        Self { weights: *weights, sets }
    }

    pub fn of_set(&self, width: u8, rank: u8) -> i32 {
        self.sets[usize::from(width)][usize::from(rank)]
    }

    /// The worth of a straight or a chain of pairs.
    pub fn of_chain(&self, chain: Group) -> i32 {
        let Self { weights, .. } = self;
        let base = if chain.width() == 1 { weights.straight } else { weights.pair_chain };
        let (rank, length) = (i32::from(chain.play.rank), i32::from(chain.play.length));
        base + weights.chain_per_rank * (rank - 3) + weights.chain_per_length * (length - 5)
    }

    /// The worth of a hand that plays no straight or chain of pairs.
    pub fn of_sets(&self, hand: Ranks) -> i32 {
        let of_rank = |rank| self.of_set(hand.count(rank) & 7, rank);
        // All the ranks, without a branch, are quicker than a loop over those that are there.
        let mut total = (0..RANKS as u8).map(of_rank).fold(0, i32::wrapping_add);
        if hand.contains(Ranks::ROCKET) {
            total += (self.weights.rocket - of_rank(SMALL_JOKER) - of_rank(BIG_JOKER)).max(0);
        }
        let trios = hand.at_least(3) & !hand.at_least(4);
        if !trios.is_empty() {
            total += self.weights.plane_link * i32::from(trios.chain_starts(2).len());
            // Each trio carries away one of the weakest singles or pairs.
            let loose = hand.at_least(1) & !hand.at_least(3);
            for rank in loose.iter().take(trios.len().into()) {
                total -= of_rank(rank).min(0);
            }
        }
        total
    }
}
