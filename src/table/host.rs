//! What a table asks of its frame, and what it has the frame do.

use crate::codec::{Ending, SeatScore, User};
use crate::game::{Level, MAX_SCORE, Setup};
use crate::record::Seat;
use crate::{Chair, ChairSet, Error, List, MAX_CHAIRS, Result};

/// What a player's client can do when the server overrules it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClientKind {
    /// What the room's wire was made for.
    Stock,
    /// The same, and the host can deliver a renewal to it.
    Renewable,
    /// It changes nothing until it is told to, as the module's own client does.
    Object,
}

/// Who sits in a chair when a round starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sitter {
    pub(crate) user_id: u32,
    pub(crate) plays: bool,
    pub(crate) offline: bool,
    pub(crate) bot: Option<Level>,
    /// One of the frame's own, which plays as a person does.
    pub(crate) is_robot: bool,
    pub(crate) balance: i64,
    pub(crate) client: ClientKind,
}

/// The host's answers at a round's start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seating {
    pub(crate) sitters: [Option<Sitter>; MAX_CHAIRS],
    pub(crate) cell_score: Option<i64>,
}

impl Seating {
    pub(super) fn players(&self) -> impl Iterator<Item = (Chair, Sitter)> {
        let player =
            |chair: Chair| Some((chair, self.sitters[chair].filter(|it: &Sitter| it.plays)?));
        ChairSet::first(MAX_CHAIRS).iter().filter_map(player)
    }

    /// The clients of the people who play.
    pub(super) fn clients(&self) -> impl Iterator<Item = (Chair, ClientKind)> {
        self.players().filter(|it| it.1.bot.is_none()).map(|(chair, it)| (chair, it.client))
    }

    /// The seats as a record has them.
    pub(super) fn seats(&self, setup: &Setup) -> impl Iterator<Item = Seat> {
        let seat = |(chair, it): (Chair, Sitter)| Seat {
            chair,
            user: it.user_id,
            balance: setup.balances[chair],
            bot: it.bot,
            robot: it.is_robot,
        };
        self.players().map(seat)
    }

    /// The balances and the players, if a round that needs this many can start with them.
    pub(super) fn stakes(&self, needed: usize) -> Result<([i64; MAX_CHAIRS], ChairSet)> {
        let mut balances = [0; MAX_CHAIRS];
        for (index, sitter) in self.sitters.iter().enumerate() {
            let Some(sitter) = sitter else { continue };
            if self.sitters[..index].iter().flatten().any(|it| it.user_id == sitter.user_id) {
                return Err(Error::argument(format!("user {} has two chairs", sitter.user_id)));
            }
            balances[index] = sitter.balance.clamp(-MAX_SCORE, MAX_SCORE);
        }
        let players: ChairSet = self.players().map(|it| it.0).collect();
        match players.len() {
            found if found < needed => {
                Err(Error::state(format!("a round needs {needed} players, and {found} sit here")))
            }
            _ => Ok((balances, players)),
        }
    }
}

/// Scores that are written together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settlement {
    pub(crate) round_id: [u8; 16],
    pub(crate) sequence: u32,
    pub(crate) ending: Ending,
    pub(crate) zero_sum: bool,
    pub(crate) house: i64,
    pub(crate) lines: List<ScoreLine, MAX_CHAIRS>,
}

/// One seat's part of a settlement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScoreLine {
    pub(crate) seat: SeatScore,
    pub(crate) user_id: u32,
    pub(crate) play_seconds: u32,
    /// The frame's robot, or a bot's own seat.
    pub(crate) is_robot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LogLevel {
    Info,
    Warning,
    Error,
}

/// One thing for the frame to do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Delivery<'a> {
    ToChair { chair: Chair, sub: u16, data: &'a [u8] },
    ToSpectators { sub: u16, data: &'a [u8] },
    ToUser { user: User, sub: u16, data: &'a [u8] },
    Scene { user: User, game_status: u8, data: &'a [u8] },
    Renewal { user: User, game_status: u8, data: &'a [u8] },
    Text { user: Option<User>, text: &'a str },
    Log { level: LogLevel, text: &'a str },
    SetTimer { delay_ms: u32, generation: u32 },
    KillTimer,
    GameStatus(u8),
    Record { terminated: &'a [u8] },
    Settlement(&'a Settlement),
    Score(&'a ScoreLine),
    Conclude,
}

/// A frame. Any of these may call the table again.
pub(crate) trait Host {
    fn clock_ms(&self) -> u64;
    fn sitter(&self, chair: Chair) -> Result<Option<Sitter>>;
    /// `None` keeps the room's.
    fn cell_score(&self) -> Option<i64>;
    /// `None` leaves it to the room's rate.
    fn revenue(&self, chair: Chair, win: i64) -> Option<i64>;
    /// Whether [`Delivery::ToSpectators`] reaches every spectator.
    fn reaches_spectators(&self) -> bool;
    fn takes_records(&self) -> bool;
    fn deliver(&self, delivery: Delivery<'_>);
}
