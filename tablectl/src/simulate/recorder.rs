//! Writes the threads' records to one chained file, in the order of their rounds.

use crate::module::Records;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, PoisonError};

pub struct Recorder {
    records: Records,
    path: PathBuf,
    chain: Mutex<Chain>,
    advanced: Condvar,
}

struct Chain {
    file: File,
    next_round: u64,
    last_line: Vec<u8>,
    /// After a failure, later rounds are dropped, so that the file has no gap.
    is_closed: bool,
}

impl Recorder {
    pub fn create(records: Records, path: &Path) -> Result<Self> {
        let open = || {
            let file = File::options().append(true).create(true).open(path)?;
            ensure!(file.metadata()?.len() == 0, "the file exists; name a new one");
            Ok(file)
        };
        let file = open().with_context(|| format!("cannot record to {}", path.display()))?;
        let chain = Chain { file, next_round: 0, last_line: Vec::new(), is_closed: false }.into();
        Ok(Self { records, path: path.to_owned(), chain, advanced: Condvar::new() })
    }

    /// Waits for all earlier rounds, so each thread holds one table's records at most.
    pub fn write(&self, rounds: Range<u64>, lines: Vec<Vec<u8>>, has_failed: bool) -> Result<()> {
        let chain = self.chain.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.advanced.wait_while(chain, |it| it.next_round != rounds.start);
        let mut chain = waited.unwrap_or_else(PoisonError::into_inner);
        let written = if chain.is_closed { Ok(()) } else { self.append(&mut chain, lines) };
        chain.is_closed |= has_failed || written.is_err();
        chain.next_round = rounds.end;
        self.advanced.notify_all();
        written.with_context(|| format!("cannot record to {}", self.path.display()))
    }

    fn append(&self, chain: &mut Chain, lines: Vec<Vec<u8>>) -> Result<()> {
        let mut text = Vec::with_capacity(lines.iter().map(|line| line.len() + 1).sum());
        for mut line in lines {
            if !chain.last_line.is_empty() {
                self.records.link(&mut line, &chain.last_line)?;
            }
            text.extend_from_slice(&line);
            text.push(b'\n');
            chain.last_line = line;
        }
        Ok(chain.file.write_all(&text)?)
    }
}
