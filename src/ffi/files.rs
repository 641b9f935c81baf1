//! The extension "tablesink.files/1". `TsFilesExtension` documents each function.

use super::api::{TsFiles, TsRoom};
use super::boundary::{c_line, guard};
use super::extensions::{TsFilesExtension, TsFilesState, TsLogLine};
use super::local_time;
use super::module::open_with;
use super::pointers::{self, Out, SizedOut, bytes, handle, read_sized, write_text};
use super::types::*;
use crate::codec::{Packed, ScoreKind};
use crate::hex::Hex;
use crate::room::{FrameSettings, LedgerEntry, LedgerSeat, Module, RoomFiles, RoomInfo};
use crate::status::Meter;
use crate::table::LogLevel;
use crate::{Error, MAX_CHAIRS, Result, Status, text};
use std::ffi::{CStr, c_char};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

const MAX_TEXT_BYTES: u32 = 1 << 20;

pub(super) const fn extension<M: Module>() -> TsFilesExtension {
    TsFilesExtension {
        size: size_of::<TsFilesExtension>() as u32,
        reserved: 0,
        DecodeText: decode_text,
        CreateFiles: create,
        ReleaseFiles: release,
        LookAtFiles: look,
        OpenRoomFromFiles: open_room::<M>,
        StoreRecord: store_record,
        StoreSettlement: store_settlement,
        CloseFiles: close,
        TakeLogLine: take_log_line,
        SetHouseTotal: set_house_total,
        StoreTableRecord: store_table_record,
    }
}

/// # Safety
/// `files` is null or a live handle.
unsafe fn lock<'a>(files: *const TsFiles) -> Result<MutexGuard<'a, RoomFiles>> {
    // SAFETY: the caller's promise.
    Ok(unsafe { handle(files, "files") }?.files.lock().unwrap_or_else(PoisonError::into_inner))
}

/// A folder on Linux may be named in any encoding.
fn path_of(path: &CStr) -> Result<&Path> {
    #[cfg(unix)]
    let path = Ok(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path.to_bytes()));
    #[cfg(not(unix))]
    let path = path.to_str().map_err(|_| Error::argument("the stem is not UTF-8"));
    path.map(Path::new)
}

unsafe extern "C" fn decode_text(
    text: *const c_char,
    length: u32,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for `length` readable bytes and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            if length > MAX_TEXT_BYTES {
                return Err(Error::new(Status::Limit, "the text is over the limit of 1 MiB"));
            }
            let decoded = text::decode(bytes(text.cast(), length, "text")?);
            if !decoded.is_sound {
                return Err(Error::malformed("it is not text in UTF-8, UTF-16 or GBK"));
            }
            write_text(&decoded.text, buffer, capacity, needed)
        })
    }
}

unsafe extern "C" fn create(
    stem: *const c_char,
    room_id: u32,
    scale: u32,
    files: *mut *mut TsFiles,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a terminated stem and a writable `files`.
    unsafe {
        guard(error, || {
            let out = Out::new(files, "files")?;
            handle(stem, "stem")?;
            let stem = path_of(CStr::from_ptr(stem))?;
            if scale == 0 {
                return Err(Error::argument("scale is 0; it is 1 for a host that counts as we do"));
            }
            let files =
                RoomFiles::new(stem, room_id, scale, Arc::new(Meter::new(local_time::today)))?;
            let (status, files) = (Mutex::new(files.status_files()), Mutex::new(files));
            out.set(Box::into_raw(Box::new(TsFiles { files, status, settings: OnceLock::new() })));
            Ok(())
        })
    }
}

unsafe extern "C" fn release(files: *mut TsFiles) {
    // SAFETY: the header asks for null or a live handle, which is not used again.
    unsafe { pointers::release(files) }
}

unsafe extern "C" fn look(
    files: *mut TsFiles,
    state: *mut TsFilesState,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live handle and a `TsFilesState`.
    unsafe {
        guard(error, || {
            let (mut files, out) = (lock(files)?, SizedOut::new(state, "state")?);
            let sight = files.look();
            out.set(TsFilesState {
                size: 0,
                // `Source` is numbered as the TS_RULES_* constants are.
                rules_source: sight.source as u32,
                fingerprint: sight.fingerprint,
                is_recording: sight.is_recording.into(),
                path: c_line(&sight.path.map(|path| path.to_string_lossy()).unwrap_or_default()),
            });
            Ok(())
        })
    }
}

unsafe extern "C" fn open_room<M: Module>(
    files: *mut TsFiles,
    options: *const TsRoomOptions,
    room: *mut *mut TsRoom,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live handle, and the rest as for OpenRoom.
    unsafe {
        guard(error, || {
            let out = Out::new(room, "room")?;
            let room = lock(files)?.open_room(|written| open_with::<M>(written, options))?;
            let settings =
                settings_of(read_sized(options, "options")?, room.info().profile.chairs)?;
            handle(files, "files")?.settings.get_or_init(|| settings);
            out.set(Box::into_raw(Box::new(TsRoom { room })));
            Ok(())
        })
    }
}

/// # Safety
/// The options' pointers are null or as their comments say.
unsafe fn settings_of(options: TsRoomOptions, chairs: usize) -> Result<FrameSettings> {
    let TsRoomOptions {
        kind,
        flags,
        cell_score,
        score_limit,
        revenue_min_win,
        revenue_per_mille,
        ..
    } = options;
    // SAFETY: the caller's promise.
    let (base, custom) = unsafe {
        let base = (!options.base_rules.is_null()).then(|| CStr::from_ptr(options.base_rules));
        (base, bytes(options.custom_rule, options.custom_rule_length, "custom_rule")?)
    };
    let base_rules = base.map(|it| text::decode(it.to_bytes()).text.to_string());
    Ok(FrameSettings {
        kind,
        flags,
        cell_score,
        score_limit,
        revenue_min_win,
        revenue_per_mille,
        base_rules,
        custom_rule: custom.into(),
        scale: 1,
        chairs,
    })
}

unsafe extern "C" fn store_record(
    files: *mut TsFiles,
    record: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live handle and `length` readable bytes.
    unsafe {
        guard(error, || {
            let record = bytes(record.cast(), length, "record")?;
            lock(files).map(|mut files| files.write_record(record, None, local_time::now()))
        })
    }
}

unsafe extern "C" fn store_table_record(
    files: *mut TsFiles,
    table_id: u32,
    record: *const c_char,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live handle and `length` readable bytes.
    unsafe {
        guard(error, || {
            let record = bytes(record.cast(), length, "record")?;
            lock(files).map(|mut it| it.write_record(record, Some(table_id), local_time::now()))
        })
    }
}

unsafe extern "C" fn store_settlement(
    files: *mut TsFiles,
    room: *const TsRoom,
    table_id: u32,
    settlement: *const TsSettlement,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for live handles, and a settlement as WriteSettlement offers it.
    unsafe {
        guard(error, || {
            let RoomInfo { game, terms, .. } = handle(room, "room")?.room.info();
            let whole = read_sized(settlement, "settlement")?;
            if whole.score_count as usize > MAX_CHAIRS || whole.scores.is_null() {
                return Err(Error::argument("settlement.scores is no table's list of seats"));
            }
            let seat =
                |index| seat_of(read_sized(whole.scores.add(index).read_unaligned(), "score")?);
            let entry = LedgerEntry {
                table: table_id,
                game,
                kind: terms.kind,
                private: terms.private,
                round: Hex(whole.round_id),
                sequence: whole.sequence,
                is_final: whole.flags & TS_SETTLEMENT_FINAL != 0,
                zero_sum: whole.flags & TS_SETTLEMENT_NOT_ZERO_SUM == 0,
                house: whole.house,
                seats: (0..whole.score_count as usize).map(seat).collect::<Result<_>>()?,
            };
            lock(files)?.write_settlement(&entry, local_time::now());
            Ok(())
        })
    }
}

fn seat_of(line: TsScore) -> Result<LedgerSeat> {
    let TsScore { chair, user_id, kind, score, revenue, is_robot, .. } = line;
    let known = u8::try_from(kind).ok().and_then(|kind| ScoreKind::unpack(&[kind]).ok());
    let kind = known.ok_or_else(|| Error::argument(format!("{kind} is no kind of score")))?;
    Ok(LedgerSeat { chair, user: user_id, kind, score, revenue, robot: is_robot != 0 })
}

unsafe extern "C" fn close(files: *mut TsFiles, error: *mut TsError) -> i32 {
    // SAFETY: the header asks for a live handle.
    unsafe { guard(error, || lock(files).map(|mut files| files.close())) }
}

unsafe extern "C" fn take_log_line(
    files: *mut TsFiles,
    line: *mut TsLogLine,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live handle and a `TsLogLine`.
    unsafe {
        guard(error, || {
            let out = SizedOut::new(line, "line")?;
            let taken = lock(files)?.take_log_line();
            out.set(log_line(taken.ok_or_else(|| Error::ignored("no line is waiting"))?));
            Ok(())
        })
    }
}

pub(super) fn log_line((level, text): (LogLevel, String)) -> TsLogLine {
    let level = match level {
        LogLevel::Info => TS_LOG_INFO,
        LogLevel::Warning => TS_LOG_WARNING,
        LogLevel::Error => TS_LOG_ERROR,
    };
    TsLogLine { size: 0, level, text: c_line(&text) }
}

unsafe extern "C" fn set_house_total(room: *const TsRoom, total: i64, error: *mut TsError) -> i32 {
    // SAFETY: the header asks for a live room.
    unsafe { guard(error, || handle(room, "room").map(|it| it.room.house().inherit(total))) }
}
