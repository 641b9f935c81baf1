//! Answers for `tablectl judge`. Tiles are hex bytes, such as `01 02 03 35 35`.

use super::{KINDS, WILD};
use crate::cards::Tile;
use crate::game::{Answer, Question};
use crate::majiang::{Hand, MAX_HAND};
use crate::{Error, Result};
use serde_json::json;

pub(super) fn judge(question: &mut Question) -> Answer {
    let tiles = Tile::parse_hex(&question.take::<String>("tiles")?)?;
    let hand = read_hand(&tiles)?;
    if tiles.len() % 3 == 2 {
        return Ok(json!({ "wins": hand.wins(Some(WILD)) }));
    }
    let waits: Vec<String> = hand.waits(KINDS, Some(WILD)).iter().map(Tile::to_hex).collect();
    Ok(json!({ "waits": waits }))
}

/// Checks concealed tiles from outside: up to 14 of this game's, and not a multiple of three.
pub fn read_hand(tiles: &[Tile]) -> Result<Hand> {
    let count = tiles.len();
    if count > MAX_HAND || count.is_multiple_of(3) {
        let cause = format!("a hand has 3n + 1 or 3n + 2 tiles, and 14 at most, not {count}");
        return Err(Error::malformed(cause));
    }
    if let Some(tile) = tiles.iter().find(|&&tile| !KINDS.contains(tile)) {
        return Err(Error::malformed(format!("{} is not a tile of 红中麻将", tile.to_hex())));
    }
    Hand::of(tiles)
        .map_err(|tile| Error::malformed(format!("there are only four of {}", tile.to_hex())))
}
