//! A client's header against a wire's packets.

use super::header::Header;
use crate::fork::cpp::{Layout, Placed, Record, Scalar, Unit};
use crate::module::{Field, Packet, PacketKind, Wire};

/// What must hold of one struct or number.
#[derive(Default)]
pub struct Check {
    pub name: String,
    /// C++ constant expressions, for the compiler to confirm.
    pub conditions: Vec<String>,
    /// What is wrong and where, by our own reading.
    pub fault: Option<String>,
    /// Fields that were matched by their place alone, each with the wire's.
    pub renamed: Vec<(String, String)>,
}

pub fn checks(header: &Header, wire: &Wire) -> Vec<Check> {
    let mut all: Vec<Check> = Vec::new();
    for (kind, packet) in wire.all_packets() {
        // Between rounds the status is the frame's.
        let has_number = !packet.macro_name.is_empty() && !is_free_scene(kind, packet);
        let number = has_number.then(|| check_number(header, &packet.macro_name, packet.number));
        let has_struct = !packet.struct_name.is_empty();
        let shape = has_struct.then(|| check_struct(header, &packet.struct_name, packet));
        for check in shape.into_iter().chain(number) {
            // One struct may go both ways.
            match all.iter_mut().find(|earlier| earlier.name == check.name) {
                Some(earlier) if earlier.conditions == check.conditions => {}
                Some(earlier) => {
                    earlier.conditions.extend(check.conditions);
                    earlier.fault = earlier.fault.take().or(check.fault);
                }
                None => all.push(check),
            }
        }
    }
    let ignored = wire.ignored.iter().filter(|it| header.number(it.0).is_some());
    all.extend(ignored.map(|(name, &sub)| check_number(header, name, sub)));
    all
}

pub fn is_free_scene(kind: PacketKind, packet: &Packet) -> bool {
    kind == PacketKind::Scene && packet.number == 0
}

fn absent(header: &Header, name: &str) -> Check {
    let fault = Some(format!("{}: {name} is absent", header.file));
    Check { name: name.into(), conditions: vec!["false".into()], fault, ..Check::default() }
}

fn check_number(header: &Header, name: &str, wanted: u16) -> Check {
    let (value, place) = (header.number(name), header.unit.macros.place(name));
    if value.is_none() && place.is_none() {
        return absent(header, name);
    }
    let place = place.map_or(header.file.to_string(), ToString::to_string);
    let fault = (value != Some(wanted.into())).then(|| format!("{place}: {name} is not {wanted}"));
    let conditions = vec![format!("({name}) == {wanted}")];
    Check { name: name.into(), conditions, fault, ..Check::default() }
}

pub fn check_struct(header: &Header, name: &str, packet: &Packet) -> Check {
    let (unit, size) = (&header.unit, packet.size);
    let Some(record) = unit.record(name) else { return absent(header, name) };
    let mut check = Check { name: name.into(), ..Check::default() };
    check.conditions.push(format!("sizeof({name}) == {size}"));
    check.add_fields(unit, record, &packet.fields, ("", 0));
    check.fault = match unit.layout(record) {
        Ok(own) => first_fault(record, &own, &packet.fields)
            .or_else(|| stray_field(record, &own, &packet.fields))
            .or_else(|| {
                let (place, own) = (&record.place, own.size);
                (own != size)
                    .then(|| format!("{place}: {name} has {own} bytes, and the wire's has {size}"))
            }),
        Err(unknown) => Some(format!("{unknown}, in {name}")),
    };
    check
}

impl Check {
    /// Inside another struct, `record` is reached by `path`, and lies at `start`.
    fn add_fields(&mut self, unit: &Unit, record: &Record, wanted: &[Field], at: (&str, usize)) {
        let (path, start) = at;
        let names: Vec<_> = record.fields.iter().map(|it| &*it.name.text).collect();
        for (field, own) in wanted.iter().zip(counterparts(&names, wanted)) {
            let Some(own) = own.map(|index| &record.fields[index]) else {
                self.conditions
                    .extend((!is_padding(field)).then(|| format!("false /* no {} */", field.name)));
                continue;
            };
            if !own.name.is(&field.name) {
                self.renamed.push((own.name.text.to_string(), field.name.clone()));
            }
            let (name, member) = (&self.name, format!("{path}{}", own.name.text));
            let first = format!("{member}{}", "[0]".repeat(own.dimensions.len()));
            let (offset, size, element) = (start + field.offset, field.size, field.element_size());
            let mut condition =
                format!("TABLESINK_FIELD({name}, {member}, {first}, {offset}, {size}, {element})");
            if field.fields.is_empty() {
                let not = if field.is_real() { "!" } else { "" };
                condition += &format!(" && {not}TABLESINK_IS_WHOLE({name}, {first})");
            }
            self.conditions.push(condition);
            match unit.record(&unit.shape(&own.kind)) {
                _ if field.fields.is_empty() => {}
                Some(inner) => {
                    self.add_fields(unit, inner, &field.fields, (&format!("{first}."), offset));
                }
                None => self.conditions.push(format!("false /* {member} is no struct */")),
            }
        }
    }
}

/// Zeros may stand for any of the header's fields, or for none.
fn is_padding(field: &Field) -> bool {
    field.source == "0"
}

/// Each wanted field's index among `names`: by its name, or by its position if it was renamed.
fn counterparts(names: &[&str], wanted: &[Field]) -> Vec<Option<usize>> {
    let is_renamed = |index: usize| {
        names.len() == wanted.len() && !wanted.iter().any(|it| it.name == names[index])
    };
    let counterpart = |(index, field): (usize, &Field)| {
        names.iter().position(|name| *name == field.name).or(is_renamed(index).then_some(index))
    };
    wanted.iter().enumerate().map(counterpart).collect()
}

fn names_of(own: &Layout) -> Vec<&str> {
    own.fields.iter().map(|field| &*field.name.text).collect()
}

/// The first wanted field that the struct lacks, or has in another place or type.
pub fn first_fault(record: &Record, own: &Layout, wanted: &[Field]) -> Option<String> {
    wanted.iter().zip(counterparts(&names_of(own), wanted)).find_map(|(field, index)| {
        let Some(placed) = index.map(|it| &own.fields[it]) else {
            let lack = || format!("{}: {} has no {}", record.place, record.name, field.name);
            return (!is_padding(field)).then(lack);
        };
        let Placed { name, offset, element, dimensions, size, inner } = placed;
        let count: usize = dimensions.iter().product();
        let is_real = matches!(element, Some(Scalar::Real(_)));
        if (*offset, *size, count, is_real, inner.is_none())
            == (field.offset, field.size, field.count(), field.is_real(), field.fields.is_empty())
        {
            return first_fault(record, &inner.as_ref()?.1, &field.fields);
        }
        Some(format!(
            "{}: {}::{} is {count} x {} at byte {offset}, and the wire has {} x {} at byte {}",
            name.place,
            record.name,
            name.text,
            element.map_or("struct".into(), |it| it.to_string()),
            field.count(),
            field.kind,
            field.offset
        ))
    })
}

/// A field that the wire lacks. It may hide where the compiler pads.
fn stray_field(record: &Record, own: &Layout, wanted: &[Field]) -> Option<String> {
    let is_covered = |placed: &&Placed| {
        wanted.iter().any(|it| (it.offset..it.offset + it.size).contains(&placed.offset))
    };
    let Placed { name, .. } = own.fields.iter().find(|it| !is_covered(it))?;
    Some(format!("{}: the wire has no field for {}::{}", name.place, record.name, name.text))
}
