//! A client's messages against a stock wire's.

use super::stock::{Expected, StockWire, lay_out};
use crate::fork::cpp::{Placed, Record, Scalar, Unit};

/// What must hold of one struct or number.
pub struct Check {
    pub name: &'static str,
    /// C++ constant expressions, for the compiler to confirm.
    pub conditions: Vec<String>,
    /// What is wrong and where, by our own reading.
    pub fault: Option<String>,
}

pub fn checks(unit: &Unit, header: &str, wire: &StockWire) -> Vec<Check> {
    let absent = |name| Check {
        name,
        conditions: vec!["false".into()],
        fault: Some(format!("{header}: {name} is absent")),
    };
    let structs = wire.structs.iter().map(|&(name, fields)| match unit.record(name) {
        Some(record) => check_struct(unit, name, record, lay_out(fields, wire.pack)),
        None => absent(name),
    });
    let numbers = wire.numbers.iter().map(|&(name, wanted)| {
        let (value, place) = (unit.number(&unit.expand(name)), unit.macros.place(name));
        if value.is_none() && place.is_none() {
            return absent(name);
        }
        let place = place.map_or(header.into(), ToString::to_string);
        let fault = (value != Some(wanted)).then(|| format!("{place}: {name} is not {wanted}"));
        Check { name, conditions: vec![format!("({name}) == {wanted}")], fault }
    });
    structs.chain(numbers).collect()
}

fn check_struct(
    unit: &Unit,
    name: &'static str,
    record: &Record,
    (wanted, size): (Vec<Expected>, usize),
) -> Check {
    let mut conditions = vec![format!("sizeof({name}) == {size}")];
    for (expected, own) in wanted.iter().zip(counterparts(record, &wanted)) {
        let Expected { offset, size, element_size, .. } = expected;
        conditions.push(own.map_or(format!("false /* no {} */", expected.name), |index| {
            let field = &record.fields[index];
            let (member, first) = (&field.name.text, "[0]".repeat(field.dimensions.len()));
            format!("TABLESINK_FIELD({name}, {member}, {member}{first}, {offset}, {size}, {element_size})")
        }));
    }
    let fault = first_fault(unit, record, &wanted).or_else(|| {
        let own = unit.layout(record).ok()?.size;
        (own != size)
            .then(|| format!("{}: {name} has {own} bytes, and the wire's has {size}", record.place))
    });
    Check { name, conditions, fault }
}

/// Each expected field's index in the record: by its name, or by its position if it was renamed.
fn counterparts(record: &Record, wanted: &[Expected]) -> Vec<Option<usize>> {
    let is_renamed = |index: usize| {
        record.fields.len() == wanted.len()
            && !wanted.iter().any(|it| record.fields[index].name.is(it.name))
    };
    let counterpart = |(index, expected): (usize, &Expected)| {
        let named = record.fields.iter().position(|field| field.name.is(expected.name));
        named.or(is_renamed(index).then_some(index))
    };
    wanted.iter().enumerate().map(counterpart).collect()
}

pub fn first_fault(unit: &Unit, record: &Record, wanted: &[Expected]) -> Option<String> {
    let layout = match unit.layout(record) {
        Ok(layout) => layout,
        Err(unknown) => return Some(format!("{unknown}, in {}", record.name)),
    };
    wanted.iter().zip(counterparts(record, wanted)).find_map(|(expected, own)| {
        let Some(Placed { name, offset, element, dimensions }) = own.map(|it| &layout.fields[it]) else {
            return Some(format!("{}: {} has no {}", record.place, record.name, expected.name));
        };
        let count: usize = dimensions.iter().product();
        let wanted_count = expected.size / expected.element_size;
        let whole_size = element.filter(|it| !matches!(it, Scalar::Real(_))).map(Scalar::size);
        let is_same = (*offset, whole_size, count) == (expected.offset, Some(expected.element_size), wanted_count);
        (!is_same).then(|| {
            format!(
                "{}: {}::{} is {count} x {} at byte {offset}, and the wire has {wanted_count} x {}-bit integer at byte {}",
                name.place,
                record.name,
                name.text,
                element.map_or("struct".into(), |it| it.to_string()),
                8 * expected.element_size,
                expected.offset
            )
        })
    })
}
