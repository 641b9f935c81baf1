//! A line for each check, and the count at the end.

use super::{Job, Verdict};
use crate::quoting;
use anyhow::{Result, ensure};
use std::io::{self, Write};

const WORDS: [&str; 5] = ["passed", "failed", "crashed", "hung", "skipped"];

#[derive(Default)]
pub struct Report {
    /// In the order of [`WORDS`].
    counts: [u32; 5],
    faults: u32,
}

/// The status must tell of a fault even if the reader has closed the pipe, so the run goes on.
fn print(line: &str) {
    // A module's text must not steer the terminal.
    let _ = writeln!(io::stdout(), "{}", line.replace(char::is_control, " ").trim_end());
}

impl Report {
    pub fn add(&mut self, job: &Job<'_>, verdict: &Verdict) {
        let (kind, cause) = match verdict {
            Verdict::Passed => (0, None),
            Verdict::Failed(cause) => (1, Some(cause)),
            Verdict::Crashed(cause) => (2, Some(cause)),
            Verdict::Hung(cause) => (3, Some(cause)),
            Verdict::Skipped(cause) => (4, Some(cause)),
        };
        self.counts[kind] += 1;
        let target = job.target.map(ToString::to_string).unwrap_or_default();
        print(&format!("{:8} {:9} {target}", WORDS[kind], job.check));
        if let Some(cause) = cause {
            print(&format!("    {cause}"));
        }
        if !matches!(verdict, Verdict::Passed | Verdict::Skipped(_)) {
            self.faults += 1;
            let program = std::env::args_os().next().unwrap_or_else(|| "tablectl".into());
            let words = [program].into_iter().chain(job.arguments());
            print(&format!("    repeat: {}", quoting::command_line(words)));
        }
    }

    pub fn finish(self) -> Result<()> {
        let counts = self.counts.iter().zip(WORDS).map(|(count, word)| format!("{count} {word}"));
        print(&counts.collect::<Vec<_>>().join(", "));
        let all: u32 = self.counts.iter().sum();
        ensure!(self.faults == 0, "{} of {all} checks found a fault", self.faults);
        Ok(())
    }
}
