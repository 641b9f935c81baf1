//! A board that knows what a stone of either colour would make on each empty point.

use super::super::board::DIRECTIONS;
use super::super::{Board, Colour, Point, Rule, SIZE};
use super::pattern::{KEY_PARTS, Pattern, Threat};
use super::shape::Lines;
use super::weights::TEMPO;

/// Rows are this far apart in a table of points, so that a byte is an index.
const ROW: u8 = 16;
/// From a point's index to the next along each direction.
const STRIDES: [u8; 4] = [1, ROW, ROW + 1, 1_u8.wrapping_sub(ROW)];
const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

fn index_of(point: Point) -> u8 {
    point.y * ROW + point.x
}

/// Spreads a number's bits over the whole word.
pub(super) fn scramble(number: u64) -> u64 {
    (0..3).fold(number, |bits, _| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

fn serial(point: Point) -> u64 {
    u64::from(point.y) * u64::from(SIZE) + u64::from(point.x)
}

/// A set of points, which gives them up row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Points([u64; 4]);

impl Points {
    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Iterator for Points {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let index = (word as u8) << 6 | bits.trailing_zeros() as u8;
        *bits &= *bits - 1;
        Some(Point { x: index % ROW, y: index / ROW })
    }
}

/// One colour's prospects on each point.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Prospects {
    keys: [u16; 256],
    /// The points that make exactly each threat. In place of `None`, those that make any shape.
    points: [Points; Threat::KINDS],
    moving: i32,
    waiting: i32,
    has_fouls: bool,
}

impl Prospects {
    fn new(has_fouls: bool) -> Self {
        Self { keys: [0; 256], points: Default::default(), moving: 0, waiting: 0, has_fouls }
    }

    /// One line through a point has gone from one shape to another.
    fn change(&mut self, index: u8, from: usize, to: usize) {
        let old_key = self.keys[usize::from(index)];
        let key = old_key - KEY_PARTS[from] + KEY_PARTS[to];
        self.keys[usize::from(index)] = key;
        let old = Pattern::of_key(old_key, self.has_fouls);
        let new = Pattern::of_key(key, self.has_fouls);
        self.moving += i32::from(new.moving) - i32::from(old.moving);
        self.waiting += i32::from(new.waiting) - i32::from(old.waiting);
        // Without a branch, which would be hard to predict.
        let mut toggle = |threat: Threat, is_member: bool| {
            self.points[threat as usize].0[usize::from(index / 64)] ^=
                u64::from(is_member) << (index % 64);
        };
        toggle(Threat::None, (old_key == 0) != (key == 0));
        toggle(old.threat, old.threat != Threat::None);
        toggle(new.threat, new.threat != Threat::None);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    board: Board,
    pub(super) rule: Rule,
    prospects: [Prospects; 2],
    pub(super) stones: usize,
    /// The same for the same stones, in whatever order they came.
    pub(super) hash: u64,
    pub(super) secret: Option<u64>,
}

impl Position {
    /// A point that is taken or off the board is passed over.
    pub(super) fn after(moves: &[Point], rule: Rule) -> Self {
        let prospects = [Prospects::new(rule == Rule::Renju), Prospects::new(false)];
        let mut position =
            Self { board: Board::default(), rule, prospects, stones: 0, hash: 0, secret: None };
        for &point in moves {
            match position.board.is_empty(point) {
                true => position.place(point),
                false => position.stones += 1,
            }
        }
        position
    }

    /// Places the next stone on an empty point, and reads again the lines through it.
    pub(super) fn place(&mut self, point: Point) {
        let mover = self.mover();
        let (mut before, mut after) = (Lines::default(), Lines::default());
        // For each line, the index of the point that has its lowest bit.
        let mut starts = [[0; 4]; 2];
        for colour in COLOURS {
            let exact = if self.rule.wins_with(colour, 6) { 0 } else { u16::MAX };
            for direction in DIRECTIONS {
                let line = self.board.line(point, direction, colour);
                let lowest = (line.own | line.empty).trailing_zeros();
                let (at, lane) = (line.at - lowest, colour as usize * 4 + direction);
                let (own, empty) = ((line.own >> lowest) as u16, (line.empty >> lowest) as u16);
                (before.own[lane], before.empty[lane]) = (own ^ 1 << at, empty | 1 << at);
                after.own[lane] = if colour == mover { own } else { before.own[lane] };
                (after.empty[lane], after.exact[lane], before.exact[lane]) = (empty, exact, exact);
                starts[colour as usize][direction] =
                    index_of(point).wrapping_sub(STRIDES[direction].wrapping_mul(at as u8));
            }
        }
        let (before, after) = (before.read(), after.read());
        for (colour, prospects) in self.prospects.iter_mut().enumerate() {
            for direction in DIRECTIONS {
                let lane = colour * 4 + direction;
                let (old, new) = (before.line(lane), after.line(lane));
                let mut changes = old.changes(new);
                while changes != 0 {
                    let bit = changes.trailing_zeros();
                    changes &= changes - 1;
                    let offset = STRIDES[direction].wrapping_mul(bit as u8);
                    let index = starts[colour][direction].wrapping_add(offset);
                    prospects.change(index, old.at(bit), new.at(bit));
                }
            }
        }
        self.board.toggle(point, mover);
        self.hash ^= scramble(serial(point) * 2 + mover as u64 + 1);
        self.stones += 1;
    }

    pub(super) fn mover(&self) -> Colour {
        Colour::of_stone(self.stones)
    }

    pub(super) fn allows(&self, point: Point, colour: Colour) -> bool {
        self.board.is_empty(point) && !self.board.forbids(point, colour, self.rule)
    }

    pub(super) fn pattern(&self, point: Point, colour: Colour) -> &'static Pattern {
        let Prospects { keys, has_fouls, .. } = &self.prospects[colour as usize];
        Pattern::of_key(keys[usize::from(index_of(point))], *has_fouls)
    }

    pub(super) fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.pattern(point, colour).threat
    }

    pub(super) fn worth(&self, point: Point, colour: Colour) -> i32 {
        self.pattern(point, colour).worth.into()
    }

    /// The points that make this threat or a greater one, forbidden or not.
    pub(super) fn making(&self, colour: Colour, least: Threat) -> Points {
        let sets = &self.prospects[colour as usize].points[least as usize..];
        sets.iter().fold(Points::default(), |all, &set| all.with(set))
    }

    pub(super) fn can_make(&self, colour: Colour, least: Threat) -> bool {
        self.making(colour, least).any(|point| self.allows(point, colour))
    }

    /// Whether the other side has an open three, or another way to a four that cannot be stopped.
    pub(super) fn is_threatened(&self) -> bool {
        self.can_make(self.mover().other(), Threat::Unstoppable)
    }

    /// The answers to an open three: a stone in its way, or a four.
    pub(super) fn defences(&self) -> Points {
        self.making(Colour::Black, Threat::Four).with(self.making(Colour::White, Threat::Four))
    }

    /// The points on which either colour would make something.
    pub(super) fn active_points(&self) -> Points {
        let [black, white] = &self.prospects;
        black.points[Threat::None as usize].with(white.points[Threat::None as usize])
    }

    /// How promising a point looks to the mover, for attack and defence together.
    pub(super) fn promise(&self, point: Point) -> i32 {
        let mover = self.mover();
        i32::from(self.pattern(point, mover).attack)
            + i32::from(self.pattern(point, mover.other()).defence)
    }

    /// The mover's advantage.
    pub(super) fn evaluate(&self) -> i32 {
        let of = |colour: Colour| &self.prospects[colour as usize];
        TEMPO + of(self.mover()).moving + of(self.mover().other()).waiting
    }

    /// The mover's advantage by rule of thumb. A timeout's move rests on it, and a record must
    /// replay that move, so it owes nothing to the learned weights.
    pub(super) fn rough_lead(&self) -> i32 {
        let total = |colour| self.active_points().map(|p| self.worth(p, colour)).sum::<i32>();
        total(self.mover()) * 5 / 4 - total(self.mover().other())
    }

    /// A number below `limit` that looks random, but depends only on the stones, the point and
    /// the secret.
    pub(super) fn whim(&self, point: Point, limit: u16) -> i32 {
        let key = self.hash ^ self.secret.map_or(0, scramble);
        let bits = scramble(key.wrapping_add(serial(point) + 1)) >> 48;
        i32::from(bits as u16 % limit)
    }

    /// How much the secret favours a point, from `-reach` to `reach`; 0 with no secret.
    pub(super) fn leaning(&self, point: Point, reach: u16) -> i32 {
        self.secret.map_or(0, |_| self.whim(point, 2 * reach + 1) - i32::from(reach))
    }
}
