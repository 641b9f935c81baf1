//! The way of each call through a table's parts.

use super::bots::{Bots, Thinking, Thought};
use super::host::{LogLevel, Seating};
use super::outbox::{Kind, Post, RevenueQuestion};
use super::people::Audience;
use super::steering::{Orders, Seat, Steering};
use super::texts::Text;
use super::{Call, TIMER_ID, Table, saved};
use crate::cards::Seed;
use crate::codec::{Ending, MAX_REQUEST_BYTES, Notice, User, check_length};
use crate::game::wire::{ClientFacts, Request};
use crate::game::{ActionOf, Game, Ledger, Setup, StepEnd, View};
use crate::hex::Hex;
use crate::panics::panic_cause;
use crate::record::{Added, Record};
use crate::round::{Books, Close, Input, Mover, Pause, Progress, Settled, bots_move, hurried_move};
use crate::{Chair, ChairSet, Error, Result, Status, Viewer, refuse_unless};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a frame's timers can tell apart.
const PAUSE_TICK_MS: u32 = 1000;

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
            self.void(cause, post);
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
        self.guard(now_ms, post, |table, post| table.route(call, now_ms, post))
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
                if self.ruleset.rules.table.lookon_hands && self.people.sits(user) {
                    self.people.hear_frame_message(user.chair, sub, data);
                    self.hide_hands(post);
                }
                Err(Error::ignored("frame messages are the frame's to handle"))
            }
            Call::Scene { user, secret } => self.send_scene(user, secret, post),
            Call::SitDown(user) => self.sit_down(user, post),
            Call::StandUp(user) => self.stand_up(user, post),
            Call::Connection { user, offline } => self.set_connection(user, offline, post),
            Call::Timer { id, generation } => self.on_timer(id, generation, post),
            Call::Thought(thought) if self.is_of_this_round(thought) => {
                self.on_thought(thought.take()?, post)
            }
            Call::Thought(thought) => {
                if let Err(cause) = thought.take() {
                    let line = format_args!("in a search for a past round, {cause}");
                    self.herald().log(LogLevel::Warning, line, post);
                }
                Ok(())
            }
            Call::Revenue(answer) => {
                self.books.tax(answer, &self.ruleset.terms).map(|()| self.ask_or_write(post))
            }
            Call::ChooseSeed(seed) => self.choose_seed(*seed, post),
            Call::TakeOver(text) => saved::take_over(self, text, post),
            Call::Restore(text) => saved::restore(self, text, now_ms, post),
        }
    }

    // A player's packet, and the round's other inputs.

    #[inline(always)]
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

    #[inline(always)]
    fn take_message(&mut self, user: User, sub: u16, data: &[u8], post: &mut Post) -> Result<()> {
        check_length(data, MAX_REQUEST_BYTES)?;
        let sits = self.people.sits(user);
        let excuse = |fault| self.ruleset.wire.tailoring.excuse(sub, fault);
        let request = &self.herald().read(user, sub, data).map_err(excuse)?;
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

    #[inline(always)]
    fn on_request(
        &mut self,
        chair: Chair,
        request: &Request<ActionOf<G>>,
        post: &mut Post,
    ) -> Result<()> {
        match *request {
            Request::Move(ref action) => {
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
        }
        Ok(())
    }

    #[inline(always)]
    fn make_move(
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
        self.settle_or_await(input, &progress, were_in_secret, post)
    }

    /// Gives the round an input that is no move.
    fn advance(&mut self, input: &Input<ActionOf<G>>, post: &mut Post) -> Result<()> {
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
            self.await_moves(remaining, were_in_secret, &progress.end, post)?;
            if let Some(status) = post.wire_status() {
                self.board.set_status(status, post);
            }
        }
        close.as_ref().map_or(Ok(()), |close| self.settle(close, post))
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
        self.board.set_status(self.ruleset.wire.sides.first_status(), post);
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
            return self.play_out(user.chair, post);
        }
        self.herald().say(None, Text::PlayerLeft, post);
        self.advance(&Input::Leave(user.chair), post)
    }

    /// Bots finish a round that a leave would cancel. They do so in this one step, since a frame
    /// frees the leaver's chair when its call returns.
    fn play_out(&mut self, leaver: Chair, post: &mut Post) -> Result<()> {
        let (now_ms, mut input) = (self.clock.round_ms(), Input::Leave(leaver));
        loop {
            let mut progress = Progress::default();
            // The cause may name a card, so it stays out of the log.
            let refused = |_| Error::fault("the bots could not finish a leaver's round");
            self.play.advance(&input, now_ms, &mut progress).map_err(refused)?;
            if !self.ruleset.wire.client.moves_first {
                self.herald().events(post);
            } else if input == Input::Leave(leaver) {
                // Such a client would ignore the bots' moves for its own seat.
                self.play.show_as_left(now_ms);
                self.herald().events(post);
            }
            let round = self.play.round()?;
            if let Some(close) = round.close(&input, &progress) {
                return self.settle(&close, post);
            }
            input = bots_move(round, &self.ruleset.terms)?;
        }
    }

    // People who come, go, drop and ask for scenes.

    fn sit_down(&mut self, user: User, post: &mut Post) -> Result<()> {
        if user.lookon {
            return self.people.watch(user);
        }
        if !self.people.sits(user) {
            self.people.check_may_sit(user, self.board.active())?;
            if let Some(old_chair) = self.people.chair_of(user.id) {
                self.reseat(old_chair, None, post);
            }
            self.reseat(user.chair, Some(user.id), post);
        }
        Ok(())
    }

    fn stand_up(&mut self, user: User, post: &mut Post) -> Result<()> {
        if user.lookon {
            self.people.stop_watching(user);
        } else if !self.people.sits(user) {
            return Err(Error::ignored(format!("user {} is not in chair {}", user.id, user.chair)));
        } else if self.board.active().contains(user.chair) {
            return Err(Error::state(format!("user {} has not left the round", user.id)));
        } else {
            self.reseat(user.chair, None, post);
        }
        Ok(())
    }

    fn reseat(&mut self, chair: Chair, user_id: Option<u32>, post: &mut Post) {
        let was_taken = self.people.sitter(chair).is_some();
        self.people.reseat(chair, None);
        if was_taken {
            self.announce(&Notice::Vacated { chair }, post);
        }
        self.people.reseat(chair, user_id);
        self.deals.note_vacated(chair);
        self.play.note_reseating();
        self.hide_hands(post);
    }

    fn set_connection(&mut self, user: User, offline: bool, post: &mut Post) -> Result<()> {
        let chair = user.chair;
        if user.lookon {
            // Back online, they are ready again when they ask for a scene.
            if offline {
                self.people.set_ready(user, false);
            }
        } else if !self.people.sits(user) {
            return Err(Error::state(format!("user {} is not in chair {chair}", user.id)));
        } else if self.board.offline.contains(chair) != offline {
            self.announce(&Notice::Connection { chair, offline }, post);
            if self.board.active().contains(chair) {
                self.steer(chair, post, |it, seat| it.note_connection(seat, offline));
            }
        }
        Ok(())
    }

    fn send_scene(&mut self, user: User, secret: bool, post: &mut Post) -> Result<()> {
        self.sit_down(user, post)?;
        if user.lookon {
            self.people.set_showing(user.chair, secret && self.ruleset.rules.table.lookon_hands);
            self.people.set_ready(user, true);
            self.hide_hands(post);
        }
        self.board.set_turn_left(self.turn_left_ms());
        let client = self.ruleset.wire.client;
        // A client that has just been renewed would ignore the scene, but not the moves sent with it.
        let is_renewed =
            self.board.playing && !user.lookon && self.steering.awaits_hello(user.chair);
        if client.moves_first || !is_renewed {
            self.herald().scene(user, post);
        }
        // After the scene, since a client can make nothing of a message before it.
        self.herald().next_deal(Audience::Person(user), &self.deals, post);
        if user.lookon {
            return Ok(());
        }
        self.set_connection(user, false, post)?;
        if client.backstop_ms.is_some() && self.board.awaited.contains(user.chair) {
            self.clock.grant_grace(user.chair);
        }
        if (client.plays_own_autoplay || client.moves_first || client.is_renewable)
            && self.board.active().contains(user.chair)
        {
            // One that follows the server's moves may have just begun to show a deal.
            let busy_ms = if client.moves_first { 0 } else { client.deal_ms };
            let round_ms = self.clock.round_ms().saturating_add(busy_ms);
            self.steer(user.chair, post, |it, seat| it.note_scene(seat, round_ms));
        }
        Ok(())
    }

    /// Puts spectators who have lost their leave back on the public view.
    fn hide_hands(&mut self, post: &mut Post) {
        while let Some(user) = self.people.hide_from_next() {
            self.board.set_turn_left(self.turn_left_ms());
            self.herald().refresh(Audience::Person(user), Viewer::Public, post);
        }
    }

    /// Changes the table's view, and tells everyone.
    #[inline(never)]
    fn announce(&mut self, notice: &Notice, post: &mut Post) {
        self.board.apply(notice);
        self.herald().notice(Audience::ALL, notice, post);
    }

    // Turns, and the moves that the server makes.

    /// Tells the steering what has happened to a seat, and carries out its orders.
    #[inline(always)]
    fn steer(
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
            let is_play_under_way = self.board.status() != self.ruleset.wire.sides.first_status();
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
        if self.steering.follows_deals() && self.herald().pause_ms() > 0 {
            self.steering.note_deal();
        }
    }

    /// Starts or keeps the clock for the chairs that the game now awaits.
    #[inline(always)]
    fn await_moves(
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

    fn turn_left_ms(&self) -> u32 {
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

    /// Works out when the bots move, and sets the timer.
    #[inline(always)]
    fn plan(&mut self, post: &mut Post) {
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
        } else if !self.clock.has_bots_move() {
            let delay_ms = self.ruleset.rules.table.bot_delay_ms.max(self.herald().pause_ms());
            self.clock.set_bots_move(Some(delay_ms));
        }
        self.clock.arm(self.steering.renewal_ms(), post);
    }

    fn on_timer(&mut self, id: u32, generation: u32, post: &mut Post) -> Result<()> {
        if id != TIMER_ID || !self.clock.expire(generation) {
            return Err(Error::ignored("the timer is stale"));
        }
        let woken = self.steering.take_woken(self.clock.round_ms());
        self.herald().renew(woken, post);
        if let Some(pause) = self.play.pause() {
            return self.on_pause_timer(pause, post);
        }
        if self.clock.is_late() {
            return self.time_out(post);
        }
        match self.play.round()?.in_order(self.owed()).next().filter(|_| self.clock.are_bots_due())
        {
            Some(chair) => {
                post.send_away(self.thinking(chair)?);
                self.clock.arm_without_bots(self.steering.renewal_ms(), post);
            }
            None => self.plan(post),
        }
        Ok(())
    }

    /// Once a pause has had its length, the server answers for its seats and looks every second
    /// whether the people have. So the timers are the same whoever is awaited, or if nobody is.
    fn on_pause_timer(&mut self, pause: Pause, post: &mut Post) -> Result<()> {
        let is_late = self.clock.is_late();
        if is_late || self.clock.are_bots_due() {
            let played = self.board.bots | self.steering.steered() | self.board.offline;
            let answered_for = if is_late { self.board.active() } else { played };
            for chair in self.play.round()?.in_order(answered_for) {
                if self.awaited().contains(chair) {
                    self.make_late_move(chair, played, post)?;
                }
                if !self.board.playing || post.has_asked() || self.play.pause() != Some(pause) {
                    return Ok(());
                }
            }
            if self.awaited().is_empty() {
                return self.advance(&Input::Resume, post);
            }
            self.clock.set_bots_move(Some(PAUSE_TICK_MS));
        }
        self.plan(post);
        Ok(())
    }

    /// The seat's search that is under way, or else a new one.
    pub(super) fn thinking(&mut self, chair: Chair) -> Result<Thinking> {
        let view = self.play.round()?.game.view(Viewer::Seat(chair));
        Ok(self.bots.resume(chair, &view).unwrap_or_else(|| {
            Thinking::new(self.board.round_id, chair, view, self.bots.bot_for(chair, &self.ruleset))
        }))
    }

    /// A round may end, and the next begin, while a search is away.
    fn is_of_this_round(&self, thought: &Thought) -> bool {
        self.board.playing && thought.round_id == self.board.round_id
    }

    fn on_thought(&mut self, thinking: Thinking, post: &mut Post) -> Result<()> {
        let chair = thinking.chair;
        let view = self.play.round()?.game.view(Viewer::Seat(chair));
        let still_owed = self.owed().contains(chair).then_some(&view);
        let Some(action) = self.bots.take_back(thinking, still_owed) else {
            self.plan(post);
            return Ok(());
        };
        if self.move_for(chair, Mover::Bot, action, post)?.is_ok() {
            return Ok(());
        }
        post.clear();
        // The cause may name a card, so it stays out of the log.
        let line = format_args!("the bot's move for chair {chair} was refused");
        self.herald().log(LogLevel::Warning, line, post);
        self.force_move(chair, post)
    }

    fn time_out(&mut self, post: &mut Post) -> Result<()> {
        let deadline_ms = self.clock.deadline_ms();
        for chair in self.play.round()?.in_order(self.awaited()) {
            if self.awaited().contains(chair) {
                self.make_late_move(chair, self.board.offline, post)?;
            }
            // A question to the host, like a new deadline, means that this turn is over.
            if !self.board.playing || post.has_asked() || self.clock.deadline_ms() != deadline_ms {
                return Ok(());
            }
        }
        self.await_moves(
            self.board.active(),
            None,
            &StepEnd { new_turn: true, ..StepEnd::default() },
            post,
        )
    }

    /// The `absent` did not choose to let the time run out, and get their bot's move.
    fn make_late_move(&mut self, chair: Chair, absent: ChairSet, post: &mut Post) -> Result<()> {
        if absent.contains(chair) {
            let view = self.play.round()?.game.view(Viewer::Seat(chair));
            if let Some(action) = hurried_move(&view, self.bots.bot_for(chair, &self.ruleset))
                && self.move_for(chair, Mover::Bot, action, post)?.is_ok()
            {
                return Ok(());
            }
        } else if let Some(user) = self.people.sitter(chair) {
            self.shared.robots.note_timeout(user);
        }
        self.force_move(chair, post)
    }

    fn force_move(&mut self, chair: Chair, post: &mut Post) -> Result<()> {
        // First, since a client that has slept through the deal fails on what the move brings.
        self.steer(chair, post, Steering::overrule);
        let action = self.play.round()?.game.view(Viewer::Seat(chair)).timeout_move();
        self.move_for(chair, Mover::Timeout, action, post)?.map_err(|cause| {
            Error::fault(format!("the game refused its own timeout move: {cause}"))
        })
    }

    /// Makes a move of the server's. The outer error is a fault, and the inner one a refusal.
    fn move_for(
        &mut self,
        chair: Chair,
        mover: Mover,
        action: ActionOf<G>,
        post: &mut Post,
    ) -> Result<Result<()>> {
        match self.make_move(chair, mover, action, post) {
            Err(cause) if cause.status() == Status::Fault => Err(cause),
            made => Ok(made),
        }
    }

    // Scores, and the end of a round by play, dismissal or fault.

    #[inline(never)]
    fn settle(&mut self, close: &Close<'_>, post: &mut Post) -> Result<()> {
        self.books.draw_up(close, &self.play.ruleset().limits(self.board.players))?;
        self.ask_or_write(post);
        Ok(())
    }

    /// Throws away a step that failed, and the game state that it may have half changed.
    #[cold]
    fn void(&mut self, cause: &Error, post: &mut Post) {
        post.clear();
        self.play.void();
        if !self.board.playing {
            return self.herald().log(
                LogLevel::Error,
                format_args!("after its end, {cause}"),
                post,
            );
        }
        self.herald().log(LogLevel::Error, format_args!("void, because {cause}"), post);
        self.herald().say(None, Text::Voided, post);
        self.books.draw_up_void();
        self.ask_or_write(post);
    }

    fn ask_or_write(&mut self, post: &mut Post) {
        if let Some((chair, win)) = self.books.untaxed_win() {
            return post.ask(RevenueQuestion { round_id: self.board.round_id, chair, win });
        }
        let settled = self.books.draft();
        // Game and wire code runs first, and a panic in it must leave no trace of these scores.
        self.announce_result(&settled, post);
        let (sequence, is_over) = (self.books.sequence(), settled.ending != Ending::Leaver);
        self.play.note_settlement(self.books.close());
        if is_over {
            self.deals.draw();
            self.post_extra("its record", post, Self::post_record);
        }
        if settled.house != 0 && !self.ruleset.terms.has_private_points() {
            self.shared.house.add(settled.house, &mut self.house_share);
        }
        self.herald().scores(sequence, &settled, self.books.cut(), post);
        self.people.give_up_hands(self.board.left);
        if is_over {
            self.post_extra("its proof", post, |table, post| {
                table.herald().proof(&table.deals, post);
                Ok(())
            });
            self.bots = Bots::default();
            self.clock.end_round(post);
            self.board.end_round(post);
        }
    }

    /// Announces a settlement in a way that even a client which is out of step can show.
    fn announce_result(&mut self, settled: &Settled, post: &mut Post) {
        let Settled { ending, house, seats } = *settled;
        let (notice, before) = (Notice::Settled { ending, house, seats }, self.board);
        let present = match ending {
            Ending::Finished | Ending::Dismissed => before.active() - before.offline,
            Ending::Leaver | Ending::Voided => ChairSet::EMPTY,
        };
        let (behind, miscounting) = self.steering.out_of_step();
        self.herald().renew(behind & present, post);
        let old_carry = self.play.carry_on(settled);
        self.board.apply(&notice);
        let tell = AssertUnwindSafe(|| self.herald().result(&notice, miscounting & present, post));
        match catch_unwind(tell) {
            Ok(()) => {}
            // The wire cannot even say that the round is void. The frame must still hear it.
            Err(_) if ending == Ending::Voided => post.keep_only_words(),
            Err(panic) => {
                self.board = before;
                old_carry.into_iter().for_each(|carry| self.play.set_carry(carry));
                std::panic::resume_unwind(panic);
            }
        }
    }

    /// Posts something that runs a game's or a wire's code, but must not cost a settled round.
    fn post_extra(
        &mut self,
        what: &str,
        post: &mut Post,
        write: impl FnOnce(&mut Self, &mut Post) -> Result<()>,
    ) {
        let before = post.count();
        let written = catch_unwind(AssertUnwindSafe(|| write(self, post)));
        if let Err(cause) = written.unwrap_or_else(|panic| Err(panic_cause(&*panic))) {
            post.truncate(before);
            self.herald().log(
                LogLevel::Error,
                format_args!("{what} is lost, because {cause}"),
                post,
            );
        }
    }

    fn post_record(&mut self, post: &mut Post) -> Result<()> {
        if !post.takes_records {
            return Ok(());
        }
        let (draws, next) = (self.play.take_draws(), self.deals.promise());
        let record =
            Record { draws, next, ..self.play.record(&self.board, self.shared.module_name())? };
        // A C host may take it as a string.
        post.push_with(Kind::Record, |bytes| record.write_sealed(bytes).map(|()| bytes.push(0)))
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
