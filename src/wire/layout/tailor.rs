//! Making a layout file's changes.

use super::declare::{Declared, Layout};
use crate::Result;
use crate::game::View;
use crate::game::wire::{ClientFacts, LayoutFile, Line, PacketChange, STATUS_FREE, Way};
use serde_json::Value;

const MAX_FACT_MS: f64 = 600_000.0;

pub(super) fn apply<V: View, R, C>(
    file: &LayoutFile,
    layout: &mut Layout<V, R, C>,
    client: &mut ClientFacts<V, R>,
) -> Result<()> {
    layout.pack = file.pack.unwrap_or(layout.pack);
    // Those were the stock client's.
    layout.packets.iter_mut().for_each(|packet| packet.size = None);
    layout.structs.splice(..0, file.structs.iter().cloned());
    file.packets.iter().try_for_each(|change| change_packet(change, layout))?;
    for (name, sub, line) in &file.ignored {
        let mut requests = layout.packets.iter().filter(|it| it.way == Way::Request);
        if let Some(read) = requests.find(|it| it.number == *sub && !it.is_absent) {
            let cause = format!("{} and the ignored {name} both have the sub {sub}", read.title());
            return Err(line.fault("same_number", cause));
        }
    }
    file.facts.iter().try_for_each(|(key, value, line)| set_fact(key, value, *line, layout, client))
}

impl<V: View, R, C> Declared<V, R, C> {
    fn is_in_header_as(&self, name: &str) -> bool {
        !name.is_empty() && self.in_header.iter().any(|it| it.eq_ignore_ascii_case(name))
    }
}

fn change_packet<V: View, R, C>(change: &PacketChange, layout: &mut Layout<V, R, C>) -> Result<()> {
    let &PacketChange { way, ref name, line, .. } = change;
    let refuse =
        |cause: &str| Err(line.fault("bad_value", format!("the {} {name:?} {cause}", way.noun())));
    let find = |name: &str| {
        let is_own = |it: &Declared<V, R, C>| it.way == way && it.after.is_none();
        layout.packets.iter().position(|it| is_own(it) && it.name == name).ok_or_else(|| {
            let own = || layout.packets.iter().filter(|it| is_own(it));
            let what = format!("a {} of this wire", way.noun());
            match own().find(|it| it.is_in_header_as(name)) {
                Some(meant) => {
                    let cause = format!("{name:?} is the header's name; write {:?}", meant.name);
                    line.fault("unknown_key", cause)
                }
                None => line.unknown("unknown_key", (name, &what), own().map(|it| &*it.name)),
            }
        })
    };
    let index = match (&change.after, change.number) {
        (None, _) => find(name)?,
        (Some(_), _) if find(name).is_ok() => {
            return refuse("is built in, so it cannot have \"after\"");
        }
        (Some(_), None) => return refuse("is new, so it needs a \"sub\""),
        (Some(after), Some(sub)) => {
            let leader = find(after)?;
            let is_follower = |it: &&Declared<V, R, C>| it.after.as_ref() == Some(after);
            let index = leader + 1 + layout.packets.iter().filter(is_follower).count();
            let new = Declared::new(way, name, sub, layout.packets[leader].subject);
            layout.packets.insert(index, Declared { after: Some(after.clone()), ..new });
            index
        }
    };
    let packet = &mut layout.packets[index];
    let number = change.number.unwrap_or(packet.number);
    if way == Way::Scene
        && (number == u16::from(STATUS_FREE)) != (packet.number == u16::from(STATUS_FREE))
    {
        return refuse(
            "cannot have this status: a frame takes 0, and nothing else, for a table between rounds",
        );
    }
    (packet.line, packet.number, packet.is_absent) = (line, number, change.is_absent);
    (packet.pack, packet.size) = (change.pack, change.size);
    for (name, given) in packet.in_header.iter_mut().zip(&change.in_header) {
        given.iter().for_each(|given| name.clone_from(given));
    }
    if let Some(fields) = &change.fields {
        packet.fields.clone_from(fields);
    }
    Ok(())
}

fn set_fact<V: View, R, C>(
    key: &str,
    value: &Value,
    line: Line,
    layout: &mut Layout<V, R, C>,
    client: &mut ClientFacts<V, R>,
) -> Result<()> {
    let must_be = |what: &str| line.fault("bad_value", format!("{key:?} must be {what}"));
    let ms = || {
        let ms = value.as_f64().filter(|ms| ms.fract() == 0.0 && (0.0..=MAX_FACT_MS).contains(ms));
        ms.map(|ms| ms as u32)
            .ok_or_else(|| must_be(&format!("a whole number up to {MAX_FACT_MS}")))
    };
    match key {
        "backstop_ms" if *value == false => client.backstop_ms = None,
        "backstop_ms" => client.backstop_ms = Some(ms()?),
        "deal_ms" => client.deal_ms = ms()?,
        _ => {
            let switches = layout.switches.iter_mut().map(|(name, is_on)| (*name, is_on));
            let mut flags: Vec<_> = client.flags().into_iter().chain(switches).collect();
            let Some(flag) = flags.iter_mut().find(|flag| flag.0 == key) else {
                let known =
                    flags.iter().map(|flag| flag.0).chain(["backstop_ms", "deal_ms", "rules"]);
                return Err(line.unknown("unknown_key", (key, "a fact about this client"), known));
            };
            *flag.1 = value.as_bool().ok_or_else(|| must_be("true or false"))?;
        }
    }
    if key == "moves_first" && !client.moves_first {
        client.is_stranded_by = |_| false;
    }
    Ok(())
}
