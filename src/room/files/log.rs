//! Lines for the host's log. They wait to be taken, so that the host is never called under a lock.

use crate::table::LogLevel;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

const MAX_LINES: usize = 64;

#[derive(Default)]
pub(super) struct Log {
    lines: VecDeque<(LogLevel, String)>,
    /// The last new file that was announced, of each kind.
    announced: Vec<(&'static str, PathBuf)>,
}

impl Log {
    pub(super) fn write(&mut self, level: LogLevel, line: String) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((level, line));
    }

    /// Says, once, that writing goes on in another file than the one that was meant.
    pub(super) fn note_file(&mut self, kind: &'static str, meant: &Path, used: PathBuf) {
        if used == meant || self.announced.iter().any(|(_, path)| *path == used) {
            return;
        }
        let (meant, new) = (meant.display(), used.display());
        self.write(LogLevel::Warning, format!("{meant} is damaged, so {kind} on in {new}"));
        self.announced.retain(|&(other, _)| other != kind);
        self.announced.push((kind, used));
    }

    pub(super) fn take(&mut self) -> Option<(LogLevel, String)> {
        self.lines.pop_front()
    }
}
