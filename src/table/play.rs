//! Starting a round and feeding it inputs.

use super::outbox::{Kind, Post};
use super::people::Audience;
use super::texts::Text;
use super::{LogLevel, NextDeal, Seating, Sitter, Table};
use crate::codec::{Ending, MAX_REQUEST_BYTES, Notice, TableView, User, check_length};
use crate::game::{ActionOf, Dealer, EventOf, Game, Ledger, MAX_SCORE, Setup};
use crate::record::Seat;
use crate::round::{Books, Input, Mover, Progress, Round};
use crate::wire::{Request, STATUS_PLAYING};
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result, Status, Viewer, require};

impl<G: Game> Table<G> {
    pub(super) fn start(&mut self, seating: Result<&Seating>, post: &mut Post<'_>) -> Result<()> {
        if self.view.playing {
            return Err(Error::ignored("a round is already in play"));
        }
        let prepared = seating.and_then(|seating| {
            let setup = self.setup_for(seating)?;
            Ok((seating, setup, self.next_deal.take().map_or_else(NextDeal::draw, Ok)?))
        });
        // A frame ignores the result and holds its players, so a failed start still concludes.
        let (seating, setup, deal) = prepared.inspect_err(|cause| {
            let line = format_args!("{}: no round was started: {cause}", G::NAME);
            post.push_text(Kind::Log(LogLevel::Error), line);
            let is_closed = cause.status() == Status::Limit;
            self.say(None, if is_closed { Text::HouseClosed } else { Text::NotStarted }, post);
            post.push(Kind::Conclude);
        })?;

        self.open_round(seating, &setup, &deal);
        self.journal.carry = self.carry.clone();
        self.next_deal = deal.rehearsed_successor();
        let seed = deal.deal_seed();
        let dealer = match deal.stacked {
            Some(decks) => Dealer::stacked(seed, decks),
            None => Dealer::new(seed, post.takes_records),
        };
        self.round = Some(Round::new(&self.room, &self.carry, &setup, dealer));
        self.set_game_status(STATUS_PLAYING, post);
        for viewer in setup.players.iter().map(Viewer::Seat).chain([Viewer::Public]) {
            self.refresh(Audience::Viewers(viewer), viewer, post);
        }
        self.advance(&Input::Deal, post)
    }

    fn setup_for(&self, seating: &Seating) -> Result<Setup> {
        let (mut players, mut balances) = (ChairSet::EMPTY, [0; MAX_CHAIRS]);
        for (index, sitter) in seating.sitters.iter().enumerate() {
            let Some(sitter) = sitter else { continue };
            if seating.sitters[..index].iter().flatten().any(|it| it.user_id == sitter.user_id) {
                return Err(Error::argument(format!("user {} has two chairs", sitter.user_id)));
            }
            players.set(Chair::new(index), sitter.plays);
            balances[index] = sitter.balance.clamp(-MAX_SCORE, MAX_SCORE);
        }
        let (found, needed) = (players.len(), self.room.profile.min_players);
        if found < needed {
            return Err(Error::state(format!(
                "a round needs {needed} players, and {found} sit here"
            )));
        }
        if self.room.profile.ledger.among(players) == Ledger::AgainstHouse {
            self.shared.house.check_takes_bets(self.room.rules.table.house_loss_limit)?;
        }
        self.room.setup(players, balances, seating.cell_score.unwrap_or(self.room.terms.cell_score))
    }

    /// Resets all that belongs to one round. No game code runs here, so it cannot stop halfway.
    fn open_round(&mut self, seating: &Seating, setup: &Setup, deal: &NextDeal) {
        (self.round, self.saved_room) = (None, None);
        self.journal.begin(deal.seed, self.view.round_id, &deal.entropy);
        self.view = TableView {
            playing: true,
            round_id: deal.round_id,
            seed_chosen: deal.chosen,
            cell_score: setup.cell_score,
            players: setup.players,
            // Only a flag that a client set since the last round is still on.
            autoplay: self.view.autoplay,
            tallies: self.view.tallies,
            ..TableView::default()
        };
        for chair in ChairSet::first(self.room.profile.chairs).iter() {
            let sitter = seating.sitters[chair];
            let user_id = sitter.map(|sitter| sitter.user_id);
            if self.people.sitter(chair).map(|user| user.id) != user_id {
                self.people.reseat(chair, user_id);
                self.view.apply(&Notice::Vacated { chair });
            }
            let player = sitter.filter(|sitter| sitter.plays);
            self.view.offline.set(chair, player.is_some_and(|player| player.offline));
            self.view.bots.set(chair, player.is_some_and(|player| player.bot.is_some()));
            if let Some(Sitter { user_id: user, bot, .. }) = player {
                self.journal.note_seat(&Seat { chair, user, balance: setup.balances[chair], bot });
            }
        }
        self.people.begin_round(setup.players);
        self.books = Books::open(setup);
        self.begin_pace(seating);
    }

    #[inline]
    pub(super) fn on_message(
        &mut self,
        user: User,
        sub: u16,
        data: &[u8],
        post: &mut Post<'_>,
    ) -> Result<()> {
        user.check_chair(self.room.profile.chairs)?;
        check_length(data, MAX_REQUEST_BYTES)?;
        let request = self.room.wire.read_request(user.chair, sub, data)?;
        if user.lookon {
            return Err(Error::refused("a spectator cannot play"));
        }
        if self.people.sitter(user.chair) != Some(user) {
            return Err(Error::refused(format!("user {} is not in chair {}", user.id, user.chair)));
        }
        let handled = self.on_request(user.chair, &request, post);
        if handled.as_ref().is_err_and(|cause| cause.status() == Status::Refused) {
            post.clear();
            let seen = self.seen(self.people.viewer(user));
            self.people.send(Audience::Person(user, self.game_status), post, |out| {
                self.room.wire.write_refusal(sub, &request, &seen, out);
            });
            self.note_refusal(user.chair, &request, post);
        }
        handled
    }

    #[inline]
    fn on_request(
        &mut self,
        chair: Chair,
        request: &Request<ActionOf<G>>,
        post: &mut Post<'_>,
    ) -> Result<()> {
        match *request {
            Request::Entropy { round_id, entropy } => {
                self.add_entropy(chair, round_id, entropy, post)
            }
            Request::Autoplay(on) => {
                // A client's own autoplay outlasts a round, so its flag is relayed between them too.
                self.check_plays(chair, self.clients_autoplay())?;
                self.request_autoplay(chair, on, post);
                Ok(())
            }
            Request::Move(ref action) => {
                self.check_plays(chair, false)?;
                let is_stranded = self.pace.stranded.contains(chair);
                require(!is_stranded, "the server plays this chair until its next scene")?;
                let action = G::admit(&self.room.rules.game, self.as_meant(chair, action))?;
                self.advance_inline(&Input::Move(chair, Mover::Player, action), post)
            }
        }
    }

    #[inline]
    fn check_plays(&self, chair: Chair, or_between_rounds: bool) -> Result<()> {
        match self.view.playing {
            true => require(self.view.active().contains(chair), "this chair is not in the round")?,
            false => require(or_between_rounds, "no round is in play")?,
        }
        require(!self.view.bots.contains(chair), "a bot plays this chair")
    }

    /// A move from `chair`, as its client means it.
    #[inline]
    pub(crate) fn as_meant(&self, chair: Chair, action: &ActionOf<G>) -> ActionOf<G> {
        let substitute = self.room.wire.substitute(action, &self.seen(Viewer::Seat(chair)));
        substitute.unwrap_or_else(|| action.clone())
    }

    pub(super) fn dismiss(&mut self, post: &mut Post<'_>) -> Result<()> {
        if !self.view.playing {
            return Err(Error::ignored("no round is in play"));
        }
        self.say(None, Text::Dismissed, post);
        self.advance(&Input::Dismiss, post)
    }

    /// Gives the round one input, then settles or waits for the next.
    pub(super) fn advance(
        &mut self,
        input: &Input<ActionOf<G>>,
        post: &mut Post<'_>,
    ) -> Result<()> {
        self.advance_inline(input, post)
    }

    /// A copy for players' moves, from which the compiler drops the other kinds of input.
    #[inline(always)]
    fn advance_inline(&mut self, input: &Input<ActionOf<G>>, post: &mut Post<'_>) -> Result<()> {
        let Self { room, people, round, pace, .. } = self;
        let round = round.as_mut().ok_or_else(|| Error::fault("the round is missing"))?;
        let mut has_told = false;
        let mut tell = |viewer: Option<Viewer>, event: &EventOf<G>| {
            has_told = true;
            let audience = viewer.map_or(Audience::All, Audience::Viewers);
            people.send(audience, post, |out| room.wire.write_event(&room.rules, event, out));
        };
        let mut progress = Progress::default();
        if let Err(cause) = round.advance(input, pace.round_ms(), &mut tell, &mut progress) {
            // Its clients would miss the event, and never match the table again.
            let too_late = || Error::fault("the game refused a move that it had begun to make");
            return Err(if has_told { too_late() } else { cause });
        }

        let close = round.close(input, &progress);
        self.journal.note_input(self.pace.round_ms(), input);
        if let Input::Move(chair, mover, ref action) = *input {
            self.note_move(chair, mover, action, post);
        }
        if close.as_ref().is_none_or(|close| close.ending == Ending::Leaver) {
            let remaining = match *input {
                Input::Leave(chair) => self.view.active().without(chair),
                _ => self.view.active(),
            };
            self.await_moves(remaining, &progress.end, post)?;
            self.set_game_status(self.room.wire.game_status(&self.seen(Viewer::Public)), post);
        }
        close.map_or(Ok(()), |close| self.settle(&close, post))
    }

    pub(super) fn refresh(&self, audience: Audience, viewer: Viewer, post: &mut Post<'_>) {
        self.people
            .send(audience, post, |out| self.room.wire.write_refresh(&self.seen(viewer), out));
    }

    pub(super) fn say(&self, user: Option<User>, text: Text, post: &mut Post<'_>) {
        let line = text.in_language(self.room.rules.table.language);
        post.push_text(Kind::Text(user), format_args!("{line}"));
    }
}
