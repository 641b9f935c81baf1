//! Checks and copies what a caller passes to the 斗地主 helpers, and writes their lists.

use super::TsDoudizhuCombination;
use crate::cards::Card;
use crate::ffi::pointers::bytes;
use crate::games::doudizhu::{CardSet, Kickers, MAX_CARDS, Play, Ranks};
use crate::{Error, Result};

impl TsDoudizhuCombination {
    /// The cards, which are 20 at most, and the play that they make.
    #[inline(always)]
    pub(super) fn new(cards: CardSet, Play { kind, length, rank }: Play) -> Self {
        let cards = cards.cards::<MAX_CARDS>();
        let (count, cards) = (cards.len() as u8, cards.into_inner().map(|card| card.0));
        Self { kind: kind as u8, length, rank, count, cards }
    }
}

pub(super) fn kicker_set(number: u32) -> Result<Kickers> {
    [Kickers::Standard, Kickers::Classic, Kickers::Rongyao]
        .into_iter()
        .find(|&kickers| kickers as u32 == number)
        .ok_or_else(|| no_kicker_set(number))
}

/// # Safety
/// `cards` is null or readable for `count` bytes.
#[inline(always)]
pub(super) unsafe fn read_cards(
    cards: *const u8,
    count: u32,
    limit: usize,
    name: &str,
) -> Result<(CardSet, Ranks)> {
    if count as usize > limit {
        return Err(too_many(name, count, limit));
    }
    // SAFETY: the caller's promise.
    let cards = unsafe { bytes(cards, count, name) }?;
    CardSet::from_bytes(cards).map_err(|card| wrong_card(name, card))
}

#[cold]
fn too_many(name: &str, count: u32, limit: usize) -> Error {
    Error::argument(format!("{name} has {count} cards; the limit is {limit}"))
}

#[cold]
fn wrong_card(name: &str, card: Card) -> Error {
    let fault = if card.is_valid() { " twice" } else { ", which is no card" };
    Error::argument(format!("{name} has 0x{:02X}{fault}", card.0))
}

#[cold]
fn no_play(name: &str, ranks: Ranks) -> Error {
    Error::argument(format!("{name}, {ranks}, is not a play"))
}

#[cold]
fn no_kicker_set(number: u32) -> Error {
    Error::argument(format!("{number} is no kicker set"))
}

/// The play to beat; none if there are no cards.
///
/// # Safety
/// As for [`read_cards`].
#[inline(always)]
pub(super) unsafe fn read_play(
    kickers: Kickers,
    cards: *const u8,
    count: u32,
    name: &str,
) -> Result<Option<Play>> {
    // SAFETY: the caller's promise.
    let ranks = unsafe { read_cards(cards, count, MAX_CARDS, name) }?.1;
    match kickers.classify(ranks) {
        None if count > 0 => Err(no_play(name, ranks)),
        play => Ok(play),
    }
}

/// What a seat faces when it is to play.
pub(super) struct Turn {
    pub kickers: Kickers,
    pub hand: CardSet,
    pub to_beat: Option<Play>,
}

/// # Safety
/// As for [`read_cards`], for both lists.
#[inline(always)]
pub(super) unsafe fn read_turn(
    kickers: u32,
    hand: *const u8,
    hand_count: u32,
    to_beat: *const u8,
    to_beat_count: u32,
) -> Result<Turn> {
    let kickers = kicker_set(kickers)?;
    // SAFETY: the caller's promise.
    unsafe {
        let hand = read_cards(hand, hand_count, MAX_CARDS, "hand")?.0;
        Ok(Turn { kickers, hand, to_beat: read_play(kickers, to_beat, to_beat_count, "to_beat")? })
    }
}

/// A caller's array, which counts what does not fit too.
pub(super) struct OutList {
    start: *mut TsDoudizhuCombination,
    capacity: u32,
    pub pushed: u32,
}

impl OutList {
    /// # Safety
    /// `start` is null or writable for `capacity` elements while this is kept.
    pub unsafe fn new(start: *mut TsDoudizhuCombination, capacity: u32) -> Result<Self> {
        match capacity {
            1.. if start.is_null() => Err(Error::argument("out is null")),
            // A negative number from C.
            0x8000_0000.. => Err(Error::argument(format!("out has a capacity of {capacity}"))),
            _ => Ok(Self { start, capacity, pushed: 0 }),
        }
    }

    pub fn push(&mut self, make: impl FnOnce() -> TsDoudizhuCombination) {
        if self.pushed < self.capacity {
            // SAFETY: the promise made to `new`; a struct of bytes needs no alignment.
            unsafe { self.start.add(self.pushed as usize).write(make()) }
        }
        self.pushed += 1;
    }
}
