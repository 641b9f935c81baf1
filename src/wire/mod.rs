//! The wires that every game has, `native` and `json`, and layouts for installed clients.

mod format;
mod json;
mod layout;
mod native;
mod open;

pub(crate) use json::read_json_request;
pub use layout::{Heard, HeardOf, LaidOut, Layout, LayoutOf, Moment, MomentOf, Sender, SenderOf};
pub(crate) use open::OpenWire;

use crate::game::Game;
use crate::game::wire::WireOf;

/// Every wire of a game: `native`, `json`, then its stock wires.
pub fn wires_of<G: Game>() -> impl Iterator<Item = &'static WireOf<G>> {
    let common = const { &[format::wire::<native::Native, G>(), format::wire::<json::Json, G>()] };
    common.iter().chain(G::STOCK_WIRES)
}
