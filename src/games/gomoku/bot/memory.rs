//! What a search has already found, since many orders of moves reach one position.

use super::super::Point;

#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// The score lies between these two, inclusive.
    pub(super) least: i16,
    pub(super) most: i16,
    pub(super) depth: i16,
    /// The best move, and what it costs.
    pub(super) best: Option<(Point, i16)>,
}

type Slot = Option<(u32, Finding)>;

/// A fixed number of pairs of slots. A new finding replaces the shallower of its pair.
pub(super) struct Memory(Vec<[Slot; 2]>);

impl Memory {
    pub(super) fn new(slots: usize) -> Self {
        Self(vec![[None; 2]; slots / 2 + 1])
    }

    /// The key's high half picks the pair, and its low half is kept there as a check.
    fn pair(&self, key: u64) -> usize {
        (((key >> 32) * self.0.len() as u64) >> 32) as usize
    }

    pub(super) fn keep(&mut self, key: u64, finding: Finding) {
        let pair = self.pair(key);
        let worth = |slot: &&mut Slot| match **slot {
            Some((check, _)) if check == key as u32 => i16::MIN,
            Some((_, old)) => old.depth,
            None => i16::MIN + 1,
        };
        if let Some(slot) = self.0[pair].iter_mut().min_by_key(worth) {
            *slot = Some((key as u32, finding));
        }
    }

    pub(super) fn recall(&self, key: u64) -> Option<Finding> {
        let mut slots = self.0[self.pair(key)].iter().flatten();
        slots.find(|(check, _)| *check == key as u32).map(|&(_, found)| found)
    }
}
