//! The C frame's `--record`, judged by the library's auditor.

use super::{common, frame, run, scratch};
use crate::call;
use serde_json::Value;
use std::path::Path;
use std::{fs, ptr};
use tablesink::ffi::TsRecordExtension;

/// The records of a file, all of which the library's auditor has passed.
#[allow(unsafe_code, reason = "a host calls the C interface")]
pub fn audited(path: &Path) -> Vec<Value> {
    // SAFETY: the header gives this type for this name, and the library is never unloaded.
    let recorder = unsafe {
        let table = (common::library().GetExtension)(c"tablesink.record/1".as_ptr());
        table.cast::<TsRecordExtension>().as_ref().unwrap()
    };
    let text = fs::read_to_string(path).unwrap();
    assert!(text.ends_with('\n'), "the last line is torn");
    let mut auditor = ptr::null_mut();
    call!(recorder, CreateAuditor(&mut auditor)).ok();
    for line in text.lines() {
        call!(recorder, AuditRecord(auditor, line.as_ptr().cast(), line.len() as u32)).ok();
    }
    // SAFETY: it was made above, and is not used again.
    unsafe { (recorder.ReleaseAuditor)(auditor) };
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_frame_carries_on_the_chain_of_its_last_run() {
    let path = scratch("牌局.jsonl");
    _ = fs::remove_file(&path);
    for rounds in [3, 6] {
        run(frame("--auto --record").arg(&path), "").success();
        assert_eq!(audited(&path).len(), rounds);
    }
}

#[test]
fn the_frame_plays_on_when_records_cannot_be_written() {
    for path in ["/dev/full".into(), scratch("missing/records.jsonl")] {
        let outcome = run(frame("--auto --record").arg(path), "");
        assert!(outcome.out.ends_with("The books balance.\n"), "{}", outcome.out);
        assert_eq!(outcome.err.matches("records are being lost").count(), 1, "{}", outcome.err);
        outcome.fails_with(1, "records lost in all: 3");
    }
}
