//! A round's inputs, for its record and for a save. They are packed, since a move in memory is as
//! large as its game's largest.

use crate::codec::{Messages, Packed};
use crate::record::{Entry, InputKind};
use crate::round::{Input, Mover};
use crate::{Chair, Result, wire_struct};

/// A longer round allocates, and gives that back when the next begins.
const USUAL_BYTES: usize = 2048;

wire_struct! {
    /// The start of an input. A move follows it, in its `native` form.
    struct Head {
        ms: u32,
        kind: InputKind,
        chair: Option<Chair>,
        sub: Option<u16>,
    }
}

#[derive(Default)]
pub(super) struct Journal {
    bytes: Vec<u8>,
    last_ms: u32,
}

impl Journal {
    pub(super) fn clear(&mut self) {
        self.last_ms = 0;
        self.bytes.clear();
        self.bytes.shrink_to(USUAL_BYTES);
        self.bytes.reserve_exact(USUAL_BYTES);
    }

    pub(super) fn last_ms(&self) -> u32 {
        self.last_ms
    }

    pub(super) fn note<A: Messages>(&mut self, ms: u32, input: &Input<A>) {
        let (kind, chair, action) = match *input {
            Input::Deal => (InputKind::Deal, None, None),
            Input::Move(chair, Mover::Player, ref it) => (InputKind::Player, Some(chair), Some(it)),
            Input::Move(chair, Mover::Bot, ref it) => (InputKind::Bot, Some(chair), Some(it)),
            Input::Move(chair, Mover::Timeout, ref it) => {
                (InputKind::Timeout, Some(chair), Some(it))
            }
            Input::Leave(chair) => (InputKind::Leave, Some(chair), None),
            Input::Dismiss => (InputKind::Dismiss, None, None),
            Input::Resume => (InputKind::Resume, None, None),
        };
        let (start, info) = (self.bytes.len(), action.map(A::info));
        self.bytes.resize(start + Head::SIZE + info.map_or(0, |info| info.size), 0);
        let (head, body) = self.bytes[start..].split_at_mut(Head::SIZE);
        Head { ms, kind, chair, sub: info.map(|info| info.sub) }.pack(head);
        action.inspect(|action| action.pack(body));
        self.last_ms = ms;
    }

    pub(super) fn entries<A: Messages>(&self) -> Result<Vec<Entry<A>>> {
        let (mut entries, mut rest) = (Vec::new(), &self.bytes[..]);
        while let Some(head) = rest.split_off(..Head::SIZE) {
            let Head { ms, kind, chair, sub } = Head::unpack(head)?;
            let info = A::CATALOG.iter().find(|info| Some(info.sub) == sub);
            let action = info.and_then(|it| Some(A::unpack(it.sub, rest.split_off(..it.size)?)));
            entries.push(Entry { ms, kind, chair, action: action.transpose()? });
        }
        Ok(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::TableRequest;

    #[test]
    fn every_kind_of_input_comes_back_as_it_went_in() {
        let (chair, short) = (Chair::new(9), TableRequest::SetAutoplay { on: false });
        let long = TableRequest::AddEntropy { round_id: [1; 16], entropy: [0; 16] };
        let inputs = [
            (0, Input::Deal),
            (5, Input::Move(chair, Mover::Player, long)),
            (5, Input::Move(chair, Mover::Bot, short)),
            (70_000, Input::Leave(chair)),
            (70_001, Input::Move(chair, Mover::Timeout, long)),
            (70_002, Input::Resume),
            (u32::MAX, Input::Dismiss),
        ];
        let mut journal = Journal::default();
        inputs.iter().for_each(|(ms, input)| journal.note(*ms, input));
        let read = journal.entries().unwrap().into_iter().map(|it| (it.ms, it.input().unwrap()));
        assert_eq!(read.collect::<Vec<_>>(), inputs);
    }
}
