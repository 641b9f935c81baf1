//! Hands for the win test.

use crate::playouts::Random;
use tablesink::cards::{Tile, TileSet};
use tablesink::games::hongzhong::WILD;
use tablesink::majiang::Hand;

/// Winning hands of 14 with this many wilds, of which every other one then has a tile replaced.
/// Hands so near a win are the slowest to judge.
pub fn hands(wilds: usize, count: usize, random: &mut Random) -> Vec<Hand> {
    let kinds: Vec<Tile> = TileSet::NUMBERS.iter().collect();
    let mut hands = Vec::new();
    while hands.len() < count {
        let mut tiles = vec![kinds[random.below(kinds.len())]; 2];
        for _ in 0..4 {
            let (first, step) = (kinds[random.below(kinds.len())], u8::from(random.below(4) > 0));
            tiles.extend([0, 1, 2].map(|nth| Tile(first.0 + nth * step)));
        }
        for _ in 0..wilds + hands.len() % 2 {
            tiles.swap_remove(random.below(tiles.len()));
        }
        tiles.extend(vec![WILD; wilds]);
        tiles.resize(14, kinds[random.below(kinds.len())]);
        hands.extend(Hand::of(&tiles));
    }
    hands
}
