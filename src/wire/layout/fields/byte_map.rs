//! The bytes of a packet that are bytes of its sources as they are, which is nearly all of them.
//! One table moves them, with no branch for a field.

use super::ops::Op;

/// Bytes are written so many at a time.
const RUN: usize = 8;
/// The place of a byte with no source: the last scratch byte, which no source may take.
const SPARE: u16 = u16::MAX;

/// For each byte of a packet, its place in scratch bytes whose length is a power of two.
pub(super) struct ByteMap(Box<[[u16; RUN]]>);

impl ByteMap {
    /// Takes over what it can of `ops`. Returns those that a reader must still run, with its
    /// checks of the map's bytes first, and those that a writer must.
    pub(super) fn new(size: usize, ops: Vec<Op>) -> (Self, Box<[Op]>, Box<[Op]>) {
        let mut runs = vec![[SPARE; RUN]; size.div_ceil(RUN)];
        let (mut checks, mut others) = (Vec::new(), Vec::new());
        for op in ops {
            let Some(pairs) = moved_bytes(&op.for_writer()) else {
                others.push(op);
                continue;
            };
            pairs.iter().for_each(|&(from, to)| runs.as_flattened_mut()[to] = from as u16);
            if !is_read_as_it_is(&op) {
                checks.push(op);
            }
        }
        let writes = others.iter().map(Op::for_writer).collect();
        (Self(runs.into()), checks.into_iter().chain(others).collect(), writes)
    }

    /// Adds the packet's first `size` bytes to `out`, and perhaps a few more.
    #[inline(always)]
    pub(super) fn write(&self, size: usize, scratch: &[u8], out: &mut Vec<u8>) {
        for run in &self.0[..size.div_ceil(RUN)] {
            out.extend_from_slice(&[0; RUN]);
            let bytes = out.last_chunk_mut::<RUN>().expect("they were just added");
            for (byte, &place) in bytes.iter_mut().zip(run) {
                *byte = scratch[usize::from(place) & (scratch.len() - 1)];
            }
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, data: &[u8], scratch: &mut [u8]) {
        for (&byte, &place) in data.iter().zip(self.0.as_flattened()) {
            scratch[usize::from(place) & (scratch.len() - 1)] = byte;
        }
    }
}

/// Each byte's place in the scratch bytes and in the packet, if a writer only moves bytes.
fn moved_bytes(op: &Op) -> Option<Vec<(usize, usize)>> {
    match *op {
        Op::Copy { from, to, length } => Some((from..).zip(to..).take(length).collect()),
        Op::InTail { ref ops, .. } => {
            Some(ops.iter().map(moved_bytes).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

fn is_read_as_it_is(op: &Op) -> bool {
    match op {
        Op::InTail { ops, .. } => ops.iter().all(is_read_as_it_is),
        _ => matches!(op, Op::Copy { .. }),
    }
}
