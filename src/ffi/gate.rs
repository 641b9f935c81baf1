//! A lock that the thread which holds it may enter again.
//!
//! The re-entrant locks of `std` and `parking_lot` use thread-locals, some with destructors,
//! which would keep the library from unloading. Two threads seldom want one table, so this one
//! makes the first thread's way cheap, at one atomic exchange, and has the second poll.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

const NOBODY: usize = 0;
/// A step takes microseconds. A holder who stays longer is in a slow callback.
const YIELDS_BEFORE_SLEEP: u32 = 1000;

pub(super) struct Gate<T> {
    holder: AtomicUsize,
    waiting: AtomicUsize,
    /// Held by the one waiter who polls, so that the others sleep.
    queue: Mutex<()>,
    value: T,
}

/// One thread's stay inside a gate.
pub(super) struct Pass<'a, T> {
    gate: &'a Gate<T>,
    /// Whether this thread was inside already.
    pub(super) is_nested: bool,
}

impl<T> Gate<T> {
    pub(super) fn new(value: T) -> Self {
        let (holder, waiting) = (AtomicUsize::new(NOBODY), AtomicUsize::new(0));
        Self { holder, waiting, queue: Mutex::new(()), value }
    }

    /// Enters, unless another thread is inside or waits to be.
    pub(super) fn try_enter(&self) -> Option<Pass<'_, T>> {
        // Relaxed is enough: only this thread ever stores this thread's id.
        let me = thread_id();
        if self.holder.load(Ordering::Relaxed) == me {
            return Some(Pass { gate: self, is_nested: true });
        }
        if self.waiting.load(Ordering::Relaxed) == 0 { self.take(me) } else { None }
    }

    pub(super) fn enter(&self) -> Pass<'_, T> {
        self.try_enter().unwrap_or_else(|| self.wait())
    }

    fn take(&self, me: usize) -> Option<Pass<'_, T>> {
        let taken = self.holder.compare_exchange(NOBODY, me, Ordering::Acquire, Ordering::Relaxed);
        taken.is_ok().then(|| Pass { gate: self, is_nested: false })
    }

    #[cold]
    fn wait(&self) -> Pass<'_, T> {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _first = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let mut yields = 0..YIELDS_BEFORE_SLEEP;
        loop {
            if let Some(pass) = self.take(thread_id()) {
                self.waiting.fetch_sub(1, Ordering::Relaxed);
                return pass;
            }
            match yields.next() {
                Some(_) => thread::yield_now(),
                None => thread::sleep(Duration::from_micros(200)),
            }
        }
    }
}

impl<T> std::ops::Deref for Pass<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.gate.value
    }
}

impl<T> Drop for Pass<'_, T> {
    fn drop(&mut self) {
        if !self.is_nested {
            self.gate.holder.store(NOBODY, Ordering::Release);
        }
    }
}

#[cfg(unix)]
fn thread_id() -> usize {
    // SAFETY: it has no precondition.
    unsafe { libc::pthread_self() as usize }
}

#[cfg(windows)]
fn thread_id() -> usize {
    #[link(name = "kernel32")]
    // SAFETY: the declaration matches the system's, and the function has no precondition.
    unsafe extern "system" {
        safe fn GetCurrentThreadId() -> u32;
    }
    GetCurrentThreadId() as usize
}
