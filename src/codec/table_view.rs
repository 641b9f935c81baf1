//! How notices change a [`TableView`]. The server and its clients run the same code.

use super::{Ending, Notice, ScoreKind, SeatTally, TableView};
use crate::ChairSet;

impl TableView {
    /// A table at which nothing has happened.
    pub fn new(chairs: usize, cell_score: i64) -> Self {
        let tallies = std::iter::repeat_n(SeatTally::default(), chairs).collect();
        Self { cell_score, tallies, ..Self::default() }
    }

    /// The chairs that are in the round in play and have not left it.
    pub fn active(&self) -> ChairSet {
        if self.playing { self.players - self.left } else { ChairSet::EMPTY }
    }

    /// Takes in a notice.
    #[inline(always)]
    pub fn apply(&mut self, notice: &Notice) {
        match *notice {
            Notice::Turn { awaited, left_ms } => {
                (self.awaited, self.turn_left_ms) = (awaited, left_ms)
            }
            Notice::Autoplay { chair, on } => self.autoplay.set(chair, on),
            Notice::Connection { chair, offline } => self.offline.set(chair, offline),
            Notice::Vacated { chair } => {
                if let Some(tally) = self.tallies.get_mut(chair.index()) {
                    *tally = SeatTally::default();
                }
                self.offline.remove(chair);
                self.autoplay.remove(chair);
            }
            Notice::Settled { ending, ref seats, .. } => {
                for seat in seats {
                    if let Some(tally) = self.tallies.get_mut(seat.chair.index()) {
                        tally.last_score = seat.score;
                        tally.total_score = tally.total_score.saturating_add(seat.score);
                    }
                    self.autoplay.remove(seat.chair);
                    if seat.kind == ScoreKind::Flee {
                        self.left.insert(seat.chair);
                    }
                }
                if ending != Ending::Leaver {
                    self.playing = false;
                    (self.awaited, self.turn_left_ms) = (ChairSet::EMPTY, 0);
                }
            }
            Notice::Refused { .. }
            | Notice::Commitment { .. }
            | Notice::Entropy { .. }
            | Notice::Reveal { .. }
            | Notice::TurnName { .. } => {}
        }
    }
}
