//! One table in the stand-in frame, with a client for each person.

use super::frame::{Frame, FrameState, Person, Received, Written};
use crate::cards::Card;
use crate::client::Client;
use crate::codec::{TableView, User};
use crate::game::wire::{Request, STATUS_FREE};
use crate::game::{ActionOf, Game, Level, Terms};
use crate::round::{Round, Ruleset};
use crate::table::{Call, Deals, Shared, Sink, Sitter, TIMER_ID, Table};
use crate::{Chair, ChairSet, Result, Viewer};
use std::cell::{Ref, RefMut};
use std::sync::Arc;

/// A table for tests: a virtual clock, chosen deals, and a record of all that each person is
/// sent. Moves travel as bytes on the room's wire. Chairs are given as plain indexes.
///
/// It panics where a test has gone wrong, such as when a client cannot read a message.
pub struct Rehearsal<G: Game> {
    pub(super) ruleset: Arc<Ruleset<G>>,
    shared: Arc<Shared>,
    sink: Sink<Frame, Table<G>>,
    /// For each person of the frame, their client and how much of their mail it has read.
    clients: Vec<(Client<G>, usize)>,
    rounds: u64,
}

impl<G: Game> Rehearsal<G> {
    /// An empty table, under the text of a rules file.
    /// The room allows seeds, so that its bots repeat their moves.
    pub fn open(rules: &str, terms: Terms) -> Result<Self> {
        Ruleset::open(rules, Terms { allows_seeds: true, ..terms }).map(Self::under)
    }

    /// An empty table under a ruleset, in a room of its own.
    pub fn under(ruleset: Arc<Ruleset<G>>) -> Self {
        let shared = Arc::<Shared>::default();
        let mut table = Box::new(Table::new(Arc::clone(&ruleset), Arc::clone(&shared)));
        table.deals = Deals::rehearsed();
        let sink = Sink::new(Frame::default(), table);
        Self { ruleset, shared, sink, clients: Vec::new(), rounds: 0 }
    }

    /// Seats a new person, whose client asks for its scene.
    pub fn sit(&mut self, chair: usize, balance: i64) -> User {
        self.seat(chair, balance, None)
    }

    /// Seats a new person for whom the server's bot plays.
    pub fn sit_bot(&mut self, chair: usize, balance: i64, level: Level) -> User {
        self.seat(chair, balance, Some(level))
    }

    fn seat(&mut self, chair: usize, balance: i64, bot: Option<Level>) -> User {
        let user = self.arrive(chair, false);
        let client = crate::table::ClientKind::Object;
        let sitter = Sitter {
            user_id: user.id,
            plays: true,
            offline: false,
            bot,
            is_robot: false,
            balance,
            client,
        };
        self.frame().sitters[chair] = Some(sitter);
        self.ask_for_scene(user, false);
        user
    }

    /// Adds a spectator. With `secret`, the watched player shows their hand to all.
    pub fn watch(&mut self, chair: usize, secret: bool) -> User {
        let user = self.arrive(chair, true);
        self.ask_for_scene(user, secret);
        user
    }

    fn arrive(&mut self, chair: usize, lookon: bool) -> User {
        let user = User { id: self.clients.len() as u32 + 1, chair: Chair::new(chair), lookon };
        self.frame().people.push(Person { user, ready: false, received: Vec::new() });
        self.clients.push((self.new_client(user), 0));
        self.call(Call::SitDown(user)).expect("sitting down failed");
        user
    }

    fn new_client(&self, user: User) -> Client<G> {
        Client::new(Arc::clone(&self.ruleset), user).expect("there is no such chair")
    }

    /// A person's client starts afresh, as after a reconnection, and is sent the scene.
    pub fn ask_for_scene(&mut self, user: User, secret: bool) {
        self.clients[index_of(user)].0 = self.new_client(user);
        self.set_connected(user, true);
        self.call(Call::Scene { user, secret }).expect("the scene failed");
    }

    /// A person's connection drops.
    pub fn disconnect(&mut self, user: User) {
        self.set_connected(user, false);
        self.call(Call::Connection { user, offline: true }).expect("going offline failed");
    }

    fn set_connected(&mut self, user: User, connected: bool) {
        let mut frame = self.frame();
        frame.people[index_of(user)].ready = connected;
        if let Some(sitter) = frame.sitters[user.chair].as_mut().filter(|_| !user.lookon) {
            sitter.offline = !connected;
        }
    }

    /// A person goes, leaving the round if they are in it.
    pub fn stand_up(&mut self, user: User) {
        self.sink.stand_up(user).expect("standing up failed");
        self.read_mail();
        self.set_connected(user, false);
        if !user.lookon {
            self.frame().sitters[user.chair] = None;
        }
    }

    /// The player in `chair` goes.
    pub fn leave(&mut self, chair: usize) {
        self.stand_up(self.player(chair));
    }

    /// A player gives or withdraws leave to see their hand, for one spectator or for all.
    pub fn permit(&mut self, player: User, spectator: Option<User>, allowed: bool) {
        let mut data = spectator.map_or(0, |user| user.id).to_le_bytes().to_vec();
        data.push(allowed.into());
        let passed_on = self.call(Call::FrameMessage { user: player, sub: 3, data: &data });
        assert!(passed_on.is_err(), "the table kept a frame message from the frame");
    }

    /// Starts a round with all who sit. Its seed is its number at this table.
    pub fn start(&mut self) -> Result<()> {
        self.start_with(self.rounds, Vec::new())
    }

    /// Starts a round in which each of `decks` takes the place of one shuffle. A deck may be
    /// short: its cards come first, and the rest follow.
    pub fn start_with(&mut self, seed: u64, decks: Vec<Vec<Card>>) -> Result<()> {
        self.rounds += 1;
        self.sink.table.borrow_mut().deals.rig(self.rounds, seed, decks);
        self.frame().written.clear();
        self.frame().settlements.clear();
        let started = self.sink.start();
        self.read_mail();
        started
    }

    /// The player in `chair` sends a move.
    pub fn play(&mut self, chair: usize, action: ActionOf<G>) -> Result<()> {
        self.request(self.player(chair), &Request::Move(action))
    }

    /// A person sends a request.
    pub fn request(&mut self, user: User, request: &Request<ActionOf<G>>) -> Result<()> {
        let encoded = self.client(user).encode(request)?;
        self.send(user, encoded.sub, &encoded.data)
    }

    /// A person sends any bytes.
    pub fn send(&mut self, user: User, sub: u16, data: &[u8]) -> Result<()> {
        self.call(Call::Message { user, sub, data })
    }

    /// The host dismisses the round.
    pub fn dismiss(&mut self) -> Result<()> {
        self.call(Call::Dismiss)
    }

    /// Saves the table and restores it in a new one, as another process would, whose clock starts
    /// at zero. The room must allow seeds, or the next round's is drawn afresh.
    pub fn restart(&mut self) -> Result<()> {
        let saved = self.sink.save()?;
        **self.sink.table.borrow_mut() =
            Table::new(Arc::clone(&self.ruleset), Arc::clone(&self.shared));
        let mut frame = self.frame();
        (frame.clock_ms, frame.timer, frame.game_status) = (0, None, STATUS_FREE);
        drop(frame);
        self.call(Call::Restore(saved.as_bytes()))
    }

    /// Moves the clock on, expiring the timer as often as it falls due.
    pub fn wait(&mut self, ms: u64) {
        let until_ms = self.frame().clock_ms + ms;
        while self.frame().timer.is_some_and(|(due_ms, _)| due_ms <= until_ms) {
            self.expire_once();
        }
        self.frame().clock_ms = until_ms;
    }

    /// Moves the clock on for as long as a hidden turn pauses with nobody awaited.
    pub fn sit_out_pause(&mut self) {
        while self.is_playing() && self.awaited().is_empty() {
            self.expire_timer();
        }
    }

    /// Moves the clock on to the timer's expiry, past those at which a bot only thinks ahead.
    pub fn expire_timer(&mut self) {
        while self.expire_once() && self.frame().timer.is_some() {}
    }

    /// The same on a frame whose timers come late, which cuts a search short.
    pub(super) fn expire_timer_late(&mut self, late_ms: u64) {
        self.frame().timer.iter_mut().for_each(|(due_ms, _)| *due_ms += late_ms);
        self.expire_timer();
    }

    /// Tells whether a bot has thought ahead.
    fn expire_once(&mut self) -> bool {
        let (due_ms, generation) = self.frame().timer.take().expect("no timer is set");
        self.frame().clock_ms = due_ms;
        let thinking = self.sink.timer(TIMER_ID, generation).expect("the timer failed");
        let is_ahead = thinking.as_ref().is_some_and(|it| !it.is_due());
        if let Some(thinking) = thinking {
            self.sink.call(Call::Thought(&thinking.think())).expect("the bot failed");
        }
        self.read_mail();
        is_ahead
    }

    fn call(&mut self, call: Call<'_>) -> Result<()> {
        let called = self.sink.call(call);
        self.read_mail();
        called
    }

    fn read_mail(&mut self) {
        let frame = self.sink.host.0.borrow();
        for (person, (client, read)) in frame.people.iter().zip(&mut self.clients) {
            for received in &person.received[*read..] {
                let taken = match received {
                    Received::Message(sub, data) => client.read_message(*sub, data),
                    Received::Scene(game_status, data) => client.read_scene(*game_status, data),
                    Received::Text(_) => Ok(()),
                };
                taken.unwrap_or_else(|cause| panic!("{:?} got {received:?}: {cause}", person.user));
            }
            *read = person.received.len();
        }
    }

    /// The person in `chair`.
    pub fn player(&self, chair: usize) -> User {
        let sitter = self.frame().sitters[chair].expect("the chair is empty");
        User { id: sitter.user_id, chair: Chair::new(chair), lookon: false }
    }

    /// A person's client.
    pub fn client(&self, user: User) -> &Client<G> {
        &self.clients[index_of(user)].0
    }

    /// All that a person has been sent.
    pub fn received(&self, user: User) -> Ref<'_, [Received]> {
        Ref::map(self.sink.host.0.borrow(), |frame| &frame.people[index_of(user)].received[..])
    }

    /// The server's state of the round in play, or else of the last one.
    pub fn game(&self) -> G {
        self.round().game.clone()
    }

    /// The server's view for the player in `chair`.
    pub fn view(&self, chair: usize) -> G::View {
        self.game().view(Viewer::Seat(Chair::new(chair)))
    }

    /// The server's view of the table.
    pub fn table_view(&self) -> TableView {
        *self.table().view()
    }

    /// Whether a round is in play.
    pub fn is_playing(&self) -> bool {
        self.table_view().playing
    }

    /// The chairs whose clock is running, in a hidden turn too.
    pub fn awaited(&self) -> ChairSet {
        self.table().awaited()
    }

    /// The scores written since the last start, in order.
    pub fn written(&self) -> Vec<Written> {
        self.frame().written.clone()
    }

    /// Those scores by chair, with 0 where none was written.
    pub fn scores(&self) -> Vec<i64> {
        let mut scores = vec![0; self.ruleset.profile.chairs];
        self.written().iter().for_each(|written| scores[written.chair.index()] += written.score);
        scores
    }

    /// The house's share since the last start.
    pub fn house(&self) -> i64 {
        self.frame().settlements.iter().map(|settlement| settlement.house).sum()
    }

    /// The record of each round that has ended.
    pub fn records(&self) -> Vec<String> {
        self.frame().records.clone()
    }

    /// Every line logged.
    pub fn log(&self) -> Vec<String> {
        self.frame().log.iter().map(|(_, line)| line.clone()).collect()
    }

    /// The game status that the frame was last told.
    pub fn game_status(&self) -> u8 {
        self.frame().game_status
    }

    pub(super) fn frame(&self) -> RefMut<'_, FrameState> {
        self.sink.host.0.borrow_mut()
    }

    pub(super) fn round(&self) -> Ref<'_, Round<G>> {
        Ref::map(self.table(), |table| table.play.last_round().expect("there is no round"))
    }

    pub(super) fn table(&self) -> Ref<'_, Table<G>> {
        Ref::map(self.sink.table.borrow(), |table| &**table)
    }
}

fn index_of(user: User) -> usize {
    user.id as usize - 1
}
