//! When the operating system gives no randomness, there is no deal.

#![cfg(all(target_os = "linux", target_env = "gnu", feature = "entry", feature = "taizhou"))]
#![allow(unsafe_code, reason = "a host calls the C interface")]
#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]

#[path = "../common/mod.rs"]
mod common;

use common::{Heard, OPTIONS, Room, Table, library, library_path};
use std::env;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use tablesink::ffi::*;

const IN_CHILD: &str = "TABLESINK_PRELOADED";

#[test]
fn there_is_no_deal() {
    if env::var_os(IN_CHILD).is_some() {
        the_shuffle_writes_nothing();
        return a_start_fails_and_concludes();
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let compiler = env::var("CC").unwrap_or("cc".into());
    let mut words = compiler.split_whitespace();
    let mut compile = Command::new(words.next().unwrap_or("cc"));
    compile.args(words).args(["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]);
    compile.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/no_randomness/getrandom.c"));
    assert!(compile.arg("-o").arg(folder.join("getrandom.so")).status().unwrap().success());

    // LD_PRELOAD cannot hold a path with a space in it.
    let mut child = Command::new(env::current_exe().unwrap());
    child.current_dir(folder).env("LD_PRELOAD", "./getrandom.so").env(IN_CHILD, "1");
    let output = child.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

fn without_randomness<T>(act: impl FnOnce() -> T) -> T {
    // SAFETY: the child runs one test, and its other thread only waits for it.
    unsafe { env::set_var("NO_RANDOMNESS", "1") };
    let result = act();
    // SAFETY: as above.
    unsafe { env::remove_var("NO_RANDOMNESS") };
    result
}

fn the_shuffle_writes_nothing() {
    type RandCard = unsafe extern "C" fn(*const u8, u32, *mut u8, u32) -> i32;
    // SAFETY: it is our own library, with this function, and both buffers have three bytes.
    let deal = || unsafe {
        let (library, mut out) = (libloading::Library::new(library_path()).unwrap(), [0; 3]);
        let shuffle = library.get::<RandCard>(b"TsRandCard").unwrap();
        (shuffle([7; 3].as_ptr(), 3, out.as_mut_ptr(), 3), out)
    };
    assert_eq!(without_randomness(deal), (TS_ERR_RANDOM, [0; 3]));
    assert_eq!(deal(), (TS_OK, [7; 3]));
}

fn a_start_fails_and_concludes() {
    let room = Arc::new(Room::open(library(), r#"{"game":"taizhou"}"#, &OPTIONS).unwrap());
    let table = without_randomness(|| Table::seated(&room, &[1000; 3]));
    table.frame().heard.clear();
    without_randomness(|| table.start()).is(TS_ERR_RANDOM, "no randomness");
    let heard = std::mem::take(&mut table.frame().heard);
    let [Heard::Log(TS_LOG_ERROR, line), Heard::Text(_), Heard::Conclude] = &heard[..] else {
        panic!("more or less than a refusal: {heard:?}");
    };
    assert!(line.contains("no randomness"), "{line}");

    table.start().ok();
    table.finish();
    assert_eq!(table.frame().settlements.len(), 1);
}
