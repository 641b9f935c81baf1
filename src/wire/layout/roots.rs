//! The sources that a packet may name. They come from its subject and from [`Seen`], so no layout
//! can name what its receiver may not know.
//!
//! [`Seen`]: crate::game::wire::Seen

use super::fields::{Money, Node, RECEIVER, Sources};
use crate::codec::{Ending, Packed, ScoreKind, Shape, TableView};
use crate::game::RoomKind;
use crate::game::wire::{Line, RoomFacts};
use crate::{Chair, MAX_CHAIRS, Result, wire_struct};
use serde_json::Value;
use std::borrow::Cow;

wire_struct! {
    /// The subject of a result.
    pub(super) struct Scores {
        pub(super) ending: Ending,
        pub(super) cell_score: i64,
        pub(super) scores: [i64; MAX_CHAIRS],
        pub(super) revenues: [i64; MAX_CHAIRS],
        pub(super) kinds: [ScoreKind; MAX_CHAIRS],
    }

    /// The subject of autoplay, both ways.
    pub(super) struct Autoplay {
        pub(super) chair: Chair,
        pub(super) on: bool,
    }
}

/// What is packed into a packet's scratch bytes after its subject, if a field names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Receiver,
    View,
    Table,
    /// With its index among the layout's values.
    Value(usize),
}

type Fields = Vec<(Cow<'static, str>, Node)>;

pub(super) struct Roots<'a> {
    pub(super) room: &'a RoomFacts<'a>,
    pub(super) subject: Shape,
    /// None for a request, which has no view, table or values.
    pub(super) view: Option<Shape>,
    pub(super) values: &'a [(&'static str, Shape)],
    /// Each with its place and shape.
    pub(super) parts: Vec<(Part, usize, Shape)>,
}

impl Roots<'_> {
    /// How many scratch bytes the sources found so far take.
    pub(super) fn size(&self) -> usize {
        self.parts.last().map_or(self.subject.size(), |(_, at, shape)| at + shape.size())
    }

    fn part(&mut self, part: Part, shape: Shape) -> Node {
        let at = self.parts.iter().find(|it| it.0 == part).map(|it| it.1).unwrap_or_else(|| {
            let at = self.size();
            self.parts.push((part, at, shape));
            at
        });
        Node::packed(at, shape)
    }

    pub(super) fn subject_fields(&self) -> Fields {
        match Node::packed(0, self.subject).opened() {
            Node::Fields(fields) if self.subject == Scores::SHAPE => self.of_chairs(fields),
            Node::Fields(fields) => fields,
            _ => vec![("value".into(), Node::packed(0, self.subject))],
        }
    }

    /// The names that are not the subject's.
    pub(super) fn common_names(&self) -> impl Iterator<Item = &'static str> {
        let of_messages = ["view", "table"].into_iter().chain(self.values.iter().map(|it| it.0));
        of_messages.filter(|_| self.view.is_some()).chain(["seat", "room", "rules"])
    }

    /// Cuts the arrays of the table's own structs to the room's chairs, and marks their amounts.
    fn of_chairs(&self, fields: Fields) -> Fields {
        let marked = |(name, node): (Cow<'static, str>, Node)| {
            let money = match &*name {
                "scores" | "last_score" | "total_score" => Some(Money::Score),
                "revenues" => Some(Money::Revenue),
                "cell_score" => Some(Money::Cell),
                _ => None,
            };
            let node = if let Node::Packed { at, shape, .. } = node {
                Node::Packed { at, shape, money }
            } else {
                node
            };
            let Node::Items { items, .. } = node.clone().opened() else { return (name, node) };
            let item_of = |item: Node| match item.opened() {
                Node::Fields(fields) => Node::Fields(self.of_chairs(fields)),
                other => other,
            };
            let items = items.into_iter().take(self.room.chairs).map(item_of).collect();
            (name, Node::Items { items, count: None })
        };
        fields.into_iter().map(marked).collect()
    }

    fn table(&mut self) -> Node {
        const OFFERED: [&str; 7] =
            ["cell_score", "players", "left", "offline", "autoplay", "turn_left_ms", "tallies"];
        let Node::Fields(mut fields) = self.part(Part::Table, TableView::SHAPE).opened() else {
            unreachable!("a table's view is a struct")
        };
        fields.retain(|(name, _)| OFFERED.contains(&&**name));
        Node::Fields(self.of_chairs(fields))
    }

    fn rules(&self) -> Node {
        let number_of = |value: &Value| value.as_i64().or(value.as_bool().map(i64::from));
        let constant = |(key, value): (&String, &Value)| {
            Some((key.clone().into(), Node::Constant(number_of(value)?)))
        };
        Node::Fields(self.room.settings.iter().filter_map(constant).collect())
    }

    fn room(&self) -> Node {
        let RoomFacts { chairs, terms, .. } = *self.room;
        let facts = [
            ("chairs", chairs as i64),
            ("is_gold", (terms.kind == RoomKind::Gold).into()),
            ("is_private", terms.private.is_some().into()),
        ];
        Node::Fields(
            facts.into_iter().map(|(name, value)| (name.into(), Node::Constant(value))).collect(),
        )
    }

    pub(super) fn common(&mut self, name: &str) -> Option<Node> {
        let value = self.values.iter().position(|value| value.0 == name);
        Some(match (name, self.view, value) {
            (_, Some(_), Some(index)) => self.part(Part::Value(index), self.values[index].1),
            ("view", Some(view), _) => self.part(Part::View, view),
            ("table", Some(_), _) => self.table(),
            ("seat" | RECEIVER, ..) => self.part(Part::Receiver, Option::<Chair>::SHAPE),
            ("rules", ..) => self.rules(),
            ("room", ..) => self.room(),
            _ => return None,
        })
    }
}

impl Sources for Roots<'_> {
    fn find(&mut self, name: &str) -> Result<Node> {
        let own =
            self.subject_fields().into_iter().find(|field| field.0 == name && name != RECEIVER);
        own.map(|field| field.1).or_else(|| self.common(name)).ok_or_else(|| {
            let (own, roots) = (self.subject_fields(), Vec::from_iter(self.common_names()));
            // The likeliest slip is to leave out `view.` or `table.`.
            let has_it = |root: &&str| self.common(root).is_some_and(|it| it.field(name).is_ok());
            let whole = roots.iter().copied().find(has_it).map(|root| format!("{root}.{name}"));
            let known = match &whole {
                Some(whole) => vec![whole.as_str()],
                None => own.iter().map(|field| &*field.0).chain(roots).collect(),
            };
            Line::default().unknown("unknown_source", (name, "a source here"), known)
        })
    }
}
