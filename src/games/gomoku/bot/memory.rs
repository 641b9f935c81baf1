//! What a search has already found, since many orders of moves reach one position.

use super::super::Point;

#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// The score lies between these two, inclusive.
    pub(super) least: i32,
    pub(super) most: i32,
    pub(super) depth: i16,
    pub(super) best: Option<Point>,
}

/// A fixed number of slots, in which a new finding replaces the old.
pub(super) struct Memory(Vec<Option<(u32, Finding)>>);

impl Memory {
    pub(super) fn new(slots: usize) -> Self {
        Self(vec![None; slots.max(1)])
    }

    /// The key's high half picks the slot, and its low half is kept there as a check.
    fn slot(&self, key: u64) -> usize {
        (((key >> 32) * self.0.len() as u64) >> 32) as usize
    }

    pub(super) fn keep(&mut self, key: u64, finding: Finding) {
        let slot = self.slot(key);
        self.0[slot] = Some((key as u32, finding));
    }

    pub(super) fn recall(&self, key: u64) -> Option<Finding> {
        self.0[self.slot(key)].filter(|&(check, _)| check == key as u32).map(|(_, found)| found)
    }
}
