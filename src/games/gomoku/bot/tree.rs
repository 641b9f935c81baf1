//! The line that a search is on, and its count of work. Searches are `async` only so that they can
//! rest after any position.

use super::super::{Point, Rule};
use super::position::Position;
use std::task::{Context, Poll};

/// A win scores this, less the stones on the board when it comes, so sooner is better.
pub(super) const WIN: i32 = 30_000;
/// Any score from here up is a proven win.
pub(super) const WON: i32 = WIN - 1000;

/// Positions placed in one slice.
const SLICE: u32 = 300;
/// The test for a foul is recursive, and can make a crowded position six times as dear.
const RENJU_SLICE: u32 = 75;

/// Rating this many moves takes as long as a position.
const MOVES_A_POSITION: usize = 100;

/// The search has placed as many positions as it may.
pub(super) struct OutOfWork;

pub(super) type Searched<T> = Result<T, OutOfWork>;

pub(super) struct Tree {
    /// One for each ply from the root, and then spares to write over.
    positions: Vec<Position>,
    slice: u32,
    /// The work at which the slice ends.
    slice_end: u32,
    /// Rated moves that do not yet add up to a position.
    unpaid: usize,
    pub(super) work: u32,
    pub(super) most_work: u32,
}

impl Tree {
    pub(super) fn new(root: Position) -> Self {
        let slice = if root.rule == Rule::Renju { RENJU_SLICE } else { SLICE };
        Self { positions: vec![root], slice, slice_end: slice, unpaid: 0, work: 0, most_work: 0 }
    }

    pub(super) fn at(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    /// Makes the position after `ply`. Every position of every search is counted here.
    pub(super) async fn place(&mut self, ply: usize, point: Point) -> Searched<()> {
        if self.work >= self.most_work {
            return Err(OutOfWork);
        }
        let mut must_rest = self.work >= self.slice_end;
        self.slice_end += if must_rest { self.slice } else { 0 };
        let rest = |_: &mut Context| {
            if std::mem::take(&mut must_rest) { Poll::Pending } else { Poll::Ready(()) }
        };
        std::future::poll_fn(rest).await;
        self.work += 1;
        match self.positions.split_at_mut(ply + 1) {
            ([.., parent], [spare, ..]) => spare.clone_from(parent),
            _ => self.positions.extend_from_within(ply..),
        }
        self.positions[ply + 1].place(point);
        Ok(())
    }

    /// Counts the rating of moves as work too, which keeps a crowded board within the same time.
    pub(super) fn charge(&mut self, moves: usize) {
        self.unpaid += moves;
        self.work += (self.unpaid / MOVES_A_POSITION) as u32;
        self.unpaid %= MOVES_A_POSITION;
    }

    /// The score of a win that comes this many stones after `ply`.
    pub(super) fn win_in(&self, ply: usize, stones: i32) -> i32 {
        WIN - self.at(ply).stones as i32 - stones
    }
}
