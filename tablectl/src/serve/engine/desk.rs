//! One table: the module's sink, and what the frame keeps beside it.

use super::chat::Chat;
use super::host::{Outlook, TableHost};
use crate::module::{self, Client, Level, Records, Room, RoomInfo, Seat, Table, Timer, User};
use crate::serve::addresses::Address;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

/// User ids from here up are no person's: a bot's, or a further chair's at a shared screen.
pub const FIRST_STAND_IN: u32 = 0xFFFF_FF00;
/// All spectators share the view of this one, who is shown no hand.
const WATCHER: User = User { id: u32::MAX, chair: 0, lookon: true };

/// A room, which tables under the same rules share.
pub struct Opened {
    pub room: Room,
    pub info: RoomInfo,
    /// The rules in force, passwords masked.
    pub rules: Value,
    /// Where the house's share goes.
    pub house_account: String,
}

/// Stored as JSON: a field may be added, with a default.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// As the maker gave them, passwords included.
    pub rules: String,
    pub cell_score: i64,
    pub listed: bool,
    pub shared_screen: bool,
    pub sitters: Vec<Option<Sitter>>,
    /// Who was dealt into the round in play, or the last one.
    pub dealt: Vec<Option<Sitter>>,
    pub playing: bool,
    pub result: Option<Value>,
    /// When anything last happened here, in Unix seconds.
    #[serde(default)]
    pub time: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sitter {
    /// None for a bot.
    pub person: Option<u32>,
    pub bot: Option<Level>,
    pub ready: bool,
    /// The id that the module knows.
    pub user: u32,
}

pub struct Desk {
    pub opened: Rc<Opened>,
    pub setup: Setup,
    pub sink: Table<TableHost>,
    /// Each connection that shows this table, with its person.
    pub viewers: Vec<(u64, u32)>,
    /// A digest of the last state that each of those connections was sent.
    pub told: HashMap<u64, u64>,
    pub chat: Chat,
    /// The address whose share it counts against. It is not stored, so a restart forgets it.
    pub maker: Option<Address>,
    /// Since when each chair's person has had no page open here.
    pub away_since: Vec<Option<Instant>>,
    /// The table's clock reads 0 at this time. While it is stopped there is none.
    origin: Option<Instant>,
}

impl Desk {
    /// With a save, the table goes on from it, and everyone is away.
    pub fn open(
        opened: Rc<Opened>,
        setup: Setup,
        save: Option<(Records, &str)>,
    ) -> module::Result<Self> {
        let chairs = opened.info.chairs;
        let users = (0..chairs).map(User::player).chain([WATCHER]);
        let outlook = |user| Client::new(&opened.room, user).map(Outlook::new);
        let outlooks = users.map(outlook).collect::<module::Result<_>>()?;
        let mut sink = Table::new(
            &opened.room,
            TableHost { outlooks, asker: chairs, ..TableHost::default() },
        )?;
        if let Some((records, save)) = save {
            records.restore(&mut sink, save.as_bytes())?;
        }
        sink.send_scene(WATCHER)?;
        let (viewers, told, chat) = Default::default();
        let mut desk = Self {
            opened,
            setup,
            sink,
            viewers,
            told,
            chat,
            maker: None,
            away_since: vec![None; chairs],
            origin: None,
        };
        desk.follow_viewers()?;
        Ok(desk)
    }

    pub fn sitter(&self, chair: usize) -> Option<Sitter> {
        *self.setup.sitters.get(chair)?
    }

    fn user(&self, chair: usize) -> Option<User> {
        Some(User { id: self.sitter(chair)?.user, chair: chair as u16, lookon: false })
    }

    pub fn people(&self) -> impl Iterator<Item = u32> {
        self.setup.sitters.iter().flatten().filter_map(|sitter| sitter.person)
    }

    pub fn chairs_of(&self, person: u32) -> Vec<usize> {
        let is_theirs =
            |&chair: &usize| self.sitter(chair).is_some_and(|it| it.person == Some(person));
        (0..self.setup.sitters.len()).filter(is_theirs).collect()
    }

    /// A person's chair; at a shared screen, the one that is due.
    pub fn chair_of(&mut self, person: u32) -> Option<usize> {
        let chairs = self.chairs_of(person);
        let outlooks = &self.sink.host().outlooks;
        let mut due =
            chairs.iter().filter(|&&chair| outlooks[chair].client.is_due().unwrap_or(false));
        // With two due, one has been asked something, and that is the one who is not awaited.
        let is_awaited = |chair: usize| {
            outlooks[chair].client.view().is_ok_and(|scene| scene["table"]["awaited"][0] == chair)
        };
        match (due.next(), due.next()) {
            (Some(&first), Some(&second)) => Some(if is_awaited(first) { second } else { first }),
            (due, _) => due.or(chairs.first()).copied(),
        }
    }

    /// Whether one person plays here, against the computer or at a shared screen. Those who have
    /// left the round in play count, since they wait for its end.
    pub fn is_solo(&self) -> bool {
        let dealt = self.setup.dealt.iter().flatten().filter(|_| self.setup.playing);
        let mut people = self.people().chain(dealt.filter_map(|sitter| sitter.person));
        people.next().is_none_or(|first| people.all(|other| other == first))
    }

    /// Since when its lone player has been away, if giving it up would cost them nothing.
    pub fn spare_since(&self) -> Option<Instant> {
        self.away_since
            .iter()
            .find_map(|&since| since)
            .filter(|_| self.is_solo() && !self.setup.playing)
    }

    /// Unseats all its people.
    pub fn vacate(&mut self) -> module::Result<()> {
        let chairs: Vec<_> = self.people().flat_map(|person| self.chairs_of(person)).collect();
        chairs.into_iter().try_for_each(|chair| self.unseat(chair))
    }

    /// Brings the table's clock up to now. Call it before the sink.
    pub fn read_clock(&mut self) {
        if let Some(origin) = self.origin {
            self.sink.host().clock_ms = origin.elapsed().as_millis() as u64;
        }
    }

    pub fn timer_due(&mut self) -> Option<Instant> {
        Some(self.origin? + std::time::Duration::from_millis(self.sink.host().timer?.due_ms))
    }

    /// Tells the table who is connected, and stops the clock while a lone player is away.
    pub fn follow_viewers(&mut self) -> module::Result<()> {
        self.read_clock();
        for chair in 0..self.setup.sitters.len() {
            let person = self.sitter(chair).and_then(|sitter| sitter.person);
            let is_away = person.is_some_and(|person| self.viewers.iter().all(|it| it.1 != person));
            match self.user(chair) {
                Some(user) if is_away && self.away_since[chair].is_none() => {
                    self.away_since[chair] = Some(Instant::now());
                    self.setup.sitters[chair].iter_mut().for_each(|sitter| sitter.ready = false);
                    self.sink.go_offline(user)?;
                }
                _ if !is_away => self.away_since[chair] = None,
                _ => {}
            }
        }
        let is_stopped = self.is_solo() && self.away_since.iter().any(Option::is_some);
        let clock = std::time::Duration::from_millis(self.sink.host().clock_ms);
        self.origin = match self.origin {
            _ if is_stopped => None,
            None => Some(Instant::now().checked_sub(clock).unwrap_or_else(Instant::now)),
            running => running,
        };
        Ok(())
    }

    /// Gives a chair its scene, which also brings its player back online.
    pub fn send_scene(&mut self, chair: usize) -> module::Result<()> {
        self.sink.host().asker = chair;
        self.user(chair).map_or(Ok(()), |user| self.sink.send_scene(user))?;
        if self.sitter(chair).is_some_and(|sitter| sitter.person.is_some()) {
            // A module of the first release does not know the request, and plays on without names.
            let _ = self.play(chair, &json!({"type": "ask_turn_names"}), None);
        }
        Ok(())
    }

    pub fn seat(
        &mut self,
        chair: usize,
        person: Option<u32>,
        bot: Option<Level>,
    ) -> module::Result<()> {
        let own_id = person.filter(|&person| self.chairs_of(person).is_empty());
        let user = own_id.unwrap_or(FIRST_STAND_IN + chair as u32);
        // Someone who stepped out while they had the table to themselves has kept nobody waiting.
        if person.is_some() && self.is_solo() {
            self.away_since.iter_mut().flatten().for_each(|since| *since = Instant::now());
        }
        // Nothing that the last sitter was sent may reach this one.
        let seated = User { id: user, chair: chair as u16, lookon: false };
        let client = Client::new(&self.opened.room, seated)?;
        self.sink.sit_down(seated)?;
        self.sink.host().outlooks[chair] = Outlook::new(client);
        self.setup.sitters[chair] = Some(Sitter { person, bot, ready: bot.is_some(), user });
        // It is by chair, as is the round that is shown with it, so it would pass for this sitter's.
        self.setup.result = None;
        self.send_scene(chair)
    }

    /// In a round, this is leaving it.
    pub fn unseat(&mut self, chair: usize) -> module::Result<()> {
        let stood = self.user(chair).map_or(Ok(()), |user| self.sink.stand_up(user));
        self.setup.sitters[chair] = None;
        stood.and(self.follow_viewers())
    }

    pub fn play(&mut self, chair: usize, action: &Value, turn: Option<u32>) -> module::Result<()> {
        let encoded = self.sink.host().outlooks[chair].client.encode(action)?;
        if let Some(turn) = turn {
            self.play(chair, &json!({"type": "name_turn", "turn": turn}), None)?;
        }
        self.user(chair).map_or(Ok(()), |user| self.sink.play(user, &encoded))
    }

    /// Runs the timer, and tells each person whose time ran out what was done for them.
    pub fn expire(&mut self, timer: Timer, records: Records) -> module::Result<()> {
        let (host, sitters) = (self.sink.host(), &self.setup.sitters);
        let is_late = |&chair: &usize| {
            sitters[chair].is_some_and(|it| it.person.is_some())
                && host.outlooks[chair].is_late(host.clock_ms)
        };
        let late: Vec<_> = (0..sitters.len()).filter(is_late).collect();
        self.sink.expire(timer)?;
        if late.iter().all(|&chair| self.sink.host().outlooks[chair].events.is_empty()) {
            return Ok(());
        }
        let line =
            self.sink.host().record.clone().map_or_else(|| records.save(&mut self.sink), Ok)?;
        let round: Value = serde_json::from_str(&line).unwrap_or_default();
        let inputs = round["inputs"].as_array().map_or(&[][..], Vec::as_slice);
        let of_this_step = inputs.chunk_by(|a, b| a["ms"] == b["ms"]).last().unwrap_or_default();
        for input in of_this_step.iter().filter(|it| it["kind"] == "timeout") {
            if let Some(&chair) = late.iter().find(|&&chair| input["chair"] == chair) {
                let event = json!({"type": "timed_out", "move": input["move"]});
                self.sink.host().outlooks[chair].events.push(event.to_string());
            }
        }
        Ok(())
    }

    pub fn is_ready(&self) -> bool {
        let mut sitters = self.setup.sitters.iter().flatten();
        !self.setup.playing
            && self.people().next().is_some()
            && sitters.clone().count() >= self.opened.info.min_players
            && sitters.all(|sitter| sitter.ready)
    }

    pub fn start(&mut self, balance_of: impl Fn(Sitter) -> i64) -> module::Result<()> {
        let seat = |it: Sitter| Seat { user_id: it.user, bot: it.bot, balance: balance_of(it) };
        self.sink.host().seats = self.setup.sitters.iter().map(|sitter| sitter.map(seat)).collect();
        self.setup
            .sitters
            .iter_mut()
            .flatten()
            .for_each(|sitter| sitter.ready = sitter.bot.is_some());
        (self.setup.dealt, self.setup.playing, self.setup.result) =
            (self.setup.sitters.clone(), true, None);
        self.sink.start()
    }
}
