//! Alpha-beta to one depth, on a stack of its own so that it can rest after any position.

use super::super::{Colour, Point};
use super::memory::{Finding, Memory};
use super::moves::{MOST_MOVES, Moves, best_of};
use super::pattern::Threat;
use super::position::Position;

/// A win scores this, less the stones on the board when it comes, so sooner is better.
const WIN: i32 = 10_000_000;
/// Any score from here up is a win.
pub(super) const WON: i32 = WIN - 1000;
/// The attacker's score for a run of fours that fails: below any evaluation, but no loss.
const FAILED: i32 = 1 - WON;
const MOST_PLIES: usize = 48;

/// The depth that a quiet move costs. Forcing moves cost less, so their lines are seen further.
pub(super) const PLY: i16 = 8;
const FOUR_COST: i16 = 6;
const DEFENCE_COST: i16 = 3;
/// How far past its depth a line of threes is followed.
const OVERRUN: i16 = 8;
/// How many quiet moves are tried at the last ply. Each ply before it has `WIDENING` more.
const WIDTH: i16 = 5;
const WIDENING: i16 = 3;
/// A move is first searched less deeply: by this much for each doubling of its place in the list.
const REDUCTION: i16 = 5;
/// What a ply of search is taken to change an evaluation by, at most.
const MARGIN: i32 = 700;
/// How far a position's score falls when all of its listed moves lose.
const SLUMP: i32 = 4000;
/// Added to the promise of the move that last refuted a position at the same ply.
const REFUTER_BONUS: i32 = 300;

/// What a search is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    /// A win for this colour by one four after another, each at least this threat.
    Fours(Colour, Threat),
    #[default]
    BestMove,
}

/// The searches that one move may get. It goes on to the next only if it looks the best so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pass {
    /// Less deep, and asking only whether it is better.
    Reduced,
    /// Asking only whether it is better.
    Narrow,
    #[default]
    Full,
}

/// A position whose moves are being tried.
#[derive(Clone, Copy, Default)]
struct Node {
    /// What the search below it is for.
    goal: Goal,
    moves: Moves,
    tried: usize,
    pass: Pass,
    depth: i16,
    /// Scores matter only between these two.
    floor: i32,
    ceiling: i32,
    score: i32,
    best: Option<Point>,
}

impl Node {
    fn reduction(&self) -> i16 {
        let doublings = ((self.tried + 1).pow(2)).ilog2() as i16;
        if self.pass == Pass::Reduced { doublings * REDUCTION / 2 } else { 0 }
    }

    /// The window for the reply to the move being tried.
    fn reply_window(&self) -> (i32, i32) {
        let floor = self.floor.max(self.score);
        (if self.pass == Pass::Full { -self.ceiling } else { -floor - 1 }, -floor)
    }

    fn take_score(&mut self, score: i32) {
        let is_better = score > self.floor.max(self.score);
        self.pass = match self.pass {
            Pass::Reduced if is_better && score < WON => Pass::Narrow,
            Pass::Reduced | Pass::Narrow if is_better && score < self.ceiling => Pass::Full,
            _ => {
                if score > self.score {
                    (self.score, self.best) = (score, Some(self.moves[self.tried]));
                }
                self.tried += 1;
                let is_deep = self.goal == Goal::BestMove && self.depth > PLY;
                if is_deep { Pass::Reduced } else { Pass::Full }
            }
        };
    }
}

pub(super) struct Tree {
    /// From the root down. `positions` has one for each node, and keeps spares to write over.
    nodes: Vec<Node>,
    positions: Vec<Position>,
    refuters: [Option<Point>; MOST_PLIES],
    /// The most that the secret adds to the score of a first move, or takes from it.
    reach: u16,
}

impl Tree {
    pub(super) fn new(position: Position, reach: u16) -> Self {
        Self { nodes: Vec::new(), positions: vec![position], refuters: [None; MOST_PLIES], reach }
    }

    pub(super) fn root(&self) -> &Position {
        &self.positions[0]
    }

    /// Begins a search of `moves`, in their order, and of what follows them.
    pub(super) fn begin(&mut self, moves: Moves, goal: Goal, depth: i16) {
        let (floor, ceiling) = match goal {
            Goal::Fours(colour, _) if colour == self.root().mover() => (0, 1),
            Goal::Fours(..) => (-1, 0),
            Goal::BestMove => (-WIN, WON),
        };
        self.nodes.clear();
        self.nodes.push(Node {
            goal,
            moves,
            depth,
            floor,
            ceiling,
            score: -WIN,
            ..Node::default()
        });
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
            let Node { goal, score, floor, ceiling, depth, best, .. } = *node;
            let least = if score > floor { score } else { -WIN };
            let most = if score < ceiling { score } else { WIN };
            // The fours that end a line are cheap, and would only crowd the memory.
            if !matches!(goal, Goal::Fours(_, Threat::LeadingFour)) && node.moves.len() > 1 {
                let best = best.filter(|_| score > floor);
                memory.keep(self.key(ply, goal), Finding { least, most, depth, best });
                self.refuters[ply] = best.or(self.refuters[ply]);
            }
            self.nodes.pop();
            self.take_reply(ply - 1, score);
        }
    }

    /// A score with the secret's leaning to the first move being tried. Wins and losses stay exact.
    fn leaned(&self, ply: usize, score: i32) -> i32 {
        let node = &self.nodes[ply];
        match ply == 0 && node.goal == Goal::BestMove && score.abs() < WON / 2 {
            true => score + self.root().leaning(node.moves[node.tried], self.reach),
            false => score,
        }
    }

    fn take_reply(&mut self, ply: usize, replys_score: i32) {
        let score = self.leaned(ply, -replys_score);
        self.nodes[ply].take_score(score);
    }

    fn key(&self, ply: usize, goal: Goal) -> u64 {
        let hash = self.positions[ply].hash;
        match goal {
            Goal::Fours(colour, _) => hash.rotate_left(1 + colour as u32),
            Goal::BestMove => hash,
        }
    }

    fn try_move(&mut self, ply: usize, memory: &Memory) {
        let (node, position) = (&self.nodes[ply], &self.positions[ply]);
        let (point, mover) = (node.moves[node.tried], position.mover());
        let cost = match node.goal {
            _ if position.making(mover.other(), Threat::Five).next().is_some() => 0,
            Goal::Fours(..) => PLY,
            _ if position.threat(point, mover) >= Threat::Four => FOUR_COST,
            _ if position.is_threatened() => DEFENCE_COST,
            _ => PLY,
        };
        let (goal, depth) = (node.goal, node.depth - cost - node.reduction());
        let (floor, ceiling) = node.reply_window();
        let [floor, ceiling] = [floor, ceiling].map(|score| self.leaned(ply, score));
        match self.positions.split_at_mut(ply + 1) {
            ([.., parent], [spare, ..]) => spare.clone_from(parent),
            _ => self.positions.extend_from_within(ply..),
        }
        self.positions[ply + 1].place(point);
        let mut reply = Node { goal, depth, floor, ceiling, ..Node::default() };
        reply.score = self.open(ply + 1, &mut reply, memory);
        match reply.moves.is_empty() || reply.score >= ceiling {
            true => self.take_reply(ply, reply.score),
            false => self.nodes.push(reply),
        }
    }

    /// Gives the score that the mover is sure of, and lists the moves that may better it.
    fn open(&self, ply: usize, node: &mut Node, memory: &Memory) -> i32 {
        let position = &self.positions[ply];
        let mover = position.mover();
        let stop = || match node.goal {
            Goal::Fours(attacker, _) if attacker == mover => FAILED,
            Goal::Fours(..) => -FAILED,
            Goal::BestMove => position.evaluate(),
        };
        if ply == MOST_PLIES {
            return stop();
        }
        if let Some((score, block)) = forced(position) {
            node.moves.extend(block);
            return score;
        }
        let finding = memory.recall(self.key(ply, node.goal));
        if let Some(Finding { least, most, depth, .. }) = finding {
            let is_deep = depth >= node.depth;
            if least >= node.ceiling && (is_deep || least >= WON) {
                return least;
            } else if most <= node.floor && (is_deep || most <= -WON) {
                return most;
            }
        }
        let (hint, refuter) = (finding.and_then(|finding| finding.best), self.refuters[ply]);
        let rank = |point| match Some(point) {
            found if found == hint => WIN,
            found if found == refuter => position.promise(point) + REFUTER_BONUS,
            _ => position.promise(point),
        };
        let fours = |least| match position.making(mover, least) {
            points if { points }.next().is_none() => Moves::new(),
            points => best_of(position, points, MOST_MOVES, rank),
        };
        let standing = stop();
        if let Goal::Fours(attacker, least) = node.goal {
            if attacker == mover && node.depth > 0 {
                node.moves = fours(least);
            }
            return standing;
        }
        let margin = MARGIN * i32::from(node.depth.max(0) + PLY / 2) / i32::from(PLY);
        let is_narrow = node.ceiling - node.floor == 1 && node.ceiling.abs() < WON;
        let is_threatened = position.is_threatened();
        if is_threatened && node.depth > -OVERRUN {
            node.moves = best_of(position, position.defences(), MOST_MOVES, rank);
            -win_in(position, 4)
        } else if node.depth <= 0 || is_narrow && standing + margin <= node.floor {
            (node.goal, node.depth) = (Goal::Fours(mover, Threat::LeadingFour), 6 * PLY);
            if standing < node.ceiling {
                node.moves = fours(Threat::LeadingFour);
            }
            standing
        } else if is_narrow && standing - margin >= node.ceiling {
            standing - margin
        } else {
            let width = (WIDTH + WIDENING * (node.depth - 1) / PLY) as usize;
            node.moves = best_of(position, position.active_points(), width.min(MOST_MOVES), rank);
            // A short list that loses throughout proves no loss.
            if node.moves.is_empty() { 0 } else { standing.min(0) - SLUMP }
        }
    }
}

fn win_in(position: &Position, plies: i32) -> i32 {
    WIN - position.stones as i32 - plies
}

/// Settles a position in which the mover wins or loses, or has one block that may save it.
fn forced(position: &Position) -> Option<(i32, Option<Point>)> {
    let mover = position.mover();
    if position.making(mover, Threat::Five).next().is_some() {
        return Some((win_in(position, 1), None));
    }
    let mut blocks = position.making(mover.other(), Threat::Five);
    let Some(block) = blocks.next() else {
        return position.can_make(mover, Threat::Unstoppable).then(|| (win_in(position, 3), None));
    };
    let holds = blocks.next().is_none() && position.allows(block, mover);
    Some((-win_in(position, 2), holds.then_some(block)))
}
