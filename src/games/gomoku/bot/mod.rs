//! The bot. Its effort is a count of work, and its variety comes from a hash of the stones and its
//! secret, so those and a level give the same move on every machine.

mod fours;
mod history;
mod memory;
mod moves;
mod network;
mod pattern;
mod plan;
mod points;
mod position;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod tree;
mod weighing;

use super::{Action, Colour, Phase, Point, SIZE, View};
use crate::game::{Bot, Level, Search};
use network::Networks;
use pattern::Threat;
use plan::{Effort, Plan};
use position::Position;

const CENTRE: Point = Point { x: SIZE / 2, y: SIZE / 2 };
/// Opening stones are laid no further than this from the centre.
const OPENING_RADIUS: i32 = 3;

/// The move for the seat whose turn it is. It never answers or makes a request.
pub(super) fn search(view: &View, bot: Bot) -> Search<Action> {
    let (view, mut plan) = (*view, None::<Plan>);
    Search::stoppable(move |must_answer| {
        if must_answer {
            return plan.as_ref()?.best_so_far().map(|(point, lead)| act(view.phase, point, lead));
        }
        if plan.is_none() {
            let mut position = Position::after(&view.moves, view.variant.rule);
            position.secret = bot.secret;
            let Some(simple) = beginners_point(&position) else {
                let must_choose = view.phase == Phase::ChoosingBack;
                return Some(if must_choose { Action::Keep } else { Action::Resign });
            };
            let effort = match (urgent_point(&position), view.phase, bot.level) {
                (Some(point), ..) => return Some(act(view.phase, point, 0)),
                (_, Phase::Laying, _) => {
                    return Some(act(view.phase, balanced_point(&position).unwrap_or(simple), 0));
                }
                (.., Level::Easy) => return Some(act(view.phase, simple, position.rough_lead())),
                (.., Level::Normal) if bot.secret.is_some() => Effort::NORMAL_VARIED,
                (.., Level::Normal) => Effort::NORMAL,
                (.., Level::Hard) => Effort::HARD,
            };
            let effort = Effort { settled_at: view.settled_at.into(), ..effort };
            plan = Some(Plan::new(position, Networks::learned(), effort, simple));
        }
        let (point, advantage) = plan.as_mut()?.think()?;
        Some(act(view.phase, point, advantage))
    })
}

/// `advantage` is that of the next stone's colour, which at either choice is white.
fn act(phase: Phase, point: Point, advantage: i32) -> Action {
    match phase {
        Phase::Choosing if advantage < 0 => Action::Swap,
        Phase::ChoosingBack if advantage > 0 => Action::Swap,
        Phase::ChoosingBack => Action::Keep,
        _ => Action::Place { point },
    }
}

fn distance_from_centre(point: Point) -> i32 {
    point.x.abs_diff(CENTRE.x).max(point.y.abs_diff(CENTRE.y)).into()
}

/// A win, or else a legal block of one.
fn urgent_point(position: &Position) -> Option<Point> {
    let (mover, fives) = (position.mover(), |colour: Colour| position.making(colour, Threat::Five));
    fives(mover).chain(fives(mover.other())).find(|&point| position.allows(point, mover))
}

/// Looks no further than this stone, and one time in three sees only its own rows.
fn beginners_point(position: &Position) -> Option<Point> {
    let (mover, is_watchful) = (position.mover(), position.whim(CENTRE, 3) > 0);
    let rank = |point| {
        let defence = if is_watchful { position.worth(point, mover.other()) } else { 0 };
        let nearness = -4 * distance_from_centre(point);
        2 * position.worth(point, mover) + defence + nearness + position.whim(point, 4)
    };
    let (mut best, mut highest) = (None, i32::MIN);
    for (point, rank) in Point::all().map(|point| (point, rank(point))) {
        if rank > highest && position.allows(point, mover) {
            (best, highest) = (Some(point), rank);
        }
    }
    best
}

/// The other seat will pick its colour, so the best opening stone favours neither.
fn balanced_point(position: &Position) -> Option<Point> {
    let mover = position.mover();
    let rank = |point| {
        let mut after = position.clone();
        after.place(point);
        position.whim(point, 16) - after.rough_lead().abs()
    };
    // Half of the points are enough, and keep a timeout's move cheap.
    let near = Point::all().filter(|&point| {
        distance_from_centre(point) <= OPENING_RADIUS
            && position.whim(point, 2) == 0
            && position.allows(point, mover)
    });
    near.max_by_key(|&point| rank(point))
}
