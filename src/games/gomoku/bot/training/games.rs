//! The bot's games against itself, and the lessons in them.

use super::super::super::{Colour, Point, Rule, SIZE};
use super::super::moves::Moves;
use super::super::network::{BIT, Networks, Reader, role};
use super::super::plan::{Effort, Plan};
use super::super::points::{Points, index_of, point_at};
use super::super::position::Position;
use super::super::tactics::Verdict;
use super::super::tree::WON;
use rand::Rng;
use serde::{Deserialize, Serialize};

/// A longer game is cut short.
const MOST_STONES: usize = 90;
/// How much of a position's target comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.6;
/// One move in this many is drawn from the likelier ones, since a search meets poor moves too.
const SLIP: u32 = 6;

#[derive(Serialize, Deserialize)]
pub(super) struct Game {
    rule: Rule,
    /// Each stone, with the move and the score that a search gave in its place.
    turns: Vec<(u8, Option<(u8, i32)>)>,
}

/// A position, with the mover's side of each pair first.
pub(super) struct Lesson {
    pub(super) roles: [usize; 2],
    /// The points whose code is not 0.
    pub(super) codes: [Vec<(u8, u16)>; 2],
    pub(super) last: [Option<u8>; 2],
    pub(super) candidates: Points,
    /// The search's move, unless every move lost.
    pub(super) best: Option<u8>,
    /// The mover's expected points.
    pub(super) target: f32,
}

impl Lesson {
    pub(super) fn new(position: &Position, best: Option<u8>, target: f32) -> Self {
        let colours = [position.mover(), position.mover().other()];
        let codes = |colour: Colour| {
            let all = (0..=u8::MAX).zip(position.codes[colour as usize]);
            all.filter(|&(_, code)| code != 0).collect::<Box<_>>().into_vec()
        };
        Self {
            roles: colours.map(|colour| role(position.rule, colour)),
            codes: colours.map(codes),
            last: colours.map(|colour| position.last[colour as usize].map(index_of)),
            candidates: position.candidates(),
            best: best.filter(|&best| position.candidates().any(|it| index_of(it) == best)),
            target,
        }
    }
}

pub(super) fn chance(bits: f32) -> f32 {
    1.0 / (1.0 + (-bits).exp2())
}

/// A few scattered stones. Those that favour neither side are likeliest.
fn opening(reader: &mut Reader, rule: Rule, dice: &mut impl Rng) -> Vec<Point> {
    let mut tolerance = dice.random_range(0..BIT);
    loop {
        let side = dice.random_range(4..=8);
        let mut corner =
            || (dice.random_range(0..=SIZE - side) + dice.random_range(0..=SIZE - side)) / 2;
        let (left, top, mut stones) = (corner(), corner(), Vec::new());
        for _ in 0..dice.random_range(1..=7) {
            let point =
                Point { x: left + dice.random_range(0..side), y: top + dice.random_range(0..side) };
            stones.extend(Some(point).filter(|point| !stones.contains(point)));
        }
        if reader.outlook(&Position::after(&stones, rule), 0).advantage.abs() <= tolerance {
            return stones;
        }
        tolerance += BIT / 8;
    }
}

/// Stones at random, as in a puzzle: threats lie about that no good game would leave.
fn scatter(rule: Rule, dice: &mut impl Rng) -> Vec<Point> {
    let side = dice.random_range(7..=11);
    let [left, top] = [(); 2].map(|()| dice.random_range(0..=SIZE - side));
    let (mut position, mut stones) = (Position::after(&[], rule), Vec::new());
    for _ in 0..dice.random_range(side..4 * side) {
        let point =
            Point { x: left + dice.random_range(0..side), y: top + dice.random_range(0..side) };
        let mut after = position.clone();
        if position.allows(point, position.mover()) {
            after.place(point);
            if !after.is_threatened() && matches!(after.verdict(), Verdict::Open) {
                position = after;
                stones.push(point);
            }
        }
    }
    stones
}

pub(super) fn play(networks: &Networks, work: u32, dice: &mut impl Rng) -> Game {
    let rule = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Freestyle, Rule::Renju]
        [dice.random_range(0..5)];
    let effort = Effort { total_work: work, attack_work: work / 8, width: 16, ..Effort::HARD };
    let mut reader = Reader::new(networks, rule);
    let stones = if dice.random() { opening(&mut reader, rule, dice) } else { scatter(rule, dice) };
    let mut turns: Vec<_> = stones.iter().map(|&point| (index_of(point), None)).collect();
    let mut position = Position::after(&stones, rule);
    while position.stones < MOST_STONES {
        let (point, searched) = match position.verdict() {
            Verdict::Wins(..) | Verdict::Loses => break,
            Verdict::MustBlock(block) => (block, None),
            Verdict::Open => {
                let outlook = reader.outlook(&position, 0);
                let moves = Moves::new(reader.moves(&position, 0, &outlook));
                let legal = moves.filter(|&(point, _)| position.allows(point, position.mover()));
                let drawn = legal
                    .take(12)
                    .min_by_key(|(_, surprise)| surprise + dice.random_range(0..8 * BIT));
                let Some((drawn, _)) = drawn else { break };
                let mut plan = Plan::new(position.clone(), networks, effort, drawn);
                let (best, score) =
                    std::iter::repeat_with(|| plan.think()).flatten().next().unwrap();
                // The side that is ahead slips more often, which keeps the game open.
                let slips = dice.random_ratio(1, if score > BIT { SLIP } else { 2 * SLIP });
                (if slips { drawn } else { best }, Some((index_of(best), score)))
            }
        };
        turns.push((index_of(point), searched));
        position.place(point);
    }
    Game { rule, turns }
}

impl Game {
    pub(super) fn lessons(&self) -> Vec<Lesson> {
        // What the rest of the game says for the mover, unless a slip came between.
        let mut later = None::<f32>;
        let mut targets = vec![0.0; self.turns.len()];
        for (&(point, searched), target) in self.turns.iter().zip(&mut targets).rev() {
            later = later.map(|target| 1.0 - target);
            if let Some((best, score)) = searched {
                let own = chance(score as f32 / BIT as f32);
                let sequel = later.filter(|_| point == best && score.abs() < WON);
                *target = own + HINDSIGHT * (sequel.unwrap_or(own) - own);
                later = Some(*target);
            }
        }
        let (mut position, mut lessons) = (Position::after(&[], self.rule), Vec::new());
        for (&(point, searched), target) in self.turns.iter().zip(targets) {
            if let Some((best, score)) = searched.filter(|_| !position.has_winning_threes()) {
                lessons.push(Lesson::new(&position, (score > -WON).then_some(best), target));
            }
            position.place(point_at(point));
        }
        lessons
    }
}
