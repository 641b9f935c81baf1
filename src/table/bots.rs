//! The searches of a table's own bots, which run outside its lock, a few slices at a time.

use super::beats::Beats;
use crate::game::{Bot, Game, Level, View};
use crate::panics::panic_cause;
use crate::round::{AnySearch, Ruleset, ViewSearch};
use crate::{Chair, MAX_CHAIRS, Result, Status};
use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A bot's search on its way out of the table's lock and back.
pub(crate) struct Thinking {
    round_id: [u8; 16],
    pub(super) chair: Chair,
    search: Box<dyn AnySearch>,
    slices: u32,
    /// Those of the slices that ran before the table was saved, and must first run again.
    behind: u32,
    /// The slices that it is sent away for.
    allowance: u32,
    /// Whether its delay was up when it was sent away.
    is_due: bool,
}

/// A search that is back from some of its slices.
pub(crate) struct Thought {
    pub(super) round_id: [u8; 16],
    search: Cell<Option<Result<Thinking>>>,
}

impl Thought {
    /// The search, or its panic.
    pub(super) fn take(&self) -> Result<Thinking> {
        self.search.take().expect("a search comes back once")
    }
}

impl Thinking {
    pub(super) fn new<V: View>(round_id: [u8; 16], chair: Chair, view: V, bot: Bot) -> Self {
        let search = Box::new(ViewSearch::new(view, bot));
        Self { round_id, chair, search, slices: 0, behind: 0, allowance: 0, is_due: false }
    }

    pub(super) fn at(self, beats: Beats) -> Self {
        Self { allowance: beats.slices_after(self.slices), is_due: beats.are_over(), ..self }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.is_due
    }

    /// Runs its slices. The result goes back to its table in a call.
    pub(crate) fn think(mut self) -> Thought {
        let ran = catch_unwind(AssertUnwindSafe(|| self.work()));
        let round_id = self.round_id;
        let search = ran.map(|()| self).map_err(|panic| panic_cause(&*panic));
        Thought { round_id, search: Cell::new(Some(search)) }
    }

    fn work(&mut self) {
        let behind = std::mem::take(&mut self.behind);
        self.run(behind);
        // A search that has had its time gets no more, which would show in the time of the move.
        if self.is_due && self.slices > 0 && self.search.hurry() {
            return;
        }
        self.slices = self.slices.saturating_add(self.allowance);
        if !self.run(self.allowance) && self.is_due {
            self.search.hurry();
        }
    }

    /// Tells whether the move is found.
    fn run(&mut self, slices: u32) -> bool {
        (0..slices).any(|_| self.search.think())
    }

    fn search<V: View>(&self) -> Option<&ViewSearch<V>> {
        (&*self.search as &dyn Any).downcast_ref()
    }

    /// Whether the seat still sees what its search saw.
    fn is_about<V: View>(&self, view: &V) -> bool {
        self.search().is_some_and(|search| search.is_about(view))
    }
}

#[derive(Default)]
pub(super) struct Bots {
    /// Of the seats that are a bot's own.
    levels: [Option<Level>; MAX_CHAIRS],
    /// A search between two of its slices.
    resting: Option<Thinking>,
}

impl Bots {
    pub(super) fn at(levels: [Option<Level>; MAX_CHAIRS]) -> Self {
        Self { levels, resting: None }
    }

    pub(super) fn level_of<G: Game>(&self, chair: Chair, ruleset: &Ruleset<G>) -> Level {
        self.levels[chair].unwrap_or(ruleset.rules.table.autoplay_level)
    }

    pub(super) fn bot_for<G: Game>(&self, chair: Chair, ruleset: &Ruleset<G>) -> Bot {
        let bot = Bot::robot(self.level_of(chair, ruleset), &ruleset.terms);
        if self.levels[chair].is_some() { bot } else { bot.standing_in() }
    }

    /// The search that is under way for this seat and view, if there is one. Any other is dropped.
    pub(super) fn resume<V: View>(&mut self, chair: Chair, view: &V) -> Option<Thinking> {
        self.resting.take().filter(|it| it.chair == chair && it.is_about(view))
    }

    /// Takes a search back, and gives its move if that is found and due. `view` is the seat's, if
    /// a move is still owed.
    pub(super) fn take_back<V: View>(
        &mut self,
        thinking: Thinking,
        view: Option<&V>,
    ) -> Option<V::Action> {
        match thinking.search()?.move_for(view) {
            Ok(action) if thinking.is_due => return Some(action),
            Err(cause) if cause.status() != Status::Pending => {}
            _ => self.resting = Some(thinking),
        }
        None
    }

    /// A search that is under way: its chair, and the slices that it has run.
    pub(super) fn save<V: View>(
        &self,
        view_of: impl Fn(Chair) -> Option<V>,
    ) -> Option<(Chair, u32)> {
        let resting = self.resting.as_ref()?;
        resting.is_about(&view_of(resting.chair)?).then_some((resting.chair, resting.slices))
    }

    /// Takes a new search in the place of a saved one.
    pub(super) fn restore(&mut self, thinking: Thinking, slices: u32) {
        self.resting = Some(Thinking { slices, behind: slices, ..thinking });
    }
}

#[cfg(all(test, feature = "gomoku"))]
mod tests {
    use super::*;
    use crate::game::{RoomKind, Setup};
    use crate::games::gomoku::Gomoku;
    use crate::{ChairSet, Viewer};

    #[test]
    fn an_unfinished_search_goes_on_only_for_the_view_that_it_began_with() {
        let setup = Setup::new(ChairSet::first(2), RoomKind::Score, 1, 0);
        let game = Gomoku::new(&Default::default(), &Default::default(), &setup);
        let chair = Chair::new(0);
        let [own, other] = [Viewer::Seat(chair), Viewer::Public].map(|viewer| game.view(viewer));
        for (now, goes_on) in [(own, true), (other, false)] {
            let mut bots = Bots::default();
            let thinking = Thinking::new([1; 16], chair, own, Bot::repeatable(Level::Easy));
            assert_eq!(bots.take_back(thinking, Some(&own)), None);
            assert_eq!(bots.save(|_| Some(now)), goes_on.then_some((chair, 0)));
            assert_eq!(bots.resume(chair, &now).is_some(), goes_on);
        }
    }
}
