//! A host's callbacks as events. Nothing that the module passes is trusted to be well formed.

use super::Probe;
use crate::module::{Seat, User, size};
use std::ffi::{CStr, c_char, c_void};
use tablesink::ffi::*;

const MAX_PACKET_BYTES: u32 = 8176;

/// Which optional callbacks a host has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callbacks {
    /// Those for messages, scenes, timers, the status, both kinds of score, and the log.
    Usual,
    /// None: scores come by `WriteUserScore` alone.
    Required,
}

/// One seat's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub user_id: u32,
    pub chair: u16,
    pub kind: u16,
    pub score: i64,
    pub revenue: i64,
}

/// A whole settlement.
pub struct Sheet {
    pub round_id: [u8; 16],
    pub sequence: u32,
    pub flags: u32,
    pub revenue: i64,
    pub house: i64,
    pub lines: Vec<Line>,
}

pub enum Event {
    /// For the player in a chair, or with none, for spectators.
    Message {
        chair: Option<u16>,
        sub: u16,
        data: Vec<u8>,
    },
    Scene {
        user: User,
        status: u8,
        data: Vec<u8>,
    },
    SetTimer {
        id: u32,
        delay_ms: u32,
        param: u32,
    },
    KillTimer {
        id: u32,
    },
    Status,
    Settlement(Sheet),
    Score(Line),
    Conclude,
    Log {
        level: u32,
        text: String,
    },
    /// A callback whose arguments break the header's promises.
    Malformed(String),
}

/// A host that may call its table from any callback.
pub trait Watcher: Sized {
    fn clock_ms(table: &Probe<Self>) -> u64;
    fn seat(table: &Probe<Self>, chair: u16) -> Option<Seat>;
    fn hear(table: &Probe<Self>, event: Event);
}

pub(super) fn host<W: Watcher>(table: &Probe<W>, which: Callbacks) -> TsHost {
    // SAFETY: numbers, a null pointer and absent callbacks.
    let mut host: TsHost = unsafe { std::mem::zeroed() };
    host.size = size::<TsHost>();
    host.context = std::ptr::from_ref(table).cast_mut().cast();
    host.GetClockMs = Some(clock_ms::<W>);
    host.GetSeatInfo = Some(seat_info::<W>);
    host.SendTableData = Some(to_chair::<W>);
    host.SetGameTimer = Some(set_timer::<W>);
    host.WriteUserScore = Some(score::<W>);
    host.ConcludeGame = Some(conclude::<W>);
    host.GetClientKind = Some(crate::module::table::client_kind);
    if which == Callbacks::Usual {
        host.SendLookonData = Some(to_spectators::<W>);
        host.SendUserData = Some(to_user::<W>);
        host.SendGameScene = Some(scene::<W>);
        host.KillGameTimer = Some(kill_timer::<W>);
        host.SetGameStatus = Some(status::<W>);
        host.WriteSettlement = Some(settlement::<W>);
        host.Log = Some(log::<W>);
    }
    host
}

type Read<T> = Result<T, String>;

/// # Safety
/// `context` is the one that [`host`] gave.
unsafe fn report<W: Watcher>(context: *mut c_void, name: &str, read: impl FnOnce() -> Read<Event>) {
    let event = read().unwrap_or_else(|flaw| Event::Malformed(format!("{name} was given {flaw}")));
    // SAFETY: a probe stays in place until its table is released, and is only ever shared.
    W::hear(unsafe { &*context.cast() }, event);
}

/// # Safety
/// `pointer` is null, or points to a struct that starts with its size.
unsafe fn sized<T: Growing>(pointer: *const T, name: &str) -> Read<T> {
    if pointer.is_null() {
        return Err(format!("a null {name}"));
    }
    // SAFETY: the caller's promise.
    unsafe { T::read_from(pointer) }.map_err(|stated| format!("a {name} whose size is {stated}"))
}

/// # Safety
/// `data` is null, or readable for `length` bytes.
unsafe fn packet(data: *const u8, length: u32) -> Read<Vec<u8>> {
    match length {
        0 => Ok(Vec::new()),
        _ if data.is_null() => Err(format!("null data of {length} bytes")),
        // SAFETY: as the caller promises.
        1..=MAX_PACKET_BYTES => Ok(unsafe { std::slice::from_raw_parts(data, length as _) }.into()),
        _ => Err(format!("{length} bytes; a frame sends at most {MAX_PACKET_BYTES}")),
    }
}

fn line(TsScore { user_id, chair, kind, score, revenue, .. }: TsScore) -> Line {
    Line { user_id, chair, kind, score, revenue }
}

unsafe extern "C" fn clock_ms<W: Watcher>(context: *mut c_void) -> u64 {
    // SAFETY: the context is the probe.
    W::clock_ms(unsafe { &*context.cast() })
}

unsafe extern "C" fn seat_info<W: Watcher>(context: *mut c_void, chair: u16, to: *mut TsSeatInfo) {
    // SAFETY: the context is the probe, and nothing is written past the struct's size.
    unsafe {
        match sized(to, "TsSeatInfo") {
            Err(flaw) => report::<W>(context, "GetSeatInfo", || Err(flaw)),
            Ok(mut info) => {
                if let Some(seat) = W::seat(&*context.cast(), chair) {
                    (info.state, info.user_id) = (TS_SEAT_PLAYING, seat.user_id);
                    info.score = seat.balance;
                    info.write_to(to);
                }
            }
        }
    }
}

/// Declares callbacks that turn their arguments into an event.
macro_rules! events {
    ($($function:ident $name:literal ($($argument:ident: $type:ty),*) $event:block)*) => {$(
        unsafe extern "C" fn $function<W: Watcher>(context: *mut c_void, $($argument: $type),*) {
            // SAFETY: the context is the probe, and the module lends what its pointers name.
            unsafe { report::<W>(context, $name, || Ok($event)) }
        }
    )*};
}

events! {
    to_chair "SendTableData" (chair: u16, sub: u16, data: *const u8, length: u32) {
        Event::Message { chair: Some(chair), sub, data: packet(data, length)? }
    }
    to_spectators "SendLookonData" (_chair: u16, sub: u16, data: *const u8, length: u32) {
        Event::Message { chair: None, sub, data: packet(data, length)? }
    }
    to_user "SendUserData" (user: *const TsUser, sub: u16, data: *const u8, length: u32) {
        let user = sized(user, "TsUser")?;
        let chair = (user.lookon == 0).then_some(user.chair);
        Event::Message { chair, sub, data: packet(data, length)? }
    }
    scene "SendGameScene" (user: *const TsUser, status: u8, data: *const u8, length: u32) {
        let user = sized(user, "TsUser")?;
        let user = User { id: user.user_id, chair: user.chair, lookon: user.lookon != 0 };
        Event::Scene { user, status, data: packet(data, length)? }
    }
    set_timer "SetGameTimer" (id: u32, delay_ms: u32, param: u32) {
        Event::SetTimer { id, delay_ms, param }
    }
    kill_timer "KillGameTimer" (id: u32) { Event::KillTimer { id } }
    status "SetGameStatus" (_status: u8) { Event::Status }
    settlement "WriteSettlement" (whole: *const TsSettlement) {
        let TsSettlement { round_id, sequence, flags, revenue, house, scores, score_count, .. } =
            sized(whole, "TsSettlement")?;
        if score_count as usize > TS_MAX_CHAIRS as usize || (score_count > 0 && scores.is_null()) {
            return Err(format!("a score_count of {score_count}, without that many seats"));
        }
        let read = |index: usize| sized(scores.add(index).read_unaligned(), "TsScore").map(line);
        let lines = (0..score_count as usize).map(read).collect::<Read<_>>()?;
        Event::Settlement(Sheet { round_id, sequence, flags, revenue, house, lines })
    }
    score "WriteUserScore" (score: *const TsScore) { Event::Score(line(sized(score, "TsScore")?)) }
    conclude "ConcludeGame" () { Event::Conclude }
    log "Log" (level: u32, text: *const c_char) {
        if text.is_null() {
            return Err("null text".into());
        }
        let text = CStr::from_ptr(text).to_str().map_err(|_| "text that is not UTF-8")?;
        Event::Log { level, text: text.into() }
    }
}
