//! What the four shapes through a point mean together, in tables made at compile time.

use super::shape::{SHAPES, Shape};
use super::weights::{ATTACK, DEFENCE, MOVING, WAITING};

/// A point's key is the sum of these for its four shapes. No two sets of four have one sum.
pub(super) const KEY_PARTS: [u16; SHAPES] = [0, 1, 5, 21, 55, 153, 368, 856, 1424, 2603];
const KEYS: usize = 4 * KEY_PARTS[SHAPES - 1] as usize + 1;
/// Sets of four shapes, in any order.
const PATTERNS: usize = SHAPES * (SHAPES + 1) * (SHAPES + 2) * (SHAPES + 3) / 24;
/// Pairs of shapes, in any order.
pub(super) const PAIRS: usize = SHAPES * (SHAPES + 1) / 2;

/// What a stone threatens over all four of its lines, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    None,
    Four,
    /// A four, and a three that can become the next four.
    LeadingFour,
    /// An open four or two fours: one block is not enough.
    Unstoppable,
    Five,
}

impl Threat {
    pub(super) const KINDS: usize = Self::Five as usize + 1;
}

/// What an empty point means to one colour.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) threat: Threat,
    /// A rule of thumb, for the easy level and for laying an opening.
    pub(super) worth: u16,
    /// Its part in the evaluation, when this colour is to move and when the other is.
    pub(super) moving: i16,
    pub(super) waiting: i16,
    /// How much it draws this colour's stone, and the other's.
    pub(super) attack: i16,
    pub(super) defence: i16,
    /// The places of its weights.
    #[cfg(test)]
    pub(super) pairs: [usize; 6],
}

impl Pattern {
    pub(super) fn of_key(key: u16, has_fouls: bool) -> &'static Self {
        &TABLES.patterns[usize::from(has_fouls)][usize::from(TABLES.places[usize::from(key)])]
    }

    /// `shapes` is in rising order.
    const fn new(shapes: [usize; 4], has_fouls: bool) -> Self {
        let (threat, worth) = judge(shapes, has_fouls);
        // A foul is worth nothing, like a point that makes nothing.
        let [a, b, c, d] = if worth == 0 { [Shape::Nothing as usize; 4] } else { shapes };
        let pairs = [pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d)];
        Self {
            threat,
            worth,
            moving: sum(&MOVING, pairs),
            waiting: sum(&WAITING, pairs),
            attack: sum(&ATTACK, pairs),
            defence: sum(&DEFENCE, pairs),
            #[cfg(test)]
            pairs,
        }
    }
}

const fn pair(lesser: usize, greater: usize) -> usize {
    greater * (greater + 1) / 2 + lesser
}

const fn sum(weights: &[i16; PAIRS], [a, b, c, d, e, f]: [usize; 6]) -> i16 {
    weights[a] + weights[b] + weights[c] + weights[d] + weights[e] + weights[f]
}

/// The threat of a stone that makes these shapes, and the rule of thumb for its point.
const fn judge([a, b, c, d]: [usize; 4], has_fouls: bool) -> (Threat, u16) {
    use Shape::*;
    const WORTH: [u16; SHAPES] = [0, 2, 9, 9, 11, 44, 44, 50, 200, 400];
    let worth = WORTH[a] + WORTH[b] + WORTH[c] + WORTH[d];
    let mut count = [0; SHAPES];
    count[a] += 1;
    count[b] += 1;
    count[c] += 1;
    count[d] += 1;
    let fours = count[Four as usize] + count[OpenFour as usize];
    let threes = count[OpenThree as usize] + count[WideThree as usize];
    // A forcing stone is worth more if it also builds on another line.
    let builds = 10 * (count[OpenTwo as usize] + count[WideTwo as usize] + count[Three as usize]);
    match (fours, threes) {
        _ if count[Five as usize] > 0 => (Threat::Five, worth),
        (2.., _) if has_fouls => (Threat::Four, 0),
        (0, 2..) if has_fouls => (Threat::None, 0),
        _ if fours > 1 || count[OpenFour as usize] > 0 => (Threat::Unstoppable, worth + 100),
        (1, 1..) => (Threat::LeadingFour, worth + 120),
        (1, 0) if count[Three as usize] > 0 => (Threat::LeadingFour, worth + builds),
        (1, 0) => (Threat::Four, worth + builds),
        (_, 2..) => (Threat::None, worth + 80),
        (_, 1) => (Threat::None, worth + builds),
        _ => (Threat::None, worth),
    }
}

struct Tables {
    /// For each key, the place of its pattern.
    places: [u16; KEYS],
    /// For a colour without fouls, and for one with them.
    patterns: [[Pattern; PATTERNS]; 2],
}

static TABLES: Tables = {
    let mut shapes = [Shape::Nothing as usize; 4];
    let patterns = [[Pattern::new(shapes, false); PATTERNS]; 2];
    let mut tables = Tables { places: [0; KEYS], patterns };
    let mut place = 1;
    while place < PATTERNS {
        // Steps to the next set in rising order.
        let mut index = 0;
        while index < 3 && shapes[index] == shapes[index + 1] {
            shapes[index] = 0;
            index += 1;
        }
        shapes[index] += 1;
        let [a, b, c, d] = shapes;
        let key = (KEY_PARTS[a] + KEY_PARTS[b] + KEY_PARTS[c] + KEY_PARTS[d]) as usize;
        assert!(tables.places[key] == 0, "two patterns share a key");
        tables.places[key] = place as u16;
        tables.patterns[0][place] = Pattern::new(shapes, false);
        tables.patterns[1][place] = Pattern::new(shapes, true);
        place += 1;
    }
    tables
};
