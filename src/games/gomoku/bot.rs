//! The bot: it takes a win, blocks one, and otherwise stays near the centre.

use super::{Action, Board, Phase, Point, View};
use crate::game::{Level, Search};

/// The move for the seat whose turn it is. It never answers or makes a request.
pub(super) fn search(view: &View, _level: Level) -> Search<Action> {
    let view = *view;
    Search::at_once(move || {
        let (board, colour) = (Board::after(&view.moves), view.next_colour());
        let wins = |point: Point, colour| board.wins(point, colour, view.variant.rule);
        let cost = |&point: &Point| {
            (
                !wins(point, colour),
                !wins(point, colour.other()),
                point.x.abs_diff(7) + point.y.abs_diff(7),
            )
        };
        match view.open_points(&board).min_by_key(cost) {
            _ if view.phase == Phase::ChoosingBack => Action::Keep,
            Some(point) => Action::Place { point },
            None => Action::Resign,
        }
    })
}
