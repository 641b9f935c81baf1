//! What cards are worth to their holder. A play that needs a lead costs about 100 points, and one
//! that wins the lead back earns about as much.

use super::super::Ranks;
use super::masks::{BIG_JOKER, RANKS, SMALL_JOKER, TWO, at_least, ranks_in};
use super::position::Group;

/// Worth falls from `top`, for a set that nothing tops, towards `floor`. It is halfway there when
/// `halfway` cards could top it.
struct Curve {
    top: i32,
    floor: i32,
    halfway: i32,
}

const SINGLE: Curve = Curve { top: 110, floor: -110, halfway: 2 };
const PAIR: Curve = Curve { top: 75, floor: -115, halfway: 3 };
const TRIO: Curve = Curve { top: 45, floor: -90, halfway: 9 };
const BOMB: i32 = 175;
const ROCKET: i32 = 195;
const STRAIGHT: i32 = -95;
const PAIR_CHAIN: i32 = -70;
const CHAIN_PER_TOP_RANK: i32 = 7;
/// Earned by each trio that joins the one below it in a plane.
const PLANE_LINK: i32 = 65;

/// The worth of every set of one rank, given the cards still in play.
pub(super) struct Worth([[i32; RANKS]; 5]);

impl Worth {
    pub fn among(live: Ranks) -> Self {
        let mut sets = [[0; RANKS]; 5];
        for (width, curve) in [(1, SINGLE), (2, PAIR), (3, TRIO)] {
            let mut higher = 0;
            for rank in (0..RANKS).rev() {
                let lift = (curve.top - curve.floor) * curve.halfway / (curve.halfway + higher);
                let apart = sets[width - 1][rank] + sets[1][rank];
                let together = curve.floor + lift;
                sets[width][rank] = if width == 1 { together } else { together.max(apart) };
                let count = live.count(rank as u8);
                higher += if usize::from(count) >= width { i32::from(count) } else { 0 };
            }
        }
        sets[4] = std::array::from_fn(|rank| BOMB.max(sets[3][rank] + sets[1][rank]));
        Self(sets)
    }

    pub fn of_set(&self, width: u8, rank: u8) -> i32 {
        self.0[usize::from(width)][usize::from(rank)]
    }

    /// The worth of a straight or a chain of pairs.
    pub fn of_chain(chain: Group) -> i32 {
        let base = if chain.width() == 1 { STRAIGHT } else { PAIR_CHAIN };
        base + CHAIN_PER_TOP_RANK * i32::from(chain.play.rank + chain.play.length)
    }

    /// The worth of a hand that plays no straight or chain of pairs.
    pub fn of_sets(&self, hand: Ranks) -> i32 {
        let mut total = ranks_in(at_least(hand, 1)).map(|it| self.of_set(hand.count(it), it)).sum();
        if hand.contains(Ranks::ROCKET) {
            total += (ROCKET - self.of_set(1, SMALL_JOKER) - self.of_set(1, BIG_JOKER)).max(0);
        }
        let trios = at_least(hand, 3) & !at_least(hand, 4);
        if trios != 0 {
            let in_chains = trios & ((1 << TWO) - 1);
            total += PLANE_LINK * (in_chains & in_chains >> 1).count_ones() as i32;
            // Each trio carries away one of the weakest singles or pairs.
            let loose = ranks_in(at_least(hand, 1) & !at_least(hand, 3));
            for rank in loose.take(trios.count_ones() as usize) {
                total -= self.of_set(hand.count(rank), rank).min(0);
            }
        }
        total
    }
}
