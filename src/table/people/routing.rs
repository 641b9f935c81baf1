//! Who gets a packet.

use super::People;
use crate::codec::User;
use crate::game::Hearers;
use crate::game::wire::{Label, Packet, Packets};
use crate::table::LogLevel;
use crate::table::outbox::{Addresses, Kind, Post};
use crate::{Chair, ChairSet, Viewer};

/// Whom a packet is written for.
#[derive(Clone, Copy)]
pub(in crate::table) enum Audience {
    AllBut(ChairSet),
    Viewers(Viewer),
    /// All who do not see this seat's hand.
    OtherViewers(Chair),
    Person(User),
    /// One person, who did not ask for the scene that they get.
    Renewed(User),
}

impl Audience {
    pub(in crate::table) const ALL: Self = Self::AllBut(ChairSet::EMPTY);
}

impl People {
    /// Sends `audience` whatever packets `write` makes.
    #[inline(always)]
    pub(in crate::table) fn send(
        &self,
        audience: Audience,
        post: &mut Post,
        write: impl FnOnce(&mut Packets),
    ) {
        let reaches_spectators = post.reaches_spectators;
        post.push_packets(
            write,
            #[inline(always)]
            |packet, to| self.route(audience, packet, reaches_spectators, to),
        );
    }

    #[inline(always)]
    fn route(
        &self,
        audience: Audience,
        packet: &Packet,
        reaches_spectators: bool,
        to: &mut Addresses<'_>,
    ) {
        use Audience::*;
        let (sub, hearers, chairs) = match (audience, packet.label) {
            (AllBut(others), Label::Message(sub)) => (sub, Hearers::All, self.seated - others),
            (Viewers(viewer @ Viewer::Seat(chair)), Label::Message(sub)) => {
                (sub, Hearers::Only(viewer), self.holders & ChairSet::only(chair))
            }
            (Viewers(viewer), Label::Message(sub)) => {
                (sub, Hearers::Only(viewer), self.seated - self.holders)
            }
            (OtherViewers(chair), Label::Message(sub)) => {
                (sub, Hearers::AllBut(chair), self.seated - (self.holders & ChairSet::only(chair)))
            }
            (Person(user) | Renewed(user), Label::Message(sub)) => {
                return to.push(Kind::ToUser(user, sub));
            }
            (Person(user), Label::Scene(status)) => return to.push(Kind::Scene(user, status)),
            (Renewed(user), Label::Scene(status)) => return to.push(Kind::Renewal(user, status)),
            (_, Label::Warning) => return to.push(Kind::Log(LogLevel::Warning)),
            (_, Label::Scene(_)) => panic!("a wire wrote a scene that nobody asked for"),
        };
        let chairs = packet.only.map_or(chairs, |only| chairs & only);
        let all_alike = || !self.spectators.iter().any(|spectator| spectator.shown);
        let to_spectators = reaches_spectators
            && packet.only.is_none()
            && (matches!(hearers, Hearers::All) || hearers.include(Viewer::Public) && all_alike());
        if to_spectators || !chairs.is_empty() {
            to.push(Kind::Message { chairs, to_spectators, sub });
        }
        if !to_spectators && packet.only.is_none() && !self.spectators.is_empty() {
            self.route_to_each_spectator(hearers, sub, to);
        }
    }

    #[inline(never)]
    fn route_to_each_spectator(&self, hearers: Hearers, sub: u16, to: &mut Addresses<'_>) {
        for spectator in self.spectators.iter().filter(|spectator| spectator.ready) {
            if hearers.include(self.viewer_of(spectator.user.chair, spectator.shown)) {
                to.push(Kind::ToUser(spectator.user, sub));
            }
        }
    }
}
