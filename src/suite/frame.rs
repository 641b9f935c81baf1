//! The stand-in frame: it answers a table's questions, and keeps what the table has it do.

use crate::codec::{ScoreKind, User};
use crate::table::{Delivery, Host, LogLevel, Settlement, Sitter};
use crate::{Chair, MAX_CHAIRS, Result};
use std::cell::RefCell;

/// Something that reached one person's client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Received {
    /// A game message: its sub-command and payload.
    Message(u16, Vec<u8>),
    /// A scene: the game status and payload.
    Scene(u8, Vec<u8>),
    /// A line of text.
    Text(String),
}

/// A score that the frame was told to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The seat.
    pub chair: Chair,
    /// Its result.
    pub kind: ScoreKind,
    /// The change to its balance, after revenue.
    pub score: i64,
    /// The revenue taken.
    pub revenue: i64,
}

pub(super) struct Person {
    pub(super) user: User,
    /// As in a real frame, what is sent to a client that is not ready is lost.
    pub(super) ready: bool,
    pub(super) received: Vec<Received>,
}

#[derive(Default)]
pub(super) struct FrameState {
    pub(super) clock_ms: u64,
    /// When the timer expires, and its parameter.
    pub(super) timer: Option<(u64, u32)>,
    pub(super) sitters: [Option<Sitter>; MAX_CHAIRS],
    /// Everyone who ever came, so that what they were sent can be read after they go.
    pub(super) people: Vec<Person>,
    pub(super) has_lookon_send: bool,
    pub(super) game_status: u8,
    pub(super) log: Vec<(LogLevel, String)>,
    pub(super) settlements: Vec<Settlement>,
    pub(super) written: Vec<Written>,
    pub(super) records: Vec<String>,
    pub(super) conclusions: usize,
}

impl FrameState {
    fn send(&mut self, to: impl Fn(User) -> bool, received: Received) {
        for person in self.people.iter_mut().filter(|person| person.ready && to(person.user)) {
            person.received.push(received.clone());
        }
    }
}

#[derive(Default)]
pub(super) struct Frame(pub(super) RefCell<FrameState>);

impl Host for Frame {
    fn clock_ms(&self) -> u64 {
        self.0.borrow().clock_ms
    }

    fn sitter(&self, chair: Chair) -> Result<Option<Sitter>> {
        Ok(self.0.borrow().sitters[chair])
    }

    fn cell_score(&self) -> Option<i64> {
        None
    }

    fn revenue(&self, _: Chair, _: i64) -> Option<i64> {
        None
    }

    fn reaches_spectators(&self) -> bool {
        self.0.borrow().has_lookon_send
    }

    fn takes_records(&self) -> bool {
        true
    }

    fn deliver(&self, delivery: Delivery<'_>) {
        let state = &mut *self.0.borrow_mut();
        match delivery {
            Delivery::ToChair { chair, sub, data } => {
                state.send(
                    |to| !to.lookon && to.chair == chair,
                    Received::Message(sub, data.into()),
                );
            }
            Delivery::ToSpectators { sub, data } => {
                state.send(|to| to.lookon, Received::Message(sub, data.into()));
            }
            Delivery::ToUser { user, sub, data } => {
                state.send(|to| to == user, Received::Message(sub, data.into()));
            }
            Delivery::Scene { user, game_status, data } => {
                assert_eq!(game_status, state.game_status, "a scene's status is not the frame's");
                state.send(|to| to == user, Received::Scene(game_status, data.into()));
            }
            Delivery::Renewal { .. } => unreachable!("the clients here need no renewal"),
            Delivery::Text { user, text } => {
                state.send(|to| user.is_none_or(|user| user == to), Received::Text(text.into()));
            }
            Delivery::Log { level, text } => state.log.push((level, text.into())),
            Delivery::SetTimer { delay_ms, generation } => {
                state.timer = Some((state.clock_ms + u64::from(delay_ms), generation));
            }
            Delivery::KillTimer => state.timer = None,
            Delivery::GameStatus(game_status) => state.game_status = game_status,
            Delivery::Record { terminated } => {
                state.records.push(String::from_utf8_lossy(terminated).replace('\0', ""));
            }
            Delivery::Settlement(settlement) => state.settlements.push(*settlement),
            Delivery::Score(line) => {
                let crate::codec::SeatScore { chair, kind, score, revenue } = line.seat;
                let sitter =
                    state.sitters[chair].as_mut().expect("a score came for an empty chair");
                assert_eq!(sitter.user_id, line.user_id, "a score came for the wrong person");
                sitter.balance += score;
                state.written.push(Written { chair, kind, score, revenue });
            }
            Delivery::Conclude => state.conclusions += 1,
        }
    }
}
