//! The hashes that end a record, as `docs/records.md` fixes them.

use sha2::{Digest, Sha256};

const DIGITS: usize = 64;
const PREVIOUS_KEY: &[u8] = b",\"previous\":\"";
const HASH_KEY: &[u8] = b"\",\"hash\":\"";
const UNHASHED_BYTES: usize = ",\"hash\":\"".len() + DIGITS + "\"}".len();

#[derive(Clone, Copy)]
pub struct Seal {
    pub previous: [u8; DIGITS],
    pub hash: [u8; DIGITS],
}

impl Seal {
    /// What a file's first line has for the line before it.
    pub const NO_LINE: [u8; DIGITS] = [b'0'; DIGITS];

    /// Unchecked.
    pub fn of(line: &[u8]) -> Option<Self> {
        let (rest, hash) = line.strip_suffix(b"\"}")?.split_last_chunk()?;
        let (rest, previous) = rest.strip_suffix(HASH_KEY)?.split_last_chunk()?;
        rest.ends_with(PREVIOUS_KEY).then_some(Self { previous: *previous, hash: *hash })
    }

    /// Whether no byte of its line has changed.
    pub fn holds(&self, line: &[u8]) -> bool {
        let digit = |half: u8| b"0123456789abcdef"[usize::from(half)];
        let digest = Sha256::digest(&line[..line.len() - UNHASHED_BYTES]);
        digest
            .iter()
            .zip(self.hash.chunks(2))
            .all(|(byte, digits)| digits == [digit(byte >> 4), digit(byte & 15)])
    }
}
