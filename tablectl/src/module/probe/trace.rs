//! Tells the parent process what is being tried, so that it can name a crash or a hang.

use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Starts each line for the parent, since a module may print too.
pub const MARK: &str = "\u{1}tablectl ";

#[derive(Serialize, Deserialize)]
pub enum Note<T> {
    /// What the check is trying.
    Trying(String),
    /// The module's functions that have not returned, innermost first.
    Inside(String),
    Done(T),
}

static IS_HEARD: AtomicBool = AtomicBool::new(false);

thread_local! {
    static CALLS: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

/// Makes this process a child that reports.
pub fn start() {
    IS_HEARD.store(true, Relaxed);
    #[cfg(windows)]
    crash_without_a_dialog();
}

/// A dialog would wait for a click, and a crash would be taken for a hang.
#[cfg(windows)]
fn crash_without_a_dialog() {
    #[link(name = "kernel32")]
    // SAFETY: the declaration matches the system's, and the function has no precondition.
    unsafe extern "system" {
        safe fn SetErrorMode(mode: u32) -> u32;
    }
    const SEM_FAILCRITICALERRORS: u32 = 1;
    const SEM_NOGPFAULTERRORBOX: u32 = 2;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

pub fn tell<T: Serialize>(note: &Note<T>) {
    if let (true, Ok(json)) = (IS_HEARD.load(Relaxed), serde_json::to_string(note)) {
        // With the parent gone, nobody is left to tell.
        let _ = io::stdout().write_all(format!("\n{MARK}{json}\n").as_bytes());
    }
}

/// Runs one call into the module.
pub fn within<R>(function: &'static str, call: impl FnOnce() -> R) -> R {
    let tell_calls = |calls: &[&str]| {
        let calls: Vec<&str> = calls.iter().rev().copied().collect();
        tell::<()>(&Note::Inside(calls.join(", called back from ")));
    };
    CALLS.with_borrow_mut(|calls| {
        calls.push(function);
        tell_calls(calls);
    });
    let result = call();
    CALLS.with_borrow_mut(|calls| {
        calls.pop();
        tell_calls(calls);
    });
    result
}

/// Runs one trial, and names it in whatever goes wrong.
pub fn trying<R>(what: &str, trial: impl FnOnce() -> anyhow::Result<R>) -> anyhow::Result<R> {
    tell::<()>(&Note::Trying(what.to_owned()));
    let result = trial().map_err(|fault| fault.context(what.to_owned()));
    tell::<()>(&Note::Trying(String::new()));
    result
}
