//! Which of a header's structs and numbers are which of a wire's packets.

use super::header::Header;
use crate::module::{Packet, PacketKind, Wire};

pub struct Paired<'a> {
    pub kind: PacketKind,
    pub stock: &'a Packet,
    pub struct_name: Option<&'a str>,
    pub macro_name: Option<&'a str>,
}

impl Paired<'_> {
    pub fn is_absent(&self) -> bool {
        (self.struct_name, self.macro_name) == (None, None) && self.kind != PacketKind::Scene
    }
}

/// `wires` are all of the game's, since a fork may mix their names.
pub fn pair<'a>(header: &'a Header, wire: &'a Wire, wires: &'a [Wire]) -> Vec<Paired<'a>> {
    let is_struct = |name: &str| header.unit.record(name).is_some();
    let is_number = |name: &str| header.number(name).is_some();
    let by_stock_name = |(kind, stock): (PacketKind, &'a Packet)| {
        let is_sure = |name: &&str| goes_this_way(name, kind) && header.is_in_use(name);
        let struct_name = Some(&*stock.struct_name).filter(|it| is_struct(it)).filter(is_sure);
        let macro_name = Some(&*stock.macro_name).filter(|it| is_number(it)).filter(is_sure);
        Paired { kind, stock, struct_name, macro_name }
    };
    let mut all: Vec<_> = wire.all_packets().map(by_stock_name).collect();
    let (structs, numbers) = (header.structs(), header.numbers());
    for index in 0..all.len() {
        let Paired { kind, stock, mut struct_name, mut macro_name } = all[index];
        let is_free = |name: &&str| {
            let has_it = |it: &Paired<'_>| [it.struct_name, it.macro_name].contains(&Some(name));
            // Packets that share a number in the stock header share it in a fork's.
            let is_rival = |it: &Paired<'_>| it.kind == kind && it.stock.number != stock.number;
            !all.iter().any(|it| is_rival(it) && has_it(it))
        };
        let kin = wires.iter().flat_map(|it| it.packets(kind)).filter(|it| it.name == stock.name);
        let known = [stock].into_iter().chain(kin).flat_map(|it| [&it.struct_name, &it.macro_name]);
        let keys: Vec<_> = known.filter(|it| !it.is_empty()).map(|it| key(it)).collect();
        let likeliest = |names: &mut dyn Iterator<Item = &'a str>| {
            let ranked = names.filter(is_free).filter_map(|name| {
                let order = keys.iter().position(|it| *it == key(name))?;
                Some((!header.is_in_use(name), !goes_this_way(name, kind), order, name))
            });
            ranked.min().map(|it| it.3)
        };
        let pairs = || header.pairs().filter(|it| is_number(it.0) && goes_this_way(it.0, kind));
        macro_name = macro_name.or_else(|| likeliest(&mut numbers.iter().copied()));
        let in_old_code =
            pairs().filter(|it| Some(it.0) == macro_name).map(|it| it.1).find(is_free);
        struct_name = match (stock.struct_name.is_empty(), stock.fields.is_empty()) {
            (false, _) => {
                struct_name.or(in_old_code).or_else(|| likeliest(&mut structs.iter().copied()))
            }
            // Only its use shows that a packet with no data has gained some.
            (true, true) => in_old_code.filter(|name| goes_this_way(name, kind)),
            (true, false) => None,
        };
        macro_name = macro_name.or_else(|| {
            pairs().filter(|it| Some(it.1) == struct_name).map(|it| it.0).find(is_free)
        });
        if struct_name.is_none() && !stock.struct_name.is_empty() {
            // What is left of a feature that was taken out.
            macro_name = macro_name.filter(|name| header.is_in_use(name));
        }
        all[index] = Paired { kind, stock, struct_name, macro_name };
    }
    all
}

/// Whether a name does not belong to the other side.
fn goes_this_way(name: &str, kind: PacketKind) -> bool {
    let others: &[&str] = match kind {
        PacketKind::Message => &["CMD_C_", "SUB_C_"],
        PacketKind::Request => &["CMD_S_", "SUB_S_"],
        PacketKind::Scene => &["CMD_C_", "SUB_"],
    };
    !others.iter().any(|prefix| name.starts_with(prefix))
}

/// The same for `CMD_S_GameEnd` and `SUB_S_GAME_END`.
fn key(name: &str) -> String {
    let bare = name.strip_prefix("CMD_").or(name.strip_prefix("SUB_")).unwrap_or(name);
    bare.replace('_', "").to_lowercase()
}
