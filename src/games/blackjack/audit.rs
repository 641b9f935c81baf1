//! What is secret, stated for the shared suite.

use super::{Blackjack, Phase};
use crate::Viewer;
use crate::cards::Card;
use crate::suite::Audited;

impl Audited for Blackjack {
    /// Everyone sees each card that is drawn, but the dealer's second only at the end. A seat that
    /// gave the password has also seen the next card.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        let peeked = viewer.chair().is_some_and(|chair| self.public.peeking.contains(chair));
        let hole = (self.drawn > 0 && self.public.phase != Phase::Over).then_some(self.hole_at);
        hole.into_iter().chain(self.drawn + usize::from(peeked)..deck.len()).collect()
    }

    /// A dealer's natural ends the round, so one that goes on tells that there is none. The old
    /// house dealer's stopping tells something of the next card.
    fn look_alike(&self, other: &Self, _viewer: Viewer) -> bool {
        (self.drawn, self.public.phase == Phase::Over)
            == (other.drawn, other.public.phase == Phase::Over)
    }

    fn is_staked(&self) -> bool {
        self.public.phase != Phase::Betting
    }
}
