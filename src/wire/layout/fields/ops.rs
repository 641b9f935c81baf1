//! The moves between a packet and its scratch bytes. Each runs both ways.

use super::number::Number;
use crate::{Error, Result};
use std::sync::Arc;

/// `from` is a place in the scratch bytes, and `to` one in the packet.
#[derive(Clone)]
pub(super) enum Op {
    Copy {
        from: usize,
        to: usize,
        length: usize,
    },
    /// A byte that is read as true unless it is 0.
    Flag {
        from: usize,
        to: usize,
    },
    Constant {
        to: usize,
        bytes: Box<[u8]>,
    },
    Number(Number),
    /// A list's slots, which a reader counts unless another field has the count.
    Slots {
        slots: Slots,
        count: usize,
        is_counted: bool,
    },
    /// Lists end to end, each with the place of its count and how many items it holds.
    Joined {
        slots: Slots,
        lists: Box<[(usize, usize)]>,
    },
    /// The moves of one item of a tail, which are made if the tail is longer than `offset`.
    InTail {
        offset: usize,
        ops: Box<[Op]>,
    },
    /// Moves that are made if the byte at `by` is in a range.
    When {
        by: usize,
        is: (u8, u8),
        ops: Box<[Op]>,
    },
}

#[derive(Clone)]
pub(super) struct Slots {
    pub(super) field: Arc<str>,
    pub(super) to: usize,
    pub(super) stride: usize,
    pub(super) most: usize,
}

impl Slots {
    pub(super) fn check(&self, count: usize) {
        assert!(count <= self.most, "{} holds {}, and not {count}", self.field, self.most);
    }
}

#[cold]
pub(super) fn too_many(count: usize, most: usize) -> Error {
    Error::malformed(format!("a count of {count} is over the limit of {most}"))
}

/// Returns a field that could not hold its number, if there is one.
pub(super) fn write<'a>(
    ops: &'a [Op],
    tail: usize,
    scratch: &[u8],
    out: &mut [u8],
) -> Option<&'a str> {
    ops.iter().fold(None, |cut, op| op.write(tail, scratch, out).or(cut))
}

pub(super) fn read(ops: &[Op], tail: usize, data: &[u8], scratch: &mut [u8]) -> Result<()> {
    ops.iter().try_for_each(|op| op.read(tail, data, scratch))
}

impl Op {
    /// The same move for a writer, who need not check a number that only gets wider.
    pub(super) fn for_writer(&self) -> Self {
        let each = |ops: &[Self]| ops.iter().map(Self::for_writer).collect();
        match *self {
            Self::Number(ref number) => match number.as_copy() {
                Some((from, to, length)) => Self::Copy { from, to, length },
                None => self.clone(),
            },
            Self::Flag { from, to } => Self::Copy { from, to, length: 1 },
            Self::When { by, is, ref ops } => Self::When { by, is, ops: each(ops) },
            Self::InTail { offset, ref ops } => Self::InTail { offset, ops: each(ops) },
            _ => self.clone(),
        }
    }

    fn write(&self, tail: usize, scratch: &[u8], out: &mut [u8]) -> Option<&str> {
        match *self {
            Self::Copy { from, to, length } => {
                out[to..][..length].copy_from_slice(&scratch[from..][..length])
            }
            Self::Flag { from, to } => out[to] = scratch[from],
            Self::Constant { to, ref bytes } => out[to..][..bytes.len()].copy_from_slice(bytes),
            Self::Number(ref number) => {
                return (!number.write(scratch, out)).then_some(&number.field);
            }
            Self::Slots { ref slots, count, .. } => slots.check(scratch[count].into()),
            Self::Joined { ref slots, ref lists } => {
                slots.check(lists.iter().map(|&(count, _)| usize::from(scratch[count])).sum());
                lists.iter().fold(slots.to, |to, &(count, _)| {
                    let length = usize::from(scratch[count]) * slots.stride;
                    out[to..][..length].copy_from_slice(&scratch[count + 1..][..length]);
                    to + length
                });
            }
            Self::When { by, is, ref ops } if (is.0..=is.1).contains(&scratch[by]) => {
                return write(ops, 0, scratch, out);
            }
            Self::InTail { offset, ref ops } if tail > offset => {
                return write(ops, 0, scratch, out);
            }
            Self::When { .. } | Self::InTail { .. } => {}
        }
        None
    }

    fn read(&self, tail: usize, data: &[u8], scratch: &mut [u8]) -> Result<()> {
        match *self {
            Self::Copy { from, to, length } => {
                scratch[from..][..length].copy_from_slice(&data[to..][..length])
            }
            Self::Flag { from, to } => scratch[from] = (data[to] != 0).into(),
            Self::Number(ref number) => number.read(data, scratch)?,
            Self::Slots { ref slots, count, is_counted: false } => {
                let items = data[slots.to..].chunks(slots.stride).take(slots.most);
                let used = items.take_while(|item| item.iter().any(|&byte| byte != 0)).count();
                scratch[count] = scratch[count].max(used as u8);
            }
            Self::Slots { ref slots, count, .. } if usize::from(scratch[count]) > slots.most => {
                return Err(too_many(scratch[count].into(), slots.most));
            }
            Self::Joined { ref slots, ref lists } => {
                let mut rest = &data[slots.to..][..slots.most * slots.stride];
                for &(at, most) in lists {
                    let (count, most) =
                        (usize::from(scratch[at]), most.min(rest.len() / slots.stride));
                    let items = rest.split_off(..count * slots.stride).filter(|_| count <= most);
                    let items = items.ok_or_else(|| too_many(count, most))?;
                    scratch[at + 1..][..items.len()].copy_from_slice(items);
                }
            }
            Self::When { by, is, ref ops } if (is.0..=is.1).contains(&scratch[by]) => {
                read(ops, 0, data, scratch)?;
            }
            Self::InTail { offset, ref ops } if tail > offset => read(ops, 0, data, scratch)?,
            Self::Constant { .. }
            | Self::Slots { .. }
            | Self::When { .. }
            | Self::InTail { .. } => {}
        }
        Ok(())
    }
}
