//! Rooms keep their custom rule in the database, and the multipliers in it are money.

use super::compare::first_fault;
use crate::fork::cpp::{Scalar, Unit};
use crate::module::{Field, Wire};

/// A wire that reads the rule declares a struct of this name, with the packed fields that it reads.
const NAME: &str = "tagCustomRule";

/// Why `wire` would misread the rule of the module that `unit` is from, if it would.
pub fn misreading(unit: &Unit, wire: &Wire) -> Option<String> {
    let (record, stock) = unit.record(NAME).zip(wire.structs.get(NAME))?;
    let mut end = 0;
    let place = |text: &String| {
        let mut words = text.split_whitespace();
        let (scalar, name) = (Scalar::named(words.next()?)?, words.next()?.into());
        let (kind, offset, size) = (scalar.to_string(), end, scalar.size());
        end += size;
        Some(Field { name, kind, offset, size, ..Field::default() })
    };
    let wanted: Vec<_> = stock.iter().map_while(place).collect();
    let fault = match unit.layout(record) {
        Ok(own) => first_fault(record, &own, &wanted)?,
        Err(unknown) => unknown.to_string(),
    };
    Some(format!("{fault}. The {} wire would misread your rooms' custom rule", wire.name))
}
