//! The effects of a step, held until the step is over.

use super::bots::Thinking;
use super::host::{Delivery, Host, LogLevel, ScoreLine, Settlement};
use crate::codec::{Packed, User};
use crate::game::wire::{Packet, Packets};
use crate::{Chair, ChairSet, Result};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

/// Enough for any move on a binary wire, with its settlement. A larger step, such as one that
/// writes a record, gives back what more it took.
const USUAL_BYTES: usize = 1280;
const USUAL_EFFECTS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// To these chairs, lowest first, and then perhaps to every spectator.
    Message {
        chairs: ChairSet,
        to_spectators: bool,
        sub: u16,
    },
    ToUser(User, u16),
    Scene(User, u8),
    Renewal(User, u8),
    Text(Option<User>),
    Log(LogLevel),
    SetTimer {
        delay_ms: u32,
        generation: u32,
    },
    KillTimer,
    GameStatus(u8),
    Record,
    Settlement,
    Score(Chair),
    Conclude,
}

struct Effect {
    kind: Kind,
    bytes: Range<u32>,
}

/// A win whose revenue the host must name before the settlement can go out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RevenueQuestion {
    pub(super) round_id: [u8; 16],
    pub(super) chair: Chair,
    pub(super) win: i64,
}

pub(super) struct Outbox {
    /// Shared with the callback that is reading it, so a nested step gets a buffer of its own.
    bytes: Rc<Vec<u8>>,
    queue: Queue,
}

/// All of an outbox but the bytes.
#[derive(Default)]
struct Queue {
    effects: Vec<Effect>,
    delivered: usize,
    /// What a wire has just written, until it is addressed.
    packets: Vec<Packet>,
    question: Option<RevenueQuestion>,
    thinking: Option<Thinking>,
}

impl Outbox {
    pub(super) fn new() -> Self {
        let (effects, packets) = (Vec::with_capacity(USUAL_EFFECTS), Vec::with_capacity(4));
        let queue = Queue { effects, packets, ..Queue::default() };
        Self { bytes: Rc::new(Vec::with_capacity(USUAL_BYTES)), queue }
    }

    /// Opens the outbox for a step. All earlier effects have been taken.
    pub(super) fn post(&mut self, reaches_spectators: bool, takes_records: bool) -> Post<'_> {
        if Rc::strong_count(&self.bytes) > 1 {
            self.bytes = Rc::new(Vec::with_capacity(USUAL_BYTES));
        }
        let bytes = Rc::get_mut(&mut self.bytes).expect("the bytes are the outbox's alone");
        let queue = &mut self.queue;
        bytes.clear();
        queue.effects.clear();
        (queue.delivered, queue.question) = (0, None);
        Post { bytes, queue, reaches_spectators, takes_records }
    }

    /// Delivers every effect. No borrow is held while the host runs, and an effect for several
    /// people is taken a person at a time, so that a nested call finishes it before anything newer.
    pub(super) fn deliver(cell: &RefCell<Self>, host: &impl Host) {
        loop {
            let mut outbox = cell.borrow_mut();
            let Self { bytes, queue: Queue { effects, delivered, .. } } = &mut *outbox;
            let Some(effect) = effects.get_mut(*delivered) else { return };
            let range = effect.bytes.start as usize..effect.bytes.end as usize;
            let Kind::Message { ref mut chairs, to_spectators, sub } = effect.kind else {
                // Without bytes to hold, a nested step needs no buffer of its own.
                let (kind, bytes) = (effect.kind, (!range.is_empty()).then(|| Rc::clone(bytes)));
                *delivered += 1;
                drop(outbox);
                kind.deliver(bytes.as_ref().map_or(&[], |bytes| &bytes[range]), host);
                continue;
            };
            let (chair, bytes) = (chairs.pop_lowest(), Rc::clone(bytes));
            if chair.is_none() || chairs.is_empty() && !to_spectators {
                *delivered += 1;
            }
            drop(outbox);
            match (chair, &bytes[range]) {
                (Some(chair), data) => host.deliver(Delivery::ToChair { chair, sub, data }),
                (None, data) => host.deliver(Delivery::ToSpectators { sub, data }),
            }
        }
    }

    pub(super) fn question(&self) -> Option<RevenueQuestion> {
        self.queue.question
    }

    pub(super) fn take_thinking(&mut self) -> Option<Thinking> {
        self.queue.thinking.take()
    }

    /// Whether the host has heard everything.
    pub(super) fn is_empty(&self) -> bool {
        self.queue.delivered == self.queue.effects.len() && self.queue.question.is_none()
    }

    /// Whether the host has just been offered a settlement, and nothing since.
    pub(super) fn is_at_settlement(&self) -> bool {
        let last = self.queue.effects.get(..self.queue.delivered).and_then(<[Effect]>::last);
        last.is_some_and(|effect| effect.kind == Kind::Settlement)
    }

    /// Whether a score for `chair` is waiting to go out.
    pub(super) fn holds_score(&self, chair: Chair) -> bool {
        self.queue.effects.iter().skip(self.queue.delivered).any(|it| it.kind == Kind::Score(chair))
    }

    /// Gives back what a large step took. All effects have been taken.
    pub(super) fn shrink(&mut self) {
        if self.bytes.capacity() > USUAL_BYTES || self.queue.effects.capacity() > USUAL_EFFECTS {
            *self = Self::new();
        }
    }

    /// What `step` posts, for a host that reaches spectators or not.
    #[cfg(test)]
    pub(super) fn posted(reaches_spectators: bool, step: impl FnOnce(&mut Post<'_>)) -> Vec<Kind> {
        let mut outbox = Self::new();
        step(&mut outbox.post(reaches_spectators, false));
        outbox.queue.effects.iter().map(|effect| effect.kind).collect()
    }
}

/// The outbox as a step writes to it.
pub(crate) struct Post<'a> {
    bytes: &'a mut Vec<u8>,
    queue: &'a mut Queue,
    /// Whether one send reaches every spectator.
    pub(super) reaches_spectators: bool,
    pub(super) takes_records: bool,
}

impl Post<'_> {
    pub(super) fn push(&mut self, kind: Kind) {
        self.queue.effects.push(Effect { kind, bytes: 0..0 });
    }

    pub(super) fn push_packed<T: Packed>(&mut self, kind: Kind, value: &T) {
        let start = self.bytes.len();
        self.bytes.resize(start + T::SIZE, 0);
        value.pack(&mut self.bytes[start..]);
        self.push_from(start, kind);
    }

    pub(super) fn push_text(&mut self, kind: Kind, text: std::fmt::Arguments<'_>) {
        let start = self.bytes.len();
        std::io::Write::write_fmt(self.bytes, text).expect("writing to memory cannot fail");
        self.push_from(start, kind);
    }

    pub(super) fn push_with(
        &mut self,
        kind: Kind,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let start = self.bytes.len();
        write(self.bytes).map(|()| self.push_from(start, kind))
    }

    fn push_from(&mut self, start: usize, kind: Kind) {
        self.queue.effects.push(Effect { kind, bytes: start as u32..self.bytes.len() as u32 });
    }

    /// Has a wire write its packets, and `address` name the effects of each. Returns the game
    /// status that the wire set, if any.
    pub(super) fn push_packets(
        &mut self,
        write: impl FnOnce(&mut Packets<'_>),
        address: impl Fn(&Packet, &mut Addresses<'_>),
    ) -> Option<u8> {
        let Queue { packets, effects, .. } = self.queue;
        packets.clear();
        let out = &mut Packets::new(self.bytes, packets);
        write(out);
        let status = out.status;
        packets.iter().for_each(|packet| address(packet, &mut Addresses { packet, effects }));
        status
    }

    pub(super) fn ask(&mut self, question: RevenueQuestion) {
        self.queue.question = Some(question);
    }

    pub(super) fn has_asked(&self) -> bool {
        self.queue.question.is_some()
    }

    /// Hands a search to the caller, who runs it outside the table's lock.
    pub(super) fn send_away(&mut self, thinking: Thinking) {
        self.queue.thinking = Some(thinking);
    }

    /// How many effects this step has posted.
    pub(super) fn count(&self) -> usize {
        self.queue.effects.len()
    }

    pub(super) fn truncate(&mut self, count: usize) {
        self.queue.effects.truncate(count);
    }

    /// Forgets all that this step has posted.
    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.truncate(0);
        (self.queue.question, self.queue.thinking) = (None, None);
    }

    /// Forgets all effects but lines of text and of the log.
    pub(super) fn keep_only_words(&mut self) {
        self.queue.effects.retain(|effect| matches!(effect.kind, Kind::Log(_) | Kind::Text(_)));
    }

    pub(super) fn put_last_first(&mut self) {
        self.queue.effects.rotate_right(1);
    }
}

/// Takes the effects that carry one packet.
pub(super) struct Addresses<'a> {
    packet: &'a Packet,
    effects: &'a mut Vec<Effect>,
}

impl Addresses<'_> {
    pub(super) fn push(&mut self, kind: Kind) {
        self.effects.push(Effect { kind, bytes: self.packet.bytes.clone() });
    }
}

impl Kind {
    fn deliver(self, data: &[u8], host: &impl Host) {
        let text = || str::from_utf8(data).expect("text was posted as UTF-8");
        let (settlement, line);
        host.deliver(match self {
            Self::Message { .. } => unreachable!("a message is delivered a person at a time"),
            Self::ToUser(user, sub) => Delivery::ToUser { user, sub, data },
            Self::Scene(user, game_status) => Delivery::Scene { user, game_status, data },
            Self::Renewal(user, game_status) => Delivery::Renewal { user, game_status, data },
            Self::Text(user) => Delivery::Text { user, text: text() },
            Self::Log(level) => Delivery::Log { level, text: text() },
            Self::SetTimer { delay_ms, generation } => Delivery::SetTimer { delay_ms, generation },
            Self::KillTimer => Delivery::KillTimer,
            Self::GameStatus(game_status) => Delivery::GameStatus(game_status),
            Self::Record => Delivery::Record { terminated: data },
            Self::Settlement => {
                settlement = Settlement::unpack(data).expect("a settlement was posted whole");
                Delivery::Settlement(&settlement)
            }
            Self::Score(_) => {
                line = ScoreLine::unpack(data).expect("a score was posted whole");
                Delivery::Score(&line)
            }
            Self::Conclude => Delivery::Conclude,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Sitter;

    /// Notes each message, and from the first runs a step of its own, as a sink does.
    struct Echo {
        outbox: RefCell<Outbox>,
        heard: RefCell<Vec<String>>,
    }

    impl Echo {
        fn step(&self, chairs: usize, text: &str) {
            Outbox::deliver(&self.outbox, self);
            let kind =
                Kind::Message { chairs: ChairSet::first(chairs), to_spectators: true, sub: 1 };
            self.outbox.borrow_mut().post(true, false).push_text(kind, format_args!("{text}"));
            Outbox::deliver(&self.outbox, self);
        }
    }

    impl Host for Echo {
        fn deliver(&self, delivery: Delivery<'_>) {
            let (to, data) = match delivery {
                Delivery::ToChair { chair, data, .. } => (chair.to_string(), data),
                Delivery::ToSpectators { data, .. } => ("all".into(), data),
                other => panic!("{other:?} was never posted"),
            };
            let line = || format!("{to} {}", str::from_utf8(data).unwrap());
            self.heard.borrow_mut().push(line());
            if self.heard.borrow().len() == 1 {
                self.step(1, "inner");
                assert_eq!(line(), "0 outer", "the nested step wrote over bytes in use");
            }
        }
        fn clock_ms(&self) -> u64 {
            0
        }
        fn sitter(&self, _: Chair) -> Result<Option<Sitter>> {
            Ok(None)
        }
        fn cell_score(&self) -> Option<i64> {
            None
        }
        fn revenue(&self, _: Chair, _: i64) -> Option<i64> {
            None
        }
        fn reaches_spectators(&self) -> bool {
            true
        }
        fn takes_records(&self) -> bool {
            false
        }
    }

    #[test]
    fn everyone_hears_a_message_before_any_that_its_callback_causes() {
        let host = Echo { outbox: RefCell::new(Outbox::new()), heard: RefCell::default() };
        host.step(2, "outer");
        assert_eq!(host.heard.take(), ["0 outer", "1 outer", "all outer", "0 inner", "all inner"]);
        assert!(host.outbox.borrow().is_empty());
    }
}
