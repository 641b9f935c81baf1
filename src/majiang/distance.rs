//! How far a hand is from a win, and which tiles bring it nearer: what a bot needs.
//!
//! A win has a place for each set and one for the pair. Any tile can start a place, so what counts
//! is the gain: the tiles that share a place with an earlier one.

use super::Hand;
use super::hand::{HONOURS, place};
use crate::cards::{Tile, TileSet};

/// A set's place, in a bit's number. Gains are below it.
const PLACE: u32 = 10;
const MOST_SETS: u32 = 4;
/// The bit for a gain of 0 with each number of places.
const NO_GAIN: u64 = 1 | 1 << PLACE | 1 << (2 * PLACE) | 1 << (3 * PLACE) | 1 << (4 * PLACE);
const REMEMBERED: usize = 256;

/// The ways to group some tiles. Each is a bit: the places of sets used × [`PLACE`] + the gain.
#[derive(Clone, Copy)]
struct Ways {
    without_pair: u64,
    with_pair: u64,
}

impl Ways {
    const OF_NOTHING: Self = Self { without_pair: 1, with_pair: 0 };

    /// Adds the ways of `rest`, each with one more place that has this gain.
    #[inline(always)]
    fn add_set(&mut self, rest: Self, gain: u32) {
        self.without_pair |= rest.without_pair << (PLACE + gain);
        self.with_pair |= rest.with_pair << (PLACE + gain);
    }

    /// The ways of two groups of tiles that have no set in common.
    fn beside(self, other: Self) -> Self {
        let sums = |mut bits: u64, others: u64| {
            let mut sums = 0;
            while bits != 0 {
                sums |= others << bits.trailing_zeros();
                bits &= bits - 1;
            }
            sums
        };
        Self {
            without_pair: sums(self.without_pair, other.without_pair),
            with_pair: sums(self.with_pair, other.without_pair)
                | sums(other.with_pair, self.without_pair),
        }
    }

    /// Whether a way gains this much with no more than `sets` places.
    #[inline(always)]
    fn gains(self, gain: u32, sets: u32) -> bool {
        let places = NO_GAIN >> ((MOST_SETS - sets) * PLACE);
        gain < PLACE && (self.without_pair | self.with_pair) & places << gain != 0
    }

    fn best_gain(self, sets: u32) -> u32 {
        (0..PLACE).rfind(|&gain| self.gains(gain, sets)).unwrap_or(0)
    }
}

/// Measures hands of 3n + 1 or 3n + 2 tiles, 14 at most. It remembers the suits that it has seen,
/// so keep one for a whole search.
pub struct Gauge {
    wild: Option<Tile>,
    suits: [u32; REMEMBERED],
    ways: [Ways; REMEMBERED],
}

impl Gauge {
    /// For a game with this wild tile, if it has one.
    pub fn new(wild: Option<Tile>) -> Self {
        Self { wild, suits: [0; REMEMBERED], ways: [Ways::OF_NOTHING; REMEMBERED] }
    }

    /// The fewest draws with which the hand wins: 0 for a win, and 1 for a hand that waits, or
    /// will after a discard. It does not ask whether those tiles are left.
    pub fn distance(&mut self, hand: Hand) -> u32 {
        let (rest, wilds) = hand.apart_from(self.wild);
        let [first, second, third, honours] = self.ways_by_suit(rest);
        let ways = first.beside(second).beside(honours.beside(third));
        let sets = sets_of(hand);
        let placed = (sets + 1 + ways.best_gain(sets) + wilds).min(hand.len() as u32);
        (3 * sets + 2).saturating_sub(placed)
    }

    /// For a hand of 3n + 1 tiles: the tiles of `kinds` that lessen its distance, but for those of
    /// which it holds all four.
    pub fn improvements(&mut self, hand: Hand, kinds: TileSet) -> TileSet {
        let (rest, sets) = (hand.apart_from(self.wild).0, sets_of(hand));
        let [first, second, third, honours] = self.ways_by_suit(rest);
        let (low, high) = (first.beside(second), honours.beside(third));
        let others =
            [second.beside(high), first.beside(high), honours.beside(low), third.beside(low)];
        let gain = honours.beside(others[HONOURS]).best_gain(sets);
        // With more places than groups of tiles, any tile starts one.
        let takes_any = rest.len() as u32 <= gain + sets;
        let mut found = TileSet::EMPTY;
        for tile in kinds.iter() {
            let (suit, shift) = place(tile);
            let is_near = (u64::from(rest.suits[suit]) << 6 >> shift) & 0o77777 != 0;
            let improves = takes_any
                || Some(tile) == self.wild
                || is_near && {
                    let ways = self.ways_of(rest.suits[suit] + (1 << shift), suit != HONOURS);
                    ways.beside(others[suit]).gains(gain + 1, sets)
                };
            if improves && hand.has_room_for(tile) {
                found = found.with(tile);
            }
        }
        found
    }

    fn ways_by_suit(&mut self, hand: Hand) -> [Ways; 4] {
        [0, 1, 2, HONOURS].map(|suit| self.ways_of(hand.suits[suit], suit != HONOURS))
    }

    #[inline(always)]
    fn ways_of(&mut self, suit: u32, has_runs: bool) -> Ways {
        if suit == 0 {
            return Ways::OF_NOTHING;
        }
        let suit = suit >> (suit.trailing_zeros() / 3 * 3);
        let key = suit | u32::from(has_runs) << 31;
        let slot = (key.wrapping_mul(0x9E37_79B1) >> 24) as usize % REMEMBERED;
        if self.suits[slot] != key {
            self.ways[slot] = self.work_out(suit, has_runs);
            self.suits[slot] = key;
        }
        self.ways[slot]
    }

    /// The lowest tile stands alone, or shares a place with one or two of those that follow.
    fn work_out(&mut self, suit: u32, has_runs: bool) -> Ways {
        let mut ways = self.ways_of(suit - 1, has_runs);
        if suit & 7 >= 2 {
            let rest = self.ways_of(suit - 2, has_runs);
            ways.add_set(rest, 1);
            ways.with_pair |= rest.without_pair << 1;
        }
        let (second, third) = (has_runs && suit & 0o70 != 0, has_runs && suit & 0o700 != 0);
        let sets = [
            (suit & 7 >= 3, 3, 2),
            (second, 0o11, 1),
            (third, 0o101, 1),
            (second && third, 0o111, 2),
        ];
        for (is_held, tiles, gain) in sets {
            if is_held {
                ways.add_set(self.ways_of(suit - tiles, has_runs), gain);
            }
        }
        ways
    }
}

fn sets_of(hand: Hand) -> u32 {
    (hand.len() as u32 / 3).min(MOST_SETS)
}
