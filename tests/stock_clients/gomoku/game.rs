//! The board, the colours and the clocks, as one party sees them.

use super::wire::Request;

pub const SIDE: u8 = 15;
pub const POINTS: usize = SIDE as usize * SIDE as usize;
pub const CLOCK_SECONDS: u16 = 600;
pub const LINES: [((i8, i8), &str); 4] = [
    ((1, 0), "five across"),
    ((0, 1), "five down"),
    ((1, 1), "five on a falling diagonal"),
    ((1, -1), "five on a rising diagonal"),
];

pub type Point = (u8, u8);

/// The point that is `steps` along a line, if it is on the board.
pub fn along((x, y): Point, (dx, dy): (i8, i8), steps: i8) -> Option<Point> {
    let point = (x.checked_add_signed(dx * steps)?, y.checked_add_signed(dy * steps)?);
    (point.0 < SIDE && point.1 < SIDE).then_some(point)
}

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub is_on: bool,
    pub black: u16,
    pub has_swapped: bool,
    /// Black's are at the even places.
    pub stones: Vec<Point>,
    /// The bits of each chair's open requests.
    pub requests: [u16; 2],
    /// By chair, as of `now_ms`.
    pub left_ms: [u64; 2],
    pub now_ms: u64,
}

impl Game {
    pub fn start(black: u16, now_ms: u64) -> Self {
        let mut game = Self { is_on: true, black, now_ms, ..Self::default() };
        game.set_clocks([CLOCK_SECONDS; 2]);
        game
    }

    pub fn turn(&self) -> u16 {
        (self.black + self.stones.len() as u16) % 2
    }

    pub fn set_clocks(&mut self, seconds: [u16; 2]) {
        self.left_ms = seconds.map(|seconds| 1_000 * u64::from(seconds));
    }

    pub fn clocks_at(&self, now_ms: u64) -> [u64; 2] {
        let (mut left_ms, turn) = (self.left_ms, usize::from(self.turn()));
        if self.is_on {
            left_ms[turn] = left_ms[turn].saturating_sub(now_ms - self.now_ms);
        }
        left_ms
    }

    pub fn run_clock(&mut self, now_ms: u64) {
        (self.left_ms, self.now_ms) = (self.clocks_at(now_ms), now_ms);
    }

    pub fn has_asked(&self, chair: u16, request: Request) -> bool {
        self.requests[usize::from(chair)] & request as u16 != 0
    }

    pub fn set_asked(&mut self, chair: u16, request: Request, is_open: bool) {
        let bits = &mut self.requests[usize::from(chair)];
        *bits = if is_open { *bits | request as u16 } else { *bits & !(request as u16) };
    }

    pub fn is_free(&self, point: Point) -> bool {
        point.0 < SIDE && point.1 < SIDE && !self.stones.contains(&point)
    }

    pub fn place(&mut self, point: Point) {
        assert!(self.is_free(point), "{point:?} is taken, or off the board");
        self.stones.push(point);
    }

    pub fn remove(&mut self, count: u16) {
        let kept = self.stones.len().checked_sub(count.into()).expect("too many stones removed");
        self.stones.truncate(kept);
    }

    /// How many stones go, back to and including this chair's last, if it has one since any swap.
    pub fn undo_depth(&self, chair: u16) -> Option<u16> {
        let depth = if self.turn() == chair { 2 } else { 1 };
        let kept = if self.has_swapped { 3 } else { 0 };
        (kept + usize::from(depth) <= self.stones.len()).then_some(depth)
    }

    pub fn may_swap(&self, chair: u16) -> bool {
        self.stones.len() == 3 && chair != self.black && !self.has_swapped
    }

    pub fn swap(&mut self) {
        (self.black, self.has_swapped) = (1 - self.black, true);
    }

    /// The length and name of a line of five or more through the last stone.
    pub fn winning_line(&self) -> Option<(usize, &'static str)> {
        let last = *self.stones.last()?;
        let is_own = |point| self.stones.iter().rev().step_by(2).any(|&stone| stone == point);
        let run = |line, sign: i8| {
            (1..).take_while(|steps| along(last, line, sign * steps).is_some_and(is_own)).count()
        };
        let lengths = LINES.map(|(line, name)| (1 + run(line, 1) + run(line, -1), name));
        lengths.into_iter().find(|&(length, _)| length >= 5)
    }
}
