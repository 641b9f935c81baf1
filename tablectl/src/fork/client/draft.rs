//! A layout file, from the ways in which a header differs from a wire. A `?` marks each thing that
//! only the operator can know.

use super::compare::{check_struct, is_free_scene};
use super::fields::{Fields, quoted};
use super::flows::{flow_of, lacked_packets, other_flows, spare_numbers};
use super::header::Header;
use super::json_text::{Entry, block, section};
use super::pairing::{Paired, pair};
use super::placing;
use crate::module::{Field, PacketKind, Wire};
use anyhow::Result;

const INTRODUCTION: &str = "\
// Drafted by `tablectl fork`, which leaves it alone from now on. Replace each ?, and run that again.
// A field takes a source, or 0 to send zeros. `tablectl wire --game GAME --wire WIRE --message NAME` lists the sources.
";

pub struct Draft {
    pub text: String,
    /// Each `?`, in words.
    pub open: Vec<String>,
    pub flows: Vec<String>,
}

pub struct Drafter<'a> {
    header: &'a Header,
    wire: &'a Wire,
    /// All of the game's.
    wires: &'a [Wire],
    fields: Fields,
    open: Vec<String>,
}

impl<'a> Drafter<'a> {
    pub fn new(header: &'a Header, wire: &'a Wire, wires: &'a [Wire]) -> Self {
        Self { header, wire, wires, fields: Fields::default(), open: Vec::new() }
    }

    /// None if the wire fits as it is. `misreading` is the fault of the frame's custom rule.
    pub fn draft(mut self, game: &str, misreading: Option<&str>) -> Result<Option<Draft>> {
        let paired = pair(self.header, self.wire, self.wires);
        let taken: Vec<_> = paired.iter().filter_map(|it| it.macro_name).collect();
        let spare = spare_numbers(self.header, &taken);
        let mut changes = Vec::new();
        for kind in PacketKind::ALL {
            let packets = paired.iter().filter(|it| it.kind == kind).map(|it| self.packet(it));
            let packets: Vec<_> = packets.filter_map(Result::transpose).collect::<Result<_>>()?;
            changes.extend(section(&format!("{kind}s"), &packets));
        }
        changes.extend(section("structs", &self.fields.structs()));
        let requests = spare.iter().filter(|name| name.starts_with("SUB_C_"));
        let ignored: Vec<_> = requests.map(|name| self.unread_request(name)).collect();
        changes.extend(section("ignored", &ignored));
        changes.extend(misreading.map(|fault| self.custom_rule(fault)));
        if changes.is_empty() {
            return Ok(None);
        }
        changes[0].comments = self.unsent_messages(&spare);
        let names = [("game", game), ("wire", &self.wire.name)];
        let names = names.map(|(key, name)| Entry::new(format!("{key:?}: {name:?}")));
        changes.splice(..0, names);
        let introduction = INTRODUCTION.replace("GAME", game).replace("WIRE", &self.wire.name);
        // The mark and the line ends are for Notepad.
        let text =
            format!("\u{feff}{introduction}{}\n", block("{", &changes, "}")).replace('\n', "\r\n");
        let lacked = paired.iter().filter(|it| it.is_absent()).map(|it| (it.kind, it.stock));
        let flows = other_flows(&spare).into_iter().chain(lacked_packets(lacked)).collect();
        Ok(Some(Draft { text, open: self.fields.unplaced().chain(self.open).collect(), flows }))
    }

    fn packet(&mut self, paired: &Paired<'_>) -> Result<Option<Entry>> {
        let &Paired { kind, stock, struct_name, macro_name } = paired;
        let (title, key) = (format!("the {kind} {}", stock.name), kind.number_key());
        if paired.is_absent() {
            let entry = Entry::new(format!("{:?}: {{ \"absent\": true }}", stock.name));
            return Ok(Some(entry.saying(format!("This client has no {}.", stock.macro_name))));
        }
        let (mut keys, mut entry) = (Vec::new(), Entry::default());
        match macro_name.and_then(|name| Some((name, self.header.number(name)?))) {
            _ if is_free_scene(kind, stock) => {}
            Some((name, number)) => {
                let is_moved = number != i64::from(stock.number);
                keys.extend(is_moved.then(|| format!("{key:?}: {number}")));
                if name != stock.macro_name && (is_moved || !stock.macro_name.is_empty()) {
                    keys.push(format!("\"macro\": {name:?}"));
                }
            }
            None if stock.macro_name.is_empty() => {}
            None => {
                self.open.push(format!("the number of {title}"));
                keys.push(format!("{key:?}: \"?\", \"macro\": \"?\""));
                entry = entry.saying(format!("The header has no {}.", stock.macro_name));
            }
        }
        match struct_name {
            Some(name) => {
                keys.extend((name != stock.struct_name).then(|| format!("\"struct\": {name:?}")));
                keys.extend(self.shape(paired, name, &mut entry)?);
            }
            None if stock.struct_name.is_empty() => {}
            None => {
                self.open.push(format!("the struct of {title}"));
                let fields = stock.fields.iter().map(|it| Entry::new(format!("{:?}", it.text)));
                let fields = block("\"fields\": [", &fields.collect::<Vec<_>>(), "]");
                keys.push(format!("\"struct\": \"?\", {fields}"));
                let lack =
                    format!("The header has no {}. These are its fields.", stock.struct_name);
                entry = entry.saying(lack);
            }
        }
        entry.text = format!("{:?}: {{ {} }}", stock.name, keys.join(", "));
        Ok((!keys.is_empty()).then_some(entry))
    }

    /// The keys that give a packet this struct's fields, unless it has them.
    fn shape(&mut self, of: &Paired<'_>, name: &str, entry: &mut Entry) -> Result<Option<String>> {
        let (unit, stock) = (&self.header.unit, of.stock);
        let Some(record) = unit.record(name) else { return Ok(None) };
        let own = unit.layout(record)?;
        let is_alike = check_struct(self.header, name, stock).fault.is_none()
            && own.fields.len() == stock.fields.len();
        let was_cut = stock.fields.last().is_some_and(|field| field.is_tail);
        let ends_in_array = own.fields.last().is_some_and(|field| !field.dimensions.is_empty());
        let is_cut = ends_in_array && self.header.is_cut(name).unwrap_or(was_cut);
        if is_alike && is_cut == was_cut {
            return Ok(None);
        }
        let (mut fields, mut placed) = (Vec::new(), Vec::new());
        for (index, field) in own.fields.iter().enumerate() {
            let precedent = match stock.fields.get(index).filter(|_| is_alike) {
                Some(same) => Some((same.source.clone(), same)),
                None => placing::in_packet(field, (of.kind, stock), self.wire, self.wires),
            };
            let is_tail = is_cut && index + 1 == own.fields.len();
            fields.push(self.fields.entry(name, (field, is_tail), precedent.as_ref()));
            placed.extend(precedent);
        }
        let is_spare = |field: &&Field| {
            let is_placed = placed.iter().any(|it| it.0 == field.source || it.1.text == field.text);
            !is_placed && field.source.parse::<i64>().is_err()
        };
        let spare: Vec<_> = stock.fields.iter().filter(is_spare).collect();
        entry.comments.push(name.into());
        if placed.len() < fields.len() && !spare.is_empty() {
            entry.comments.push("The stock struct also has:".into());
            entry.comments.extend(spare.iter().map(|field| format!("  {}", field.text)));
        }
        let pack = match usize::from(record.pack) {
            pack if pack == stock.pack => String::new(),
            pack => format!("\"pack\": {pack}, "),
        };
        Ok(Some(block(&format!("{pack}\"size\": {}, \"fields\": [", own.size), &fields, "]")))
    }

    fn unread_request(&mut self, name: &str) -> Entry {
        self.open.push(format!("whether the client can do without {name}"));
        let (sub, flow) = (self.header.number(name).unwrap_or_default(), flow_of(name));
        let what = flow.map_or("this request".into(), |flow| format!("a phase for {flow}"));
        Entry::new(format!("{name:?}: \"?\"")).saying(format!(
            "No layout can add {what}. If the client can do without it, put {sub}."
        ))
    }

    fn custom_rule(&mut self, fault: &str) -> Entry {
        self.open.push(format!("the custom rule: {fault}"));
        Entry::new("\"custom_rule\": \"?\"".into()).saying(
            "Your tagCustomRule is not the stock one. Put false, and state its settings in the rules file.",
        )
    }

    fn unsent_messages(&self, spare: &[&str]) -> Vec<String> {
        let example = |name: &&str| {
            let sub = self.header.number(name)?;
            let key = name.strip_prefix("SUB_S_")?;
            let sent = self.header.pairs().find(|pair| pair.0 == *name).map(|pair| pair.1);
            let own =
                sent.and_then(|it| self.header.unit.layout(self.header.unit.record(it)?).ok());
            let fields = own.iter().flat_map(|it| &it.fields).map(|it| quoted(it, false, "?"));
            Some(format!(
                "{:?}: {{ \"after\": \"?\", \"sub\": {sub}, \"macro\": {name:?}, \"struct\": {:?}, \"fields\": [{}] }},",
                key.to_lowercase(),
                sent.unwrap_or_default(),
                fields.collect::<Vec<_>>().join(", ")
            ))
        };
        let mut lines: Vec<_> = spare.iter().filter_map(example).collect();
        if !lines.is_empty() {
            let advice =
                "These are never sent. If the client waits for one, move it into \"messages\".";
            lines.insert(0, advice.into());
        }
        lines
    }
}
