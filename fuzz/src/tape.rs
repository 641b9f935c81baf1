//! The fuzzer's bytes, read as choices. The seeds are written in the same form.

/// Past its end it reads as zeros, and zero is always the ordinary choice.
#[derive(Clone, Copy, Default)]
pub struct Tape<'a>(pub &'a [u8]);

impl<'a> Tape<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.take(1).first().copied().unwrap_or_default()
    }

    pub fn word(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()].clone()
    }

    /// Bytes up to a mark, not after a length, so that a mutation can grow or shrink them.
    pub fn chunk(&mut self) -> &'a [u8] {
        let end = self.0.windows(CHUNK_END.len()).position(|window| window == CHUNK_END);
        let chunk = self.take(end.unwrap_or(self.0.len()));
        self.take(CHUNK_END.len());
        chunk
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }
}

const CHUNK_END: &[u8] = b"\xF5\xC1\xFA";

/// What [`Tape::chunk`] reads as `bytes`.
pub fn chunk(bytes: &[u8]) -> Vec<u8> {
    [bytes, CHUNK_END].concat()
}
