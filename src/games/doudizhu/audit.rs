//! What is secret, stated for the shared suite.

use super::{ALL_SEATS, DEALT_CARDS, Doudizhu, Phase, SEATS, View};
use crate::cards::Card;
use crate::game::Game;
use crate::suite::Audited;
use crate::{ChairSet, Viewer};

impl Audited for Doudizhu {
    /// A seat sees its own 17 cards. Everyone sees the bottom cards once there is a landlord,
    /// each card that is played, and every hand when the round is over.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        let public = self.view(Viewer::Public);
        let has_landlord = public
            .counts
            .iter()
            .zip(&public.played)
            .any(|(&held, played)| usize::from(held) + played.len() > DEALT_CARDS);
        let is_seen = |position: usize| match ALL_SEATS.iter().nth(position / DEALT_CARDS) {
            Some(owner) => {
                let is_played = public.played[owner].contains(&deck[position]);
                public.phase == Phase::Over || viewer.is(owner) || is_played
            }
            None => has_landlord,
        };
        (0..SEATS * DEALT_CARDS + 3).filter(|&position| !is_seen(position)).collect()
    }

    fn is_staked(&self) -> bool {
        self.public.phase != Phase::Bidding
    }

    /// A stock scene of the card play has no history: only the play to beat, and a count of bombs.
    fn as_carried_by(_wire: &str, view: View) -> View {
        if view.phase != Phase::Playing {
            return view;
        }
        let mut carried = View {
            bids: [0; SEATS],
            on_table: Default::default(),
            passed: ChairSet::EMPTY,
            played: Default::default(),
            play_counts: [0; SEATS],
            bombs: [view.bombs.iter().sum(), 0, 0],
            ..view
        };
        if let Some(chair) = view.last_player.filter(|_| view.to_beat.is_some()) {
            carried.on_table[chair] = view.on_table[chair];
        }
        carried
    }
}
