//! `normal` stays as near to a win as it can, with the most unseen tiles that would improve its hand.

use super::{Action, KINDS, Sight, Tile, TileSet, WILD, spare_tiles};
use crate::majiang::{COPIES, Gauge, Hand};

/// What one improving tile is worth.
const PER_TILE: i32 = 8;
const WHIM: u16 = 5;

pub(super) fn choose(sight: &Sight) -> Action {
    let gauge = &mut Gauge::new(Some(WILD));
    let (hand, distance) = (sight.hand, gauge.distance(sight.hand));
    let mut kongs = sight.kongs.iter();
    if let Some(tile) = kongs.find(|&tile| gauge.distance(hand.without(tile, COPIES)) <= distance) {
        return Action::Kong { tile };
    }
    if let Some(tile) = sight.open {
        // A pung cannot itself complete a win.
        let helps = sight.may_pung && gauge.distance(hand.without(tile, 2)).max(1) < distance;
        return if helps { Action::Pung { tile } } else { Action::Pass };
    }
    let discards = sound_discards(hand, gauge).1;
    let appeal = |&tile: &Tile| {
        let improving = sight.count_unseen(gauge.improvements(hand.without(tile, 1), KINDS));
        // Tiles near a suit's end make fewer runs later.
        let off_centre = i32::from(tile.number().unwrap_or(5).abs_diff(5));
        PER_TILE * improving as i32 + off_centre + sight.whim(tile, WHIM)
    };
    Action::Discard { tile: discards.iter().max_by_key(appeal).unwrap_or(WILD) }
}

/// The least distance that a discard leaves, and the discards that leave it.
pub(super) fn sound_discards(hand: Hand, gauge: &mut Gauge) -> (u32, TileSet) {
    let (mut least, mut discards) = (u32::MAX, TileSet::EMPTY);
    for tile in spare_tiles(hand) {
        let distance = gauge.distance(hand.without(tile, 1));
        if distance < least {
            (least, discards) = (distance, TileSet::EMPTY);
        }
        if distance == least {
            discards = discards.with(tile);
        }
    }
    (least, discards)
}
