//! A room's health at one moment: what its status file holds.

use super::meter::State;
use super::{Counts, Meter, unix_time};
use crate::game::TableRules;
use serde::{Deserialize, Serialize};
use std::time::Duration;

const VERSION: u32 = 1;
/// How long a fault counts against a room, which is long enough for any monitor to see it.
const FAULT_SECONDS: u64 = 600;
/// Beyond two turns, for a client's own clock and a slow frame.
const STALL_SECONDS: u64 = 120;

/// Why a room needs its operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    /// The host will deal no round.
    Halted,
    /// Clocks are running, and the frame has stopped calling.
    Stalled,
    /// There was a fault in the last ten minutes.
    Faults,
    /// The last record could not be written.
    Records,
    /// The ledger waits in memory.
    Ledger,
    /// The rules or the library on disk were refused, and a restart would read them.
    SwapRefused,
    /// One that a later version knows.
    #[serde(other)]
    Other,
}

/// What a room's rules say, and how its house stands.
pub(crate) struct Limits<'a> {
    pub(crate) rules: &'a TableRules,
    pub(crate) is_house_closed: bool,
}

/// It is stored: a field may be added, and none may change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// The version of this form.
    pub status: u32,
    /// The name of the room's files, if it has any.
    pub module: String,
    /// The frame's id for the room.
    pub room: u32,
    /// Empty for a server of many.
    pub game: String,
    /// How many of the points here make one of the frame's.
    pub scale: u32,
    /// When this was true, in seconds since 1970.
    pub time: u64,
    /// Whether the room has been shut down.
    pub closed: bool,
    /// Empty while all is well.
    pub problems: Vec<Problem>,
    /// Whether `house_loss_limit` is reached.
    pub house_closed: bool,
    /// Whether `robot_loss_limit` is reached.
    pub robots_resting: bool,
    /// What that limit is held against: the robots' net since midnight, across restarts.
    pub robots_today: i64,
    /// In the same object.
    #[serde(flatten)]
    pub counts: Counts,
}

impl Report {
    /// A report that is older than this is stale.
    pub const FRESH_SECONDS: u64 = 30;

    /// What counts alone can tell, now.
    pub fn of_counts(counts: Counts) -> Self {
        let time = unix_time();
        let has_faults = counts.last_fault.is_some_and(|then| time.abs_diff(then) < FAULT_SECONDS);
        let problems = Vec::from_iter(has_faults.then_some(Problem::Faults));
        let robots_today = counts.today.robots;
        Self { status: VERSION, scale: 1, time, problems, robots_today, counts, ..Self::default() }
    }

    pub(crate) fn of_room(game: &str, meter: &Meter, limits: &Limits<'_>) -> Self {
        let State { counts, are_records_failing, is_ledger_failing, last_sign_of_life, .. } =
            meter.state().clone();
        let silence = last_sign_of_life.map(|then| then.elapsed()).unwrap_or_default();
        let found = [
            (Problem::Stalled, is_stalled(&counts, silence, limits.rules.turn_seconds)),
            (Problem::Records, are_records_failing),
            (Problem::Ledger, is_ledger_failing),
        ];
        let mut report = Self {
            game: game.into(),
            house_closed: limits.is_house_closed,
            robots_resting: meter.do_robots_rest(limits.rules.robot_loss_limit),
            robots_today: meter.robots_today().net,
            ..Self::of_counts(counts)
        };
        report.problems.extend(found.iter().filter(|it| it.1).map(|it| it.0));
        report
    }

    /// Whether whatever wrote it has stopped doing so.
    pub fn is_stale(&self, now: u64) -> bool {
        now.abs_diff(self.time) > Self::FRESH_SECONDS
    }
}

/// A table on a clock has a timer, so its frame calls at least once a turn.
fn is_stalled(counts: &Counts, silence: Duration, turn_seconds: u32) -> bool {
    counts.tables_on_clock > 0 && silence.as_secs() > 2 * u64::from(turn_seconds) + STALL_SECONDS
}

#[test]
fn only_a_room_with_a_clock_running_can_stall() {
    let stalls = |tables_on_clock, seconds| {
        let counts = Counts { tables_playing: 5, tables_on_clock, ..Counts::default() };
        is_stalled(&counts, Duration::from_secs(seconds), 30)
    };
    assert_eq!([stalls(1, 180), stalls(1, 181), stalls(0, 86_400)], [false, true, false]);
}
