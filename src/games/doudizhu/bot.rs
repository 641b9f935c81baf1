//! The bot: it bids on high cards, and plays the first hint unless its partner holds the trick.

use super::{Action, Phase, View};
use crate::game::{Level, Search, View as _};

pub(super) fn search(view: &View, _level: Level) -> Search<Action> {
    let view = *view;
    Search::at_once(move || {
        let mut moves = Vec::new();
        view.legal_moves(&mut moves);
        let is_peasant = |seat| seat != view.landlord;
        let high_cards = view.hand.iter().filter(|card| matches!(card.rank(), 2 | 14 | 15)).count();
        match view.phase {
            Phase::Bidding if high_cards < 3 => Action::Decline,
            _ if view.to_beat.is_some()
                && is_peasant(view.seat)
                && is_peasant(view.last_player) =>
            {
                Action::Pass
            }
            _ => moves.first().copied().unwrap_or_else(|| view.timeout_move()),
        }
    })
}
