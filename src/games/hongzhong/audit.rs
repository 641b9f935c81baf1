//! What is secret, stated for the shared suite.

use super::rongyao::as_in_scene;
use super::{Hongzhong, Phase, View};
use crate::cards::{Card, Tile};
use crate::suite::Audited;
use crate::{Chair, Viewer};

impl Audited for Hongzhong {
    /// A seat sees the tiles that it is given. Everyone sees a discard and a meld, and at the end
    /// every hand and the reserve. Of a seat's tiles that are alike, all count as seen once one is.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        let public = &self.public;
        let owner_of =
            |position: usize| public.players.iter().find(|&it| self.given[it] >> position & 1 == 1);
        let has_shown = |owner: Chair, tile: Tile| {
            let is_in_meld = |chair: Chair| {
                let meld = public.seats[chair].meld_of(tile);
                meld.is_some_and(|meld| chair == owner || meld.from == owner)
            };
            public.seats[owner].discards.contains(&tile) || public.players.iter().any(is_in_meld)
        };
        let is_hidden = |&position: &usize| {
            owner_of(position).is_none_or(|owner| {
                let is_seen = viewer.is(owner) || has_shown(owner, Tile(deck[position].0));
                !is_seen && public.phase != Phase::Over
            })
        };
        let mut hidden: Vec<usize> = (0..deck.len()).filter(is_hidden).collect();
        hidden.truncate(hidden.len() - public.showdown.reserve.len());
        hidden
    }

    /// Robots skip a private room's totals, and a scene tells no added kong from a claimed one.
    fn as_carried_by(_wire: &str, mut view: View) -> View {
        for meld in view.seats.iter_mut().flat_map(|seat| seat.melds.iter_mut()) {
            *meld = as_in_scene(*meld);
        }
        View { tallies: Default::default(), ..view }
    }
}
