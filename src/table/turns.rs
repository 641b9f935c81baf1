//! The names of turns, for clients that have asked for them. A move that names an earlier turn
//! than its seat's present one is stale.
//!
//! Each seat has a count of its own, which grows only with what that seat is told anyway. One count
//! for the table would show how many hidden moves the others had made.

use crate::{Chair, ChairSet, Result, refuse_unless};
use serde::{Deserialize, Serialize};

/// It is stored: a field may be added, with a default.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Turns(Vec<Count>);

#[derive(Clone, Serialize, Deserialize)]
struct Count {
    chair: Chair,
    turn: u32,
    /// Whether its client has asked since its last scene.
    is_told: bool,
    /// What its next move answers.
    named: Option<u32>,
}

impl Turns {
    pub(super) fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    fn of(&mut self, chair: Chair) -> &mut Count {
        let at = self.0.iter().position(|it| it.chair == chair).unwrap_or_else(|| {
            self.0.push(Count { chair, turn: 0, is_told: false, named: None });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    /// Returns a new name, so that what an earlier connection still delivers is stale.
    pub(super) fn begin_telling(&mut self, chair: Chair) -> u32 {
        let count = self.of(chair);
        (count.turn, count.is_told) = (count.turn.wrapping_add(1), true);
        count.turn
    }

    /// A scene may be for another client, which has never heard of names.
    pub(super) fn note_scene(&mut self, chair: Chair) {
        for count in self.0.iter_mut().filter(|it| it.chair == chair) {
            (count.is_told, count.named) = (false, None);
        }
    }

    /// The count would show the next sitter how often the last was awaited in secret.
    pub(super) fn note_vacated(&mut self, chair: Chair) {
        self.0.retain(|it| it.chair != chair);
    }

    /// Gives `chairs` a new turn, and returns the names to tell.
    pub(super) fn advance(&mut self, chairs: ChairSet) -> Vec<(Chair, u32)> {
        let told = self.0.iter_mut().filter(|it| it.is_told && chairs.contains(it.chair));
        told.map(|count| {
            count.turn = count.turn.wrapping_add(1);
            (count.chair, count.turn)
        })
        .collect()
    }

    pub(super) fn name(&mut self, chair: Chair, turn: u32) {
        self.of(chair).named = Some(turn);
    }

    /// Refuses a move whose name is stale. A name counts for one move.
    #[cold]
    pub(super) fn check_move(&mut self, chair: Chair) -> Result<()> {
        let is_stale = self.0.iter_mut().any(|it| {
            it.chair == chair && it.named.take().is_some_and(|turn| !it.is_told || turn != it.turn)
        });
        refuse_unless(!is_stale, "stale_turn", "the turn that this move answers is over")
    }
}
