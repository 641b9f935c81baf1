//! The steps that a tape can ask of a frame.

use crate::client::Packet;
use crate::frame::Frame;
use crate::module::{Outcome, call, json, user};
use crate::tape::Tape;
use serde_json::json;
use tablesink::ffi::*;

const MOST_STEPS: u32 = 400;
/// One of the bytes that name a spectator.
pub const SPECTATOR: u8 = 0xC0;
const BALANCES: [i64; 10] =
    [1_000_000, 0, 1, 15, 999, -100, i32::MAX as i64, (1 << 53) - 2, i64::MAX, i64::MIN];

/// A step's byte is its place in [`Step::ALL`]. A byte for the person and one for a choice follow.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    LegalMove,
    BotMove,
    /// A sub-command and a chunk follow, as for the next two.
    Packet,
    Expire,
    Scene,
    Start,
    FramePacket,
    JsonMove,
    AddEntropy,
    Wait,
    StaleTimer,
    SitDown,
    StandUp,
    Leave,
    OffLine,
    Reconnect,
    Dismiss,
    Reposit,
    SetSeat,
    SetAnswers,
    /// The two bytes are the callbacks that take steps from now on.
    Reenter,
    Swap,
    Save,
    Restart,
    Release,
    WaitForTheEnd,
}

impl Step {
    pub const ALL: &[Self] = &[
        Self::LegalMove,
        Self::BotMove,
        Self::Packet,
        Self::Expire,
        Self::Scene,
        Self::Start,
        Self::FramePacket,
        Self::JsonMove,
        Self::AddEntropy,
        Self::Wait,
        Self::StaleTimer,
        Self::SitDown,
        Self::StandUp,
        Self::Leave,
        Self::OffLine,
        Self::Reconnect,
        Self::Dismiss,
        Self::Reposit,
        Self::SetSeat,
        Self::SetAnswers,
        Self::Reenter,
        Self::Swap,
        Self::Save,
        Self::Restart,
        Self::Release,
        Self::WaitForTheEnd,
    ];
    /// Those that a client can cause.
    pub const OF_CLIENTS: &[Self] = Self::ALL.split_at(9).0;
}

impl<'a> Frame<'a> {
    /// Seats the tape's players, and starts a round.
    pub fn begin(&self) {
        let empty_chairs = self.read(Tape::byte);
        for chair in (0..self.room.chairs).filter(|chair| empty_chairs >> (chair % 8) & 1 == 0) {
            let _ = self.sit_down(self.person(chair as u8), 0);
        }
        let _ = self.start(self.read(Tape::byte));
    }

    /// Takes the tape's steps, then dismisses any round that is left.
    pub fn follow(&self, steps: &[Step]) {
        self.assert_not_stalled();
        while self.step(steps) {
            self.assert_not_stalled();
        }
        self.move_if_awaited();
        if self.is_playing() {
            self.dismiss().unwrap();
            self.books.borrow().assert_closed();
        }
    }

    pub fn reenter(&self, callback: u16) {
        if self.reentry.get() >> callback & 1 != 0 {
            self.depth.set(self.depth.get() + 1);
            self.step(Step::ALL);
            self.depth.set(self.depth.get() - 1);
        }
    }

    /// Returns whether there was a step to take.
    pub fn step(&self, steps: &[Step]) -> bool {
        let is_over = self.tape.get().is_empty() || self.table.get().is_null();
        if is_over || self.steps.replace(self.steps.get() + 1) >= MOST_STEPS {
            return false;
        }
        let (step, who, choice) = self.read(|tape| (tape.pick(steps), tape.byte(), tape.byte()));
        // Any status but a fault is a fair answer.
        let _ = self.take(step, who, choice);
        true
    }

    pub fn take(&self, step: Step, who: u8, choice: u8) -> Outcome {
        let (table, person) = (self.table.get(), self.person(who));
        let index = usize::from(person.chair % self.room.chairs);
        let is_outermost = self.depth.get() == 0;
        match step {
            Step::LegalMove | Step::BotMove => {
                if let Some((mover, packet)) = self.choose_move(step, who, choice) {
                    self.send(self.person(mover), &packet)?;
                }
            }
            Step::Packet => {
                let packet = self.read_packet();
                self.attempt(|| self.send(person, &packet))?;
            }
            Step::JsonMove => self.send_json(person, &self.read_packet().data)?,
            Step::AddEntropy => {
                self.choose_seed(choice);
                let handover = json(&self.hand_over()?);
                let round = handover["next_deal"]["round"].as_str().unwrap_or("0");
                let round_id = u128::from_str_radix(round, 16).unwrap().to_be_bytes();
                let entropy = [choice; 16];
                let added =
                    json!({"type": "add_entropy", "round_id": round_id, "entropy": entropy});
                self.send_json(person, added.to_string().as_bytes())?;
            }
            Step::FramePacket => {
                let Packet { sub, data, .. } = self.read_packet();
                call!(API.OnFrameMessage(table, sub, data.as_ptr(), data.len() as u32, &person))?;
            }
            Step::Expire => self.expire(u64::from(choice.saturating_sub(200)) * 20),
            Step::Scene => {
                self.attempt(|| call!(API.SendGameScene(table, &person, (choice & 1).into())))?;
            }
            Step::Start => self.start(choice)?,
            Step::Wait => self.clock_ms.set(self.clock_ms.get() + (1 << (choice % 36))),
            Step::StaleTimer => {
                self.attempt(|| call!(API.OnTimerMessage(table, (who % 3).into(), choice.into())))?;
            }
            Step::SitDown => self.sit_down(person, choice)?,
            Step::StandUp => {
                call!(API.OnActionUserStandUp(table, &person))?;
                let seat = &mut self.seats.borrow_mut()[index];
                if person.lookon == 0 && seat.info.user_id == person.user_id {
                    (seat.info, seat.is_in_step) = (TsSeatInfo::default(), false);
                }
            }
            Step::Leave => {
                let reason = u32::from(choice % 3) + TS_END_USER_LEFT;
                self.attempt(|| call!(API.OnEventGameEnd(table, &person, reason)))?;
            }
            Step::OffLine => self.attempt(|| call!(API.OnActionUserOffLine(table, &person)))?,
            Step::Reconnect => self.attempt(|| call!(API.OnActionUserReConnect(table, &person)))?,
            Step::Dismiss => self.attempt(|| self.dismiss())?,
            Step::Reposit => self.attempt(|| call!(API.RepositTableFrameSink(table)))?,
            Step::SetSeat => {
                let info = &mut self.seats.borrow_mut()[index].info;
                match choice % 4 {
                    0 => info.score = BALANCES[usize::from(choice / 4) % BALANCES.len()],
                    1 => {
                        info.bot_level =
                            [0, TS_BOT_EASY, TS_BOT_NORMAL, 9][usize::from(choice / 64)]
                    }
                    _ if info.user_id == 0 => {}
                    _ => info.state = u32::from(choice / 4 % 4) + TS_SEAT_PLAYING,
                }
            }
            Step::SetAnswers => {
                let amounts = [0, 1, 7, -1, 1_000_000_000_000, i64::MAX, i64::MIN];
                self.cell_score.set(Tape(&[who]).pick(&amounts));
                self.revenue.set(Tape(&[choice]).pick(&amounts));
            }
            Step::Reenter => self.reentry.set(u16::from_le_bytes([who, choice])),
            Step::Swap if is_outermost => {
                let reentry = self.reentry.take();
                if let Ok(handover) = self.hand_over() {
                    self.renew_table();
                    self.take_over(handover.as_bytes()).expect("its own handover");
                }
                self.reentry.set(reentry);
            }
            Step::Save => {
                let (save, other) = (self.save()?, Frame::new(self.room, Tape::default()));
                other.seat_as_in(&json(&save));
                assert_eq!(other.restore(save.as_bytes()), Ok(()), "{save}");
                other.follow(Step::ALL);
            }
            Step::Restart if is_outermost => {
                let (reentry, save) = (self.reentry.take(), self.save().unwrap());
                self.renew_table();
                assert_eq!(self.restore(save.as_bytes()), Ok(()), "{save}");
                self.reentry.set(reentry);
            }
            // In a question the table goes on to a round that this frame could no longer ask about.
            Step::Release if choice > 200 && self.is_playing() => self.release_table(),
            Step::WaitForTheEnd if is_outermost && choice > 200 => self.wait_for_the_end(),
            Step::Swap | Step::Restart | Step::Release | Step::WaitForTheEnd => {}
        }
        Ok(())
    }

    fn send_json(&self, person: TsUser, json: &[u8]) -> Outcome {
        let index = usize::from(person.chair % self.room.chairs);
        let packet = self.seats.borrow()[index].client.encode(json);
        packet.map_or(Ok(()), |packet| self.attempt(|| self.send(person, &packet)))
    }

    /// A move of the first seat from `who` on that is due. With the top bit set, of `who` itself.
    pub fn choose_move(&self, step: Step, who: u8, choice: u8) -> Option<(u8, Packet)> {
        let seats = self.seats.borrow();
        let mut chairs = (0..seats.len()).map(|ahead| (usize::from(who) + ahead) % seats.len());
        let chair = chairs.find(|&chair| who >= 0x80 || seats[chair].client.is_due())?;
        let packet = match step {
            Step::BotMove => seats[chair].client.bot_move(TS_BOT_EASY + u32::from(choice & 1)),
            _ => seats[chair].client.legal_move(choice),
        };
        Some((chair as u8, packet?))
    }

    /// Seeds are chosen, so that an input does the same each time.
    fn choose_seed(&self, seed: u8) {
        if !self.has_chosen_seed.replace(true) {
            call!(API.SetNextSeed(self.table.get(), [seed; 32].as_ptr())).ok();
        }
    }

    fn start(&self, seed: u8) -> Outcome {
        self.choose_seed(seed);
        call!(API.OnEventGameStart(self.table.get()))
    }

    fn sit_down(&self, person: TsUser, balance: u8) -> Outcome {
        call!(API.OnActionUserSitDown(self.table.get(), &person))?;
        if person.lookon == 0 {
            let seat = &mut self.seats.borrow_mut()[usize::from(person.chair)];
            let (user_id, score) = (person.user_id, Tape(&[balance]).pick(&BALANCES));
            seat.info = TsSeatInfo { state: TS_SEAT_PLAYING, user_id, score, ..Default::default() };
            seat.is_in_step = false;
        }
        call!(API.SendGameScene(self.table.get(), &person, 0))
    }

    /// Mostly whoever sits in a chair; else a spectator, a stranger, or a chair that is not there.
    pub fn person(&self, who: u8) -> TsUser {
        let chair = u16::from(who & 15) % self.room.chairs;
        let sitter = self.seats.borrow()[usize::from(chair)].info.user_id;
        match who >> 4 {
            12 | 13 => user(200 + u32::from(who & 3), chair, true),
            14 => user(100 + u32::from(who & 15) / 2, chair, false),
            15 if who & 1 == 0 => user(sitter, chair, true),
            15 => user(sitter, [self.room.chairs, TS_CHAIR_ALL][usize::from(who >> 1 & 1)], false),
            _ if sitter == 0 => user(100 + u32::from(chair), chair, false),
            _ => user(sitter, chair, false),
        }
    }

    fn read_packet(&self) -> Packet {
        self.read(|tape| Packet { is_scene: false, sub: tape.word(), data: tape.chunk().to_vec() })
    }

    fn read<T>(&self, read: impl FnOnce(&mut Tape<'a>) -> T) -> T {
        let mut tape = self.tape.get();
        let value = read(&mut tape);
        self.tape.set(tape);
        value
    }
}
