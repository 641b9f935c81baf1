//! Times one table's calls, for the room's longest.
//!
//! Two readings of the clock cost about as much as a move. So of the game messages only one in
//! [`SAMPLE`] is timed whole, and one that ends a round from there on, since the host then writes.

use crate::status::Meter;
use crate::{Error, Result, Status};
use std::cell::Cell;
use std::sync::Arc;
use std::time::Instant;

const SAMPLE: u8 = 64;

pub(super) struct Stopwatch {
    meter: Arc<Meter>,
    messages_to_sample: Cell<u8>,
    began: Cell<Option<Instant>>,
}

impl Stopwatch {
    pub(super) fn new(meter: Arc<Meter>) -> Self {
        Self { meter, messages_to_sample: Cell::new(1), began: Cell::new(None) }
    }

    pub(super) fn time<R>(&self, call: impl FnOnce() -> R) -> R {
        self.time_from(Instant::now(), call)
    }

    pub(super) fn time_from<R>(&self, began: Instant, call: impl FnOnce() -> R) -> R {
        let outer = self.began.replace(Some(began));
        let result = call();
        self.began.set(outer);
        self.meter.note_call(began.elapsed());
        result
    }

    /// Also counts a refusal.
    #[inline(always)]
    pub(super) fn time_message(&self, call: impl FnOnce() -> Result<()>) -> Result<()> {
        self.messages_to_sample.set(self.messages_to_sample.get().wrapping_sub(1));
        if self.messages_to_sample.get() == 0 {
            self.sample();
        }
        let result = call();
        if self.began.get().is_some() {
            self.stop();
        }
        result.inspect_err(|cause| self.note_failure(cause))
    }

    #[cold]
    fn sample(&self) {
        self.messages_to_sample.set(SAMPLE);
        self.start();
    }

    /// Times the rest of this call.
    pub(super) fn start(&self) {
        self.began.set(self.began.get().or_else(|| Some(Instant::now())));
    }

    #[cold]
    fn stop(&self) {
        self.began.take().inspect(|began| self.meter.note_call(began.elapsed()));
    }

    #[cold]
    fn note_failure(&self, cause: &Error) {
        // The table counts its faults itself.
        if !matches!(cause.status(), Status::Ignored | Status::Fault) {
            self.meter.note_refusal(cause);
        }
    }
}
