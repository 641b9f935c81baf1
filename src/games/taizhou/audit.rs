//! What is secret, stated for the shared suite.

use super::{Action, Phase, Taizhou, View};
use crate::cards::Card;
use crate::suite::Audited;
use crate::{ChairSet, Viewer};

impl Audited for Taizhou {
    /// A seat sees its own four cards. Everyone sees those of the seats that reach a showdown.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        let View { phase, players, banker, folded, left, .. } = self.public;
        let stayed = players - folded - left;
        let had_showdown = phase == Phase::Over && stayed.contains(banker) && stayed.len() > 1;
        let shown = if had_showdown { stayed } else { ChairSet::EMPTY };
        let seen = players.iter().filter(|&chair| shown.contains(chair) || viewer.is(chair));
        let is_seen = |position: usize| seen.clone().any(|chair| chair.index() == position / 4);
        (0..deck.len()).filter(|&position| !is_seen(position)).collect()
    }

    fn with_cards(action: &Action, exchange: &dyn Fn(Card) -> Card) -> Action {
        match *action {
            Action::Split { front, back } => {
                Action::Split { front: front.map(exchange), back: back.map(exchange) }
            }
            other => other,
        }
    }
}
