//! Sets of ranks with one bit each, the 3 lowest, by which the bot walks a hand.

use super::super::Ranks;

pub(super) const ACE: u8 = 11;
pub(super) const TWO: u8 = 12;
pub(super) const SMALL_JOKER: u8 = 13;
pub(super) const BIG_JOKER: u8 = 14;
pub(super) const RANKS: usize = 15;

/// The counts as one number, four bits a rank.
pub(super) fn packed(hand: Ranks) -> u64 {
    (0..RANKS as u8).fold(0, |bits, rank| bits | u64::from(hand.count(rank)) << (4 * rank))
}

/// The ranks of which `hand` has `width` cards or more.
pub(super) fn at_least(hand: Ranks, width: u8) -> u16 {
    const ONES: u64 = 0x0111_1111_1111_1111;
    // The sum carries into the top bit of each such count; those bits are then drawn together.
    let bits = packed(hand).wrapping_add(ONES * u64::from(8 - width)) >> 3 & ONES;
    let bits = (bits | bits >> 3) & 0x0303_0303_0303_0303;
    let bits = (bits | bits >> 6) & 0x000F_000F_000F_000F;
    let bits = (bits | bits >> 12) & 0x0000_00FF_0000_00FF;
    (bits | bits >> 24) as u16
}

pub(super) fn exactly(hand: Ranks, width: u8) -> u16 {
    at_least(hand, width) & !at_least(hand, width + 1)
}

/// The ranks of a mask, lowest first.
pub(super) fn ranks_in(mut mask: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let rank = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        rank
    })
}

/// `width` cards of each of `length` ranks, from `rank` up.
pub(super) fn run(rank: u8, length: u8, width: u8) -> Ranks {
    (rank..rank + length).fold(Ranks::default(), |cards, rank| cards + Ranks::of(rank, width))
}

/// The ranks at which `hand` can start `length` ranks in a row, with `width` cards of each.
pub(super) fn run_starts(hand: Ranks, width: u8, length: u8) -> u16 {
    let held = at_least(hand, width);
    (1..length).fold(held, |starts, step| starts & (held & ((1 << TWO) - 1)) >> step)
}
