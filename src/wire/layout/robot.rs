//! The client's side of a layout, as the module's own robots use it.

use super::bound::{AUTOPLAY, Bound, RESULT, blank, with_scratch};
use super::compiled::Compiled;
use super::declare::Subject;
use super::roots::{Autoplay, Part, Scores};
use super::sender::{put, write_packet};
use crate::codec::{Ending, Messages, Notice, Packed, SeatScore, Shape, TableView, User};
use crate::game::wire::{Packets, Request, RobotSide, STATUS_FREE, Scene, Way};
use crate::game::{Game, Rules, View};
use crate::{Chair, ChairSet, Error, Result};

/// What a robot of `G` has heard.
pub type HeardOf<'a, G> = Heard<'a, <G as Game>::View, <G as Game>::Rules>;

/// A packet that a client has read.
pub struct Heard<'a, V, R> {
    /// The rules in force.
    pub rules: &'a Rules<R>,
    /// Whom it was sent to.
    pub me: User,
    /// At a scene or the message that opens a round: the view that the client had until then.
    pub before: Option<&'a V>,
    packet: &'a dyn Packet,
    scratch: &'a [u8],
}

/// What [`Heard`] needs of a packet's layout, whatever the game's carry is.
trait Packet {
    fn subject(&self) -> (Subject, u16, usize);
    fn view_place(&self) -> Option<usize>;
    fn carries(&self, path: &str) -> bool;
    /// The shape of a subject's field or a value, with its place if it has one.
    fn find(&self, name: &str) -> Option<(Shape, Option<usize>)>;
}

impl<V: View, R, C> Packet for (&Compiled<V, R, C>, &Bound<V, R, C>) {
    fn subject(&self) -> (Subject, u16, usize) {
        (self.1.declared.subject, self.1.key, self.1.subject_size)
    }

    fn view_place(&self) -> Option<usize> {
        self.1.place_of(Part::View)
    }

    fn carries(&self, path: &str) -> bool {
        let is_part = |rest: &str| rest.is_empty() || rest.starts_with('.');
        self.1.bounds.carried.iter().any(|other| other.strip_prefix(path).is_some_and(is_part))
    }

    fn find(&self, name: &str) -> Option<(Shape, Option<usize>)> {
        let (layout, bound) = *self;
        let own = bound
            .subject
            .fields()
            .chain([("value", bound.subject, 0)])
            .find(|field| field.0 == name);
        own.map(|(_, shape, at)| (shape, Some(at))).or_else(|| {
            let index = layout.values.iter().position(|value| value.name == name)?;
            Some((layout.values[index].shape, bound.place_of(Part::Value(index))))
        })
    }
}

impl<V: View, R> Heard<'_, V, R> {
    fn at<T: Packed>(&self, place: Option<usize>) -> Result<T> {
        place.map_or_else(blank, |at| T::unpack(&self.scratch[at..][..T::SIZE]))
    }

    /// A field of the subject, or a value. It is blank if no field carries it. `value` is the
    /// whole subject.
    pub fn get<T: Packed>(&self, name: &str) -> Result<T> {
        match self.packet.find(name) {
            Some((shape, place)) if shape == T::SHAPE => self.at(place),
            _ => Err(Error::fault(format!("the layout has no {name} of this type"))),
        }
    }

    /// Whether a field carries this source, such as `next` or `view.bid`. A file may have left it out.
    pub fn has(&self, path: &str) -> bool {
        self.packet.carries(path)
    }

    /// A view with the packet's `view.` fields.
    pub fn view(&self) -> Result<V> {
        self.at(self.packet.view_place())
    }

    /// The message's event. What no field carries is blank, but for `seat`, which is a player's own.
    pub fn event(&self) -> Result<V::Event> {
        match self.packet.subject() {
            (Subject::Event(_), sub, size) => V::Event::unpack(sub, &self.scratch[..size]),
            _ => Err(Error::fault("this packet is not about an event")),
        }
    }

    /// What a robot does unless it is told otherwise: takes in the event, the result or autoplay.
    pub fn apply(&self, scene: &mut Scene<V>) -> Result<()> {
        let chairs = ChairSet::first(scene.table.tallies.len());
        let notice = match self.packet.subject().0 {
            Subject::Event(_) => return scene.apply_event(&self.event()?),
            Subject::Autoplay => match self.at(Some(0))? {
                Autoplay { chair, on } if chairs.contains(chair) => Notice::Autoplay { chair, on },
                Autoplay { chair, .. } => {
                    return Err(Error::malformed(format!("there is no chair {chair}")));
                }
            },
            Subject::Result => {
                let Scores { ending, scores, revenues, kinds, .. } = self.at(Some(0))?;
                let line_of = |chair: Chair| SeatScore {
                    chair,
                    kind: kinds[chair],
                    score: scores[chair],
                    revenue: revenues[chair],
                };
                // A message that names no ending has the first, which is a leaver's.
                let ending = ending.max(Ending::Finished);
                Notice::Settled { ending, house: 0, seats: chairs.iter().map(line_of).collect() }
            }
            Subject::Action(_) | Subject::Payload(_) => return Ok(()),
        };
        scene.apply_notice(&notice);
        Ok(())
    }
}

/// Gives a player's chair to a struct's `seat`, if it has one.
fn put_seat(me: User, shape: Shape, scratch: &mut [u8]) {
    let seat = shape.fields().find(|field| (field.0, field.1) == ("seat", Option::<Chair>::SHAPE));
    if let Some((.., at)) = seat {
        put(&(!me.lookon).then_some(me.chair), &mut scratch[at..]);
    }
}

impl<V: View, R, C> Compiled<V, R, C> {
    fn check_has_robots(&self) -> Result<()> {
        let refusal =
            || Error::state("this room's layout says \"robots\": false").with_code("robots_need");
        if self.has_robots { Ok(()) } else { Err(refusal()) }
    }

    /// Packs the view that a robot starts from into zeroed bytes.
    fn put_fresh_view(&self, rules: &Rules<R>, me: User, out: &mut [u8]) {
        match self.hooks.fresh_view {
            Some(fresh_view) => put(&fresh_view(rules), out),
            None => V::SHAPE.blank(out),
        }
        put_seat(me, V::SHAPE, out);
    }

    fn take(
        &self,
        bound: &Bound<V, R, C>,
        rules: &Rules<R>,
        me: User,
        data: &[u8],
        scene: &mut Scene<V>,
    ) -> Result<()> {
        self.check_has_robots()?;
        if bound.is_aside {
            return bound.plan.check_size(&bound.declared.name, data).map(drop);
        }
        bound.with_scratch(|scratch| {
            bound.begin_reading(me.chair, scratch);
            put_seat(me, bound.subject, scratch);
            for &(part, at, shape) in &bound.parts {
                let bytes = &mut scratch[at..][..shape.size()];
                if matches!(part, Part::View | Part::Table) {
                    bytes.fill(0);
                }
                match part {
                    Part::View => self.put_fresh_view(rules, me, bytes),
                    Part::Table => put(&scene.table, bytes),
                    Part::Receiver | Part::Value(_) => {}
                }
            }
            bound.plan.read(&bound.declared.name, data, scratch)?;
            self.follow(
                bound,
                Heard { rules, me, before: None, packet: &(self, bound), scratch },
                scene,
            )
        })
    }

    fn follow(
        &self,
        bound: &Bound<V, R, C>,
        heard: Heard<'_, V, R>,
        scene: &mut Scene<V>,
    ) -> Result<()> {
        let keeps_view = !heard.me.lookon || self.hooks.turn.is_some();
        let is_scene = bound.declared.way == Way::Scene;
        let mut before = None;
        if is_scene || bound.declared.opens_round {
            let playing = !is_scene || bound.declared.number != u16::from(STATUS_FREE);
            if let Some(at) = bound.place_of(Part::Table) {
                scene.table = heard.at::<TableView>(Some(at))?;
            }
            let table = &mut scene.table;
            (table.playing, table.left, table.awaited) =
                (playing, ChairSet::EMPTY, ChairSet::EMPTY);
            if !heard.has("table.players") {
                table.players = ChairSet::first(if playing { table.tallies.len() } else { 0 });
            }
            let view = || match bound.place_of(Part::View) {
                Some(_) => heard.view(),
                None => with_scratch(V::SIZE, |bytes| {
                    self.put_fresh_view(heard.rules, heard.me, bytes);
                    V::unpack(&bytes[..V::SIZE])
                }),
            };
            before = std::mem::replace(
                &mut scene.round,
                (playing && keeps_view).then(view).transpose()?,
            );
        }
        let heard = Heard { before: before.as_ref(), ..heard };
        match bound.declared.follow {
            _ if !keeps_view && ![RESULT, AUTOPLAY].contains(&bound.key) => {}
            Some(follow) if keeps_view => follow(&heard, scene)?,
            _ => heard.apply(scene)?,
        }
        if let Some(turn) = self.hooks.turn.filter(|_| scene.table.playing) {
            scene.table.awaited = scene.round.as_ref().and_then(turn).into_iter().collect();
        }
        Ok(())
    }
}

impl<V: View, R, C> RobotSide<V, R> for Compiled<V, R, C> {
    fn write_request(
        &self,
        chair: Chair,
        request: &Request<V::Action>,
        out: &mut Packets,
    ) -> Result<()> {
        let mut write = |key: u16, what: &str, pack_subject: &dyn Fn(&mut [u8])| {
            let bound = self.requests.all().find(|bound| bound.key == key);
            let bound = bound
                .ok_or_else(|| Error::refused(format!("this wire has no request for {what}")))?;
            bound.with_scratch(|scratch| {
                pack_subject(scratch);
                bound.place_of(Part::Receiver).inspect(|&at| put(&chair, &mut scratch[at..]));
                write_packet(bound, scratch, out);
            });
            Ok(())
        };
        match *request {
            Request::Move(ref action) => {
                let action = (self.hooks.sent_as)(action.clone());
                let info = action.info();
                write(info.sub, info.name, &|scratch| action.pack(&mut scratch[..info.size]))
            }
            Request::Autoplay(on) => {
                write(AUTOPLAY, "autoplay", &|scratch| put(&Autoplay { chair, on }, scratch))
            }
            Request::Entropy { .. } => Err(Error::refused("this wire carries no entropy")),
            Request::TurnNames | Request::InTurn(_) => {
                Err(Error::refused("this wire names no turns"))
            }
        }
    }

    fn read_message(
        &self,
        rules: &Rules<R>,
        me: User,
        sub: u16,
        data: &[u8],
        scene: &mut Scene<V>,
    ) -> Result<()> {
        self.take(self.numbered(Way::Message, sub, data)?, rules, me, data, scene)
    }

    fn read_scene(
        &self,
        rules: &Rules<R>,
        me: User,
        game_status: u8,
        data: &[u8],
        scene: &mut Scene<V>,
    ) -> Result<()> {
        self.take(self.numbered(Way::Scene, game_status.into(), data)?, rules, me, data, scene)
    }
}
