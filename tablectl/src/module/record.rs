//! The module's record extension.

use super::{Host, Module, Result, Table, call, json, length_of, text, whole};
use anyhow::Context;
use serde_json::Value;
use std::ffi::CStr;
use std::ptr::null_mut;
use tablesink::ffi::*;

const NAME: &CStr = c"tablesink.record/1";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Seat(u16),
    Spectator,
    AllCards,
}

#[derive(Clone, Copy)]
pub struct Records(TsRecordExtension);

impl Module {
    pub fn records(self) -> anyhow::Result<Records> {
        // SAFETY: the name is terminated, and stands for this struct.
        let extension = unsafe { whole((self.api.GetExtension)(NAME.as_ptr()).cast()) };
        Ok(Records(extension.with_context(|| format!("the module lacks the extension {NAME:?}"))?))
    }
}

impl Records {
    /// One line, which gives away every hand.
    pub fn save<H: Host>(self, table: &mut Table<H>) -> Result<String> {
        // SAFETY: the table is live, and `text` lends the rest.
        text(|buffer, capacity, needed, error| unsafe {
            (self.0.SaveTable)(table.handle, buffer, capacity, needed, error)
        })
    }

    pub fn restore<H: Host>(self, table: &mut Table<H>, save: &[u8]) -> Result<()> {
        let length = length_of(save)?;
        // SAFETY: the table is live, and the save has that length.
        call(|error| unsafe {
            (self.0.RestoreTable)(table.handle, save.as_ptr().cast(), length, error)
        })
    }

    /// Chains a record to the line before it.
    pub fn link(self, record: &mut [u8], last: &[u8]) -> Result<()> {
        let (length, last_length) = (length_of(record)?, length_of(last)?);
        let (record, last) = (record.as_mut_ptr().cast(), last.as_ptr().cast());
        // SAFETY: both have those lengths.
        call(|error| unsafe { (self.0.LinkRecord)(record, length, last, last_length, error) })
    }

    /// Refuses a record or a save that has been changed, or is of a newer format.
    pub fn check_seal(self, line: &[u8]) -> Result<()> {
        match self.link(&mut line.to_vec(), b"") {
            // A sound save, which joins no chain.
            Err(failure) if failure.status == TS_ERR_ARGUMENT => Ok(()),
            linked => linked,
        }
    }

    /// The `steps` of a record or a save, and the `error` that cut them short.
    pub fn replay(self, line: &[u8], viewer: Viewer) -> Result<Value> {
        let length = length_of(line)?;
        let viewer = match viewer {
            Viewer::Seat(chair) => chair,
            Viewer::Spectator => TS_VIEW_PUBLIC,
            Viewer::AllCards => TS_VIEW_ALL,
        };
        let line = line.as_ptr().cast();
        // SAFETY: the line has that length, and `json` lends the rest.
        json(|buffer, capacity, needed, error| unsafe {
            (self.0.ReplayRecord)(line, length, viewer, buffer, capacity, needed, error)
        })
    }

    /// What a chair's moves were worth beside the bot's. None from a module of the first release.
    pub fn appraise(self, line: &[u8], chair: u16) -> Result<Option<Value>> {
        let Some(appraise) = self.0.AppraiseRecord else { return Ok(None) };
        let (length, line) = (length_of(line)?, line.as_ptr().cast());
        // SAFETY: the line has that length, and `json` lends the rest.
        json(|buffer, capacity, needed, error| unsafe {
            appraise(line, length, chair, buffer, capacity, needed, error)
        })
        .map(Some)
    }

    /// Checks one record, wherever in its chain it stood.
    pub fn audit_alone(self, auditor: &mut Auditor, line: &[u8]) -> Result<()> {
        // Linking checks the line's own hash, then seals the copy as a file's first line.
        let mut first = line.to_vec();
        self.link(&mut first, b"")?;
        auditor.audit(&first)
    }

    pub fn auditor(self) -> Result<Auditor> {
        let mut handle = null_mut();
        // SAFETY: the handle is a live local.
        call(|error| unsafe { (self.0.CreateAuditor)(&mut handle, error) })?;
        Ok(Auditor { functions: self.0, handle })
    }
}

/// Checks a file's lines, in order.
pub struct Auditor {
    functions: TsRecordExtension,
    handle: *mut TsAuditor,
}

impl Auditor {
    pub fn audit(&mut self, line: &[u8]) -> Result<()> {
        let length = length_of(line)?;
        // SAFETY: the auditor is live, and the line has that length.
        call(|error| unsafe {
            (self.functions.AuditRecord)(self.handle, line.as_ptr().cast(), length, error)
        })
    }

    /// The counts of the sound lines, and their last hash.
    pub fn describe(&self) -> Result<Value> {
        // SAFETY: the auditor is live, and `json` lends the rest.
        json(|buffer, capacity, needed, error| unsafe {
            (self.functions.DescribeAudit)(self.handle, buffer, capacity, needed, error)
        })
    }
}

impl Drop for Auditor {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and is not used again.
        unsafe { (self.functions.ReleaseAuditor)(self.handle) }
    }
}
