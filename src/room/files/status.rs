//! A room's status files. They have a lock of their own, so that no table waits for this disk work.

use super::log::Log;
use super::names::Names;
use crate::record::private;
use crate::status::{Meter, Report};
use crate::table::LogLevel;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};

/// On Windows a reader can keep a file from being replaced for a moment.
const FAILURES_BEFORE_LOGGING: u32 = 3;

/// What a module and its frame open a room with, which `tablectl rules` needs in order to give the
/// room's own answer. The fields are those of `TsRoomOptions`. It is stored: a field may be added.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "`TsRoomOptions` has them")]
pub struct FrameSettings {
    pub kind: u32,
    pub flags: u32,
    pub cell_score: i64,
    pub score_limit: i64,
    pub revenue_min_win: i64,
    pub revenue_per_mille: u32,
    pub base_rules: Option<String>,
    pub custom_rule: Vec<u8>,
    /// As `CreateFiles` was told.
    pub scale: u32,
    /// At each of the frame's tables.
    pub chairs: usize,
}

pub(crate) struct StatusFiles {
    names: Names,
    scale: u32,
    has_written_settings: bool,
    /// In a row.
    failures: u32,
    log: Log,
}

impl StatusFiles {
    pub(super) fn new(names: Names, scale: u32) -> Self {
        Self { names, scale, has_written_settings: false, failures: 0, log: Log::default() }
    }

    /// Replaces the files, and gives a line for the log if there is one.
    pub(crate) fn write(
        &mut self,
        meter: &Meter,
        report: impl FnOnce() -> Report,
        settings: Option<&FrameSettings>,
    ) -> Option<(LogLevel, String)> {
        if let Some((day, tally)) = meter.turn_day() {
            self.log.write(LogLevel::Info, format!("day {day}: {}", tally.summary(self.scale)));
        }
        let (module, room) = (self.names.module.clone(), self.names.room);
        let report = Report { module, room, scale: self.scale, ..report() };
        let written = self.write_files(&report, settings);
        self.note(written);
        if !report.closed {
            return self.log.take();
        }
        let unlogged = std::iter::from_fn(|| self.log.take()).map(|line| format!("; {}", line.1));
        let summary = report.counts.total.summary(self.scale);
        Some((LogLevel::Info, format!("closed: {summary}{}", unlogged.collect::<String>())))
    }

    fn write_files(&mut self, report: &Report, settings: Option<&FrameSettings>) -> io::Result<()> {
        // None waits for another.
        let json =
            self.replace("status.json", &serde_json::to_vec_pretty(report)?, File::options());
        let metrics = self.replace("status.prom", report.to_metrics().as_bytes(), File::options());
        if let Some(settings) = settings.filter(|_| !self.has_written_settings) {
            let settings = FrameSettings { scale: self.scale, ..settings.clone() };
            // A module's own rules may hold a password.
            self.replace("frame.json", &serde_json::to_vec(&settings)?, private())?;
            self.has_written_settings = true;
        }
        json.and(metrics)
    }

    /// Whole or not at all.
    fn replace(&self, ending: &str, bytes: &[u8], mut options: OpenOptions) -> io::Result<()> {
        let path = self.names.folder.join(self.names.rooms_own(ending));
        let draft = self.names.folder.join(self.names.rooms_own(&format!("{ending}.tmp")));
        // A crash may have left one.
        _ = fs::remove_file(&draft);
        let written = options
            .write(true)
            .create_new(true)
            .open(&draft)
            .and_then(|mut it| it.write_all(bytes));
        written.and_then(|()| fs::rename(&draft, &path)).map_err(|cause| {
            _ = fs::remove_file(&draft);
            io::Error::other(format!("{}: {cause}", path.display()))
        })
    }

    fn note(&mut self, written: io::Result<()>) {
        let before = self.failures;
        self.failures = if written.is_ok() { 0 } else { before.saturating_add(1) };
        match written {
            Err(cause) if self.failures == FAILURES_BEFORE_LOGGING => self.log.write(
                LogLevel::Warning,
                format!("the status cannot be written, and play goes on: {cause}"),
            ),
            Ok(()) if before >= FAILURES_BEFORE_LOGGING => {
                self.log.write(LogLevel::Info, "the status is written again".into());
            }
            _ => {}
        }
    }
}
