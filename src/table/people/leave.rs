//! Which players show their hand to all who watch them, and whom they have refused by name.

use crate::codec::User;
use crate::{Chair, ChairSet};

/// A player who has refused this many shows their hand only to those whom they allow by name.
const MAX_REFUSALS: usize = 1024;

#[derive(Default)]
pub(super) struct Leave {
    pub(super) showing: ChairSet,
    /// A chair and a user id. It is the player's, so it outlasts the spectator's stay.
    refusals: Vec<(Chair, u32)>,
}

impl Leave {
    /// Whether the watched player's leave for all includes this spectator.
    pub(super) fn reaches(&self, spectator: User) -> bool {
        self.showing.contains(spectator.chair)
            && !self.refusals.contains(&(spectator.chair, spectator.id))
            && !self.is_full(spectator.chair)
    }

    pub(super) fn set_refused(&mut self, chair: Chair, user_id: u32, is_refused: bool) {
        // A full list stays full, since it has lost the names that came after.
        if !self.is_full(chair) {
            self.refusals.retain(|&refusal| refusal != (chair, user_id));
            self.refusals.extend(is_refused.then_some((chair, user_id)));
        }
    }

    pub(super) fn forget_refusals(&mut self, chair: Chair) {
        self.refusals.retain(|refusal| refusal.0 != chair);
        self.refusals.shrink_to_fit();
    }

    pub(super) fn refusals(&self) -> &[(Chair, u32)] {
        &self.refusals
    }

    fn is_full(&self, chair: Chair) -> bool {
        self.refusals.iter().filter(|refusal| refusal.0 == chair).count() == MAX_REFUSALS
    }
}
