//! A whole layout, bound for one room and checked.

use super::bound::{Binder, Bound, names_of_view};
use super::declare::{Hooks, Layout, Subject, Value};
use super::describe;
use super::roots::Part;
use crate::Result;
use crate::codec::{MAX_REQUEST_BYTES, Messages, Notice, Shape};
use crate::game::View;
use crate::game::wire::{ClientFacts, FieldTexts, Line, RoomFacts, STATUS_FREE, Sides, Way};
use std::collections::BTreeMap;

const BUCKETS: usize = 32;

/// Packets by their keys, so that finding one takes a step or two.
pub(super) struct Keyed<T>([Vec<(u16, T)>; BUCKETS]);

impl<T> Keyed<T> {
    fn new(items: Vec<(u16, T)>) -> Self {
        let mut buckets = [const { Vec::new() }; BUCKETS];
        items.into_iter().for_each(|item| buckets[usize::from(item.0) % BUCKETS].push(item));
        Self(buckets)
    }

    /// Those with this key, in the order in which they were given.
    pub(super) fn with(&self, key: u16) -> impl Iterator<Item = &T> {
        let bucket = &self.0[usize::from(key) % BUCKETS];
        bucket.iter().filter(move |item| item.0 == key).map(|item| &item.1)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten().map(|item| &item.1)
    }
}

pub(super) struct Compiled<V: View, R, C> {
    /// By their subjects.
    pub(super) messages: Keyed<Bound<V, R, C>>,
    /// Those subjects, by their messages' sub-commands.
    subjects: Keyed<u16>,
    /// By their sub-commands, those with marks first.
    pub(super) requests: Keyed<Bound<V, R, C>>,
    pub(super) scenes: Vec<Bound<V, R, C>>,
    pub(super) pack: usize,
    pub(super) structs: Vec<(String, FieldTexts)>,
    pub(super) values: Vec<Value<V, R, C>>,
    pub(super) switches: Vec<(&'static str, bool)>,
    pub(super) hooks: Hooks<V, R, C>,
    personal: Option<&'static [&'static str]>,
    pub(super) has_robots: bool,
}

impl<V: View, R, C> Compiled<V, R, C> {
    /// `built_in` is the layout as its author left it, if a file has changed this one.
    pub(super) fn new(
        layout: Layout<V, R, C>,
        room: &RoomFacts<'_>,
        built_in: Option<&Self>,
    ) -> Result<Self> {
        let Layout { pack, packets, structs, values, switches, personal, hooks, .. } = layout;
        let shapes = shapes_of(&values);
        let binder = Binder { room, pack, structs: &structs, values: &shapes };
        let has_robots =
            built_in.and(room.tailoring.file.as_ref()).is_none_or(|file| file.has_robots);
        let mut all: Vec<Bound<V, R, C>> = Vec::new();
        for declared in packets {
            let original = built_in.and_then(|it| {
                it.named(declared.way, declared.after.as_ref().unwrap_or(&declared.name))
            });
            let known = original.map(|it| [&it.bounds.narrowed[..], &it.declared.at_most].concat());
            let mut bound = binder.bind(declared, known.as_deref())?;
            let is_event = matches!(bound.declared.subject, Subject::Event(_));
            bound.is_aside |=
                is_event && all.iter().any(|it| it.declared.subject == bound.declared.subject);
            if let Some(original) = original.filter(|_| !bound.is_aside) {
                check_carries(&bound, original, has_robots)?;
            }
            check_number(&bound, &all)?;
            all.push(bound);
        }
        let [mut messages, mut requests, mut scenes] = [const { Vec::new() }; 3];
        for bound in all {
            match bound.declared.way {
                Way::Message => messages.push((bound.key, bound)),
                Way::Request if bound.declared.is_absent => {}
                Way::Request => requests.push((bound.declared.number, bound)),
                Way::Scene => scenes.push((bound.declared.number, bound)),
            }
        }
        if ![true, false]
            .iter()
            .all(|&is_free| scenes.iter().any(|it| (it.0 == u16::from(STATUS_FREE)) == is_free))
        {
            return Err(Line::default()
                .fault("bad_value", "one scene must have the status 0, and one another".into()));
        }
        requests.sort_by_key(|request| request.1.plan.marks.is_empty());
        let subjects = Keyed::new(messages.iter().map(|it| (it.1.declared.number, it.0)).collect());
        let (messages, requests) = (Keyed::new(messages), Keyed::new(requests));
        let scenes = scenes.into_iter().map(|scene| scene.1).collect();
        Ok(Self {
            messages,
            subjects,
            requests,
            scenes,
            pack,
            structs,
            values,
            switches,
            hooks,
            personal,
            has_robots,
        })
    }

    /// Every packet that is sent.
    pub(super) fn all(&self) -> impl Iterator<Item = &Bound<V, R, C>> {
        self.messages
            .all()
            .chain(self.requests.all())
            .chain(&self.scenes)
            .filter(|it| !it.declared.is_absent)
    }

    pub(super) fn named(&self, way: Way, name: &str) -> Option<&Bound<V, R, C>> {
        let is_named = |it: &&Bound<V, R, C>| it.declared.name == name;
        match way {
            Way::Message => self.messages.all().find(is_named),
            Way::Request => self.requests.all().find(is_named),
            Way::Scene => self.scenes.iter().find(is_named),
        }
    }

    /// The packet that these bytes are, under this sub-command or status.
    pub(super) fn numbered(&self, way: Way, number: u16, data: &[u8]) -> Result<&Bound<V, R, C>> {
        let fits = |it: &&Bound<V, R, C>| {
            it.declared.number == number && !it.declared.is_absent && it.plan.has_marks(data)
        };
        let marks = |it: &&Bound<V, R, C>| it.plan.marks.len();
        let messages = self.subjects.with(number).flat_map(|&key| self.messages.with(key));
        let found = match way {
            Way::Message => messages.filter(fits).max_by_key(marks),
            Way::Request => self.requests.with(number).filter(fits).max_by_key(marks),
            Way::Scene => self.scenes.iter().filter(fits).max_by_key(marks),
        };
        found.ok_or_else(|| self.no_packet(way, number))
    }

    #[cold]
    pub(super) fn no_packet(&self, way: Way, number: u16) -> crate::Error {
        match way {
            Way::Scene => crate::Error::malformed(format!("no scene has the game status {number}")),
            _ if self.all().any(|it| (it.declared.way, it.declared.number) == (way, number)) => {
                crate::Error::malformed(format!(
                    "these bytes are no {} of sub-command {number}",
                    way.noun()
                ))
            }
            _ => crate::codec::unknown_sub(number),
        }
    }

    /// The scene between rounds, or that in which a round begins.
    pub(super) fn usual_scene(&self, is_playing: bool) -> &Bound<V, R, C> {
        let usual = self
            .scenes
            .iter()
            .find(|it| (it.declared.number != u16::from(STATUS_FREE)) == is_playing);
        usual.expect("a layout was checked for both scenes")
    }

    pub(super) fn lower_limits(&self, client: &mut ClientFacts<V, R>) {
        client.score_limit =
            self.all().filter_map(|it| it.bounds.score_limit).fold(client.score_limit, i64::min);
        client.cell_score_limit = self
            .all()
            .filter_map(|it| it.bounds.cell_limit)
            .fold(client.cell_score_limit, i64::min);
    }

    fn is_personal(&self, bound: &Bound<V, R, C>) -> bool {
        let is_listed = |name: &str| self.personal.is_none_or(|names| names.contains(&name));
        bound.parts.iter().any(|&(part, ..)| match part {
            Part::Receiver => true,
            Part::Table => false,
            Part::Value(index) => is_listed(self.values[index].name),
            Part::View => names_of_view(&bound.bounds, is_listed),
        })
    }
}

pub(super) fn shapes_of<V: View, R, C>(values: &[Value<V, R, C>]) -> Vec<(&'static str, Shape)> {
    values.iter().map(|value| (value.name, value.shape)).collect()
}

/// Refuses a changed packet that lacks what its reader needs.
fn check_carries<V: View, R, C>(
    bound: &Bound<V, R, C>,
    original: &Bound<V, R, C>,
    has_robots: bool,
) -> Result<()> {
    let (declared, is_request) = (&bound.declared, bound.declared.way == Way::Request);
    let is_carried = |path: &&str| bound.bounds.carried.iter().any(|other| other == path);
    let lack = match declared.is_absent {
        true if matches!(declared.subject, Subject::Autoplay) => None,
        true => Some("is absent".into()),
        false => original
            .needs()
            .find(|path| !is_carried(path))
            .map(|path| format!("has no field for {path}")),
    };
    match lack {
        Some(lack) if is_request && !declared.is_absent => Err(declared.fault("bad_field", &lack)),
        Some(lack) if has_robots => Err(declared.fault(
            "robots_need",
            &format!("{lack}, which robots need; a room with none can say \"robots\": false"),
        )),
        _ => Ok(()),
    }
}

/// Refuses a packet that a reader could not tell from an earlier one, or would not be given.
fn check_number<V: View, R, C>(bound: &Bound<V, R, C>, earlier: &[Bound<V, R, C>]) -> Result<()> {
    let declared = &bound.declared;
    if declared.way == Way::Request && bound.plan.record.size > MAX_REQUEST_BYTES {
        return Err(declared.fault("wrong_size", &format!("is over {MAX_REQUEST_BYTES} bytes")));
    }
    let is_alike = |other: &&Bound<V, R, C>| {
        let is_sent = !declared.is_absent && !other.declared.is_absent;
        is_sent
            && (other.declared.way, other.declared.number) == (declared.way, declared.number)
            && other.plan.marks == bound.plan.marks
    };
    earlier.iter().find(is_alike).map_or(Ok(()), |other| {
        let (titles, key) =
            ([&other.declared, declared].map(|it| it.title()), declared.way.number_key());
        let cause =
            format!("{} and {} both have the {key} {}", titles[0], titles[1], declared.number);
        Err(declared.line.max(other.declared.line).fault("same_number", cause))
    })
}

impl<V: View, R, C> Sides<V, R, C> for Compiled<V, R, C> {
    fn first_status(&self) -> u8 {
        self.usual_scene(true).declared.number as u8
    }

    fn personal_events(&self) -> Vec<u16> {
        let notices = |name: Option<&str>| {
            let named = Notice::CATALOG.iter().filter(|it| name.is_none_or(|name| it.name == name));
            named.map(|info| info.sub).collect::<Vec<_>>()
        };
        let causes = |bound: &Bound<V, R, C>| match bound.declared.subject {
            Subject::Event(_) => vec![bound.key],
            Subject::Result => notices(Some("Settled")),
            Subject::Autoplay => notices(Some("Autoplay")),
            // Only the wire's author knows which hook sends it, and a file has changed it since.
            Subject::Payload(_) if bound.declared.line.0.is_some() => {
                V::Event::CATALOG.iter().map(|info| info.sub).chain(notices(None)).collect()
            }
            Subject::Payload(_) | Subject::Action(_) => Vec::new(),
        };
        let sent = self.messages.all().filter(|it| !it.declared.is_absent);
        sent.filter(|it| self.is_personal(it)).flat_map(causes).collect()
    }

    fn outline(&self) -> Option<BTreeMap<String, String>> {
        Some(self.all().map(|bound| (bound.declared.title(), describe::outline(bound))).collect())
    }

    fn describe(&self, room: &RoomFacts<'_>) -> Option<serde_json::Value> {
        Some(describe::layout(self, room))
    }

    fn decode(&self, way: Way, number: u16, data: &[u8]) -> Option<Result<serde_json::Value>> {
        Some(self.numbered(way, number, data).and_then(|bound| describe::packet(bound, data)))
    }
}
