//! The wires that every game has: `native` and `json`.

mod format;
mod json;
mod native;

pub(crate) use json::read_json_request;

use crate::game::Game;
use crate::game::wire::WireOf;

/// Every wire of a game: `native`, `json`, then its stock wires.
pub fn wires_of<G: Game>() -> impl Iterator<Item = &'static WireOf<G>> {
    let common = const { &[format::wire::<native::Native, G>(), format::wire::<json::Json, G>()] };
    common.iter().chain(G::STOCK_WIRES)
}
