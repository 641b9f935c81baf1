//! 跑得快 as 荣耀 plays it: three seats race to shed 16 cards, and whoever can beat a play must.

#![forbid(unsafe_code)]

mod bot;
mod judge;
mod messages;
mod plays;
mod round;
mod rules;
mod scoring;
#[cfg(test)]
mod tests;
mod view;
mod wire;

use tablesink::cards::Card;
use tablesink::room::GameEntry;
use tablesink::{Chair, ChairSet, List};

tablesink::export_module!(&[GameEntry::of::<round::Paodekuai>()]);

const SEATS: usize = 3;
const ALL_SEATS: ChairSet = ChairSet::first(SEATS);

/// A hand or a play, strongest first.
type Cards = List<Card, { messages::HAND_CARDS }>;

const fn next_seat(chair: Chair) -> Chair {
    Chair::new((chair.index() + 1) % SEATS)
}
