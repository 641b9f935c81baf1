//! The table sink's functions. `TsApi` documents each.

use super::api::{TsRoom, TsTable};
use super::boundary::{guard, guard_quietly};
use super::gate::{Gate, Pass};
use super::host::CHost;
use super::pointers::{self, Out, bytes, handle, read_sized, read_user};
use super::stopwatch::Stopwatch;
use super::types::*;
use crate::cards::Seed;
use crate::codec::User;
use crate::status::Meter;
use crate::table::{AnyTable, Call, Sink};
use crate::{Error, Result};
use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::time::Instant;

pub(super) type CSink = Sink<CHost, dyn AnyTable>;

/// What a table's gate guards.
pub(super) struct Guarded {
    /// The table until it has a host.
    unhosted: Cell<Option<Box<dyn AnyTable>>>,
    meter: Arc<Meter>,
    sink: OnceCell<CSink>,
    released: Cell<bool>,
    /// The host's own count, given up inside a call. The outermost call drops it as it leaves.
    last_hold: Cell<Option<Arc<TsTable>>>,
}

// SAFETY: the table itself is `Send`; the outbox's `Rc` is cloned only inside the gate and
// never leaves it; and the header says that a host's callbacks run on any calling thread.
unsafe impl Send for TsTable {}
// SAFETY: all state is behind the gate, which lets in one thread at a time.
unsafe impl Sync for TsTable {}

/// Keeps a table alive for a thread that is outside its gate, where another could release it.
///
/// # Safety
/// `table` is null or a live handle.
unsafe fn hold(table: *const TsTable) -> Result<Arc<TsTable>> {
    // SAFETY: a live handle came from `Arc::into_raw`, and its count is above zero.
    unsafe {
        handle(table, "table")?;
        Arc::increment_strong_count(table);
        Ok(Arc::from_raw(table))
    }
}

/// Runs `body` inside the table's gate. No other thread can release the table meanwhile, and a
/// release by this one is put off, so the way in needs no count of its own.
///
/// # Safety
/// `table` is null or a live handle.
#[inline(always)]
unsafe fn with_sink<R>(table: *const TsTable, body: impl FnOnce(&CSink) -> Result<R>) -> Result<R> {
    // Declared first, so that they are dropped after the pass.
    let (_held_while_waiting, _last_hold);
    // SAFETY: the caller's promise.
    let gate = &unsafe { handle(table, "table") }?.gate;
    let pass = match gate.try_enter() {
        Some(pass) => pass,
        None => {
            // SAFETY: as above.
            _held_while_waiting = unsafe { hold(table) }?;
            gate.enter()
        }
    };
    let result = sink_of(&pass).and_then(body);
    if pass.released.get() && !pass.is_nested {
        _last_hold = pass.last_hold.take();
    }
    result
}

fn sink_of<'a>(pass: &'a Pass<'_, Guarded>) -> Result<&'a CSink> {
    // This thread was waiting at the gate, and the host's context may be gone by now.
    if pass.released.get() && !pass.is_nested {
        return Err(Error::state("the table was released"));
    }
    pass.sink.get().ok_or_else(|| Error::state("InitTableFrameSink has not been called"))
}

/// # Safety
/// `table` is null or a live handle, and `error` is null or a `TsError`.
pub(super) unsafe fn enter(
    table: *mut TsTable,
    error: *mut TsError,
    body: impl FnOnce(&CSink) -> Result<()>,
) -> i32 {
    // SAFETY: the caller's promises.
    unsafe { guard(error, || with_sink(table, |sink| sink.host.stopwatch().time(|| body(sink)))) }
}

/// # Safety
/// As for [`enter`], and `user` is null or a `TsUser`.
unsafe fn enter_as(
    table: *mut TsTable,
    user: *const TsUser,
    error: *mut TsError,
    body: impl FnOnce(&CSink, User) -> Result<()>,
) -> i32 {
    // SAFETY: the caller's promises.
    unsafe { enter(table, error, |sink| body(sink, read_user(user)?)) }
}

pub(super) unsafe extern "C" fn create(
    room: *const TsRoom,
    table: *mut *mut TsTable,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and a writable `table`.
    unsafe {
        guard(error, || {
            let (room, out) = (handle(room, "room")?, Out::new(table, "table")?);
            let unhosted = Cell::new(Some(room.room.new_table()));
            let guarded = Guarded {
                unhosted,
                meter: Arc::clone(room.room.meter()),
                sink: OnceCell::new(),
                released: Cell::new(false),
                last_hold: Cell::new(None),
            };
            out.set(Arc::into_raw(Arc::new(TsTable { gate: Gate::new(guarded) })).cast_mut());
            Ok(())
        })
    }
}

pub(super) unsafe extern "C" fn init(
    table: *mut TsTable,
    host: *const TsHost,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table and a `TsHost` of the size that it states.
    unsafe {
        guard(error, || {
            let (table, host) = (hold(table)?, read_sized(host, "host")?);
            let pass = table.gate.enter();
            let host = CHost::new(host, Stopwatch::new(Arc::clone(&pass.meter)))?;
            let twice = || Error::state("InitTableFrameSink was already called");
            let unhosted = pass.unhosted.take().ok_or_else(twice)?;
            pass.sink.get_or_init(|| Sink::new(host, unhosted));
            Ok(())
        })
    }
}

pub(super) unsafe extern "C" fn release(table: *mut TsTable) {
    guard_quietly(|| {
        // SAFETY: the header asks for null or a live table.
        let Ok(held) = (unsafe { hold(table) }) else { return };
        let pass = held.gate.enter();
        if !pass.released.replace(true) {
            // SAFETY: this takes over the host's own count, once; `held` keeps another.
            let own = unsafe { Arc::from_raw(table) };
            pass.last_hold.set(pass.is_nested.then_some(own));
        }
    });
}

pub(super) unsafe extern "C" fn reposit(table: *mut TsTable, error: *mut TsError) -> i32 {
    // SAFETY: the header asks for a live table.
    unsafe { enter(table, error, |sink| sink.call(Call::Reset)) }
}

pub(super) unsafe extern "C" fn game_start(table: *mut TsTable, error: *mut TsError) -> i32 {
    // SAFETY: the header asks for a live table.
    unsafe { enter(table, error, CSink::start) }
}

pub(super) unsafe extern "C" fn game_end(
    table: *mut TsTable,
    user: *const TsUser,
    reason: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table, and null or a `TsUser`.
    unsafe {
        enter(table, error, |sink| match reason {
            TS_END_NORMAL | TS_END_DISMISS => sink.call(Call::Dismiss),
            TS_END_USER_LEFT | TS_END_NETWORK_ERROR => sink.call(Call::Leave(read_user(user)?)),
            _ => Err(Error::argument(format!("{reason} is no end reason"))),
        })
    }
}

pub(super) unsafe extern "C" fn send_scene(
    table: *mut TsTable,
    user: *const TsUser,
    secret: u32,
    error: *mut TsError,
) -> i32 {
    let send = |sink: &CSink, user| {
        sink.host.check_takes_scenes(user)?;
        sink.call(Call::Scene { user, secret: secret != 0 })
    };
    // SAFETY: the header asks for a live table and a `TsUser`.
    unsafe { enter_as(table, user, error, send) }
}

pub(super) unsafe extern "C" fn timer(
    table: *mut TsTable,
    id: u32,
    param: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table.
    unsafe {
        guard(error, || {
            let (held, began) = (hold(table)?, Instant::now());
            let expire = |sink: &CSink| sink.host.stopwatch().time(|| sink.timer(id, param));
            let Some(thinking) = with_sink(table, expire)? else {
                return Ok(());
            };
            // The gate is open while the bot thinks, and the table may be released meanwhile.
            let (thought, mut called) = (thinking.think(), Ok(()));
            let _ = with_sink(table, |sink| {
                if !held.gate.enter().released.get() {
                    called = sink
                        .host
                        .stopwatch()
                        .time_from(began, || sink.call(Call::Thought(&thought)));
                }
                Ok(())
            });
            called
        })
    }
}

pub(super) unsafe extern "C" fn game_message(
    table: *mut TsTable,
    sub: u16,
    data: *const u8,
    length: u32,
    user: *const TsUser,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table, a `TsUser` and `length` readable bytes.
    unsafe {
        guard(error, || {
            with_sink(table, |sink| {
                let (user, data) = (read_user(user)?, bytes(data, length, "data")?);
                sink.host.stopwatch().time_message(|| sink.call(Call::Message { user, sub, data }))
            })
        })
    }
}

pub(super) unsafe extern "C" fn frame_message(
    table: *mut TsTable,
    sub: u16,
    data: *const u8,
    length: u32,
    user: *const TsUser,
    error: *mut TsError,
) -> i32 {
    // SAFETY: as for a game message.
    unsafe {
        enter_as(table, user, error, |sink, user| {
            sink.call(Call::FrameMessage { user, sub, data: bytes(data, length, "data")? })
        })
    }
}

/// Declares a function that reports what a person did.
macro_rules! user_functions {
    ($($name:ident => $body:expr),* $(,)?) => {$(
        pub(super) unsafe extern "C" fn $name(
            table: *mut TsTable,
            user: *const TsUser,
            error: *mut TsError,
        ) -> i32 {
            // SAFETY: the header asks for a live table and a `TsUser`.
            unsafe { enter_as(table, user, error, $body) }
        }
    )*};
}

user_functions! {
    sit_down => |sink, user| sink.call(Call::SitDown(user)),
    stand_up => CSink::stand_up,
    off_line => |sink, user| sink.call(Call::Connection { user, offline: true }),
    reconnect => |sink, user| sink.call(Call::Connection { user, offline: false }),
}

pub(super) unsafe extern "C" fn is_user_playing(
    table: *mut TsTable,
    chair: u16,
    playing: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table and a writable `playing`.
    unsafe {
        enter(table, error, |sink| {
            let out = Out::new(playing, "playing")?;
            out.set(sink.is_playing(pointers::chair(chair)?)?.into());
            Ok(())
        })
    }
}

pub(super) unsafe extern "C" fn set_next_seed(
    table: *mut TsTable,
    seed: *const u8,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live table and 32 readable bytes.
    unsafe {
        enter(table, error, |sink| {
            let seed = *handle(seed.cast::<[u8; 32]>(), "seed")?;
            sink.call(Call::ChooseSeed(&Seed(seed)))
        })
    }
}
