//! What is secret, and what the classic wire leaves out, stated for the shared suite.

use super::{Gomoku, Offer, View};
use crate::Viewer;
use crate::cards::Card;
use crate::suite::Audited;

impl Audited for Gomoku {
    const HAS_SECRETS: bool = false;

    fn hidden_positions(&self, _deck: &[Card], _viewer: Viewer) -> Vec<usize> {
        Vec::new()
    }

    /// Its clocks are whole seconds, and miss a swap. A seat is not told of its own requests.
    fn as_carried_by(_wire: &str, mut view: View) -> View {
        if let Some(seat) = view.seat {
            view.offers[seat] = Offer::None;
        }
        View { clocks_ms: [0; 2], turn_began_ms: 0, undos_left: [0; 2], draws_left: [0; 2], ..view }
    }
}
