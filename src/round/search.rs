//! A bot's search together with the view that it is about, so that a stale answer is known.

use super::{Input, Mover, Round};
use crate::game::{ActionOf, Bot, Game, Level, Search, Terms, View};
use crate::{Error, Result, Status, Viewer};
use std::any::Any;

/// What `normal` needs at most in any built-in game.
const HURRIED_SLICES: usize = 6;

/// When a frame's robot moves. Its timers count whole seconds, and may expire up to one early.
pub(crate) fn robot_seconds(delay_ms: u32) -> u32 {
    delay_ms.div_ceil(1000) + 1
}

/// A move that cannot wait for a timer: the bot's if one slice finds it, and otherwise `normal`'s.
pub(crate) fn hurried_move<V: View>(view: &V, bot: Bot) -> Option<V::Action> {
    let is_hard = bot.level == Level::Hard;
    is_hard.then(|| view.search(bot).think()).flatten().or_else(|| quick_move(view, bot))
}

/// The move of a level that does not search.
fn quick_move<V: View>(view: &V, mut bot: Bot) -> Option<V::Action> {
    if bot.level == Level::Hard {
        bot.level = Level::Normal;
    }
    let mut search = view.search(bot);
    (0..HURRIED_SLICES).find_map(|_| search.think())
}

/// The next input of a round that is left to the bots.
pub(crate) fn bots_move<G: Game>(round: &Round<G>, terms: &Terms) -> Result<Input<ActionOf<G>>> {
    let game = &round.game;
    if game.is_turn_hidden() && game.awaited().is_empty() {
        return Ok(Input::Resume);
    }
    let chair = round
        .in_order(game.awaited())
        .next()
        .ok_or_else(|| Error::fault("the game awaits nobody"))?;
    let view = game.view(Viewer::Seat(chair));
    Ok(match view.search(Bot::robot(Level::Normal, terms)).finish() {
        action if view.allows(&action) => Input::Move(chair, Mover::Bot, action),
        _ => Input::Move(chair, Mover::Timeout, view.timeout_move()),
    })
}

/// A search of any game.
pub(crate) trait AnySearch: Any + Send {
    /// Runs one slice, and tells whether the move is found.
    fn think(&mut self) -> bool;
    /// Ends a `hard` search with its best move so far, or else with `normal`'s, and tells whether
    /// the move is found.
    fn hurry(&mut self) -> bool;
}

pub(crate) struct ViewSearch<V: View> {
    view: V,
    bot: Bot,
    /// Made in the first slice, so that even the bot's set-up runs outside a table's lock.
    search: Option<Search<V::Action>>,
    found: Option<V::Action>,
    /// A game's `normal` may be slow too, and is then tried only once.
    was_hurried: bool,
}

impl<V: View> ViewSearch<V> {
    pub(crate) fn new(view: V, bot: Bot) -> Self {
        Self { view, bot, search: None, found: None, was_hurried: false }
    }

    pub(crate) fn is_about(&self, view: &V) -> bool {
        self.view == *view
    }

    /// The move, if it is found and the seat still sees what the search saw.
    pub(crate) fn move_for(&self, view: Option<&V>) -> Result<V::Action> {
        if !view.is_some_and(|view| self.is_about(view)) {
            return Err(Error::ignored("the view has changed since the search began"));
        }
        self.found.clone().ok_or_else(|| Error::new(Status::Pending, "the search is not finished"))
    }
}

impl<V: View> AnySearch for ViewSearch<V> {
    fn think(&mut self) -> bool {
        if self.found.is_none() {
            self.found = self.search.get_or_insert_with(|| self.view.search(self.bot)).think();
        }
        // A robot keeps its answer until its timer expires, and a search's memory may be large.
        self.search.take_if(|_| self.found.is_some());
        self.found.is_some()
    }

    fn hurry(&mut self) -> bool {
        if self.found.is_none() && self.bot.level == Level::Hard && !self.was_hurried {
            let best = self.search.as_mut().and_then(Search::answer_now);
            self.found = best.or_else(|| quick_move(&self.view, self.bot));
            self.was_hurried = true;
        }
        self.found.is_some()
    }
}
