//! The extension "tablesink.record/1". `TsRecordExtension` documents each function.

use super::api::{TsAuditor, TsTable};
use super::boundary::guard;
use super::extensions::TsRecordExtension;
use super::pointers::{self, Out, bytes, handle, handle_mut, write_text};
use super::table::enter;
use super::types::{TS_MAX_RECORD_BYTES, TS_VIEW_ALL, TS_VIEW_PUBLIC, TsError};
use crate::record::{self, Auditor, Lens, MAX_RECORD_BYTES, game_of, open_seal};
use crate::room::{GameEntry, Module};
use crate::table::Call;
use crate::{Error, Viewer};
use std::ffi::{CStr, c_char};
use std::path::Path;

const _: () = assert!(TS_MAX_RECORD_BYTES as usize == MAX_RECORD_BYTES);

pub(super) const fn extension<M: Module>() -> TsRecordExtension {
    TsRecordExtension {
        size: size_of::<TsRecordExtension>() as u32,
        reserved: 0,
        SaveTable: save_table,
        RestoreTable: restore_table,
        LinkRecord: link_record,
        AppendRecord: append_record,
        CreateAuditor: create_auditor::<M>,
        ReleaseAuditor: release_auditor,
        AuditRecord: audit_record,
        DescribeAudit: describe_audit,
        ReplayRecord: replay_record::<M>,
        AppraiseRecord: Some(appraise_record::<M>),
    }
}

unsafe extern "C" fn save_table(
    table: *mut TsTable,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table and a buffer of `capacity` bytes.
    unsafe { enter(table, error, |sink| write_text(&sink.save()?, buffer, capacity, needed)) }
}

unsafe extern "C" fn restore_table(
    table: *mut TsTable,
    text: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table and `length` readable bytes.
    unsafe {
        enter(table, error, |sink| sink.call(Call::Restore(bytes(text.cast(), length, "text")?)))
    }
}

unsafe extern "C" fn link_record(
    record: *mut c_char,
    length: u32,
    last: *const c_char,
    last_length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for `length` writable bytes and `last_length` readable ones. The
    // record is written only once both have been read, so they may overlap.
    unsafe {
        guard(error, || {
            let text = bytes(record.cast(), length, "record")?;
            record::check_finished(text)?;
            let mut linked = text.to_vec();
            record::link(&mut linked, bytes(last.cast(), last_length, "last")?.trim_ascii_end())?;
            record.cast::<u8>().copy_from_nonoverlapping(linked.as_ptr(), linked.len());
            Ok(())
        })
    }
}

unsafe extern "C" fn append_record(
    path: *const c_char,
    record: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a terminated path and `length` readable bytes.
    unsafe {
        guard(error, || {
            handle(path, "path")?;
            let path = CStr::from_ptr(path)
                .to_str()
                .map_err(|_| Error::argument("the path is not UTF-8"))?;
            record::append(Path::new(path), bytes(record.cast(), length, "record")?)
        })
    }
}

unsafe extern "C" fn create_auditor<M: Module>(
    auditor: *mut *mut TsAuditor,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a writable `auditor`.
    unsafe {
        guard(error, || {
            let out = Out::new(auditor, "auditor")?;
            let auditor = Auditor::new(|line, rulesets| {
                (GameEntry::find(M::GAMES, Some(game_of(line)?))?.audit)(line, rulesets)
            });
            out.set(Box::into_raw(Box::new(TsAuditor { auditor })));
            Ok(())
        })
    }
}

unsafe extern "C" fn release_auditor(auditor: *mut TsAuditor) {
    // SAFETY: the header asks for null or a live auditor, which is not used again.
    unsafe { pointers::release(auditor) }
}

unsafe extern "C" fn audit_record(
    auditor: *mut TsAuditor,
    line: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live auditor that is not in another call, and `length`
    // readable bytes.
    unsafe {
        guard(error, || {
            handle_mut(auditor, "auditor")?.auditor.read(bytes(line.cast(), length, "line")?)
        })
    }
}

unsafe extern "C" fn describe_audit(
    auditor: *const TsAuditor,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live auditor and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            let findings = serde_json::json!(handle(auditor, "auditor")?.auditor.findings);
            write_text(&findings.to_string(), buffer, capacity, needed)
        })
    }
}

unsafe extern "C" fn replay_record<M: Module>(
    line: *const c_char,
    length: u32,
    viewer: u16,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for `length` readable bytes and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            let lens = match viewer {
                TS_VIEW_ALL => Lens::AllCards,
                TS_VIEW_PUBLIC => Lens::As(Viewer::Public),
                chair => Lens::As(Viewer::Seat(pointers::chair(chair)?)),
            };
            let line = bytes(line.cast(), length, "line")?.trim_ascii_end();
            open_seal(line)?;
            let game = GameEntry::find(M::GAMES, Some(game_of(line)?))?;
            write_text(&(game.retell)(line, lens)?, buffer, capacity, needed)
        })
    }
}

unsafe extern "C" fn appraise_record<M: Module>(
    line: *const c_char,
    length: u32,
    chair: u16,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for `length` readable bytes and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            let line = bytes(line.cast(), length, "line")?.trim_ascii_end();
            open_seal(line)?;
            let game = GameEntry::find(M::GAMES, Some(game_of(line)?))?;
            let appraisal = (game.appraise)(line, pointers::chair(chair)?)?;
            write_text(&serde_json::json!(appraisal).to_string(), buffer, capacity, needed)
        })
    }
}
