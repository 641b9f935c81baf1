//! What was wrong with the files, kept until all the rest has been read.

use anyhow::{Result, bail};
use std::fmt::{self, Display};

/// Nothing was found, which needs no saying if a file could not be read.
#[derive(Debug)]
pub struct NoMatch(pub String);

impl Display for NoMatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for NoMatch {}

/// Each file's first fault, and how many others it has.
#[derive(Default)]
pub struct Faults(Vec<(String, String, u64)>);

impl Faults {
    pub fn add(&mut self, file: &str, cause: impl Display) {
        let cause = format!("{cause:#}").replace(char::is_control, "\u{FFFD}");
        match self.0.iter_mut().rfind(|it| it.0 == file) {
            // A second reading meets the same faults.
            Some((_, first, more)) => *more = if *first == cause { 0 } else { *more + 1 },
            None => self.0.push((file.to_owned(), cause, 0)),
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|it| it.0.as_str())
    }

    pub fn lines(&self) -> Vec<String> {
        let line = |(file, cause, more): &(String, String, u64)| match more {
            0 => format!("{file}: {cause}"),
            _ => format!("{file}: {cause} (and {more} more)"),
        };
        self.0.iter().map(line).collect()
    }

    /// A fault comes before `outcome`: a closed pipe counts as success, and must not hide it.
    pub fn or(&self, outcome: Result<()>) -> Result<()> {
        let mut lines = self.lines();
        if lines.is_empty() {
            return outcome;
        }
        lines.extend(
            outcome
                .err()
                .filter(|it| !crate::output::is_closed_pipe(it) && !it.is::<NoMatch>())
                .map(|it| format!("{it:#}")),
        );
        bail!(lines.join("\ntablectl: "))
    }
}
