//! The functions of clients and searches. `TsApi` documents each.

use super::api::{TsClient, TsRoom, TsSearch};
use super::boundary::guard;
use super::pointers::{self, Out, bytes, handle, handle_mut, read_user, write_move, write_text};
use super::types::*;
use crate::client::{AnyClient, RobotStep};
use crate::game::Level;
use crate::{Error, Result, Status};
use std::ffi::c_char;

/// # Safety
/// `client` is null or a live handle that no other call is using, and `error` is null or a
/// `TsError`.
unsafe fn enter(
    client: *mut TsClient,
    error: *mut TsError,
    body: impl FnOnce(&mut dyn AnyClient) -> Result<()>,
) -> i32 {
    // SAFETY: the caller's promises.
    unsafe { guard(error, || body(&mut *handle_mut(client, "client")?.client)) }
}

pub(super) unsafe extern "C" fn create(
    room: *const TsRoom,
    user: *const TsUser,
    client: *mut *mut TsClient,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room, a `TsUser` and a writable `client`.
    unsafe {
        guard(error, || {
            let (room, out) = (handle(room, "room")?, Out::new(client, "client")?);
            let client = room.room.new_client(read_user(user)?)?;
            out.set(Box::into_raw(Box::new(TsClient { client })));
            Ok(())
        })
    }
}

pub(super) unsafe extern "C" fn release(client: *mut TsClient) {
    // SAFETY: the header asks for null or a live client, which is not used again.
    unsafe { pointers::release(client) }
}

pub(super) unsafe extern "C" fn on_scene(
    client: *mut TsClient,
    game_status: u8,
    data: *const u8,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and `length` readable bytes.
    unsafe { enter(client, error, |it| it.on_scene(game_status, bytes(data, length, "data")?)) }
}

pub(super) unsafe extern "C" fn on_message(
    client: *mut TsClient,
    sub: u16,
    data: *const u8,
    length: u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and `length` readable bytes.
    unsafe { enter(client, error, |it| it.on_message(sub, bytes(data, length, "data")?)) }
}

pub(super) unsafe extern "C" fn get_view(
    client: *mut TsClient,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and a buffer of `capacity` bytes.
    unsafe {
        enter(client, error, |it| write_text(&it.view_json().to_string(), buffer, capacity, needed))
    }
}

pub(super) unsafe extern "C" fn is_due(
    client: *mut TsClient,
    due: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and a writable `due`.
    unsafe {
        enter(client, error, |it| Out::new(due, "due").map(|out| out.set(it.is_due().into())))
    }
}

pub(super) unsafe extern "C" fn count_moves(
    client: *mut TsClient,
    count: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and a writable `count`.
    unsafe {
        enter(client, error, |it| {
            Out::new(count, "count").map(|out| out.set(it.count_moves() as u32))
        })
    }
}

pub(super) unsafe extern "C" fn get_move(
    client: *mut TsClient,
    index: u32,
    out: *mut TsMove,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and a `TsMove`.
    unsafe { enter(client, error, |it| write_move(out, || it.encode_move(index as usize))) }
}

pub(super) unsafe extern "C" fn describe_move(
    client: *mut TsClient,
    index: u32,
    buffer: *mut c_char,
    capacity: u32,
    needed: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and a buffer of `capacity` bytes.
    unsafe {
        enter(client, error, |it| {
            write_text(&it.describe_move(index as usize)?.to_string(), buffer, capacity, needed)
        })
    }
}

pub(super) unsafe extern "C" fn encode_move(
    client: *mut TsClient,
    json: *const c_char,
    length: u32,
    out: *mut TsMove,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client, `length` readable bytes and a `TsMove`.
    unsafe {
        enter(client, error, |it| {
            write_move(out, || it.encode_json(bytes(json.cast(), length, "json")?))
        })
    }
}

pub(super) unsafe extern "C" fn get_bot_move(
    client: *mut TsClient,
    level: u32,
    out: *mut TsMove,
    error: *mut TsError,
) -> i32 {
    let think = |client: &dyn AnyClient| {
        let mut search = client.start_search(chosen_level(level)?)?;
        while !search.think() {}
        client.search_move(&*search)
    };
    // SAFETY: the header asks for a live client and a `TsMove`.
    unsafe { enter(client, error, |it| write_move(out, || think(it))) }
}

pub(super) unsafe extern "C" fn start_search(
    client: *mut TsClient,
    level: u32,
    search: *mut *mut TsSearch,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and a writable `search`.
    unsafe {
        enter(client, error, |it| {
            let out = Out::new(search, "search")?;
            let search = it.start_search(chosen_level(level)?)?;
            out.set(Box::into_raw(Box::new(TsSearch { search })));
            Ok(())
        })
    }
}

pub(super) unsafe extern "C" fn continue_search(search: *mut TsSearch, error: *mut TsError) -> i32 {
    // SAFETY: the header asks for a live search that no other call is using.
    unsafe {
        guard(error, || match handle_mut(search, "search")?.search.think() {
            true => Ok(()),
            false => Err(Error::new(Status::Pending, "the search is not finished")),
        })
    }
}

pub(super) unsafe extern "C" fn get_search_move(
    client: *mut TsClient,
    search: *const TsSearch,
    out: *mut TsMove,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client, a live search and a `TsMove`.
    unsafe {
        enter(client, error, |it| {
            write_move(out, || it.search_move(&*handle(search, "search")?.search))
        })
    }
}

pub(super) unsafe extern "C" fn release_search(search: *mut TsSearch) {
    // SAFETY: the header asks for null or a live search, which is not used again.
    unsafe { pointers::release(search) }
}

pub(super) unsafe extern "C" fn plan_robot(
    client: *mut TsClient,
    plan: *mut TsRobotPlan,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live client and a `TsRobotPlan`.
    unsafe {
        enter(client, error, |it| {
            let out = pointers::SizedOut::new(plan, "plan")?;
            let (step, delay_seconds) = match it.robot_step() {
                RobotStep::Wait => (TS_ROBOT_WAIT, 0),
                RobotStep::Move { delay_seconds } => (TS_ROBOT_MOVE, delay_seconds),
                RobotStep::Ready { delay_seconds } => (TS_ROBOT_READY, delay_seconds),
                RobotStep::Rest { delay_seconds } => (TS_ROBOT_REST, delay_seconds),
            };
            out.set(TsRobotPlan { size: 0, step, delay_seconds });
            Ok(())
        })
    }
}

/// `None` leaves it to the room.
fn chosen_level(number: u32) -> Result<Option<Level>> {
    (number != TS_BOT_ROOM).then(|| pointers::level(number)).transpose()
}
