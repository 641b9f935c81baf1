//! Who gets a packet.

use super::People;
use crate::codec::User;
use crate::table::outbox::{Kind, Post};
use crate::wire::{Label, Packets, Tray};
use crate::{ChairSet, Viewer};
use std::ops::Range;

/// Whom a packet is written for.
#[derive(Clone, Copy)]
pub(in crate::table) enum Audience {
    All,
    AllBut(ChairSet),
    Viewers(Viewer),
    /// One person, with the game status for their scene.
    Person(User, u8),
    /// The same, for a scene that they did not ask for.
    Renewed(User, u8),
}

struct Router<'a, 'p> {
    people: &'a People,
    audience: Audience,
    post: &'a mut Post<'p>,
}

impl People {
    /// Sends `audience` whatever packets `write` makes.
    #[inline]
    pub(in crate::table) fn send(
        &self,
        audience: Audience,
        post: &mut Post<'_>,
        write: impl FnOnce(&mut Packets<'_>),
    ) {
        write(&mut Packets::new(&mut Router { people: self, audience, post }));
    }
}

impl Tray for Router<'_, '_> {
    fn zeroed(&mut self, label: Label, size: usize) -> &mut [u8] {
        let bytes = self.post.add_zeroes(size);
        self.route(label, bytes.clone());
        self.post.bytes_at(bytes)
    }

    fn appended(&mut self, label: Label, write: &mut dyn FnMut(&mut Vec<u8>)) {
        let ((), bytes) = self.post.append(write);
        self.route(label, bytes);
    }
}

impl Router<'_, '_> {
    /// Most packets are for all, at a table where one send reaches any spectators.
    #[inline]
    fn route(&mut self, label: Label, bytes: Range<u32>) {
        let Self { people, audience, post } = self;
        let (chairs, to_spectators) = (people.seated, post.reaches_spectators);
        match (*audience, label) {
            (Audience::All, Label { sub: Some(sub), only: None })
                if to_spectators || people.spectators.is_empty() && !chairs.is_empty() =>
            {
                post.push_for(Kind::Message { chairs, to_spectators, sub }, bytes)
            }
            _ => self.route_by_person(label, bytes),
        }
    }

    #[inline(never)]
    fn route_by_person(&mut self, label: Label, bytes: Range<u32>) {
        let (people, reaches_spectators) = (self.people, self.post.reaches_spectators);
        let mut push = |kind| self.post.push_for(kind, bytes.clone());
        let (sub, viewer) = match (self.audience, label.sub) {
            (Audience::Person(user, status), None) => return push(Kind::Scene(user, status)),
            (Audience::Renewed(user, status), None) => return push(Kind::Renewal(user, status)),
            (Audience::Person(user, _) | Audience::Renewed(user, _), Some(sub)) => {
                return push(Kind::ToUser(user, sub));
            }
            (_, None) => panic!("a wire wrote a scene that nobody asked for"),
            (Audience::All | Audience::AllBut(_), Some(sub)) => (sub, None),
            (Audience::Viewers(viewer), Some(sub)) => (sub, Some(viewer)),
        };
        let chairs = match (viewer, self.audience) {
            (None, Audience::AllBut(others)) => people.seated - others,
            (None, _) => people.seated,
            (Some(Viewer::Seat(chair)), _) => people.holders & ChairSet::only(chair),
            (Some(Viewer::Public), _) => people.seated - people.holders,
        };
        let chairs = label.only.map_or(chairs, |only| chairs & only);
        let all_alike = || !people.spectators.iter().any(|spectator| spectator.shown);
        let to_spectators = reaches_spectators
            && label.only.is_none()
            && (viewer.is_none() || viewer == Some(Viewer::Public) && all_alike());
        if to_spectators || !chairs.is_empty() {
            push(Kind::Message { chairs, to_spectators, sub });
        }
        if to_spectators || label.only.is_some() {
            return;
        }
        for spectator in people.spectators.iter().filter(|spectator| spectator.ready) {
            let own_viewer = people.viewer_of(spectator.user.chair, spectator.shown);
            if viewer.is_none_or(|viewer| viewer == own_viewer) {
                push(Kind::ToUser(spectator.user, sub));
            }
        }
    }
}
