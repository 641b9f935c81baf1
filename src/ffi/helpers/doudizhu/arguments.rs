//! Checks and copies what a caller passes to the 斗地主 helpers, and writes their lists.

use super::TsDoudizhuCombination;
use crate::cards::Card;
use crate::ffi::pointers::bytes;
use crate::games::doudizhu::{Kickers, MAX_CARDS, Play, Ranks, rank_of};
use crate::{Error, Result};

/// Different cards of one deck.
#[derive(Default)]
pub(super) struct Holding {
    pub ranks: Ranks,
    /// Each rank's cards, the highest byte first.
    by_rank: [[u8; 4]; 15],
}

impl Holding {
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.by_rank.as_flattened().iter().filter(|&&byte| byte != 0).map(|&byte| Card(byte))
    }

    /// The play of `ranks`, which are held and are 20 at most.
    #[inline]
    pub fn combination(&self, ranks: Ranks, play: Play) -> TsDoudizhuCombination {
        // Copying all four of a rank is quicker than counting; the next rank covers the excess.
        let (mut padded, mut count) = ([0; MAX_CARDS + 4], 0);
        for (rank, wanted) in ranks.strongest_first() {
            padded[count..][..4].copy_from_slice(&self.by_rank[usize::from(rank)]);
            count += usize::from(wanted);
        }
        padded[count..][..4].fill(0);
        let Play { kind, length, rank } = play;
        let cards = std::array::from_fn(|index| padded[index]);
        TsDoudizhuCombination { kind: kind as u8, length, rank, count: count as u8, cards }
    }
}

pub(super) fn kicker_set(number: u32) -> Result<Kickers> {
    [Kickers::Standard, Kickers::Classic, Kickers::Rongyao]
        .into_iter()
        .find(|&kickers| kickers as u32 == number)
        .ok_or_else(|| Error::argument(format!("{number} is no kicker set")))
}

/// # Safety
/// `cards` is null or readable for `count` bytes.
#[inline]
pub(super) unsafe fn read_cards(
    cards: *const u8,
    count: u32,
    limit: usize,
    name: &str,
) -> Result<Holding> {
    if count as usize > limit {
        return Err(Error::argument(format!("{name} has {count} cards; the limit is {limit}")));
    }
    let mut holding = Holding::default();
    // SAFETY: the caller's promise.
    for &byte in unsafe { bytes(cards, count, name) }? {
        let rank = rank_of(Card(byte));
        let alike = &mut holding.by_rank[usize::from(rank)];
        if !Card(byte).is_valid() {
            return Err(Error::argument(format!("{name} has 0x{byte:02X}, which is no card")));
        }
        if alike.contains(&byte) {
            return Err(Error::argument(format!("{name} has 0x{byte:02X} twice")));
        }
        // Inserts in order: each place keeps the higher byte, and hands the lower one on.
        alike
            .iter_mut()
            .fold(byte, |moving, place| std::mem::replace(place, moving.max(*place)).min(moving));
        holding.ranks = holding.ranks + Ranks::of(rank, 1);
    }
    Ok(holding)
}

/// The play to beat; none if there are no cards.
///
/// # Safety
/// As for [`read_cards`].
#[inline]
pub(super) unsafe fn read_play(
    kickers: Kickers,
    cards: *const u8,
    count: u32,
    name: &str,
) -> Result<Option<Play>> {
    // SAFETY: the caller's promise.
    let ranks = unsafe { read_cards(cards, count, MAX_CARDS, name) }?.ranks;
    match kickers.classify(ranks) {
        None if count > 0 => Err(Error::argument(format!("{name}, {ranks}, is not a play"))),
        play => Ok(play),
    }
}

/// What a seat faces when it is to play.
pub(super) struct Turn {
    pub kickers: Kickers,
    pub hand: Holding,
    pub to_beat: Option<Play>,
}

/// # Safety
/// As for [`read_cards`], for both lists.
#[inline]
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
        let hand = read_cards(hand, hand_count, MAX_CARDS, "hand")?;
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

    #[inline]
    pub fn push(&mut self, make: impl FnOnce() -> TsDoudizhuCombination) {
        if self.pushed < self.capacity {
            // SAFETY: the promise made to `new`; a struct of bytes needs no alignment.
            unsafe { self.start.add(self.pushed as usize).write(make()) }
        }
        self.pushed += 1;
    }
}
