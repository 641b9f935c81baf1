//! A round's inputs, for its record and for a save.

use crate::Chair;
use crate::codec::{Messages, Packed, Reader, Writer};
use crate::record::{Entry, InputKind};
use crate::round::{Input, Mover};
use std::marker::PhantomData;

/// An input's time, its move's sub-command, its kind and chair, and how many words were dropped.
const HEAD: usize = 8;
/// Most of a list of cards is zeros, which are dropped from a move's end so many at a time.
const WORD: usize = 4;

/// Each input, packed, with the round's time at which it came.
pub(super) struct Journal<A> {
    bytes: Vec<u8>,
    /// A longer round allocates, and gives that back when the next begins.
    usual_bytes: usize,
    last_ms: u32,
    moves: PhantomData<A>,
}

impl<A: Messages> Journal<A> {
    const LONGEST_MOVE: usize = {
        let (mut longest, mut rest) = (0, A::CATALOG);
        while let [first, others @ ..] = rest {
            (longest, rest) = (if first.size > longest { first.size } else { longest }, others);
        }
        longest
    };

    pub(super) fn new(usual_bytes: usize) -> Self {
        Self { bytes: Vec::new(), usual_bytes, last_ms: 0, moves: PhantomData }
    }

    pub(super) fn clear(&mut self) {
        self.last_ms = 0;
        self.bytes.clear();
        self.bytes.shrink_to(self.usual_bytes);
        self.bytes.reserve_exact(self.usual_bytes);
    }

    pub(super) fn last_ms(&self) -> u32 {
        self.last_ms
    }

    #[inline(always)]
    pub(super) fn note(&mut self, ms: u32, input: &Input<A>) {
        let (kind, chair, action) = match *input {
            Input::Deal => (InputKind::Deal, Chair::default(), None),
            Input::Move(chair, Mover::Player, ref it) => (InputKind::Player, chair, Some(it)),
            Input::Move(chair, Mover::Bot, ref it) => (InputKind::Bot, chair, Some(it)),
            Input::Move(chair, Mover::Timeout, ref it) => (InputKind::Timeout, chair, Some(it)),
            Input::Leave(chair) => (InputKind::Leave, chair, None),
            Input::Dismiss => (InputKind::Dismiss, Chair::default(), None),
            Input::Resume => (InputKind::Resume, Chair::default(), None),
        };
        let (start, size) = (self.bytes.len(), HEAD + Self::LONGEST_MOVE);
        self.bytes.extend(std::iter::repeat_n(0, size));
        let (head, packed) = self.bytes[start..][..size].split_at_mut(HEAD);
        let mut sub = 0;
        if let Some(action) = action {
            sub = action.info().sub;
            action.pack(&mut packed[..action.info().size]);
        }
        let words = packed.as_rchunks::<WORD>().1.iter().rev().take(u8::MAX.into());
        let dropped = words.take_while(|&&word| word == [0; WORD]).count();
        let who = (kind as u8) << 4 | chair.index() as u8;
        Writer::new(head).put(&ms).put(&sub).put(&who).put(&(dropped as u8));
        self.bytes.truncate(start + size - WORD * dropped);
        self.last_ms = ms;
    }

    pub(super) fn entries(&self) -> Vec<Entry<A>> {
        let (mut rest, mut packed) = (&self.bytes[..], Vec::new());
        let next = || (!rest.is_empty()).then(|| Self::take_entry(&mut rest, &mut packed));
        let entries: crate::Result<_> = std::iter::from_fn(next).collect();
        entries.expect("a move does not unpack as it was packed")
    }

    fn take_entry(rest: &mut &[u8], packed: &mut Vec<u8>) -> crate::Result<Entry<A>> {
        use InputKind::*;
        let mut head = Reader::exactly(&rest[..HEAD], HEAD, "an input")?;
        let (ms, sub, who, dropped): (u32, u16, u8, u8) =
            (head.take()?, head.take()?, head.take()?, head.take()?);
        let (entry, after) = rest.split_at(HEAD + Self::LONGEST_MOVE - WORD * usize::from(dropped));
        *rest = after;
        let kind = InputKind::unpack(&[who >> 4])?;
        let is_move = matches!(kind, Player | Bot | Timeout);
        let action = is_move.then(|| {
            entry[HEAD..].clone_into(packed);
            packed.resize(A::CATALOG.iter().find(|it| it.sub == sub).map_or(0, |it| it.size), 0);
            A::unpack(sub, packed)
        });
        let chair = (is_move || kind == Leave).then(|| Chair::new(usize::from(who & 0xF)));
        Ok(Entry { ms, kind, chair, action: action.transpose()? })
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
        let full = TableRequest::AddEntropy { round_id: [0; 16], entropy: [2; 16] };
        let inputs = [
            (0, Input::Deal),
            (5, Input::Move(chair, Mover::Player, long)),
            (5, Input::Move(chair, Mover::Bot, short)),
            (70_000, Input::Leave(chair)),
            (70_001, Input::Move(chair, Mover::Timeout, long)),
            (70_001, Input::Move(chair, Mover::Player, full)),
            (70_002, Input::Resume),
            (u32::MAX, Input::Dismiss),
        ];
        let mut journal = Journal::new(0);
        inputs.iter().for_each(|(ms, input)| journal.note(*ms, input));
        let read = journal.entries().into_iter().map(|it| (it.ms, it.input().unwrap()));
        assert_eq!(read.collect::<Vec<_>>(), inputs);
    }
}
