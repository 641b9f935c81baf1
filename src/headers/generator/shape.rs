//! How each field type is packed. It mirrors `wire/packed.rs`, and the tests compare the two.

use super::declared::{Declared, MAX_DEPTH, Named, last_name};
use super::source::{Error, Result};
use quote::ToTokens;
use syn::{Expr, GenericArgument, PathArguments, Type};

/// Each one-piece type: its name in Rust, its name for cbindgen, and its size.
const SCALARS: [(&str, &str, usize); 13] = [
    ("u8", "u8", 1),
    ("i8", "i8", 1),
    ("u16", "u16", 2),
    ("i16", "i16", 2),
    ("u32", "u32", 4),
    ("i32", "i32", 4),
    ("u64", "u64", 8),
    ("i64", "i64", 8),
    ("bool", "TsFlag", 1),
    ("Card", "TsCard", 1),
    ("Tile", "TsTile", 1),
    ("Chair", "TsChair", 2),
    ("ChairSet", "TsChairSet", 2),
];

/// A list's count is one byte.
const MAX_LIST: usize = 255;
/// A packet's length is two bytes.
const MAX_ARRAY: usize = 0xFFFF;

/// A field's type, with aliases and lengths resolved.
pub(super) enum Shape {
    Scalar {
        label: &'static str,
        lowered: &'static str,
        size: usize,
    },
    /// A wire struct or enum, of the file itself or of the table's.
    Named(String),
    Array(Box<Shape>, usize),
    /// A count byte, then the slots.
    List(Box<Shape>, usize),
    /// A presence byte, then the value.
    Optional(Box<Shape>),
}

impl Shape {
    pub(super) fn of(ty: &Type, file: &Declared) -> Result<Self> {
        Self::resolve(ty, file, 0)
    }

    fn resolve(ty: &Type, file: &Declared, depth: usize) -> Result<Self> {
        if depth > MAX_DEPTH {
            return Err(Error::new(format!("types are nested more than {MAX_DEPTH} deep")));
        }
        let inner = |ty: &Type| Self::resolve(ty, file, depth + 1);
        let path = match ty {
            Type::Array(array) => {
                let length = length(&array.len, MAX_ARRAY, file)?;
                return Ok(Self::Array(inner(&array.elem)?.into(), length));
            }
            Type::Path(path) => &path.path,
            _ => return Err(unknown_type(&ty.to_token_stream().to_string())),
        };
        let name = last_name(path);
        let arguments: Vec<&GenericArgument> = match path.segments.last().map(|end| &end.arguments)
        {
            Some(PathArguments::AngleBracketed(list)) => list.args.iter().collect(),
            _ => Vec::new(),
        };
        Ok(match (name.as_str(), arguments.as_slice()) {
            ("Option", [GenericArgument::Type(value)]) => match inner(value)? {
                Self::Scalar { label: "Chair", size, .. } => {
                    Self::Scalar { label: "OptionalChair", lowered: "TsOptionalChair", size }
                }
                value => Self::Optional(value.into()),
            },
            ("List", [GenericArgument::Type(item), capacity]) => {
                // A constant's name parses as a type here.
                let capacity: Expr = syn::parse2(capacity.to_token_stream()).map_err(Error::new)?;
                Self::List(inner(item)?.into(), length(&capacity, MAX_LIST, file)?)
            }
            (_, []) => match (file.named(&name), SCALARS.iter().find(|scalar| scalar.0 == name)) {
                (Some(Named::Alias(target)), _) => inner(target)?,
                (None, Some(&(label, lowered, size))) => Self::Scalar { label, lowered, size },
                _ => Self::Named(name),
            },
            _ => return Err(unknown_type(&name)),
        })
    }

    /// A name for it, such as `CardList4`, from which a list's or an option's struct takes its own.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Scalar { label: "bool", .. } => "Flag".to_owned(),
            Self::Scalar { label, .. } => label[..1].to_uppercase() + &label[1..],
            Self::Named(name) => name.clone(),
            Self::Array(item, length) => format!("{}Array{length}", item.label()),
            Self::List(item, capacity) => format!("{}List{capacity}", item.label()),
            Self::Optional(value) => format!("{}Option", value.label()),
        }
    }
}

fn length(expression: &Expr, limit: usize, file: &Declared) -> Result<usize> {
    let length = file.evaluate(expression)?;
    usize::try_from(length)
        .ok()
        .filter(|length| (1..=limit).contains(length))
        .ok_or_else(|| Error::new(format!("the length must be from 1 to {limit}, not {length}")))
}

pub(super) fn unknown_type(name: &str) -> Error {
    Error::new(format!(
        "unknown type `{name}`: use a fixed-width integer, bool, Card, Tile, Chair, ChairSet, a \
         type that this file declares with wire_struct! or wire_enum!, or an array, Option or List of one"
    ))
}
