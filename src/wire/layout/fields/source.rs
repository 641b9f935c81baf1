//! What a field can be filled from, and finding it by its path.

use super::text::Function;
use crate::codec::Shape;
use crate::game::wire::Line;
use crate::{Error, Result};
use std::borrow::Cow;

/// The source that holds the receiver's chair, whatever the packet's own fields are called.
pub(in crate::wire::layout) const RECEIVER: &str = "receiver";

/// An amount whose field sets a limit of the room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::wire::layout) enum Money {
    Score,
    Revenue,
    Cell,
}

/// A source. Each place is an offset in the scratch bytes.
#[derive(Clone)]
pub(in crate::wire::layout) enum Node {
    Constant(i64),
    Packed {
        at: usize,
        shape: Shape,
        money: Option<Money>,
    },
    Fields(Vec<(Cow<'static, str>, Node)>),
    /// An array, or a list with the place of its count.
    Items {
        items: Vec<Node>,
        count: Option<usize>,
    },
    /// An option, with the place of its flag.
    Maybe {
        flag: usize,
        value: Box<Node>,
    },
    /// The one that is listed with the byte at `by`.
    Choice {
        by: usize,
        choices: Vec<(u8, Node)>,
    },
    /// A list's count.
    Count(usize),
    /// Whether a set has this chair.
    Member {
        at: usize,
        chair: usize,
    },
    Sum(Vec<Node>),
    Joined(Vec<Node>),
}

fn misuse(cause: &str) -> Error {
    Line::default().fault("bad_field", cause.into())
}

impl Node {
    pub(in crate::wire::layout) fn packed(at: usize, shape: Shape) -> Self {
        Self::Packed { at, shape, money: None }
    }

    /// A packed value that has parts, as those parts.
    pub(in crate::wire::layout) fn opened(self) -> Self {
        let Self::Packed { at, shape, money } = self else { return self };
        let items = |at: usize, shape: Shape, length: usize| {
            let size = shape.size();
            (0..length).map(|index| Self::Packed { at: at + index * size, shape, money }).collect()
        };
        match shape {
            Shape::Array(&item, length) => {
                Self::Items { items: items(at, item, length), count: None }
            }
            Shape::List(&item, slots) => {
                Self::Items { items: items(at + 1, item, slots), count: Some(at) }
            }
            Shape::Option(&value) if value != Shape::Chair => {
                Self::Maybe { flag: at, value: Box::new(Self::packed(at + 1, value)) }
            }
            Shape::Struct(_) => {
                let field =
                    |(name, shape, offset)| (Cow::from(name), Self::packed(at + offset, shape));
                Self::Fields(shape.fields().map(field).collect())
            }
            _ => self,
        }
    }

    /// Changes each item, choice or optional value. Anything else gives `otherwise`.
    fn each(
        self,
        change: &dyn Fn(Self) -> Result<Self>,
        otherwise: impl FnOnce(Self) -> Result<Self>,
    ) -> Result<Self> {
        Ok(match self {
            Self::Items { items, count } => {
                Self::Items { items: items.into_iter().map(change).collect::<Result<_>>()?, count }
            }
            Self::Maybe { flag, value } => Self::Maybe { flag, value: Box::new(change(*value)?) },
            Self::Choice { by, choices } => {
                let choices = choices.into_iter().map(|(index, node)| Ok((index, change(node)?)));
                Self::Choice { by, choices: choices.collect::<Result<_>>()? }
            }
            other => otherwise(other)?,
        })
    }

    /// A struct's field; of an array of structs, each one's.
    pub(in crate::wire::layout) fn field(self, name: &str) -> Result<Self> {
        self.opened().each(&|node| node.field(name), |node| {
            let mut fields = if let Self::Fields(fields) = node { fields } else { Vec::new() };
            match fields.iter().position(|(other, _)| other == name) {
                Some(index) => Ok(fields.swap_remove(index).1),
                None => {
                    let known = fields.iter().map(|(name, _)| &**name);
                    Err(Line::default().unknown("unknown_source", (name, "a part of it"), known))
                }
            }
        })
    }

    /// The item that a constant or another source names.
    pub(super) fn item(self, index: &Self) -> Result<Self> {
        let mut items = match self.opened() {
            Self::Items { items, .. } => items,
            other => {
                return other
                    .each(&|node| node.item(index), |_| Err(misuse("only an array has items")));
            }
        };
        match *index {
            Self::Constant(index) => match usize::try_from(index) {
                Ok(index) if index < items.len() => Ok(items.swap_remove(index)),
                _ => Err(misuse(&format!("its items are 0 to {}", items.len().saturating_sub(1)))),
            },
            Self::Packed {
                at,
                shape: Shape::Chair | Shape::Option(Shape::Chair) | Shape::Unsigned(1),
                ..
            } => Ok(Self::Choice { by: at, choices: (0..u8::MAX).zip(items).collect() }),
            _ => Err(misuse("an item is named by a number, a chair or a byte")),
        }
    }

    /// The counts of the innermost lists.
    fn count(self) -> Result<Self> {
        let node = self.opened();
        let own = match node {
            Self::Items { count, .. } => count,
            Self::Maybe { flag, .. } => Some(flag),
            _ => None,
        };
        let fixed = "only a List has a count, and this source's length is fixed";
        let inner = node.each(&Self::count, |_| Err(misuse(fixed)));
        inner.or_else(|cause| own.map(Self::Count).ok_or(cause))
    }

    /// `receiver` gives the source of the receiver's chair.
    pub(super) fn apply(
        self,
        function: Function,
        chairs: usize,
        receiver: impl FnOnce() -> Result<Self>,
    ) -> Result<Self> {
        let items = |node: Self| match node.opened() {
            Self::Items { items, .. } => Ok(items),
            _ => Err(misuse("this function needs an array")),
        };
        match function {
            Function::Count => self.count(),
            Function::Sum => items(self).map(Self::Sum),
            Function::Joined => items(self).map(Self::Joined),
            Function::Own => {
                let Self::Packed { at: by, .. } = receiver()? else {
                    return Err(misuse("it has no receiver"));
                };
                let row = |chair| Self::Choice { by, choices: vec![(chair as u8, self.clone())] };
                Ok(Self::Items { items: (0..chairs).map(row).collect(), count: None })
            }
        }
    }
}
