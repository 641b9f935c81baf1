//! What a table keeps of its round for the record and for a save: a few bytes an input, in one
//! buffer that lasts from round to round.

use super::{Ending, Input, Mover, ScoreKind, SeatScore};
use crate::cards::Seed;
use crate::game::{ActionOf, Game, Level};
use crate::hex::Hex;
use crate::record::{Added, Entry, InputKind, Record, Seat, Settled};
use crate::wire::{Messages, Packed};
use crate::{Chair, List, Result};

/// Enough for most rounds, so that a move seldom allocates even in a table's first.
const FIRST_BYTES: usize = 512;

/// An entry begins with a byte that has its kind in the high half, and its chair in the low.
/// The kinds below these are the inputs'.
const SEAT: u8 = 6;
const ENTROPY: u8 = 7;
const SCORE: u8 = 8;
const SETTLED: u8 = 9;
const INPUTS: [InputKind; 6] = {
    use InputKind::*;
    [Deal, Player, Bot, Timeout, Leave, Dismiss]
};
const LEVELS: [Option<Level>; 4] =
    [None, Some(Level::Easy), Some(Level::Normal), Some(Level::Hard)];

pub(crate) struct Journal<G: Game> {
    pub(super) seed: Seed,
    pub(super) follows: [u8; 16],
    /// What the round began with.
    pub(super) carry: G::Carry,
    pub(super) last_ms: u32,
    bytes: Vec<u8>,
}

/// A journal, unpacked.
pub(crate) struct Pages<A> {
    pub(super) entropy: Vec<Added>,
    pub(super) seats: Vec<Seat>,
    pub(crate) inputs: Vec<Entry<A>>,
    pub(super) settlements: Vec<Settled>,
}

impl<G: Game> Journal<G> {
    pub(super) fn new() -> Self {
        let (seed, carry) = (Seed([0; 32]), G::Carry::default());
        Self { seed, follows: [0; 16], carry, last_ms: 0, bytes: Vec::with_capacity(FIRST_BYTES) }
    }

    /// The journal from which `record` was written.
    pub(super) fn of(record: &Record<'_, G>) -> Result<Self> {
        let mut journal = Self::new();
        let follows = record.follows.unwrap_or_default().0;
        journal.begin(Seed(record.seed.0), follows, &record.entropy);
        journal.carry = record.carry.clone();
        record.seats.iter().for_each(|seat| journal.note_seat(seat));
        for entry in &record.inputs {
            journal.note_input(entry.ms, &entry.input()?);
        }
        record.settlements.iter().for_each(|settled| journal.note_settlement(settled));
        Ok(journal)
    }

    pub(super) fn begin(&mut self, seed: Seed, follows: [u8; 16], entropy: &[Added]) {
        (self.seed, self.follows, self.last_ms) = (seed, follows, 0);
        self.bytes.clear();
        for added in entropy {
            self.put_kind(ENTROPY, added.chair);
            self.bytes.extend_from_slice(&added.entropy.0);
        }
    }

    pub(super) fn note_seat(&mut self, seat: &Seat) {
        self.put_kind(SEAT, seat.chair);
        self.put(seat.user.into());
        self.put_signed(seat.balance);
        self.put(LEVELS.iter().position(|&level| level == seat.bot).unwrap_or(0) as u64);
    }

    #[inline]
    pub(super) fn note_input(&mut self, ms: u32, input: &Input<ActionOf<G>>) {
        let (kind, chair) = match *input {
            Input::Deal => (InputKind::Deal, Chair::default()),
            Input::Move(chair, Mover::Player, _) => (InputKind::Player, chair),
            Input::Move(chair, Mover::Bot, _) => (InputKind::Bot, chair),
            Input::Move(chair, Mover::Timeout, _) => (InputKind::Timeout, chair),
            Input::Leave(chair) => (InputKind::Leave, chair),
            Input::Dismiss => (InputKind::Dismiss, Chair::default()),
        };
        self.put_kind(kind as u8, chair);
        let since_ms = ms - std::mem::replace(&mut self.last_ms, ms);
        self.put(since_ms.into());
        if let Input::Move(_, _, action) = input {
            self.put_action(action);
        }
    }

    /// Its sub-command, then its `native` form without the zeroes at the end, after their length.
    #[inline]
    fn put_action(&mut self, action: &ActionOf<G>) {
        let info = action.info();
        self.put(info.sub.into());
        let (at, width) = (self.bytes.len(), length_width(info.size));
        self.bytes.resize(at + width + info.size, 0);
        let (length_bytes, packed) = self.bytes[at..].split_at_mut(width);
        action.pack(packed);
        let length = packed.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        length_bytes.iter_mut().zip(length.to_le_bytes()).for_each(|(to, byte)| *to = byte);
        self.bytes.truncate(at + width + length);
    }

    pub(super) fn note_settlement(&mut self, settled: &Settled) {
        for seat in &settled.seats {
            self.put_kind(SCORE, seat.chair);
            self.put(seat.kind as u64);
            self.put_signed(seat.score);
            self.put_signed(seat.revenue);
        }
        self.put_kind(SETTLED, Chair::default());
        self.put(settled.ending as u64);
        self.put_signed(settled.house);
    }

    #[inline]
    fn put_kind(&mut self, kind: u8, chair: Chair) {
        self.bytes.push(kind << 4 | chair.index() as u8);
    }

    /// Seven bits a byte, the lowest first.
    #[inline]
    fn put(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn put_signed(&mut self, number: i64) {
        self.put((number << 1 ^ number >> 63) as u64);
    }

    pub(crate) fn pages(&self) -> Result<Pages<ActionOf<G>>> {
        let (entropy, seats, settlements) = Default::default();
        let inputs = Vec::with_capacity(self.bytes.len() / 4);
        let mut pages = Pages { entropy, seats, inputs, settlements };
        let (mut rest, mut ms, mut scores) = (Cursor(&self.bytes), 0, List::default());
        let mut packed = Vec::new();
        while let Some(&first) = rest.0.split_off_first() {
            let chair = Chair::new(usize::from(first & 15));
            match first >> 4 {
                SEAT => {
                    let (user, balance) = (rest.number() as u32, rest.signed());
                    pages.seats.push(Seat {
                        chair,
                        user,
                        balance,
                        bot: LEVELS[rest.number() as usize],
                    });
                }
                ENTROPY => {
                    let entropy = Hex(Packed::unpack(rest.bytes(16))?);
                    pages.entropy.push(Added { chair, entropy });
                }
                SCORE => {
                    let kind = ScoreKind::unpack(rest.bytes(1))?;
                    scores.push(SeatScore {
                        chair,
                        kind,
                        score: rest.signed(),
                        revenue: rest.signed(),
                    });
                }
                SETTLED => {
                    let (ending, house) = (Ending::unpack(rest.bytes(1))?, rest.signed());
                    pages.settlements.push(Settled {
                        ending,
                        house,
                        seats: std::mem::take(&mut scores),
                    });
                }
                input => {
                    let kind = INPUTS[usize::from(input)];
                    ms += rest.number() as u32;
                    let has_chair = !matches!(kind, InputKind::Deal | InputKind::Dismiss);
                    let has_move = has_chair && kind != InputKind::Leave;
                    let action = has_move.then(|| rest.action(&mut packed)).transpose()?;
                    pages.inputs.push(Entry {
                        ms,
                        kind,
                        chair: has_chair.then_some(chair),
                        action,
                    });
                }
            }
        }
        Ok(pages)
    }
}

/// The bytes that it takes to count up to `size`.
#[inline]
fn length_width(size: usize) -> usize {
    (usize::BITS - size.leading_zeros()).div_ceil(8) as usize
}

/// Reads only what a journal wrote.
struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).expect("a journal ends with a whole entry")
    }

    fn number(&mut self) -> u64 {
        let length = self.0.iter().take_while(|&&byte| byte >= 0x80).count() + 1;
        self.bytes(length).iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F))
    }

    fn signed(&mut self) -> i64 {
        let number = self.number();
        (number >> 1) as i64 ^ -((number & 1) as i64)
    }

    fn action<A: Messages>(&mut self, packed: &mut Vec<u8>) -> Result<A> {
        let sub = self.number() as u16;
        let size = A::CATALOG.iter().find(|info| info.sub == sub).map_or(0, |info| info.size);
        let length_bytes = self.bytes(length_width(size));
        let length = length_bytes.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
        self.bytes(length).clone_into(packed);
        packed.resize(size, 0);
        A::unpack(sub, packed)
    }
}
