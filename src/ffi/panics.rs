//! Keeps panics off the host's standard error, and notes where the last one happened.

use crate::List;
use once_cell::race::OnceBool;
use std::sync::{Mutex, PoisonError};

const PLACE_BYTES: usize = 200;

/// Inline, so that nothing is left on the heap when the library unloads. Two threads that
/// panic at once may swap places, which only mislabels a log line.
static LAST_PLACE: Mutex<Option<List<u8, PLACE_BYTES>>> = Mutex::new(None);

/// Replaces the printing hook. A shared library has its own copy of it, so no other code in the
/// process is affected.
pub(super) fn silence() {
    static SILENCED: OnceBool = OnceBool::new();
    SILENCED.get_or_init(|| {
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(|location| {
                let place = format!(" at {}:{}", location.file(), location.line());
                place.bytes().take(PLACE_BYTES).collect()
            });
            *LAST_PLACE.lock().unwrap_or_else(PoisonError::into_inner) = place;
        }));
        true
    });
}

/// " at file:line" for the panic just caught, or nothing if that is not known.
pub(crate) fn take_panic_place() -> String {
    let place = LAST_PLACE.lock().unwrap_or_else(PoisonError::into_inner).take();
    String::from_utf8_lossy(&place.unwrap_or_default()).into_owned()
}
