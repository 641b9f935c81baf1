//! The Rust files that headers are made from, and what can be wrong with them.

use std::fmt::{self, Display};
use std::path::Path;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

pub(super) type Result<T> = std::result::Result<T, Error>;

/// Why a header cannot be made: the file, the declaration and the cause.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(super) fn within(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// A parsed Rust file.
pub struct Source {
    name: String,
    file: syn::File,
}

impl Source {
    /// Reads and parses a file.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text =
            std::fs::read_to_string(path).map_err(|cause| Error::new(cause).within(&name))?;
        Self::parse(&name, &text)
    }

    /// Parses text. Errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let file = syn::parse_file(text).map_err(|cause| Error::new(cause).within(name))?;
        Ok(Self { name: name.to_owned(), file })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn items(&self) -> &[syn::Item] {
        &self.file.items
    }
}

/// The lines of an item's doc comment, each with the space that follows `///`.
pub(super) fn doc_lines(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

/// The value of `#[doc(alias = "...")]`.
pub(super) fn doc_alias(attributes: &[Attribute]) -> Option<String> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).find_map(|attribute| {
        let pair: syn::MetaNameValue = attribute.parse_args().ok()?;
        match pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(alias), .. }) if pair.path.is_ident("alias") => {
                Some(alias.value())
            }
            _ => None,
        }
    })
}
