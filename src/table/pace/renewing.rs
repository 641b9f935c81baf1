//! Acting on a table's [`Doubts`]: a client is renewed, or else a bot keeps its seat.

use super::Doubts;
use crate::codec::{Ending, Notice};
use crate::game::{ActionOf, Game};
use crate::table::outbox::Post;
use crate::table::people::Audience;
use crate::table::{Seating, Table};
use crate::wire::{Request, STATUS_PLAYING, Seen};
use crate::{Chair, ChairSet, Viewer};

impl<G: Game> Table<G> {
    pub(super) fn doubts_about(&self, seating: &Seating) -> Doubts {
        let people = (self.view.players - self.view.bots).iter();
        let clients = people.filter_map(|chair| Some((chair, seating.sitters[chair]?.client)));
        Doubts::among(clients.filter(|_| self.room.wire.has_renewal()))
    }

    fn renew(&self, chair: Chair, post: &mut Post<'_>) {
        let Some(user) = self.people.sitter(chair) else { return };
        let (wire, seen) = (self.room.wire, self.seen(self.people.viewer(user)));
        let audience = Audience::Renewed(user, wire.game_status(&seen));
        self.people.send(audience, post, |out| wire.write_renewal(&seen, out));
    }

    /// Before or after a move that the server makes for a player.
    pub(super) fn overrule(&mut self, chair: Chair, post: &mut Post<'_>) {
        if !self.view.offline.contains(chair) && self.pace.doubts.note_move_for(chair) {
            self.pace.stranded.insert(chair);
            self.renew(chair, post);
        }
    }

    #[inline(never)]
    pub(super) fn doubt_after_move(&mut self, chair: Chair, is_own: bool, post: &mut Post<'_>) {
        // The status is still that from before the move.
        let is_play_under_way = self.game_status != STATUS_PLAYING;
        if !is_own {
            self.overrule(chair, post);
        } else if self.pace.doubts.note_own_move(chair, is_play_under_way) {
            self.renew(chair, post);
        }
        if self.seen(Viewer::Public).view().is_some_and(|it| self.room.wire.pause_ms(&it) > 0) {
            self.pace.doubts.note_deal();
        }
    }

    /// The client has already made the refused move on its own screen.
    pub(in crate::table) fn note_refusal(
        &mut self,
        chair: Chair,
        request: &Request<ActionOf<G>>,
        post: &mut Post<'_>,
    ) {
        let Request::Move(action) = request else { return };
        let followed = self.view.active() - self.pace.stranded;
        if !followed.contains(chair) || !self.pace.doubts.is_fragile(chair) {
            return;
        }
        if self.pace.doubts.note_refusal(chair) {
            self.pace.stranded.insert(chair);
            self.renew(chair, post);
        } else if self.room.wire.strands_client(action) {
            self.strand(chair, post);
            self.schedule(post);
        }
    }

    pub(super) fn renew_woken(&mut self, post: &mut Post<'_>) {
        let woken = self.pace.doubts.take_due(self.pace.round_ms());
        woken.iter().for_each(|chair| self.renew(chair, post));
    }

    /// Announces a settlement in a way that even a client which is out of step can show.
    pub(in crate::table) fn announce_scores(&mut self, notice: &Notice, post: &mut Post<'_>) {
        let doubts = self.pace.doubts;
        let present = match notice {
            Notice::Settled { ending: Ending::Finished | Ending::Dismissed, .. } => {
                self.view.active() - self.view.offline
            }
            _ => ChairSet::EMPTY,
        };
        (doubts.to_renew_at_end() & present).iter().for_each(|chair| self.renew(chair, post));
        let miscounting = doubts.miscounting() & present;
        if miscounting.is_empty() {
            return self.announce(notice, post);
        }
        self.view.apply(notice);
        let (wire, seen) = (self.room.wire, self.seen(Viewer::Public));
        self.people
            .send(Audience::AllBut(miscounting), post, |out| wire.write_notice(notice, &seen, out));
        let without_cards = Seen { game: None, ..seen };
        for user in miscounting.iter().filter_map(|chair| self.people.sitter(chair)) {
            self.people.send(Audience::Person(user, self.game_status), post, |out| {
                wire.write_notice(notice, &without_cards, out);
            });
        }
    }
}
