//! The bytes of what the server sends.

use crate::codec::{Reader, unknown_sub};
use crate::game::wire::{Packets, STATUS_PLAYING};
use crate::games::gomoku::{Offer, Point};
use crate::{Chair, Error, List, Result};

const START: u16 = 100;
const STONE: u16 = 101;
const UNDO_ASKED: u16 = 102;
const UNDO_REFUSED: u16 = 103;
const UNDONE: u16 = 104;
const DRAW_OFFERED: u16 = 105;
const DRAW_DECLINED: u16 = 106;
const SWAPPED: u16 = 107;
const END: u16 = 108;
pub(super) const MOVES: u16 = 109;

pub(super) const UNDO_TOO_MANY: u8 = 1;
pub(super) const UNDO_DECLINED: u8 = 2;

const SNAPSHOT_BYTES: usize = 18;
/// A scene's open requests, by their code.
const OFFERS: [Offer; 3] = [Offer::None, Offer::Draw, Offer::Undo];

/// Every message but the move list. Clocks are seconds left, by chair.
#[derive(Clone, Copy)]
pub(super) enum Message {
    Start { clock: u16, black: Chair, may_swap: bool },
    Stone { point: Point, chair: Chair, next: Chair, clocks: [u16; 2] },
    UndoAsked,
    UndoRefused { reason: u8 },
    Undone { asker: Chair, next: Chair, count: u16, clocks: [u16; 2] },
    DrawOffered,
    DrawDeclined,
    Swapped,
    End { winner: Option<Chair>, scores: [i32; 2] },
}

/// The scene of a game in play.
pub(super) struct Snapshot {
    pub(super) clock: u16,
    pub(super) black: Chair,
    pub(super) turn: Option<Chair>,
    pub(super) may_swap: bool,
    pub(super) clocks: [u16; 2],
    pub(super) offers: [Offer; 2],
}

/// Rounded down, so that a client never shows time that its player does not have.
pub(super) fn seconds(ms: u32) -> u16 {
    u16::try_from(ms / 1000).unwrap_or(u16::MAX)
}

/// Forbidden moves, the swap and the two-move offer. The client acts only on the swap.
fn flags(may_swap: bool) -> [u8; 3] {
    [1, may_swap.into(), 1]
}

/// Reads the flags and the padding after them.
fn take_may_swap(fields: &mut Reader<'_>) -> Result<bool> {
    Ok(fields.bytes(4)?[1] != 0)
}

impl Message {
    pub(super) fn write(self, out: &mut Packets) {
        match self {
            Self::Start { clock, black, may_swap } => {
                out.message(START, 8).put(&clock).put(&black).put(&flags(may_swap));
            }
            Self::Stone { point, chair, next, clocks } => {
                out.message(STONE, 10).put(&point).put(&[chair, next]).put(&clocks);
            }
            Self::UndoRefused { reason } => _ = out.message(UNDO_REFUSED, 1).put(&reason),
            Self::Undone { asker, next, count, clocks } => {
                out.message(UNDONE, 10).put(&[asker, next]).put(&count).put(&clocks);
            }
            Self::End { winner, scores } => {
                out.message(END, 12).put(&winner).pad(2).put(&scores);
            }
            Self::UndoAsked => _ = out.message(UNDO_ASKED, 0),
            Self::DrawOffered => _ = out.message(DRAW_OFFERED, 0),
            Self::DrawDeclined => _ = out.message(DRAW_DECLINED, 0),
            Self::Swapped => _ = out.message(SWAPPED, 0),
        }
    }

    pub(super) fn read(sub: u16, data: &[u8]) -> Result<Self> {
        let sized = |size: usize| Reader::exactly(data, size, "this message");
        Ok(match sub {
            START => {
                let mut fields = sized(8)?;
                let (clock, black) = (fields.take()?, fields.take()?);
                Self::Start { clock, black, may_swap: take_may_swap(&mut fields)? }
            }
            STONE => {
                let mut fields = sized(10)?;
                let (point, [chair, next]) = (fields.take()?, fields.take::<[Chair; 2]>()?);
                Self::Stone { point, chair, next, clocks: fields.take()? }
            }
            UNDO_REFUSED => Self::UndoRefused { reason: sized(1)?.take()? },
            UNDONE => {
                let mut fields = sized(10)?;
                let [asker, next] = fields.take::<[Chair; 2]>()?;
                Self::Undone { asker, next, count: fields.take()?, clocks: fields.take()? }
            }
            END => {
                let mut fields = sized(12)?;
                let winner = fields.take()?;
                fields.bytes(2)?;
                Self::End { winner, scores: fields.take()? }
            }
            UNDO_ASKED => sized(0).and(Ok(Self::UndoAsked))?,
            DRAW_OFFERED => sized(0).and(Ok(Self::DrawOffered))?,
            DRAW_DECLINED => sized(0).and(Ok(Self::DrawDeclined))?,
            SWAPPED => sized(0).and(Ok(Self::Swapped))?,
            _ => return Err(unknown_sub(sub)),
        })
    }
}

impl Snapshot {
    pub(super) fn write(&self, out: &mut Packets) {
        let mut fields = out.scene(STATUS_PLAYING, SNAPSHOT_BYTES);
        fields.put(&self.clock).put(&self.black).put(&self.turn).put(&flags(self.may_swap)).pad(1);
        fields.put(&self.clocks).put(&self.offers.map(|offer| offer as u16));
    }

    pub(super) fn read(data: &[u8]) -> Result<Self> {
        let mut fields = Reader::exactly(data, SNAPSHOT_BYTES, "this scene")?;
        // The stock server lets a seat have both open. A view holds one: the undo.
        let offer_of = |code: u16| OFFERS[usize::from(code & 3).min(2)];
        Ok(Self {
            clock: fields.take()?,
            black: fields.take()?,
            turn: fields.take()?,
            may_swap: take_may_swap(&mut fields)?,
            clocks: fields.take()?,
            offers: fields.take::<[u16; 2]>()?.map(offer_of),
        })
    }
}

/// Black is 1 and white is 2.
fn colour_code(index: usize) -> u8 {
    1 + (index % 2) as u8
}

pub(super) fn write_moves(moves: &[Point], out: &mut Packets) {
    let mut fields = out.message(MOVES, 3 * moves.len());
    for (index, point) in moves.iter().enumerate() {
        fields.put(point).put(&colour_code(index));
    }
}

pub(super) fn read_moves(data: &[u8]) -> Result<List<Point, 225>> {
    let mut moves = List::<Point, 225>::new();
    for (index, stone) in data.chunks(3).enumerate() {
        let mut fields = Reader::exactly(stone, 3, "a stone of the move list")?;
        let (point, colour): (Point, u8) = (fields.take()?, fields.take()?);
        if !point.is_on_board() || moves.contains(&point) || colour != colour_code(index) {
            return Err(Error::malformed(format!("stone {} cannot be {stone:?}", index + 1)));
        }
        moves.push(point);
    }
    Ok(moves)
}
