//! What an operator's layout file changes in a built-in wire.

use crate::Error;
use serde_json::Value;
use std::sync::Arc;

/// The key of every error that is about a layout.
pub(crate) const LAYOUT_KEY: &str = "layout";

/// Which of a wire's three lists a packet is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "it is hidden")]
pub enum Way {
    Message,
    Request,
    Scene,
}

impl Way {
    pub(crate) const ALL: [Self; 3] = [Self::Message, Self::Request, Self::Scene];

    pub(crate) fn noun(self) -> &'static str {
        ["message", "request", "scene"][self as usize]
    }

    /// The key of its list.
    pub(crate) fn plural(self) -> &'static str {
        ["messages", "requests", "scenes"][self as usize]
    }

    /// The key of a packet's number.
    pub(crate) fn number_key(self) -> &'static str {
        if self == Self::Scene { "status" } else { "sub" }
    }
}

/// Where something stands in a layout file, unless it was declared in Rust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line(pub(crate) Option<usize>);

impl Line {
    pub(crate) fn fault(self, code: &'static str, cause: String) -> Error {
        let fault = Error::bad_rule(code, LAYOUT_KEY, cause);
        match self.0 {
            Some(line) => fault.placed(format_args!("line {line}")),
            None => fault,
        }
    }

    /// The fault of a name that is not among `known`, with the nearest one that is.
    pub(crate) fn unknown<'a>(
        self,
        code: &'static str,
        (name, what): (&str, &str),
        known: impl IntoIterator<Item = &'a str>,
    ) -> Error {
        let shown: String = name.chars().take(60).collect();
        let nearest = known.into_iter().min_by_key(|other| strsim::osa_distance(&shown, other));
        let advice = nearest.map(|nearest| format!("; the nearest is {nearest:?}"));
        self.fault(code, format!("{shown:?} is not {what}{}", advice.unwrap_or_default()))
    }
}

/// A struct's fields, each as it was typed.
pub(crate) type FieldTexts = Vec<(String, Line)>;

/// A layout file, read but not yet held against its wire.
#[derive(Debug, Default)]
pub(crate) struct LayoutFile {
    /// What its faults call it.
    pub(crate) name: String,
    pub(crate) wire: (String, Line),
    pub(crate) game: Option<(String, Line)>,
    pub(crate) pack: Option<usize>,
    pub(crate) packets: Vec<PacketChange>,
    pub(crate) structs: Vec<(String, FieldTexts)>,
    /// Facts about the client, and the wire's switches.
    pub(crate) facts: Vec<(String, Value, Line)>,
    /// Rules that are built into the client.
    pub(crate) rules: Vec<(String, Value, Line)>,
    pub(crate) has_robots: bool,
    /// Requests that the client may send and the table passes over, by name and sub-command.
    pub(crate) ignored: Vec<(String, u16, Line)>,
    /// Whether the frame's custom rule is not the stock one, and so is not read.
    pub(crate) skips_custom_rule: bool,
}

impl LayoutFile {
    /// Puts the file's name in front of a fault.
    pub(crate) fn blame(&self, cause: Error) -> Error {
        cause.with_key(LAYOUT_KEY).prefixed(&format!("in {}, ", self.name))
    }
}

#[derive(Debug)]
pub(crate) struct PacketChange {
    pub(crate) way: Way,
    pub(crate) name: String,
    pub(crate) line: Line,
    pub(crate) number: Option<u16>,
    pub(crate) pack: Option<usize>,
    pub(crate) size: Option<(usize, Line)>,
    pub(crate) fields: Option<FieldTexts>,
    /// For a new message: the one that it follows.
    pub(crate) after: Option<String>,
    pub(crate) is_absent: bool,
    /// The names of its struct and its number in the client's header.
    pub(crate) in_header: [Option<String>; 2],
}

/// How one room's client differs from its wire's own.
#[derive(Clone, Debug)]
pub(crate) struct Tailoring {
    pub(crate) file: Option<Arc<LayoutFile>>,
    /// How many of the room's points make one in a field that is a double.
    pub(crate) scale: u32,
}

impl Tailoring {
    pub(crate) const NONE: Self = Self { file: None, scale: 1 };

    /// Turns the fault of a request that the file ignores into a refusal, which drops no client.
    #[cold]
    pub(crate) fn excuse(&self, sub: u16, fault: Error) -> Error {
        let ignored = self.file.iter().flat_map(|file| &file.ignored).find(|it| it.1 == sub);
        ignored.map_or(fault, |(name, ..)| {
            Error::refusal("not_played", format!("the layout ignores {name}"))
        })
    }
}
