//! Who is at a table, and what each may see.

mod leave;
mod routing;
mod saved;
#[cfg(test)]
mod tests;

pub(super) use routing::Audience;
pub(super) use saved::SavedPeople;

use crate::codec::User;
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result, Status, Viewer};
use leave::Leave;

const MAX_SPECTATORS: usize = 1024;
/// A client's hello. Its first byte says whether the player shows their hand to all.
const FRAME_HELLO: u16 = 1;
/// A user id, or 0 for all, then whether they may see the sender's hand.
const FRAME_LOOKON_PERMISSION: u16 = 3;

struct Spectator {
    user: User,
    /// Whether their client has asked for a scene. Before that it cannot take messages.
    ready: bool,
    /// Whether the watched player has given them leave by name.
    permitted: bool,
    /// Whether they see it now. Leave takes effect at their next scene or round.
    shown: bool,
}

impl Spectator {
    fn has_leave(&self, leave: &Leave) -> bool {
        self.permitted || leave.reaches(self.user)
    }
}

#[derive(Default)]
pub(super) struct People {
    user_ids: [u32; MAX_CHAIRS],
    seated: ChairSet,
    /// Chairs whose sitter owns that seat's cards, in the round in play or the last one.
    holders: ChairSet,
    leave: Leave,
    spectators: Vec<Spectator>,
    /// Counts changes of sitter.
    changes: u32,
}

impl People {
    pub(super) fn sitter(&self, chair: Chair) -> Option<User> {
        self.seated.contains(chair).then(|| User { id: self.user_ids[chair], chair, lookon: false })
    }

    pub(super) fn sits(&self, user: User) -> bool {
        self.sitter(user.chair) == Some(user)
    }

    pub(super) fn holders(&self) -> ChairSet {
        self.holders
    }

    pub(super) fn changes(&self) -> u32 {
        self.changes
    }

    /// Refuses a chair, or a person, that is among the `active` players.
    pub(super) fn check_may_sit(&self, user: User, active: ChairSet) -> Result<()> {
        let mut players = active.iter().filter_map(|chair| self.sitter(chair));
        match players.find(|it| it.chair == user.chair || it.id == user.id) {
            Some(User { id, chair, .. }) => {
                Err(Error::state(format!("user {id} is playing in chair {chair}")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn chair_of(&self, user_id: u32) -> Option<Chair> {
        self.seated.iter().find(|&chair| self.user_ids[chair] == user_id)
    }

    /// Puts a new person, or nobody, in a chair. Nothing of the last one stays with it.
    pub(super) fn reseat(&mut self, chair: Chair, user_id: Option<u32>) {
        self.user_ids[chair] = user_id.unwrap_or_default();
        self.seated.set(chair, user_id.is_some());
        self.give_up_hand(chair);
        self.leave.forget_refusals(chair);
        self.spectators.retain(|spectator| Some(spectator.user.id) != user_id);
        self.changes = self.changes.wrapping_add(1);
    }

    pub(super) fn give_up_hands(&mut self, chairs: ChairSet) {
        (self.holders & chairs).iter().for_each(|chair| self.give_up_hand(chair));
    }

    /// The chair's sitter no longer owns its cards, so can neither see nor show them.
    fn give_up_hand(&mut self, chair: Chair) {
        self.holders.remove(chair);
        self.permit(chair, None, false);
    }

    pub(super) fn watch(&mut self, user: User) -> Result<()> {
        if self.chair_of(user.id).is_some() {
            return Err(Error::state(format!(
                "user {} sits at this table, so cannot watch",
                user.id
            )));
        }
        if self.spectator(user).is_none() {
            self.stop_watching(user);
            if self.spectators.len() == MAX_SPECTATORS {
                return Err(Error::new(Status::Limit, "the table already has 1024 spectators"));
            }
            self.spectators.push(Spectator { user, ready: false, permitted: false, shown: false });
        }
        Ok(())
    }

    pub(super) fn stop_watching(&mut self, user: User) {
        self.spectators.retain(|spectator| spectator.user.id != user.id);
        if self.spectators.is_empty() {
            self.spectators = Vec::new();
        }
    }

    /// Notes whether a spectator's client can take messages. One that can is about to get a scene.
    pub(super) fn set_ready(&mut self, user: User, ready: bool) {
        if let Some(spectator) = self.spectators.iter_mut().find(|it| it.user == user) {
            spectator.ready = ready;
            spectator.shown = ready && spectator.has_leave(&self.leave);
        }
    }

    /// Takes note of a player's message to the frame, if it is about who may see their hand.
    pub(super) fn hear_frame_message(&mut self, chair: Chair, sub: u16, data: &[u8]) {
        match (sub, data) {
            (FRAME_HELLO, &[allowed, ..]) => self.set_showing(chair, allowed != 0),
            (FRAME_LOOKON_PERMISSION, &[a, b, c, d, allowed, ..]) => {
                let spectator = Some(u32::from_le_bytes([a, b, c, d])).filter(|&id| id != 0);
                self.permit(chair, spectator, allowed != 0);
            }
            _ => {}
        }
    }

    /// Gives or withdraws leave to see `chair`'s hand, for one spectator or for all.
    fn permit(&mut self, chair: Chair, user_id: Option<u32>, allowed: bool) {
        let Some(id) = user_id else {
            self.leave.showing.set(chair, allowed);
            let watchers = self.spectators.iter_mut().filter(|it| it.user.chair == chair);
            return watchers.for_each(|spectator| spectator.permitted = false);
        };
        self.leave.set_refused(chair, id, !allowed);
        if let Some(spectator) = self.spectator(User { id, chair, lookon: true }) {
            spectator.permitted = allowed;
        }
    }

    pub(super) fn withdraw_all_leave(&mut self) {
        self.leave.showing = ChairSet::EMPTY;
        for spectator in &mut self.spectators {
            (spectator.permitted, spectator.shown) = (false, false);
        }
    }

    /// Takes the frame's word on whether `chair` shows its hand to all.
    pub(super) fn set_showing(&mut self, chair: Chair, showing: bool) {
        self.leave.showing.set(chair, showing);
    }

    /// Finds a spectator who sees a hand without leave, and hides it from them.
    pub(super) fn hide_from_next(&mut self) -> Option<User> {
        let lost_leave = |it: &&mut Spectator| it.shown && !it.has_leave(&self.leave);
        let spectator = self.spectators.iter_mut().find(lost_leave)?;
        spectator.shown = false;
        Some(spectator.user)
    }

    pub(super) fn begin_round(&mut self, players: ChairSet) {
        self.holders = players;
        for spectator in &mut self.spectators {
            spectator.shown = spectator.ready && spectator.has_leave(&self.leave);
        }
    }

    pub(super) fn viewer(&self, user: User) -> Viewer {
        let sees_hand = match user.lookon {
            true => self.spectators.iter().any(|it| it.user == user && it.shown),
            false => self.sits(user),
        };
        self.viewer_of(user.chair, sees_hand)
    }

    fn viewer_of(&self, chair: Chair, sees_hand: bool) -> Viewer {
        if sees_hand && self.holders.contains(chair) { Viewer::Seat(chair) } else { Viewer::Public }
    }

    fn spectator(&mut self, user: User) -> Option<&mut Spectator> {
        self.spectators.iter_mut().find(|spectator| spectator.user == user)
    }
}
