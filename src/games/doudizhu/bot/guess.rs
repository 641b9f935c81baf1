//! Dealing the unseen cards as they are likely to lie. People seldom break up a set, and shed
//! their low cards first, so what a seat has played says much about what it has kept.

use super::super::{Ranks, SEATS};
use super::position::{Sight, after};
use rand::{Rng, RngCore};
use rand_chacha::ChaCha8Rng;

/// The log of the odds on a holding, in sixteenths of a bit: by its rank's band, the cards of that
/// rank that the seat has played (0 to 3), and those that it holds (1 to 4).
pub(super) type Habits = [[[i32; 4]; 4]; 5];

/// Counted in self-play: see `tuning`.
pub(super) const HABITS: Habits = [
    [[-10, 6, 25, 57], [-33, -62, -54, 0], [-69, -84, 0, 0], [-66, 0, 0, 0]],
    [[-1, 14, 42, 71], [-14, -31, -31, 0], [-39, -70, 0, 0], [-51, 0, 0, 0]],
    [[5, 26, 56, 83], [-27, -53, -40, 0], [-54, -63, 0, 0], [-36, 0, 0, 0]],
    [[5, 32, 53, 33], [-33, -33, -7, 0], [-48, -20, 0, 0], [-15, 0, 0, 0]],
    [[15, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
];

/// 3 to 6, 7 to jack, queen to ace, the 2, the jokers.
const BAND_OF_RANK: [usize; 15] = [0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 4];
/// A habit counts in full at this strength.
pub(super) const FULL_STRENGTH: i32 = 8;

/// Where in [`Habits`] a holding is, and how strongly it counts. That a rank is untouched means
/// more with each card that the seat plays.
pub(super) fn habit_of(played: Ranks, rank: u8, held: u8) -> Option<([usize; 3], i32)> {
    let (band, gone) = (BAND_OF_RANK[usize::from(rank)], played.count(rank).min(3));
    let strength = if gone == 0 { played.len() as i32 } else { FULL_STRENGTH };
    Some(([band, gone.into(), usize::from(held).checked_sub(1)?], strength))
}

pub(super) struct Guesser {
    /// The two other seats.
    seats: [usize; 2],
    /// How many cards of the pool each is dealt.
    wanted: [usize; 2],
    /// The log of its odds on holding so many cards of a rank.
    odds: [[[i32; 5]; 15]; 2],
    /// The cards that each seat is known to hold.
    placed: [Ranks; SEATS],
    /// The ranks of the other unseen cards.
    pool: Vec<u8>,
}

impl Guesser {
    /// `known` are unseen cards whose holders are known. None if the cards do not fit the counts.
    pub fn new(
        habits: &Habits,
        sight: &Sight,
        played: [Ranks; SEATS],
        known: [Ranks; SEATS],
    ) -> Option<Self> {
        let seats = [after(sight.trick.turn), after(after(sight.trick.turn))];
        let loose = sight.unseen - known[seats[0]] - known[seats[1]];
        let copies = |rank| std::iter::repeat_n(rank, loose.count(rank).into());
        let pool: Vec<_> = loose.at_least(1).iter().flat_map(copies).collect();
        let wanted = seats.map(|seat| sight.counts[seat].saturating_sub(known[seat].len()));
        let odds_on = |seat: usize, rank: usize, held: usize| {
            let habit = habit_of(played[seat], rank as u8, held as u8);
            habit.map_or(0, |([band, gone, held], strength)| {
                habits[band][gone][held] * strength / FULL_STRENGTH
            })
        };
        let odds = seats.map(|seat| {
            std::array::from_fn(|rank| std::array::from_fn(|held| odds_on(seat, rank, held)))
        });
        let mut placed = known;
        placed[sight.trick.turn] = sight.hand;
        let fits = wanted[0] + wanted[1] <= pool.len() && !sight.counts.contains(&0);
        fits.then_some(Self { seats, wanted, odds, placed, pool })
    }

    /// Deals at random, then lets the two seats swap cards by Metropolis's rule.
    pub fn deal(&mut self, rng: &mut ChaCha8Rng) -> [Ranks; SEATS] {
        let Self { seats, wanted: [first, second], .. } = *self;
        let mut hands = self.placed;
        for index in 0..first + second {
            let drawn = rng.random_range(index as u32..self.pool.len() as u32);
            self.pool.swap(index, drawn as usize);
            let seat = seats[usize::from(index >= first)];
            hands[seat] = hands[seat] + Ranks::of(self.pool[index], 1);
        }
        let swaps = if first.min(second) == 0 { 0 } else { 8 + 4 * first.min(second) };
        for _ in 0..swaps {
            let [one, other, luck, _] = rng.next_u32().to_le_bytes();
            let (one, other) =
                (usize::from(one) * first / 256, first + usize::from(other) * second / 256);
            let (given, taken) = (self.pool[one], self.pool[other]);
            let swapped = [
                hands[seats[0]] + Ranks::of(taken, 1) - Ranks::of(given, 1),
                hands[seats[1]] + Ranks::of(given, 1) - Ranks::of(taken, 1),
            ];
            let odds_on = |pair: [Ranks; 2]| {
                let of = |side: usize, rank: u8| {
                    self.odds[side][usize::from(rank)][usize::from(pair[side].count(rank))]
                };
                of(0, given) + of(0, taken) + of(1, given) + of(1, taken)
            };
            if u32::from(luck) < chance(odds_on(seats.map(|seat| hands[seat])) - odds_on(swapped)) {
                self.pool.swap(one, other);
                [hands[seats[0]], hands[seats[1]]] = swapped;
            }
        }
        hands
    }
}

/// 256, halved for each 16 of `loss`, on a straight line between halvings.
fn chance(loss: i32) -> u32 {
    let loss = loss.clamp(0, 255) as u32;
    (256 - 8 * (loss % 16)) >> (loss / 16)
}
