//! `easy` claims whatever it may, and discards the tile with the fewest neighbours.

use super::{Action, Sight, Tile, WILD, spare_tiles};

/// A neighbour counts twice this.
const WHIM: u16 = 1;

pub(super) fn choose(sight: &Sight) -> Action {
    let company = |&tile: &Tile| {
        let near = (tile.0 - 1..=tile.0 + 1).map(|byte| i32::from(sight.hand.count(Tile(byte))));
        2 * near.sum::<i32>() + sight.whim(tile, WHIM)
    };
    match (sight.kongs.iter().next(), sight.open) {
        (Some(tile), _) => Action::Kong { tile },
        (None, Some(tile)) => Action::Pung { tile },
        (None, None) => {
            Action::Discard { tile: spare_tiles(sight.hand).min_by_key(company).unwrap_or(WILD) }
        }
    }
}
