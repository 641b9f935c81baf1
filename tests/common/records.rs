//! The record extension.

use super::{Answer, Api, record_functions, written};
use crate::call;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::ffi::CString;
use std::path::Path;
use tablesink::ffi::*;

pub struct Auditor {
    api: Api,
    handle: *mut TsAuditor,
}

impl Auditor {
    pub fn new(api: Api) -> Self {
        let mut handle = std::ptr::null_mut();
        call!(record_functions(api), CreateAuditor(&mut handle)).ok();
        Self { api, handle }
    }

    pub fn read(&self, line: &[u8]) -> Answer {
        let (at, length) = (line.as_ptr().cast(), line.len() as u32);
        call!(record_functions(self.api), AuditRecord(self.handle, at, length))
    }

    pub fn findings(&self) -> String {
        let functions = record_functions(self.api);
        written(|to, capacity, needed| {
            call!(functions, DescribeAudit(self.handle, to, capacity, needed))
        })
        .unwrap()
    }
}

impl Drop for Auditor {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { (record_functions(self.api).ReleaseAuditor)(self.handle) }
    }
}

/// The line that a record makes after the `last` one of a file.
pub fn linked(api: Api, record: &[u8], last: &[u8]) -> Result<Vec<u8>, Answer> {
    let mut line = record.to_vec();
    let (at, length) = (line.as_mut_ptr().cast(), line.len() as u32);
    call!(record_functions(api), LinkRecord(at, length, last.as_ptr().cast(), last.len() as u32))
        .result()?;
    Ok(line)
}

/// The records as a file would hold them.
pub fn chained(api: Api, records: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for record in records {
        let line = linked(api, record.as_bytes(), lines.last().map_or(&[], |it| it.as_bytes()));
        lines.push(String::from_utf8(line.unwrap()).unwrap());
    }
    lines
}

/// The findings on a file's lines, or the first error.
pub fn audit(api: Api, lines: &[impl AsRef<[u8]>]) -> Result<Value, Answer> {
    let auditor = Auditor::new(api);
    let read = lines.iter().try_for_each(|line| auditor.read(line.as_ref()).result());
    let findings = serde_json::from_str(&auditor.findings()).unwrap();
    read.map(|()| findings)
}

pub fn replay(api: Api, line: &(impl AsRef<[u8]> + ?Sized), viewer: u16) -> Result<Value, Answer> {
    let line = line.as_ref();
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
