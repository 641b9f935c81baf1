//! The shuffle, for any deck.

use crate::Error;
use crate::cards::{Seed, Shuffler};
use crate::ffi::boundary::guard;
use crate::ffi::pointers::bytes;

const MAX_DECK_CARDS: u32 = 4096;

/// Shuffles a copy of deck, of up to 4096 bytes, with a fresh seed from the operating system,
/// and writes its first out_len cards to out. Returns TS_OK (0), TS_ERR_RANDOM, or
/// TS_ERR_ARGUMENT for a null pointer, a longer deck or more cards than the deck has; out is
/// then untouched. Call it from any thread at any time.
///
/// # Safety
/// deck is readable for deck_len bytes and out is writable for out_len. They may overlap, and
/// neither is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsRandCard(
    deck: *const u8,
    deck_len: u32,
    out: *mut u8,
    out_len: u32,
) -> i32 {
    // SAFETY: the caller's promise; the deck is copied before `out` is written.
    unsafe {
        guard(std::ptr::null_mut(), || {
            if deck.is_null() || out.is_null() || deck_len > MAX_DECK_CARDS || out_len > deck_len {
                return Err(Error::argument("a pointer is null, or a length is out of range"));
            }
            let mut cards = bytes(deck, deck_len, "deck")?.to_vec();
            Shuffler::new(Seed::from_os()?).shuffle(&mut cards);
            out.copy_from_nonoverlapping(cards.as_ptr(), out_len as usize);
            Ok(())
        })
    }
}
