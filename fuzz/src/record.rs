//! Records and saves as a host handles them, and as a forger would.

use crate::common::{Auditor, linked};
use crate::module::{API, Outcome, faultless};
use sha2::{Digest, Sha256};

const PREVIOUS_KEY: &[u8] = br#","previous":""#;

/// An auditor, and the file that it has read so far.
pub struct Audit {
    auditor: Auditor,
    last_line: Vec<u8>,
}

impl Default for Audit {
    fn default() -> Self {
        Self { auditor: Auditor::new(*API), last_line: Vec::new() }
    }
}

impl Audit {
    pub fn read(&mut self, line: &[u8]) -> Outcome {
        let before = self.auditor.findings();
        let read = faultless(self.auditor.read(line).result());
        assert_eq!(read.is_err(), before == self.auditor.findings(), "{read:?}");
        read.map(|()| self.last_line = line.to_vec())
    }

    pub fn link_and_read(&mut self, record: &[u8]) -> Outcome {
        self.read(&faultless(linked(*API, record, &self.last_line))?)
    }
}

/// A line without its hashes, and so without its closing brace.
pub fn unsealed(line: &[u8]) -> &[u8] {
    match line.windows(PREVIOUS_KEY.len()).rposition(|window| window == PREVIOUS_KEY) {
        Some(end) => &line[..end],
        None => line.strip_suffix(b"}").unwrap_or(line),
    }
}

/// Gives a changed line its true hash, or it would never be read.
pub fn resealed(line: &[u8]) -> Vec<u8> {
    let hashed = [unsealed(line), PREVIOUS_KEY, &[b'0'; 64], b"\""].concat();
    let hash: String = Sha256::digest(&hashed).iter().map(|byte| format!("{byte:02x}")).collect();
    [&hashed[..], br#","hash":""#, hash.as_bytes(), br#""}"#].concat()
}
