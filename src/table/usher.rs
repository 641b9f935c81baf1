//! Sees to people who come, go, drop and ask for scenes.

use super::Table;
use super::outbox::Post;
use super::people::Audience;
use crate::codec::{Notice, User};
use crate::game::Game;
use crate::{Chair, Error, Result, Viewer};

pub(super) struct Usher<'a, G: Game> {
    table: &'a mut Table<G>,
    post: &'a mut Post,
}

impl<'a, G: Game> Usher<'a, G> {
    pub(super) fn new(table: &'a mut Table<G>, post: &'a mut Post) -> Self {
        Self { table, post }
    }

    pub(super) fn sit_down(&mut self, user: User) -> Result<()> {
        if user.lookon {
            return self.table.people.watch(user);
        }
        if !self.table.people.sits(user) {
            self.table.people.check_may_sit(user, self.table.board.active())?;
            if let Some(old_chair) = self.table.people.chair_of(user.id) {
                self.reseat(old_chair, None);
            }
            self.reseat(user.chair, Some(user.id));
        }
        Ok(())
    }

    pub(super) fn stand_up(&mut self, user: User) -> Result<()> {
        if user.lookon {
            self.table.people.stop_watching(user);
        } else if !self.table.people.sits(user) {
            return Err(Error::ignored(format!("user {} is not in chair {}", user.id, user.chair)));
        } else if self.table.board.active().contains(user.chair) {
            return Err(Error::state(format!("user {} has not left the round", user.id)));
        } else {
            self.reseat(user.chair, None);
        }
        Ok(())
    }

    fn reseat(&mut self, chair: Chair, user_id: Option<u32>) {
        let was_taken = self.table.people.sitter(chair).is_some();
        self.table.people.reseat(chair, None);
        if was_taken {
            self.table.announce(&Notice::Vacated { chair }, self.post);
        }
        self.table.people.reseat(chair, user_id);
        self.table.deals.note_vacated(chair);
        self.table.turns.note_vacated(chair);
        self.table.play.note_reseating();
        self.hide_hands();
    }

    pub(super) fn set_connection(&mut self, user: User, offline: bool) -> Result<()> {
        let chair = user.chair;
        if user.lookon {
            // Back online, they are ready again when they ask for a scene.
            if offline {
                self.table.people.set_ready(user, false);
            }
        } else if !self.table.people.sits(user) {
            return Err(Error::state(format!("user {} is not in chair {chair}", user.id)));
        } else if self.table.board.offline.contains(chair) != offline {
            self.table.announce(&Notice::Connection { chair, offline }, self.post);
            if self.table.board.active().contains(chair) {
                self.table.steer(chair, self.post, |it, seat| it.note_connection(seat, offline));
            }
        }
        Ok(())
    }

    pub(super) fn send_scene(&mut self, user: User, secret: bool) -> Result<()> {
        self.sit_down(user)?;
        if user.lookon {
            self.table
                .people
                .set_showing(user.chair, secret && self.table.ruleset.rules.table.lookon_hands);
            self.table.people.set_ready(user, true);
            self.hide_hands();
        }
        self.table.board.set_turn_left(self.table.turn_left_ms());
        let client = self.table.ruleset.wire.client;
        // A client that has just been renewed would ignore the scene, but not the moves sent with it.
        let is_renewed = self.table.board.playing
            && !user.lookon
            && self.table.steering.awaits_hello(user.chair);
        if client.moves_first || !is_renewed {
            self.table.herald().scene(user, self.post);
        }
        // After the scene, since a client can make nothing of a message before it.
        self.table.herald().next_deal(Audience::Person(user), &self.table.deals, self.post);
        if user.lookon {
            return Ok(());
        }
        self.table.turns.note_scene(user.chair);
        self.set_connection(user, false)?;
        if client.backstop_ms.is_some() && self.table.board.awaited.contains(user.chair) {
            self.table.clock.grant_grace(user.chair);
        }
        if (client.plays_own_autoplay || client.moves_first || client.is_renewable)
            && self.table.board.active().contains(user.chair)
        {
            // One that follows the server's moves may have just begun to show a deal.
            let busy_ms = if client.moves_first { 0 } else { client.deal_ms };
            let round_ms = self.table.clock.round_ms().saturating_add(busy_ms);
            self.table.steer(user.chair, self.post, |it, seat| it.note_scene(seat, round_ms));
        }
        Ok(())
    }

    /// Puts spectators who have lost their leave back on the public view.
    fn hide_hands(&mut self) {
        while let Some(user) = self.table.people.hide_from_next() {
            self.table.board.set_turn_left(self.table.turn_left_ms());
            self.table.herald().refresh(Audience::Person(user), Viewer::Public, self.post);
        }
    }

    pub(super) fn hear_frame_message(&mut self, user: User, sub: u16, data: &[u8]) {
        if self.table.ruleset.rules.table.lookon_hands && self.table.people.sits(user) {
            self.table.people.hear_frame_message(user.chair, sub, data);
            self.hide_hands();
        }
    }
}
