//! The combinations of 斗地主. The comments on what is public become the header's.

mod arguments;

use crate::cards::{Card, DECK_54};
use crate::ffi::TsError;
use crate::ffi::boundary::guard;
use crate::ffi::pointers::Out;
use crate::games::doudizhu::{MAX_CARDS, rank_of};
use crate::{Error, Status};
use arguments::{OutList, Turn, kicker_set, read_cards, read_play, read_turn};
use std::cmp::Reverse;

/// Strongest first, then the higher suit.
pub const TS_DOUDIZHU_SORT_BY_RANK: u32 = 0;
/// Fours, then trios, pairs and single cards, each strongest first.
pub const TS_DOUDIZHU_SORT_BY_COUNT: u32 = 1;

/// Some cards and the play that they make.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsDoudizhuCombination {
    /// One of TS_DOUDIZHU_PLAY_KIND_*.
    pub kind: u8,
    /// How many ranks its body spans: 1, or the length of its chain.
    pub length: u8,
    /// The lowest rank of its body: 0 for the 3 up to 12 for the 2, then 13 and 14 for the jokers.
    pub rank: u8,
    /// How many cards it has.
    pub count: u8,
    /// The cards, strongest first, then zeros.
    pub cards: [u8; 20],
}

/// Sorts up to 54 cards in place, by one of TS_DOUDIZHU_SORT_*.
///
/// This and the functions below keep no pointer, and may be called from any thread at any time.
/// A null pointer, an unknown number, too many cards, a byte that is no card or a card given
/// twice is TS_ERR_ARGUMENT, and only error is written. error may be null.
///
/// # Safety
/// cards is readable and writable for count bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsDoudizhuSortCardList(
    cards: *mut u8,
    count: u32,
    order: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the caller's promise; the cards are copied before any is written.
    unsafe {
        guard(error, || {
            let given = read_cards(cards, count, DECK_54.len(), "cards")?.0;
            let mut sorted: Vec<Card> = given.weakest_first().collect();
            sorted.reverse();
            match order {
                TS_DOUDIZHU_SORT_BY_RANK => {}
                TS_DOUDIZHU_SORT_BY_COUNT => {
                    sorted.sort_by_key(|&card| Reverse(given.ranks().count(rank_of(card))));
                }
                _ => return Err(Error::argument(format!("{order} is no sort order"))),
            }
            sorted.iter().enumerate().for_each(|(index, card)| cards.add(index).write(card.0));
            Ok(())
        })
    }
}

/// Writes what up to 20 cards, in any order, make under one of TS_DOUDIZHU_KICKERS_*.
/// If they are not a play it is TS_REFUSED, and out is untouched.
///
/// # Safety
/// cards is readable for count bytes, and out is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsDoudizhuGetCardType(
    kickers: u32,
    cards: *const u8,
    count: u32,
    out: *mut TsDoudizhuCombination,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe {
        guard(error, || {
            let (kickers, out) = (kicker_set(kickers)?, Out::new(out, "out")?);
            let (cards, ranks) = read_cards(cards, count, MAX_CARDS, "cards")?;
            let play = kickers.classify(ranks);
            let play = play.ok_or_else(|| Error::refused("these cards are not a play"))?;
            // The checked count saves counting the cards again.
            out.set(TsDoudizhuCombination {
                count: count as u8,
                ..TsDoudizhuCombination::new(cards, play)
            });
            Ok(())
        })
    }
}

/// Writes 1 to beats if the cards in next may be played on those in first, and 0 if they are
/// too weak or not a play. With a first_count of 0, next leads. If first is not a play, it is
/// TS_ERR_ARGUMENT.
///
/// # Safety
/// first and next are readable for their counts, and beats is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsDoudizhuCompareCard(
    kickers: u32,
    first: *const u8,
    first_count: u32,
    next: *const u8,
    next_count: u32,
    beats: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe {
        guard(error, || {
            let (kickers, beats) = (kicker_set(kickers)?, Out::new(beats, "beats")?);
            let first = read_play(kickers, first, first_count, "first")?;
            let next = kickers.classify(read_cards(next, next_count, MAX_CARDS, "next")?.1);
            beats.set(next.is_some_and(|next| first.is_none_or(|first| next.beats(first))).into());
            Ok(())
        })
    }
}

/// Lists every play in a hand of up to 20 cards that beats to_beat, or with a to_beat_count of 0
/// every lead. Plays that differ only in suits are listed once, and a pass is not listed.
/// count gets their number. If that is over capacity it is TS_ERR_BUFFER, and out holds as many
/// as fit. If to_beat is not a play, it is TS_ERR_ARGUMENT.
///
/// # Safety
/// hand and to_beat are readable for their counts, out is writable for capacity elements (it may
/// be null if that is 0), and count is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsDoudizhuListPlays(
    kickers: u32,
    hand: *const u8,
    hand_count: u32,
    to_beat: *const u8,
    to_beat_count: u32,
    out: *mut TsDoudizhuCombination,
    capacity: u32,
    count: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe {
        guard(error, || {
            let turn = read_turn(kickers, hand, hand_count, to_beat, to_beat_count)?;
            let (mut list, count) = (OutList::new(out, capacity)?, Out::new(count, "count")?);
            turn.kickers.for_each_play(turn.hand.ranks(), turn.to_beat, |ranks, play| {
                list.push(|| TsDoudizhuCombination::new(turn.hand.pick(ranks), play));
            });
            count.set(list.pushed);
            if list.pushed > capacity {
                let message = format!("there are {} plays, and room for {capacity}", list.pushed);
                return Err(Error::new(Status::Buffer, message));
            }
            Ok(())
        })
    }
}

/// Writes the same plays in the order in which to offer them as hints, best first, stopping
/// at capacity. count gets the number written, which with any room is 0 only if the seat must pass.
///
/// # Safety
/// As for TsDoudizhuListPlays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsDoudizhuSearchOutCard(
    kickers: u32,
    hand: *const u8,
    hand_count: u32,
    to_beat: *const u8,
    to_beat_count: u32,
    out: *mut TsDoudizhuCombination,
    capacity: u32,
    count: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe {
        guard(error, || {
            let Turn { kickers, hand, to_beat } =
                read_turn(kickers, hand, hand_count, to_beat, to_beat_count)?;
            let (mut list, count) = (OutList::new(out, capacity)?, Out::new(count, "count")?);
            let hints = kickers.hints(hand.ranks(), to_beat).into_iter().take(capacity as usize);
            for (ranks, play) in hints.filter_map(|ranks| Some((ranks, kickers.classify(ranks)?))) {
                list.push(|| TsDoudizhuCombination::new(hand.pick(ranks), play));
            }
            count.set(list.pushed);
            Ok(())
        })
    }
}
