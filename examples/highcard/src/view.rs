//! One seat's half: following events, the open moves, and the bot.

use crate::messages::{Action, Event, View};
use crate::rules::strength;
use tablesink::game::{self, Level, Search};
use tablesink::{Chair, Result};

impl View {
    /// The seat that speaks next, unless the round is decided.
    pub fn turn(&self) -> Option<Chair> {
        self.undecided.after(self.dealer).filter(|_| self.contenders.len() > 1)
    }

    pub fn record(&mut self, event: &Event) {
        match *event {
            Event::Dealt { card } => (self.card, self.undecided) = (card, self.contenders),
            Event::Stayed { chair } => self.undecided.remove(chair),
            Event::Folded { chair } => {
                self.undecided.remove(chair);
                self.contenders.remove(chair);
            }
            Event::Shown { cards } => self.shown = cards,
        }
    }

    /// Whether staying pays on average, if all who are left stay too.
    fn is_worth_staying(&self, level: Level) -> bool {
        let beats_one = f64::from(strength(self.card)) / 51.0;
        // A hard bot takes those who stayed to hold the better half of the deck.
        let beats_stayer = match level {
            Level::Easy => return true,
            Level::Normal => beats_one,
            Level::Hard => (2.0 * beats_one - 1.0).max(0.0),
        };
        let (stayers, waiting) = ((self.contenders - self.undecided).len(), self.undecided.len());
        let chance = beats_stayer.powi(stayers as i32) * beats_one.powi(waiting as i32 - 1);
        let cost = f64::from(self.stay_cells);
        chance * (cost + 1.0) * self.contenders.len() as f64 > cost
    }
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        let can_follow = match *event {
            Event::Dealt { .. } | Event::Shown { .. } => self.turn().is_none(),
            Event::Stayed { chair } => self.turn() == Some(chair),
            Event::Folded { .. } => self.turn().is_some(),
        };
        game::check_follows(can_follow, event, self.turn())?;
        self.record(event);
        Ok(())
    }

    fn is_due(&self) -> bool {
        self.seat.is_some() && self.seat == self.turn()
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        if self.is_due() {
            moves.extend([Action::Stay, Action::Fold]);
        }
    }

    fn timeout_move(&self) -> Action {
        Action::Fold
    }

    fn bot(&self, level: Level) -> Search<Action> {
        let action = if self.is_worth_staying(level) { Action::Stay } else { Action::Fold };
        Search::at_once(move || action)
    }

    /// The server never raises what an absent player has at risk.
    fn autoplay(&self, _level: Level) -> Search<Action> {
        Search::at_once(|| Action::Fold)
    }
}
