//! Counts that add up, so that they can pass from one room or library to the next.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// A date on the server's clock, such as 20260301.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }
}

/// Rounds, by how they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rounds {
    /// Played to the end.
    pub finished: u64,
    /// Ended by a leaver.
    pub left: u64,
    /// By the frame.
    pub dismissed: u64,
    /// By a fault.
    pub voided: u64,
}

impl Rounds {
    /// Each ending's name and count.
    pub fn by_ending(self) -> [(&'static str, u64); 4] {
        let Self { finished, left, dismissed, voided } = self;
        [("finished", finished), ("left", left), ("dismissed", dismissed), ("voided", voided)]
    }

    /// Of every ending.
    pub fn all(self) -> u64 {
        self.by_ending().iter().fold(0, |sum, it| sum.saturating_add(it.1))
    }
}

/// What has happened over some time. Points leave out those of private rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// Those that have ended.
    pub rounds: Rounds,
    /// Turns that a player who was online let run out.
    pub timeouts: u64,
    /// Game messages that were turned down, by the error's code.
    pub refusals: BTreeMap<String, u64>,
    /// Panics and broken contracts of a game or a wire.
    pub faults: u64,
    /// Records that could not be written.
    pub lost_records: u64,
    /// Settlements that the ledger had to leave out.
    pub lost_settlements: u64,
    /// New rules or libraries that the room did not take.
    pub refused_swaps: u64,
    /// What winners have paid.
    pub revenue: i64,
    /// What the house has won.
    pub house: i64,
    /// What robots and bots' seats have won.
    pub robots: i64,
    /// The longest timed call to a table, with the host's callbacks in it.
    pub longest_call_us: u32,
}

macro_rules! add_up {
    ($sum:expr, $more:expr, $($field:ident),*) => {
        $($sum.$field = $sum.$field.saturating_add($more.$field);)*
    };
}

impl Tally {
    pub(super) fn add(&mut self, more: &Self) {
        add_up!(self.rounds, more.rounds, finished, left, dismissed, voided);
        add_up!(self, more, timeouts, faults, lost_records, lost_settlements, refused_swaps);
        add_up!(self, more, revenue, house, robots);
        more.refusals.iter().for_each(|(code, &count)| self.add_refusals(code, count));
        self.longest_call_us = self.longest_call_us.max(more.longest_call_us);
    }

    pub(super) fn add_refusals(&mut self, code: &str, count: u64) {
        match self.refusals.get_mut(code) {
            Some(sum) => *sum = sum.saturating_add(count),
            None => drop(self.refusals.insert(code.into(), count)),
        }
    }

    /// Of every code.
    pub fn all_refusals(&self) -> u64 {
        self.refusals.values().fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// For the log. `scale` of the room's points make one of the frame's.
    pub(crate) fn summary(&self, scale: u32) -> String {
        let Self { timeouts, faults, lost_records, lost_settlements, refused_swaps, .. } = self;
        let Rounds { left, dismissed, voided, .. } = self.rounds;
        let [revenue, house, robots] =
            [self.revenue, self.house, self.robots].map(|it| it as f64 / f64::from(scale));
        format!(
            "rounds {} (left {left}, dismissed {dismissed}, void {voided}), revenue {revenue}, \
             house {house:+}, robots {robots:+}, timeouts {timeouts}, refusals {}, faults {faults}, \
             lost records {lost_records}, lost settlements {lost_settlements}, \
             refused swaps {refused_swaps}, longest call {:.1} ms",
            self.rounds.all(),
            self.all_refusals(),
            f64::from(self.longest_call_us) / 1000.0
        )
    }
}

/// All that a room has counted. Times are seconds since 1970. Later versions only add fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counts {
    /// Rounds begun, less rounds ended. So it is below zero in counts that were taken in between.
    pub tables_playing: i64,
    /// Those of them that do not wait for their players.
    pub tables_on_clock: i64,
    /// When counting began.
    pub opened: Option<u64>,
    /// When a round last ended.
    pub last_round: Option<u64>,
    /// When there was last a fault.
    pub last_fault: Option<u64>,
    /// Since `opened`.
    pub total: Tally,
    /// The date of `today`.
    pub day: Option<Day>,
    /// Since midnight, or since `opened` if that is later.
    pub today: Tally,
}

impl Counts {
    /// Adds another room's, or the same room's later ones.
    pub fn add(&mut self, more: &Self) {
        add_up!(self, more, tables_playing, tables_on_clock);
        self.opened = self.opened.into_iter().chain(more.opened).min();
        self.last_round = self.last_round.max(more.last_round);
        self.last_fault = self.last_fault.max(more.last_fault);
        self.day = self.day.into_iter().chain(more.day).min();
        self.total.add(&more.total);
        self.today.add(&more.today);
    }

    /// If `today` is a new day, begins it, and gives the last one with its tally.
    pub fn turn_day(&mut self, today: Day) -> Option<(Day, Tally)> {
        let past = self.day.replace(today).filter(|&day| day != today)?;
        Some((past, std::mem::take(&mut self.today)))
    }
}
