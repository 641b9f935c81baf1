//! Dealing the unseen cards as they are likely to lie.

use super::super::{Phase, Ranks, View, next_seat};
use super::habits::{Conduct, Habits, PARTS_OF_BIT};
use super::position::unseen_by;
use rand::{Rng, RngCore};
use rand_chacha::ChaCha8Rng;

/// The seat after the viewer, the seat before, and nobody: the bottom cards in the auction, or
/// cards whose play was missed.
const PLACES: usize = 3;

pub(super) struct Guesser {
    /// Where in the pool the cards of each of the two seats end.
    ends: [usize; 2],
    /// The log of each place's odds on holding so many cards of a rank.
    odds: [[[i32; 5]; 15]; PLACES],
    /// The cards that each is known to hold.
    known: [Ranks; PLACES],
    /// The ranks of the other unseen cards.
    pool: Vec<u8>,
}

/// The bottom cards that the landlord must still hold. Missed history may hide their play.
fn bottom_still_held(view: &View, unseen: Ranks) -> Ranks {
    let in_hands: usize = view.counts.iter().map(|&count| usize::from(count)).sum();
    if view.phase != Phase::Playing || view.hand.len() + unseen.len() != in_hands {
        return Ranks::default();
    }
    let mut held = view.bottom.to_vec();
    held.retain(|card| view.played.iter().chain([&view.hand]).all(|seen| !seen.contains(card)));
    Some(Ranks::from_cards(&held)).filter(|&held| unseen.contains(held)).unwrap_or_default()
}

impl Guesser {
    /// None if the cards do not fit the counts.
    pub fn new(habits: Habits, view: &View) -> Option<Self> {
        let (next, unseen) = (next_seat(view.seat?), unseen_by(view));
        let chairs = [next, next_seat(next)];
        let [first, second] = chairs.map(|chair| match view.landlord == Some(chair) {
            true => bottom_still_held(view, unseen),
            false => Ranks::default(),
        });
        let (known, loose) = ([first, second, Ranks::default()], unseen - first - second);
        let copies = |rank| std::iter::repeat_n(rank, loose.count(rank).into());
        let pool: Vec<_> = loose.at_least(1).iter().flat_map(copies).collect();
        let counts = chairs.map(|chair| usize::from(view.counts[chair]));
        let first_end = counts[0].checked_sub(first.len())?;
        let ends = [first_end, first_end + counts[1].checked_sub(second.len())?];
        let [one, other] = chairs.map(|chair| habits.odds(&Conduct::of(view, chair)));
        let fits = ends[1] <= pool.len() && !counts.contains(&0);
        fits.then(|| Self { ends, odds: [one, other, Default::default()], known, pool })
    }

    fn place_of(&self, index: usize) -> usize {
        usize::from(index >= self.ends[0]) + usize::from(index >= self.ends[1])
    }

    /// Deals at random, then swaps cards by Metropolis's rule.
    pub fn deal(&mut self, rng: &mut ChaCha8Rng) -> [Ranks; PLACES] {
        let (mut hands, size) = (self.known, self.pool.len());
        for index in 0..size {
            self.pool.swap(index, rng.random_range(index as u32..size as u32) as usize);
            let place = self.place_of(index);
            hands[place] = hands[place] + Ranks::of(self.pool[index], 1);
        }
        for _ in 0..if size == 0 { 0 } else { 16 + 5 * size } {
            let [one, other, luck, _] = rng.next_u32().to_le_bytes();
            let [one, other] = [one, other].map(|draw| usize::from(draw) * size / 256);
            let (giver, taker) = (self.place_of(one), self.place_of(other));
            let (given, taken) = (self.pool[one], self.pool[other]);
            if giver == taker || given == taken {
                continue;
            }
            let loss_by = |place: usize, out: u8, into: u8| {
                let odds = |rank: u8, more: i8| {
                    let count = hands[place].count(rank).wrapping_add_signed(more);
                    self.odds[place][usize::from(rank)][usize::from(count)]
                };
                odds(out, 0) + odds(into, 0) - odds(out, -1) - odds(into, 1)
            };
            let loss = loss_by(giver, given, taken) + loss_by(taker, taken, given);
            if i32::from(luck) < chance(loss) {
                self.pool.swap(one, other);
                hands[giver] = hands[giver] + Ranks::of(taken, 1) - Ranks::of(given, 1);
                hands[taker] = hands[taker] + Ranks::of(given, 1) - Ranks::of(taken, 1);
            }
        }
        hands
    }
}

/// 256, halved for each bit of `loss`, on a straight line between halvings.
fn chance(loss: i32) -> i32 {
    let loss = loss.clamp(0, 9 * PARTS_OF_BIT);
    (256 - 128 * (loss % PARTS_OF_BIT) / PARTS_OF_BIT) >> (loss / PARTS_OF_BIT)
}
