//! A frame with one table, which holds the table to its promises.

use crate::books::Books;
use crate::callbacks;
use crate::client::{Client, Packet};
use crate::module::{API, Outcome, call, json, text, user};
use crate::record::{Audit, unsealed};
use crate::room::Room;
use crate::tape::Tape;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::ptr;
use tablesink::ffi::*;

/// A round whose players are all silent needs fewer expiries than this.
const MOST_EXPIRIES: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    pub id: u32,
    pub param: u32,
    pub due_ms: u64,
}

pub struct Seat {
    pub info: TsSeatInfo,
    /// What `GetSeatInfo` last said.
    pub reported: TsSeatInfo,
    pub client: Client,
    /// Whether the client has had a scene, and all that followed it.
    pub is_in_step: bool,
    pub received: Vec<Packet>,
}

pub struct Frame<'a> {
    pub room: &'a Room,
    /// Null once it is released.
    pub table: Cell<*mut TsTable>,
    pub tape: Cell<Tape<'a>>,
    pub seats: RefCell<Vec<Seat>>,
    pub books: RefCell<Books>,
    /// The settlements that a restored round has behind it.
    settled_before: Cell<u32>,
    pub records: RefCell<Vec<Vec<u8>>>,
    audit: RefCell<Audit>,
    /// A changed text may repeat a round's id, so after one each record is audited alone.
    pub is_forged: Cell<bool>,
    has_record: Cell<bool>,
    pub has_chosen_seed: Cell<bool>,
    pub clock_ms: Cell<u64>,
    pub timer: Cell<Option<Timer>>,
    pub cell_score: Cell<i64>,
    pub revenue: Cell<i64>,
    /// A bit for each callback that takes a step of the tape before it returns.
    pub reentry: Cell<u16>,
    pub depth: Cell<u32>,
    pub steps: Cell<u32>,
    /// Counts what a refused call must not cause.
    effects: Cell<u32>,
}

impl<'a> Frame<'a> {
    /// A frame whose table nobody has come to. It is boxed because the table keeps its address.
    pub fn new(room: &'a Room, tape: Tape<'a>) -> Box<Self> {
        let seat = |chair| Seat {
            info: TsSeatInfo::default(),
            reported: TsSeatInfo::default(),
            client: Client::new(room, user(1, chair, false)),
            is_in_step: false,
            received: Vec::new(),
        };
        let frame = Box::new(Self {
            room,
            table: Cell::default(),
            tape: Cell::new(tape),
            seats: RefCell::new((0..room.chairs).map(seat).collect()),
            books: RefCell::default(),
            settled_before: Cell::default(),
            records: RefCell::default(),
            audit: RefCell::default(),
            is_forged: Cell::default(),
            has_record: Cell::default(),
            has_chosen_seed: Cell::default(),
            clock_ms: Cell::new(1000),
            timer: Cell::default(),
            cell_score: Cell::default(),
            revenue: Cell::new(1),
            reentry: Cell::default(),
            depth: Cell::default(),
            steps: Cell::default(),
            effects: Cell::default(),
        });
        frame.renew_table();
        frame
    }

    /// Puts a new table in the old one's place.
    pub fn renew_table(&self) {
        self.release_table();
        let (mut table, mut host) = (ptr::null_mut(), callbacks::host(self));
        // Half the rooms leave to the table what a host need not do.
        if self.room.options.revenue_min_win == 0 {
            (host.CalculateRevenue, host.SendLookonData) = (None, None);
        }
        call!(API.CreateTableFrameSink(self.room.open.handle, &mut table)).unwrap();
        call!(API.InitTableFrameSink(table, &host)).unwrap();
        self.table.set(table);
        self.timer.set(None);
    }

    pub fn release_table(&self) {
        // SAFETY: the handle is null or live, and is not used again.
        unsafe { (API.ReleaseTableFrameSink)(self.table.take()) }
    }

    pub fn is_playing(&self) -> bool {
        !self.table.get().is_null() && self.books.borrow().is_playing()
    }

    /// Makes one call. Unless callbacks add calls of their own, a refusal must change nothing.
    pub fn attempt(&self, call: impl FnOnce() -> Outcome) -> Outcome {
        if self.depth.get() > 0 || self.reentry.get() != 0 {
            return call();
        }
        let before = self.snapshot();
        let outcome = call();
        if let Err(refusal) = &outcome {
            assert_eq!(before, self.snapshot(), "changed by {refusal:?}");
        }
        outcome
    }

    /// All that a table can be asked for, but the time of day.
    fn snapshot(&self) -> (u32, Option<String>, String) {
        let save = self.save().unwrap();
        let (_, timeless) = save.split_once(r#","round":"#).unwrap();
        let timeless = String::from_utf8_lossy(unsealed(timeless.as_bytes())).into();
        (self.effects.get(), self.hand_over().ok(), timeless)
    }

    pub fn save(&self) -> Outcome<String> {
        text!(RECORD.SaveTable(self.table.get()))
    }

    pub fn restore(&self, text: &[u8]) -> Outcome {
        call!(RECORD.RestoreTable(self.table.get(), text.as_ptr().cast(), text.len() as u32))
    }

    pub fn hand_over(&self) -> Outcome<String> {
        text!(SWAP.HandOverTable(self.table.get()))
    }

    pub fn take_over(&self, text: &[u8]) -> Outcome {
        call!(SWAP.TakeOverTable(self.table.get(), text.as_ptr().cast(), text.len() as u32))
    }

    /// Takes its people from a save, as a host that has just started would.
    pub fn seat_as_in(&self, save: &Value) {
        let list = |key: &str| save[key].as_array().into_iter().flatten();
        if save["table"]["view"]["playing"] == true {
            self.settled_before.set(list("settlements").count() as u32);
        }
        for (chair, seat) in self.seats.borrow_mut().iter_mut().enumerate() {
            let Some(saved) = list("seats").find(|it| it["chair"] == chair) else { continue };
            seat.info.state = TS_SEAT_PLAYING;
            seat.info.user_id = saved["user"].as_u64().unwrap_or_default() as u32;
            seat.info.score = saved["balance"].as_i64().unwrap_or_default();
            seat.reported = seat.info;
        }
    }

    pub fn keep_record(&self, record: &[u8]) {
        assert!(!self.has_record.replace(true), "a round has two records");
        if self.is_forged.get() {
            self.audit.take();
        }
        let audited = self.audit.borrow_mut().link_and_read(record);
        assert_eq!(audited, Ok(()), "{}", String::from_utf8_lossy(record));
        self.records.borrow_mut().push(record.to_vec());
    }

    pub fn send(&self, user: TsUser, Packet { sub, data, .. }: &Packet) -> Outcome {
        call!(API.OnGameMessage(self.table.get(), *sub, data.as_ptr(), data.len() as u32, &user))
    }

    /// Lets the timer expire, `early_ms` before its time.
    pub fn expire(&self, early_ms: u64) {
        let Some(timer) = self.timer.take() else { return };
        self.clock_ms.set(self.clock_ms.get().max(timer.due_ms.saturating_sub(early_ms)));
        let outcome = call!(API.OnTimerMessage(self.table.get(), timer.id, timer.param));
        if outcome.is_err_and(|refusal| refusal.status == TS_ERR_LIMIT) {
            self.timer.set(self.timer.get().or(Some(timer)));
        }
    }

    pub fn assert_not_stalled(&self) {
        let is_idle = self.is_playing() && self.timer.get().is_none();
        assert!(!is_idle || self.room.waits, "a round in play has no timer");
    }

    /// A table that waits may be without a timer only if one of its people can move, so one does.
    pub fn move_if_awaited(&self) {
        if !self.is_playing() || self.timer.get().is_some() {
            return;
        }
        self.reentry.set(0);
        let save = json(&self.save().unwrap());
        let moves = |seat: &Value| {
            let [id, chair] = ["user", "chair"].map(|key| seat[key].as_u64().unwrap());
            let person = user(id as u32, chair as u16, false);
            call!(API.SendGameScene(self.table.get(), &person, 0)).ok()?;
            let packet = self.seats.borrow()[chair as usize].client.bot_move(TS_BOT_EASY)?;
            self.send(person, &packet).ok()
        };
        let has_moved = save["seats"].as_array().unwrap().iter().find_map(moves).is_some();
        assert!(has_moved, "a table waits, and not for any of its people");
    }

    /// With no move from anyone but those whom the table waits for, the round must still end.
    pub fn wait_for_the_end(&self) {
        self.reentry.set(0);
        for _ in 0..MOST_EXPIRIES {
            if !self.is_playing() {
                return;
            }
            self.assert_not_stalled();
            self.move_if_awaited();
            self.expire(0);
        }
        panic!("the round does not end");
    }

    pub fn dismiss(&self) -> Outcome {
        call!(API.OnEventGameEnd(self.table.get(), ptr::null(), TS_END_DISMISS))
    }

    pub fn note_effect(&self) {
        self.effects.set(self.effects.get() + 1);
    }

    pub fn receive(&self, chair: u16, packet: Packet) {
        let seat = &mut self.seats.borrow_mut()[usize::from(chair)];
        seat.is_in_step |= packet.is_scene;
        if let Err(refusal) = seat.client.read(&packet) {
            let is_fair = !seat.is_in_step || self.room.has_layout_file();
            assert!(is_fair, "chair {chair} cannot read {}: {refusal:?}", packet.sub);
        }
        seat.received.push(packet);
    }

    pub fn receive_as(&self, user: TsUser, packet: Packet) {
        if user.lookon == 0 {
            self.receive(user.chair, packet);
        }
    }

    pub fn note_status(&self, status: u8) {
        self.note_effect();
        if status == TS_GAME_FREE {
            self.books.borrow().assert_closed();
        } else if !self.books.borrow().is_playing() {
            let plays = |&chair: &u16| {
                let mut playing = 0;
                call!(API.IsUserPlaying(self.table.get(), chair, &mut playing)).unwrap();
                playing != 0
            };
            let with_info = |chair| (chair, self.seats.borrow()[usize::from(chair)].reported);
            if !self.table.get().is_null() {
                let players = (0..self.room.chairs).filter(plays).map(with_info).collect();
                self.books.borrow_mut().open(players, self.settled_before.take());
                self.has_chosen_seed.set(false);
            }
        }
    }

    pub fn settle(&self, whole: &TsSettlement, lines: &[TsScore]) {
        self.note_effect();
        self.books.borrow_mut().settle(whole, lines, &self.room.options);
        assert_eq!(self.has_record.take(), whole.flags & TS_SETTLEMENT_FINAL != 0, "its record");
        for line in lines {
            let info = &mut self.seats.borrow_mut()[usize::from(line.chair)].info;
            info.score = info.score.saturating_add(line.score);
        }
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        self.release_table();
    }
}
