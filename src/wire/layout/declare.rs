//! Declaring a client's packets in Rust.

use super::{Heard, Moment, Sender};
use crate::codec::{Notice, Packed, Shape};
use crate::game::wire::{FieldTexts, Line, Request, Scene, Way};
use crate::game::{Game, Rules, View};
use crate::{Chair, Result};

/// A layout for `G`.
pub type LayoutOf<G> = Layout<<G as Game>::View, <G as Game>::Rules, <G as Game>::Carry>;

pub(super) type Follow<V, R> = fn(&Heard<'_, V, R>, &mut Scene<V>) -> Result<()>;
pub(super) type ReadAs<V, R, C> =
    fn(<V as View>::Action, &Moment<'_, V, R, C>) -> Result<<V as View>::Action>;
type Hook<T, V, R, C> = fn(&T, &mut Sender<'_, V, R, C>);
type SceneHook<V, R, C> = fn(&mut Sender<'_, V, R, C>);
type Compute<V, R, C> = dyn Fn(&Moment<'_, V, R, C>, &mut [u8]) + Send + Sync;

/// An installed client's messages, requests and scenes.
///
/// Fields are C declarations with their sources, separated by `;`, such as
/// `"BYTE n = count(cards); WORD chair; BYTE cards[..20]"`. `docs/layouts.md` has the language.
/// They are checked when a room opens, and so by the suite. A packet that is declared again under
/// its name keeps its hooks and takes the new fields, which is how an amended game changes one.
pub struct Layout<V: View, R, C> {
    pub(super) pack: usize,
    pub(super) packets: Vec<Declared<V, R, C>>,
    /// The packet that was declared last.
    last: usize,
    pub(super) structs: Vec<(String, FieldTexts)>,
    pub(super) values: Vec<Value<V, R, C>>,
    pub(super) switches: Vec<(&'static str, bool)>,
    pub(super) personal: Option<&'static [&'static str]>,
    pub(super) hooks: Hooks<V, R, C>,
}

/// What a packet is about, and so what its fields name without a prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Event(&'static str),
    Action(&'static str),
    Result,
    Autoplay,
    Payload(Shape),
}

pub(super) struct Declared<V: View, R, C> {
    pub(super) way: Way,
    pub(super) name: String,
    /// Where a file changed it.
    pub(super) line: Line,
    pub(super) number: u16,
    pub(super) subject: Subject,
    pub(super) fields: FieldTexts,
    pub(super) pack: Option<usize>,
    pub(super) size: Option<(usize, Line)>,
    /// The message that it goes out after. Robots skip it.
    pub(super) after: Option<String>,
    pub(super) is_absent: bool,
    pub(super) opens_round: bool,
    pub(super) at_most: Vec<(String, i128)>,
    pub(super) derived: &'static [&'static str],
    pub(super) in_header: [String; 2],
    pub(super) follow: Option<Follow<V, R>>,
    pub(super) read_as: Option<ReadAs<V, R, C>>,
}

pub(super) struct Value<V: View, R, C> {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
    pub(super) compute: Box<Compute<V, R, C>>,
}

pub(super) struct Hooks<V: View, R, C> {
    pub(super) on_event: Hook<V::Event, V, R, C>,
    pub(super) on_notice: Hook<Notice, V, R, C>,
    pub(super) on_refusal: Hook<Request<V::Action>, V, R, C>,
    pub(super) on_scene: Option<SceneHook<V, R, C>>,
    pub(super) on_renewal: Option<SceneHook<V, R, C>>,
    pub(super) sent_as: fn(V::Action) -> V::Action,
    pub(super) fresh_view: Option<fn(&Rules<R>) -> V>,
    pub(super) turn: Option<fn(&V) -> Option<Chair>>,
}

fn texts(fields: &str) -> FieldTexts {
    let fields = fields.split(';').filter(|text| !text.trim().is_empty());
    fields.map(|text| (text.into(), Line::default())).collect()
}

impl<V: View, R, C> Declared<V, R, C> {
    pub(super) fn new(way: Way, name: &str, number: u16, subject: Subject) -> Self {
        Self {
            way,
            name: name.into(),
            line: Line::default(),
            number,
            subject,
            fields: Vec::new(),
            pack: None,
            size: None,
            after: None,
            is_absent: false,
            opens_round: false,
            at_most: Vec::new(),
            derived: &[],
            in_header: Default::default(),
            follow: None,
            read_as: None,
        }
    }
}

impl<V: View, R, C> Layout<V, R, C> {
    /// For structs under `#pragma pack(1)`.
    pub fn packed() -> Self {
        let hooks = Hooks {
            on_event: |event, out| out.event(event),
            on_notice: |notice, out| out.notice(notice),
            on_refusal: |_, _| {},
            on_scene: None,
            on_renewal: None,
            sent_as: |action| action,
            fresh_view: None,
            turn: None,
        };
        let (packets, structs, values, switches) = Default::default();
        Self { pack: 1, packets, last: 0, structs, values, switches, personal: None, hooks }
    }

    /// For structs with Visual C++'s natural alignment.
    pub fn aligned() -> Self {
        Self { pack: 8, ..Self::packed() }
    }

    fn declare(
        mut self,
        way: Way,
        name: &str,
        number: u16,
        subject: Subject,
        fields: &str,
    ) -> Self {
        let earlier = self.packets.iter().position(|it| it.way == way && it.name == name);
        self.last = earlier.unwrap_or(self.packets.len());
        if earlier.is_none() {
            self.packets.push(Declared::new(way, name, number, subject));
        }
        let packet = &mut self.packets[self.last];
        (packet.number, packet.subject, packet.fields, packet.size) =
            (number, subject, texts(fields), None);
        self
    }

    /// The message for the event that is the variant `variant`. An event with none is not sent. Of
    /// several, robots read the first.
    pub fn event(self, name: &str, sub: u16, variant: &'static str, fields: &str) -> Self {
        self.declare(Way::Message, name, sub, Subject::Event(variant), fields)
    }

    /// The message that ends a round. It may name `ending`, `cell_score`, which is 0 unless the round
    /// finished, and by chair `scores`, `revenues` and `kinds`.
    pub fn result(self, name: &str, sub: u16, fields: &str) -> Self {
        self.declare(Way::Message, name, sub, Subject::Result, fields)
    }

    /// The message that says that `chair` has its autoplay `on` or off.
    pub fn autoplay(self, name: &str, sub: u16, fields: &str) -> Self {
        self.declare(Way::Message, name, sub, Subject::Autoplay, fields)
    }

    /// A message that a hook [sends](Sender::send), about a `T`. Its fields name those of `T`, or
    /// `value` if that is no struct. Robots skip it, unless it has a [`follow`](Self::follow).
    pub fn message<T: Packed>(self, name: &str, sub: u16, fields: &str) -> Self {
        self.declare(Way::Message, name, sub, Subject::Payload(T::SHAPE), fields)
    }

    /// The request for the action that is the variant `variant`.
    pub fn request(self, name: &str, sub: u16, variant: &'static str, fields: &str) -> Self {
        self.declare(Way::Request, name, sub, Subject::Action(variant), fields)
    }

    /// The request that turns autoplay `on` or off. If it names a `chair`, that must be the sender's.
    pub fn autoplay_request(self, name: &str, sub: u16, fields: &str) -> Self {
        self.declare(Way::Request, name, sub, Subject::Autoplay, fields)
    }

    /// The scene with this game status. The one between rounds has 0, and a round begins in the
    /// first other one.
    pub fn scene(self, name: &str, status: u8, fields: &str) -> Self {
        self.declare(Way::Scene, name, status.into(), Subject::Payload(<()>::SHAPE), fields)
    }

    /// A struct that fields may have as their type. Its own fields name the parts of what fills it.
    pub fn structure(mut self, name: &str, fields: &str) -> Self {
        self.structs.insert(0, (name.into(), texts(fields)));
        self
    }

    /// A source that any message or scene may name, in a layout file too.
    pub fn value<T: Packed>(
        mut self,
        name: &'static str,
        compute: impl Fn(&Moment<'_, V, R, C>) -> T + Send + Sync + 'static,
    ) -> Self {
        let compute: Box<Compute<V, R, C>> =
            Box::new(move |at, out| compute(at).pack(&mut out[..T::SIZE]));
        self.values.insert(0, Value { name, shape: T::SHAPE, compute });
        self
    }

    /// A fact about the client that hooks [ask for](Moment::is_on), and a layout file may change.
    pub fn switch(mut self, name: &'static str, is_on: bool) -> Self {
        self.switches.retain(|switch| switch.0 != name);
        self.switches.push((name, is_on));
        self
    }

    /// The only fields of the view, and the only values, that differ between viewers. Without this
    /// list, a message to all that names any is written once for each viewer.
    pub fn personal(self, names: &'static [&'static str]) -> Self {
        Self { personal: Some(names), ..self }
    }

    fn select(self, way: Way, name: &str) -> Self {
        let last = self.packets.iter().position(|it| it.way == way && it.name == name);
        Self {
            last: last.unwrap_or_else(|| panic!("the layout has no {} {name}", way.noun())),
            ..self
        }
    }

    /// Takes an earlier message as the last packet, for the calls that follow.
    pub fn for_message(self, name: &str) -> Self {
        self.select(Way::Message, name)
    }

    /// The same for a request.
    pub fn for_request(self, name: &str) -> Self {
        self.select(Way::Request, name)
    }

    /// The same for a scene.
    pub fn for_scene(self, name: &str) -> Self {
        self.select(Way::Scene, name)
    }

    fn with_last(mut self, change: impl FnOnce(&mut Declared<V, R, C>)) -> Self {
        change(self.packets.get_mut(self.last).expect("no packet is declared yet"));
        self
    }

    /// Asserts the last packet's `sizeof`.
    pub fn size(self, size: usize) -> Self {
        self.with_last(|packet| packet.size = Some((size, Line::default())))
    }

    /// The names of the last packet's struct and number in the client's header, by which
    /// `tablectl fork` finds them in a fork's.
    pub fn in_header(self, struct_name: &'static str, macro_name: &'static str) -> Self {
        self.with_last(|packet| packet.in_header = [struct_name.into(), macro_name.into()])
    }

    /// At the last message a robot starts a new view, with its `view.` fields filled in.
    pub fn opens_round(self) -> Self {
        self.with_last(|packet| packet.opens_round = true)
    }

    /// The list `path` never has more items in the last packet, so a file may give it that many.
    pub fn at_most(self, path: &str, items: usize) -> Self {
        self.with_last(|packet| packet.at_most.push((format!("count({path})"), items as i128)))
    }

    /// What a robot does with the last packet, in place of [`Heard::apply`]. At a scene or the
    /// message that opens a round, the new view is in place by then.
    pub fn follow(self, follow: Follow<V, R>) -> Self {
        self.with_last(|packet| packet.follow = Some(follow))
    }

    /// Sources of the last packet that robots can do without, so that a file may leave them out.
    pub fn derived(self, paths: &'static [&'static str]) -> Self {
        self.with_last(|packet| packet.derived = paths)
    }

    /// Turns the last request, as decoded, into what its client means by it.
    pub fn read_as(self, read_as: ReadAs<V, R, C>) -> Self {
        self.with_last(|packet| packet.read_as = Some(read_as))
    }

    /// What is sent for an event, in place of [`Sender::event`].
    pub fn on_event(mut self, hook: Hook<V::Event, V, R, C>) -> Self {
        self.hooks.on_event = hook;
        self
    }

    /// What is sent for a notice, in place of [`Sender::notice`].
    pub fn on_notice(mut self, hook: Hook<Notice, V, R, C>) -> Self {
        self.hooks.on_notice = hook;
        self
    }

    /// What a player is sent whose request was refused. Without it, nothing.
    pub fn on_refusal(mut self, hook: Hook<Request<V::Action>, V, R, C>) -> Self {
        self.hooks.on_refusal = hook;
        self
    }

    /// Sends one scene, and any messages that go with it.
    pub fn on_scene(mut self, hook: SceneHook<V, R, C>) -> Self {
        self.hooks.on_scene = Some(hook);
        self
    }

    /// The same for a client that is made to drop its table. Without it, that gets the usual scene.
    pub fn on_renewal(mut self, hook: SceneHook<V, R, C>) -> Self {
        self.hooks.on_renewal = Some(hook);
        self
    }

    /// Turns a robot's move into one that has a request: the reverse of [`read_as`](Self::read_as).
    pub fn sent_as(mut self, hook: fn(V::Action) -> V::Action) -> Self {
        self.hooks.sent_as = hook;
        self
    }

    /// The view that a robot starts from, in place of a blank one.
    pub fn fresh_view(mut self, hook: fn(&Rules<R>) -> V) -> Self {
        self.hooks.fresh_view = Some(hook);
        self
    }

    /// For a wire whose hooks rebuild all that a screen needs: spectators' clients then keep a
    /// view too, and each client's table awaits the chair that `turn` names.
    pub fn follows_for_all(mut self, turn: fn(&V) -> Option<Chair>) -> Self {
        self.hooks.turn = Some(turn);
        self
    }
}
