//! The pauses of hidden turns: which are made with nobody to wait for, and how long each lasts.

use super::robot_seconds;
use crate::game::Dealer;

/// One draw from the seed serves this many hidden turns, with two bytes each.
const TURNS_PER_DRAW: u32 = 8;

/// Every hidden turn of a round draws its lots, whoever is awaited, so that they tell nothing.
#[derive(Clone, Default)]
pub(crate) struct Pauses {
    is_clocked: bool,
    /// For the suite: every lot for a decoy is won.
    is_rigged: bool,
    turns: u32,
    lots: [u8; 2 * TURNS_PER_DRAW as usize],
}

/// The least time that one hidden turn takes. No two of a round are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pause {
    turn: u32,
    decoy_lot: u8,
    length_lot: u8,
}

impl Pauses {
    pub(super) fn new(is_clocked: bool) -> Self {
        Self { is_clocked, ..Self::default() }
    }

    pub(crate) fn rigged() -> Self {
        Self { is_rigged: true, ..Self::new(true) }
    }

    pub(super) fn begin_turn(&mut self, dealer: &Dealer) {
        if self.is_clocked && self.turns.is_multiple_of(TURNS_PER_DRAW) {
            self.lots = dealer.side_lots(self.turns / TURNS_PER_DRAW);
        }
        self.turns += 1;
    }

    /// That of the latest hidden turn. Where there are no decoys, a pause would hide nothing.
    pub(super) fn latest(&self, decoy_percent: u8) -> Option<Pause> {
        let turn = self.turns.checked_sub(1).filter(|_| self.is_clocked && decoy_percent > 0)?;
        let at = 2 * (turn % TURNS_PER_DRAW) as usize;
        let decoy_lot = if self.is_rigged { 0 } else { self.lots[at] };
        Some(Pause { turn, decoy_lot, length_lot: self.lots[at + 1] })
    }
}

impl Pause {
    /// Whether it is made even if nobody is awaited.
    pub(super) fn is_decoy(self, percent: u8) -> bool {
        u32::from(self.decoy_lot) * 100 < u32::from(percent) * 256
    }

    /// Long enough for a frame's robot to answer in. Most are short, but since a person may take
    /// any time up to `longest_ms`, so may a pause.
    pub(crate) fn length_ms(self, bot_delay_ms: u32, longest_ms: u32) -> u32 {
        let least = robot_seconds(bot_delay_ms);
        let more = match u32::from(self.length_lot) {
            0..8 => return longest_ms,
            lot @ 8..24 => (longest_ms / 1000).saturating_sub(least) * (lot - 8) / 16,
            lot => (lot % 4).saturating_sub(1),
        };
        ((least + more) * 1000).min(longest_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Seed;
    use std::collections::BTreeSet;

    fn drawn(mut pauses: Pauses, decoy_percent: u8) -> Vec<Pause> {
        let dealer = Dealer::new(Seed::numbered(1), false);
        let draw = |_| {
            pauses.begin_turn(&dealer);
            pauses.latest(decoy_percent)
        };
        (0..2000).filter_map(draw).collect()
    }

    #[test]
    fn decoys_come_as_often_as_the_game_asks_and_never_without_a_clock() {
        let pauses = drawn(Pauses::new(true), 25);
        let decoys = |percent| pauses.iter().filter(|it| it.is_decoy(percent)).count();
        assert!((440..560).contains(&decoys(25)), "{}", decoys(25));
        assert_eq!([decoys(0), decoys(100)], [0, 2000]);
        assert_eq!([drawn(Pauses::new(false), 25), drawn(Pauses::new(true), 0)], [[], []]);
    }

    #[test]
    fn a_pause_may_last_any_whole_second_from_a_robots_answer_to_the_timeout() {
        let pauses = drawn(Pauses::new(true), 25);
        let lengths: BTreeSet<u32> = pauses.iter().map(|it| it.length_ms(800, 10_000)).collect();
        assert!(lengths.into_iter().eq((2..=10).map(|seconds| seconds * 1000)));
    }
}
