//! Keeps panics off the host's standard error, and words a caught one with its place.

use crate::Error;
use once_cell::race::OnceBool;
use std::any::Any;
use std::sync::{Mutex, PoisonError};
use tinyvec::ArrayVec;

const PLACE_BYTES: usize = 200;

/// Inline, so that nothing is left on the heap when the library unloads. Two threads that
/// panic at once may swap places, which only mislabels a log line.
static LAST_PLACE: Mutex<Option<ArrayVec<[u8; PLACE_BYTES]>>> = Mutex::new(None);

/// Replaces the printing hook. A shared library has its own copy of it, so no other code in the
/// process is affected.
pub(crate) fn silence() {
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

/// Words a caught panic.
pub(crate) fn panic_cause(panic: &(dyn Any + Send)) -> Error {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let text = formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    Error::fault(format!("the module panicked{}: {text}", take_place()))
}

/// " at file:line" for the panic just caught, or nothing if that is not known.
fn take_place() -> String {
    let place = LAST_PLACE.lock().unwrap_or_else(PoisonError::into_inner).take();
    String::from_utf8_lossy(&place.unwrap_or_default()).into_owned()
}
