//! A board that knows what a stone of either colour would make on each empty point.

use super::super::board::DIRECTIONS;
use super::super::{Board, Colour, Point, Rule, SIZE};
use super::shape::{Shape, Shapes, Threat};

const POINTS: usize = SIZE as usize * SIZE as usize;
/// A stone changes no shape further away than this.
const REACH: u32 = 5;

fn index_of(point: Point) -> usize {
    usize::from(point.y) * usize::from(SIZE) + usize::from(point.x)
}

fn point_at(index: usize) -> Point {
    Point { x: index as u8 % SIZE, y: index as u8 / SIZE }
}

/// Spreads a number's bits over the whole word.
fn scramble(number: u64) -> u64 {
    (0..3).fold(number, |bits, _| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// One colour's prospects on each point.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Prospects {
    shapes: [[Shape; 4]; POINTS],
    threats: [Threat; POINTS],
    worths: [u16; POINTS],
    threat_counts: [u8; Threat::KINDS],
    total_worth: i32,
    has_fouls: bool,
}

impl Prospects {
    fn new(has_fouls: bool) -> Self {
        Self {
            shapes: [[Shape::Nothing; 4]; POINTS],
            threats: [Threat::None; POINTS],
            worths: [0; POINTS],
            threat_counts: [POINTS as u8, 0, 0, 0, 0],
            total_worth: 0,
            has_fouls,
        }
    }

    fn set(&mut self, index: usize, shapes: [Shape; 4]) {
        let (threat, worth) = Threat::of(shapes, self.has_fouls);
        self.threat_counts[self.threats[index] as usize] -= 1;
        self.threat_counts[threat as usize] += 1;
        self.total_worth += i32::from(worth) - i32::from(self.worths[index]);
        (self.shapes[index], self.threats[index], self.worths[index]) = (shapes, threat, worth);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    board: Board,
    rule: Rule,
    prospects: [Prospects; 2],
    pub(super) stones: usize,
    /// The same for the same stones, in whatever order they came.
    pub(super) hash: u64,
}

impl Position {
    pub(super) fn after(moves: &[Point], rule: Rule) -> Self {
        let prospects = [Prospects::new(rule == Rule::Renju), Prospects::new(false)];
        let mut position = Self { board: Board::after(moves), rule, prospects, stones: 0, hash: 0 };
        for &point in moves {
            if point.is_on_board() {
                position.take_in(point);
            }
            position.stones += 1;
        }
        position
    }

    /// Places the next stone on an empty point.
    pub(super) fn place(&mut self, point: Point) {
        self.board.toggle(point, self.mover());
        self.take_in(point);
        self.stones += 1;
    }

    /// Reads again the lines through the mover's stone, which is already on the board.
    fn take_in(&mut self, point: Point) {
        let mover = self.mover();
        self.hash ^= scramble((index_of(point) * 2 + mover as usize + 1) as u64);
        for colour in [Colour::Black, Colour::White] {
            let overline_wins = self.rule.wins_with(colour, 6);
            let prospects = &mut self.prospects[colour as usize];
            prospects.set(index_of(point), [Shape::Nothing; 4]);
            for direction in DIRECTIONS {
                let line = self.board.line(point, direction, colour);
                let own = if colour == mover { line.own } else { line.own & !(1 << line.at) };
                let made = Shapes::of_line(own, line.empty, overline_wins);
                let mut near = line.empty & ((2 << (2 * REACH)) - 1) << (line.at - REACH);
                while near != 0 {
                    let bit = near.trailing_zeros();
                    near &= near - 1;
                    let index = index_of(point.along(direction, bit as i8 - line.at as i8));
                    let (mut shapes, shape) = (prospects.shapes[index], made.at(bit));
                    if shapes[direction] != shape {
                        shapes[direction] = shape;
                        prospects.set(index, shapes);
                    }
                }
            }
        }
    }

    pub(super) fn mover(&self) -> Colour {
        Colour::of_stone(self.stones)
    }

    pub(super) fn allows(&self, point: Point, colour: Colour) -> bool {
        self.board.is_empty(point) && !self.board.forbids(point, colour, self.rule)
    }

    pub(super) fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.prospects[colour as usize].threats[index_of(point)]
    }

    pub(super) fn worth(&self, point: Point, colour: Colour) -> i32 {
        self.prospects[colour as usize].worths[index_of(point)].into()
    }

    /// How many points make exactly this threat, forbidden or not.
    pub(super) fn count(&self, colour: Colour, threat: Threat) -> usize {
        self.prospects[colour as usize].threat_counts[threat as usize].into()
    }

    /// The points that make this threat or a greater one, forbidden or not.
    pub(super) fn making(&self, colour: Colour, least: Threat) -> impl Iterator<Item = Point> {
        let Prospects { threats, threat_counts, .. } = &self.prospects[colour as usize];
        let count: u8 = threat_counts[least as usize..].iter().sum();
        let found = threats.iter().enumerate().filter(move |&(_, &threat)| threat >= least);
        found.take(count.into()).map(|(index, _)| point_at(index))
    }

    pub(super) fn can_make(&self, colour: Colour, least: Threat) -> bool {
        self.making(colour, least).any(|point| self.allows(point, colour))
    }

    /// The points on which either colour would make something.
    pub(super) fn active_points(&self) -> impl Iterator<Item = Point> {
        let [black, white] = &self.prospects;
        (0..POINTS).filter(|&index| black.worths[index] | white.worths[index] != 0).map(point_at)
    }

    /// How promising a point looks to the mover, for attack and defence together.
    pub(super) fn promise(&self, point: Point) -> i32 {
        3 * self.worth(point, self.mover()) + 2 * self.worth(point, self.mover().other())
    }

    /// The mover's advantage. Its prospects count for more, since it can use them first.
    pub(super) fn evaluate(&self) -> i32 {
        let total = |colour: Colour| self.prospects[colour as usize].total_worth;
        total(self.mover()) * 5 / 4 - total(self.mover().other())
    }

    /// A number below `limit` that looks random, but depends only on the stones and the point.
    pub(super) fn whim(&self, point: Point, limit: u16) -> i32 {
        let bits = scramble(self.hash.wrapping_add(index_of(point) as u64 + 1)) >> 48;
        i32::from(bits as u16 % limit)
    }
}
