//! A table's dealings with its wire: what each person is shown, and what the frame is told.

use super::deals::Deals;
use super::host::{LogLevel, ScoreLine, Settlement};
use super::outbox::{Kind, Post};
use super::people::{Audience, People};
use super::play::Play;
use super::texts::Text;
use crate::codec::{Notice, SeatScore, TableView, User};
use crate::game::wire::{Label, Packets, Request, Seen, SeenOf, Source};
use crate::game::{ActionOf, EventOf, Game, Hearers, Ledger};
use crate::round::{Ruleset, Settled};
use crate::{Chair, ChairSet, Result, Viewer};
use std::fmt;

/// It keeps nothing: a table makes one from its parts whenever it has something to tell.
pub(crate) struct Herald<'a, G: Game> {
    pub(super) ruleset: &'a Ruleset<G>,
    pub(super) view: &'a TableView,
    pub(super) people: &'a People,
    pub(super) play: &'a Play<G>,
    /// All of that, for the wire.
    pub(super) source: &'a dyn Source<G::View, G::Rules, G::Carry>,
}

impl<'a, G: Game> Herald<'a, G> {
    pub(crate) fn viewer(&self, user: User) -> Viewer {
        self.people.viewer(user)
    }

    pub(crate) fn round_ms(&self) -> u32 {
        self.source.round_ms()
    }

    fn seen(&self, viewer: Viewer) -> SeenOf<'a, G> {
        Seen::new(self.source, viewer)
    }

    pub(crate) fn read(&self, user: User, sub: u16, data: &[u8]) -> Result<Request<ActionOf<G>>> {
        self.ruleset.wire.sides.read_request(user.chair, sub, data, &self.seen(self.viewer(user)))
    }

    /// Sends the events of the round's last step.
    #[inline(always)]
    pub(super) fn events(&self, post: &mut Post) {
        let Some(round) = self.play.last_round() else { return };
        for &(hearers, ref event) in round.events() {
            match hearers {
                Hearers::All if !self.ruleset.wire.is_personal(event) => {
                    self.event(Audience::ALL, Viewer::Public, event, post)
                }
                // A copy, so that only this branch puts a herald in memory.
                _ => Self { ..*self }.event_to_some(hearers, event, post),
            }
        }
    }

    #[inline(always)]
    fn event(&self, audience: Audience, viewer: Viewer, event: &EventOf<G>, post: &mut Post) {
        let (server, seen) = (&*self.ruleset.wire.sides, self.seen(viewer));
        self.people.send(audience, post, |out| server.write_event(event, &seen, out));
    }

    /// For an event that not all are told, or whose message has something of the viewer's own.
    #[inline(never)]
    fn event_to_some(&self, hearers: Hearers, event: &EventOf<G>, post: &mut Post) {
        match hearers {
            Hearers::Only(viewer) => self.event(Audience::Viewers(viewer), viewer, event, post),
            Hearers::AllBut(chair) if !self.ruleset.wire.is_personal(event) => {
                self.event(Audience::OtherViewers(chair), Viewer::Public, event, post)
            }
            _ => {
                let viewers = self.view.players.iter().map(Viewer::Seat).chain([Viewer::Public]);
                for viewer in viewers.filter(|&viewer| hearers.include(viewer)) {
                    self.event(Audience::Viewers(viewer), viewer, event, post);
                }
            }
        }
    }

    pub(super) fn notice(&self, audience: Audience, notice: &Notice, post: &mut Post) {
        if matches!(audience, Audience::AllBut(_)) && self.ruleset.wire.is_personal(notice) {
            return self.notice_to_each(notice, ChairSet::EMPTY, post);
        }
        let (server, seen) = (&*self.ruleset.wire.sides, self.seen(Viewer::Public));
        self.people.send(audience, post, |out| server.write_notice(notice, &seen, out));
    }

    /// For a notice whose message also has something of the viewer's own.
    fn notice_to_each(&self, notice: &Notice, miscounting: ChairSet, post: &mut Post) {
        for viewer in self.people.holders().iter().map(Viewer::Seat).chain([Viewer::Public]) {
            let seen = match viewer.chair().is_some_and(|chair| miscounting.contains(chair)) {
                true => self.seen(viewer).without_round(),
                false => self.seen(viewer),
            };
            let write =
                |out: &mut Packets| self.ruleset.wire.sides.write_notice(notice, &seen, out);
            self.people.send(Audience::Viewers(viewer), post, write);
        }
    }

    /// In a hidden turn, tells the viewers of each of `chairs` whether that seat is awaited.
    pub(super) fn own_turns(&self, chairs: ChairSet, left_ms: u32, post: &mut Post) {
        for viewer in chairs.iter().map(Viewer::Seat) {
            let turn = Notice::Turn { awaited: self.seen(viewer).awaited(), left_ms };
            self.notice(Audience::Viewers(viewer), &turn, post);
        }
    }

    /// To the sitter alone, and to no spectator.
    pub(super) fn turn_name(&self, chair: Chair, turn: u32, post: &mut Post) {
        if let Some(user) = self.people.sitter(chair) {
            self.notice(Audience::Person(user), &Notice::TurnName { turn }, post);
        }
    }

    /// Sends a settlement's notice. The clients of `miscounting` get it without the hands.
    pub(super) fn result(&self, notice: &Notice, miscounting: ChairSet, post: &mut Post) {
        if self.ruleset.wire.is_personal(notice) {
            return self.notice_to_each(notice, miscounting, post);
        }
        self.notice(Audience::AllBut(miscounting), notice, post);
        let (server, seen) = (&*self.ruleset.wire.sides, self.seen(Viewer::Public).without_round());
        for user in miscounting.iter().filter_map(|chair| self.people.sitter(chair)) {
            self.people
                .send(Audience::Person(user), post, |out| server.write_notice(notice, &seen, out));
        }
    }

    #[inline(never)]
    pub(super) fn refusal(
        &self,
        user: User,
        sub: u16,
        request: &Request<ActionOf<G>>,
        post: &mut Post,
    ) {
        let (server, seen) = (&*self.ruleset.wire.sides, self.seen(self.viewer(user)));
        self.people.send(Audience::Person(user), post, |out| {
            server.write_refusal(sub, request, &seen, out);
        });
    }

    pub(super) fn scene(&self, user: User, post: &mut Post) {
        let (server, seen) = (&*self.ruleset.wire.sides, self.seen(self.viewer(user)));
        self.people.send(Audience::Person(user), post, |out| server.write_scene(&seen, out));
    }

    pub(super) fn refresh(&self, audience: Audience, viewer: Viewer, post: &mut Post) {
        let (server, seen) = (&*self.ruleset.wire.sides, self.seen(viewer));
        self.people.send(audience, post, |out| server.write_refresh(&seen, out));
    }

    pub(super) fn renew(&self, chairs: ChairSet, post: &mut Post) {
        for user in chairs.iter().filter_map(|chair| self.people.sitter(chair)) {
            let (server, seen) = (&*self.ruleset.wire.sides, self.seen(self.viewer(user)));
            self.people.send(Audience::Renewed(user), post, |out| server.write_renewal(&seen, out));
        }
    }

    /// The game status that a scene would have now.
    pub(super) fn status(&self) -> u8 {
        let (server, seen) = (&*self.ruleset.wire.sides, self.seen(Viewer::Public));
        let packets = Packets::collect(|out| server.write_scene(&seen, out));
        let status = packets.iter().find_map(|packet| match packet.0 {
            Label::Scene(status) => Some(status),
            _ => None,
        });
        status.unwrap_or(seen.status())
    }

    /// How long the clients need before a bot moves.
    pub(super) fn pause_ms(&self) -> u32 {
        self.seen(Viewer::Public).view().map_or(0, |view| self.ruleset.wire.client.pause_ms(&view))
    }

    /// Between rounds, sends the commitment and the entropy so far.
    pub(super) fn next_deal(&self, audience: Audience, deals: &Deals, post: &mut Post) {
        if !self.view.playing && self.ruleset.wire.client.takes_proof {
            deals.notices().for_each(|notice| self.notice(audience, &notice, post));
        }
    }

    /// After a round: its seed, if the room shows that, and the next commitment.
    pub(super) fn proof(&self, deals: &Deals, post: &mut Post) {
        if self.ruleset.rules.table.reveal_seed {
            let reveal = Notice::Reveal { round_id: self.view.round_id, seed: self.play.seed() };
            self.notice(Audience::ALL, &reveal, post);
        }
        self.next_deal(Audience::ALL, deals, post);
    }

    /// Has the frame write scores. `cut` are the seats whose score did not fit it or the wire.
    pub(super) fn scores(&self, sequence: u32, settled: &Settled, cut: ChairSet, post: &mut Post) {
        let Settled { ending, house, ref seats } = *settled;
        let line_of = |&seat: &SeatScore| ScoreLine {
            seat,
            user_id: self.people.sitter(seat.chair).map_or(0, |user| user.id),
            play_seconds: self.round_ms() / 1000,
            is_robot: self.play.is_robot(seat.chair),
        };
        let settlement = Settlement {
            round_id: self.view.round_id,
            sequence,
            ending,
            zero_sum: self.ruleset.profile.ledger != Ledger::Awarded,
            house,
            lines: seats.iter().map(line_of).collect(),
        };
        if house != 0 {
            self.log(LogLevel::Info, format_args!("the house's share is {house}"), post);
        }
        for line in settlement.lines.iter().filter(|it| cut.contains(it.seat.chair)) {
            let (user, score) = (line.user_id, line.seat.score);
            let text = format_args!(
                "user {user} has reached the most that the frame or its clients can hold, so their score is cut to {score}"
            );
            self.log(LogLevel::Warning, text, post);
        }
        post.push_settlement(settlement);
    }

    /// Shows a line to the sitter of `chair`, or with `None` to all.
    pub(super) fn say(&self, chair: Option<Chair>, text: Text, post: &mut Post) {
        let line = text.in_language(self.ruleset.rules.table.language);
        let user = chair.and_then(|chair| self.people.sitter(chair));
        post.push_text(Kind::Text(user), format_args!("{line}"));
    }

    pub(super) fn log(&self, level: LogLevel, text: fmt::Arguments<'_>, post: &mut Post) {
        let round_id = u128::from_be_bytes(self.view.round_id);
        post.push_text(Kind::Log(level), format_args!("{} round {round_id:032x}: {text}", G::NAME));
    }
}
