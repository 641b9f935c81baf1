//! A time on the server's wall clock.

use serde::{Serialize, Serializer};

#[derive(Clone, Copy)]
pub(crate) struct LocalTime {
    pub(crate) year: i32,
    pub(crate) month: i32,
    pub(crate) day: i32,
    pub(crate) hour: i32,
    pub(crate) minute: i32,
    pub(crate) second: i32,
    /// East of Greenwich.
    pub(crate) offset_minutes: i32,
}

impl LocalTime {
    pub(super) fn date(self) -> String {
        format!("{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// As RFC 3339 has it.
impl Serialize for LocalTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { hour, minute, second, offset_minutes, .. } = *self;
        let (sign, offset) = (if offset_minutes < 0 { '-' } else { '+' }, offset_minutes.abs());
        serializer.collect_str(&format_args!(
            "{}T{hour:02}:{minute:02}:{second:02}{sign}{:02}:{:02}",
            self.date(),
            offset / 60,
            offset % 60
        ))
    }
}
