//! A round without its cards and moves: what the ledger and the records both know.

use super::points::Points;
use crate::play::language::{Language, tr};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoundId(pub u128);

/// What the points are. They are never added across kinds in a table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Gold,
    Score,
    /// A private room's own points
    Private,
}

pub struct Brief {
    pub id: RoundId,
    /// The round before it at its table.
    pub follows: Option<RoundId>,
    /// Its end, in Unix seconds.
    pub time: i64,
    /// Its length, where that is known.
    pub seconds: i64,
    pub room: Option<u32>,
    pub table: Option<u32>,
    pub game: String,
    pub kind: Kind,
    /// Whether its players chose each other, as in any private room.
    pub is_private: bool,
    /// Of its last settlement.
    pub ending: Option<String>,
    pub house: Points,
    pub seats: Vec<Seat>,
    pub is_save: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Seat {
    pub chair: u16,
    pub user: u32,
    pub is_robot: bool,
    /// False in a round that is not over.
    pub is_settled: bool,
    pub has_left: bool,
    /// After revenue.
    pub score: Points,
    pub revenue: Points,
}

impl Seat {
    /// Before revenue.
    pub fn gain(&self) -> f64 {
        self.score.to_f64() + self.revenue.to_f64()
    }
}

impl Kind {
    pub fn name(self, language: Language) -> String {
        match self {
            Self::Gold => tr!(language, "金币", "gold"),
            Self::Score => tr!(language, "积分", "score"),
            Self::Private => tr!(language, "私人房积分", "private"),
        }
    }
}

impl fmt::Display for RoundId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

impl Serialize for RoundId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for RoundId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = <&str>::deserialize(deserializer)?;
        let id = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32);
        id.map(Self).ok_or_else(|| de::Error::custom("a round's id is 32 hex digits"))
    }
}
