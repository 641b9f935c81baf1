//! The time zone in which times are typed and shown.

use chrono::{DateTime, FixedOffset, Local, LocalResult, NaiveDateTime, SecondsFormat, TimeZone};
use std::cell::Cell;

/// No zone changes its offset inside one of these.
const QUARTER_HOUR: i64 = 900;
/// The last second of the year 9999.
const LAST_TIME: i64 = 253_402_300_799;

#[derive(Clone, Default)]
pub struct Zone {
    /// None for this machine's.
    fixed: Option<FixedOffset>,
    /// The last answer, since asking Windows takes longer than reading a round.
    known: Cell<Option<(i64, FixedOffset)>>,
}

impl Zone {
    pub fn new(fixed: Option<FixedOffset>) -> Self {
        Self { fixed, known: Cell::new(None) }
    }

    pub fn at(&self, unix_seconds: i64) -> DateTime<FixedOffset> {
        let time =
            DateTime::from_timestamp(unix_seconds.clamp(0, LAST_TIME), 0).unwrap_or_default();
        let quarter = unix_seconds / QUARTER_HOUR;
        let known = self.known.get().filter(|it| it.0 == quarter).map(|it| it.1);
        let offset = self.fixed.or(known).unwrap_or_else(|| *time.with_timezone(&Local).offset());
        self.known.set(Some((quarter, offset)));
        time.with_timezone(&offset)
    }

    /// Such as `2026-12-31T21:40:07+08:00`.
    pub fn show(&self, unix_seconds: i64) -> String {
        self.at(unix_seconds).to_rfc3339_opts(SecondsFormat::Secs, false)
    }

    /// The first and last moment that a clock showed `time`, which differ when it was put back.
    /// An hour that it skipped counts as the next.
    pub fn moments(&self, time: NaiveDateTime) -> (i64, i64) {
        let found = match self.fixed {
            Some(offset) => offset.from_local_datetime(&time).map(|it| it.timestamp()),
            None => Local.from_local_datetime(&time).map(|it| it.timestamp()),
        };
        match found {
            LocalResult::Single(only) => (only, only),
            LocalResult::Ambiguous(one, other) => (one.min(other), one.max(other)),
            LocalResult::None => self.moments(time + chrono::TimeDelta::hours(1)),
        }
    }
}
