//! A wire's packets as tables of offsets.

use crate::columns::columns;
use crate::module::{Field, Packet, PacketKind, Source, Wire, brackets};
use serde_json::Value;

pub fn whole(wire: &Wire) -> String {
    let facts = wire.client.iter().map(|(key, value)| vec![key.clone(), value.to_string()]);
    let head = format!(
        "The {} wire holds scores up to {}, and cell scores up to {}.\n\nIts client\n{}",
        wire.name,
        wire.score_limit,
        wire.cell_score_limit,
        columns(&facts.collect::<Vec<_>>(), 2)
    );
    let packets = wire.all_packets().map(|(kind, packet)| table(kind, packet, None));
    let ignored =
        wire.ignored.iter().map(|(name, sub)| format!("request {name}, sub {sub}: ignored"));
    [head].into_iter().chain(packets).chain(ignored).collect::<Vec<_>>().join("\n\n")
}

/// One packet, and all that a layout file may put in it.
pub fn one(wire: &Wire, kind: PacketKind, packet: &Packet) -> String {
    let is_own = |source: &Source| packet.sources.iter().any(|own| own.name == source.name);
    let shared = wire.sources.iter().filter(|it| kind != PacketKind::Request && !is_own(it));
    let row = |source: &Source| vec![source.name.clone(), source.kind.clone()];
    let sources: Vec<_> = packet.sources.iter().chain(shared).map(row).collect();
    match sources.is_empty() {
        true => table(kind, packet, None),
        false => format!("{}\n\nIt may name\n{}", table(kind, packet, None), columns(&sources, 2)),
    }
}

/// `decoded` is the module's reading of a captured packet.
pub fn table(kind: PacketKind, packet: &Packet, decoded: Option<&Value>) -> String {
    let Packet { name, number, size, least_size, .. } = packet;
    let least = if least_size < size { format!("{least_size} to ") } else { String::new() };
    let mut rows = Vec::new();
    for (index, field) in packet.fields.iter().enumerate() {
        add_rows(field, "", 0, &mut rows);
        if let Some(decoded) = decoded {
            rows.truncate(index + 1);
            rows[index].push(value(&decoded["fields"][index]["value"], field));
        }
    }
    let head = format!("{kind} {name}, {} {number}, {least}{size} bytes", kind.number_key());
    let head = format!("{head}  {}", packet.struct_name).trim_end().to_owned();
    format!("{head}\n{}", columns(&rows, usize::MAX)).trim_end().into()
}

/// A struct's own fields follow it, at their offsets in its first item.
fn add_rows(field: &Field, owner: &str, start: usize, rows: &mut Vec<Vec<String>>) {
    let (name, offset) = (format!("{owner}{}", field.name), start + field.offset);
    let kind = format!("{}{}", field.kind, brackets(&field.dimensions, field.is_tail));
    // A mark's source is what follows its first `=`.
    let source = field.source.replacen('=', "==", 1);
    rows.push(vec![format!("{offset:4}"), kind, name.clone(), source]);
    let first = format!("{name}{}.", "[0]".repeat(field.dimensions.len()));
    field.fields.iter().for_each(|inner| add_rows(inner, &first, offset, rows));
}

/// Arrays of bytes are in hex, as cards are written.
fn value(read: &Value, field: &Field) -> String {
    let Value::Array(items) = read else { return read.to_string() };
    let item = |item: &Value| match item.as_u64() {
        Some(byte) if field.kind == "u8" => format!("{byte:02X}"),
        _ => value(item, field),
    };
    format!("[{}]", items.iter().map(item).collect::<Vec<_>>().join(" "))
}
