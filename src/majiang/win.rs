//! The win test.
//!
//! A pair is a pung with a gap. So a hand wins if its wilds fill all the gaps of some sets but
//! one, and that one is in a pung.

use super::Hand;
use super::cover::Cover;
use crate::cards::{Tile, TileSet};

/// Whether `rest` and this many wilds are sets and a pair.
fn completes(rest: Hand, wilds: u32) -> bool {
    let [first, second, third, mut honours] = rest.suits;
    let mut cover = Cover::of(first).and(Cover::of(second)).and(Cover::of(third));
    // Honours make no runs, so each is a suit by itself.
    while honours != 0 {
        (cover, honours) = (cover.and(Cover::of(honours & 7)), honours >> 3);
    }
    // Wilds that are left over must be a pair, and sets.
    let spare = wilds as i32 + 1 - cover.gaps;
    (spare % 3 == 0) & (spare > -i32::from(cover.has_pair))
}

impl Hand {
    /// Whether the tiles are sets and one pair. Each `wild` stands for any tile, even a fifth copy.
    pub fn wins(&self, wild: Option<Tile>) -> bool {
        let (rest, wilds) = self.apart_from(wild);
        completes(rest, wilds)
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
        if !completes(rest, wilds + 1) {
            return TileSet::EMPTY;
        }
        let wins_with = |tile: Tile| Some(tile) == wild || completes(rest.with(tile), wilds);
        kinds.iter().filter(|&tile| self.has_room_for(tile) && wins_with(tile)).collect()
    }

    /// For a hand that must discard: each discard that leaves it waiting, with those waits.
    pub fn waiting_discards(
        self,
        kinds: TileSet,
        wild: Option<Tile>,
    ) -> impl Iterator<Item = (Tile, TileSet)> {
        let (rest, wilds) = self.apart_from(wild);
        // Two more wilds would make a set of the discard, so one test rules out many hands.
        let discards = if completes(rest, wilds + 3) { self } else { Self::default() }.kinds();
        let waits = discards.map(move |tile| (tile, self.without(tile, 1).waits(kinds, wild)));
        waits.filter(|(_, waits)| !waits.is_empty())
    }
}
