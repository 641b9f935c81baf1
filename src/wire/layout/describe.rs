//! A layout, and a packet read through it, as JSON for tools.

use super::bound::{Binder, Bound};
use super::compiled::{Compiled, shapes_of};
use super::fields::{Item, Node, Record};
use crate::Result;
use crate::codec::{Packed, Shape};
use crate::game::View;
use crate::game::wire::{RoomFacts, Way};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

pub(super) fn layout<V: View, R, C>(layout: &Compiled<V, R, C>, room: &RoomFacts<'_>) -> Value {
    let values = shapes_of(&layout.values);
    let binder = Binder { room, pack: layout.pack, structs: &layout.structs, values: &values };
    let mut roots = binder.roots::<V>(Way::Message, <()>::SHAPE);
    let names: Vec<_> = roots.common_names().collect();
    let common = names.into_iter().filter_map(|name| Some((name, roots.common(name)?)));
    let texts =
        |fields: &[(String, _)]| fields.iter().map(|field| field.0.trim()).collect::<Value>();
    // The first of a name is the one in force.
    let structs: Map<_, _> =
        layout.structs.iter().rev().map(|it| (it.0.clone(), texts(&it.1))).collect();
    let switches: Map<_, _> = layout.switches.iter().map(|it| (it.0.into(), it.1.into())).collect();
    let mut whole = json!({ "sources": sources(common), "structs": structs, "client": switches, "pack": layout.pack });
    for way in Way::ALL {
        let mut packets: Vec<_> = layout.all().filter(|it| it.declared.way == way).collect();
        packets.sort_by_key(|it| it.declared.number);
        whole[way.plural()] = packets.into_iter().map(|it| declaration(it, &binder)).collect();
    }
    let file = room.tailoring.file.as_deref();
    let ignored = file.iter().flat_map(|file| &file.ignored);
    whole["ignored"] = ignored.map(|(name, sub, _)| (name.clone(), *sub)).collect();
    whole["custom_rule"] = file.is_none_or(|file| !file.skips_custom_rule).into();
    whole["robots"] = layout.has_robots.into();
    whole["fingerprint"] = fingerprint(layout).into();
    whole
}

/// Of all that a client has built in, and of no source. Modules are compiled with it.
fn fingerprint<V: View, R, C>(layout: &Compiled<V, R, C>) -> String {
    let line = |bound: &Bound<V, R, C>| format!("{}: {}\n", bound.declared.title(), outline(bound));
    let mut lines: Vec<_> = layout.all().map(line).collect();
    lines.sort();
    Sha256::digest(lines.concat())[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn declaration<V: View, R, C>(bound: &Bound<V, R, C>, binder: &Binder<'_>) -> Value {
    let declared = &bound.declared;
    let own = binder.roots::<V>(declared.way, bound.subject).subject_fields();
    json!({
        "name": declared.name,
        declared.way.number_key(): declared.number,
        "struct": declared.in_header[0],
        "macro": declared.in_header[1],
        "after": declared.after,
        "pack": declared.pack.unwrap_or(binder.pack),
        "size": bound.plan.record.size,
        "least_size": bound.plan.least_size,
        "fields": fields(&bound.plan.record),
        "sources": sources(own.iter().map(|(name, node)| (&**name, node.clone()))),
        "robots_need": bound.needs().collect::<Value>(),
    })
}

fn fields(record: &Record) -> Value {
    let described = record.members.iter().map(|member| {
        let field = &member.field;
        let mut whole = json!({
            "name": field.name,
            "dims": field.dims,
            "is_tail": field.is_tail,
            "offset": member.offset,
            "size": member.item.size(&field.dims),
            "source": field.source,
            "text": field.text,
        });
        match &member.item {
            Item::Scalar(scalar) => whole["type"] = scalar.to_string().into(),
            Item::Record(inner) => {
                (whole["type"], whole["fields"]) = (field.type_name.clone().into(), fields(inner))
            }
        }
        whole
    });
    described.collect()
}

/// Each number, or array of numbers, that these roots lead to.
fn sources<'a>(roots: impl Iterator<Item = (&'a str, Node)>) -> Value {
    let mut all = Vec::new();
    roots.for_each(|(name, node)| list_sources(name.into(), String::new(), node, &mut all));
    all.into()
}

fn list_sources(name: String, dims: String, node: Node, all: &mut Vec<Value>) {
    let (kind, is_money) = match node.opened() {
        Node::Fields(fields) => {
            return fields.into_iter().for_each(|(field, node)| {
                list_sources(format!("{name}.{field}"), dims.clone(), node, all)
            });
        }
        Node::Items { items, count } => {
            let dims =
                format!("{dims}[{}{}]", if count.is_some() { ".." } else { "" }, items.len());
            return items
                .into_iter()
                .take(1)
                .for_each(|item| list_sources(name.clone(), dims.clone(), item, all));
        }
        Node::Maybe { value, .. } => return list_sources(name, dims, *value, all),
        Node::Packed { shape, money, .. } => (type_of(shape), money.is_some()),
        _ => ("constant".into(), false),
    };
    all.push(json!({ "name": name, "type": kind + &dims, "is_money": is_money }));
}

fn type_of(shape: Shape) -> String {
    match shape {
        Shape::Unsigned(size) => format!("u{}", 8 * size),
        Shape::Signed(size) => format!("i{}", 8 * size),
        Shape::Flag => "flag".into(),
        Shape::Card => "card".into(),
        Shape::Chairs => "chairs".into(),
        Shape::Enum(variants) => format!(
            "{{{}}}",
            variants.iter().map(|it| snake_case(it.0)).collect::<Vec<_>>().join("|")
        ),
        _ => "chair".into(),
    }
}

fn snake_case(name: &str) -> String {
    let word = |(index, letter): (usize, char)| {
        (index > 0 && letter.is_uppercase()).then_some('_').into_iter().chain(letter.to_lowercase())
    };
    name.chars().enumerate().flat_map(word).collect()
}

/// All that a client has built in of a packet: its number, its size, and each field's place, type and name.
pub(super) fn outline<V: View, R, C>(bound: &Bound<V, R, C>) -> String {
    fn of(record: &Record) -> String {
        let members = record.members.iter().map(|member| {
            let item = match &member.item {
                Item::Scalar(scalar) => scalar.to_string(),
                Item::Record(inner) => format!("{{{}}}", of(inner)),
            };
            let dims: String =
                member.field.dims.iter().map(|length| format!("[{length}]")).collect();
            format!(
                "{} {item} {}{dims}{}",
                member.offset,
                member.field.name,
                if member.field.is_tail { " as used" } else { "" }
            )
        });
        members.collect::<Vec<_>>().join(", ")
    }
    let (declared, record) = (&bound.declared, &bound.plan.record);
    format!(
        "{} {}, {} bytes: {}",
        declared.way.number_key(),
        declared.number,
        record.size,
        of(record)
    )
}

pub(super) fn packet<V: View, R, C>(bound: &Bound<V, R, C>, data: &[u8]) -> Result<Value> {
    let (name, plan) = (&bound.declared.name, &bound.plan);
    let tail_items = plan.check_size(name, data)?;
    let fields = plan.record.members.iter().map(|member| {
        let (field, mut dims) = (&member.field, member.field.dims.clone());
        if field.is_tail {
            dims[0] = tail_items;
        }
        let value = value_of(&member.item, &dims, &data[member.offset..]);
        json!({ "name": field.name, "offset": member.offset, "source": field.source, "value": value })
    });
    Ok(json!({ "name": name, "fields": fields.collect::<Value>() }))
}

fn value_of(item: &Item, dims: &[usize], bytes: &[u8]) -> Value {
    match (dims.split_first(), item) {
        (Some((&length, inner)), _) => (0..length)
            .map(|index| value_of(item, inner, &bytes[index * item.size(inner)..]))
            .collect(),
        (None, Item::Scalar(scalar)) => {
            scalar.load_real(bytes).map_or_else(|| json!(scalar.load(bytes)), Value::from)
        }
        (None, Item::Record(record)) => {
            let members = record.members.iter();
            members
                .map(|it| {
                    (it.field.name.clone(), value_of(&it.item, &it.field.dims, &bytes[it.offset..]))
                })
                .collect()
        }
    }
}
