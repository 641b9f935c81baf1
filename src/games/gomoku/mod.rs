//! 五子棋: five in a row on a 15×15 board. `docs/games/gomoku.md` has the rules.

mod audit;
mod board;
mod bot;
mod classic;
mod judge;
mod messages;
mod renju;
mod round;
mod rules;
mod scoring;
#[cfg(test)]
mod tests;
mod view;

pub use board::{Board, SIZE};
pub use classic::layout as classic_layout;
pub use messages::{
    Action, Colour, Event, Finish, ForbiddenMove, Offer, Opening, Phase, Point, Rule, Variant, View,
};
pub use renju::Fouls;
pub use round::{Carry, Gomoku};
pub use rules::{Rules, Scoring};

use crate::{Chair, ChairSet};

const BOTH_SEATS: ChairSet = ChairSet::first(2);

const fn opponent(chair: Chair) -> Chair {
    Chair::new((chair.index() + 1) % 2)
}
