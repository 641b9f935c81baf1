//! The shuffle that `docs/dealing.md` specifies. It is our own because records depend on it
//! never changing, and `rand` makes no such promise for its shuffle.

use crate::{Error, Result, Status};
use rand::rngs::OsRng;
use rand::{RngCore, SeedableRng, TryRngCore};
use rand_chacha::ChaCha20Rng;

/// The 256 bits that decide a round's deals. It has no `Debug`, so it cannot slip into a log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// A seed that anyone can guess, for tests.
    pub(crate) fn numbered(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }

    /// A fresh seed from the operating system. There is no fallback to a weaker source.
    pub fn from_os() -> Result<Self> {
        os_bytes().map(Self)
    }
}

pub(crate) fn os_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    OsRng.try_fill_bytes(&mut bytes).map_err(|cause| {
        Error::new(Status::Random, format!("the system gave no randomness: {cause}"))
    })?;
    Ok(bytes)
}

/// Draws from one seed's ChaCha20 stream.
#[derive(Clone)]
pub struct Shuffler {
    seed: Seed,
    /// Only the position is kept: the cipher's state would cost each table 300 bytes.
    words_used: u64,
}

impl Shuffler {
    /// Starts at the beginning of the seed's stream.
    pub fn new(seed: Seed) -> Self {
        Self { seed, words_used: 0 }
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let count = u32::try_from(items.len()).expect("too many items to shuffle");
        self.with_stream(|stream| {
            for position in 0..count.saturating_sub(1) {
                let other = position + below(count - position, || stream.next_u32());
                items.swap(position as usize, other as usize);
            }
        });
    }

    /// A uniformly random number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.with_stream(|stream| below(bound, || stream.next_u32()))
    }

    /// The start of the seed's `nth` further stream. No deal draws from those.
    pub(crate) fn side_bytes(&self, nth: u32) -> [u8; 16] {
        let (mut stream, mut bytes) = (ChaCha20Rng::from_seed(self.seed.0), [0; 16]);
        stream.set_stream(1 + u64::from(nth));
        stream.fill_bytes(&mut bytes);
        bytes
    }

    fn with_stream<R>(&mut self, draw: impl FnOnce(&mut ChaCha20Rng) -> R) -> R {
        let mut stream = ChaCha20Rng::from_seed(self.seed.0);
        if self.words_used > 0 {
            stream.set_word_pos(self.words_used.into());
        }
        let drawn = draw(&mut stream);
        self.words_used = stream.get_word_pos() as u64;
        drawn
    }
}

fn below(bound: u32, mut next_word: impl FnMut() -> u32) -> u32 {
    // The top 2^32 mod bound words would favour small results.
    let largest_fair = u32::MAX - bound.wrapping_neg() % bound;
    loop {
        let word = next_word();
        if word <= largest_fair {
            return word % bound;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_past_the_last_whole_multiple_are_rejected() {
        // 2^32 mod 54 is 22.
        let mut words = [u32::MAX, u32::MAX - 21, u32::MAX - 22].into_iter();
        assert_eq!(below(54, || words.next().unwrap()), 53);
        assert_eq!(words.len(), 0);
        assert_eq!(below(32, || u32::MAX), 31);
    }
}
