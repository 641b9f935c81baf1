//! One declared packet, joined to its game and its room.

use super::declare::{Declared, Subject};
use super::fields::{Bounds, Compiler, Plan, Record};
use super::roots::{Autoplay, Part, Roots, Scores};
use crate::codec::{Messages, Packed, Shape};
use crate::game::View;
use crate::game::wire::{FieldTexts, Label, RoomFacts, Way};
use crate::{Chair, Error, Result};

/// The scratch bytes of most events and moves, which are the quickest to clear. Each size is a
/// power of two, and has a byte to spare.
const SMALL_SCRATCH: usize = 64;
const MEDIUM_SCRATCH: usize = 1024;
const MAX_SCRATCH: usize = 8192;

/// The keys of subjects that are not the game's, whose own are their sub-commands on `native`.
pub(super) const RESULT: u16 = 1000;
pub(super) const AUTOPLAY: u16 = 1001;
const PAYLOAD: u16 = 1002;

/// What all the packets of a layout are bound with.
pub(super) struct Binder<'a> {
    pub(super) room: &'a RoomFacts<'a>,
    pub(super) pack: usize,
    pub(super) structs: &'a [(String, FieldTexts)],
    pub(super) values: &'a [(&'static str, Shape)],
}

pub(super) struct Bound<V: View, R, C> {
    pub(super) declared: Declared<V, R, C>,
    /// What its subject is known by.
    pub(super) key: u16,
    pub(super) subject: Shape,
    pub(super) subject_size: usize,
    pub(super) label: Label,
    pub(super) plan: Plan,
    pub(super) bounds: Bounds,
    pub(super) parts: Box<[(Part, usize, Shape)]>,
    /// The fields of the view that it names, for [`Packed::pack_fields`].
    pub(super) view_fields: u64,
    pub(super) scratch_size: usize,
    /// The scratch bytes before a packet is read into them, without the zeros at their end.
    pub(super) blank: Box<[u8]>,
    /// Whether robots skip it.
    pub(super) is_aside: bool,
}

impl Binder<'_> {
    pub(super) fn roots<V: View>(&self, way: Way, subject: Shape) -> Roots<'_> {
        let view = (way != Way::Request).then_some(V::SHAPE);
        Roots { room: self.room, subject, view, values: self.values, parts: Vec::new() }
    }

    /// `known` is what the wire's author says of its sources, if a file has changed it.
    pub(super) fn bind<V: View, R, C>(
        &self,
        declared: Declared<V, R, C>,
        known: Option<&[(String, i128)]>,
    ) -> Result<Bound<V, R, C>> {
        let (key, subject) = match declared.subject {
            Subject::Event(variant) => variant_of::<V::Event, _, _, _>(variant, &declared)?,
            Subject::Action(variant) => variant_of::<V::Action, _, _, _>(variant, &declared)?,
            Subject::Result => (RESULT, Scores::SHAPE),
            Subject::Autoplay => (AUTOPLAY, Autoplay::SHAPE),
            Subject::Payload(shape) => (PAYLOAD, shape),
        };
        let record =
            Record::new(&declared.fields, self.structs, declared.pack.unwrap_or(self.pack))?;
        if let Some((size, line)) = declared.size.filter(|size| size.0 != record.size) {
            let cause = format!(
                "the fields of {} add up to {} bytes, and not {size}",
                declared.title(),
                record.size
            );
            return Err(line.fault("wrong_size", cause));
        }
        let mut roots = self.roots::<V>(declared.way, subject);
        let (chairs, scale) = (self.room.chairs, self.room.tailoring.scale);
        let (plan, bounds) = Compiler::new(&mut roots, chairs, scale, known).plan(record)?;
        let scratch_size = roots.size();
        if scratch_size >= MAX_SCRATCH {
            return Err(declared
                .fault("wrong_size", &format!("has sources of {MAX_SCRATCH} bytes or more")));
        }
        let mut blank = vec![0; scratch_size];
        subject.blank(&mut blank);
        roots.parts.iter().for_each(|&(_, at, shape)| shape.blank(&mut blank[at..]));
        blank.truncate(blank.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        let label = match declared.way {
            Way::Scene => Label::Scene(declared.number as u8),
            _ => Label::Message(declared.number),
        };
        let (parts, blank, is_aside) = (roots.parts.into(), blank.into(), declared.after.is_some());
        let subject_size = subject.size();
        let named = (0..)
            .zip(V::SHAPE.fields())
            .filter(|(_, field)| names_of_view(&bounds, |name| name == field.0));
        let view_fields = named.fold(0, |bits, (index, _)| bits | 1u64.rotate_left(index));
        Ok(Bound {
            declared,
            key,
            subject,
            subject_size,
            label,
            plan,
            bounds,
            parts,
            view_fields,
            scratch_size,
            blank,
            is_aside,
        })
    }
}

/// Whether a packet names the whole view, or one of these fields of it.
pub(super) fn names_of_view(bounds: &Bounds, is_one: impl Fn(&str) -> bool) -> bool {
    bounds.named.iter().any(|path| {
        let mut names = path.split(['.', '[']);
        names.next() == Some("view") && names.next().is_none_or(&is_one)
    })
}

fn variant_of<M: Messages, V: View, R, C>(
    variant: &str,
    declared: &Declared<V, R, C>,
) -> Result<(u16, Shape)> {
    let found = M::CATALOG.iter().zip(M::SHAPES).find(|(info, _)| info.name == variant);
    found.map(|(info, &shape)| (info.sub, shape)).ok_or_else(|| {
        let what = format!("a variant for {}", declared.title());
        declared.line.unknown(
            "unknown_source",
            (variant, &what),
            M::CATALOG.iter().map(|info| info.name),
        )
    })
}

impl<V: View, R, C> Declared<V, R, C> {
    pub(super) fn title(&self) -> String {
        format!("the {} {:?}", self.way.noun(), self.name)
    }

    pub(super) fn fault(&self, code: &'static str, cause: &str) -> Error {
        self.line.fault(code, format!("{} {cause}", self.title()))
    }
}

impl<V: View, R, C> Bound<V, R, C> {
    pub(super) fn place_of(&self, part: Part) -> Option<usize> {
        self.parts.iter().find(|it| it.0 == part).map(|it| it.1)
    }

    /// The sources without which a robot could not follow it, or the server read it.
    pub(super) fn needs(&self) -> impl Iterator<Item = &str> {
        let Declared { way, subject, opens_round, follow, derived, number, .. } = self.declared;
        let has_view = opens_round || (way == Way::Scene && number != 0);
        let has_subject =
            matches!(subject, Subject::Event(_) | Subject::Action(_)) || follow.is_some();
        let is_needed = move |path: &&str| {
            let root = path.split('.').next().unwrap_or(path);
            let is_read = match self.subject.fields().any(|field| field.0 == root) {
                true if self.key == AUTOPLAY => root == "on" || way == Way::Message,
                true => has_subject && self.key != RESULT,
                false if root == "view" => has_view,
                false => follow.is_some() && !["table", "rules", "room", "seat"].contains(&root),
            };
            is_read && !self.is_aside && !derived.contains(path)
        };
        self.bounds.carried.iter().map(String::as_str).filter(is_needed)
    }

    /// Prepares zeroed scratch bytes for a packet that `chair` sent or was sent.
    pub(super) fn begin_reading(&self, chair: Chair, scratch: &mut [u8]) {
        scratch[..self.blank.len()].copy_from_slice(&self.blank);
        if let Some(at) = self.place_of(Part::Receiver) {
            chair.pack(&mut scratch[at..][..Chair::SIZE]);
        }
    }

    /// Lends it zeroed scratch bytes, on the stack.
    #[inline(always)]
    pub(super) fn with_scratch<T>(&self, run: impl FnOnce(&mut [u8]) -> T) -> T {
        with_scratch(self.scratch_size, run)
    }
}

#[inline(always)]
pub(super) fn with_scratch<T>(size: usize, run: impl FnOnce(&mut [u8]) -> T) -> T {
    #[inline(never)]
    fn large<const SIZE: usize, T>(run: impl FnOnce(&mut [u8]) -> T) -> T {
        run(&mut [0; SIZE])
    }
    match size {
        ..SMALL_SCRATCH => run(&mut [0; SMALL_SCRATCH]),
        SMALL_SCRATCH..MEDIUM_SCRATCH => large::<MEDIUM_SCRATCH, T>(run),
        _ => large::<MAX_SCRATCH, T>(run),
    }
}

/// The value with nothing in it.
pub(super) fn blank<T: Packed>() -> Result<T> {
    with_scratch(T::SIZE, |bytes| {
        T::SHAPE.blank(bytes);
        T::unpack(&bytes[..T::SIZE])
    })
}
