//! The win test. It needs no table.
//!
//! A pair is a pung that lacks a tile. So a hand wins if, given one more wild, it falls into sets
//! of which one is a pung with a wild in it. Each suit is asked how few wilds that takes.

use super::Hand;
use super::hand::{HONOURS, from_lowest, suit_len};
use crate::cards::{Tile, TileSet};

/// Twice the wilds that some sets take, plus 1 if none of them can be the pair. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost(u32);

impl Cost {
    const FREE: Self = Self(1);
    const TOO_HIGH: Self = Self(1 << 8);

    fn of_run(wilds: u32) -> Self {
        Self(2 * wilds + 1)
    }

    fn of_pung(wilds: u32) -> Self {
        Self(2 * wilds + u32::from(wilds == 0))
    }

    fn plus(self, other: Self) -> Self {
        Self(((self.0 & !1) + (other.0 & !1)) | (self.0 & other.0 & 1))
    }

    fn wilds(self) -> u32 {
        self.0 >> 1
    }
}

/// The cheapest sets that hold all of a suit, with no more than `wilds`.
#[inline(always)]
fn cheapest(suit: u32, has_runs: bool, wilds: u32) -> Cost {
    if suit == 0 { Cost::FREE } else { cheapest_from(from_lowest(suit), has_runs, wilds) }
}

/// The lowest tile is in a pung or a run. Neither gains by leaving a tile to a later set, since
/// that set can have the wild instead.
fn cheapest_from(suit: u32, has_runs: bool, wilds: u32) -> Cost {
    let (second, third) = (u32::from(suit & 0o70 != 0), u32::from(suit & 0o700 != 0));
    let (alike, gaps) = ((suit & 7).min(3), 2 - second - third);
    let mut best = Cost::TOO_HIGH;
    if has_runs && gaps <= wilds.min(1) {
        let rest = suit - (1 | second << 3 | third << 6);
        best = cheapest(rest, true, wilds - gaps).plus(Cost::of_run(gaps));
    }
    if let Some(left) = wilds.min(best.wilds()).checked_sub(3 - alike) {
        best = best.min(cheapest(suit - alike, has_runs, left).plus(Cost::of_pung(3 - alike)));
    }
    best
}

/// Whether tiles and wilds, 3n + 2 in all, are sets and a pair.
#[inline]
fn completes(suits: [u32; 4], wilds: u32) -> bool {
    let fewest = suits.map(|suit| (3 - suit_len(suit) % 3) % 3);
    let Some(mut spare) = (wilds + 1).checked_sub(fewest.iter().sum()) else { return false };
    let mut total = Cost::FREE;
    for (index, suit) in suits.into_iter().enumerate() {
        let cost = cheapest(suit, index != HONOURS, fewest[index] + spare);
        let Some(left) = (fewest[index] + spare).checked_sub(cost.wilds()) else { return false };
        (spare, total) = (left, total.plus(cost));
    }
    // Wilds that are left over come in threes, and can be the pair themselves.
    spare > 0 || total < Cost::of_run(total.wilds())
}

impl Hand {
    /// Whether the tiles are sets and one pair. Each `wild` stands for any tile, even a fifth copy.
    pub fn wins(&self, wild: Option<Tile>) -> bool {
        let (rest, wilds) = self.apart_from(wild);
        self.len() % 3 == 2 && completes(rest.suits, wilds)
    }

    /// Whether the tiles are seven pairs. Four alike count as two.
    pub fn is_seven_pairs(&self, wild: Option<Tile>) -> bool {
        let (rest, wilds) = self.apart_from(wild);
        let singles = rest.kinds().filter(|&tile| rest.count(tile) % 2 == 1);
        self.len() == 14 && singles.count() <= wilds as usize
    }

    /// The tiles of `kinds` that would make the hand [win](Self::wins), but for those of which it
    /// holds all four.
    pub fn waits(&self, kinds: TileSet, wild: Option<Tile>) -> TileSet {
        let (rest, wilds) = self.apart_from(wild);
        if self.len() % 3 != 1 || !completes(rest.suits, wilds + 1) {
            return TileSet::EMPTY;
        }
        let wins_with = |tile: Tile| Some(tile) == wild || completes(rest.with(tile).suits, wilds);
        kinds.iter().filter(|&tile| self.has_room_for(tile) && wins_with(tile)).collect()
    }

    /// For a hand that must discard: each discard that leaves it waiting, with those waits.
    pub fn waiting_discards(
        self,
        kinds: TileSet,
        wild: Option<Tile>,
    ) -> impl Iterator<Item = (Tile, TileSet)> {
        let (rest, wilds) = self.apart_from(wild);
        // Two more wilds would make a set of the discard, so one test rules out most hands.
        let is_near = self.len() % 3 == 2 && completes(rest.suits, wilds + 3);
        let discards = if is_near { self } else { Self::default() }.kinds();
        let waits = discards.map(move |tile| (tile, self.without(tile, 1).waits(kinds, wild)));
        waits.filter(|(_, waits)| !waits.is_empty())
    }
}
