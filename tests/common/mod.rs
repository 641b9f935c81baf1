//! A Rust host over the C function table, for any game. The fuzz targets use `calls`, `handles`
//! and `records` too, so those name nothing else here.

#![allow(unsafe_code, reason = "a host calls the C interface")]
#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

mod callbacks;
mod calls;
mod extensions;
mod frame;
mod handles;
mod records;
mod table;

pub use calls::*;
pub use frame::{Frame, Heard, Settled};
pub use handles::{Client, Room};
pub use records::*;
pub use table::{IN_CALLBACK, Table};

use serde_json::Value;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::sync::LazyLock;
use tablesink::ffi::*;

/// The shared library that cargo built for this test run.
pub fn library_path() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}tablesink{DLL_SUFFIX}"))
}

/// The built library's functions. A test-only game uses `TsApi::of` instead.
pub fn library() -> Api {
    // SAFETY: it is our own library, with this entry, and it is never unloaded.
    static API: LazyLock<Api> = LazyLock::new(|| unsafe {
        let library = Box::leak(Box::new(libloading::Library::new(library_path()).unwrap()));
        let entry = library.get::<extern "C" fn(u32) -> *const TsApi>(b"TsGetApi").unwrap();
        entry(TS_API_VERSION).as_ref().unwrap()
    });
    *API
}

/// Each game of the built library on each of its wires, as it describes them.
pub fn games_and_wires() -> Vec<(String, String)> {
    let describe =
        |to, capacity, needed| crate::call!(library(), DescribeModule(to, capacity, needed));
    let module: Value = serde_json::from_str(&written(describe).unwrap()).unwrap();
    let name = |it: &Value| it["name"].as_str().unwrap().to_owned();
    let mut pairs = Vec::new();
    for game in module["games"].as_array().unwrap() {
        pairs.extend(game["wires"].as_array().unwrap().iter().map(|wire| (name(game), name(wire))));
    }
    assert!(!pairs.is_empty());
    pairs
}

/// The player whom [`Table::seated`] puts in a chair.
pub const fn regular(chair: u16) -> TsUser {
    player(100 + chair as u32, chair)
}

pub const fn spectator(user_id: u32, chair: u16) -> TsUser {
    TsUser { lookon: 1, ..player(user_id, chair) }
}

/// A score room with a cell score of 10 and no revenue.
pub const OPTIONS: TsRoomOptions = TsRoomOptions {
    size: size::<TsRoomOptions>(),
    kind: TS_ROOM_SCORE,
    cell_score: 10,
    score_limit: 0,
    revenue_min_win: 0,
    revenue_per_mille: 0,
    flags: TS_ROOM_ALLOW_SEEDS,
    base_rules: std::ptr::null(),
    custom_rule: std::ptr::null(),
    custom_rule_length: 0,
    reserved: 0,
    layout: std::ptr::null(),
    layout_name: std::ptr::null(),
    layout_length: 0,
    layout_scale: 0,
};
