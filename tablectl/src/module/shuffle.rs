//! The module's exported shuffle.

use super::{Module, length_of};
use anyhow::{Context, Result, bail};
use tablesink::ffi::{TS_ERR_RANDOM, TS_OK};

type RandCard = unsafe extern "C" fn(*const u8, u32, *mut u8, u32) -> i32;

#[derive(Clone, Copy)]
pub struct Shuffle(pub(super) RandCard);

impl Module {
    pub fn shuffle(self) -> Result<Shuffle> {
        self.shuffle.context("the module does not export TsRandCard")
    }
}

impl Shuffle {
    /// Fills `out` from a fresh shuffle of `deck`.
    pub fn deal(self, deck: &[u8], out: &mut [u8]) -> Result<()> {
        let (deck_length, out_length) = (length_of(deck)?, length_of(out)?);
        // SAFETY: both have those lengths.
        match unsafe { (self.0)(deck.as_ptr(), deck_length, out.as_mut_ptr(), out_length) } {
            TS_OK => Ok(()),
            TS_ERR_RANDOM => bail!("the operating system gave no randomness, so there is no deal"),
            status => bail!("TsRandCard answered with status {status}"),
        }
    }
}
