//! Chairs, sets of chairs, and whose eyes a view is for.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

/// The most chairs that a table can have.
pub const MAX_CHAIRS: usize = 10;

/// A chair at a table, counted from 0. It indexes slices and arrays.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Chair(Number);

/// An enum, so that the compiler knows the range, and checks no shift or index by a chair.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[rustfmt::skip]
enum Number { #[default] N0, N1, N2, N3, N4, N5, N6, N7, N8, N9 }

impl Chair {
    /// The number that frames and wires use for "no chair".
    pub const NONE: u16 = 0xFFFF;

    /// The chair with this index.
    ///
    /// # Panics
    /// If `index` is not below [`MAX_CHAIRS`]. Use `try_from` for a number from outside.
    pub const fn new(index: usize) -> Self {
        Self::at(index).expect("chair out of range")
    }

    #[rustfmt::skip]
    const fn at(index: usize) -> Option<Self> {
        use Number::*;
        const { assert!(N9 as usize + 1 == MAX_CHAIRS) };
        Some(Self(match index {
            0 => N0, 1 => N1, 2 => N2, 3 => N3, 4 => N4, 5 => N5, 6 => N6, 7 => N7, 8 => N8, 9 => N9,
            _ => return None,
        }))
    }

    /// The chair as an index.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u16> for Chair {
    type Error = crate::Error;

    fn try_from(number: u16) -> crate::Result<Self> {
        let no_chair = || crate::Error::malformed(format!("there is no chair {number}"));
        Self::at(number.into()).ok_or_else(no_chair)
    }
}

impl From<Chair> for u16 {
    fn from(chair: Chair) -> u16 {
        chair.0 as u16
    }
}

impl fmt::Display for Chair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl fmt::Debug for Chair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chair").field(&self.index()).finish()
    }
}

impl<T> Index<Chair> for [T] {
    type Output = T;

    fn index(&self, chair: Chair) -> &T {
        &self[chair.index()]
    }
}

impl<T> IndexMut<Chair> for [T] {
    fn index_mut(&mut self, chair: Chair) -> &mut T {
        &mut self[chair.index()]
    }
}

/// A set of chairs: a 16-bit mask on the `native` wire, an array of numbers in JSON.
/// `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ChairSet(u16);

impl ChairSet {
    /// No chair.
    pub const EMPTY: Self = Self(0);

    /// Chairs 0 to `count - 1`.
    pub const fn first(count: usize) -> Self {
        assert!(count <= MAX_CHAIRS, "chair out of range");
        Self((1 << count) - 1)
    }

    /// One chair.
    pub const fn only(chair: Chair) -> Self {
        Self(1 << chair.index())
    }

    /// The set with bit *n* for chair *n*, unless a bit names no chair.
    pub const fn from_bits(bits: u16) -> Option<Self> {
        if bits >> MAX_CHAIRS == 0 { Some(Self(bits)) } else { None }
    }

    /// Bit *n* for chair *n*.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether `chair` is in the set.
    pub const fn contains(self, chair: Chair) -> bool {
        self.0 >> chair.index() & 1 == 1
    }

    /// Adds `chair`.
    pub fn insert(&mut self, chair: Chair) {
        self.0 |= 1 << chair.index();
    }

    /// Removes `chair`.
    pub fn remove(&mut self, chair: Chair) {
        self.0 &= !(1 << chair.index());
    }

    pub(crate) fn pop_lowest(&mut self) -> Option<Chair> {
        let lowest = self.lowest()?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    /// Adds or removes `chair`.
    pub fn set(&mut self, chair: Chair, present: bool) {
        if present { self.insert(chair) } else { self.remove(chair) }
    }

    /// The set without `chair`.
    pub const fn without(self, chair: Chair) -> Self {
        Self(self.0 & !(1 << chair.index()))
    }

    /// How many chairs.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no chair.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lowest chair.
    pub const fn lowest(self) -> Option<Chair> {
        if self.0 == 0 { None } else { Chair::at(self.0.trailing_zeros() as usize) }
    }

    /// The next chair of the set round the table from `chair`, which comes last itself.
    pub fn after(self, chair: Chair) -> Option<Chair> {
        (self - Self::first(chair.index() + 1)).lowest().or(self.lowest())
    }

    /// The chairs, lowest first.
    pub fn iter(mut self) -> impl Iterator<Item = Chair> + Clone {
        std::iter::from_fn(move || self.pop_lowest())
    }
}

impl BitOr for ChairSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for ChairSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for ChairSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Chair> for ChairSet {
    fn from_iter<I: IntoIterator<Item = Chair>>(chairs: I) -> Self {
        chairs.into_iter().fold(Self::EMPTY, |set, chair| set | Self::only(chair))
    }
}

impl fmt::Debug for ChairSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Chair::index)).finish()
    }
}

impl Serialize for ChairSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for ChairSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let chairs = tinyvec::ArrayVec::<[Chair; MAX_CHAIRS]>::deserialize(deserializer)?;
        Ok(chairs.into_iter().collect())
    }
}

/// Whose eyes a view or a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The player in this chair, or a spectator whom that player shows their cards.
    Seat(Chair),
    /// Anyone else.
    Public,
}

impl Viewer {
    /// The chair whose secrets this viewer knows.
    pub const fn chair(self) -> Option<Chair> {
        match self {
            Self::Seat(chair) => Some(chair),
            Self::Public => None,
        }
    }

    /// Whether this viewer knows the secrets of `chair`.
    pub fn is(self, chair: Chair) -> bool {
        self == Self::Seat(chair)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_goes_round_the_table() {
        let set: ChairSet = [1, 4, 9].map(Chair::new).into_iter().collect();
        let next = |index| set.after(Chair::new(index)).unwrap().index();
        assert_eq!([next(0), next(1), next(4), next(9)], [1, 4, 9, 1]);
        assert_eq!(ChairSet::EMPTY.after(Chair::new(0)), None);
    }

    #[test]
    fn json_refuses_a_chair_that_cannot_exist() {
        assert_eq!(serde_json::from_str::<ChairSet>("[2,0]").unwrap().bits(), 0b101);
        assert!(serde_json::from_str::<ChairSet>("[10]").is_err());
    }
}
