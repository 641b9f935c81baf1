//! The moves that renju forbids to black.

use super::board::{DIRECTIONS, Line};
use super::{Board, Colour, Point, Rule};

/// The ways in which one black stone breaks the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fouls {
    /// Two threes that can each become a straight four (三三).
    pub double_three: bool,
    /// Two fours, which may share a line (四四).
    pub double_four: bool,
    /// Six or more in a row (长连).
    pub overline: bool,
}

impl Fouls {
    /// The name of each, such as `double_three`.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let all = [
            (self.double_three, "double_three"),
            (self.double_four, "double_four"),
            (self.overline, "overline"),
        ];
        all.into_iter().filter_map(|(is_made, name)| is_made.then_some(name))
    }

    /// Whether the stone is forbidden.
    pub const fn any(self) -> bool {
        self.double_three || self.double_four || self.overline
    }
}

impl Board {
    /// What a black stone on this empty point would break. Exactly five excuses everything.
    pub fn fouls(&self, point: Point) -> Fouls {
        let lines = DIRECTIONS.map(|direction| self.line(point, direction, Colour::Black));
        let lengths = lines.map(|line| line.row().1);
        if lengths.contains(&5) {
            return Fouls::default();
        }
        Fouls {
            double_three: self.has_two_threes(point, lines),
            double_four: lines.into_iter().map(count_fours).sum::<usize>() >= 2,
            overline: lengths.iter().any(|&length| length > 5),
        }
    }

    /// Whether `rule` forbids this empty point to `colour`.
    pub fn forbids(&self, point: Point, colour: Colour, rule: Rule) -> bool {
        (rule, colour) == (Rule::Renju, Colour::Black) && self.fouls(point).any()
    }

    /// A three is real only if black may go on to make it a straight four, which is the same
    /// question again, one stone later.
    fn has_two_threes(&self, point: Point, lines: [Line; 4]) -> bool {
        if lines.iter().filter(|&&line| straight_four_bits(line).next().is_some()).count() < 2 {
            return false;
        }
        let mut after = *self;
        after.toggle(point, Colour::Black);
        let is_real = |&direction: &usize| {
            let line = lines[direction];
            straight_four_bits(line).any(|bit| {
                let next = point.along(direction, bit as i8 - line.at as i8);
                !after.wins(next, Colour::Black, Rule::Renju) && !after.fouls(next).any()
            })
        };
        DIRECTIONS.into_iter().filter(is_real).nth(1).is_some()
    }
}

/// The empty points at either end of the row through the line's point. Only a stone on one of
/// them can lengthen that row.
fn ends(line: Line) -> impl Iterator<Item = u32> {
    let (lowest, length) = line.row();
    [lowest - 1, lowest + length].into_iter().filter(move |&bit| line.is_empty(bit))
}

fn count_five_points(line: Line) -> usize {
    ends(line).filter(|&bit| line.with(bit).row().1 == 5).count()
}

fn is_straight_four(line: Line) -> bool {
    line.row().1 == 4 && count_five_points(line) == 2
}

fn count_fours(line: Line) -> usize {
    if is_straight_four(line) { 1 } else { count_five_points(line) }
}

fn straight_four_bits(line: Line) -> impl Iterator<Item = u32> {
    ends(line).filter(move |&bit| is_straight_four(line.with(bit)))
}
