//! Where a room's tables, robots and files count. A message that is played never comes here.

use super::{Counts, Day, Tally, unix_time};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const MAX_COUNTS_BYTES: usize = 1 << 20;

pub(crate) struct Meter {
    calendar: fn() -> Day,
    state: Mutex<State>,
    /// Not yet in the counts. It spares a call the lock.
    longest_call_us: AtomicU32,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub(super) counts: Counts,
    robots: RobotsDay,
    pub(super) are_records_failing: bool,
    pub(super) is_ledger_failing: bool,
    /// When the frame's thread last showed that it runs, in a room that has such a sign.
    pub(super) last_sign_of_life: Option<Instant>,
}

/// What the robots have won on one day. Unlike the counts, it goes on through a restart.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RobotsDay {
    pub(crate) day: Day,
    pub(crate) net: i64,
}

impl RobotsDay {
    pub(crate) fn on(self, day: Day) -> Self {
        if self.day == day { self } else { Self { day, net: 0 } }
    }
}

/// Counts its table as playing.
pub(crate) struct InPlay {
    meter: Arc<Meter>,
    is_on_clock: bool,
}

impl Drop for InPlay {
    fn drop(&mut self) {
        self.meter.add_tables(-1, self.is_on_clock);
    }
}

impl Default for Meter {
    fn default() -> Self {
        Self::new(Day::default)
    }
}

impl Meter {
    pub(crate) fn new(calendar: fn() -> Day) -> Self {
        let counts =
            Counts { opened: Some(unix_time()), day: Some(calendar()), ..Counts::default() };
        let state = Mutex::new(State { counts, ..State::default() });
        Self { calendar, state, longest_call_us: AtomicU32::new(0) }
    }

    /// With the longest call brought in.
    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let longest_us = self.longest_call_us.swap(0, Ordering::Relaxed);
        let Counts { total, today, .. } = &mut state.counts;
        for tally in [total, today] {
            tally.longest_call_us = tally.longest_call_us.max(longest_us);
        }
        state
    }

    pub(crate) fn today(&self) -> Day {
        (self.calendar)()
    }

    /// A host may have added counts of any size, and an overflow here would void a round.
    pub(crate) fn count_one(&self, of: fn(&mut Tally) -> &mut u64) {
        self.count(|tally| *of(tally) = of(tally).saturating_add(1));
    }

    fn count(&self, note: impl Fn(&mut Tally)) {
        let Counts { total, today, .. } = &mut self.state().counts;
        [total, today].into_iter().for_each(note);
    }

    pub(crate) fn note_call(&self, took: Duration) {
        let took_us = took.as_micros().try_into().unwrap_or(u32::MAX);
        if took_us > self.longest_call_us.load(Ordering::Relaxed) {
            self.longest_call_us.fetch_max(took_us, Ordering::Relaxed);
        }
    }

    #[cold]
    pub(crate) fn note_refusal(&self, cause: &Error) {
        self.count(|tally| tally.add_refusals(cause.code(), 1));
    }

    pub(crate) fn note_fault(&self) {
        self.count_one(|tally| &mut tally.faults);
        self.state().counts.last_fault = Some(unix_time());
    }

    pub(crate) fn note_settlement(&self, tally: &Tally) {
        let today = (tally.robots != 0).then(|| self.today());
        let State { counts, robots, .. } = &mut *self.state();
        counts.total.add(tally);
        counts.today.add(tally);
        if tally.rounds.all() > 0 {
            counts.last_round = Some(unix_time());
        }
        if let Some(day) = today {
            *robots = RobotsDay { day, net: robots.on(day).net.saturating_add(tally.robots) };
        }
    }

    pub(crate) fn begin_round(self: &Arc<Self>, is_on_clock: bool) -> InPlay {
        self.add_tables(1, is_on_clock);
        InPlay { meter: Arc::clone(self), is_on_clock }
    }

    fn add_tables(&self, change: i64, is_on_clock: bool) {
        let counts = &mut self.state().counts;
        counts.tables_playing = counts.tables_playing.saturating_add(change);
        if is_on_clock {
            counts.tables_on_clock = counts.tables_on_clock.saturating_add(change);
        }
    }

    pub(crate) fn note_files(&self, are_records_failing: bool, is_ledger_failing: bool) {
        let mut state = self.state();
        state.are_records_failing = are_records_failing;
        state.is_ledger_failing = is_ledger_failing;
    }

    pub(crate) fn note_sign_of_life(&self) {
        self.state().last_sign_of_life = Some(Instant::now());
    }

    pub(crate) fn robots_today(&self) -> RobotsDay {
        let today = self.today();
        self.state().robots.on(today)
    }

    pub(crate) fn set_robots(&self, robots: RobotsDay) {
        self.state().robots = robots;
    }

    /// The limit is met by sitting out whole rounds, so that it can have no say in any deal.
    pub(crate) fn do_robots_rest(&self, limit: i64) -> bool {
        limit > 0 && self.robots_today().net <= -limit
    }

    pub(crate) fn turn_day(&self) -> Option<(Day, Tally)> {
        let today = self.today();
        self.state().counts.turn_day(today)
    }

    /// Counts from zero again, unless `deliver` fails.
    pub(crate) fn take(&self, deliver: impl FnOnce(&str) -> Result<()>) -> Result<()> {
        let counts = &mut self.state().counts;
        deliver(&serde_json::json!(counts).to_string()).map(|()| *counts = Counts::default())
    }

    /// Adds what [`Self::take`] gave, in any version.
    pub(crate) fn add(&self, text: &[u8]) -> Result<()> {
        if text.len() > MAX_COUNTS_BYTES {
            return Err(Error::argument("the counts are over the limit of 1 MiB"));
        }
        let more = serde_json::from_slice(text.strip_suffix(b"\0").unwrap_or(text))
            .map_err(|cause| Error::argument(format!("these are no room's counts: {cause}")))?;
        self.state().counts.add(&more);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn midnight_wakes_the_robots_and_begins_a_new_tally() {
        static DATE: AtomicU32 = AtomicU32::new(20261231);
        let meter = Meter::new(|| Day(DATE.load(Ordering::Relaxed)));
        let lose =
            |amount: i64| meter.note_settlement(&Tally { robots: -amount, ..Tally::default() });
        lose(99);
        assert!(!meter.do_robots_rest(100) && meter.turn_day().is_none());
        lose(1);
        assert!(meter.do_robots_rest(100) && !meter.do_robots_rest(0));

        DATE.store(20270101, Ordering::Relaxed);
        assert!(!meter.do_robots_rest(100));
        let (day, tally) = meter.turn_day().unwrap();
        assert_eq!((day.to_string(), tally.robots), ("2026-12-31".into(), -100));
        lose(7);
        let counts = meter.state().counts.clone();
        assert_eq!((counts.today.robots, counts.total.robots), (-7, -107));
        assert_eq!(meter.robots_today().net, -7);
    }
}
