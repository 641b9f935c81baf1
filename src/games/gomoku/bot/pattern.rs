//! What the four shapes through a point mean together, in tables made at compile time.

use super::network::layout::{self, PATTERNS, SHAPES, set_number};
use super::shape::Shape;

/// What a stone threatens over all four of its lines, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    None,
    /// Two open threes, which under renju may or may not be a foul.
    Threes,
    Four,
    /// A four, and a three that can become the next four.
    LeadingFour,
    /// A four and an open three.
    FourThree,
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
}

impl Pattern {
    pub(super) fn of_code(code: u16, has_fouls: bool) -> Self {
        TABLES[usize::from(has_fouls)][layout::pattern(code)]
    }
}

const fn judge([a, b, c, d]: [usize; 4], has_fouls: bool) -> Pattern {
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
    let (threat, worth) = match (fours, threes) {
        _ if count[Five as usize] > 0 => (Threat::Five, worth),
        (2.., _) if has_fouls => (Threat::Four, 0),
        (0, 2..) if has_fouls => (Threat::Threes, 0),
        _ if fours > 1 || count[OpenFour as usize] > 0 => (Threat::Unstoppable, worth + 100),
        (1, 1..) => (Threat::FourThree, worth + 120),
        (1, 0) if count[Three as usize] > 0 => (Threat::LeadingFour, worth + builds),
        (1, 0) => (Threat::Four, worth + builds),
        (_, 2..) => (Threat::Threes, worth + 80),
        (_, 1) => (Threat::None, worth + builds),
        _ => (Threat::None, worth),
    };
    Pattern { threat, worth }
}

/// For a colour without fouls, and for one with them.
static TABLES: [[Pattern; PATTERNS]; 2] = {
    let mut shapes = [Shape::Nothing as usize; 4];
    let mut tables = [[judge(shapes, false); PATTERNS]; 2];
    while shapes[0] < SHAPES - 1 {
        // Steps to the next set in rising order.
        let mut index = 0;
        while index < 3 && shapes[index] == shapes[index + 1] {
            shapes[index] = 0;
            index += 1;
        }
        shapes[index] += 1;
        tables[0][set_number(shapes)] = judge(shapes, false);
        tables[1][set_number(shapes)] = judge(shapes, true);
    }
    tables
};
