//! A message on a binary wire allocates nothing, from a table's first move to its settlement,
//! and a table takes at most 8 KiB.

#![allow(unsafe_code, reason = "an allocator, and a host that calls the C interface")]
#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]

mod common;

use common::*;
use serde_json::{Value, json};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Arc;
use tablesink::ffi::*;
use tablesink::room::{GameEntry, Module};

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: all the work is the system's. `realloc` goes through `alloc`, so it is counted too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !IN_CALLBACK.get() {
            ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        }
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // With the most that glibc adds to a block of whole words.
        FREED_BYTES.set(FREED_BYTES.get().wrapping_add(layout.size() + 16));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static FREED_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Linked in, so that it uses this allocator.
struct Linked;

impl Module for Linked {
    const NAME: &str = "tests";
    const VERSION: &str = "0";
    const GAMES: &[GameEntry] = tablesink::games::GAMES;
}

static API: TsApi = TsApi::of::<Linked>();

/// Plays rounds at a full table with a spectator. Returns the messages, what they allocated, and
/// the bytes that the table then held.
fn play(rules: &Value, rounds: u8) -> (usize, usize, usize) {
    let options = TsRoomOptions { kind: TS_ROOM_GOLD, revenue_per_mille: 50, ..OPTIONS };
    let room = Arc::new(Room::open(&API, &rules.to_string(), &options).unwrap());
    let chairs =
        room.rules()["chairs"].as_u64().unwrap_or(if rules["game"] == "gomoku" { 2 } else { 3 });
    let balances = vec![1_000_000; chairs as usize];
    let table = Table::seated_with(&room, &balances, |host| host.WriteRecord = None);
    table.join(spectator(1, 0), 0);
    let (mut messages, mut allocations) = (0, 0);
    for round in 0..rounds {
        table.seed(round).ok();
        table.start().ok();
        while table.frame().concluded == usize::from(round) {
            let bot_move =
                |user: TsUser| Some((user, table.frame().clients[&user.user_id].bot_move()?));
            let Some((user, made)) = (0..chairs as u16).map(regular).find_map(bot_move) else {
                table.fire().expect("nobody is due, and no timer is set").ok();
                continue;
            };
            let before = ALLOCATIONS.get();
            // SAFETY: the table, the bytes and the user are live.
            let status = unsafe {
                let (data, length) = (made.data.as_ptr(), made.length.into());
                (API.OnGameMessage)(
                    table.handle,
                    made.sub,
                    data,
                    length,
                    &user,
                    std::ptr::null_mut(),
                )
            };
            assert_eq!(status, TS_OK);
            (messages, allocations) = (messages + 1, allocations + ALLOCATIONS.get() - before);
        }
    }
    let before = FREED_BYTES.get();
    table.release();
    (messages, allocations, FREED_BYTES.get().wrapping_sub(before))
}

#[test]
fn a_table_is_small_and_no_message_on_a_binary_wire_allocates() {
    let module = |to, capacity, needed| call!(API, DescribeModule(to, capacity, needed));
    let module: Value = serde_json::from_str(&written(module).unwrap()).unwrap();
    let mut rooms = vec![
        json!({"game": "gomoku", "rule": "renju"}),
        json!({"game": "hongzhong", "wire": "rongyao", "chairs": 2}),
    ];
    for game in module["games"].as_array().unwrap() {
        let wires = game["wires"].as_array().unwrap().iter().filter(|wire| wire["name"] != "json");
        rooms.extend(wires.map(|wire| json!({"game": game["name"], "wire": wire["name"]})));
    }
    assert!(rooms.len() > Linked::GAMES.len());
    for rules in rooms {
        let (messages, allocations, bytes) =
            play(&rules, if rules["game"] == "gomoku" { 2 } else { 20 });
        assert!(messages > 20 && allocations == 0, "{rules}: {allocations} in {messages} messages");
        assert!((4096..=8192).contains(&bytes), "{rules}: a table takes {bytes} bytes");
    }
}

#[test]
fn the_count_sees_an_allocation() {
    // Reading JSON needs the heap.
    assert!(play(&json!({"game": "taizhou", "wire": "json"}), 1).1 > 0);
}
