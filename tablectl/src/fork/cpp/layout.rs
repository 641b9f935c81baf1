//! Types and offsets, as Visual C++ lays them out.

use super::lexer::{Token, spell};
use super::record::Record;
use super::unit::{MAX_INDIRECTION, Unit};
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::rc::Rc;

const MAX_STRUCT_BYTES: usize = 1 << 24;

/// A number's type, with its size in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Bool,
    Signed(usize),
    Unsigned(usize),
    Real(usize),
}

impl Scalar {
    /// The types of C++ and of Windows, whose headers are not read.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "bool" => Self::Bool,
            "char" | "CHAR" | "int8_t" | "INT8" | "__int8" => Self::Signed(1),
            "BYTE" | "byte" | "UCHAR" | "uint8_t" | "UINT8" => Self::Unsigned(1),
            "short" | "SHORT" | "int16_t" | "INT16" | "__int16" => Self::Signed(2),
            "WORD" | "USHORT" | "uint16_t" | "UINT16" | "WCHAR" | "wchar_t" => Self::Unsigned(2),
            "int" | "long" | "INT" | "LONG" | "BOOL" | "int32_t" | "INT32" | "__int32"
            | "LPARAM" => Self::Signed(4),
            "unsigned" | "UINT" | "DWORD" | "ULONG" | "uint32_t" | "UINT32" | "WPARAM" => {
                Self::Unsigned(4)
            }
            "LONGLONG" | "__int64" | "_int64" | "int64_t" | "INT64" | "LONG64" => Self::Signed(8),
            "ULONGLONG" | "uint64_t" | "UINT64" | "DWORD64" => Self::Unsigned(8),
            "float" | "FLOAT" => Self::Real(4),
            "double" | "DOUBLE" => Self::Real(8),
            _ => return None,
        })
    }

    pub fn size(self) -> usize {
        match self {
            Self::Bool => 1,
            Self::Signed(size) | Self::Unsigned(size) | Self::Real(size) => size,
        }
    }

    /// A cast.
    pub(super) fn convert(self, value: i64) -> Option<i64> {
        let unused = 64 - 8 * self.size();
        match self {
            Self::Bool => Some((value != 0).into()),
            Self::Signed(_) => Some(value << unused >> unused),
            Self::Unsigned(_) => ((value as u64) << unused >> unused).try_into().ok(),
            Self::Real(_) => None,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self {
            Self::Bool => return out.write_str("bool"),
            Self::Signed(_) => 'i',
            Self::Unsigned(_) => 'u',
            Self::Real(_) => 'f',
        };
        write!(out, "{letter}{}", 8 * self.size())
    }
}

/// A field in its struct.
pub struct Placed {
    pub name: Token,
    pub offset: usize,
    /// None for a struct.
    pub element: Option<Scalar>,
    /// For a struct, its name and its own layout.
    pub inner: Option<(Rc<str>, Layout)>,
    pub dimensions: Vec<usize>,
    pub size: usize,
}

pub struct Layout {
    pub size: usize,
    alignment: usize,
    pub fields: Vec<Placed>,
}

impl Unit {
    /// The words of a type, with its typedefs followed.
    fn underlying<'a>(&'a self, mut kind: &'a [Token]) -> Vec<&'a str> {
        const QUALIFIERS: [&str; 8] =
            ["const", "volatile", "signed", "struct", "enum", "std", "::", "mutable"];
        let mut words = Vec::new();
        for _ in 0..MAX_INDIRECTION {
            words = kind.iter().filter(|it| !it.is_any(&QUALIFIERS)).map(|it| &*it.text).collect();
            match words[..] {
                [name] if Scalar::named(name).is_none() && self.record(name).is_none() => {
                    kind = self.aliases.get(name).map_or(kind, Vec::as_slice);
                }
                _ => break,
            }
        }
        words
    }

    pub fn scalar(&self, kind: &[Token]) -> Option<Scalar> {
        let plain = |words: &[&str]| match words {
            ["long", "long"] | ["long", "long", "int"] => Some(Scalar::Signed(8)),
            ["TCHAR"] if self.macros.place("_UNICODE").is_some() => Some(Scalar::Unsigned(2)),
            ["TCHAR"] => Some(Scalar::Signed(1)),
            [name] | [name, "int"] => Scalar::named(name),
            _ => None,
        };
        match &self.underlying(kind)[..] {
            ["unsigned", rest @ ..] if !rest.is_empty() => {
                Some(Scalar::Unsigned(plain(rest)?.size()))
            }
            words => plain(words),
        }
    }

    /// A type in brief, for comparing signatures: `void`, a scalar, `*`, `&`, or its own name.
    pub fn shape(&self, kind: &[Token]) -> String {
        match (self.scalar(kind), &self.underlying(kind)[..]) {
            (Some(scalar), _) => scalar.to_string(),
            (_, ["void" | "VOID"]) => "void".into(),
            (_, [.., "&"] | ["REFGUID" | "REFIID"]) => "&".into(),
            (_, [.., "*" | "]"] | ["PVOID" | "HWND" | "HANDLE"]) => "*".into(),
            (_, [name]) if name.starts_with("LP") => "*".into(),
            (_, words) => words.join(" "),
        }
    }

    pub fn layout(&self, record: &Record) -> Result<Layout> {
        self.layout_within(record, MAX_INDIRECTION)
    }

    fn layout_within(&self, record: &Record, steps: usize) -> Result<Layout> {
        let is_plain = record.bases.is_empty() && record.methods.is_empty() && !record.is_union;
        ensure!(is_plain && steps > 0, "{}: {} is not a plain struct", record.place, record.name);
        let mut layout = Layout { size: 0, alignment: 1, fields: Vec::new() };
        for field in &record.fields {
            let (name, element) = (field.name.clone(), self.scalar(&field.kind));
            let unknown = || {
                format!(
                    "{}: the size of {} {} is unknown",
                    name.place,
                    spell(&field.kind),
                    name.text
                )
            };
            let (size, alignment, inner) = match element {
                Some(scalar) => (scalar.size(), scalar.size(), None),
                None => {
                    let inner = self.record(&self.shape(&field.kind)).with_context(unknown)?;
                    let own = self.layout_within(inner, steps - 1)?;
                    (own.size, own.alignment, Some((inner.name.clone(), own)))
                }
            };
            let lengths = field.dimensions.iter().map(|it| self.number(it)?.try_into().ok());
            let dimensions: Vec<usize> = lengths.collect::<Option<_>>().with_context(unknown)?;
            let size = dimensions.iter().try_fold(size, |size, &length| size.checked_mul(length));
            let alignment = alignment.min(record.pack.into());
            let offset = layout.size.next_multiple_of(alignment);
            let end = size.and_then(|size| size.checked_add(offset));
            layout.size = end.filter(|&end| end < MAX_STRUCT_BYTES).with_context(unknown)?;
            layout.alignment = layout.alignment.max(alignment);
            let size = layout.size - offset;
            layout.fields.push(Placed { name, offset, element, inner, dimensions, size });
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        Ok(layout)
    }
}
