//! A frame and a restless crowd around one table, for any stock client.

use crate::common::{Answer, Heard, Room, Settled, Table, player, spectator};
use crate::stock::{Cause, Dice, Moment, Packet, Referee, StockClient, Tally};
use rand::{Rng, SeedableRng};
use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;
use tablesink::ffi::*;

/// The spectator through whom the referee watches.
const WITNESS: TsUser = spectator(1, 0);
const MAX_STEPS: u32 = 2_000;
const CASES: [&str; 11] = [
    "dismissal",
    "drop",
    "fresh scene",
    "late move after the backstop",
    "late move after the end",
    "leaver",
    "reconnection",
    "silence",
    "spectator",
    "spectator with leave",
    "spectator's move",
];

struct Person<C> {
    user: TsUser,
    /// None until the scene that answers a hello, and again after a drop.
    client: Option<C>,
    has_said_hello: bool,
    is_silent: bool,
}

pub struct Driver<R: Referee> {
    table: Box<Table>,
    referee: R,
    people: BTreeMap<u32, Person<R::Client>>,
    last_user_id: u32,
    /// The frame's own, by which a client reads its scene.
    game_status: u8,
    is_in_round: bool,
    settlements: Vec<Settled>,
    dice: Dice,
    tally: Tally,
    /// What has happened in this round, to be shown with a failure.
    story: Vec<(u64, Cause, Heard)>,
}

impl<R: Referee> Driver<R> {
    pub fn new(room: Room, referee: R, seed: u64) -> Self {
        let table = Table::seated(&Arc::new(room), &[]);
        table.frame().own_clients = Some(TS_CLIENT_STOCK);
        let mut driver = Self {
            table,
            referee,
            people: BTreeMap::new(),
            last_user_id: 100,
            game_status: 0,
            is_in_round: false,
            settlements: Vec::new(),
            dice: Dice::seed_from_u64(seed),
            tally: Tally::default(),
            story: Vec::new(),
        };
        driver.arrive(WITNESS);
        driver
    }

    /// Plays the rounds, and checks that every case came up in them.
    pub fn play(mut self, rounds: u32) {
        for _ in 0..rounds {
            self.play_round();
        }
        self.story.clear();
        println!("{:#?}", self.tally.0);
        for case in CASES.into_iter().chain(self.referee.cases()) {
            assert!(self.tally.0.contains_key(case), "never met: {case}");
        }
    }

    fn play_round(&mut self) {
        self.story.clear();
        for chair in 0..R::CHAIRS {
            if self.table.frame().sitter(chair).is_none() {
                self.last_user_id += 1;
                self.arrive(player(self.last_user_id, chair));
            }
        }
        self.stir();
        let seed: [u8; 32] = self.dice.random();
        crate::call!(self.table.room.api, SetNextSeed(self.table.handle, seed.as_ptr())).ok();
        self.is_in_round = true;
        self.table.start().ok();
        self.deliver(Cause::Frame);
        for _ in 0..MAX_STEPS {
            self.stir();
            if self.is_in_round {
                self.step();
            }
            if !self.is_in_round {
                return self.clear_up();
            }
        }
        panic!("the round does not end");
    }

    /// What a frame does once a round has concluded.
    fn clear_up(&mut self) {
        self.table.reset().among(&[TS_OK, TS_IGNORED]);
        self.deliver(Cause::Frame);
        let sitters = self.table.frame().sitters();
        for user in sitters {
            self.person(user).is_silent = false;
            if self.person(user).client.is_none() || self.dice.random_ratio(1, 30) {
                self.depart(user);
            }
        }
        self.table.frame().timers.clear();
    }

    /// Lets time pass until a client or the server moves.
    fn step(&mut self) {
        let now_ms = self.now_ms();
        let awake = self.people.values().filter(|person| !person.is_silent);
        let due = awake.filter_map(|it| Some((it.user, it.client.as_ref()?.due_ms()?)));
        let Some((user, due_ms)) = due.min_by_key(|&(_, due_ms)| due_ms) else {
            return self.idle();
        };
        let patience_ms = if self.dice.random_ratio(1, 12) { u64::MAX } else { 2_000 };
        let at_ms =
            due_ms.clamp(now_ms, now_ms.saturating_add(self.dice.random_range(0..patience_ms)));
        if self.table.frame().timer.is_some_and(|timer| timer.due_ms <= at_ms) {
            return self.fire();
        }
        self.table.frame().clock_ms = at_ms;
        let client = self.people.get_mut(&user.user_id).unwrap().client.as_mut().unwrap();
        let is_astray = client.is_astray();
        let packet = client.make_move(at_ms, &mut self.dice, &mut self.tally);
        let is_late = self.dice.random_ratio(1, 200);
        if is_late && self.dice.random_ratio(1, 5) {
            self.tally.count("late move after the end");
            self.dismiss();
        } else if is_late {
            self.tally.count("late move after the backstop");
            self.fire();
        } else if R::HAS_GAME_CLOCK && self.dice.random_ratio(1, 100) {
            let next = self.table.frame().sitter((user.chair + 1) % R::CHAIRS).unwrap();
            if self.fidget(next) {
                self.tally.count("move that crosses another");
            }
        }
        let is_taken = self.send_honestly(user, &packet, is_late || is_astray);
        self.client(user).unwrap().move_arrived(is_late, is_taken);
        self.check_clients();
    }

    /// No client is going to move.
    fn idle(&mut self) {
        let soon_ms = self.now_ms() + 700;
        let has_time = self.table.frame().timer.is_some_and(|timer| timer.due_ms > soon_ms);
        if R::HAS_GAME_CLOCK && has_time && !self.dice.random_ratio(1, 60) {
            self.table.frame().clock_ms = soon_ms;
        } else {
            self.fire();
        }
    }

    /// Gives whether the table took the packet. A refusal must never cost the connection.
    fn send_honestly(&mut self, user: TsUser, packet: &Packet, may_be_refused: bool) -> bool {
        let answer = self.send(user, packet);
        let is_taken = answer.status == TS_OK;
        let verdict = self.referee.on_packet(user.chair, packet, self.now_ms(), &mut self.tally);
        let is_right = verdict.map_or(is_taken || may_be_refused, |is_due| is_due == is_taken);
        let is_kept = [TS_OK, TS_REFUSED, TS_IGNORED].contains(&answer.status);
        assert!(is_right && is_kept, "{user:?} honestly sent {packet:02X?}: {answer:?}");
        self.hand_out(Cause::Packet);
        is_taken
    }

    /// Now and then, someone does something other than move.
    fn stir(&mut self) {
        let chair = self.dice.random_range(0..R::CHAIRS);
        let user = self.table.frame().sitter(chair).unwrap();
        let is_connected = self.client(user).is_some();
        match self.dice.random_range(0..1_000) {
            0..2 if self.is_in_round => {
                self.tally.count("leaver");
                self.table.end_for(user).ok();
                self.deliver(Cause::Leaver(chair));
                assert!(!self.is_in_round, "the round must end while the leaver is seated");
                self.depart(user);
            }
            2 if self.is_in_round => self.dismiss(),
            10..22 if is_connected => self.drop_line(user),
            22..28 if is_connected => {
                self.drop_line(user);
                self.reconnect(user);
            }
            30..36 => {
                self.tally.count("silence");
                self.person(user).is_silent = true;
            }
            40..100 => self.person(user).is_silent = false,
            100..115 => self.watch_or_stop(chair),
            120..170 => {
                self.tally.count("fresh scene");
                self.arrive(spectator(2, chair));
                self.depart(spectator(2, chair));
            }
            170..185 if self.is_in_round => _ = self.fidget(user),
            200..260 => self.send_bad_packet(user),
            300..500 if !is_connected => self.reconnect(user),
            _ => {}
        }
    }

    fn watch_or_stop(&mut self, chair: u16) {
        let user = spectator(10 + u32::from(chair), chair);
        if self.people.contains_key(&user.user_id) {
            return self.depart(user);
        }
        self.tally.count(if self.may_see_hand(user) {
            "spectator with leave"
        } else {
            "spectator"
        });
        self.arrive(user);
    }

    /// Gives whether the person did anything.
    fn fidget(&mut self, user: TsUser) -> bool {
        let client = self.people.get_mut(&user.user_id).unwrap().client.as_mut();
        let Some(packet) = client.and_then(|it| it.fidget(&mut self.dice)) else { return false };
        self.send_honestly(user, &packet, false);
        self.check_clients();
        true
    }

    fn send_bad_packet(&mut self, user: TsUser) {
        let client = self.people[&user.user_id].client.as_ref();
        let Some(bad) = client.and_then(|client| client.bad_packet(&mut self.dice)) else { return };
        self.tally.count(bad.case);
        let answer = self.send(user, &bad.packet);
        let is_right = answer.status == bad.status && answer.message.contains(bad.cause);
        assert!(is_right, "{bad:02X?}: {answer:?}");
        let now_ms = self.now_ms();
        let verdict = (bad.status == TS_REFUSED)
            .then(|| self.referee.on_packet(user.chair, &bad.packet, now_ms, &mut self.tally));
        // A referee that turns it down also knows what its sender must be told.
        if verdict == Some(Some(false)) {
            self.deliver(Cause::Packet);
        } else {
            self.assert_nothing_happened();
        }
    }

    fn assert_nothing_happened(&mut self) {
        let mut heard = take(&mut self.table.frame().heard);
        heard.retain(|it| !matches!(it, Heard::Log(..)));
        assert_eq!(heard, [], "a refused packet had effects");
    }

    /// A spectator carries the watched chair's number, and must not be able to move for it.
    fn send(&mut self, user: TsUser, packet: &Packet) -> Answer {
        if user.chair == WITNESS.chair && self.dice.random_ratio(1, 50) {
            self.tally.count("spectator's move");
            self.table
                .message(WITNESS, packet.sub, &packet.data)
                .among(&[TS_REFUSED, TS_ERR_MALFORMED]);
            self.assert_nothing_happened();
        }
        let sent = Heard::Text(format!("chair {} sends {packet:02X?}", user.chair));
        self.story.push((self.now_ms(), Cause::Packet, sent));
        self.table.message(user, packet.sub, &packet.data)
    }

    fn fire(&mut self) {
        self.table.fire().expect("the table has stalled").ok();
        self.deliver(Cause::Timer);
    }

    fn dismiss(&mut self) {
        self.tally.count("dismissal");
        self.table.dismiss().ok();
        self.deliver(Cause::Dismissal);
        assert!(!self.is_in_round, "a dismissal must conclude");
    }

    fn arrive(&mut self, user: TsUser) {
        let TsUser { user_id, chair, .. } = user;
        if user.lookon == 0 {
            let state = TS_SEAT_PLAYING;
            let score = self.referee.newcomers_balance(chair, &mut self.dice);
            let seat = TsSeatInfo { state, user_id, score, ..Default::default() };
            self.table.frame().seats[usize::from(chair)] = seat;
        } else {
            self.table.frame().spectators.push(user);
        }
        let person = Person { user, client: None, has_said_hello: false, is_silent: false };
        self.people.insert(user_id, person);
        self.table.sit_down(user).ok();
        self.deliver(Cause::Frame);
        self.hello(user);
    }

    fn depart(&mut self, user: TsUser) {
        self.table.stand_up(user).among(&[TS_OK, TS_IGNORED]);
        self.people.remove(&user.user_id);
        if user.lookon == 0 {
            self.table.free_chair(user);
            self.referee.on_chair_freed(user.chair);
        } else {
            self.table.frame().spectators.retain(|&it| it != user);
        }
        self.deliver(Cause::Frame);
    }

    fn drop_line(&mut self, user: TsUser) {
        self.tally.count("drop");
        self.person(user).client = None;
        self.table.frame().seats[usize::from(user.chair)].state = TS_SEAT_OFFLINE;
        self.table.off_line(user).among(&[TS_OK, TS_IGNORED]);
        self.deliver(Cause::Frame);
    }

    fn reconnect(&mut self, user: TsUser) {
        self.tally.count("reconnection");
        self.table.frame().seats[usize::from(user.chair)].state = TS_SEAT_PLAYING;
        // Some frames give no sign of a return but the hello.
        if self.dice.random() {
            self.table.reconnect(user).among(&[TS_OK, TS_IGNORED]);
            self.deliver(Cause::Frame);
        }
        self.hello(user);
    }

    fn hello(&mut self, user: TsUser) {
        self.person(user).has_said_hello = true;
        self.table.scene(user, self.may_see_hand(user)).ok();
        self.deliver(Cause::Frame);
        assert!(self.client(user).is_some(), "a hello got no scene");
    }

    /// One player in three shows their hand to all who watch them.
    fn may_see_hand(&self, user: TsUser) -> bool {
        let seat = self.table.frame().seats[usize::from(user.chair)];
        user.lookon == 0 || seat.user_id % 3 == 1
    }

    fn deliver(&mut self, cause: Cause) {
        self.hand_out(cause);
        self.check_clients();
    }

    fn hand_out(&mut self, cause: Cause) {
        let (now_ms, all_heard) = (self.now_ms(), take(&mut self.table.frame().heard));
        for heard in all_heard {
            self.story.push((now_ms, cause, heard.clone()));
            let moment = |driver: &Self, user| Moment {
                now_ms,
                cause,
                may_see_hand: driver.may_see_hand(user),
            };
            match heard {
                Heard::Message { user_id, sub, data } => {
                    let Some(person) = self.people.get(&user_id) else { continue };
                    let moment = moment(self, person.user);
                    if person.has_said_hello {
                        self.referee.before_scene(person.user, sub, &data, &mut self.tally);
                    } else if user_id == WITNESS.user_id {
                        self.referee.on_message(sub, &data, moment, &mut self.tally);
                    }
                    if let Some(client) = &mut self.people.get_mut(&user_id).unwrap().client {
                        client.on_message(sub, &data, moment, &mut self.tally);
                    }
                }
                Heard::Scene { user_id, game_status, data } => {
                    let user = self.people[&user_id].user;
                    assert!(take(&mut self.person(user).has_said_hello), "a scene with no hello");
                    assert_eq!(game_status, self.game_status, "the frame has another status");
                    let moment = moment(self, user);
                    let client = self.referee.connect(user, self.game_status, &data, moment);
                    self.person(user).client = Some(client);
                }
                Heard::Renewal { .. } => panic!("a renewal for a client that takes none"),
                Heard::GameStatus(status) => self.game_status = status,
                Heard::Settlement(whole) => self.settlements.push(whole),
                Heard::Conclude => {
                    assert!(take(&mut self.is_in_round), "concluded twice");
                    self.game_status = 0;
                    self.table.frame().settlements.clear();
                    self.referee.on_conclusion(&take(&mut self.settlements));
                }
                Heard::Log(level, line) => assert_ne!(level, TS_LOG_ERROR, "{line}"),
                Heard::Text(_) | Heard::SetTimer { .. } | Heard::KillTimer | Heard::Score(_) => {}
            }
        }
    }

    fn check_clients(&mut self) {
        let clients = self.people.values_mut().filter_map(|person| person.client.as_mut());
        clients.for_each(|client| self.referee.check(client));
    }

    fn now_ms(&self) -> u64 {
        self.table.frame().clock_ms
    }

    fn person(&mut self, user: TsUser) -> &mut Person<R::Client> {
        self.people.get_mut(&user.user_id).unwrap()
    }

    fn client(&mut self, user: TsUser) -> Option<&mut R::Client> {
        self.person(user).client.as_mut()
    }
}

impl<R: Referee> Drop for Driver<R> {
    fn drop(&mut self) {
        for (now_ms, cause, heard) in &self.story[self.story.len().saturating_sub(40)..] {
            println!("{now_ms} ms, {cause:?}: {heard:?}");
        }
    }
}
