//! The house's total, in a small file of its own. So a room opens as quickly after years as on its
//! first day, and old ledgers can be packed or moved away.

use super::names::read;
use crate::record::private;
use crate::{Error, Result, Status, text};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

const MAX_BYTES: usize = 1024;

pub(super) struct HouseTotal {
    path: PathBuf,
    /// What the file has not taken yet.
    pub(super) unwritten: i64,
}

impl HouseTotal {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, unwritten: 0 }
    }

    pub(super) fn add(&mut self, share: i64) {
        self.unwritten = self.unwritten.saturating_add(share);
    }

    /// It is read each time, since a library that is being replaced still adds to it.
    pub(super) fn get(&self) -> Result<i64> {
        let bytes = match read(&self.path, MAX_BYTES) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|cause| self.fault(cause))?,
        };
        let no_number =
            "it holds no whole number; type the house's total, or delete it to count from 0";
        let written = match text::decode(&bytes).text.trim() {
            "" => 0,
            number => number.parse::<i64>().map_err(|_| self.fault(no_number))?,
        };
        Ok(written.saturating_add(self.unwritten))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        if self.unwritten == 0 {
            return Ok(());
        }
        // In place and at one width, so that no crash finds the file empty, and a full disk takes it.
        let line = format!("{:<20}\r\n", self.get()?);
        let written = private().write(true).open(&self.path).and_then(|mut file| {
            file.write_all(line.as_bytes())?;
            self.unwritten = 0;
            file.set_len(line.len() as u64)
        });
        written.map_err(|cause| self.fault(cause))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(Status::File, format!("{}: {cause}", self.path.display()))
    }
}
