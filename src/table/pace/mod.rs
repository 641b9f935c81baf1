//! Keeping a round moving: deadlines, timeouts, autoplay and bots.

mod alarm;
mod clock;
mod doubts;
mod renewing;
mod saved;

pub(super) use saved::SavedPace;

use super::outbox::{Post, Thinking};
use super::texts::Text;
use super::{LogLevel, Seating, TIMER_ID, Table};
use crate::codec::Notice;
use crate::game::{ActionOf, Bot, Game, Level, StepEnd, View};
use crate::round::{Input, Mover, ViewSearch, hurried_move};
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result, Status, Viewer};
use alarm::Alarm;
use clock::Clock;
use doubts::Doubts;
use std::any::Any;

/// What asking for scenes can add to a seat's time in one round.
const SCENE_GRACE_MS: u64 = 5000;

#[derive(Default)]
pub(super) struct Pace {
    /// The times below are on it.
    clock: Clock,
    alarm: Alarm,
    round_began_ms: u64,
    deadline_ms: u64,
    bots_move_ms: Option<u64>,
    /// Players whose scene has bought them [`SCENE_GRACE_MS`].
    graced: ChairSet,
    timeouts_in_a_row: [u8; MAX_CHAIRS],
    bot_levels: [Option<Level>; MAX_CHAIRS],
    /// Players for whom the server moves.
    steered: ChairSet,
    /// Players whose client no longer knows its own table, so that its moves are refused.
    pub(super) stranded: ChairSet,
    doubts: Doubts,
    /// A search between two of its slices.
    resting: Option<Thinking>,
}

impl Pace {
    /// Takes the host's time before a step, and tells how far it has stepped back, if it has.
    #[inline]
    pub(super) fn set_clock(&mut self, host_ms: u64) -> Option<u64> {
        self.clock.follow(host_ms)
    }

    #[inline]
    fn now_ms(&self) -> u64 {
        self.clock.now_ms()
    }

    #[inline]
    pub(super) fn round_ms(&self) -> u32 {
        saturate(self.now_ms() - self.round_began_ms)
    }

    fn begin_round(&mut self, bot_levels: [Option<Level>; MAX_CHAIRS], doubts: Doubts) {
        *self = Self {
            clock: self.clock,
            alarm: Alarm::after(self.alarm.generation()),
            round_began_ms: self.now_ms(),
            bot_levels,
            doubts,
            ..Self::default()
        };
    }

    pub(super) fn end_round(&mut self, post: &mut Post<'_>) {
        self.resting = None;
        self.alarm.kill(post);
    }

    #[inline]
    fn arm(&mut self, post: &mut Post<'_>) {
        self.arm_by(u64::MAX, post);
    }

    #[inline]
    fn arm_by(&mut self, latest_ms: u64, post: &mut Post<'_>) {
        let wake_ms = self.bots_move_ms.map_or(self.deadline_ms, |ms| ms.min(self.deadline_ms));
        let renewal_ms = self.doubts.due_ms().map(|ms| self.round_began_ms + u64::from(ms));
        let latest_ms = renewal_ms.map_or(latest_ms, |ms| ms.min(latest_ms));
        self.alarm.set_by(wake_ms.min(latest_ms), self.now_ms(), post);
    }
}

#[inline]
fn saturate(ms: u64) -> u32 {
    u32::try_from(ms).unwrap_or(u32::MAX)
}

impl<G: Game> Table<G> {
    pub(super) fn begin_pace(&mut self, seating: &Seating) {
        let bot_levels = seating.sitters.map(|sitter| sitter?.bot);
        self.pace.begin_round(bot_levels, self.doubts_about(seating));
    }

    /// After every step, refused or not: makes up for a host's lost timer or unsteady clock.
    #[inline]
    pub(super) fn keep_time(&mut self, stepped_back_ms: Option<u64>, post: &mut Post<'_>) {
        if let Some(ms) = stepped_back_ms {
            self.log_step_back(ms, post);
        }
        // The host's timers may run on the clock that has stepped back.
        if stepped_back_ms.is_some() || self.pace.alarm.is_overdue(self.pace.now_ms()) {
            self.pace.alarm.set_again(self.pace.now_ms(), post);
        }
    }

    #[cold]
    fn log_step_back(&self, ms: u64, post: &mut Post<'_>) {
        let line = format_args!("GetClockMs went back by {ms} ms; deadlines keep their time left");
        self.log(LogLevel::Warning, line, post);
        // Ahead of the step's own effects, since nothing may follow a round's conclusion.
        post.effects.rotate_right(1);
    }

    /// Starts or keeps the clock for the chairs that the game now awaits.
    #[inline(always)]
    pub(super) fn await_moves(
        &mut self,
        remaining: ChairSet,
        end: &StepEnd,
        post: &mut Post<'_>,
    ) -> Result<()> {
        let awaited = self.game()?.awaited();
        if awaited.is_empty() || !(awaited - remaining).is_empty() {
            return Err(Error::fault(format!(
                "the game awaits {awaited:?} of players {remaining:?}"
            )));
        }
        if end.new_turn || !(awaited - self.view.awaited).is_empty() {
            self.restart_clock(awaited, end.turn_ms, post);
        } else if awaited != self.view.awaited {
            self.tell_turn(awaited, self.turn_left_ms(), post);
        }
        self.schedule(post);
        Ok(())
    }

    #[inline(always)]
    fn restart_clock(&mut self, awaited: ChairSet, turn_ms: Option<u32>, post: &mut Post<'_>) {
        let left_ms = turn_ms.unwrap_or(self.room.rules.table.turn_seconds * 1000);
        self.pace.deadline_ms = self.pace.now_ms() + u64::from(left_ms) + self.backstop_ms();
        self.pace.bots_move_ms = None;
        self.tell_turn(awaited, left_ms, post);
    }

    #[inline(always)]
    fn tell_turn(&mut self, awaited: ChairSet, left_ms: u32, post: &mut Post<'_>) {
        (self.view.awaited, self.view.turn_left_ms) = (awaited, left_ms);
        if !self.clients_autoplay() {
            self.broadcast(&Notice::Turn { awaited, left_ms }, post);
        }
    }

    /// Brings the view's clock up to date, for a scene.
    pub(super) fn read_clock(&mut self) {
        if self.view.playing {
            self.view.turn_left_ms = self.turn_left_ms();
        }
    }

    fn turn_left_ms(&self) -> u32 {
        saturate(self.pace.deadline_ms.saturating_sub(self.pace.now_ms() + self.backstop_ms()))
    }

    fn backstop_ms(&self) -> u64 {
        self.room.wire.backstop_ms().unwrap_or_default().into()
    }

    pub(super) fn clients_autoplay(&self) -> bool {
        self.room.wire.backstop_ms().is_some()
    }

    #[inline]
    fn game(&self) -> Result<&G> {
        self.round
            .as_ref()
            .map(|round| &round.game)
            .ok_or_else(|| Error::fault("the round is missing"))
    }

    /// The chairs from which the server owes a move or an answer.
    #[inline]
    fn owed(&self) -> ChairSet {
        let played = (self.view.bots | self.pace.steered) & self.view.active();
        match &self.round {
            Some(round) if !played.is_empty() => played & (self.view.awaited | round.game.asked()),
            _ => ChairSet::EMPTY,
        }
    }

    #[inline(always)]
    fn schedule(&mut self, post: &mut Post<'_>) {
        self.pace.bots_move_ms = (!self.owed().is_empty()).then(|| self.bots_move_ms());
        self.pace.arm(post);
    }

    #[inline(never)]
    fn bots_move_ms(&self) -> u64 {
        self.pace.bots_move_ms.unwrap_or_else(|| {
            let view = self.seen(Viewer::Public).view();
            let pause_ms = view.map_or(0, |view| self.room.wire.pause_ms(&view));
            self.pace.now_ms() + u64::from(self.room.rules.table.bot_delay_ms.max(pause_ms))
        })
    }

    pub(super) fn on_timer(&mut self, id: u32, generation: u32, post: &mut Post<'_>) -> Result<()> {
        if id != TIMER_ID || !self.pace.alarm.expire(generation) {
            return Err(Error::ignored("the timer is stale"));
        }
        self.renew_woken(post);
        if self.pace.now_ms() >= self.pace.deadline_ms {
            return self.time_out(post);
        }
        if let Some(chair) = self.owed().lowest()
            && self.pace.bots_move_ms.is_some_and(|ms| self.pace.now_ms() >= ms)
        {
            let resting =
                self.pace.resting.take().filter(|it| it.chair == chair && self.is_current(it));
            post.thinking = Some(resting.map_or_else(|| self.start_thinking(chair), Ok)?);
            // The deadline stands guard while the search is away.
            let bots_move_ms = self.pace.bots_move_ms.take();
            self.pace.arm(post);
            self.pace.bots_move_ms = bots_move_ms;
        } else {
            self.schedule(post);
        }
        Ok(())
    }

    fn start_thinking(&self, chair: Chair) -> Result<Thinking> {
        let view = self.game()?.view(Viewer::Seat(chair));
        let search = ViewSearch::new(view, self.bot_for(chair));
        let round_id = self.view.round_id;
        Ok(Thinking { round_id, chair, search: Box::new(search), slices: 0, behind: 0 })
    }

    fn bot_for(&self, chair: Chair) -> Bot {
        match self.pace.bot_levels[chair] {
            Some(level) => Bot::robot(level, &self.room.terms),
            None => {
                Bot::robot(self.room.rules.table.autoplay_level, &self.room.terms).standing_in()
            }
        }
    }

    /// Whether the seat still sees what its search saw.
    fn is_current(&self, thinking: &Thinking) -> bool {
        let search = (&*thinking.search as &dyn Any).downcast_ref::<ViewSearch<G::View>>();
        let view = self.game().ok().map(|game| game.view(Viewer::Seat(thinking.chair)));
        search.zip(view).is_some_and(|(search, view)| search.is_about(&view))
    }

    /// A round may end, and the next begin, while a search is away.
    fn is_of_this_round(&self, thinking: &Thinking) -> bool {
        self.view.playing && thinking.round_id == self.view.round_id
    }

    pub(super) fn on_bot_failure(
        &self,
        thinking: &Thinking,
        cause: Error,
        post: &mut Post<'_>,
    ) -> Result<()> {
        if self.is_of_this_round(thinking) {
            return Err(cause);
        }
        self.log(LogLevel::Warning, format_args!("in a search for a past round, {cause}"), post);
        Ok(())
    }

    pub(super) fn on_thought(&mut self, thinking: Thinking, post: &mut Post<'_>) -> Result<()> {
        if !self.is_of_this_round(&thinking) {
            return Ok(());
        }
        let chair = thinking.chair;
        let view = self.game()?.view(Viewer::Seat(chair));
        let search = (&*thinking.search as &dyn Any).downcast_ref::<ViewSearch<G::View>>();
        let still_owed = self.owed().contains(chair).then_some(&view);
        match search.map(|search| search.move_for(still_owed)) {
            Some(Ok(action)) => {
                let Err(cause) = self.advance(&Input::Move(chair, Mover::Bot, action), post) else {
                    return Ok(());
                };
                if cause.status() == Status::Fault {
                    return Err(cause);
                }
                post.clear();
                // The cause may name a card, so it stays out of the log.
                let line = format_args!("the bot's move for chair {chair} was refused");
                self.log(LogLevel::Warning, line, post);
                return self.force_move(chair, post);
            }
            Some(Err(cause)) if cause.status() == Status::Pending => {
                self.pace.resting = Some(thinking)
            }
            _ => {}
        }
        self.schedule(post);
        Ok(())
    }

    fn time_out(&mut self, post: &mut Post<'_>) -> Result<()> {
        let (late, deadline_ms) = (self.view.awaited, self.pace.deadline_ms);
        // A question to the host, like a new deadline, means that this turn is over.
        let turn_is_over = |table: &Self, post: &Post<'_>| {
            !table.view.playing || post.question.is_some() || table.pace.deadline_ms != deadline_ms
        };
        for chair in late.iter() {
            if self.view.awaited.contains(chair) {
                self.make_late_move(chair, post)?;
            }
            if turn_is_over(self, post) {
                return Ok(());
            }
        }
        self.restart_clock(self.view.awaited, None, post);
        self.schedule(post);
        Ok(())
    }

    /// Whoever is offline did not choose to let the time run out, and gets autoplay's move.
    fn make_late_move(&mut self, chair: Chair, post: &mut Post<'_>) -> Result<()> {
        if self.view.offline.contains(chair) {
            let view = self.game()?.view(Viewer::Seat(chair));
            if let Some(action) = hurried_move(&view, self.bot_for(chair)) {
                match self.advance(&Input::Move(chair, Mover::Bot, action), post) {
                    Err(cause) if cause.status() != Status::Fault => {}
                    made => return made,
                }
            }
        }
        self.force_move(chair, post)
    }

    fn force_move(&mut self, chair: Chair, post: &mut Post<'_>) -> Result<()> {
        // First, since a client that has slept through the deal fails on what the move brings.
        self.overrule(chair, post);
        let action = self.game()?.view(Viewer::Seat(chair)).timeout_move();
        self.advance(&Input::Move(chair, Mover::Timeout, action), post).map_err(|cause| match cause
            .status()
        {
            Status::Fault => cause,
            _ => Error::fault(format!("the game refused its own timeout move: {cause}")),
        })
    }

    /// Updates who plays a seat after a move was made for it.
    #[inline]
    pub(super) fn note_move(
        &mut self,
        chair: Chair,
        mover: Mover,
        action: &ActionOf<G>,
        post: &mut Post<'_>,
    ) {
        if mover == Mover::Player {
            self.pace.timeouts_in_a_row[chair] = 0;
            if self.pace.steered.contains(chair) {
                self.steer(chair, false, post);
            }
        } else if !self.view.bots.contains(chair) {
            self.note_absence(chair, mover, action, post);
        }
        if !self.pace.doubts.is_empty() {
            self.doubt_after_move(chair, mover == Mover::Player, post);
        }
    }

    #[inline(never)]
    fn note_absence(
        &mut self,
        chair: Chair,
        mover: Mover,
        action: &ActionOf<G>,
        post: &mut Post<'_>,
    ) {
        let timeouts = &mut self.pace.timeouts_in_a_row[chair];
        *timeouts = timeouts.saturating_add(u8::from(mover == Mover::Timeout));
        let allowed = self.room.rules.table.autoplay_after_timeouts;
        let too_many = allowed > 0 && *timeouts >= allowed;
        if too_many || self.view.offline.contains(chair) {
            self.steer(chair, true, post);
        }
        if self.room.wire.strands_client(action) {
            self.strand(chair, post);
        }
    }

    /// A bot keeps the seat until its client takes a scene.
    fn strand(&mut self, chair: Chair, post: &mut Post<'_>) {
        let is_told = self.pace.stranded | self.view.offline;
        if !is_told.contains(chair) && !self.pace.doubts.is_renewable(chair) {
            self.say(self.people.sitter(chair), Text::TakenOver, post);
        }
        self.pace.stranded.insert(chair);
        self.steer(chair, true, post);
    }

    #[inline(never)]
    fn steer(&mut self, chair: Chair, on: bool, post: &mut Post<'_>) {
        self.pace.steered.set(chair, on);
        if !self.clients_autoplay() {
            self.flag_autoplay(chair, on, post);
        }
    }

    fn flag_autoplay(&mut self, chair: Chair, on: bool, post: &mut Post<'_>) {
        if self.view.autoplay.contains(chair) != on {
            self.announce(&Notice::Autoplay { chair, on }, post);
        }
    }

    #[inline(never)]
    pub(super) fn request_autoplay(&mut self, chair: Chair, on: bool, post: &mut Post<'_>) {
        self.pace.timeouts_in_a_row[chair] = 0;
        if self.clients_autoplay() {
            // Even if unchanged here: such a client keeps showing a flag until it is told.
            self.announce(&Notice::Autoplay { chair, on }, post);
            self.steer(chair, self.pace.stranded.contains(chair), post);
        } else {
            self.steer(chair, on, post);
        }
        if self.view.playing {
            self.schedule(post);
        }
    }

    /// A player's connection dropped or came back.
    pub(super) fn note_connection(&mut self, chair: Chair, offline: bool, post: &mut Post<'_>) {
        if offline {
            self.pace.doubts.note_drop(chair);
        }
        if offline && self.view.autoplay.contains(chair) {
            // The client may have been doing this itself.
            self.steer(chair, true, post);
        } else if !offline && !self.clients_autoplay() {
            self.pace.timeouts_in_a_row[chair] = 0;
            self.steer(chair, false, post);
        }
        self.schedule(post);
    }

    /// A player is about to get a scene, which puts a client that plays by itself right again.
    pub(super) fn note_scene(&mut self, chair: Chair, post: &mut Post<'_>) {
        if self.clients_autoplay() {
            // The client starts its clock again, but waiting for that would let scenes stall a table.
            if self.view.awaited.contains(chair) && !self.pace.graced.contains(chair) {
                self.pace.graced.insert(chair);
                self.pace.deadline_ms += SCENE_GRACE_MS;
            }
            self.pace.timeouts_in_a_row[chair] = 0;
            if self.pace.doubts.note_hello(chair, self.pace.round_ms()) {
                self.pace.stranded.remove(chair);
            }
            self.steer(chair, false, post);
            self.schedule(post);
        }
    }
}
