//! One field as it is typed: `TYPE name[3] = source`.

use crate::game::wire::Line;
use crate::{Error, Result};

const MAX_FIELD_BYTES: usize = 1000;
const MAX_DIMENSIONS: usize = 4;

#[derive(Clone)]
pub(in crate::wire::layout) struct Field {
    pub(in crate::wire::layout) text: String,
    pub(super) line: Line,
    pub(in crate::wire::layout) type_name: String,
    pub(in crate::wire::layout) name: String,
    pub(in crate::wire::layout) dims: Vec<usize>,
    /// Whether only the items in use are sent.
    pub(in crate::wire::layout) is_tail: bool,
    /// All that follows the `=`.
    pub(in crate::wire::layout) source: String,
    pub(super) filling: Filling,
}

#[derive(Clone)]
pub(super) enum Filling {
    Constant(i64),
    /// A constant by which a reader knows the packet.
    Mark(i64),
    Named(Named),
}

#[derive(Clone)]
pub(super) struct Named {
    pub(super) function: Option<Function>,
    pub(super) path: String,
    /// Names or numbers, with what is sent for each.
    pub(super) codes: Vec<(String, i64)>,
    pub(super) divisor: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Count,
    Sum,
    Joined,
    Own,
}

/// What is wrong with a field's text.
type Slip = &'static str;

impl Field {
    pub(super) fn parse(text: &str, line: Line) -> Result<Self> {
        // A line that is pasted from a header brings its comment.
        let text = text.split("//").next().unwrap_or(text);
        let text = text.trim().trim_end_matches(';').trim_end();
        let refuse = |code, cause: &str| fault(text, line, code, cause);
        if text.len() > MAX_FIELD_BYTES {
            return Err(refuse("bad_field", "a field is at most 1,000 characters"));
        }
        if let Some(wide) = text.chars().find(|it| !it.is_ascii() && !it.is_whitespace()) {
            return Err(refuse("bad_field", &format!("{wide} is full-width, or not a letter")));
        }
        if text.ends_with('?') {
            return Err(refuse("unplaced", "put its source in place of the ?, or 0 to send zeros"));
        }
        Self::parts_of(text, line).map_err(|slip| refuse("bad_field", slip))
    }

    fn parts_of(text: &str, line: Line) -> std::result::Result<Self, Slip> {
        if text.contains(';') {
            return Err("each field needs quotes of its own");
        }
        let (declaration, source) =
            text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
        let (head, mut brackets) =
            declaration.split_at(declaration.find('[').unwrap_or(declaration.len()));
        let mut words: Vec<&str> = head.split_whitespace().collect();
        let name = words.pop().filter(|name| is_name(name) && !words.is_empty());
        let name = name.ok_or("a field is a type, a name, any sizes, and = with its source")?;
        let (mut dims, mut is_tail) = (Vec::new(), false);
        while let Some(rest) = brackets.trim().strip_prefix('[') {
            let (size, rest) = rest.split_once(']').ok_or("a ] is missing")?;
            let counted = size.trim().strip_prefix("..").filter(|_| dims.is_empty());
            is_tail |= counted.is_some();
            let size = counted.unwrap_or(size).trim().parse().ok().filter(|&size| size > 0);
            dims.push(size.ok_or("an array's size must be a number above 0, and not a macro")?);
            brackets = rest;
        }
        if !brackets.trim().is_empty() || dims.len() > MAX_DIMENSIONS {
            return Err("only up to four sizes, and = with a source, may follow the name");
        }
        let source = source.unwrap_or(name).trim().to_lowercase();
        let filling = match (source.strip_prefix('='), number(&source)) {
            (Some(mark), _) => Filling::Mark(number(mark).ok_or("a number must follow ==")?),
            (None, Some(constant)) => Filling::Constant(constant),
            (None, None) => Filling::Named(Named::parse(&source)?),
        };
        let (text, type_name, name) = (text.into(), words.join(" "), name.into());
        Ok(Self { text, line, type_name, name, dims, is_tail, source, filling })
    }

    pub(super) fn fault(&self, code: &'static str, cause: &str) -> Error {
        fault(&self.text, self.line, code, cause)
    }

    /// Without a `=` the field's name was tried as its source, which a pasted line did not mean.
    pub(super) fn source_fault(&self, cause: &Error) -> Error {
        let advice =
            if self.text.contains('=') { "" } else { "add = and its source, or = 0, since " };
        self.fault(cause.code(), &format!("{advice}{}", cause.message()))
    }
}

fn fault(text: &str, line: Line, code: &'static str, cause: &str) -> Error {
    let shown: String = text.chars().take(60).collect();
    line.fault(code, format!("`{shown}`: {cause}"))
}

impl Named {
    fn parse(source: &str) -> std::result::Result<Self, Slip> {
        let (source, divisor) = source.split_once('/').unwrap_or((source, "1"));
        let divisor = number(divisor).filter(|it| (1..=1_000_000_000).contains(it));
        let divisor = divisor.ok_or("a number from 1 to 1000000000 must follow /")?;
        let (source, codes) = source.split_once('{').unwrap_or((source, "}"));
        let codes = codes.trim().strip_suffix('}').ok_or("a } is missing")?;
        let code_of = |entry: &str| {
            let (name, code) = entry.split_once(':')?;
            Some((name.trim().into(), number(code)?))
        };
        let codes = codes.split(',').filter(|entry| !entry.trim().is_empty()).map(code_of);
        let codes = codes.collect::<Option<_>>().ok_or("codes are written {name: 1, other: 2}")?;
        let (function, path) = match source.trim().split_once('(') {
            None => (None, source),
            Some((name, rest)) => {
                let function = match name.trim() {
                    "count" => Function::Count,
                    "sum" => Function::Sum,
                    "joined" => Function::Joined,
                    "own" => Function::Own,
                    _ => return Err("the functions are count, sum, joined and own"),
                };
                (Some(function), rest.strip_suffix(')').ok_or("a ) is missing")?)
            }
        };
        let path: String = path.split_whitespace().collect();
        let is_path = |it: char| it.is_ascii_alphanumeric() || "_.[]".contains(it);
        if path.is_empty() || !path.chars().all(is_path) {
            return Err("a source is a number, or a name such as view.hand");
        }
        Ok(Self { function, path, codes, divisor })
    }
}

fn is_name(word: &str) -> bool {
    word.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}

/// In decimal, in hex after `0x`, or a flag.
pub(super) fn number(text: &str) -> Option<i64> {
    match text.trim() {
        "false" => Some(0),
        "true" => Some(1),
        text => {
            text.strip_prefix("0x").map_or(text.parse(), |hex| i64::from_str_radix(hex, 16)).ok()
        }
    }
}
