//! A number that changes on its way: in width, by a table of codes, by division or by adding up.

use super::scalar::Scalar;
use super::source::Node;
use super::text::number;
use crate::codec::Shape;
use crate::{Chair, Error, MAX_CHAIRS, Result};
use std::sync::Arc;

/// What a source's bytes mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Number(Scalar),
    Flag,
    Member(usize),
    Chair,
    Chairs,
    Enum(&'static [(&'static str, u8)]),
}

impl Meaning {
    /// With its place, if `node` is one number in the scratch bytes.
    pub(super) fn of(node: &Node) -> Option<(usize, Self)> {
        let (at, shape) = match *node {
            Node::Packed { at, shape, .. } => (at, shape),
            Node::Count(at) => (at, Shape::Unsigned(1)),
            Node::Member { at, chair } => return Some((at, Self::Member(chair))),
            _ => return None,
        };
        let meaning = match shape {
            Shape::Unsigned(size) => Self::Number(Scalar::Unsigned(size)),
            Shape::Signed(size) => Self::Number(Scalar::Signed(size)),
            Shape::Card => Self::Number(Scalar::Unsigned(1)),
            Shape::Flag => Self::Flag,
            Shape::Chair | Shape::Option(Shape::Chair) => Self::Chair,
            Shape::Chairs => Self::Chairs,
            Shape::Enum(variants) => Self::Enum(variants),
            _ => return None,
        };
        Some((at, meaning))
    }

    pub(super) fn scalar(self) -> Scalar {
        match self {
            Self::Number(scalar) => scalar,
            Self::Flag | Self::Enum(_) => Scalar::Unsigned(1),
            Self::Member(_) | Self::Chair | Self::Chairs => Scalar::Unsigned(2),
        }
    }

    /// The greatest number that it stands for at a table of so many chairs.
    pub(super) fn most(self, chairs: usize) -> i128 {
        match self {
            Self::Number(scalar) => scalar.range().1,
            Self::Flag | Self::Member(_) => 1,
            Self::Chair => MAX_CHAIRS as i128,
            Self::Chairs => (1 << chairs) - 1,
            Self::Enum(variants) => variants.iter().map(|it| it.1.into()).max().unwrap_or(0),
        }
    }

    /// Every value, if they are few and each has a name.
    pub(super) fn variants(self) -> &'static [(&'static str, u8)] {
        match self {
            Self::Flag | Self::Member(_) => &[("false", 0), ("true", 1)],
            Self::Enum(variants) => variants,
            _ => &[],
        }
    }

    /// The value that a table of codes means by `name`.
    pub(super) fn value_named(self, name: &str) -> Option<i128> {
        let is_named = |variant: &str| variant.eq_ignore_ascii_case(&name.replace('_', ""));
        match self.variants() {
            [] if self == Self::Chair && name == "none" => Some(Chair::NONE.into()),
            [] => number(name).map(i128::from).filter(|&value| self.scalar().holds(value)),
            variants => variants.iter().find(|it| is_named(it.0)).map(|it| it.1.into()),
        }
    }

    fn load(self, bytes: &[u8]) -> i128 {
        let number = self.scalar().load(bytes);
        if let Self::Member(chair) = self { number >> chair & 1 } else { number }
    }

    fn store(self, number: i128, out: &mut [u8]) {
        let whole = match self {
            Self::Flag => (number != 0).into(),
            Self::Member(chair) => {
                self.scalar().load(out) & !(1 << chair) | i128::from(number != 0) << chair
            }
            _ => number,
        };
        self.scalar().store(whole, 1, out);
    }
}

#[derive(Clone)]
pub(super) struct Number {
    pub(super) field: Arc<str>,
    /// The places of what is added up. A reader fills in only a number that has one.
    pub(super) terms: Box<[usize]>,
    pub(super) meaning: Meaning,
    /// Values, with what is sent for each. Any other is sent as it is.
    pub(super) codes: Box<[(i128, i128)]>,
    pub(super) divisor: i64,
    pub(super) to: usize,
    pub(super) scalar: Scalar,
    /// The scalar's.
    pub(super) range: (i128, i128),
}

impl Number {
    /// `from`, `to` and the length, if writing it only adds high zeros or drops a chair's.
    pub(super) fn as_copy(&self) -> Option<(usize, usize, usize)> {
        let ([from], 1, false) = (&*self.terms, self.divisor, self.scalar.is_real()) else {
            return None;
        };
        let (least, most) = self.meaning.scalar().range();
        let length = match (self.meaning, &*self.codes) {
            (Meaning::Member(_), _) => return None,
            (_, []) if least == 0 && self.scalar.holds(most) => self.meaning.scalar().size(),
            (Meaning::Chair, [(0xFFFF, 0xFF | -1)]) if self.scalar.size() == 1 => 1,
            _ => return None,
        };
        Some((*from, self.to, length))
    }

    /// Returns whether the field holds it. If not, it gets the nearest that it does.
    pub(super) fn write(&self, scratch: &[u8], out: &mut [u8]) -> bool {
        let value: i128 = self.terms.iter().map(|&at| self.meaning.load(&scratch[at..])).sum();
        let (number, divisor) = match self.codes.iter().find(|code| code.0 == value) {
            Some(&(_, code)) => (code, 1),
            None if self.divisor == 1 || self.scalar.is_real() => (value, self.divisor),
            None => (value / i128::from(self.divisor), 1),
        };
        let (least, most) = self.range;
        self.scalar.store(number.clamp(least, most), divisor, &mut out[self.to..]);
        (least..=most).contains(&number)
    }

    pub(super) fn read(&self, data: &[u8], scratch: &mut [u8]) -> Result<()> {
        let [at] = *self.terms else { return Ok(()) };
        let (bytes, place) = (&data[self.to..], &mut scratch[at..]);
        let number = match self.scalar.load_real(bytes) {
            Some(real) if real.is_nan() => i128::MAX,
            Some(real) => (real * self.divisor as f64).round() as i128,
            None => self.scalar.load(bytes) * i128::from(self.divisor),
        };
        // Where values share a code, another field may have told them apart.
        let coded = || self.codes.iter().filter(|code| code.1 == number).map(|code| code.0);
        let so_far = self.meaning.load(place);
        let value = match (coded().find(|&value| value == so_far).or(coded().next()), self.meaning)
        {
            (Some(value), _) => Some(value),
            (None, Meaning::Flag | Meaning::Member(_)) => Some((number != 0).into()),
            (None, Meaning::Enum(_)) if !self.codes.is_empty() => None,
            (None, meaning) => Some(number).filter(|&number| meaning.scalar().holds(number)),
        };
        let no_value = || Error::malformed(format!("{} cannot be {number}", self.field));
        self.meaning.store(value.ok_or_else(no_value)?, place);
        Ok(())
    }
}
