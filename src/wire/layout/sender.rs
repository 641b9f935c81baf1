//! The server's side of a layout.

use super::bound::{AUTOPLAY, Bound, RESULT, blank};
use super::compiled::Compiled;
use super::roots::{Autoplay, Part, Scores};
use crate::codec::{Ending, Messages, Notice, Packed};
use crate::game::wire::{Label, Packets, Request, Seen, ServerSide, Way};
use crate::game::{Game, View};
use crate::{Chair, ChairSet, Error, Result};
use std::cell::OnceCell;
use std::ops::Deref;

/// A [`Moment`] of `G`.
pub type MomentOf<'a, G> = Moment<'a, <G as Game>::View, <G as Game>::Rules, <G as Game>::Carry>;
/// A [`Sender`] of `G`.
pub type SenderOf<'a, G> = Sender<'a, <G as Game>::View, <G as Game>::Rules, <G as Game>::Carry>;

/// What a layout's values and hooks may read while they work for one viewer.
pub struct Moment<'a, V: View, R, C> {
    /// The rules, the table and the carry.
    pub seen: &'a Seen<'a, V, R, C>,
    event: Option<&'a V::Event>,
    view: OnceCell<V>,
    layout: &'a Compiled<V, R, C>,
}

impl<V: View, R, C> Moment<'_, V, R, C> {
    /// The viewer's view at the step's end, or a blank one if there is no round. For an event or a
    /// notice that is told to all, that is the public view, unless the message is written for
    /// each viewer.
    pub fn view(&self) -> &V {
        let no_round = || blank().expect("a view has no blank form");
        self.view.get_or_init(|| self.seen.view().unwrap_or_else(no_round))
    }

    /// The event that is being sent, if one is.
    pub fn event(&self) -> Option<&V::Event> {
        self.event
    }

    /// How a [switch](super::Layout::switch) stands.
    pub fn is_on(&self, name: &str) -> bool {
        let switch = self.layout.switches.iter().find(|switch| switch.0 == name);
        switch.unwrap_or_else(|| panic!("the layout has no switch {name}")).1
    }

    #[inline(never)]
    fn pack_parts(&self, bound: &Bound<V, R, C>, scratch: &mut [u8]) {
        for &(part, at, _) in &bound.parts {
            match part {
                Part::Receiver => put(&self.seen.viewer.chair(), &mut scratch[at..]),
                Part::View => {
                    self.view().pack_fields(bound.view_fields, &mut scratch[at..][..V::SIZE])
                }
                Part::Table => put(self.seen.table(), &mut scratch[at..]),
                Part::Value(index) => (self.layout.values[index].compute)(self, &mut scratch[at..]),
            }
        }
    }
}

/// Packs a value at the start of zeroed bytes.
pub(super) fn put<T: Packed>(value: &T, out: &mut [u8]) {
    value.pack(&mut out[..T::SIZE]);
}

/// Sends a layout's packets to one viewer, or to all. It is also their [`Moment`].
pub struct Sender<'a, V: View, R, C> {
    moment: Moment<'a, V, R, C>,
    out: &'a mut Packets,
    only: Option<ChairSet>,
}

impl<'a, V: View, R, C> Deref for Sender<'a, V, R, C> {
    type Target = Moment<'a, V, R, C>;

    fn deref(&self) -> &Self::Target {
        &self.moment
    }
}

impl<'a, V: View, R, C> Sender<'a, V, R, C> {
    /// Sends the messages that are declared for this event, which need not be the one that happened.
    #[inline(always)]
    pub fn event(&mut self, event: &V::Event) {
        self.write_all(
            event.info().sub,
            #[inline(always)]
            |scratch| event.pack(&mut scratch[..event.info().size]),
        );
    }

    /// Sends the message for autoplay, or the result of a round that is over.
    pub fn notice(&mut self, notice: &Notice) {
        match *notice {
            Notice::Autoplay { chair, on } => {
                self.write_all(AUTOPLAY, |scratch| put(&Autoplay { chair, on }, scratch))
            }
            Notice::Settled { ending, ref seats, .. } if ending != Ending::Leaver => {
                let cell_score =
                    if ending == Ending::Finished { self.seen.table().cell_score } else { 0 };
                let mut all = Scores { ending, cell_score, ..Scores::default() };
                for seat in seats {
                    (all.scores[seat.chair], all.revenues[seat.chair]) = (seat.score, seat.revenue);
                    all.kinds[seat.chair] = seat.kind;
                }
                self.write_all(RESULT, |scratch| put(&all, scratch));
            }
            _ => {}
        }
    }

    /// Sends the [message](super::Layout::message) `name` about `payload`.
    pub fn send<T: Packed>(&mut self, name: &str, payload: &T) {
        let (layout, first) = (self.moment.layout, self.named(Way::Message, name));
        assert!(first.subject == T::SHAPE, "the message {name} is declared for another type");
        let goes_out =
            |it: &&Bound<V, R, C>| it.declared.after.as_ref().unwrap_or(&it.declared.name) == name;
        for bound in layout.messages.with(first.key).filter(goes_out) {
            self.write(bound, &|scratch: &mut [u8]| put(payload, scratch));
        }
        self.only = None;
    }

    /// Sends the scene `name`.
    pub fn scene(&mut self, name: &str) {
        self.write_scene(self.named(Way::Scene, name));
    }

    /// Keeps what the next call sends from spectators, and from all chairs but these.
    pub fn only_to(&mut self, chairs: ChairSet) -> &mut Self {
        self.only = Some(chairs);
        self
    }

    /// For an event after which the round is shown by the scene `name`.
    pub fn enter(&mut self, name: &str) {
        let status = self.named(Way::Scene, name).declared.number;
        self.out.set_status(status as u8);
    }

    /// Takes what follows from `view`, such as the viewer's own with its last move taken back.
    pub fn show(&mut self, view: V) {
        self.moment.view = view.into();
    }

    fn named(&self, way: Way, name: &str) -> &'a Bound<V, R, C> {
        let bound = self.moment.layout.named(way, name);
        bound.unwrap_or_else(|| panic!("the layout has no {} {name}", way.noun()))
    }

    fn write_scene(&mut self, bound: &Bound<V, R, C>) {
        self.write(bound, &|_: &mut [u8]| {});
    }

    #[inline(always)]
    fn write_all(&mut self, key: u16, pack_subject: impl Fn(&mut [u8])) {
        for bound in self.moment.layout.messages.with(key) {
            self.write(bound, &pack_subject);
        }
        self.only = None;
    }

    #[inline(always)]
    fn write(&mut self, bound: &Bound<V, R, C>, pack_subject: &impl Fn(&mut [u8])) {
        if bound.declared.is_absent {
            return;
        }
        bound.with_scratch(
            #[inline(always)]
            |scratch| {
                pack_subject(scratch);
                if !bound.parts.is_empty() {
                    self.moment.pack_parts(bound, scratch);
                }
                if let Some(chairs) = self.only {
                    self.out.only_to(chairs);
                }
                write_packet(bound, scratch, self.out);
            },
        );
    }
}

#[inline(always)]
pub(super) fn write_packet<V: View, R, C>(
    bound: &Bound<V, R, C>,
    scratch: &[u8],
    out: &mut Packets,
) {
    if let Some(field) = bound.plan.write(bound.label, scratch, out) {
        warn_of_cut(field, &bound.declared.name, out);
    }
}

#[cold]
fn warn_of_cut(field: &str, packet: &str, out: &mut Packets) {
    let text = format!(
        "{field} of the wire's {packet:?} cannot hold its number, and was sent the nearest that it can"
    );
    out.zeroed(Label::Warning, text.len()).copy_from_slice(text.as_bytes());
}

impl<V: View, R, C> Compiled<V, R, C> {
    fn moment<'a>(
        &'a self,
        seen: &'a Seen<'a, V, R, C>,
        event: Option<&'a V::Event>,
    ) -> Moment<'a, V, R, C> {
        Moment { seen, event, view: OnceCell::new(), layout: self }
    }

    fn sender<'a>(
        &'a self,
        seen: &'a Seen<'a, V, R, C>,
        event: Option<&'a V::Event>,
        out: &'a mut Packets,
    ) -> Sender<'a, V, R, C> {
        Sender { moment: self.moment(seen, event), out, only: None }
    }
}

#[inline(never)]
fn read_autoplay<V: View, R, C>(bound: &Bound<V, R, C>, chair: Chair, data: &[u8]) -> Result<bool> {
    let read = bound.with_scratch(|scratch| {
        put(&Autoplay { chair, on: false }, scratch);
        bound.plan.read(&bound.declared.name, data, scratch)?;
        Autoplay::unpack(&scratch[..Autoplay::SIZE])
    })?;
    match read.chair {
        named if named == chair => Ok(read.on),
        named => {
            Err(Error::malformed(format!("chair {chair} cannot set the autoplay of chair {named}")))
        }
    }
}

impl<V: View, R, C> ServerSide<V, R, C> for Compiled<V, R, C> {
    fn read_request(
        &self,
        chair: Chair,
        sub: u16,
        data: &[u8],
        seen: &Seen<'_, V, R, C>,
    ) -> Result<Request<V::Action>> {
        let Some(bound) = self.requests.with(sub).find(|bound| bound.plan.has_marks(data)) else {
            return Err(self.no_packet(Way::Request, sub));
        };
        if bound.key == AUTOPLAY {
            return read_autoplay(bound, chair, data).map(Request::Autoplay);
        }
        bound.with_scratch(
            #[inline(always)]
            |scratch| {
                if !bound.blank.is_empty() {
                    bound.begin_reading(chair, scratch);
                }
                bound.plan.read(&bound.declared.name, data, scratch)?;
                let action = V::Action::unpack(bound.key, &scratch[..bound.subject_size]);
                match bound.declared.read_as {
                    Some(read_as) => read_as(action?, &self.moment(seen, None)).map(Request::Move),
                    None => action.map(Request::Move),
                }
            },
        )
    }

    fn write_event(&self, event: &V::Event, seen: &Seen<'_, V, R, C>, out: &mut Packets) {
        (self.hooks.on_event)(event, &mut self.sender(seen, Some(event), out));
    }

    fn write_notice(&self, notice: &Notice, seen: &Seen<'_, V, R, C>, out: &mut Packets) {
        (self.hooks.on_notice)(notice, &mut self.sender(seen, None, out));
    }

    fn write_refusal(
        &self,
        _: u16,
        request: &Request<V::Action>,
        seen: &Seen<'_, V, R, C>,
        out: &mut Packets,
    ) {
        (self.hooks.on_refusal)(request, &mut self.sender(seen, None, out));
    }

    fn write_scene(&self, seen: &Seen<'_, V, R, C>, out: &mut Packets) {
        let out = &mut self.sender(seen, None, out);
        match self.hooks.on_scene {
            Some(hook) => hook(out),
            None => out.write_scene(self.usual_scene(seen.table().playing)),
        }
    }

    fn write_renewal(&self, seen: &Seen<'_, V, R, C>, out: &mut Packets) {
        match self.hooks.on_renewal {
            Some(hook) => hook(&mut self.sender(seen, None, out)),
            None => self.write_scene(seen, out),
        }
    }
}
