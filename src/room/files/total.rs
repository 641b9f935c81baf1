//! The house's total, or the robots' of one day, in a small file of its own. So a room opens as
//! quickly after years as on its first day, and old ledgers can be packed or moved away.

use super::names::read;
use crate::record::private;
use crate::status::Day;
use crate::{Error, Result, Status, text};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

const MAX_BYTES: usize = 1024;

pub(super) struct Total {
    path: PathBuf,
    /// Set for a total that begins afresh each day. Its file has the date before the number.
    day: Option<Day>,
    /// What the file has not taken yet.
    pub(super) unwritten: i64,
}

impl Total {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, day: None, unwritten: 0 }
    }

    /// The total of this day alone.
    pub(super) fn on(&mut self, day: Day) -> &mut Self {
        if self.day.replace(day) != Some(day) {
            self.unwritten = 0;
        }
        self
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
        let written = self.parse(text::decode(&bytes).text.trim()).ok_or_else(|| {
            let advice = match self.day {
                None => "whole number; type the house's total".into(),
                Some(day) => {
                    format!("date and whole number; type the robots' net as in {day} -500")
                }
            };
            self.fault(format!("it holds no {advice}, or delete it to count from 0"))
        })?;
        Ok(written.saturating_add(self.unwritten))
    }

    fn parse(&self, text: &str) -> Option<i64> {
        let Some(today) = self.day.filter(|_| !text.is_empty()) else {
            return if text.is_empty() { Some(0) } else { text.parse().ok() };
        };
        let (date, number) = text.split_once(char::is_whitespace)?;
        let parts: Vec<u16> =
            date.split(['-', '/']).map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let [year, month, day] = <[u16; 3]>::try_from(parts).ok()?.map(u32::from);
        let number = number.trim().parse().ok()?;
        Some(if Day(year * 10_000 + month * 100 + day) == today { number } else { 0 })
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        if self.unwritten == 0 {
            return Ok(());
        }
        let date = self.day.map(|day| format!("{day} ")).unwrap_or_default();
        // In place and at one width, so that no crash finds the file empty, and a full disk takes it.
        let line = format!("{date}{:<20}\r\n", self.get()?);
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
