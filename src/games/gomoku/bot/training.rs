//! Learns `weights.rs` from the bot's games against itself. `make gomoku-train` runs one
//! generation, which plays with the weights as they are and writes better ones.

use super::super::{Point, Rule};
use super::pattern::{PAIRS, Threat};
use super::plan::{Effort, Plan};
use super::position::{Position, scramble};
use super::shape::SHAPES;
use super::tree::WON;
use super::weights::{ATTACK, DEFENCE, MOVING, TEMPO, WAITING};
use super::{beginners_point, urgent_point};

const GAMES: u64 = 1500;
const EFFORT: Effort =
    Effort { total_work: 1500, attack_work: 100, safety_work: 10, ..Effort::HARD };
/// A longer game counts as drawn.
const MOST_STONES: usize = 90;
/// An evaluation of this much is odds of e to 1 on winning.
const VALUE_UNIT: f32 = 1024.0;
/// A point with this much more promise is e times as likely to be the best.
const PROMISE_UNIT: f32 = 256.0;
/// How much of a position's target comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.6;
const EPOCHS: usize = 5;
/// The most that one lesson moves a weight.
const STEP: f32 = 24.0;

/// The mover's weights, the other side's, and the tempo.
const FEATURES: usize = 2 * PAIRS + 1;
type Vector = [f32; FEATURES];

struct Lesson {
    position: Position,
    /// The search's move, unless every move lost.
    best: Option<Point>,
    /// The mover's expected points.
    target: f32,
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// One game from a few scattered stones. One move in twelve is the easy level's, for variety.
fn play(seed: u64) -> Vec<Lesson> {
    let mut draws = (1..).map(|count| scramble(seed.wrapping_add(count)) >> 32);
    let mut below = |limit: u8| (draws.next().unwrap() % u64::from(limit)) as u8;
    let (left, top) = (2 + below(5), 2 + below(5));
    let mut position = Position::after(&[], Rule::Freestyle);
    for _ in 0..2 + below(5) {
        let point = Point { x: left + below(7), y: top + below(7) };
        if position.allows(point, position.mover()) {
            position.place(point);
        }
    }
    let (mut lessons, mut slips) = (Vec::new(), Vec::new());
    while position.stones < MOST_STONES && !position.can_make(position.mover(), Threat::Unstoppable)
    {
        if let Some(block) = urgent_point(&position) {
            position.place(block);
            continue;
        }
        let simple = beginners_point(&position).unwrap();
        let mut plan = Plan::new(position.clone(), EFFORT, simple);
        let (best, score) = std::iter::repeat_with(|| plan.think()).flatten().next().unwrap();
        let target = chance(score as f32 / VALUE_UNIT);
        let is_slip = below(12) == 0;
        lessons.push(Lesson {
            position: position.clone(),
            best: (target > 0.0).then_some(best),
            target,
        });
        slips.push(is_slip);
        if score >= WON {
            break;
        }
        position.place(if is_slip { simple } else { best });
    }
    for index in (1..lessons.len()).rev().filter(|&index| !slips[index - 1]) {
        let [earlier, later] = &mut lessons[index - 1..=index] else { unreachable!() };
        let is_same_side = earlier.position.mover() == later.position.mover();
        let outcome = if is_same_side { later.target } else { 1.0 - later.target };
        earlier.target += HINDSIGHT * (outcome - earlier.target);
    }
    lessons
}

/// The weights that a point adds up. The first of each half stays 0, so a bare point counts 0.
fn features(position: &Position, point: Point) -> impl Iterator<Item = usize> {
    let pairs = |colour| position.pattern(point, colour).pairs.into_iter().filter(|&at| at != 0);
    pairs(position.mover()).chain(pairs(position.mover().other()).map(|at| PAIRS + at))
}

/// The slope of the log loss of the evaluation, as a forecast of the target.
fn value_slope(weights: &Vector, Lesson { position, target, .. }: &Lesson) -> Vector {
    let mut counts = [0.0; FEATURES];
    counts[2 * PAIRS] = 1.0;
    position.active_points().flat_map(|p| features(position, p)).for_each(|at| counts[at] += 1.0);
    let error = chance(counts.iter().zip(weights).map(|(a, b)| a * b).sum()) - target;
    counts.map(|count| count * error)
}

/// The slope of the log loss of the promises, as a forecast of the search's move.
fn promise_slope(weights: &Vector, Lesson { position, best, .. }: &Lesson) -> Vector {
    let mut slope = [0.0; FEATURES];
    let Some(best) = *best else { return slope };
    let points =
        if position.is_threatened() { position.defences() } else { position.active_points() };
    let odds = |point| features(position, point).map(|at| weights[at]).sum::<f32>().exp();
    let all: Vec<_> = points.map(|point| (point, odds(point))).collect();
    let total: f32 = all.iter().map(|(_, odds)| odds).sum();
    for (point, odds) in all {
        let error = odds / total - f32::from(point == best);
        features(position, point).for_each(|at| slope[at] += error);
    }
    slope
}

/// Descends from `start` by AdaGrad, and gives the weights in the same unit.
fn fit(
    lessons: &[Lesson],
    start: Vec<i16>,
    unit: f32,
    slope: fn(&Vector, &Lesson) -> Vector,
) -> [i16; FEATURES] {
    let mut weights: Vector = std::array::from_fn(|at| f32::from(start[at]) / unit);
    let mut squares = [1.0_f32; FEATURES];
    for lesson in lessons.iter().cycle().take(EPOCHS * lessons.len()) {
        for (at, slope) in slope(&weights, lesson).into_iter().enumerate() {
            squares[at] += slope * slope;
            weights[at] -= STEP / unit * slope / squares[at].sqrt();
        }
    }
    weights.map(|weight| (weight * unit).round() as i16)
}

fn table(name: &str, weights: &[i16]) -> String {
    let row = |shape: usize| {
        let row = weights[shape * (shape + 1) / 2..][..=shape].iter();
        format!("   {}\n", row.map(|weight| format!(" {weight:4},")).collect::<String>())
    };
    let rows: String = (0..SHAPES).map(row).collect();
    format!("\n#[rustfmt::skip]\npub(super) const {name}: [i16; PAIRS] = [\n{rows}];\n")
}

#[test]
#[ignore = "rewrites weights.rs"]
fn train_one_generation() {
    // Each generation has games of its own.
    let seed = MOVING.iter().fold(0, |seed, &weight| scramble(seed ^ weight as u64));
    let mut lessons: Vec<_> = (0..GAMES).flat_map(|game| play(scramble(seed ^ game))).collect();
    lessons.sort_by_cached_key(|lesson| lesson.position.hash);
    let start = [&MOVING[..], &WAITING, &[TEMPO as i16]].concat();
    let values = fit(&lessons, start, VALUE_UNIT, value_slope);
    let start = [&ATTACK[..], &DEFENCE, &[0]].concat();
    let promises = fit(&lessons, start, PROMISE_UNIT, promise_slope);
    let source = [
        "//! Written by `training.rs`. A table has a weight for each pair of shapes that cross on\n",
        "//! a point: a row for the better shape and a column for the other, in `Shape`'s order.\n",
        "\nuse super::pattern::PAIRS;\n\n",
        &format!("pub(super) const TEMPO: i32 = {};\n", values[2 * PAIRS]),
        &table("MOVING", &values),
        &table("WAITING", &values[PAIRS..]),
        &table("ATTACK", &promises),
        &table("DEFENCE", &promises[PAIRS..]),
    ];
    std::fs::write(std::path::Path::new(file!()).with_file_name("weights.rs"), source.concat())
        .unwrap();
    println!("learned from {} positions", lessons.len());
}
