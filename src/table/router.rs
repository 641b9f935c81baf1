//! The way of each call through a table's parts, and of each input through its round.

use super::beats::Beats;
use super::bots::{Bots, Thinking};
use super::cashier::Cashier;
use super::deputy::Deputy;
use super::host::{LogLevel, Seating};
use super::outbox::{Kind, Post};
use super::people::Audience;
use super::steering::{Orders, Seat, Steering};
use super::texts::Text;
use super::usher::Usher;
use super::{Call, Table, saved};
use crate::cards::Seed;
use crate::codec::{Ending, MAX_REQUEST_BYTES, Notice, User, check_length};
use crate::game::wire::{ClientFacts, Request};
use crate::game::{ActionOf, Game, Ledger, Level, Setup, StepEnd};
use crate::hex::Hex;
use crate::panics::panic_cause;
use crate::record::Added;
use crate::round::{Books, Input, Mover, Progress};
use crate::{Chair, ChairSet, Error, Result, Status, Viewer, refuse_unless};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a frame's timers can tell apart.
pub(super) const PAUSE_TICK_MS: u32 = 1000;

impl<G: Game> Table<G> {
    /// Runs one step. The clock follows the host's before it, and keeps its timer after it.
    #[inline(always)]
    pub(super) fn guard(
        &mut self,
        now_ms: u64,
        post: &mut Post,
        step: impl FnOnce(&mut Self, &mut Post) -> Result<()>,
    ) -> Result<()> {
        let stepped_back_ms = self.clock.follow(now_ms);
        let stepped = catch_unwind(AssertUnwindSafe(|| step(self, post)))
            .unwrap_or_else(|panic| Err(panic_cause(&*panic)));
        if let Err(cause) = &stepped
            && cause.status() == Status::Fault
        {
            Cashier::new(self, post).void(cause);
        }
        if let Some(ms) = stepped_back_ms {
            let line =
                format_args!("GetClockMs went back by {ms} ms; deadlines keep their time left");
            self.herald().log(LogLevel::Warning, line, post);
            // Nothing may follow a round's conclusion.
            post.put_last_first();
        }
        if let Some(line) = self.shared.robots.take_line() {
            let wire = self.ruleset.wire.name;
            let line = format_args!("{} on the {wire} wire: {line}", G::NAME);
            post.push_text(Kind::Log(LogLevel::Warning), line);
            post.put_last_first();
        }
        self.clock.keep_timer(stepped_back_ms.is_some(), post);
        stepped
    }

    /// Any call but a message. It is kept apart, so that a message does not pay for its stack frame.
    #[inline(never)]
    pub(super) fn take(&mut self, call: Call<'_>, now_ms: u64, post: &mut Post) -> Result<()> {
        let taken = self.guard(now_ms, post, |table, post| table.route(call, now_ms, post));
        // A round has been started or restored.
        if self.board.playing && self.in_play.is_none() {
            self.in_play = Some(self.shared.meter().begin_round(!self.ruleset.rules.table.waits()));
        }
        taken
    }

    fn route(&mut self, call: Call<'_>, now_ms: u64, post: &mut Post) -> Result<()> {
        if let Some(user) = call.user() {
            user.check_chair(self.ruleset.profile.chairs)?;
        }
        match call {
            Call::Message { .. } => unreachable!("a message goes straight to `on_message`"),
            Call::Start(seating) => self.start(seating.map_err(Error::clone), post),
            Call::Reset if self.board.playing => Err(Error::ignored("a round is in play")),
            Call::Reset => Ok(()),
            Call::Dismiss if !self.board.playing => Err(Error::ignored("no round is in play")),
            Call::Dismiss => {
                self.herald().say(None, Text::Dismissed, post);
                self.advance(&Input::Dismiss, post)
            }
            Call::Leave(user) => self.leave(user, post),
            Call::FrameMessage { user, sub, data } => {
                Usher::new(self, post).hear_frame_message(user, sub, data);
                Err(Error::ignored("frame messages are the frame's to handle"))
            }
            Call::Scene { user, secret } => Usher::new(self, post).send_scene(user, secret),
            Call::SitDown(user) => Usher::new(self, post).sit_down(user),
            Call::StandUp(user) => Usher::new(self, post).stand_up(user),
            Call::Connection { user, offline } => {
                Usher::new(self, post).set_connection(user, offline)
            }
            Call::Timer { id, generation } => Deputy::new(self, post).on_timer(id, generation),
            Call::Thought(thought) => Deputy::new(self, post).on_thought(thought),
            Call::Revenue(answer) => Cashier::new(self, post).tax(answer),
            Call::ChooseSeed(seed) => self.choose_seed(*seed, post),
            Call::TakeOver(text) => saved::take_over(self, text, post),
            Call::Restore(text) => saved::restore(self, text, now_ms, post),
        }
    }

    pub(super) fn on_message(
        &mut self,
        user: User,
        sub: u16,
        data: &[u8],
        post: &mut Post,
    ) -> Result<()> {
        user.check_chair(self.ruleset.profile.chairs)?;
        self.take_message(user, sub, data, post)
            .inspect_err(|cause| self.shared.robots.note_refusal(user, cause))
    }

    fn take_message(&mut self, user: User, sub: u16, data: &[u8], post: &mut Post) -> Result<()> {
        check_length(data, MAX_REQUEST_BYTES)?;
        let sits = self.people.sits(user);
        let read = self.herald().read(user, sub, data);
        let request = match read {
            Ok(ref request) => request,
            Err(fault) => return Err(self.ruleset.wire.tailoring.excuse(sub, fault)),
        };
        if !sits {
            refuse_unless(!user.lookon, "spectator", "a spectator cannot play")?;
            return Err(not_seated(user));
        }
        let handled = self.on_request(user.chair, request, post);
        if handled.as_ref().is_err_and(|cause| cause.status() == Status::Refused) {
            post.clear();
            self.herald().refusal(user, sub, request, post);
            if let Request::Move(action) = request {
                let strands = (self.ruleset.wire.client.is_stranded_by)(action);
                self.steer(user.chair, post, |it, seat| it.note_refusal(seat, strands));
            }
        }
        handled
    }

    fn on_request(
        &mut self,
        chair: Chair,
        request: &Request<ActionOf<G>>,
        post: &mut Post,
    ) -> Result<()> {
        match *request {
            Request::Move(ref action) => {
                if !self.turns.is_unused() {
                    self.turns.check_move(chair)?;
                }
                self.board.check_plays(chair, false)?;
                let is_stranded = self.steering.stranded().contains(chair);
                refuse_unless(
                    !is_stranded,
                    "server_plays",
                    "the server plays this chair until its next scene",
                )?;
                let action = G::admit(&self.ruleset.rules.game, action.clone())?;
                return self.make_move(chair, Mover::Player, action, post);
            }
            Request::Autoplay(on) => {
                // A client's own autoplay outlasts a round, so its flag is relayed between them too.
                self.board.check_plays(chair, self.ruleset.wire.client.plays_own_autoplay)?;
                self.steer(chair, post, |it, seat| it.request_autoplay(seat, on));
            }
            Request::Entropy { round_id, entropy } => {
                let added = Added { chair, entropy: Hex(entropy) };
                self.deals.add_entropy(added, round_id, self.board.playing)?;
                self.announce(&Notice::Entropy { chair, entropy }, post);
            }
            Request::TurnNames => {
                let turn = self.turns.begin_telling(chair);
                self.herald().turn_name(chair, turn, post);
            }
            Request::InTurn(turn) => self.turns.name(chair, turn),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn make_move(
        &mut self,
        chair: Chair,
        mover: Mover,
        action: ActionOf<G>,
        post: &mut Post,
    ) -> Result<()> {
        let (mut progress, were_in_secret) = (Progress::default(), self.play.awaited_in_secret());
        let input = &Input::Move(chair, mover, action.clone());
        self.play.advance(input, self.clock.round_ms(), &mut progress)?;
        self.herald().events(post);
        // A change of autoplay, now or later, would show that the seat was awaited.
        if were_in_secret.is_none() {
            self.note_move(chair, mover, &action, post);
        }
        if progress.end.has_shuffled && self.herald().pause_ms() > 0 {
            self.steering.note_deal();
        }
        self.settle_or_await(input, &progress, were_in_secret, post)
    }

    /// Gives the round an input that is no move.
    pub(super) fn advance(&mut self, input: &Input<ActionOf<G>>, post: &mut Post) -> Result<()> {
        let (mut progress, were_in_secret) = (Progress::default(), self.play.awaited_in_secret());
        self.play.advance(input, self.clock.round_ms(), &mut progress)?;
        self.herald().events(post);
        self.settle_or_await(input, &progress, were_in_secret, post)
    }

    #[inline(always)]
    fn settle_or_await(
        &mut self,
        input: &Input<ActionOf<G>>,
        progress: &Progress,
        were_in_secret: Option<ChairSet>,
        post: &mut Post,
    ) -> Result<()> {
        let mut remaining = self.board.active();
        if let Input::Leave(chair) = *input {
            remaining.remove(chair);
        }
        let close = self.play.round()?.close(input, progress);
        if close.as_ref().is_none_or(|close| close.ending == Ending::Leaver) {
            let were_openly = self.board.awaited;
            self.await_moves(remaining, were_in_secret, &progress.end, post)?;
            if !self.turns.is_unused() {
                self.name_turns(input, &progress.end, were_in_secret.unwrap_or(were_openly), post);
            }
            if let Some(status) = post.wire_status() {
                self.board.set_status(status, post);
            }
        }
        close.as_ref().map_or(Ok(()), |close| Cashier::new(self, post).settle(close))
    }

    /// A seat's turn is new after the deal, after a move for it, and when it is awaited afresh.
    /// Another's move in a turn that they share, such as a bet, changes nothing.
    #[cold]
    fn name_turns(
        &mut self,
        input: &Input<ActionOf<G>>,
        end: &StepEnd,
        were_awaited: ChairSet,
        post: &mut Post,
    ) {
        let afresh = self.awaited() - if end.new_turn { ChairSet::EMPTY } else { were_awaited };
        let chairs = match *input {
            Input::Deal => self.board.players,
            Input::Move(chair, ..) => afresh | ChairSet::only(chair),
            _ => afresh,
        };
        for (chair, turn) in self.turns.advance(chairs) {
            self.herald().turn_name(chair, turn, post);
        }
    }

    fn start(&mut self, seating: Result<&Seating>, post: &mut Post) -> Result<()> {
        if self.board.playing {
            return Err(Error::ignored("a round is already in play"));
        }
        let prepared = seating.and_then(|seating| {
            let (balances, players) = seating.stakes(self.ruleset.profile.min_players)?;
            let is_banked = self.ruleset.profile.ledger.among(players) == Ledger::AgainstHouse;
            if is_banked && !self.ruleset.terms.has_private_points() {
                self.shared.house.check_takes_bets(self.ruleset.rules.table.house_loss_limit)?;
            }
            let cell_score = self.ruleset.cell_score(seating.cell_score);
            let setup = self.ruleset.setup(players, balances, cell_score)?;
            let owner = self.ruleset.owner(seating.players().map(|it| (it.0, it.1.user_id)));
            Ok((seating, Setup { owner, ..setup }, self.deals.take()?))
        });
        // A frame ignores the result and holds its players, so a failed start still concludes.
        let (seating, setup, deal) = prepared.inspect_err(|cause| {
            let line = format_args!("{}: no round was started: {cause}", G::NAME);
            post.push_text(Kind::Log(LogLevel::Error), line);
            let is_closed = cause.status() == Status::Limit;
            self.herald().say(
                None,
                if is_closed { Text::HouseClosed } else { Text::NotStarted },
                post,
            );
            post.push(Kind::Conclude);
        })?;

        // Every part is ready before any game code runs, so a void finds them in step.
        for chair in ChairSet::first(self.ruleset.profile.chairs).iter() {
            let user_id = seating.sitters[chair].map(|sitter| sitter.user_id);
            if self.people.sitter(chair).map(|user| user.id) != user_id {
                self.people.reseat(chair, user_id);
                self.turns.note_vacated(chair);
                self.board.apply(&Notice::Vacated { chair });
                self.play.note_reseating();
            }
        }
        self.people.begin_round(setup.players);
        self.play.open(&self.ruleset, self.board.round_id, &deal, seating.seats(&setup));
        self.board.begin_round(seating, &setup, &deal);
        self.clock.begin_round();
        self.steering =
            Steering::among(seating.clients().filter(|_| self.ruleset.wire.client.is_renewable));
        self.bots = Bots::at(seating.sitters.map(|sitter| sitter?.bot));
        self.books = Books::open(&setup);

        self.play.begin(&setup, deal.dealer(post.takes_records));
        self.board.set_status(self.ruleset.wire.first_status, post);
        for viewer in setup.players.iter().map(Viewer::Seat).chain([Viewer::Public]) {
            self.herald().refresh(Audience::Viewers(viewer), viewer, post);
        }
        self.advance(&Input::Deal, post)
    }

    fn choose_seed(&mut self, seed: Seed, post: &mut Post) -> Result<()> {
        if !self.ruleset.terms.allows_seeds {
            return Err(Error::state("the room was not opened with TS_ROOM_ALLOW_SEEDS"));
        }
        self.deals.choose(seed)?;
        self.herald().next_deal(Audience::ALL, &self.deals, post);
        Ok(())
    }

    fn leave(&mut self, user: User, post: &mut Post) -> Result<()> {
        if !self.people.sits(user) || !self.board.active().contains(user.chair) {
            return Err(Error::ignored(format!("user {} is not in a round here", user.id)));
        }
        if self.play.round()?.fine(user.chair).is_some() {
            self.herald().say(None, Text::PlayedOut, post);
            return Deputy::new(self, post).play_out(user.chair);
        }
        self.herald().say(None, Text::PlayerLeft, post);
        self.advance(&Input::Leave(user.chair), post)
    }

    /// Changes the table's view, and tells everyone.
    pub(super) fn announce(&mut self, notice: &Notice, post: &mut Post) {
        self.board.apply(notice);
        self.herald().notice(Audience::ALL, notice, post);
    }

    /// Tells the steering what has happened to a seat, and carries out its orders.
    #[inline(always)]
    pub(super) fn steer(
        &mut self,
        chair: Chair,
        post: &mut Post,
        note: impl FnOnce(&mut Steering, Seat<'_>) -> Orders,
    ) {
        let ClientFacts { plays_own_autoplay, moves_first, .. } = self.ruleset.wire.client;
        let waits = self.ruleset.rules.table.waits();
        let seat = Seat { chair, table: &self.board, plays_own_autoplay, moves_first, waits };
        let orders = note(&mut self.steering, seat);
        if let Some(on) = orders.flag {
            self.announce(&Notice::Autoplay { chair, on }, post);
        }
        if orders.take_over {
            let text = if waits { Text::OutOfStep } else { Text::TakenOver };
            self.herald().say(Some(chair), text, post);
        }
        if orders.renew {
            self.herald().renew(ChairSet::only(chair), post);
        }
        if orders.plan {
            self.plan(post);
        }
    }

    #[inline(always)]
    fn note_move(&mut self, chair: Chair, mover: Mover, action: &ActionOf<G>, post: &mut Post) {
        if mover == Mover::Player {
            // The status is still that from before the move.
            let is_play_under_way = self.board.status() != self.ruleset.wire.first_status;
            self.steer(
                chair,
                post,
                #[inline(always)]
                |it, seat| it.note_own_move(seat, is_play_under_way),
            );
        } else {
            let allowed = self.ruleset.rules.table.autoplay_after_timeouts;
            let strands = (self.ruleset.wire.client.is_stranded_by)(action);
            self.steer(chair, post, |it, seat| it.note_move_for(seat, mover, allowed, strands));
        }
    }

    /// Starts or keeps the clock for the chairs that the game now awaits.
    #[inline(always)]
    pub(super) fn await_moves(
        &mut self,
        remaining: ChairSet,
        were_in_secret: Option<ChairSet>,
        end: &StepEnd,
        post: &mut Post,
    ) -> Result<()> {
        let round = self.play.round()?;
        let (awaited, in_secret) = (round.awaited_openly(), round.awaited_in_secret());
        let all = in_secret.unwrap_or(awaited);
        if all.is_empty() && in_secret.is_none() || !(all - remaining).is_empty() {
            return Err(wrongly_awaited(all, remaining));
        }
        let backstop_ms = self.ruleset.wire.client.backstop_ms;
        let is_new_turn = end.new_turn || !(awaited - self.board.awaited).is_empty();
        if is_new_turn || awaited != self.board.awaited {
            let left_ms = if !is_new_turn {
                self.turn_left_ms()
            } else if self.ruleset.rules.table.waits() {
                self.clock.begin_untimed_turn();
                0
            } else {
                let turn_ms = end.turn_ms.unwrap_or(self.ruleset.rules.table.turn_seconds * 1000);
                self.clock.begin_turn(turn_ms, backstop_ms.unwrap_or(0));
                turn_ms
            };
            let turn = || Notice::Turn { awaited, left_ms };
            self.board.apply(&turn());
            if backstop_ms.is_none() {
                self.herald().notice(Audience::ALL, &turn(), post);
            }
        }
        if let Some(now) = in_secret.filter(|_| backstop_ms.is_none()) {
            let before = were_in_secret.filter(|_| !is_new_turn).unwrap_or_default();
            self.herald().own_turns((now - before) | (before - now), self.turn_left_ms(), post);
        }
        self.plan(post);
        Ok(())
    }

    pub(super) fn turn_left_ms(&self) -> u32 {
        self.clock.turn_left_ms(self.ruleset.wire.client.backstop_ms.unwrap_or(0))
    }

    /// The chairs from which the server owes a move or an answer.
    #[inline(always)]
    pub(super) fn owed(&self) -> ChairSet {
        let played = (self.board.bots | self.steering.steered()) & self.board.active();
        match self.play.last_round() {
            Some(round) if !played.is_empty() => played & (self.awaited() | round.game.asked()),
            _ => ChairSet::EMPTY,
        }
    }

    /// The seat's search that is under way, or else a new one.
    pub(super) fn thinking(&mut self, chair: Chair) -> Result<Thinking> {
        let view = self.play.round()?.game.view(Viewer::Seat(chair));
        Ok(self.bots.resume(chair, &view).unwrap_or_else(|| {
            Thinking::new(self.board.round_id, chair, view, self.bots.bot_for(chair, &self.ruleset))
        }))
    }

    /// Works out when the bots move, and sets the timer.
    #[inline(always)]
    pub(super) fn plan(&mut self, post: &mut Post) {
        if let Some(pause) = self.play.pause() {
            if !self.clock.has_bots_move() {
                // A client with its own clock passes when that has run out.
                let late_ms = self.ruleset.wire.client.backstop_ms.unwrap_or(0).min(PAUSE_TICK_MS);
                let longest_ms = self.turn_left_ms().saturating_add(late_ms);
                let delay_ms = self.ruleset.rules.table.bot_delay_ms;
                self.clock.set_bots_move(Some(pause.length_ms(delay_ms, longest_ms)));
            }
        } else if self.owed().is_empty() {
            self.clock.set_bots_move(None);
        } else {
            return self.plan_bot(post);
        }
        self.clock.arm(self.steering.renewal_ms(), post);
    }

    fn plan_bot(&mut self, post: &mut Post) {
        if !self.clock.has_bots_move() {
            let least_ms = self.next_bot().map_or(0, |(_, level)| Beats::least_delay_ms(level));
            let delay_ms = self.ruleset.rules.table.bot_delay_ms.max(self.herald().pause_ms());
            self.clock.set_bots_move(Some(delay_ms.max(least_ms)));
        }
        let lead_ms = self.next_thinker().map_or(0, |(_, beats)| beats.next_lead_ms());
        self.clock.arm_ahead(lead_ms, self.steering.renewal_ms(), post);
    }

    fn next_bot(&self) -> Option<(Chair, Level)> {
        let chair = self.play.last_round()?.in_order(self.owed()).next()?;
        Some((chair, self.bots.level_of(chair, &self.ruleset)))
    }

    /// The seat whose bot moves next, if it may think now.
    pub(super) fn next_thinker(&self) -> Option<(Chair, Beats)> {
        let ((chair, level), left_ms) = (self.next_bot()?, self.clock.bots_left_ms()?);
        Some((chair, Beats::of(level, self.ruleset.rules.table.bot_delay_ms, left_ms)?))
    }
}

#[cold]
fn wrongly_awaited(awaited: ChairSet, players: ChairSet) -> Error {
    Error::fault(format!("the game awaits {awaited:?} of players {players:?}"))
}

#[cold]
fn not_seated(user: User) -> Error {
    Error::refusal("not_seated", format!("user {} is not in chair {}", user.id, user.chair))
}
