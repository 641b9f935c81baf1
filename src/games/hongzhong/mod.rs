//! 红中麻将: three suits and a wild 红中, won only by one's own draw or by robbing a kong.
//! `docs/games/hongzhong.md` has the rules.

mod audit;
mod bot;
mod carry;
mod following;
mod judge;
mod messages;
mod rongyao;
mod round;
mod rules;
mod scoring;
#[cfg(test)]
mod tests;
mod view;

pub use carry::{Carry, Totals};
pub use judge::read_hand;
pub use messages::{
    Action, Event, Finish, Meld, MeldKind, Offer, Phase, Seat, Showdown, Tally, View,
};
pub use rongyao::layout as rongyao_layout;
pub use round::Hongzhong;
pub use rules::Rules;

use crate::cards::{Tile, TileSet};
use crate::majiang::{COPIES, MAX_HAND};

/// The wild tile.
pub const WILD: Tile = Tile::RED_DRAGON;
/// The kinds of tile in the wall.
pub const KINDS: TileSet = TileSet::NUMBERS.with(WILD);
/// A seat's concealed tiles, lowest first.
pub type Tiles = crate::List<Tile, MAX_HAND>;

const SEATS: usize = 4;
const ALL_TILES: u8 = KINDS.len() as u8 * COPIES;
const DEALT_TILES: u8 = 13;
