//! The effects of a step, held until the step is over.

mod post;
mod spares;

pub(crate) use post::Post;
pub(crate) use spares::Spares;

use super::host::{Delivery, Host, LogLevel, ScoreLine, Settlement};
use crate::codec::{Packed, User};
use crate::round::AnySearch;
use crate::{Chair, ChairSet};
use spares::Buffers;
use std::cell::RefCell;
use std::mem::replace;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// Enough for a move on a binary wire.
const OWN_BYTES: usize = 96;
const OWN_EFFECTS: usize = 6;

#[derive(Clone, Copy)]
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

#[derive(Clone)]
pub(super) struct Effect {
    pub(super) kind: Kind,
    pub(super) bytes: Range<u32>,
}

/// A win whose revenue the host must name before the settlement can go out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RevenueQuestion {
    pub(super) round_id: [u8; 16],
    pub(super) chair: Chair,
    pub(super) win: i64,
}

/// A bot's search on its way out of the table's lock and back.
pub(crate) struct Thinking {
    pub(super) round_id: [u8; 16],
    pub(super) chair: Chair,
    pub(super) search: Box<dyn AnySearch>,
    pub(super) slices: u32,
    /// Those of the slices that ran before the table was saved, and must first run again.
    pub(super) behind: u32,
}

pub(super) struct Outbox {
    /// Shared with the callback that is reading it, so a nested step gets a buffer of its own.
    bytes: Rc<Vec<u8>>,
    pub(super) queue: Queue,
}

/// All of an outbox but the bytes.
pub(crate) struct Queue {
    pub(super) effects: Vec<Effect>,
    delivered: usize,
    pub(super) question: Option<RevenueQuestion>,
    pub(super) thinking: Option<Thinking>,
    pub(super) reaches_spectators: bool,
    pub(super) takes_records: bool,
    /// The table's own buffers, while it uses borrowed ones.
    parked: Option<Buffers>,
    spares: Arc<Spares>,
}

impl Outbox {
    pub(super) fn new(host: &impl Host, spares: Arc<Spares>) -> Self {
        let queue = Queue {
            effects: Vec::with_capacity(OWN_EFFECTS),
            delivered: 0,
            question: None,
            thinking: None,
            reaches_spectators: false,
            takes_records: host.takes_records(),
            parked: None,
            spares,
        };
        Self { bytes: Rc::new(Vec::with_capacity(OWN_BYTES)), queue }
    }

    /// Opens the outbox for a step. All earlier effects have been taken.
    #[inline]
    pub(super) fn post(&mut self, host: &impl Host) -> Post<'_> {
        if Rc::get_mut(&mut self.bytes).is_none() {
            self.leave_bytes_to_reader();
        }
        let bytes = Rc::get_mut(&mut self.bytes).expect("the bytes are the outbox's alone");
        let queue = &mut self.queue;
        bytes.clear();
        queue.effects.clear();
        (queue.delivered, queue.question) = (0, None);
        queue.reaches_spectators = host.reaches_spectators();
        Post { bytes, queue }
    }

    #[cold]
    fn leave_bytes_to_reader(&mut self) {
        self.bytes = Rc::new(Vec::with_capacity(self.bytes.capacity()));
    }

    /// Delivers every effect. No borrow is held while the host runs, and an effect for several
    /// people is taken a person at a time, so that a nested call finishes it before anything newer.
    #[inline]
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

    /// Whether the host has heard everything.
    pub(super) fn is_empty(&self) -> bool {
        self.queue.delivered == self.queue.effects.len() && self.queue.question.is_none()
    }

    /// Whether the host has just been offered a settlement, and nothing since.
    pub(super) fn is_at_settlement(&self) -> bool {
        let last = self.queue.effects.get(..self.queue.delivered).and_then(<[Effect]>::last);
        last.is_some_and(|effect| matches!(effect.kind, Kind::Settlement))
    }

    /// Whether a score for `chair` is waiting to go out.
    pub(super) fn holds_score(&self, chair: Chair) -> bool {
        let mut waiting = self.queue.effects.iter().skip(self.queue.delivered);
        waiting.any(|effect| matches!(effect.kind, Kind::Score(scored) if scored == chair))
    }

    #[inline]
    pub(super) fn has_borrowed(&self) -> bool {
        self.queue.parked.is_some()
    }

    /// Gives back what a large step borrowed, unless a callback is still reading it. All effects
    /// have been taken.
    pub(super) fn give_back(&mut self) {
        let Some(bytes) = Rc::get_mut(&mut self.bytes) else { return };
        let Some(own) = self.queue.parked.take() else { return };
        let (bytes, effects) =
            (replace(bytes, own.bytes), replace(&mut self.queue.effects, own.effects));
        self.queue.delivered = 0;
        self.queue.spares.give_back(Buffers { bytes, effects });
    }
}

impl Kind {
    #[inline(never)]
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
