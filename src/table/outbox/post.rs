//! The outbox as a step writes to it.

use super::spares::Buffers;
use super::{Effect, Kind, Queue};
use crate::Result;
use crate::codec::Packed;
use std::mem::replace;
use std::ops::{Deref, DerefMut, Range};

/// Packets up to this size are zeroed in one go, with no call to `memset`.
const SHORT_BYTES: usize = 32;

pub(crate) struct Post<'a> {
    pub(super) bytes: &'a mut Vec<u8>,
    pub(super) queue: &'a mut Queue,
}

impl Deref for Post<'_> {
    type Target = Queue;

    fn deref(&self) -> &Queue {
        self.queue
    }
}

impl DerefMut for Post<'_> {
    fn deref_mut(&mut self) -> &mut Queue {
        self.queue
    }
}

impl Post<'_> {
    /// Forgets all that this step has posted.
    pub(in crate::table) fn clear(&mut self) {
        self.bytes.clear();
        self.effects.clear();
        self.question = None;
        self.thinking = None;
    }

    #[inline]
    pub(in crate::table) fn push(&mut self, kind: Kind) {
        self.push_for(kind, 0..0);
    }

    /// Adds an effect for bytes that are already there.
    #[inline]
    pub(in crate::table) fn push_for(&mut self, kind: Kind, bytes: Range<u32>) {
        if self.effects.len() == self.effects.capacity() {
            self.enlarge();
        }
        self.effects.push(Effect { kind, bytes });
    }

    pub(in crate::table) fn push_packed<T: Packed>(&mut self, kind: Kind, value: &T) {
        let bytes = self.add_zeroes(T::SIZE);
        value.pack(self.bytes_at(bytes.clone()));
        self.push_for(kind, bytes);
    }

    pub(in crate::table) fn push_text(&mut self, kind: Kind, text: std::fmt::Arguments<'_>) {
        let write = |bytes: &mut Vec<u8>| std::io::Write::write_fmt(bytes, text);
        let (written, bytes) = self.append(write);
        written.expect("writing to memory cannot fail");
        self.push_for(kind, bytes);
    }

    pub(in crate::table) fn push_with(
        &mut self,
        kind: Kind,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let (written, bytes) = self.append(write);
        written.map(|()| self.push_for(kind, bytes))
    }

    #[inline]
    pub(in crate::table) fn add_zeroes(&mut self, size: usize) -> Range<u32> {
        let start = self.bytes.len();
        if size <= SHORT_BYTES && self.bytes.capacity() - start >= SHORT_BYTES {
            self.bytes.extend_from_slice(&[0; SHORT_BYTES]);
            self.bytes.truncate(start + size);
        } else {
            self.add_many_zeroes(size);
        }
        start as u32..self.bytes.len() as u32
    }

    #[inline(never)]
    fn add_many_zeroes(&mut self, size: usize) {
        if self.bytes.capacity() - self.bytes.len() < size {
            self.enlarge();
        }
        self.bytes.resize(self.bytes.len() + size, 0);
    }

    /// Adds bytes whose length is not known beforehand.
    pub(in crate::table) fn append<R>(
        &mut self,
        write: impl FnOnce(&mut Vec<u8>) -> R,
    ) -> (R, Range<u32>) {
        self.enlarge();
        let start = self.bytes.len() as u32;
        (write(self.bytes), start..self.bytes.len() as u32)
    }

    #[inline]
    pub(in crate::table) fn bytes_at(&mut self, range: Range<u32>) -> &mut [u8] {
        &mut self.bytes[range.start as usize..range.end as usize]
    }

    /// Moves what has been posted into borrowed buffers, unless it is there already.
    #[cold]
    fn enlarge(&mut self) {
        if self.parked.is_none() {
            let mut large = self.spares.borrow();
            large.bytes.append(self.bytes);
            large.effects.append(&mut self.effects);
            let bytes = replace(self.bytes, large.bytes);
            let effects = replace(&mut self.effects, large.effects);
            self.parked = Some(Buffers { bytes, effects });
        }
    }
}
