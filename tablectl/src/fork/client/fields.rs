//! A header's fields as a layout file has them.

use super::json_text::{Entry, block};
use super::placing::{self, Precedent};
use crate::fork::cpp::{Layout, Placed, Scalar};
use crate::module::{Field, brackets};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Fields {
    /// Those that other structs hold.
    structs: BTreeMap<String, Vec<Entry>>,
    /// The fields that got a `?`, by their struct.
    unplaced: Vec<(String, Vec<String>)>,
}

impl Fields {
    pub fn entry(
        &mut self,
        owner: &str,
        (field, is_tail): (&Placed, bool),
        precedent: Option<&Precedent<'_>>,
    ) -> Entry {
        if precedent.is_none() {
            let name = field.name.text.to_string();
            match self.unplaced.iter_mut().find(|it| it.0 == owner) {
                Some((_, names)) if names.contains(&name) => {}
                Some((_, names)) => names.push(name),
                None => self.unplaced.push((owner.into(), vec![name])),
            }
        }
        if let Some((name, inner)) = &field.inner {
            self.declare(name, inner, precedent.map_or(&[], |it| &it.1.fields));
        }
        Entry::new(quoted(field, is_tail, precedent.map_or("?", |it| &it.0)))
    }

    fn declare(&mut self, name: &str, own: &Layout, stock: &[Field]) {
        if !self.structs.contains_key(name) {
            let entry =
                |it| self.entry(name, (it, false), placing::among(it, stock.iter()).as_ref());
            let entries = own.fields.iter().map(entry).collect();
            self.structs.insert(name.into(), entries);
        }
    }

    pub fn structs(&self) -> Vec<Entry> {
        let entry = |(name, fields): (_, &Vec<_>)| block(&format!("{name:?}: ["), fields, "]");
        self.structs.iter().map(entry).map(Entry::new).collect()
    }

    /// A line for each struct.
    pub fn unplaced(&self) -> impl Iterator<Item = String> {
        self.unplaced.iter().map(|(owner, names)| format!("{owner}: {}", names.join(", ")))
    }
}

pub fn quoted(field: &Placed, is_tail: bool, source: &str) -> String {
    let kind = field.inner.as_ref().map(|it| &*it.0).or(field.element.map(type_name));
    let (name, sizes) = (&field.name.text, brackets(&field.dimensions, is_tail));
    // A mark is written `== 7`.
    let gap = if source.starts_with('=') { "" } else { " " };
    format!("\"{} {name}{sizes} ={gap}{source}\"", kind.unwrap_or_default())
}

fn type_name(scalar: Scalar) -> &'static str {
    let by_size = |names: [&'static str; 4]| names[scalar.size().ilog2() as usize];
    match scalar {
        Scalar::Bool => "bool",
        Scalar::Signed(_) => by_size(["char", "short", "int", "LONGLONG"]),
        Scalar::Unsigned(_) => by_size(["BYTE", "WORD", "DWORD", "ULONGLONG"]),
        Scalar::Real(4) => "float",
        Scalar::Real(_) => "double",
    }
}
