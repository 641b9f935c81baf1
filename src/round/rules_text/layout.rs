//! From the bytes of a layout file to its changes, each with its line.

use super::object::parse_entries;
use super::{Noun, plain, strict_json};
use crate::Result;
use crate::game::wire::{FieldTexts, LayoutFile, Line, PacketChange, Way};
use serde_json::Value;
use serde_json::value::RawValue;

/// In any one object.
const MAX_KEYS: usize = 100;

/// `name` is what its faults call it.
pub(crate) fn read_layout_file(name: &str, bytes: &[u8]) -> Result<LayoutFile> {
    let mut file = LayoutFile { name: name.into(), has_robots: true, ..LayoutFile::default() };
    let read = strict_json(bytes, Noun("the file", "is")).and_then(|(json, _)| {
        let line_ends: Vec<usize> = json.match_indices('\n').map(|(at, _)| at).collect();
        let text = Text { json: &json, line_ends: &line_ends };
        read_top(&Entry { text, key: "the file".into(), raw: json.trim_start() }, &mut file)
    });
    read.map_err(|cause| file.blame(cause)).map(|()| file)
}

fn read_top(top: &Entry<'_>, file: &mut LayoutFile) -> Result<()> {
    for entry in top.entries()? {
        let way = Way::ALL.into_iter().find(|way| way.plural() == entry.key);
        match (entry.key.as_str(), way) {
            (_, Some(way)) => {
                for packet in entry.entries()? {
                    file.packets.push(read_packet(way, &packet)?);
                }
            }
            ("wire", _) => file.wire = (entry.name()?, entry.line()),
            ("game", _) => file.game = Some((entry.name()?, entry.line())),
            ("pack", _) => file.pack = Some(entry.pack()?),
            ("robots", _) => file.has_robots = entry.flag()?,
            ("custom_rule", _) => file.skips_custom_rule = !entry.flag()?,
            ("ignored", _) => {
                for request in entry.entries()? {
                    let name = request.key.to_uppercase();
                    file.ignored.push((name, request.number(u16::MAX)?, request.line()));
                }
            }
            ("structs", _) => {
                for declared in entry.entries()? {
                    file.structs.push((declared.key.clone(), declared.fields()?));
                }
            }
            ("client", _) => {
                for fact in entry.entries()? {
                    match fact.key.as_str() {
                        "rules" => {
                            file.rules = fact.entries()?.iter().map(Entry::setting).collect()
                        }
                        _ => file.facts.push(fact.setting()),
                    }
                }
            }
            _ => {
                let known = [
                    "wire",
                    "game",
                    "pack",
                    "robots",
                    "structs",
                    "client",
                    "ignored",
                    "custom_rule",
                ];
                return Err(entry.unknown(
                    "a key of a layout",
                    known.into_iter().chain(Way::ALL.map(Way::plural)),
                ));
            }
        }
    }
    if file.wire.0.is_empty() {
        return Err(top
            .line()
            .fault("bad_value", "\"wire\" must name the wire that it starts from".into()));
    }
    Ok(())
}

fn read_packet(way: Way, packet: &Entry<'_>) -> Result<PacketChange> {
    let (name, line) = (packet.key.clone(), packet.line());
    let (number, pack, size, fields, after, is_absent, in_header) = Default::default();
    let mut change =
        PacketChange { way, name, line, number, pack, size, fields, after, is_absent, in_header };
    let keys = [way.number_key(), "fields", "size", "pack", "struct", "macro", "absent", "after"];
    let keys = &keys[..match way {
        Way::Message => 8,
        Way::Request => 7,
        Way::Scene => 6,
    }];
    for entry in packet.entries()? {
        match entry.key.as_str() {
            key if !keys.contains(&key) => {
                return Err(
                    entry.unknown(&format!("a key of a {}", way.noun()), keys.iter().copied())
                );
            }
            "fields" => change.fields = Some(entry.fields()?),
            "size" => change.size = Some((entry.number(u16::MAX)?.into(), entry.line())),
            "pack" => change.pack = Some(entry.pack()?),
            "absent" => change.is_absent = entry.flag()?,
            "after" => change.after = Some(entry.name()?),
            "struct" => change.in_header[0] = Some(entry.cpp_name()?),
            "macro" => change.in_header[1] = Some(entry.cpp_name()?),
            "status" => change.number = Some(entry.number(u8::MAX.into())?),
            _ => change.number = Some(entry.number(u16::MAX)?),
        }
    }
    Ok(change)
}

/// The whole file as strict JSON, which has kept its lines.
#[derive(Clone, Copy)]
struct Text<'a> {
    json: &'a str,
    line_ends: &'a [usize],
}

impl Text<'_> {
    /// `part` is a slice of the text.
    fn line_of(self, part: &str) -> Line {
        let at = part.as_ptr().addr() - self.json.as_ptr().addr();
        Line(Some(1 + self.line_ends.partition_point(|&end| end < at)))
    }
}

struct Entry<'a> {
    text: Text<'a>,
    key: String,
    raw: &'a str,
}

impl<'a> Entry<'a> {
    fn line(&self) -> Line {
        self.text.line_of(self.raw)
    }

    fn must_be(&self, what: &str) -> crate::Error {
        let shown: String = self.key.chars().take(60).collect();
        self.line().fault("bad_value", format!("{shown:?} must be {what}"))
    }

    fn unknown<'k>(&self, what: &str, known: impl Iterator<Item = &'k str>) -> crate::Error {
        self.line().unknown("unknown_key", (&self.key, what), known)
    }

    fn entries(&self) -> Result<Vec<Entry<'a>>> {
        let read =
            parse_entries::<&RawValue>(self.raw.as_bytes()).ok().filter(|it| it.len() <= MAX_KEYS);
        let mut entries: Vec<Entry<'a>> = Vec::new();
        for (key, raw) in read.ok_or_else(|| self.must_be("up to 100 keys between { and }"))? {
            let entry = Entry { text: self.text, key: plain(&key), raw: raw.get() };
            if entries.iter().any(|other| other.key == entry.key) {
                return Err(entry.must_be("set only once").with_code("set_twice"));
            }
            if entry.raw == "\"?\"" {
                return Err(entry.must_be("filled in, in place of the ?").with_code("unplaced"));
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    fn fields(&self) -> Result<FieldTexts> {
        let not_fields = || self.must_be("a list between [ and ], with each field in quotes");
        let fields: Vec<&RawValue> = serde_json::from_str(self.raw).map_err(|_| not_fields())?;
        let field_of = |raw: &RawValue| {
            let entry = Entry { text: self.text, key: "a field".into(), raw: raw.get() };
            let text = serde_json::from_str(entry.raw).map_err(|_| entry.must_be("in quotes"))?;
            Ok((text, entry.line()))
        };
        fields.into_iter().map(field_of).collect()
    }

    /// A number or a flag may be in quotes, as in a rules file.
    fn value(&self) -> Value {
        let value: Value = serde_json::from_str(self.raw).unwrap_or_default();
        let Some(name) = value.as_str().map(plain) else { return value };
        serde_json::from_str(&name).unwrap_or(name.into())
    }

    fn setting(&self) -> (String, Value, Line) {
        (self.key.clone(), self.value(), self.line())
    }

    fn name(&self) -> Result<String> {
        self.value().as_str().map(String::from).ok_or_else(|| self.must_be("a name in quotes"))
    }

    /// It keeps its case, and may be empty.
    fn cpp_name(&self) -> Result<String> {
        let name = serde_json::from_str::<String>(self.raw).ok().map(|it| it.trim().to_owned());
        name.filter(|name| name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_'))
            .ok_or_else(|| self.must_be("a name from the client's header, in quotes"))
    }

    fn flag(&self) -> Result<bool> {
        self.value().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    fn number(&self, most: u16) -> Result<u16> {
        let number = self
            .value()
            .as_f64()
            .filter(|it| it.fract() == 0.0 && (0.0..=most.into()).contains(it));
        number
            .map(|it| it as u16)
            .ok_or_else(|| self.must_be(&format!("a number from 0 to {most}")))
    }

    fn pack(&self) -> Result<usize> {
        let pack = self.number(16).ok().filter(|pack| pack.is_power_of_two());
        pack.map(usize::from).ok_or_else(|| self.must_be("1, 2, 4 or 8, as in #pragma pack"))
    }
}
