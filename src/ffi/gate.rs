//! A lock that the thread which holds it may enter again.
//!
//! The re-entrant locks of `std` and `parking_lot` use thread-locals, some with destructors,
//! which would keep the library from unloading.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

const NOBODY: usize = 0;

pub(super) struct Gate<T> {
    turn: Mutex<()>,
    holder: AtomicUsize,
    value: T,
}

impl<T> Gate<T> {
    pub(super) fn new(value: T) -> Self {
        Self { turn: Mutex::new(()), holder: AtomicUsize::new(NOBODY), value }
    }

    /// Runs `body` with no other thread inside, and tells it whether this one already was.
    #[inline]
    pub(super) fn enter<R>(&self, body: impl FnOnce(&T, bool) -> R) -> R {
        struct Vacate<'a>(&'a AtomicUsize);
        impl Drop for Vacate<'_> {
            fn drop(&mut self) {
                self.0.store(NOBODY, Ordering::Relaxed);
            }
        }

        // Relaxed is enough: only this thread ever stores this thread's id.
        let me = thread_id();
        let held = (self.holder.load(Ordering::Relaxed) != me).then(|| {
            let turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
            self.holder.store(me, Ordering::Relaxed);
            // Dropped in this order, so the gate is vacated before it is unlocked.
            (Vacate(&self.holder), turn)
        });
        body(&self.value, held.is_none())
    }
}

#[cfg(unix)]
#[inline]
fn thread_id() -> usize {
    // SAFETY: it has no precondition.
    unsafe { libc::pthread_self() as usize }
}

#[cfg(windows)]
#[inline]
fn thread_id() -> usize {
    #[link(name = "kernel32")]
    // SAFETY: the declaration matches the system's, and the function has no precondition.
    unsafe extern "system" {
        safe fn GetCurrentThreadId() -> u32;
    }
    GetCurrentThreadId() as usize
}
