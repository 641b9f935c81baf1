//! One packet's layout, ready to run.

use super::byte_map::ByteMap;
use super::ops::{self, Op, Slots, too_many};
use super::record::Record;
use crate::game::wire::{Label, Packets};
use crate::{Error, Result};

pub(in crate::wire::layout) struct Plan {
    pub(in crate::wire::layout) record: Record,
    /// Its size when its tail, if it has one, is empty.
    pub(in crate::wire::layout) least_size: usize,
    /// With the place of its count.
    tail: Option<(Slots, usize)>,
    /// Bytes, each at its offset, that tell it from other packets of its number.
    pub(in crate::wire::layout) marks: Vec<(usize, u8)>,
    bytes: ByteMap,
    /// The moves for the fields that are more than those bytes.
    reads: Box<[Op]>,
    writes: Box<[Op]>,
}

impl Plan {
    pub(super) fn new(
        record: Record,
        least_size: usize,
        tail: Option<(Slots, usize)>,
        marks: Vec<(usize, u8)>,
        ops: Vec<Op>,
    ) -> Self {
        let (bytes, reads, writes) = ByteMap::new(record.size, ops);
        Self { record, least_size, tail, marks, bytes, reads, writes }
    }

    /// Adds the packet that these scratch bytes make. Returns a field that could not hold its number.
    #[inline(always)]
    pub(in crate::wire::layout) fn write(
        &self,
        label: Label,
        scratch: &[u8],
        out: &mut Packets,
    ) -> Option<&str> {
        let tail = self.tail.as_ref().map_or(0, |(slots, count)| {
            slots.check(scratch[*count].into());
            usize::from(scratch[*count]) * slots.stride
        });
        let (start, size) = (out.bytes.len(), self.least_size + tail);
        self.bytes.write(size, scratch, out.open(label, size));
        if self.writes.is_empty() {
            return None;
        }
        ops::write(&self.writes, tail, scratch, &mut out.bytes[start..][..size])
    }

    pub(in crate::wire::layout) fn has_marks(&self, data: &[u8]) -> bool {
        self.marks.iter().all(|&(at, byte)| data.get(at) == Some(&byte))
    }

    /// Checks the size of the packet `name`, and says how many items its tail has.
    #[inline(always)]
    pub(in crate::wire::layout) fn check_size(&self, name: &str, data: &[u8]) -> Result<usize> {
        match (&self.tail, data.len().checked_sub(self.least_size)) {
            (None, Some(0)) => Ok(0),
            (Some((slots, _)), Some(tail)) if tail % slots.stride == 0 => match tail / slots.stride
            {
                count if count <= slots.most => Ok(count),
                count => Err(too_many(count, slots.most)),
            },
            _ => Err(self.wrong_size(name, data.len())),
        }
    }

    #[inline(always)]
    pub(in crate::wire::layout) fn read(
        &self,
        name: &str,
        data: &[u8],
        scratch: &mut [u8],
    ) -> Result<()> {
        let found = self.check_size(name, data)?;
        if let Some((_, count)) = self.tail {
            scratch[count] = found as u8;
        }
        self.bytes.read(data, scratch);
        if !self.reads.is_empty() {
            ops::read(&self.reads, data.len() - self.least_size, data, scratch)?;
        }
        match self.tail {
            Some((_, count)) if usize::from(scratch[count]) != found => {
                Err(miscounted(name, scratch[count], found))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn wrong_size(&self, name: &str, found: usize) -> Error {
        let least = self.least_size;
        Error::malformed(match &self.tail {
            None => format!("{name} must be {least} bytes, not {found}"),
            Some((Slots { stride, .. }, _)) => format!(
                "{name} has no count of items that fits its {found} bytes; it is {least}, and {stride} for each"
            ),
        })
    }
}

#[cold]
fn miscounted(name: &str, counted: u8, found: usize) -> Error {
    Error::malformed(format!("{name} counts {counted} cards, but has {found}"))
}
