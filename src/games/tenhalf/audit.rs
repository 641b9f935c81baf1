//! What is secret, stated for the shared suite.

use super::{Phase, Tenhalf};
use crate::Viewer;
use crate::cards::Card;
use crate::suite::Audited;

impl Audited for Tenhalf {
    /// Everyone sees each card that is drawn. A first card is its owner's alone until it is shown.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        let is_hidden = |&index: &usize| {
            let hand = &self.public.hands[index];
            let is_own = hand.chair.is_some_and(|chair| viewer.is(chair)) && !hand.cards.is_empty();
            !hand.is_shown && !is_own
        };
        (0..self.public.hands.len()).filter(is_hidden).chain(self.drawn..deck.len()).collect()
    }

    /// A hand that goes bust or makes a special must be shown, and the computer's draws are seen.
    fn look_alike(&self, other: &Self, _viewer: Viewer) -> bool {
        let shown =
            |round: &Self| round.public.hands.iter().map(|hand| hand.is_shown).collect::<Vec<_>>();
        self.drawn == other.drawn && shown(self) == shown(other)
    }

    fn is_staked(&self) -> bool {
        self.public.phase != Phase::Betting
    }
}
