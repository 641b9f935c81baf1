//! The one thread that owns the people, the tables and the database.
//!
//! It takes a batch of requests and timers, commits all that they changed, and only then sends.
//! If a write fails it stops: nobody has been told, and a restart goes on from the last commit.

mod books;
mod chat;
mod desk;
mod host;
mod lobby;
mod newcomers;
mod requests;
mod states;
mod upkeep;

use super::Options;
use super::addresses::Address;
use super::mail::{Delivery, Kind, Letter, Mailbox};
use super::protocol::{Handled, Heading, Request};
use super::status::Status;
use super::store::{Person, Store};
use crate::module::{Module, Records};
use anyhow::{Context, Result};
pub use desk::FIRST_STAND_IN;
use desk::{Desk, Opened};
use newcomers::Newcomers;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::collections::{BTreeSet, HashMap};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How long one batch takes in requests, and how long it then runs timers, bots among them.
const BATCH_TIME: Duration = Duration::from_millis(2);
const UPKEEP_EVERY: Duration = Duration::from_secs(1);

pub enum Command {
    Open(u64, Address, Mailbox),
    Request(u64, Heading, Handled<Request>),
    Close(u64),
    Read(Reading),
    Stop,
}

type Reading = Box<dyn FnOnce(&Store) + Send>;

enum Place {
    Nowhere,
    Lobby,
    Table(String),
}

struct Connection {
    address: Address,
    mailbox: Mailbox,
    person: Option<u32>,
    place: Place,
}

pub struct Engine {
    module: Module,
    records: Records,
    store: Store,
    options: Options,
    catalog: Value,
    people: HashMap<u32, Person>,
    newcomers: Newcomers,
    connections: HashMap<u64, Connection>,
    desks: HashMap<String, Desk>,
    rooms: HashMap<(String, i64), Weak<Opened>>,
    status: Option<Arc<Status>>,
    /// Keeps each room until the status has its last counts.
    counted: Vec<Rc<Opened>>,
    timers: BTreeSet<(Instant, String)>,
    /// Each table's entry in `timers`.
    timer_of: HashMap<String, Instant>,
    /// Tables that this batch has changed.
    changed: BTreeSet<String>,
    lobby_has_changed: bool,
    /// What goes out after the commit.
    post: Vec<Letter>,
    /// Connections that were skipped, and are owed a state or a listing.
    behind: BTreeSet<u64>,
    readings: Vec<Reading>,
}

pub fn token_hash(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).context("the system gave no randomness")?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

impl Engine {
    pub fn resume(
        module: Module,
        store: Store,
        options: Options,
        catalog: &Value,
        status: Option<Arc<Status>>,
    ) -> Result<Self> {
        let (people, tables) = (store.people()?.into_iter().collect(), store.tables()?);
        let (connections, desks, rooms, timers, timer_of, changed, post, readings) =
            Default::default();
        let (records, catalog) = (module.records()?, catalog.clone());
        let newcomers = Newcomers::new(store.newcomers()?, options.max_per_address);
        let mut engine = Self {
            module,
            records,
            store,
            options,
            catalog,
            people,
            newcomers,
            connections,
            desks,
            rooms,
            status,
            counted: Vec::new(),
            timers,
            timer_of,
            changed,
            lobby_has_changed: false,
            post,
            behind: BTreeSet::new(),
            readings,
        };
        for (id, setup, save) in tables {
            // Its row stays, for a start with the module that it belongs to.
            if let Err(cause) = engine.resume_table(&id, &setup, &save) {
                eprintln!("tablectl: table {id:?} is left as it was saved: {cause:#}");
            }
        }
        Ok(engine)
    }

    pub fn run(mut self, inbox: &Receiver<Command>) -> Result<()> {
        let stopped =
            || "the database cannot be written. Nothing since its last commit was sent to anyone";
        let mut upkeep_at = Instant::now() + UPKEEP_EVERY;
        loop {
            self.commit_and_send().with_context(stopped)?;
            let wake_at = self.timers.first().map_or(upkeep_at, |timer| timer.0.min(upkeep_at));
            let first = match inbox.recv_timeout(wake_at.saturating_duration_since(Instant::now()))
            {
                Err(RecvTimeoutError::Disconnected) => Some(Command::Stop),
                received => received.ok(),
            };
            let began = Instant::now();
            for command in first.into_iter().chain(inbox.try_iter()) {
                match command {
                    Command::Open(id, address, mailbox) => {
                        self.connections.insert(
                            id,
                            Connection { address, mailbox, person: None, place: Place::Nowhere },
                        );
                    }
                    Command::Request(id, heading, request) => {
                        self.answer(id, &heading, request).with_context(stopped)?
                    }
                    Command::Close(id) => self.close(id),
                    Command::Read(reading) => self.readings.push(reading),
                    Command::Stop => return self.commit_and_send().with_context(stopped),
                }
                if began.elapsed() > BATCH_TIME {
                    break;
                }
            }
            self.expire_timers().with_context(stopped)?;
            if Instant::now() >= upkeep_at {
                upkeep_at = Instant::now() + UPKEEP_EVERY;
                self.keep_up().with_context(stopped)?;
            }
        }
    }

    fn expire_timers(&mut self) -> Result<()> {
        let began = Instant::now();
        while began.elapsed() < BATCH_TIME
            && self.timers.first().is_some_and(|timer| timer.0 <= began)
        {
            let Some((_, id)) = self.timers.pop_first() else { break };
            self.timer_of.remove(&id);
            let Some(desk) = self.desks.get_mut(&id) else { continue };
            desk.read_clock();
            if let Some(timer) = desk.sink.host().timer.take() {
                // A fault has been logged, and has voided the round.
                let _ = desk.expire(timer, self.records);
            }
            // A slice of a bot's search changes nothing that is worth a save.
            match desk.sink.host().outlooks.iter().all(|outlook| outlook.events.is_empty()) {
                true => self.follow_timer(&id),
                false => self.after_step(&id)?,
            }
        }
        Ok(())
    }

    fn follow_timer(&mut self, id: &str) {
        if let Some(old) = self.timer_of.remove(id) {
            self.timers.remove(&(old, id.into()));
        }
        if let Some(due) = self.desks.get_mut(id).and_then(Desk::timer_due) {
            self.timer_of.insert(id.into(), due);
            self.timers.insert((due, id.into()));
        }
    }

    fn close(&mut self, connection: u64) {
        self.leave_page(connection);
        if let Some(person) = self.connections.remove(&connection).and_then(|it| it.person) {
            self.newcomers.see(person);
        }
    }

    fn leave_page(&mut self, connection: u64) {
        let place = self
            .connections
            .get_mut(&connection)
            .map(|it| std::mem::replace(&mut it.place, Place::Nowhere));
        if let Some(Place::Table(id)) = place
            && let Some(desk) = self.desks.get_mut(&id)
        {
            desk.viewers.retain(|viewer| viewer.0 != connection);
            desk.told.remove(&connection);
            // Going offline is refused only to someone who is not seated.
            let _ = desk.follow_viewers();
            self.changed.insert(id);
        }
    }

    fn reply(&mut self, connection: u64, reply: &Value) {
        self.post.push(Letter { to: connection, kind: Kind::Answer, text: reply.to_string() });
    }

    fn commit_and_send(&mut self) -> Result<()> {
        for id in std::mem::take(&mut self.changed) {
            self.follow_timer(&id);
            let Some(desk) = self.desks.get_mut(&id) else { continue };
            desk.read_clock();
            let save = self.records.save(&mut desk.sink)?;
            self.store.save_table(&id, &serde_json::to_string(&desk.setup)?, &save)?;
            states::post(&id, desk, &self.people, &mut self.post);
        }
        self.store.commit()?;
        self.readings.drain(..).for_each(|reading| reading(&self.store));
        for Letter { to, kind, text } in std::mem::take(&mut self.post) {
            match self.connections.get(&to).map(|it| it.mailbox.deliver(kind, text)) {
                Some(Delivery::Skipped) => drop(self.behind.insert(to)),
                Some(Delivery::Failed) => self.close(to),
                Some(Delivery::Queued) | None => {}
            }
        }
        Ok(())
    }
}
