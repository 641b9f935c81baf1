//! Makes the moves that no person makes: for bots, for those who are late, and for leavers.

use super::bots::Thought;
use super::cashier::Cashier;
use super::host::LogLevel;
use super::outbox::Post;
use super::router::PAUSE_TICK_MS;
use super::steering::Steering;
use super::{TIMER_ID, Table};
use crate::game::{ActionOf, Game, Level, StepEnd, View};
use crate::round::{Input, Mover, Pause, Progress, bots_move, hurried_move};
use crate::{Chair, ChairSet, Error, Result, Status, Viewer};

pub(super) struct Deputy<'a, G: Game> {
    table: &'a mut Table<G>,
    post: &'a mut Post,
}

impl<'a, G: Game> Deputy<'a, G> {
    pub(super) fn new(table: &'a mut Table<G>, post: &'a mut Post) -> Self {
        Self { table, post }
    }

    pub(super) fn on_timer(&mut self, id: u32, generation: u32) -> Result<()> {
        if id != TIMER_ID || !self.table.clock.expire(generation) {
            return Err(Error::ignored("the timer is stale"));
        }
        let woken = self.table.steering.take_woken(self.table.clock.round_ms());
        self.table.herald().renew(woken, self.post);
        if let Some(pause) = self.table.play.pause() {
            return self.on_pause_timer(pause);
        }
        if self.table.clock.is_late() {
            return self.time_out();
        }
        match self.table.next_thinker() {
            Some((chair, beats)) => {
                self.post.send_away(self.table.thinking(chair)?.at(beats));
                self.table.clock.arm_without_bots(self.table.steering.renewal_ms(), self.post);
            }
            None => self.table.plan(self.post),
        }
        Ok(())
    }

    /// Once a pause has had its length, the server answers for its seats and looks every second
    /// whether the people have. So the timers are the same whoever is awaited, or if nobody is.
    fn on_pause_timer(&mut self, pause: Pause) -> Result<()> {
        let is_late = self.table.clock.is_late();
        if is_late || self.table.clock.are_bots_due() {
            let played =
                self.table.board.bots | self.table.steering.steered() | self.table.board.offline;
            let answered_for = if is_late { self.table.board.active() } else { played };
            for chair in self.table.play.round()?.in_order(answered_for) {
                if self.table.awaited().contains(chair) {
                    self.make_late_move(chair, played)?;
                }
                if !self.table.board.playing
                    || self.post.has_asked()
                    || self.table.play.pause() != Some(pause)
                {
                    return Ok(());
                }
            }
            if self.table.awaited().is_empty() {
                return self.table.advance(&Input::Resume, self.post);
            }
            self.table.clock.set_bots_move(Some(PAUSE_TICK_MS));
        }
        self.table.plan(self.post);
        Ok(())
    }

    pub(super) fn on_thought(&mut self, thought: &Thought) -> Result<()> {
        // A round may end, and the next begin, while a search is away.
        if !self.table.board.playing || thought.round_id != self.table.board.round_id {
            if let Err(cause) = thought.take() {
                let line = format_args!("in a search for a past round, {cause}");
                self.table.herald().log(LogLevel::Warning, line, self.post);
            }
            return Ok(());
        }
        let thinking = thought.take()?;
        let chair = thinking.chair;
        let view = self.table.play.round()?.game.view(Viewer::Seat(chair));
        let still_owed = self.table.owed().contains(chair).then_some(&view);
        let Some(action) = self.table.bots.take_back(thinking, still_owed) else {
            self.table.plan(self.post);
            return Ok(());
        };
        // A move that follows in the same turn needs its own time, or an offer of a draw would
        // leave `hard` none to think in.
        if self.table.bots.level_of(chair, &self.table.ruleset) == Level::Hard
            && self.table.play.round()?.game.asked().contains(chair)
        {
            self.table.clock.set_bots_move(None);
        }
        if self.move_for(chair, Mover::Bot, action)?.is_ok() {
            return Ok(());
        }
        self.post.clear();
        // The cause may name a card, so it stays out of the log.
        let line = format_args!("the bot's move for chair {chair} was refused");
        self.table.herald().log(LogLevel::Warning, line, self.post);
        self.force_move(chair)
    }

    fn time_out(&mut self) -> Result<()> {
        let deadline_ms = self.table.clock.deadline_ms();
        for chair in self.table.play.round()?.in_order(self.table.awaited()) {
            if self.table.awaited().contains(chair) {
                self.make_late_move(chair, self.table.board.offline)?;
            }
            // A question to the host, like a new deadline, means that this turn is over.
            if !self.table.board.playing
                || self.post.has_asked()
                || self.table.clock.deadline_ms() != deadline_ms
            {
                return Ok(());
            }
        }
        self.table.await_moves(
            self.table.board.active(),
            None,
            &StepEnd { new_turn: true, ..StepEnd::default() },
            self.post,
        )
    }

    /// The `absent` did not choose to let the time run out, and get their bot's move.
    fn make_late_move(&mut self, chair: Chair, absent: ChairSet) -> Result<()> {
        if absent.contains(chair) {
            let view = self.table.play.round()?.game.view(Viewer::Seat(chair));
            if let Some(action) =
                hurried_move(&view, self.table.bots.bot_for(chair, &self.table.ruleset))
                && self.move_for(chair, Mover::Bot, action)?.is_ok()
            {
                return Ok(());
            }
        } else if let Some(user) = self.table.people.sitter(chair) {
            self.table.shared.robots.note_timeout(user);
            self.table.shared.meter().count_one(|tally| &mut tally.timeouts);
        }
        self.force_move(chair)
    }

    fn force_move(&mut self, chair: Chair) -> Result<()> {
        // First, since a client that has slept through the deal fails on what the move brings.
        self.table.steer(chair, self.post, Steering::overrule);
        let action = self.table.play.round()?.game.view(Viewer::Seat(chair)).timeout_move();
        self.move_for(chair, Mover::Timeout, action)?.map_err(|cause| {
            Error::fault(format!("the game refused its own timeout move: {cause}"))
        })
    }

    /// Makes a move of the server's. The outer error is a fault, and the inner one a refusal.
    fn move_for(&mut self, chair: Chair, mover: Mover, action: ActionOf<G>) -> Result<Result<()>> {
        match self.table.make_move(chair, mover, action, self.post) {
            Err(cause) if cause.status() == Status::Fault => Err(cause),
            made => Ok(made),
        }
    }

    /// Bots finish a round that a leave would cancel. They do so in this one step, since a frame
    /// frees the leaver's chair when its call returns.
    pub(super) fn play_out(&mut self, leaver: Chair) -> Result<()> {
        let (now_ms, mut input) = (self.table.clock.round_ms(), Input::Leave(leaver));
        loop {
            let mut progress = Progress::default();
            // The cause may name a card, so it stays out of the log.
            let refused = |_| Error::fault("the bots could not finish a leaver's round");
            self.table.play.advance(&input, now_ms, &mut progress).map_err(refused)?;
            if !self.table.ruleset.wire.client.moves_first {
                self.table.herald().events(self.post);
            } else if input == Input::Leave(leaver) {
                // Such a client would ignore the bots' moves for its own seat.
                self.table.play.show_as_left(now_ms);
                self.table.herald().events(self.post);
            }
            let round = self.table.play.round()?;
            if let Some(close) = round.close(&input, &progress) {
                return Cashier::new(self.table, self.post).settle(&close);
            }
            input = bots_move(round, &self.table.ruleset.terms)?;
        }
    }
}
