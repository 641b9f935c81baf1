//! Joins each field of a struct to its source, and checks that it can hold it.

use super::number::{Meaning, Number};
use super::ops::{Op, Slots};
use super::plan::Plan;
use super::record::{Item, Record};
use super::scalar::Scalar;
use super::source::{Money, Node, RECEIVER};
use super::text::{Field, Filling, Function, number};
use crate::codec::Shape;
use crate::game::wire::Line;
use crate::{Chair, Result};
use std::sync::Arc;

/// For one packet. The largest that a frame carries takes half as many.
const MAX_STEPS: usize = 32_768;

/// The sources that a packet's fields may name.
pub(in crate::wire::layout) trait Sources {
    fn find(&mut self, name: &str) -> Result<Node>;
}

/// What a packet's fields say of their sources.
#[derive(Default)]
pub(in crate::wire::layout) struct Bounds {
    /// The path of each source.
    pub(in crate::wire::layout) named: Vec<String>,
    /// Each source that a reader gets back, by its path.
    pub(in crate::wire::layout) carried: Vec<String>,
    /// Sources that never fill their type, each with the most that it has.
    pub(in crate::wire::layout) narrowed: Vec<(String, i128)>,
    pub(in crate::wire::layout) score_limit: Option<i64>,
    pub(in crate::wire::layout) cell_limit: Option<i64>,
}

pub(in crate::wire::layout) struct Compiler<'a> {
    sources: &'a mut dyn Sources,
    chairs: usize,
    /// What an amount in a double is divided by, unless its field says.
    scale: u32,
    /// What the wire's author knows. Only they may give a source less room than its type.
    known: Option<&'a [(String, i128)]>,
    bounds: Bounds,
    /// The places of the counts that have a field.
    counted: Vec<usize>,
    marks: Vec<(usize, u8)>,
    tail: Option<(Slots, usize)>,
    steps: usize,
}

/// A field, or a part of its array, to be filled.
#[derive(Clone, Copy)]
struct Target<'a> {
    field: &'a Field,
    name: &'a Arc<str>,
    /// Its source's path, from outside any struct.
    path: &'a str,
    item: &'a Item,
    dims: &'a [usize],
    to: usize,
}

impl Target<'_> {
    fn stride(&self) -> usize {
        self.item.size(&self.dims[1..])
    }

    fn nth(self, index: usize) -> Self {
        Self { dims: &self.dims[1..], to: self.to + index * self.stride(), ..self }
    }

    fn slots(&self, stride: usize, most: usize) -> Slots {
        Slots { field: Arc::clone(self.name), to: self.to, stride, most }
    }
}

impl<'a> Compiler<'a> {
    pub(in crate::wire::layout) fn new(
        sources: &'a mut dyn Sources,
        chairs: usize,
        scale: u32,
        known: Option<&'a [(String, i128)]>,
    ) -> Self {
        let (bounds, counted, marks) = Default::default();
        Self { sources, chairs, scale, known, bounds, counted, marks, tail: None, steps: 0 }
    }

    pub(in crate::wire::layout) fn plan(mut self, record: Record) -> Result<(Plan, Bounds)> {
        let mut ops = Vec::new();
        self.record(&record, None, 0, &mut ops)?;
        let tail = record.members.last().filter(|member| member.field.is_tail);
        // As `sizeof(message) - sizeof(message.cards)` has it.
        let least_size = record.size - tail.map_or(0, |tail| tail.item.size(&tail.field.dims));
        let plan = Plan::new(record, least_size, self.tail, self.marks, ops);
        Ok((plan, self.bounds))
    }

    /// `scope` is the item that fills a struct inside the packet, with its path.
    fn record(
        &mut self,
        record: &Record,
        scope: Option<(&Node, &str)>,
        to: usize,
        ops: &mut Vec<Op>,
    ) -> Result<()> {
        let mut members: Vec<_> = record.members.iter().collect();
        // A reader needs counts before their lists, and a chair before the item that it names.
        members.sort_by_key(|member| match &member.field.filling {
            Filling::Named(named) if named.path.contains('[') => 2,
            Filling::Named(named) if named.function == Some(Function::Count) => 0,
            _ => 1,
        });
        for member in members {
            let field = &member.field;
            let (node, path) = match field.filling {
                Filling::Constant(constant) | Filling::Mark(constant) => {
                    (Node::Constant(constant), String::new())
                }
                Filling::Named(ref named) => {
                    let found = self.source(&named.path, named.function, scope);
                    let node = found.map_err(|cause| field.source_fault(&cause))?;
                    let outer = scope.map(|(_, path)| format!("{path}.")).unwrap_or_default();
                    let path = outer + &named.path;
                    let is_carried =
                        !matches!(named.function, Some(Function::Count | Function::Sum));
                    if is_carried && matches!(member.item, Item::Scalar(_)) {
                        note(path.split('[').next().unwrap_or(&path), &mut self.bounds.carried);
                    }
                    (node, path)
                }
            };
            let (name, item, to) = (&Arc::from(&*field.name), &member.item, to + member.offset);
            let target = Target { field, name, path: &path, item, dims: &field.dims, to };
            if field.is_tail {
                self.tail(node, target, ops)?
            } else {
                self.fill(node, target, ops)?
            }
        }
        Ok(())
    }

    fn source(
        &mut self,
        path: &str,
        function: Option<Function>,
        scope: Option<(&Node, &str)>,
    ) -> Result<Node> {
        note(path, &mut self.bounds.named);
        let (root, mut rest) = first_name(path);
        let mut node = match scope.map(|(item, _)| item.clone().field(root)) {
            Some(inner) => inner.or_else(|cause| self.sources.find(root).or(Err(cause)))?,
            None => self.sources.find(root)?,
        };
        while !rest.is_empty() {
            if let Some((name, after)) = rest.strip_prefix('.').map(first_name) {
                (node, rest) = (node.field(name)?, after);
                continue;
            }
            let index = rest.strip_prefix('[').and_then(|it| it.split_once(']'));
            let stray = || Line::default().fault("bad_field", "its [ and ] do not match".into());
            let (index, after) = index.filter(|it| !it.0.contains('[')).ok_or_else(stray)?;
            let constant = number(index).map(|it| Ok(Node::Constant(it)));
            (node, rest) =
                (node.item(&constant.unwrap_or_else(|| self.source(index, None, scope))?)?, after);
        }
        match function {
            Some(function) => node.apply(function, self.chairs, || self.sources.find(RECEIVER)),
            None => Ok(node),
        }
    }

    fn fill(&mut self, node: Node, target: Target<'_>, ops: &mut Vec<Op>) -> Result<()> {
        let refuse = |cause| Err(target.field.fault("bad_field", cause));
        match (node.opened(), target.dims, target.item) {
            (Node::Constant(0), ..)
                if !matches!(target.field.filling, Filling::Mark(_)) && is_plain(target.field) => {}
            (Node::Choice { by, choices }, ..) => {
                for (index, node) in choices {
                    ops.push(when(by, (index, index), self.ops_of(node, target)?));
                }
            }
            (Node::Maybe { flag, value }, ..) => {
                ops.push(self.slots(target.slots(target.item.size(target.dims), 1), flag));
                ops.push(when(flag, (1, 1), self.ops_of(*value, target)?));
            }
            (Node::Packed { at, shape: Shape::Chairs, .. }, [_, ..], _) => {
                let items = (0..self.chairs).map(|chair| Node::Member { at, chair }).collect();
                self.fill(Node::Items { items, count: None }, target, ops)?;
            }
            (Node::Items { items, count }, &[room, ..], _) => {
                self.check_room(&items, count.is_some(), target)?;
                let most = room.min(items.len());
                ops.extend(
                    count.map(|count| self.slots(target.slots(target.stride(), most), count)),
                );
                for (index, item) in items.into_iter().take(room).enumerate() {
                    let inner = self.ops_of(item, target.nth(index))?;
                    // Unused slots are zero on both sides, so copies of them do no harm.
                    match count.filter(|_| !inner.iter().all(|op| matches!(op, Op::Copy { .. }))) {
                        Some(count) => ops.push(when(count, (index as u8 + 1, u8::MAX), inner)),
                        None => inner.into_iter().for_each(|op| push(op, ops)),
                    }
                }
            }
            (Node::Joined(lists), &[room], &Item::Scalar(scalar)) => {
                ops.push(self.joined(&lists, room, scalar, target)?)
            }
            (Node::Joined(_), ..) => return refuse("joined lists go into an array of one size"),
            (Node::Items { .. }, ..) => {
                return refuse("its source has several items, so it must be an array");
            }
            (single, &[room, ..], _) => {
                (0..room)
                    .try_for_each(|index| self.fill(single.clone(), target.nth(index), ops))?;
            }
            (node, [], Item::Record(record)) => {
                self.record(record, Some((&node, target.path)), target.to, ops)?
            }
            (node, [], &Item::Scalar(scalar)) => push(self.number(node, scalar, target)?, ops),
        }
        Ok(())
    }

    fn ops_of(&mut self, node: Node, target: Target<'_>) -> Result<Vec<Op>> {
        let mut ops = Vec::new();
        self.count_one(target.field)?;
        self.fill(node, target, &mut ops).map(|()| ops)
    }

    fn count_one(&mut self, field: &Field) -> Result<()> {
        self.steps += 1;
        match self.steps > MAX_STEPS {
            true => Err(field.fault("bad_field", "the packet takes too many steps to write")),
            false => Ok(()),
        }
    }

    fn slots(&self, slots: Slots, count: usize) -> Op {
        Op::Slots { slots, count, is_counted: self.counted.contains(&count) }
    }

    fn tail(&mut self, node: Node, target: Target<'_>, ops: &mut Vec<Op>) -> Result<()> {
        let Node::Items { items, count: Some(count) } = node.opened() else {
            let fixed = "only a List can go into [..], and this source's length is fixed";
            return Err(target.field.fault("bad_field", fixed));
        };
        self.check_room(&items, true, target)?;
        let (stride, most) = (target.stride(), target.dims[0].min(items.len()));
        for (index, item) in items.into_iter().take(most).enumerate() {
            let inner = self.ops_of(item, target.nth(index))?.into();
            ops.push(Op::InTail { offset: index * stride, ops: inner });
        }
        self.tail = Some((target.slots(stride, most), count));
        Ok(())
    }

    fn joined(
        &mut self,
        lists: &[Node],
        room: usize,
        scalar: Scalar,
        target: Target<'_>,
    ) -> Result<Op> {
        let list_of = |node: &Node| match *node {
            Node::Packed { at, shape: Shape::List(item, most), .. }
                if item.size() == scalar.size() && !scalar.is_real() =>
            {
                Some((at, most))
            }
            _ => None,
        };
        let misfit = || {
            target.field.fault("bad_field", "only lists whose items have its type can be joined")
        };
        let lists: Box<[(usize, usize)]> =
            lists.iter().map(list_of).collect::<Option<_>>().ok_or_else(misfit)?;
        let most: usize = lists.iter().map(|list| list.1).sum();
        self.check_bound(
            format!("joined({})", target.path),
            most as i128,
            room as i128,
            target.field,
        )?;
        Ok(Op::Joined { slots: target.slots(scalar.size(), room), lists })
    }

    fn check_room(&mut self, items: &[Node], is_list: bool, target: Target<'_>) -> Result<()> {
        let (most, room) = (items.len() as i128, target.dims[0] as i128);
        if !is_list && room < most {
            return Err(too_small(target.field, most));
        }
        self.check_bound(format!("count({})", target.path), most, room, target.field)
    }

    /// Refuses `room` for a source that may reach `most`, unless it is known to stay within it.
    fn check_bound(&mut self, source: String, most: i128, room: i128, field: &Field) -> Result<()> {
        if room >= most {
            return Ok(());
        }
        let Some(known) = self.known else {
            self.bounds.narrowed.push((source, room));
            return Ok(());
        };
        let most = known.iter().filter(|it| it.0 == source).map(|it| it.1).fold(most, i128::min);
        if room < most { Err(too_small(field, most)) } else { Ok(()) }
    }

    fn number(&mut self, node: Node, scalar: Scalar, target: Target<'_>) -> Result<Op> {
        let (field, to) = (target.field, target.to);
        self.count_one(field)?;
        let (named_codes, mut divisor) = match &field.filling {
            Filling::Named(named) => (&named.codes[..], named.divisor),
            _ => (&[][..], 1),
        };
        let terms = match node {
            Node::Constant(constant) => {
                return self.constant(constant, named_codes, divisor, scalar, target);
            }
            Node::Sum(terms) => terms,
            single => vec![single],
        };
        let no_number =
            || field.fault("bad_field", "its source is not a number; name a part of it");
        let places: Vec<_> =
            terms.iter().map(Meaning::of).collect::<Option<_>>().ok_or_else(no_number)?;
        let &(from, meaning) = places.first().ok_or_else(no_number)?;
        let codes = codes_of(meaning, named_codes, scalar, field)?;
        match terms[0] {
            Node::Packed { money: Some(money), .. } => {
                if divisor == 1 && scalar.is_real() {
                    divisor = self.scale.into();
                }
                self.limit(money, divisor, scalar, field)?;
            }
            Node::Count(at) => self.counted.push(at),
            _ if !named_codes.is_empty() && !meaning.variants().is_empty() => {}
            _ if places.len() == 1 && codes.is_empty() && is_copy(meaning, scalar) => {}
            // Such as a clock in seconds, of which its type says little.
            _ if divisor != 1 => {}
            _ => {
                // Any client takes an `int` to hold any number, and a rare one that does not fit is logged.
                let most = meaning.most(self.chairs).min(i32::MAX.into());
                self.check_bound(target.path.into(), most, scalar.range().1, field)?;
            }
        }
        let is_as_it_is = places.len() == 1 && codes.is_empty() && divisor == 1;
        Ok(match (meaning, scalar) {
            (Meaning::Flag, Scalar::Unsigned(1) | Scalar::Signed(1)) if is_as_it_is => {
                Op::Flag { from, to }
            }
            (Meaning::Flag | Meaning::Member(_), _) | (_, Scalar::Real(_)) => {
                number_op(target, &places, codes, divisor, scalar)
            }
            _ if is_as_it_is && is_copy(meaning, scalar) => {
                Op::Copy { from, to, length: scalar.size() }
            }
            _ => number_op(target, &places, codes, divisor, scalar),
        })
    }

    fn constant(
        &mut self,
        constant: i64,
        codes: &[(String, i64)],
        divisor: i64,
        scalar: Scalar,
        target: Target<'_>,
    ) -> Result<Op> {
        let (constant, divisor) = match codes.iter().find(|code| number(&code.0) == Some(constant))
        {
            Some(code) => (code.1, 1),
            None if scalar.is_real() => (constant, divisor),
            None => (constant / divisor, 1),
        };
        if !scalar.holds(constant.into()) {
            return Err(too_small(target.field, constant.into()));
        }
        let mut bytes = vec![0; scalar.size()];
        scalar.store(constant.into(), divisor, &mut bytes);
        if let Filling::Mark(_) = target.field.filling {
            self.marks.extend((target.to..).zip(bytes.iter().copied()));
        }
        Ok(Op::Constant { to: target.to, bytes: bytes.into() })
    }

    fn limit(&mut self, money: Money, divisor: i64, scalar: Scalar, field: &Field) -> Result<()> {
        let (least, most) = scalar.range();
        if money == Money::Score && least == 0 {
            return Err(field.fault("too_small", "a loss needs a type with a sign"));
        }
        if divisor != 1 && !scalar.is_real() {
            return Err(field.fault("too_small", "an amount that is divided needs a double"));
        }
        // A quotient is rounded, and must still be nearer to its own point than to the next.
        let most = i64::try_from(if divisor == 1 { most } else { most / 2 }).unwrap_or(i64::MAX);
        let limit = if money == Money::Cell {
            &mut self.bounds.cell_limit
        } else {
            &mut self.bounds.score_limit
        };
        *limit = Some(limit.map_or(most, |limit| limit.min(most)));
        Ok(())
    }
}

fn note(path: &str, paths: &mut Vec<String>) {
    if !paths.iter().any(|other| other == path) {
        paths.push(path.into());
    }
}

fn first_name(path: &str) -> (&str, &str) {
    path.split_at(path.find(['.', '[', ']']).unwrap_or(path.len()))
}

fn too_small(field: &Field, most: i128) -> crate::Error {
    field.fault("too_small", &format!("it must have room for {most}"))
}

/// Whether a field sends its source as it is.
fn is_plain(field: &Field) -> bool {
    !matches!(&field.filling, Filling::Named(named) if !named.codes.is_empty())
}

/// A byte is a byte, whatever its sign: clients keep cards and counts in `char`.
fn is_copy(meaning: Meaning, scalar: Scalar) -> bool {
    let own = meaning.scalar();
    own == scalar || (own.size() == scalar.size() && (own.size() == 1 || meaning == Meaning::Chair))
}

fn number_op(
    target: Target<'_>,
    places: &[(usize, Meaning)],
    codes: Vec<(i128, i128)>,
    divisor: i64,
    scalar: Scalar,
) -> Op {
    let (field, terms, meaning) =
        (Arc::clone(target.name), places.iter().map(|it| it.0).collect(), places[0].1);
    let (codes, to, range) = (codes.into(), target.to, scalar.range());
    Op::Number(Number { field, terms, meaning, codes, divisor, to, scalar, range })
}

/// A field's table of codes, with those that it leaves unsaid.
fn codes_of(
    meaning: Meaning,
    named: &[(String, i64)],
    scalar: Scalar,
    field: &Field,
) -> Result<Vec<(i128, i128)>> {
    let mut codes = Vec::new();
    for (name, code) in named {
        let unknown = || field.fault("unknown_source", &format!("its source is never {name:?}"));
        codes.push((meaning.value_named(name).ok_or_else(unknown)?, i128::from(*code)));
        if !scalar.holds((*code).into()) {
            return Err(too_small(field, (*code).into()));
        }
    }
    let none = i128::from(Chair::NONE);
    let unsaid = match (meaning, scalar) {
        (Meaning::Chair, Scalar::Unsigned(1)) => vec![(none, 0xFF)],
        (Meaning::Chair, Scalar::Signed(1)) => vec![(none, -1)],
        (Meaning::Chair, Scalar::Signed(2)) if !named.is_empty() => vec![(none, -1)],
        _ if named.is_empty() => Vec::new(),
        _ => meaning.variants().iter().map(|it| (it.1.into(), 0)).collect(),
    };
    for code in unsaid {
        if codes.iter().all(|said| said.0 != code.0) {
            codes.push(code);
        }
    }
    Ok(codes)
}

fn when(by: usize, is: (u8, u8), ops: Vec<Op>) -> Op {
    Op::When { by, is, ops: ops.into() }
}

/// Adds a move, or makes the last copy longer.
fn push(op: Op, ops: &mut Vec<Op>) {
    match (ops.last_mut(), op) {
        (
            Some(Op::Copy { from, to, length }),
            Op::Copy { from: next, to: next_to, length: more },
        ) if (*from + *length, *to + *length) == (next, next_to) => *length += more,
        (_, op) => ops.push(op),
    }
}
