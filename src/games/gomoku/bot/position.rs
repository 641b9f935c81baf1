//! A board that knows what a stone of either colour would make on each empty point.

use super::super::board::DIRECTIONS;
use super::super::{Board, Colour, Point, Rule, SIZE};
use super::network::layout::{self, Codes, STONE};
use super::pattern::{Pattern, Threat};
use super::points::{Points, STRIDES, index_of};
use super::shape::{Lines, Shape};

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

/// Spreads a number's bits over the whole word.
pub(super) fn scramble(number: u64) -> u64 {
    (0..3).fold(number, |bits, _| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

fn serial(point: Point) -> u64 {
    u64::from(point.y) * u64::from(SIZE) + u64::from(point.x)
}

/// The points on which one colour makes exactly each threat. In place of `None`, those on which it
/// makes more than closed twos.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Prospects([Points; Threat::KINDS]);

fn is_active(code: u16) -> bool {
    code & !(0x1111 * Shape::Two as u16) != 0
}

impl Prospects {
    /// A point has gone from one code to another. A branch here would be hard to predict.
    fn change(&mut self, index: u8, from: u16, to: u16, has_fouls: bool) {
        self.0[Threat::None as usize].toggle_if(index, is_active(from) != is_active(to));
        for code in [from, to] {
            let threat = Pattern::of_code(code, has_fouls).threat;
            self.0[threat as usize].toggle_if(index, threat != Threat::None);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) board: Board,
    pub(super) rule: Rule,
    pub(super) codes: Codes,
    prospects: [Prospects; 2],
    /// Each colour's last stone.
    pub(super) last: [Option<Point>; 2],
    pub(super) stones: usize,
    /// The same for the same stones, in whatever order they came.
    pub(super) hash: u64,
    pub(super) secret: Option<u64>,
}

impl Position {
    /// A point that is taken or off the board is passed over.
    pub(super) fn after(moves: &[Point], rule: Rule) -> Self {
        let mut position = Self {
            board: Board::default(),
            rule,
            codes: [[0; 256]; 2],
            prospects: Default::default(),
            last: [None; 2],
            stones: 0,
            hash: 0,
            secret: None,
        };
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
        for colour in COLOURS {
            let (has_fouls, colour) = (self.has_fouls(colour), colour as usize);
            let (old, new) = (before.colour(colour), after.colour(colour));
            let mut changes = old.changes(new);
            while changes != 0 {
                let bit = changes.trailing_zeros();
                changes &= changes - 1;
                let direction = bit as usize / 16 % 4;
                let offset = STRIDES[direction].wrapping_mul(bit as u8 % 16);
                let index = starts[colour][direction].wrapping_add(offset);
                let code = &mut self.codes[colour][usize::from(index)];
                let from = *code;
                *code = from & !(15 << (4 * direction)) | new.at(bit) << (4 * direction);
                self.prospects[colour].change(index, from, *code, has_fouls);
            }
        }
        self.codes[mover as usize][usize::from(index_of(point))] = STONE;
        self.last[mover as usize] = Some(point);
        self.board.toggle(point, mover);
        self.hash ^= scramble(serial(point) * 2 + mover as u64 + 1);
        self.stones += 1;
    }

    pub(super) fn mover(&self) -> Colour {
        Colour::of_stone(self.stones)
    }

    pub(super) fn allows(&self, point: Point, colour: Colour) -> bool {
        let is_overline = |way| self.board.line(point, way, colour).row().1 > 5;
        // The full test is slow, and no other stone can be a foul.
        let is_suspect =
            || self.threat(point, colour) > Threat::None || DIRECTIONS.into_iter().any(is_overline);
        self.board.is_empty(point)
            && !(self.has_fouls(colour) && is_suspect() && self.board.fouls(point).any())
    }

    pub(super) fn has_fouls(&self, colour: Colour) -> bool {
        (self.rule, colour) == (Rule::Renju, Colour::Black)
    }

    fn code(&self, point: Point, colour: Colour) -> u16 {
        self.codes[colour as usize][usize::from(index_of(point))]
    }

    /// Whether a stone on an empty point makes this shape, or a better one, along a direction.
    pub(super) fn makes(
        &self,
        point: Point,
        colour: Colour,
        direction: usize,
        least: Shape,
    ) -> bool {
        layout::shape(self.code(point, colour), direction) >= least as usize
    }

    fn pattern(&self, point: Point, colour: Colour) -> Pattern {
        Pattern::of_code(self.code(point, colour), self.has_fouls(colour))
    }

    pub(super) fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.pattern(point, colour).threat
    }

    pub(super) fn worth(&self, point: Point, colour: Colour) -> i32 {
        self.pattern(point, colour).worth.into()
    }

    /// The points that make this threat or a greater one, forbidden or not.
    pub(super) fn making(&self, colour: Colour, least: Threat) -> Points {
        let sets = &self.prospects[colour as usize].0[least as usize..];
        sets.iter().fold(Points::default(), |all, &set| all.with(set))
    }

    /// The points on which either colour would make more than closed twos.
    pub(super) fn active_points(&self) -> Points {
        let [black, white] = &self.prospects;
        black.0[Threat::None as usize].with(white.0[Threat::None as usize])
    }

    /// The mover's advantage by rule of thumb. A timeout's move rests on it, and a record must
    /// replay that move, so it owes nothing to the learned weights.
    pub(super) fn rough_lead(&self) -> i32 {
        let total = |colour: Colour| {
            let codes = self.codes[colour as usize].iter().filter(|&&code| code != 0);
            codes
                .map(|&code| i32::from(Pattern::of_code(code, self.has_fouls(colour)).worth))
                .sum::<i32>()
        };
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
