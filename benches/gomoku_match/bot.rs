//! Our bot as a player, with the time of each move and slice.

use crate::clock::{Times, thread_time};
use crate::{Player, Result};
use tablesink::game::{Level, View as _};
use tablesink::games::gomoku::{Action, Colour, Phase, Point, Rule, Variant, View};

pub struct Bot {
    level: Level,
    rule: Rule,
    moves: Times,
    slices: Times,
}

impl Bot {
    pub fn new(level: Level, rule: Rule) -> Self {
        Self { level, rule, moves: Times::default(), slices: Times::default() }
    }
}

impl Player for Bot {
    fn choose(&mut self, moves: &[Point]) -> Result<Point> {
        let variant = Variant { rule: self.rule, ..Variant::default() };
        let mut view = View { phase: Phase::Playing, variant, ..View::default() };
        view.turn = Some(view.owner(Colour::of_stone(moves.len())));
        view.seat = view.turn;
        moves.iter().for_each(|&point| view.moves.push(point));

        // The first slice takes in the set-up.
        let start = thread_time();
        let (mut search, mut now) = (view.bot(self.level), start);
        loop {
            let action = search.think();
            let before = std::mem::replace(&mut now, thread_time());
            self.slices.push(now - before);
            if let Some(action) = action {
                self.moves.push(now - start);
                let Action::Place { point } = action else {
                    return Err(format!("the bot chose {action:?}, and no stone"));
                };
                return Ok(point);
            }
        }
    }

    fn report(&mut self) -> String {
        format!("moves {}; slices {}", self.moves.summary(), self.slices.summary())
    }
}
