//! The win test of 红中麻将. The comments on what is public become the header's.

use crate::cards::Tile;
use crate::ffi::TsError;
use crate::ffi::boundary::guard;
use crate::ffi::pointers::{Out, bytes};
use crate::games::hongzhong::{KINDS, Tiles, WILD, read_hand};
use crate::majiang::{Hand, MAX_HAND};
use crate::{Error, Result};

/// The tiles that would complete a hand.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TsHongzhongWaits {
    /// How many kinds there are; 0 if the hand does not wait.
    pub count: u8,
    /// The kinds, lowest first, then zeros.
    pub tiles: [u8; 28],
}

/// Writes 1 to wins if 2, 5, 8, 11 or 14 concealed tiles, in any order, are sets and a pair, and
/// otherwise 0. 0x35 is wild.
///
/// This and the function below keep no pointer, and may be called from any thread at any time.
/// A null pointer, another count, a byte that is no tile of this game or a fifth of a kind is
/// TS_ERR_ARGUMENT, and only error is written. error may be null.
///
/// # Safety
/// tiles is readable for count bytes, and wins is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsHongzhongAnalyseChiHuCard(
    tiles: *const u8,
    count: u32,
    wins: *mut u32,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe {
        guard(error, || {
            Out::new(wins, "wins")?.set(read_tiles(tiles, count, 2)?.wins(Some(WILD)).into());
            Ok(())
        })
    }
}

/// Writes the tiles that 1, 4, 7, 10 or 13 concealed tiles wait for. 0x35 is among them, and no
/// kind of which the hand holds four.
///
/// # Safety
/// tiles is readable for count bytes, and out is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn TsHongzhongGetHuCard(
    tiles: *const u8,
    count: u32,
    out: *mut TsHongzhongWaits,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe {
        guard(error, || {
            let out = Out::new(out, "out")?;
            let waits = read_tiles(tiles, count, 1)?.waits(KINDS, Some(WILD));
            let mut listed = TsHongzhongWaits { count: waits.len() as u8, tiles: [0; 28] };
            listed.tiles.iter_mut().zip(waits.iter()).for_each(|(slot, tile)| *slot = tile.0);
            out.set(listed);
            Ok(())
        })
    }
}

/// A hand with `beyond_sets` more tiles than a multiple of three.
///
/// # Safety
/// `tiles` is null or readable for `count` bytes.
unsafe fn read_tiles(tiles: *const u8, count: u32, beyond_sets: u32) -> Result<Hand> {
    if count as usize > MAX_HAND || count % 3 != beyond_sets {
        let cause = format!("there are {count} tiles; it takes 3n + {beyond_sets}, and 14 at most");
        return Err(Error::argument(cause));
    }
    // SAFETY: the caller's promise.
    let tiles: Tiles = unsafe { bytes(tiles, count, "tiles") }?.iter().copied().map(Tile).collect();
    read_hand(&tiles).map_err(|cause| Error::argument(cause.to_string()))
}
