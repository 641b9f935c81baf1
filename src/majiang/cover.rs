//! The fewest sets that hold all the tiles of a suit, if their gaps may be filled freely.
//!
//! An automaton reads the suit's counts, two numbers a step and with no branch. The compiler works
//! out its table of 17 KB from the rule in [`Costs::after`].

use super::COPIES;

/// Three like runs are as good as three pungs, so no number starts more than two.
const RUNS: usize = 3;
/// Compiling fails if this is wrong.
const STATES: usize = 137;
const COUNTS: usize = COPIES as usize + 1;

/// Some sets that hold some tiles.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    /// Three for each set, less the tiles.
    pub(super) gaps: i32,
    /// Whether one is a pung with a gap, and so would do as the pair.
    pub(super) has_pair: bool,
}

/// Covers of the numbers read so far, by how many runs began at the last number and at the one
/// before. Each cost is twice the sets, plus 1 if none would do as the pair.
#[derive(Clone, Copy)]
struct Costs([[u8; RUNS]; RUNS]);

impl Costs {
    /// A run may hang over a suit's end, since its gaps could be at its other end instead.
    const AT_START: Self = Self([[1, 3, 5], [3, 5, 7], [5, 7, 9]]);

    /// The costs after `count` tiles of the next number, less the sets that all of them have, and
    /// those sets.
    const fn after(self, count: u8) -> (Self, u8) {
        let mut next = [[u8::MAX; RUNS]; RUNS];
        let mut index = RUNS * RUNS;
        while index > 0 {
            index -= 1;
            let (new, last) = (index / RUNS, index % RUNS);
            // A cover with more or younger runs open serves as well.
            let mut best = if last + 1 < RUNS { next[new][last + 1] } else { u8::MAX };
            if new + 1 < RUNS {
                best = least(best, next[new + 1][last.saturating_sub(1)]);
            }
            let mut older = 0;
            while older < RUNS {
                let outside_runs = count.saturating_sub((new + last + older) as u8);
                let cost = self.0[last][older] + 2 * (new as u8 + outside_runs.div_ceil(3));
                best = least(best, if outside_runs.is_multiple_of(3) { cost } else { cost & !1 });
                older += 1;
            }
            next[new][last] = best;
        }
        let sets = next[0][0] / 2;
        while index < RUNS * RUNS {
            next[index / RUNS][index % RUNS] -= 2 * sets;
            index += 1;
        }
        (Self(next), sets)
    }

    const fn key(self) -> u128 {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.0;
        u128::from_le_bytes([a, b, c, d, e, f, g, h, i, 0, 0, 0, 0, 0, 0, 0])
    }
}

const fn least(one: u8, other: u8) -> u8 {
    if one < other { one } else { other }
}

#[derive(Clone, Copy)]
struct Transition {
    state: u8,
    /// What the step adds to a cover's gaps.
    gaps: i8,
}

struct Automaton {
    /// By state, and two counts as octal digits.
    transitions: [[Transition; 0o100]; STATES],
    has_pair: [bool; STATES],
}

static AUTOMATON: Automaton = Automaton::new();

impl Automaton {
    const fn new() -> Self {
        const UNSET: Transition = Transition { state: 0, gaps: 0 };
        let (mut states, mut keys) = ([Costs::AT_START; STATES], [Costs::AT_START.key(); STATES]);
        let (mut by_one, mut found, mut index) = ([[UNSET; COUNTS]; STATES], 1, 0);
        while index < found * COUNTS {
            let count = (index % COUNTS) as u8;
            let (costs, sets) = states[index / COUNTS].after(count);
            let (key, mut state) = (costs.key(), 0);
            while state < found && keys[state] != key {
                state += 1;
            }
            if state == found {
                (states[state], keys[state], found) = (costs, key, found + 1);
            }
            by_one[index / COUNTS][index % COUNTS] =
                Transition { state: state as u8, gaps: 3 * sets as i8 - count as i8 };
            index += 1;
        }
        assert!(found == STATES);

        let mut by_two = Self { transitions: [[UNSET; 0o100]; STATES], has_pair: [false; STATES] };
        while index > 0 {
            index -= 1;
            let (state, low, mut high) = (index / COUNTS, index % COUNTS, 0);
            by_two.has_pair[state] = states[state].0[0][0] == 0;
            while high < COUNTS {
                let first = by_one[state][low];
                let second = by_one[first.state as usize][high];
                by_two.transitions[state][high << 3 | low] =
                    Transition { gaps: first.gaps + second.gaps, ..second };
                high += 1;
            }
        }
        by_two
    }
}

impl Cover {
    /// The best cover of a suit's counts: the fewest sets, and of those one with a pair.
    #[inline(always)]
    pub(super) fn of(suit: u32) -> Self {
        let (mut state, mut gaps) = (0, 0);
        for shift in [0, 6, 12, 18, 24] {
            let next = AUTOMATON.transitions[state][(suit >> shift & 0o77) as usize];
            (state, gaps) = (next.state.into(), i32::wrapping_add(gaps, next.gaps.into()));
        }
        Self { gaps, has_pair: AUTOMATON.has_pair[state] }
    }

    /// Both covers together.
    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { gaps: self.gaps + other.gaps, has_pair: self.has_pair | other.has_pair }
    }
}
