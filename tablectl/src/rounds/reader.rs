//! Makes briefs of lines. Most of a record is moves, so only its two ends are parsed.

use super::brief::{Brief, Kind, RoundId, Seat};
use super::points::Points;
use anyhow::{Context, Result, ensure};
use chrono::DateTime;
use memchr::memmem::{self, Finder, FinderRev};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, HashMap};
use tablesink::ffi::TS_MAX_CHAIRS;

pub(super) const LEDGER_KEY: &[u8] = b"\"ledger\":";
const LEDGER_VERSION: u32 = 1;

fn one() -> u32 {
    1
}

/// The value that `text` begins with.
fn value_at<'a, T: Deserialize<'a>>(text: &'a [u8]) -> serde_json::Result<T> {
    T::deserialize(&mut serde_json::Deserializer::from_slice(text))
}

pub(super) fn value_after<'a, T: Deserialize<'a>>(
    text: &'a [u8],
    key: &[u8],
) -> Option<serde_json::Result<T>> {
    Some(value_at(&text[memmem::find(text, key)? + key.len()..]))
}

/// The fields before `rules`.
#[derive(Deserialize)]
struct Head {
    game: String,
    room: Option<u32>,
    table_id: Option<u32>,
    #[serde(default = "one")]
    scale: u32,
    time: i64,
    round: RoundId,
    follows: Option<RoundId>,
}

#[derive(Deserialize)]
struct Terms {
    kind: Kind,
    private: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Sitter {
    chair: u16,
    user: u32,
    bot: Option<IgnoredAny>,
    #[serde(default)]
    robot: bool,
}

#[derive(Deserialize)]
struct Settlement {
    ending: String,
    house: i64,
    seats: Vec<Score>,
}

/// A ledger's has its user too.
#[derive(Deserialize)]
struct Score {
    chair: u16,
    user: Option<u32>,
    #[serde(default)]
    robot: bool,
    kind: ScoreKind,
    score: i64,
    revenue: i64,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum ScoreKind {
    Flee,
    Void,
    #[serde(other)]
    Played,
}

impl Score {
    fn enter(&self, seat: &mut Seat, unit: Points) {
        (seat.is_settled, seat.has_left) = (true, self.kind == ScoreKind::Flee);
        (seat.score, seat.revenue) = (unit.times(self.score), unit.times(self.revenue));
    }
}

fn kind_of(kind: Kind, is_private: bool) -> Kind {
    if is_private && kind == Kind::Score { Kind::Private } else { kind }
}

pub(super) struct RecordReader {
    /// Keys in the order that a record has them. `seed_chosen` is past any key of a game's rules.
    keys: [Finder<'static>; 4],
    settlements: FinderRev<'static>,
    last_input: FinderRev<'static>,
    saved_table: Finder<'static>,
    head: Vec<u8>,
}

impl RecordReader {
    pub(super) fn new() -> Self {
        Self {
            keys: [",\"rules\":", ",\"terms\":", ",\"seed_chosen\":", ",\"seats\":"]
                .map(Finder::new),
            settlements: FinderRev::new(",\"settlements\":"),
            last_input: FinderRev::new("{\"ms\":"),
            saved_table: Finder::new(",\"table\":"),
            head: Vec::new(),
        }
    }

    /// `named_room` is that of the file's name, for a record that names none.
    pub(super) fn read(&mut self, line: &[u8], named_room: Option<u32>) -> Result<Brief> {
        const LACKING: &str = "the record is cut short or damaged";
        let mut ends = [0; 4];
        let mut at = 0;
        for (key, end) in self.keys.iter().zip(&mut ends) {
            at += key.find(&line[at..]).context(LACKING)? + key.needle().len();
            *end = at;
        }
        let [rules, terms, _, seats] = ends;
        self.head.clear();
        self.head.extend_from_slice(&line[..rules - self.keys[0].needle().len()]);
        self.head.push(b'}');
        let head: Head = serde_json::from_slice(&self.head).context(LACKING)?;
        let terms: Terms = value_at(&line[terms..]).context(LACKING)?;
        let sitters: Vec<Sitter> = value_at(&line[seats..]).context(LACKING)?;
        ensure!(sitters.len() <= TS_MAX_CHAIRS.into(), "it has too many seats");
        let (moves, tail) = line.split_at(self.settlements.rfind(line).context(LACKING)?);
        let mut settlements: Vec<Settlement> =
            value_at(&tail[self.settlements.needle().len()..]).context(LACKING)?;
        let last_ms = self
            .last_input
            .rfind(moves)
            .and_then(|at| value_at::<u32>(&moves[at + self.last_input.needle().len()..]).ok());

        let (unit, mut house) = (Points::unit(head.scale)?, Points::default());
        settlements.iter().for_each(|it| house += unit.times(it.house));
        let seat = |&Sitter { chair, user, bot, robot }: &Sitter| {
            let mut seat =
                Seat { chair, user, is_robot: robot || bot.is_some(), ..Seat::default() };
            let scores = settlements.iter().flat_map(|it| &it.seats);
            scores.filter(|it| it.chair == chair).for_each(|it| it.enter(&mut seat, unit));
            seat
        };
        Ok(Brief {
            id: head.round,
            follows: head.follows,
            time: head.time,
            seconds: (last_ms.unwrap_or(0) / 1000).into(),
            room: head.room.or(named_room),
            table: head.table_id,
            game: head.game,
            kind: kind_of(terms.kind, terms.private.is_some()),
            is_private: terms.private.is_some(),
            seats: sitters.iter().map(seat).collect(),
            ending: settlements.pop().map(|it| it.ending),
            house,
            is_save: self.saved_table.find(tail).is_some(),
        })
    }
}

#[derive(Deserialize)]
struct LedgerLine<'a> {
    time: &'a str,
    room: u32,
    scale: u32,
    table: u32,
    game: String,
    kind: Kind,
    private: Option<IgnoredAny>,
    round: RoundId,
    #[serde(rename = "final")]
    is_final: bool,
    zero_sum: bool,
    house: i64,
    seats: Vec<Score>,
}

/// Joins each round's settlements.
#[derive(Default)]
pub(super) struct LedgerReader {
    unfinished: BTreeMap<RoundId, Brief>,
    /// By room and table.
    last_rounds: HashMap<(u32, u32), RoundId>,
}

impl LedgerReader {
    /// The round, if this line ends it.
    pub(super) fn read(&mut self, line: &[u8]) -> Result<Option<Brief>> {
        let version = value_after::<u32>(line, LEDGER_KEY).and_then(Result::ok);
        let version = version.context("this is no line of a ledger: it has no version")?;
        ensure!(
            version == LEDGER_VERSION,
            "the ledger has version {version}; use a newer tablectl"
        );
        let line: LedgerLine = serde_json::from_slice(line).context("the line is damaged")?;
        let time =
            DateTime::parse_from_rfc3339(line.time).context("its time is damaged")?.timestamp();
        let unit = Points::unit(line.scale)?;
        let paid = line.seats.iter().map(|it| i128::from(it.score) + i128::from(it.revenue));
        ensure!(
            !line.zero_sum || paid.sum::<i128>() == -i128::from(line.house),
            "the line is damaged: its scores, revenue and house do not sum to zero"
        );
        let mut seats = Vec::with_capacity(line.seats.len());
        for score in &line.seats {
            let user = score.user.context("the line is damaged: a seat has no user")?;
            let mut seat =
                Seat { chair: score.chair, user, is_robot: score.robot, ..Seat::default() };
            score.enter(&mut seat, unit);
            seats.push(seat);
        }
        let mut house = unit.times(line.house);
        if let Some(earlier) = self.unfinished.remove(&line.round) {
            house += earlier.house;
            seats.extend(earlier.seats);
            seats.sort_by_key(|it| it.chair);
        }
        ensure!(
            seats.is_sorted_by(|a, b| a.chair < b.chair) && seats.len() <= TS_MAX_CHAIRS.into(),
            "it repeats a seat, or has too many"
        );
        let ending = match line.is_final {
            false => "leaver",
            true if line.seats.iter().all(|it| it.kind == ScoreKind::Void) => "voided",
            true => "finished",
        };
        let mut round = Brief {
            id: line.round,
            follows: None,
            time,
            seconds: 0,
            room: Some(line.room),
            table: Some(line.table),
            game: line.game,
            kind: kind_of(line.kind, line.private.is_some()),
            is_private: line.private.is_some(),
            ending: Some(ending.into()),
            house,
            seats,
            is_save: false,
        };
        if !line.is_final {
            self.unfinished.insert(round.id, round);
            return Ok(None);
        }
        round.follows = self.last_rounds.insert((line.room, line.table), round.id);
        ensure!(round.follows != Some(round.id), "it repeats its table's last settlement");
        Ok(Some(round))
    }

    /// Rounds that a leaver has paid for, and that are still in play or were lost in a crash.
    pub(super) fn unfinished(self) -> impl Iterator<Item = Brief> {
        self.unfinished.into_values()
    }
}
