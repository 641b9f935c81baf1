//! The entry, and the functions of the module and its rooms. `TsApi` documents each.

use super::api::{TsApi, TsRoom};
use super::boundary::{c_line, get_status_text, guard};
use super::extensions::{TsFilesExtension, TsJudgeExtension, TsRecordExtension};
use super::pointers::{self, Out, bytes, handle, read_sized, write_text};
use super::types::*;
use super::{client, files, local_time, private, record, status, swap, table};
use crate::game::{MAX_SCORE, PrivateRoom, RoomKind, Terms};
use crate::room::{AnyRoom, GameEntry, Layers, Module, RoomInfo, Written};
use crate::status::Meter;
use crate::{Error, Result};
use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;

/// The body of `TsGetApi`.
#[doc(hidden)]
pub fn entry(api: &'static TsApi, version: u32) -> *const TsApi {
    crate::panics::silence();
    if version == TS_API_VERSION { api } else { std::ptr::null() }
}

impl TsApi {
    /// The table of functions for a module.
    pub const fn of<M: Module>() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            version: TS_API_VERSION,
            GetExtension: get_extension::<M>,
            GetStatusText: get_status_text,
            DescribeModule: describe::<M>,
            OpenRoom: open_room::<M>,
            ReleaseRoom: release_room,
            GetRoomInfo: get_room_info,
            GetRoomRules: get_room_rules,
            CreateTableFrameSink: table::create,
            InitTableFrameSink: table::init,
            ReleaseTableFrameSink: table::release,
            RepositTableFrameSink: table::reposit,
            OnEventGameStart: table::game_start,
            OnEventGameEnd: table::game_end,
            SendGameScene: table::send_scene,
            OnTimerMessage: table::timer,
            OnGameMessage: table::game_message,
            OnFrameMessage: table::frame_message,
            IsUserPlaying: table::is_user_playing,
            OnActionUserSitDown: table::sit_down,
            OnActionUserStandUp: table::stand_up,
            OnActionUserOffLine: table::off_line,
            OnActionUserReConnect: table::reconnect,
            SetNextSeed: table::set_next_seed,
            CreateClient: client::create,
            ReleaseClient: client::release,
            OnClientScene: client::on_scene,
            OnClientMessage: client::on_message,
            GetClientView: client::get_view,
            IsClientDue: client::is_due,
            CountLegalMoves: client::count_moves,
            GetLegalMove: client::get_move,
            DescribeLegalMove: client::describe_move,
            EncodeMove: client::encode_move,
            GetBotMove: client::get_bot_move,
            StartSearch: client::start_search,
            ContinueSearch: client::continue_search,
            GetSearchMove: client::get_search_move,
            ReleaseSearch: client::release_search,
            PlanRobot: client::plan_robot,
        }
    }
}

unsafe extern "C" fn get_extension<M: Module>(name: *const c_char) -> *const c_void {
    if name.is_null() {
        return std::ptr::null();
    }
    // SAFETY: the header asks for a terminated name.
    match unsafe { CStr::from_ptr(name) }.to_bytes() {
        b"tablesink.files/1" => {
            let extension: &'static TsFilesExtension = &const { files::extension::<M>() };
            std::ptr::from_ref(extension).cast()
        }
        b"tablesink.judge/1" => {
            let extension: &'static TsJudgeExtension = &const {
                TsJudgeExtension {
                    size: size_of::<TsJudgeExtension>() as u32,
                    reserved: 0,
                    Judge: judge::<M>,
                }
            };
            std::ptr::from_ref(extension).cast()
        }
        b"tablesink.private/1" => std::ptr::from_ref(&private::EXTENSION).cast(),
        b"tablesink.record/1" => {
            let extension: &'static TsRecordExtension = &const { record::extension::<M>() };
            std::ptr::from_ref(extension).cast()
        }
        b"tablesink.status/1" => std::ptr::from_ref(&status::EXTENSION).cast(),
        b"tablesink.swap/1" => std::ptr::from_ref(&swap::EXTENSION).cast(),
        b"tablesink.wire/1" => std::ptr::from_ref(&super::wire::EXTENSION).cast(),
        _ => std::ptr::null(),
    }
}

unsafe extern "C" fn judge<M: Module>(
    question: *const c_char,
    length: u32,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for `length` readable bytes and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            let answer = GameEntry::judge(M::GAMES, bytes(question.cast(), length, "question")?);
            write_text(&answer.to_string(), buffer, capacity, needed)
        })
    }
}

unsafe extern "C" fn describe<M: Module>(
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    let text = || GameEntry::describe_module::<M>().to_string();
    // SAFETY: the header asks for a buffer of `capacity` bytes.
    unsafe { guard(error, || write_text(&text(), buffer, capacity, needed)) }
}

unsafe extern "C" fn open_room<M: Module>(
    rules: *const c_char,
    rules_length: u32,
    options: *const TsRoomOptions,
    room: *mut *mut TsRoom,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for `rules_length` readable bytes, a writable `room`, and options
    // whose pointers are null or as their comments say.
    unsafe {
        guard(error, || {
            let out = Out::new(room, "room")?;
            let rules = bytes(rules.cast(), rules_length, "rules")?;
            let meter = Arc::new(Meter::new(local_time::today));
            let room = open_with::<M>(Written { rules, layout: None, scale: 1, meter }, options)?;
            out.set(Box::into_raw(Box::new(TsRoom { room })));
            Ok(())
        })
    }
}

/// # Safety
/// `options` is null, or its pointers are null or as their comments say.
pub(super) unsafe fn open_with<M: Module>(
    written: Written<'_>,
    options: *const TsRoomOptions,
) -> Result<Arc<dyn AnyRoom>> {
    // SAFETY: the caller's promise.
    let (layers, options) = unsafe {
        let options = read_sized(options, "options")?;
        let base = Some(options.base_rules).filter(|text| !text.is_null());
        let base = base.map(|text| CStr::from_ptr(text).to_bytes());
        let custom = bytes(options.custom_rule, options.custom_rule_length, "custom_rule")?;
        let given = bytes(options.layout.cast(), options.layout_length, "layout")?;
        let name = Some(options.layout_name).filter(|name| !name.is_null());
        let name = name.and_then(|name| CStr::from_ptr(name).to_str().ok()).unwrap_or("the layout");
        let layout = written.layout.or((!options.layout.is_null()).then_some((name, given)));
        let scale = if options.layout_scale == 0 { written.scale } else { options.layout_scale };
        (Layers { base, custom, file: written.rules, layout, scale }, options)
    };
    let room = layers.open_room(M::GAMES, terms_of(&options)?)?;
    room.install(format!("{} {}", M::NAME, M::VERSION), written.meter);
    Ok(room)
}

pub(super) fn room_kind(number: u32) -> Result<RoomKind> {
    match number {
        TS_ROOM_SCORE => Ok(RoomKind::Score),
        TS_ROOM_GOLD => Ok(RoomKind::Gold),
        _ => Err(Error::argument(format!("options.kind is {number}, which is no room kind"))),
    }
}

fn terms_of(options: &TsRoomOptions) -> Result<Terms> {
    let kind = room_kind(options.kind)?;
    if options.reserved != 0 {
        return Err(Error::argument("options.reserved must be 0"));
    }
    if options.flags & !(TS_ROOM_ALLOW_SEEDS | TS_ROOM_MATCH | TS_ROOM_PRIVATE_SERVER) != 0 {
        return Err(Error::argument(format!(
            "options.flags has unknown bits: {:#x}",
            options.flags
        )));
    }
    Ok(Terms {
        kind,
        cell_score: options.cell_score,
        revenue_per_mille: options.revenue_per_mille,
        revenue_min_win: options.revenue_min_win,
        score_limit: if options.score_limit == 0 {
            MAX_SCORE
        } else {
            options.score_limit.min(MAX_SCORE)
        },
        allows_seeds: options.flags & TS_ROOM_ALLOW_SEEDS != 0,
        is_match: options.flags & TS_ROOM_MATCH != 0,
        private: (options.flags & TS_ROOM_PRIVATE_SERVER != 0).then_some(PrivateRoom::VACANT),
    })
}

unsafe extern "C" fn release_room(room: *mut TsRoom) {
    // SAFETY: the header asks for null or a live room, which is not used again.
    unsafe { pointers::release(room) }
}

unsafe extern "C" fn get_room_info(
    room: *const TsRoom,
    info: *mut TsRoomInfo,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and a `TsRoomInfo`.
    unsafe {
        guard(error, || {
            let RoomInfo { game, wire, profile, min_enter_score, starts_full, .. } =
                handle(room, "room")?.room.info();
            let out = pointers::SizedOut::new(info, "info")?;
            out.set(TsRoomInfo {
                size: 0,
                start_mode: if starts_full { TS_START_FULL_READY } else { TS_START_ALL_READY },
                chair_count: profile.chairs as u32,
                min_players: profile.min_players as u32,
                min_enter_score,
                game: c_line(game),
                wire: c_line(wire),
            });
            Ok(())
        })
    }
}

unsafe extern "C" fn get_room_rules(
    room: *const TsRoom,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and a buffer of `capacity` bytes.
    unsafe {
        guard(error, || {
            let rules = handle(room, "room")?.room.rules_json();
            write_text(&rules.to_string(), buffer, capacity, needed)
        })
    }
}
