//! The shuffled tiles, which are drawn from both ends.

use super::COPIES;
use crate::cards::{Card, Tile, TileSet};
use crate::game::Step;
use std::ops::Range;

const MOST_TILES: usize = TileSet::ALL.len() * COPIES as usize;

/// It has no `Debug`, so it cannot slip into a log.
#[derive(Clone)]
pub struct Wall {
    tiles: [Tile; MOST_TILES],
    left: Range<u8>,
}

impl Default for Wall {
    /// A wall with no tiles.
    fn default() -> Self {
        Self { tiles: [Tile::HIDDEN; MOST_TILES], left: 0..0 }
    }
}

impl Wall {
    /// Four of each kind, from rising order through one shuffle of the round. Records and
    /// [`Audited`](crate::suite::Audited) hold that deck's bytes as cards.
    pub fn shuffled<E>(kinds: TileSet, step: &mut Step<'_, E>) -> Self {
        let mut deck = [Card::HIDDEN; MOST_TILES];
        for (copies, tile) in deck.chunks_exact_mut(COPIES.into()).zip(kinds.iter()) {
            copies.fill(Card(tile.0));
        }
        let size = kinds.len() as u8 * COPIES;
        step.shuffle(&mut deck[..size.into()]);
        Self { tiles: deck.map(|card| Tile(card.0)), left: 0..size }
    }

    /// The positions in the shuffled deck that have not been drawn.
    pub fn left(&self) -> Range<usize> {
        self.left.start.into()..self.left.end.into()
    }

    /// Takes the next tile.
    pub fn draw(&mut self) -> Option<Tile> {
        self.left.next().map(|at| self.tiles[usize::from(at)])
    }

    /// Takes the last tile, as after a kong.
    pub fn draw_from_far_end(&mut self) -> Option<Tile> {
        self.left.next_back().map(|at| self.tiles[usize::from(at)])
    }
}
