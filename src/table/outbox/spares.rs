//! Large buffers that a room's tables share. A table's own hold one move; for a deal, a scene or
//! a settlement it borrows a pair, and so stays small without allocating.

use super::Effect;
use std::sync::{Mutex, PoisonError};

const LARGE_BYTES: usize = 16 << 10;
const LARGE_EFFECTS: usize = 128;
/// One for each thread that can be in a large step at once.
const MOST_SPARES: usize = 64;

pub(super) struct Buffers {
    pub(super) bytes: Vec<u8>,
    pub(super) effects: Vec<Effect>,
}

impl Buffers {
    fn large() -> Self {
        Self { bytes: Vec::with_capacity(LARGE_BYTES), effects: Vec::with_capacity(LARGE_EFFECTS) }
    }
}

pub(crate) struct Spares(Mutex<Vec<Buffers>>);

impl Default for Spares {
    fn default() -> Self {
        Self(Mutex::new(vec![Buffers::large()]))
    }
}

impl Spares {
    pub(super) fn borrow(&self) -> Buffers {
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.unwrap_or_else(Buffers::large)
    }

    /// Buffers that a rare step has stretched are not worth keeping.
    pub(super) fn give_back(&self, mut buffers: Buffers) {
        buffers.bytes.clear();
        buffers.effects.clear();
        buffers.bytes.shrink_to(4 * LARGE_BYTES);
        buffers.effects.shrink_to(4 * LARGE_EFFECTS);
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < MOST_SPARES {
            spares.push(buffers);
        }
    }
}
