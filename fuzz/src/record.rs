//! Records and saves as a host handles them, and as a forger would.

use crate::module::{Outcome, RECORD, call, json, text};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::ffi::CString;
use std::path::Path;
use std::ptr;
use tablesink::ffi::TsAuditor;

const PREVIOUS_KEY: &[u8] = br#","previous":""#;

/// An auditor, and the file that it has read so far.
pub struct Audit {
    auditor: *mut TsAuditor,
    last_line: Vec<u8>,
}

impl Default for Audit {
    fn default() -> Self {
        let mut auditor = ptr::null_mut();
        call!(RECORD.CreateAuditor(&mut auditor)).unwrap();
        Self { auditor, last_line: Vec::new() }
    }
}

impl Audit {
    pub fn read(&mut self, line: &[u8]) -> Outcome {
        let before = self.describe();
        let read = call!(RECORD.AuditRecord(self.auditor, line.as_ptr().cast(), line.len() as u32));
        assert_eq!(read.is_err(), before == self.describe(), "{read:?}");
        read.map(|()| self.last_line = line.to_vec())
    }

    pub fn link_and_read(&mut self, record: &[u8]) -> Outcome {
        let (mut line, last) = (record.to_vec(), &self.last_line);
        let (length, last_length) = (line.len() as u32, last.len() as u32);
        let (line_at, last_at) = (line.as_mut_ptr().cast(), last.as_ptr().cast());
        call!(RECORD.LinkRecord(line_at, length, last_at, last_length))?;
        self.read(&line)
    }

    fn describe(&self) -> String {
        text!(RECORD.DescribeAudit(self.auditor)).unwrap()
    }
}

impl Drop for Audit {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (RECORD.ReleaseAuditor)(self.auditor) }
    }
}

pub fn replay(line: &[u8], viewer: u16) -> Outcome<Value> {
    let (text, length) = (line.as_ptr().cast(), line.len() as u32);
    text!(RECORD.ReplayRecord(text, length, viewer)).map(|steps| json(&steps))
}

pub fn append(path: &Path, record: &[u8]) -> Outcome {
    let path = CString::new(path.to_str().unwrap()).unwrap();
    call!(RECORD.AppendRecord(path.as_ptr(), record.as_ptr().cast(), record.len() as u32))
}

/// A line without its hashes, and so without its closing brace.
pub fn unsealed(line: &[u8]) -> &[u8] {
    match line.windows(PREVIOUS_KEY.len()).rposition(|window| window == PREVIOUS_KEY) {
        Some(end) => &line[..end],
        None => line.strip_suffix(b"}").unwrap_or(line),
    }
}

/// Gives a changed line its true hash, or it would never be read.
pub fn resealed(line: &[u8]) -> Vec<u8> {
    let hashed = [unsealed(line), PREVIOUS_KEY, &[b'0'; 64], b"\""].concat();
    let hash: String = Sha256::digest(&hashed).iter().map(|byte| format!("{byte:02x}")).collect();
    [&hashed[..], br#","hash":""#, hash.as_bytes(), br#""}"#].concat()
}
