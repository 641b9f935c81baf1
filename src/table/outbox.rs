//! The effects of a step, held until the step is over.

use super::bots::Thinking;
use super::host::{Delivery, Host, LogLevel, Settlement};
use crate::codec::User;
use crate::game::wire::{Packet, Packets};
use crate::{Chair, ChairSet, Result};
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

/// Enough for any move on a binary wire, with its settlement. A larger step, such as one that
/// writes a record, gives back what more it took.
const USUAL_BYTES: usize = 1024;

fn usual_effects(chairs: usize) -> usize {
    2 * chairs + 16
}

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
    /// This line of the settlement.
    Score(u8),
    Conclude,
}

struct Effect {
    kind: Kind,
    bytes: Range<u32>,
    /// The chairs that have yet to get a message.
    chairs: Cell<ChairSet>,
    /// Whether its last call to the host is still to come. A message's is to the spectators.
    waits: Cell<bool>,
}

impl Effect {
    fn new(kind: Kind, bytes: Range<u32>) -> Self {
        let (chairs, waits) = match kind {
            Kind::Message { chairs, to_spectators, .. } => (chairs, to_spectators),
            _ => (ChairSet::EMPTY, true),
        };
        Self { kind, bytes, chairs: Cell::new(chairs), waits: Cell::new(waits) }
    }

    fn take_chair(&self) -> Option<Chair> {
        let mut chairs = self.chairs.get();
        let chair = chairs.pop_lowest()?;
        self.chairs.set(chairs);
        Some(chair)
    }

    fn is_delivered(&self) -> bool {
        self.chairs.get().is_empty() && !self.waits.get()
    }
}

/// A win whose revenue the host must name before the settlement can go out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RevenueQuestion {
    pub(super) round_id: [u8; 16],
    pub(super) chair: Chair,
    pub(super) win: i64,
}

/// The last step's post. The call that is delivering it shares it, so a nested step gets a new one.
pub(super) struct Outbox(Rc<Post>);

impl Outbox {
    /// What it keeps on the heap at a table of so many chairs.
    pub(super) fn usual_bytes(chairs: usize) -> usize {
        size_of::<Post>() + USUAL_BYTES + usual_effects(chairs) * size_of::<Effect>()
    }

    #[cold]
    pub(super) fn new(chairs: usize, reaches_spectators: bool, takes_records: bool) -> Self {
        Self(Rc::new(Post {
            packets: Packets::with_capacity(USUAL_BYTES, 4),
            effects: Vec::with_capacity(usual_effects(chairs)),
            chairs,
            settlement: Settlement::default(),
            question: None,
            thinking: Cell::new(None),
            reaches_spectators,
            takes_records,
        }))
    }

    fn renew(&mut self) {
        *self = Self::new(self.0.chairs, self.0.reaches_spectators, self.0.takes_records);
    }

    /// Opens the outbox for a step. All earlier effects have been taken.
    #[inline(always)]
    pub(super) fn post(&mut self) -> &mut Post {
        if Rc::strong_count(&self.0) > 1 {
            self.renew();
        }
        let post = Rc::get_mut(&mut self.0).expect("the post is the outbox's alone");
        post.clear();
        post
    }

    /// Delivers every effect. No borrow is held while the host runs, and an effect for several
    /// people is taken a person at a time, so that a nested call finishes it before anything newer.
    #[inline(always)]
    pub(super) fn deliver(cell: &RefCell<Self>, host: &impl Host) {
        let post = Rc::clone(&cell.borrow().0);
        let mut effects = post.effects.iter();
        while let Some(effect) = effects.next() {
            let data = &post.packets.bytes[effect.bytes.start as usize..effect.bytes.end as usize];
            if let Kind::Message { sub, .. } = effect.kind {
                while let Some(chair) = effect.take_chair() {
                    host.deliver(Delivery::ToChair { chair, sub, data });
                }
                if effect.waits.take() {
                    host.deliver(Delivery::ToSpectators { sub, data });
                }
            } else if effect.waits.take() {
                if effect.kind == Kind::Conclude && effects.len() == 0 {
                    // Frames call back from here, and that step can then use this post again.
                    drop(post);
                    return host.deliver(Delivery::Conclude);
                }
                host.deliver(effect.kind.delivery(data, &post.settlement));
            }
        }
    }

    pub(super) fn question(&self) -> Option<RevenueQuestion> {
        self.0.question
    }

    pub(super) fn take_thinking(&self) -> Option<Thinking> {
        self.0.thinking.take()
    }

    /// Whether the host has heard everything.
    pub(super) fn is_empty(&self) -> bool {
        self.0.effects.iter().all(Effect::is_delivered) && self.0.question.is_none()
    }

    /// Whether the host has just been offered a settlement, and nothing since.
    pub(super) fn is_at_settlement(&self) -> bool {
        let last = self.0.effects.iter().take_while(|effect| effect.is_delivered()).last();
        last.is_some_and(|effect| effect.kind == Kind::Settlement)
    }

    /// Whether a score for `chair` is waiting to go out.
    pub(super) fn holds_score(&self, chair: Chair) -> bool {
        let line = self.0.settlement.lines.iter().position(|line| line.seat.chair == chair);
        let score = line.map(|line| Kind::Score(line as u8));
        self.0.effects.iter().any(|it| Some(it.kind) == score && it.waits.get())
    }

    /// Gives back what a large step took. All effects have been taken.
    pub(super) fn shrink(&mut self) {
        let Post { packets, effects, chairs, .. } = &*self.0;
        if packets.bytes.capacity() > USUAL_BYTES || effects.capacity() > usual_effects(*chairs) {
            self.renew();
        }
    }

    /// What `step` posts, for a host that reaches spectators or not.
    #[cfg(test)]
    pub(super) fn posted(reaches_spectators: bool, step: impl FnOnce(&mut Post)) -> Vec<Kind> {
        let mut outbox = Self::new(2, reaches_spectators, false);
        step(outbox.post());
        outbox.0.effects.iter().map(|effect| effect.kind).collect()
    }
}

/// The outbox as a step writes to it.
pub(crate) struct Post {
    /// The bytes of all effects, and what a wire has just written, until it is addressed.
    packets: Packets,
    effects: Vec<Effect>,
    chairs: usize,
    settlement: Settlement,
    question: Option<RevenueQuestion>,
    thinking: Cell<Option<Thinking>>,
    /// Whether one send reaches every spectator.
    pub(super) reaches_spectators: bool,
    pub(super) takes_records: bool,
}

impl Post {
    pub(super) fn push(&mut self, kind: Kind) {
        self.effects.push(Effect::new(kind, 0..0));
    }

    /// Posts the settlement as a whole, and then each of its scores. A step has one at most.
    pub(super) fn push_settlement(&mut self, settlement: Settlement) {
        assert!(self.effects.iter().all(|it| it.kind != Kind::Settlement), "a step settled twice");
        self.settlement = settlement;
        self.push(Kind::Settlement);
        (0..settlement.lines.len() as u8).for_each(|line| self.push(Kind::Score(line)));
    }

    pub(super) fn push_text(&mut self, kind: Kind, text: std::fmt::Arguments<'_>) {
        let (start, bytes) = (self.packets.bytes.len(), &mut self.packets.bytes);
        std::io::Write::write_fmt(bytes, text).expect("writing to memory cannot fail");
        self.push_from(start, kind);
    }

    pub(super) fn push_with(
        &mut self,
        kind: Kind,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let start = self.packets.bytes.len();
        write(&mut self.packets.bytes).map(|()| self.push_from(start, kind))
    }

    fn push_from(&mut self, start: usize, kind: Kind) {
        self.effects.push(Effect::new(kind, start as u32..self.packets.bytes.len() as u32));
    }

    /// Has a wire write its packets, and `address` name the effects of each.
    #[inline(always)]
    pub(super) fn push_packets(
        &mut self,
        write: impl FnOnce(&mut Packets),
        address: impl Fn(&Packet, &mut Addresses<'_>),
    ) {
        let Self { packets, effects, .. } = self;
        packets.begin();
        write(packets);
        for packet in &packets.written {
            address(packet, &mut Addresses { packet, effects });
        }
    }

    /// The game status that a wire has set in this step, if any.
    pub(super) fn wire_status(&self) -> Option<u8> {
        self.packets.status
    }

    pub(super) fn ask(&mut self, question: RevenueQuestion) {
        self.question = Some(question);
    }

    pub(super) fn has_asked(&self) -> bool {
        self.question.is_some()
    }

    /// Hands a search to the caller, who runs it outside the table's lock.
    pub(super) fn send_away(&mut self, thinking: Thinking) {
        self.thinking.set(Some(thinking));
    }

    /// How many effects this step has posted.
    pub(super) fn count(&self) -> usize {
        self.effects.len()
    }

    pub(super) fn truncate(&mut self, count: usize) {
        self.effects.truncate(count);
    }

    /// Forgets all that this step has posted.
    pub(super) fn clear(&mut self) {
        self.packets.bytes.clear();
        self.truncate(0);
        (self.packets.status, self.question, *self.thinking.get_mut()) = (None, None, None);
    }

    /// Forgets all effects but lines of text and of the log.
    pub(super) fn keep_only_words(&mut self) {
        self.effects.retain(|effect| matches!(effect.kind, Kind::Log(_) | Kind::Text(_)));
    }

    pub(super) fn put_last_first(&mut self) {
        self.effects.rotate_right(1);
    }
}

/// Takes the effects that carry one packet.
pub(super) struct Addresses<'a> {
    packet: &'a Packet,
    effects: &'a mut Vec<Effect>,
}

impl Addresses<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, kind: Kind) {
        self.effects.push(Effect::new(kind, self.packet.bytes.clone()));
    }
}

impl Kind {
    #[inline(never)]
    fn delivery<'a>(self, data: &'a [u8], settlement: &'a Settlement) -> Delivery<'a> {
        let text = || str::from_utf8(data).expect("text was posted as UTF-8");
        match self {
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
            Self::Settlement => Delivery::Settlement(settlement),
            Self::Score(line) => Delivery::Score(&settlement.lines[usize::from(line)]),
            Self::Conclude => Delivery::Conclude,
        }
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
            self.outbox.borrow_mut().post().push_text(kind, format_args!("{text}"));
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
        let host =
            Echo { outbox: RefCell::new(Outbox::new(2, true, false)), heard: RefCell::default() };
        host.step(2, "outer");
        assert_eq!(host.heard.take(), ["0 outer", "1 outer", "all outer", "0 inner", "all inner"]);
        assert!(host.outbox.borrow().is_empty());
    }
}
