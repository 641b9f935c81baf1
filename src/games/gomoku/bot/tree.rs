//! Alpha-beta to one depth, on a stack of its own so that it can rest after any position.

use super::super::{Colour, Point};
use super::memory::{Finding, Memory};
use super::position::Position;
use super::shape::Threat;
use tinyvec::ArrayVec;

/// A win scores this, less the stones on the board when it comes, so sooner is better.
const WIN: i32 = 1_000_000;
/// Any score from here up is a win.
pub(super) const WON: i32 = WIN - 1000;
/// How many quiet moves are tried below the root.
const WIDTH: usize = 9;
/// How far past its depth a line of threats is followed.
const OVERRUN: i8 = 2;
const MOST_PLIES: usize = 40;

pub(super) type Moves = ArrayVec<[Point; 24]>;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// A win for this colour by one four after another. Anything else scores 0.
    Fours(Colour),
    BestMove,
}

/// The `most` points that the mover may take and that rank highest, best first.
pub(super) fn best_of(
    position: &Position,
    points: impl Iterator<Item = Point>,
    most: usize,
    rank: impl Fn(Point) -> i32,
) -> Moves {
    let mut best = ArrayVec::<[(i32, Point); 25]>::new();
    for point in points {
        let rank = rank(point);
        let is_outranked = best.len() == most && best.last().is_some_and(|last| last.0 >= rank);
        if !is_outranked && position.allows(point, position.mover()) {
            best.insert(best.partition_point(|other| other.0 >= rank), (rank, point));
            best.truncate(most);
        }
    }
    best.iter().map(|&(_, point)| point).collect()
}

/// The answers to an open three: a stone in its way, or a four.
pub(super) fn defences(position: &Position) -> impl Iterator<Item = Point> {
    let mover = position.mover();
    let blocks = position.making(mover.other(), Threat::Four);
    let blocks = blocks.filter(move |&point| position.threat(point, mover) == Threat::None);
    blocks.chain(position.making(mover, Threat::Four))
}

/// A position whose moves are being tried.
#[derive(Clone, Copy, Default)]
struct Node {
    moves: Moves,
    tried: usize,
    depth: i8,
    /// Scores matter only between these two.
    floor: i32,
    ceiling: i32,
    score: i32,
    best: Option<Point>,
    /// Whether the move being tried needs the whole window, having passed a narrow test.
    is_retrying: bool,
}

impl Node {
    fn is_testing(&self) -> bool {
        self.tried > 0 && !self.is_retrying && self.depth > 1
    }

    /// The window for the reply to the move being tried.
    fn reply_window(&self) -> (i32, i32) {
        let floor = self.floor.max(self.score);
        (if self.is_testing() { -floor - 1 } else { -self.ceiling }, -floor)
    }

    fn take_score(&mut self, score: i32) {
        self.is_retrying =
            self.is_testing() && score > self.floor.max(self.score) && score < self.ceiling;
        if !self.is_retrying {
            if score > self.score {
                (self.score, self.best) = (score, Some(self.moves[self.tried]));
            }
            self.tried += 1;
        }
    }
}

pub(super) struct Tree {
    goal: Goal,
    /// From the root down. `positions` has one for each node, and keeps spares to write over.
    nodes: Vec<Node>,
    positions: Vec<Position>,
}

impl Tree {
    /// A search of `moves`, in their order, and of what follows them.
    pub(super) fn new(position: &Position, moves: Moves, goal: Goal, depth: i8) -> Self {
        let (floor, ceiling) = match goal {
            Goal::Fours(colour) if colour == position.mover() => (0, 1),
            Goal::Fours(_) => (-1, 0),
            Goal::BestMove => (-WIN, WIN),
        };
        let root = Node { moves, depth, floor, ceiling, score: -WIN, ..Node::default() };
        Self { goal, nodes: vec![root], positions: vec![position.clone()] }
    }

    /// The best move of those searched so far, and its score.
    pub(super) fn best(&self) -> Option<(Point, i32)> {
        let root = &self.nodes[0];
        Some((root.best?, root.score))
    }

    /// Looks at one more position. False once there is none left.
    pub(super) fn step(&mut self, memory: &mut Memory) -> bool {
        loop {
            let ply = self.nodes.len() - 1;
            let node = &self.nodes[ply];
            if node.score < node.ceiling && node.tried < node.moves.len() {
                self.try_move(ply, memory);
                return true;
            }
            if ply == 0 {
                return false;
            }
            let Node { score, floor, ceiling, depth, best, .. } = *node;
            let least = if score > floor { score } else { -WIN };
            let most = if score < ceiling { score } else { WIN };
            memory.keep(self.key(ply), Finding { least, most, depth, best });
            self.nodes.pop();
            self.nodes[ply - 1].take_score(-score);
        }
    }

    fn key(&self, ply: usize) -> u64 {
        let hash = self.positions[ply].hash;
        match self.goal {
            Goal::Fours(colour) => hash.rotate_left(1 + colour as u32),
            Goal::BestMove => hash,
        }
    }

    fn try_move(&mut self, ply: usize, memory: &Memory) {
        let (node, position) = (&self.nodes[ply], &self.positions[ply]);
        let (point, mover) = (node.moves[node.tried], position.mover());
        // A forced answer costs no depth, so lines of threats are seen further.
        let is_forced = position.count(mover.other(), Threat::Five) > 0
            || position.count(mover.other(), Threat::Unstoppable) > 0
                && position.threat(point, mover) == Threat::None;
        let (depth, window) = (node.depth - i8::from(!is_forced), node.reply_window());
        match self.positions.split_at_mut(ply + 1) {
            ([.., parent], [spare, ..]) => spare.clone_from(parent),
            _ => self.positions.extend_from_within(ply..),
        }
        self.positions[ply + 1].place(point);
        match self.open(ply + 1, depth, window, memory) {
            Opened::Scored(score) => self.nodes[ply].take_score(-score),
            Opened::Branching(score, moves) => {
                let (floor, ceiling) = window;
                self.nodes.push(Node { moves, depth, floor, ceiling, score, ..Node::default() });
            }
        }
    }

    fn open(&self, ply: usize, depth: i8, (floor, ceiling): (i32, i32), memory: &Memory) -> Opened {
        let position = &self.positions[ply];
        if let Some(opened) = forced(position) {
            return opened;
        }
        let finding = memory.recall(self.key(ply));
        match finding.filter(|finding| finding.depth >= depth) {
            Some(Finding { least, .. }) if least >= ceiling => return Opened::Scored(least),
            Some(Finding { most, .. }) if most <= floor => return Opened::Scored(most),
            _ => {}
        }
        let (mover, hint) = (position.mover(), finding.and_then(|finding| finding.best));
        let rank = |point| if Some(point) == hint { WIN } else { position.promise(point) };
        let attacks = |least| best_of(position, position.making(mover, least), 2 * WIDTH, rank);
        match self.goal {
            Goal::Fours(attacker) if attacker == mover && depth > 0 && ply < MOST_PLIES => {
                Opened::Branching(0, attacks(Threat::Four))
            }
            Goal::Fours(_) => Opened::Scored(0),
            _ if depth <= -OVERRUN || ply >= MOST_PLIES => Opened::Scored(position.evaluate()),
            _ if position.can_make(mover.other(), Threat::Unstoppable) => Opened::Branching(
                -win_in(position, 4),
                best_of(position, defences(position), 2 * WIDTH, rank),
            ),
            _ if depth <= 0 => {
                Opened::Branching(position.evaluate(), attacks(Threat::FourAndThree))
            }
            _ => match best_of(position, position.active_points(), WIDTH, rank) {
                moves if moves.is_empty() => Opened::Scored(0),
                moves => Opened::Branching(-WIN, moves),
            },
        }
    }
}

/// What a first look at a position shows.
enum Opened {
    Scored(i32),
    /// The mover has at least this score, and these moves may better it.
    Branching(i32, Moves),
}

fn win_in(position: &Position, plies: i32) -> i32 {
    WIN - position.stones as i32 - plies
}

/// Settles a position in which the mover wins, loses or has only one move.
fn forced(position: &Position) -> Option<Opened> {
    let mover = position.mover();
    if position.count(mover, Threat::Five) > 0 {
        return Some(Opened::Scored(win_in(position, 1)));
    }
    let Some(block) = position.making(mover.other(), Threat::Five).next() else {
        let wins = position.can_make(mover, Threat::Unstoppable);
        return wins.then(|| Opened::Scored(win_in(position, 3)));
    };
    let holds = position.count(mover.other(), Threat::Five) == 1 && position.allows(block, mover);
    Some(Opened::Branching(-win_in(position, 2), holds.then_some(block).into_iter().collect()))
}
