//! The packets of classic 五子棋, by offset.

use super::game::{CLOCK_SECONDS, Game, Point, SIDE};
use crate::fields::Fields;
use crate::stock::Packet;

const NO_CHAIR: u16 = 0xFFFF;

/// Numbered as its bit in the playing scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Draw = 1,
    Undo = 2,
}

/// What a client sends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Stone(Point),
    Ask(Request),
    Answer(Request, bool),
    Resign,
    Swap,
}

impl Move {
    pub fn packet(self) -> Packet {
        let (sub, data) = match self {
            Self::Stone((x, y)) => (1, vec![x, y]),
            Self::Ask(Request::Undo) => (2, vec![]),
            Self::Answer(Request::Undo, agrees) => (3, vec![agrees.into()]),
            Self::Ask(Request::Draw) => (4, vec![]),
            Self::Answer(Request::Draw, agrees) => (5, vec![agrees.into()]),
            Self::Resign => (6, vec![]),
            Self::Swap => (7, vec![]),
        };
        Packet { sub, data }
    }

    pub fn read(packet: &Packet) -> Self {
        match (packet.sub, &packet.data[..]) {
            (1, &[x, y]) => Self::Stone((x, y)),
            (2, []) => Self::Ask(Request::Undo),
            (3, &[agrees]) => Self::Answer(Request::Undo, agrees != 0),
            (4, []) => Self::Ask(Request::Draw),
            (5, &[agrees]) => Self::Answer(Request::Draw, agrees != 0),
            (6, []) => Self::Resign,
            (7, []) => Self::Swap,
            _ => panic!("no client sends {packet:?}"),
        }
    }
}

/// What the server sends, less the clocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Start {
        black: u16,
    },
    Stone {
        point: Point,
        mover: u16,
        next: u16,
    },
    Asked(Request),
    TooManyUndos,
    Declined(Request),
    Undone {
        asker: u16,
        next: u16,
        removed: u16,
    },
    Swapped,
    /// A move list with no stones, which a client appends like any other.
    EmptyList,
    End {
        winner: Option<u16>,
        scores: [i64; 2],
    },
}

#[track_caller]
fn chair(fields: &mut Fields, at: usize) -> u16 {
    let chair = fields.u16(at);
    assert!(chair < 2, "the chair at {at} is {chair}");
    chair
}

fn clocks(fields: &mut Fields, at: usize) -> [u16; 2] {
    [fields.u16(at), fields.u16(at + 2)]
}

/// Checks the full clock and the flags that never change. Gives black's chair and the swap flag.
fn terms(fields: &mut Fields, flags_at: usize) -> (u16, bool) {
    assert_eq!(fields.u16(0), CLOCK_SECONDS);
    assert!(fields.flag(flags_at) && fields.flag(flags_at + 2));
    (chair(fields, 2), fields.flag(flags_at + 1))
}

/// A message, and the seconds left by chair if it has them.
pub fn message(sub: u16, data: &[u8]) -> (Message, Option<[u16; 2]>) {
    let size = match sub {
        100 => 8,
        101 | 104 => 10,
        102 | 105..=107 | 109 => 0,
        103 => 1,
        108 => 12,
        _ => panic!("sub-command {sub} is unknown"),
    };
    let fields = &mut Fields::new(data, size);
    let message = match sub {
        100 => {
            let (black, may_swap) = terms(fields, 4);
            assert!(may_swap);
            Message::Start { black }
        }
        101 => {
            let point = (fields.u8(0), fields.u8(1));
            Message::Stone { point, mover: chair(fields, 2), next: chair(fields, 4) }
        }
        102 => Message::Asked(Request::Undo),
        103 => match fields.u8(0) {
            1 => Message::TooManyUndos,
            2 => Message::Declined(Request::Undo),
            reason => panic!("an undo was refused for reason {reason}"),
        },
        104 => {
            let (asker, next) = (chair(fields, 0), chair(fields, 2));
            Message::Undone { asker, next, removed: fields.u16(4) }
        }
        105 => Message::Asked(Request::Draw),
        106 => Message::Declined(Request::Draw),
        107 => Message::Swapped,
        109 => Message::EmptyList,
        _ => {
            let winner = Some(fields.u16(0)).filter(|&winner| winner != NO_CHAIR);
            Message::End { winner, scores: [fields.i32(4), fields.i32(8)] }
        }
    };
    (message, matches!(sub, 101 | 104).then(|| clocks(fields, 6)))
}

/// Appends a move list, in which black and white must alternate.
pub fn append_moves(stones: &mut Vec<Point>, data: &[u8]) {
    assert!(data.len().is_multiple_of(3), "a move list of {} bytes", data.len());
    for stone in data.chunks(3) {
        assert!(stone[0] < SIDE && stone[1] < SIDE, "{stone:?} is off the board");
        assert_eq!(usize::from(stone[2]), 1 + stones.len() % 2, "the colour of {stone:?}");
        stones.push((stone[0], stone[1]));
    }
}

/// The game that a scene shows, on the stones of the move list before it.
pub fn scene(status: u8, data: &[u8], stones: Vec<Point>, now_ms: u64) -> Game {
    if status == 0 {
        assert_eq!(stones, [], "a move list came before the free scene");
        return Game { black: chair(&mut Fields::new(data, 2), 0), ..Game::default() };
    }
    assert_eq!(status, 100, "an unknown status");
    let fields = &mut Fields::new(data, 18);
    let (black, may_swap) = terms(fields, 6);
    let mut game = Game { stones, has_swapped: !may_swap, ..Game::start(black, now_ms) };
    assert_eq!(chair(fields, 4), game.turn(), "the chair to move");
    game.set_clocks(clocks(fields, 10));
    game.requests = [fields.u16(14), fields.u16(16)];
    game
}
