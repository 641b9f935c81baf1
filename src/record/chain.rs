//! The hashes at the end of a line, which seal it and tie it to the line before.

use super::format::after_format;
use crate::hex::{Hex, digits_of};
use crate::{Error, Result};
use sha2::{Digest, Sha256};

const PREVIOUS_KEY: &[u8] = b",\"previous\":\"";
const HASH_KEY: &[u8] = b",\"hash\":\"";
const DIGITS: usize = 64;
/// `,"hash":"…"}`, which is all that the hash does not cover.
const UNHASHED_BYTES: usize = HASH_KEY.len() + DIGITS + 2;
pub(super) const SEAL_BYTES: usize = PREVIOUS_KEY.len() + DIGITS + 1 + UNHASHED_BYTES;
/// What a file's first line has for the line before it.
pub(super) const NO_LINE: Hex<32> = Hex([0; 32]);

#[derive(Clone, Copy)]
pub(crate) struct Seal {
    pub(super) previous: Hex<32>,
    pub(super) hash: Hex<32>,
}

/// Seals the JSON object that begins at `start` and ends `bytes`, as a file's first line.
pub(crate) fn seal(bytes: &mut Vec<u8>, start: usize) {
    bytes.pop();
    for key in [PREVIOUS_KEY, HASH_KEY] {
        bytes.extend_from_slice(key);
        bytes.extend_from_slice(&[b'0'; DIGITS]);
        bytes.push(b'"');
    }
    bytes.push(b'}');
    write_seal(&mut bytes[start..], NO_LINE);
}

fn write_seal(line: &mut [u8], previous: Hex<32>) -> Hex<32> {
    let (hashed, rest) = line.split_at_mut(line.len() - UNHASHED_BYTES);
    let previous_at = hashed.len() - 1 - DIGITS;
    hashed[previous_at..][..DIGITS].copy_from_slice(previous.0.map(digits_of).as_flattened());
    let hash: [u8; 32] = Sha256::digest(hashed).into();
    rest[HASH_KEY.len()..][..DIGITS].copy_from_slice(hash.map(digits_of).as_flattened());
    Hex(hash)
}

/// The hashes that end `bytes`, unchecked.
pub(super) fn read_seal(bytes: &[u8]) -> Option<Seal> {
    let seal = &bytes[bytes.len().checked_sub(SEAL_BYTES)?..];
    let (previous, rest) = seal.strip_prefix(PREVIOUS_KEY)?.split_at(DIGITS);
    let hash = rest.strip_prefix(b"\"")?.strip_prefix(HASH_KEY)?.strip_suffix(b"\"}")?;
    Some(Seal { previous: Hex::parse(previous)?, hash: Hex::parse(hash)? })
}

/// Checks that a line is of our format, and that no byte of it has changed.
pub(crate) fn open_seal(line: &[u8]) -> Result<Seal> {
    after_format(line)?;
    let seal = read_seal(line).ok_or_else(|| {
        Error::malformed("the record is cut short or damaged: it does not end with its hashes")
    })?;
    if Sha256::digest(&line[..line.len() - UNHASHED_BYTES])[..] != seal.hash.0 {
        return Err(Error::malformed("the record is damaged: it does not match its hash"));
    }
    Ok(seal)
}

/// Ties a record that has passed [`check_finished`] to `last`, the end of the line before it, or
/// empty for none. Returns its new hash.
pub(crate) fn link(record: &mut [u8], last: &[u8]) -> Result<Hex<32>> {
    let no_line = || Error::malformed("the line before does not end with its hashes");
    let previous =
        if last.is_empty() { NO_LINE } else { read_seal(last).ok_or_else(no_line)?.hash };
    Ok(write_seal(record, previous))
}

/// A save gives away every hand, so it must never join the finished rounds.
pub(crate) fn check_finished(record: &[u8]) -> Result<()> {
    open_seal(record)?;
    let body = &record[..record.len() - SEAL_BYTES];
    // `next` is a finished record's last field, and a save's is `table`.
    let tail = &body[body.len().saturating_sub(160)..];
    let has_next = tail.windows(8).any(|window| window == b",\"next\":");
    match has_next && !record.contains(&b'\n') {
        true => Ok(()),
        false => Err(Error::argument("only a finished round's record can join a chain")),
    }
}
