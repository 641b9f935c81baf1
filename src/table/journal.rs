//! A round's inputs, for its record and for a save.

use crate::record::{Entry, InputKind};
use crate::round::{Input, Mover};

/// A longer round allocates, and gives that back when the next begins.
const USUAL_BYTES: usize = 4096;
/// More than any game's usual round, however small its moves are.
const USUAL_INPUTS: usize = 256;

/// Each input, with the round's time at which it came.
pub(super) struct Journal<A>(Vec<(u32, Input<A>)>);

impl<A> Default for Journal<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Clone> Journal<A> {
    pub(super) fn clear(&mut self) {
        let usual = USUAL_INPUTS.min(USUAL_BYTES / size_of::<(u32, Input<A>)>());
        self.0.clear();
        self.0.shrink_to(usual);
        self.0.reserve_exact(usual);
    }

    pub(super) fn last_ms(&self) -> u32 {
        self.0.last().map_or(0, |&(ms, _)| ms)
    }

    pub(super) fn note(&mut self, ms: u32, input: &Input<A>) {
        self.0.push((ms, input.clone()));
    }

    pub(super) fn entries(&self) -> Vec<Entry<A>> {
        let entry = |(ms, input): (u32, Input<A>)| {
            let (kind, chair, action) = match input {
                Input::Deal => (InputKind::Deal, None, None),
                Input::Move(chair, Mover::Player, it) => (InputKind::Player, Some(chair), Some(it)),
                Input::Move(chair, Mover::Bot, it) => (InputKind::Bot, Some(chair), Some(it)),
                Input::Move(chair, Mover::Timeout, it) => {
                    (InputKind::Timeout, Some(chair), Some(it))
                }
                Input::Leave(chair) => (InputKind::Leave, Some(chair), None),
                Input::Dismiss => (InputKind::Dismiss, None, None),
                Input::Resume => (InputKind::Resume, None, None),
            };
            Entry { ms, kind, chair, action }
        };
        self.0.iter().cloned().map(entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Chair;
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
        let read = journal.entries().into_iter().map(|it| (it.ms, it.input().unwrap()));
        assert_eq!(read.collect::<Vec<_>>(), inputs);
    }
}
