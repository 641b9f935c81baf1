//! The record extension.

use super::extensions::{extension, written};
use super::{Answer, Api, Room, Table};
use crate::call;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::ffi::CString;
use std::path::Path;
use std::sync::Arc;
use tablesink::ffi::*;

pub fn record_functions(api: Api) -> &'static TsRecordExtension {
    extension(api, c"tablesink.record/1")
}

impl Table {
    pub fn save(&self) -> String {
        let functions = record_functions(self.room.api);
        let save =
            |to, capacity, needed| call!(functions, SaveTable(self.handle, to, capacity, needed));
        written(save).unwrap()
    }

    pub fn restore(&self, text: &str) -> Answer {
        let functions = record_functions(self.room.api);
        call!(functions, RestoreTable(self.handle, text.as_ptr().cast(), text.len() as u32))
    }

    /// A table of `room` restored from `save`, with this one's frame and clients, on a new clock.
    pub fn resumed_in(&self, room: &Arc<Room>, save: &str) -> Box<Self> {
        let next = Self::seated(room, &[]);
        let mut frame = std::mem::take(&mut *self.frame());
        (frame.clock_ms, frame.timer) = (0, None);
        *next.frame() = frame;
        next.restore(save).ok();
        next
    }
}

/// The records as a file would hold them.
pub fn chained(api: Api, records: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for record in records {
        let (mut line, last) = (record.clone().into_bytes(), lines.last().map_or("", |it| it));
        let (at, length) = (line.as_mut_ptr().cast(), line.len() as u32);
        call!(
            record_functions(api),
            LinkRecord(at, length, last.as_ptr().cast(), last.len() as u32)
        )
        .ok();
        lines.push(String::from_utf8(line).unwrap());
    }
    lines
}

/// The findings on a file's lines, or the first error.
pub fn audit(api: Api, lines: &[impl AsRef<[u8]>]) -> Result<Value, Answer> {
    let (functions, mut auditor) = (record_functions(api), std::ptr::null_mut());
    call!(functions, CreateAuditor(&mut auditor)).ok();
    let read = |line: &[u8]| {
        call!(functions, AuditRecord(auditor, line.as_ptr().cast(), line.len() as u32))
    };
    let failure = lines.iter().map(|line| read(line.as_ref())).find(|it| it.status != TS_OK);
    let findings = written(|to, capacity, needed| {
        call!(functions, DescribeAudit(auditor, to, capacity, needed))
    });
    // SAFETY: it is live, and not used again.
    unsafe { (functions.ReleaseAuditor)(auditor) };
    failure.map_or_else(|| Ok(serde_json::from_str(&findings?).unwrap()), Err)
}

pub fn replay(api: Api, line: &str, viewer: u16) -> Result<Value, Answer> {
    let (functions, at, length) = (record_functions(api), line.as_ptr().cast(), line.len() as u32);
    let told = written(|to, capacity, needed| {
        call!(functions, ReplayRecord(at, length, viewer, to, capacity, needed))
    });
    told.map(|text| serde_json::from_str(&text).unwrap())
}

pub fn append(api: Api, path: &Path, record: &str) -> Answer {
    let path = CString::new(path.to_str().unwrap()).unwrap();
    call!(
        record_functions(api),
        AppendRecord(path.as_ptr(), record.as_ptr().cast(), record.len() as u32)
    )
}

/// A line with its first `from` replaced, and sealed again as a forger would.
pub fn forged(line: &str, from: &str, to: &str) -> String {
    assert!(line.contains(from), "{from} is not in {line}");
    let line = line.replacen(from, to, 1);
    let (hashed, _) = line.rsplit_once(",\"hash\":").unwrap();
    format!("{hashed},\"hash\":\"{:x}\"}}", Sha256::digest(hashed))
}
