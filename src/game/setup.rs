//! What a room and a round are played under.

use crate::{Chair, ChairSet, MAX_CHAIRS};
use serde::{Deserialize, Serialize};

/// The largest score or balance, up or down. JSON clients hold it exactly.
pub const MAX_SCORE: i64 = (1 << 53) - 1;
/// The largest cell score.
pub const MAX_CELL_SCORE: i64 = 1_000_000_000_000;

/// What a room's points are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomKind {
    /// Points that may go below zero.
    Score,
    /// Points that a player owns: nobody loses more than they have.
    Gold,
}

/// The bytes in which a private room's creator chooses its rules. They come from a player.
pub type RuleBytes = [u8; 100];

/// A room that a player has made for friends (房卡, 约战), at one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PrivateRoom {
    /// Tells it from the room that its table had before.
    pub id: u32,
    /// The user id of its creator, who need not play.
    pub owner: u32,
}

impl PrivateRoom {
    /// That of a server whose tables are all for private rooms, so that its rules are held to theirs.
    pub(crate) const VACANT: Self = Self::new(0, 0);

    /// The room `id` of the user `owner`.
    pub const fn new(id: u32, owner: u32) -> Self {
        Self { id, owner }
    }
}

/// The frame's settings for a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terms {
    /// Score or gold.
    pub kind: RoomKind,
    /// The unit of stakes (底分).
    pub cell_score: i64,
    /// The revenue taken from each win, in thousandths.
    pub revenue_per_mille: u32,
    /// Smaller wins pay no revenue.
    pub revenue_min_win: i64,
    /// The largest score or balance that the frame can hold, up or down.
    pub score_limit: i64,
    /// Whether the host may choose seeds, as tests do.
    pub allows_seeds: bool,
    /// Whether it is a match's, which reseats its players and waits for every table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_match: bool,
    /// Set in a private room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private: Option<PrivateRoom>,
}

impl Terms {
    /// A room with no revenue and the widest score limit.
    pub const fn new(kind: RoomKind, cell_score: i64) -> Self {
        Self {
            kind,
            cell_score,
            revenue_per_mille: 0,
            revenue_min_win: 0,
            score_limit: MAX_SCORE,
            allows_seeds: false,
            is_match: false,
            private: None,
        }
    }

    /// Whether its points are a private room's own, and so are nothing to the house.
    pub(crate) fn has_private_points(&self) -> bool {
        self.private.is_some() && self.kind == RoomKind::Score
    }
}

/// Where a game's points come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ledger {
    /// Seats pay each other. The house never pays, and keeps a forfeit that no seat receives.
    /// A lone player has nobody else to play, so plays against the house.
    BetweenSeats,
    /// Each seat plays against the house.
    AgainstHouse,
    /// Points come from nowhere, as ratings do. A gold room refuses it.
    Awarded,
}

impl Ledger {
    /// The ledger of a round with these players.
    pub(crate) fn among(self, players: ChairSet) -> Self {
        if self == Self::BetweenSeats && players.len() == 1 { Self::AgainstHouse } else { self }
    }
}

/// A choice of amounts from `least` to `most`, lowest first, for a list of legal moves.
pub fn hinted_amounts(least: i64, most: i64) -> impl Iterator<Item = i64> {
    let amounts = [1, 2, 3, 5, 10, 20, 50, 100].map(|multiple| least.saturating_mul(multiple));
    amounts.into_iter().filter(move |&amount| amount < most).chain((least <= most).then_some(most))
}

/// What a frame needs to know of a game under given rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    /// Chairs at each table, at most [`MAX_CHAIRS`].
    pub chairs: usize,
    /// The fewest players that a round needs.
    pub min_players: usize,
    /// The balance that a player needs in a gold room, in cell scores. It needs a point at least.
    pub entry_cells: i64,
    /// Where the points come from.
    pub ledger: Ledger,
}

/// What the host says when a round starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Who plays.
    pub players: ChairSet,
    /// Each player's balance, within [`MAX_SCORE`]. It may be negative.
    pub balances: [i64; MAX_CHAIRS],
    /// The unit of stakes for this round, from 1 to [`MAX_CELL_SCORE`].
    pub cell_score: i64,
    /// Score or gold.
    pub kind: RoomKind,
    /// The length of a turn, from the room's `turn_seconds`. At 0 the table waits: no clock runs,
    /// and no turn times out.
    pub turn_ms: u32,
    /// The seat that a gold room has drawn for a game that [has an opener](super::Game::has_opener).
    #[serde(default)]
    pub opener: Option<Chair>,
    /// Whether no seat may win more than its balance from the others, as in a gold room.
    #[serde(default)]
    pub caps_wins: bool,
    /// Whether the room is [private](PrivateRoom).
    #[serde(default)]
    pub is_private: bool,
    /// The chair of a private room's owner, if they play.
    #[serde(default)]
    pub owner: Option<Chair>,
}

impl Setup {
    /// A round in which every player has the same balance and 30 seconds a turn.
    pub fn new(players: ChairSet, kind: RoomKind, cell_score: i64, balance: i64) -> Self {
        let mut balances = [0; MAX_CHAIRS];
        players.iter().for_each(|chair| balances[chair] = balance);
        Self {
            players,
            balances,
            cell_score,
            kind,
            turn_ms: 30_000,
            opener: None,
            caps_wins: false,
            is_private: false,
            owner: None,
        }
    }

    /// The most that `chair` can have at stake with each of `rivals` other seats.
    ///
    /// The settlement sees only each seat's sum. A game that keeps each payment within this lets
    /// no seat cancel what it owes with a debt that its debtor cannot pay.
    pub fn cover(&self, chair: Chair, rivals: usize) -> i64 {
        if self.caps_wins { self.balances[chair].max(0) / rivals.max(1) as i64 } else { i64::MAX }
    }
}
