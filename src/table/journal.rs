//! What a table keeps of its round for the record and for a save: a few bytes an input, in one
//! buffer that lasts from round to round.

use crate::cards::Seed;
use crate::codec::{Ending, Messages, Packed, ScoreKind, SeatScore, Writer};
use crate::game::{ActionOf, Game, Level};
use crate::hex::Hex;
use crate::record::{Added, Entry, InputKind, Record, Seat};
use crate::round::{Input, Mover, Settled};
use crate::{Chair, List, Result};

/// What a table and its journal's buffer may take together, of the 4 KiB that is the aim. A round
/// that outgrows the buffer allocates a larger one, which is given back when the next begins.
const TABLE_BYTES: usize = 3168;
/// Moves up to this size are kept without the zeroes at their end, unless they are under a word.
const SHORT_MOVE: usize = 3 * WORD;
const WORD: usize = 8;
/// An input's first byte, its milliseconds since the last one, and a move's sub-command and length.
const INPUT_HEAD: usize = 5;
/// In place of a length: the move has all its bytes.
const WHOLE: u16 = 63;

/// An entry begins with a byte that has its kind in the high half, and its chair in the low.
/// The kinds below these are the inputs'.
const SEAT: u8 = 6;
const ENTROPY: u8 = 7;
const SCORE: u8 = 8;
const SETTLED: u8 = 9;
/// Time that does not fit the head of the next input.
const WAIT: u8 = 10;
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
        Self {
            seed,
            follows: [0; 16],
            carry,
            last_ms: 0,
            bytes: Vec::with_capacity(Self::usual_bytes()),
        }
    }

    fn usual_bytes() -> usize {
        TABLE_BYTES.saturating_sub(size_of::<super::Table<G>>()).clamp(384, 1280)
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
        self.bytes.shrink_to(Self::usual_bytes());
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

    #[inline(always)]
    pub(super) fn note_input(&mut self, ms: u32, input: &Input<ActionOf<G>>) {
        let (kind, chair) = match *input {
            Input::Deal => (InputKind::Deal, Chair::default()),
            Input::Move(chair, Mover::Player, _) => (InputKind::Player, chair),
            Input::Move(chair, Mover::Bot, _) => (InputKind::Bot, chair),
            Input::Move(chair, Mover::Timeout, _) => (InputKind::Timeout, chair),
            Input::Leave(chair) => (InputKind::Leave, chair),
            Input::Dismiss => (InputKind::Dismiss, Chair::default()),
        };
        let since_ms = ms - std::mem::replace(&mut self.last_ms, ms);
        let since_ms = u16::try_from(since_ms).unwrap_or_else(|_| self.note_wait(since_ms));
        let (start, mut sub_and_length) = (self.bytes.len() + INPUT_HEAD, 0);
        if self.bytes.capacity() < start + SHORT_MOVE {
            self.grow();
        }
        self.bytes.extend_from_slice(&[0; INPUT_HEAD + SHORT_MOVE]);
        let mut end = start;
        if let Input::Move(_, _, action) = input {
            let (info, length) = (action.info(), self.put_move(start, action));
            end += length;
            let length = if info.size > SHORT_MOVE { WHOLE } else { length as u16 };
            sub_and_length = info.sub << 6 | length;
        }
        self.bytes.truncate(end);
        let head = &mut self.bytes[start - INPUT_HEAD..start];
        Writer::new(head)
            .put(&((kind as u8) << 4 | chair.index() as u8))
            .put(&since_ms)
            .put(&sub_and_length);
    }

    /// By a quarter, since most rounds that outgrow the buffer are nearly over.
    #[cold]
    fn grow(&mut self) {
        self.bytes.reserve_exact(self.bytes.capacity() / 4 + INPUT_HEAD + SHORT_MOVE);
    }

    /// Returns the time that is left for the input's own head.
    #[cold]
    fn note_wait(&mut self, ms: u32) -> u16 {
        self.put_kind(WAIT, Chair::default());
        self.put(ms.into());
        0
    }

    /// Writes a move in its `native` form, and returns how much of it to keep: of a short one, all
    /// but the zeroes at its end.
    #[inline(always)]
    fn put_move(&mut self, start: usize, action: &ActionOf<G>) -> usize {
        let size = action.info().size;
        if size > SHORT_MOVE {
            self.bytes.resize(start + size, 0);
        }
        action.pack(&mut self.bytes[start..][..size]);
        match self.bytes[start..].first_chunk() {
            Some(short) if (WORD..=SHORT_MOVE).contains(&size) => used_bytes(short),
            _ => size,
        }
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
                WAIT => ms += rest.number() as u32,
                input => {
                    let kind = INPUTS[usize::from(input)];
                    ms += u32::from(u16::unpack(rest.bytes(2))?);
                    let sub_and_length = u16::unpack(rest.bytes(2))?;
                    let has_chair = !matches!(kind, InputKind::Deal | InputKind::Dismiss);
                    let has_move = has_chair && kind != InputKind::Leave;
                    let action =
                        has_move.then(|| rest.action(sub_and_length, &mut packed)).transpose()?;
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

/// The length of a move without the zeroes at its end.
#[inline]
fn used_bytes(packed: &[u8; SHORT_MOVE]) -> usize {
    let used_in = |at: usize| {
        let word = u64::from_le_bytes(std::array::from_fn(|index| packed[at + index]));
        if word == 0 { 0 } else { at + WORD - word.leading_zeros() as usize / 8 }
    };
    used_in(0).max(used_in(WORD)).max(used_in(2 * WORD))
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

    fn action<A: Messages>(&mut self, sub_and_length: u16, packed: &mut Vec<u8>) -> Result<A> {
        let (sub, length) = (sub_and_length >> 6, sub_and_length & WHOLE);
        let size = A::CATALOG.iter().find(|info| info.sub == sub).map_or(0, |info| info.size);
        let length = if length == WHOLE { size } else { length.into() };
        self.bytes(length).clone_into(packed);
        packed.resize(size, 0);
        A::unpack(sub, packed)
    }
}
