//! The effects of a step, held until the step is over.

use super::host::{Delivery, Host, LogLevel, ScoreLine, Settlement, User};
use crate::client::AnySearch;
use crate::wire::Packed;
use crate::{Chair, ChairSet, Result};
use std::ops::Range;
use std::rc::Rc;

/// Enough for a move on a binary wire. A deal, a scene or a large table's settlement may borrow
/// more for a moment.
const KEPT_BYTES: usize = 640;
const KEPT_EFFECTS: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    ToChairs(ChairSet, u16),
    ToSpectators(u16),
    ToUser(User, u16),
    Scene(User, u8),
    Text(Option<User>),
    Log(LogLevel),
    SetTimer { delay_ms: u32, generation: u32 },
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

#[derive(Default)]
pub(super) struct Outbox {
    /// Shared with the callback that is reading it, so a nested step gets a buffer of its own.
    bytes: Rc<Vec<u8>>,
    effects: Vec<Effect>,
    delivered: usize,
    pub(super) question: Option<RevenueQuestion>,
}

impl Outbox {
    /// Opens the outbox for a step. All earlier effects have been taken.
    pub(super) fn post(&mut self, host: &impl Host) -> Post<'_> {
        if Rc::strong_count(&self.bytes) > 1 {
            self.bytes = Rc::default();
        }
        self.delivered = 0;
        let mut post = Post {
            bytes: Rc::make_mut(&mut self.bytes),
            effects: &mut self.effects,
            question: &mut self.question,
            reaches_spectators: host.reaches_spectators(),
            takes_records: host.takes_records(),
            thinking: None,
        };
        post.clear();
        post
    }

    /// Takes the next effect. One for several chairs is taken a chair at a time, so that a
    /// nested call finishes it before anything newer.
    #[inline]
    pub(super) fn take(&mut self) -> Option<Parcel> {
        let effect = self.effects.get_mut(self.delivered)?;
        let parcel = Parcel { effect: effect.clone(), bytes: Rc::clone(&self.bytes) };
        match &mut effect.kind {
            Kind::ToChairs(chairs, _) if chairs.len() > 1 => chairs.remove(chairs.lowest()?),
            _ => self.delivered += 1,
        }
        Some(parcel)
    }

    /// Whether the host has heard everything.
    pub(super) fn is_empty(&self) -> bool {
        self.delivered == self.effects.len() && self.question.is_none()
    }

    /// Whether the host has just been offered a settlement, and nothing since.
    pub(super) fn is_at_settlement(&self) -> bool {
        let last = self.effects.get(..self.delivered).and_then(<[Effect]>::last);
        last.is_some_and(|effect| matches!(effect.kind, Kind::Settlement))
    }

    /// Whether a score for `chair` is waiting to go out.
    pub(super) fn holds_score(&self, chair: Chair) -> bool {
        let mut waiting = self.effects.iter().skip(self.delivered);
        waiting.any(|effect| matches!(effect.kind, Kind::Score(scored) if scored == chair))
    }

    /// Gives back what a large step borrowed. All effects have been taken.
    #[inline]
    pub(super) fn trim(&mut self) {
        if self.bytes.capacity() > KEPT_BYTES {
            self.bytes = Rc::new(Vec::with_capacity(KEPT_BYTES));
        }
        if self.effects.capacity() > KEPT_EFFECTS {
            (self.effects, self.delivered) = (Vec::with_capacity(KEPT_EFFECTS), 0);
        }
    }
}

/// An effect that has left the outbox.
pub(super) struct Parcel {
    effect: Effect,
    bytes: Rc<Vec<u8>>,
}

impl Parcel {
    #[inline]
    pub(super) fn deliver(&self, host: &impl Host) {
        let Range { start, end } = self.effect.bytes;
        let data = &self.bytes[start as usize..end as usize];
        let text = || str::from_utf8(data).expect("text was posted as UTF-8");
        let (settlement, line);
        host.deliver(match self.effect.kind {
            Kind::ToChairs(chairs, sub) => {
                let Some(chair) = chairs.lowest() else { return };
                Delivery::ToChair { chair, sub, data }
            }
            Kind::ToSpectators(sub) => Delivery::ToSpectators { sub, data },
            Kind::ToUser(user, sub) => Delivery::ToUser { user, sub, data },
            Kind::Scene(user, game_status) => Delivery::Scene { user, game_status, data },
            Kind::Text(user) => Delivery::Text { user, text: text() },
            Kind::Log(level) => Delivery::Log { level, text: text() },
            Kind::SetTimer { delay_ms, generation } => Delivery::SetTimer { delay_ms, generation },
            Kind::KillTimer => Delivery::KillTimer,
            Kind::GameStatus(game_status) => Delivery::GameStatus(game_status),
            Kind::Record => Delivery::Record { terminated: data },
            Kind::Settlement => {
                settlement = Settlement::unpack(data).expect("a settlement was posted whole");
                Delivery::Settlement(&settlement)
            }
            Kind::Score(_) => {
                line = ScoreLine::unpack(data).expect("a score was posted whole");
                Delivery::Score(&line)
            }
            Kind::Conclude => Delivery::Conclude,
        });
    }
}

/// The outbox as a step writes to it.
pub(crate) struct Post<'a> {
    pub(super) bytes: &'a mut Vec<u8>,
    pub(super) effects: &'a mut Vec<Effect>,
    pub(super) question: &'a mut Option<RevenueQuestion>,
    pub(super) reaches_spectators: bool,
    pub(super) takes_records: bool,
    pub(super) thinking: Option<Thinking>,
}

impl Post<'_> {
    /// Forgets all that this step has posted.
    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.effects.clear();
        *self.question = None;
        self.thinking = None;
    }

    pub(super) fn push(&mut self, kind: Kind) {
        self.effects.push(Effect { kind, bytes: 0..0 });
    }

    pub(super) fn push_packed<T: Packed>(&mut self, kind: Kind, value: &T) {
        let start = self.bytes.len();
        self.bytes.resize(start + T::SIZE, 0);
        value.pack(&mut self.bytes[start..]);
        self.close(kind, start);
    }

    pub(super) fn push_text(&mut self, kind: Kind, text: std::fmt::Arguments<'_>) {
        let start = self.bytes.len();
        std::io::Write::write_fmt(self.bytes, text).expect("writing to memory cannot fail");
        self.close(kind, start);
    }

    pub(super) fn push_with(
        &mut self,
        kind: Kind,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let start = self.bytes.len();
        write(self.bytes).map(|()| self.close(kind, start))
    }

    fn close(&mut self, kind: Kind, start: usize) {
        self.effects.push(Effect { kind, bytes: start as u32..self.bytes.len() as u32 });
    }
}
