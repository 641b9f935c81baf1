//! What a client can say or be told that its wire has no packet for.

use super::header::Header;
use crate::module::{Packet, PacketKind, Wire};

/// Ways of play that a layout cannot add, with the words that forks name them by.
const FLOWS: [(&str, &[&str]); 4] = [
    ("doubling (加倍)", &["DOUBLE", "MULTIPLE", "JIABEI", "JIA_BEI", "ADD_TIMES", "ADDTIMES"]),
    ("grabbing the bank (抢地主)", &["SNATCH", "ROB", "ROD", "CALL_BANKER", "GRAB", "QIANG"]),
    ("open hands (明牌)", &["BRIGHT", "MING", "MINGPAI", "SHOW_CARD", "VALID_CARD"]),
    ("wild cards (癞子)", &["MAGIC", "LAIZI", "LAI_ZI", "ROGUISH", "WILD"]),
];

pub fn flow_of(name: &str) -> Option<&'static str> {
    let words = format!("_{name}_");
    let has = |word: &&str| words.contains(&format!("_{word}_"));
    FLOWS.iter().find(|flow| flow.1.iter().any(has)).map(|flow| flow.0)
}

/// The header's numbers that are in use, and not among `taken`.
pub fn spare_numbers<'a>(header: &'a Header, taken: &[&str]) -> Vec<&'a str> {
    let is_spare = |name: &&str| !taken.contains(name) && header.is_in_use(name);
    let mut spare: Vec<_> = header.numbers().into_iter().filter(is_spare).collect();
    spare.sort_by_key(|name| header.number(name));
    spare
}

/// A line for each flow that these numbers belong to.
pub fn other_flows(spare: &[&str]) -> Vec<String> {
    let line = |&(flow, _): &(&str, _)| {
        let names: Vec<_> = spare.iter().copied().filter(|it| flow_of(it) == Some(flow)).collect();
        (!names.is_empty()).then(|| {
            format!("The client has {flow}, which no layout can add: {}.", names.join(", "))
        })
    };
    FLOWS.iter().filter_map(line).collect()
}

pub fn lacked_packets<'a>(all: impl Iterator<Item = (PacketKind, &'a Packet)>) -> Option<String> {
    let names: Vec<_> = all.map(|(kind, packet)| format!("the {kind} {}", packet.name)).collect();
    (!names.is_empty()).then(|| format!("The client lacks {}.", names.join(", ")))
}

/// What the operator should know of all that `wire` leaves out of the header, and of `stock`.
pub fn notes(header: &Header, wire: &Wire, stock: &Wire) -> Vec<String> {
    let taken: Vec<_> = wire.all_packets().map(|it| &*it.1.macro_name).collect();
    let spare = spare_numbers(header, &taken);
    let is_ignored =
        |name: &str| wire.ignored.values().any(|&sub| header.number(name) == Some(sub.into()));
    let line = |start: &str, is_listed: &dyn Fn(&str) -> bool, end: &str| {
        let names: Vec<_> = spare.iter().copied().filter(|name| is_listed(name)).collect();
        (!names.is_empty()).then(|| format!("{start} {}.{end}", names.join(", ")))
    };
    let is_lacked = |it: &(_, &Packet)| wire.packets(it.0).iter().all(|own| own.name != it.1.name);
    let lines = [
        lacked_packets(stock.all_packets().filter(is_lacked)),
        line("The module never sends", &|it| it.starts_with("SUB_S_"), ""),
        line("The module ignores", &|it| it.starts_with("SUB_C_") && is_ignored(it), ""),
        line(
            "The wire does not read",
            &|it| it.starts_with("SUB_C_") && !is_ignored(it),
            " A client that sends one is dropped.",
        ),
    ];
    other_flows(&spare)
        .into_iter()
        .chain(lines.into_iter().flatten())
        .chain(unchecked(wire, stock))
        .collect()
}

/// A line for each packet that the layout file has left without a name to check it by.
fn unchecked<'a>(wire: &'a Wire, stock: &'a Wire) -> impl Iterator<Item = String> {
    wire.all_packets().filter_map(|(kind, own)| {
        let stock = stock.packets(kind).iter().find(|it| it.name == own.name);
        let is_lost = |name: fn(&Packet) -> &str| {
            name(own).is_empty() && stock.is_none_or(|it| !name(it).is_empty())
        };
        let lacks_struct = is_lost(|it| &it.struct_name) && !own.fields.is_empty();
        (lacks_struct || is_lost(|it| &it.macro_name)).then(|| {
            format!(
                "To have the {kind} {} checked, give it a \"struct\" and a \"macro\".",
                own.name
            )
        })
    })
}
