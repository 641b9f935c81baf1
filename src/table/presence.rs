//! People coming, going, dropping and asking for scenes.

use super::Table;
use super::outbox::Post;
use super::people::Audience;
use crate::codec::{Notice, User};
use crate::game::Game;
use crate::{Chair, Error, Result, Viewer};

/// A client's hello. Its first byte says whether the player shows their hand to all.
const FRAME_HELLO: u16 = 1;
/// A user id, or 0 for all, then whether they may see the sender's hand.
const FRAME_LOOKON_PERMISSION: u16 = 3;

impl<G: Game> Table<G> {
    pub(super) fn sit_down(&mut self, user: User, post: &mut Post<'_>) -> Result<()> {
        user.check_chair(self.room.profile.chairs)?;
        if user.lookon {
            return self.people.watch(user);
        }
        if self.people.sitter(user.chair) == Some(user) {
            return Ok(());
        }
        let in_the_way = |it: &User| it.chair == user.chair || it.id == user.id;
        let mut players = self.view.active().iter().filter_map(|chair| self.people.sitter(chair));
        if let Some(User { id, chair, .. }) = players.find(in_the_way) {
            return Err(Error::state(format!("user {id} is playing in chair {chair}")));
        }
        if let Some(old_chair) = self.people.chair_of(user.id) {
            self.reseat(old_chair, None, post);
        }
        self.reseat(user.chair, Some(user.id), post);
        Ok(())
    }

    pub(super) fn stand_up(&mut self, user: User, post: &mut Post<'_>) -> Result<()> {
        user.check_chair(self.room.profile.chairs)?;
        if user.lookon {
            self.people.stop_watching(user);
        } else if self.people.sitter(user.chair) != Some(user) {
            return Err(Error::ignored(format!("user {} is not in chair {}", user.id, user.chair)));
        } else if self.view.active().contains(user.chair) {
            return Err(Error::state(format!("user {} has not left the round", user.id)));
        } else {
            self.reseat(user.chair, None, post);
        }
        Ok(())
    }

    fn reseat(&mut self, chair: Chair, user_id: Option<u32>, post: &mut Post<'_>) {
        let was_taken = self.people.sitter(chair).is_some();
        self.people.reseat(chair, None);
        if was_taken {
            self.announce(&Notice::Vacated { chair }, post);
        }
        self.people.reseat(chair, user_id);
        if let Some(deal) = &mut self.next_deal {
            deal.adders.remove(chair);
        }
        self.hide_hands(post);
    }

    pub(super) fn set_connection(
        &mut self,
        user: User,
        offline: bool,
        post: &mut Post<'_>,
    ) -> Result<()> {
        let chair = user.chair;
        user.check_chair(self.room.profile.chairs)?;
        if user.lookon {
            // Back online, they are ready again when they ask for a scene.
            if offline {
                self.people.set_ready(user, false);
            }
        } else if self.people.sitter(chair) != Some(user) {
            return Err(Error::state(format!("user {} is not in chair {chair}", user.id)));
        } else if self.view.offline.contains(chair) != offline {
            self.announce(&Notice::Connection { chair, offline }, post);
            if self.view.active().contains(chair) {
                self.note_connection(chair, offline, post);
            }
        }
        Ok(())
    }

    pub(super) fn send_scene(
        &mut self,
        user: User,
        secret: bool,
        post: &mut Post<'_>,
    ) -> Result<()> {
        self.sit_down(user, post)?;
        if user.lookon {
            self.people.set_showing(user.chair, secret && self.room.rules.table.lookon_hands);
            self.people.set_ready(user, true);
            self.hide_hands(post);
        }
        self.read_clock();
        let seen = self.seen(self.people.viewer(user));
        let audience = Audience::Person(user, self.game_status);
        self.people.send(audience, post, |out| self.room.wire.write_scene(&seen, out));
        // After the scene, since a client can make nothing of a message before it.
        self.publish_next_deal(audience, post);
        if !user.lookon {
            self.set_connection(user, false, post)?;
            if self.view.active().contains(user.chair) {
                self.note_scene(user.chair, post);
            }
        }
        Ok(())
    }

    pub(super) fn on_frame_message(
        &mut self,
        user: User,
        sub: u16,
        data: &[u8],
        post: &mut Post<'_>,
    ) -> Result<()> {
        user.check_chair(self.room.profile.chairs)?;
        if self.room.rules.table.lookon_hands && self.people.sitter(user.chair) == Some(user) {
            match (sub, data) {
                (FRAME_HELLO, &[allowed, ..]) => self.people.set_showing(user.chair, allowed != 0),
                (FRAME_LOOKON_PERMISSION, &[a, b, c, d, allowed, ..]) => {
                    let spectator = Some(u32::from_le_bytes([a, b, c, d])).filter(|&id| id != 0);
                    self.people.permit(user.chair, spectator, allowed != 0);
                }
                _ => {}
            }
            self.hide_hands(post);
        }
        Err(Error::ignored("frame messages are the frame's to handle"))
    }

    /// Puts spectators who have lost their leave back on the public view.
    fn hide_hands(&mut self, post: &mut Post<'_>) {
        while let Some(user) = self.people.hide_from_next() {
            self.read_clock();
            self.refresh(Audience::Person(user, self.game_status), Viewer::Public, post);
        }
    }
}
