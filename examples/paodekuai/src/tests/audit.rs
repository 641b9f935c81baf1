//! What is secret, stated for the shared suite.

use crate::messages::{Action, HAND_CARDS, View};
use crate::round::Paodekuai;
use crate::rules::SPADE_THREE;
use tablesink::cards::Card;
use tablesink::game::{Game, View as _};
use tablesink::suite::Audited;
use tablesink::{Chair, Viewer};

impl Audited for Paodekuai {
    /// A seat sees its own cards. Everyone sees who has the ♠3, each card that is played, and every
    /// hand when the round is over.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        let is_hidden = |&at: &usize| {
            let (owner, card) = (Chair::new(at / HAND_CARDS), deck[at]);
            !viewer.is(owner) && card != SPADE_THREE && !self.public.played[owner].contains(&card)
        };
        (0..deck.len()).filter(is_hidden).filter(|_| self.public.turn.is_some()).collect()
    }

    /// The rules show whether a hand has four 3s, and whether it can beat a play.
    fn look_alike(&self, other: &Self, _viewer: Viewer) -> bool {
        let shown = |round: &Self| {
            let may_pass = |chair| round.view(Viewer::Seat(chair)).allows(&Action::Pass);
            let View { winner, counts, turn, .. } = round.public;
            (winner.is_some_and(|winner| counts[winner] > 0), turn.is_some_and(may_pass))
        };
        shown(self) == shown(other)
    }

    /// A 荣耀 scene has no history.
    fn as_carried_by(_wire: &str, view: View) -> View {
        let View { played, on_table, passed, .. } = View::default();
        View { played, on_table, passed, ..view }
    }
}

tablesink::suite!(shared: Paodekuai, ["{}", r#"{"wire": "rongyao"}"#], gold);
