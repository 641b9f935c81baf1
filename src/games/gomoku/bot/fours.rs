//! The search for a win by one four after another.

use super::super::Point;
use super::memory::{Finding, Memory};
use super::pattern::Threat;
use super::points::direction_between;
use super::position::Position;
use super::shape::Shape;
use super::tactics::Verdict;
use super::tree::{Searched, Tree};

/// Each four costs 1 of a search's reach, and this much more if it prepares no next four.
const IDLE_COST: i32 = 9;
/// The same, if it owes nothing to the four before it.
const JUMP_COST: i32 = 6;
/// The reach of a search that leaves nothing out.
pub(super) const ENDLESS: i16 = i16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Run {
    /// The first four, and the score.
    Wins(Point, i32),
    /// A longer reach may find a win.
    Unfinished,
    Fails,
}

/// What a four costs. `previous` is the four before it in the run.
fn cost(position: &Position, four: Point, previous: Option<Point>) -> i32 {
    let (mover, other) = (position.mover(), position.mover().other());
    let is_foul = |block| !position.allows(block, other);
    let leads = position.threat(four, mover) >= Threat::LeadingFour
        || position.has_fouls(other) && position.block_of(four, mover).is_some_and(is_foul);
    let builds_on = |previous| {
        direction_between(four, previous)
            .is_some_and(|way| position.makes(four, mover, way, Shape::Three))
    };
    1 + i32::from(!leads) * IDLE_COST + i32::from(!previous.is_none_or(builds_on)) * JUMP_COST
}

/// Whether a search of this reach has a first four to try.
pub(super) fn can_start(position: &Position, reach: i32) -> bool {
    position.making(position.mover(), Threat::Four).any(|four| cost(position, four, None) <= reach)
}

/// Looks for a win for the mover at `ply`.
pub(super) async fn run(
    tree: &mut Tree,
    memory: &mut Memory,
    ply: usize,
    reach: i32,
    previous: Option<Point>,
) -> Searched<Run> {
    let (position, mover) = (tree.at(ply), tree.at(ply).mover());
    let block = match position.verdict() {
        Verdict::Wins(point, stones) => return Ok(Run::Wins(point, tree.win_in(ply, stones))),
        Verdict::Loses => return Ok(Run::Fails),
        Verdict::MustBlock(block) => Some(block),
        Verdict::Open => None,
    };
    let key = position.hash.rotate_left(1);
    match memory.recall(key) {
        Some(Finding { best: Some((four, _)), least, .. }) => {
            return Ok(Run::Wins(four, least.into()));
        }
        Some(Finding { depth: ENDLESS, .. }) => return Ok(Run::Fails),
        Some(Finding { depth, .. }) if i32::from(depth) >= reach => return Ok(Run::Unfinished),
        _ => {}
    }
    let (mut found, mut fours) = (Run::Fails, Vec::new());
    for four in
        position.making(mover, Threat::Four).filter(|&four| block.is_none_or(|it| it == four))
    {
        match if block.is_some() { 1 } else { cost(position, four, previous) } {
            cost if cost > reach => found = Run::Unfinished,
            cost if position.allows(four, mover) => fours.push((cost, four)),
            _ => {}
        }
    }
    if fours.is_empty() {
        return Ok(found);
    }
    fours.sort_by_key(|&(cost, four)| (cost, -position.worth(four, mover)));
    for (cost, four) in fours {
        tree.place(ply, four).await?;
        let outcome = match tree.at(ply + 1).verdict() {
            Verdict::Loses => Run::Wins(four, tree.win_in(ply, 3)),
            Verdict::MustBlock(block) => {
                tree.place(ply + 1, block).await?;
                Box::pin(run(tree, memory, ply + 2, reach - cost, Some(four))).await?
            }
            _ => Run::Fails,
        };
        match outcome {
            Run::Wins(_, score) => {
                let least = score as i16;
                memory.keep(
                    key,
                    Finding { least, most: least, depth: reach as i16, best: Some((four, 0)) },
                );
                return Ok(Run::Wins(four, score));
            }
            Run::Unfinished => found = Run::Unfinished,
            Run::Fails => {}
        }
    }
    let depth = if found == Run::Fails { ENDLESS } else { reach as i16 };
    memory.keep(key, Finding { least: 0, most: 0, depth, best: None });
    Ok(found)
}
