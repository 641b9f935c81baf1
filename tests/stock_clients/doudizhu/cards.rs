//! Cards and combinations, as both stock clients know them.

use super::Wire;
use crate::stock::Dice;
use rand::Rng;
use rand::seq::IteratorRandom;

const ACE: u32 = 11;
const RANKS: u32 = 15;

/// A set of cards: four bits to a rank, from the 3 up to the high joker.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cards(pub u64);

pub const DECK: Cards = Cards(((1 << 53) - 1) | (1 << 56));
pub const ROCKET: Cards = Cards((1 << 52) | (1 << 56));

impl Cards {
    pub fn of(bytes: &[u8]) -> Self {
        let bit = |&byte: &u8| match (byte >> 4, byte & 15) {
            (4, 14) => 1 << 52,
            (4, 15) => 1 << 56,
            (suit @ 0..4, rank @ 1..14) => 1u64 << ((rank + 10) % 13 * 4 + suit),
            _ => panic!("{byte:#04X} is not a card, in {bytes:02X?}"),
        };
        let cards = Self(bytes.iter().map(bit).fold(0, |all, bit| all | bit));
        assert_eq!(cards.len(), bytes.len(), "a card twice in {bytes:02X?}");
        cards
    }

    /// For bytes that the client uses in the order in which they come.
    pub fn of_sorted(bytes: &[u8]) -> Self {
        let cards = Self::of(bytes);
        assert_eq!(bytes, cards.sorted(), "not sorted");
        cards
    }

    /// Strongest first, then the higher byte first.
    pub fn sorted(self) -> Vec<u8> {
        let byte = |bit: u8| match bit {
            52 => 0x4E,
            56 => 0x4F,
            _ => bit % 4 * 16 + (bit / 4 + 2) % 13 + 1,
        };
        (0..57).rev().filter(|bit| self.0 >> bit & 1 == 1).map(byte).collect()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn weakest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    fn count(self, rank: u32) -> u32 {
        (self.0 >> (4 * rank) & 15).count_ones()
    }

    /// `count` cards of one rank, which must be there.
    fn pick(self, rank: u32, count: u32, dice: &mut Dice) -> Self {
        let mut cards = Self(self.0 & (15 << (4 * rank)));
        while cards.len() > count as usize {
            cards.0 &= !(1 << (4 * rank + dice.random_range(0..4)));
        }
        cards
    }

    pub fn is_bomb(self) -> bool {
        self == ROCKET || (self.len() == 4 && self.count(self.0.trailing_zeros() / 4) == 4)
    }
}

impl std::fmt::Debug for Cards {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:02X?}", self.sorted())
    }
}

/// A body of `length` ranks in a row with `width` cards each, and wings of `wing_width` cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    width: u32,
    length: u32,
    wing_width: u32,
}

impl Shape {
    pub const NAMES: [[&str; 2]; 9] = [
        ["single", "chain of singles"],
        ["pair", "chain of pairs"],
        ["triple", "airplane"],
        ["triple with a single", "airplane with singles"],
        ["triple with a pair", "airplane with pairs"],
        ["bomb"; 2],
        ["four with singles"; 2],
        ["four with pairs"; 2],
        ["rocket"; 2],
    ];

    pub fn name(self) -> &'static str {
        let row = match self.width {
            0 => 8,
            1 | 2 => self.width - 1,
            _ => 3 * self.width - 7 + self.wing_width,
        };
        Self::NAMES[row as usize][usize::from(self.length > 1)]
    }

    pub fn random(dice: &mut Dice) -> Self {
        let width = dice.random_range(1..=4);
        let chain = [5..=9, 3..=5, 2..=4, 1..=1][width as usize - 1].clone();
        let length = if dice.random() { 1 } else { dice.random_range(chain) };
        Self { width, length, wing_width: if width < 3 { 0 } else { dice.random_range(0..3) } }
    }

    fn wings(self) -> u32 {
        if self.width == 4 { 2 } else { self.length }
    }

    /// Cards from `hand` in roughly this shape. The wings are any cards, so it may be no play.
    pub fn draw(self, hand: Cards, dice: &mut Dice) -> Option<Cards> {
        let Self { width, length, wing_width } = self;
        let fits = |&low: &u32| (low..low + length).all(|rank| hand.count(rank) >= width);
        let low = (0..=RANKS - length).filter(fits).choose(dice)?;
        let body = (low..low + length).map(|rank| hand.pick(rank, width, dice));
        let mut cards = body.fold(Cards(0), Cards::with);
        for _ in 0..self.wings() * wing_width.min(1) {
            let rest = hand.without(cards);
            let rank = (0..RANKS).filter(|&rank| rest.count(rank) >= wing_width).choose(dice)?;
            cards = cards.with(rest.pick(rank, wing_width, dice));
        }
        Some(cards).filter(|cards| !cards.is_empty())
    }
}

/// The shape and main rank of a play.
pub fn classify(cards: Cards, wire: Wire) -> Option<(Shape, u32)> {
    if cards == ROCKET {
        return Some((Shape { width: 0, length: 1, wing_width: 0 }, RANKS));
    }
    let width = (0..RANKS).map(|rank| cards.count(rank)).max().filter(|&most| most > 0)?;
    let ranks_of = |count| (0..RANKS).filter(move |&rank| cards.count(rank) == count);
    let (low, high) = (ranks_of(width).next()?, ranks_of(width).next_back()?);
    let length = ranks_of(width).count() as u32;
    let shortest_chain = [5, 3, 2, u32::MAX][width as usize - 1];
    if length > 1 && (length < shortest_chain || high > ACE || high - low + 1 != length) {
        return None;
    }
    let bare = Shape { width, length, wing_width: 0 };
    let (spare, pairs) = (cards.len() as u32 - width * length, ranks_of(2).count() as u32);
    let wing_width = match width {
        _ if spare == 0 => 0,
        1 | 2 => return None,
        4 if spare == 2 && pairs == 1 && wire == Wire::Classic => return None,
        _ if spare == bare.wings() => 1,
        _ if spare == 2 * bare.wings() && pairs == bare.wings() => 2,
        _ => return None,
    };
    Some((Shape { wing_width, ..bare }, high))
}

/// Whether `cards` may be played on `to_beat`, which is empty on a lead.
pub fn beats(cards: Cards, to_beat: Cards, wire: Wire) -> bool {
    match (classify(cards, wire), classify(to_beat, wire)) {
        (None, _) => false,
        (_, None) => true,
        _ if cards.is_bomb() != to_beat.is_bomb() => cards.is_bomb(),
        (Some((shape, rank)), Some((old_shape, old_rank))) => {
            (shape == old_shape || cards.is_bomb()) && rank > old_rank
        }
    }
}
