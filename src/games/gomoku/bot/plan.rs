//! The order of a bot's thinking, and how much work each part may take.

use super::super::{Point, Rule};
use super::memory::Memory;
use super::moves::{MOST_MOVES, Moves, best_of};
use super::pattern::Threat;
use super::position::Position;
use super::tree::{Goal, PLY, Tree, WON};

/// Positions looked at in one slice.
const SLICE: u32 = 300;
/// The test for a foul is recursive, and can make a crowded position six times as dear.
const RENJU_SLICE: u32 = 75;
/// The longest run of fours that is looked for.
const MOST_FOURS: i16 = 12;

/// Limits on a search. Work is counted in positions.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// How many first moves are weighed.
    pub(super) width: usize,
    pub(super) depth: i16,
    pub(super) attack_work: u32,
    /// For each first move.
    pub(super) safety_work: u32,
    pub(super) total_work: u32,
    /// How far the secret moves a score, for the bot's first stones and then for all others. A
    /// line is learned from its start, where a poorer move also costs least.
    pub(super) reach: [u16; 5],
    /// The stones on which colours were settled. The first stones count from there.
    pub(super) settled_at: usize,
}

impl Effort {
    pub(super) const NORMAL: Self = Self {
        width: 8,
        depth: 2,
        attack_work: 100,
        safety_work: 25,
        total_work: SLICE,
        reach: [0; 5],
        settled_at: 0,
    };
    /// With a secret, `normal` looks further, to make up for what its variety costs.
    pub(super) const NORMAL_VARIED: Self =
        Self { depth: 4, total_work: 450, reach: [1000, 1000, 1000, 300, 100], ..Self::NORMAL };
    pub(super) const HARD: Self = Self {
        width: 24,
        depth: 30,
        attack_work: 2000,
        safety_work: 250,
        total_work: 24_000,
        reach: [300, 300, 300, 100, 50],
        settled_at: 0,
    };
}

#[derive(Clone, Copy)]
enum Stage {
    /// Looking for a win by at most this many fours.
    Attack(i16),
    /// Asking whether this candidate loses to a run of fours.
    Safety(usize),
    /// Weighing the candidates to this depth.
    Weigh(i16),
}

pub(super) struct Plan {
    effort: Effort,
    /// The best so far comes first.
    candidates: Moves,
    safe: Moves,
    score: i32,
    stage: Stage,
    tree: Tree,
    memory: Memory,
    work: u32,
    /// The work at which the stage is cut short.
    stage_end: u32,
}

impl Plan {
    /// `fallback` is a legal move, for when no point stands out.
    pub(super) fn new(position: Position, effort: Effort, fallback: Point) -> Self {
        let rank = |point| position.promise(point) + position.whim(point, 16);
        let points =
            if position.is_threatened() { position.defences() } else { position.active_points() };
        let mut candidates = best_of(&position, points, effort.width, rank);
        if candidates.is_empty() {
            candidates.push(fallback);
        }
        let turns = position.stones.saturating_sub(effort.settled_at) / 2;
        let reach = effort.reach[turns.min(effort.reach.len() - 1)];
        let mut plan = Self {
            effort,
            candidates,
            safe: Moves::new(),
            score: position.evaluate(),
            stage: Stage::Attack(1),
            tree: Tree::new(position, reach),
            memory: Memory::new(effort.total_work as usize / 6),
            work: 0,
            stage_end: effort.attack_work,
        };
        plan.begin_attack(1);
        plan
    }

    /// Runs one slice. The last gives the move, and the mover's advantage.
    pub(super) fn think(&mut self) -> Option<(Point, i32)> {
        let slice = if self.tree.root().rule == Rule::Renju { RENJU_SLICE } else { SLICE };
        for _ in 0..slice {
            self.work += 1;
            let goes_on = self.work < self.stage_end && self.tree.step(&mut self.memory);
            if !goes_on && let Some(choice) = self.end_stage() {
                return Some(choice);
            }
        }
        None
    }

    fn end_stage(&mut self) -> Option<(Point, i32)> {
        let (found, has_work_left) = (self.tree.best(), self.work < self.stage_end);
        match self.stage {
            _ if found.is_some_and(|(_, score)| score >= WON) => return found,
            Stage::Attack(fours) if found.is_some() && has_work_left && fours < MOST_FOURS => {
                // The shortest win comes first, so that each move brings it nearer.
                self.begin_attack(fours + 1);
            }
            Stage::Attack(_) => self.begin_safety(0),
            Stage::Safety(index) => {
                if found.is_none_or(|(_, score)| score > -WON) {
                    self.safe.push(self.candidates[index]);
                }
                if index + 1 < self.candidates.len() {
                    self.begin_safety(index + 1);
                } else {
                    self.candidates =
                        if self.safe.is_empty() { self.candidates } else { self.safe };
                    self.begin_weighing(1);
                }
            }
            Stage::Weigh(depth) => {
                // A loss proves nothing until every other candidate has been tried.
                if let Some((best, score)) = found.filter(|found| has_work_left || found.1 > -WON) {
                    self.candidates.sort_by_key(|&point| point != best);
                    self.score = score;
                }
                let is_settled = self.candidates.len() == 1 || self.score <= -WON;
                if is_settled || !has_work_left || depth == self.effort.depth {
                    return Some((self.candidates[0], self.score));
                }
                self.begin_weighing(depth + 1);
            }
        }
        None
    }

    fn begin_attack(&mut self, fours: i16) {
        let (position, mover) = (self.tree.root(), self.tree.root().mover());
        let rank = |point| position.worth(point, mover);
        let moves = best_of(position, position.making(mover, Threat::Four), MOST_MOVES, rank);
        self.tree.begin(moves, Goal::Fours(mover, Threat::Four), fours * PLY);
        self.stage = Stage::Attack(fours);
    }

    fn begin_safety(&mut self, index: usize) {
        let only = [self.candidates[index]].into_iter().collect();
        let goal = Goal::Fours(self.tree.root().mover().other(), Threat::Four);
        self.tree.begin(only, goal, MOST_FOURS * PLY);
        (self.stage, self.stage_end) = (Stage::Safety(index), self.work + self.effort.safety_work);
    }

    fn begin_weighing(&mut self, depth: i16) {
        self.tree.begin(self.candidates, Goal::BestMove, depth * PLY);
        (self.stage, self.stage_end) = (Stage::Weigh(depth), self.effort.total_work);
    }
}
