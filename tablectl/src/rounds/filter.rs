//! Which rounds are asked for.

use super::brief::{Brief, Kind};
use super::faults::NoMatch;
use super::sources::Source;
use super::when;
use super::zone::Zone;
use crate::play::language::{Language, tr};
use crate::setup::BadUsage;
use chrono::{DateTime, FixedOffset, Utc};
use memchr::memmem::Finder;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// How far from a time in `--at` a round may have been played.
const NEAR_SECONDS: i64 = 600;
/// A file is named in its server's zone, which may be a day from this one.
const NAME_SLACK_DAYS: i64 = 2;

/// The options that every reader of rounds takes.
#[derive(clap::Args)]
pub struct Selection {
    /// Files or folders, which may be gzipped or zipped, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only the round whose id starts with these hex digits
    #[arg(long, value_name = "ID", value_parser = id_prefix)]
    pub round: Option<String>,
    /// Only rounds that this user played
    #[arg(long, value_name = "ID")]
    pub user: Option<u32>,
    /// Only this room, by its server id
    #[arg(long, value_name = "ID")]
    room: Option<u32>,
    /// Only this table, by the frame's id, which counts from 0
    #[arg(long, value_name = "ID")]
    table: Option<u32>,
    /// Only this game
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Only rounds for this kind of points
    #[arg(long)]
    kind: Option<Kind>,
    /// Only this month or day, or within 10 minutes of this time: 2026/12/31, "yesterday 21:40"
    #[arg(long, visible_aliases = ["time", "day"], value_name = "WHEN", conflicts_with_all = ["from", "to"])]
    at: Option<String>,
    /// Only rounds that ended on or after this day or time
    #[arg(long, visible_alias = "since", value_name = "WHEN")]
    from: Option<String>,
    /// Only rounds that ended up to this day or time, which is included
    #[arg(long, visible_alias = "until", value_name = "WHEN")]
    to: Option<String>,
    /// The offset in which times are typed and shown, such as +08:00 [default: this machine's]
    #[arg(long, value_name = "OFFSET", value_parser = when::offset, allow_hyphen_values = true)]
    zone: Option<FixedOffset>,
    /// The language [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
}

fn id_prefix(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let is_id = (1..=32).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_hexdigit());
    is_id.then(|| text.to_ascii_lowercase()).ok_or("a round's id is up to 32 hex digits")
}

impl Selection {
    pub fn language(&self) -> Language {
        self.lang.unwrap_or_else(Language::of_locale)
    }

    pub fn zone(&self) -> Zone {
        Zone::new(self.zone)
    }

    pub fn filter(&self) -> Result<Filter, BadUsage> {
        let zone = self.zone();
        let today = zone.at(Utc::now().timestamp()).date_naive();
        let [at, from, to] = [&self.at, &self.from, &self.to]
            .map(|typed| typed.as_ref().map(|it| when::period(it, &zone, today).map_err(BadUsage)));
        let (at, from, to) = (at.transpose()?, from.transpose()?, to.transpose()?);
        let is_near = at.as_ref().is_some_and(|it| it.has_clock);
        let slack = if is_near { NEAR_SECONDS } else { 0 };
        let first = at.as_ref().or(from.as_ref()).map_or(i64::MIN, |it| it.first - slack);
        let last = at.as_ref().or(to.as_ref()).map_or(i64::MAX, |it| it.last + slack);
        if first > last {
            return Err(BadUsage("--from is later than --to".into()));
        }
        let round = self.round.as_ref().map(|id| format!("\"round\":\"{id}"));
        let mark = round.or(self.user.map(|id| format!("\"user\":{id},")));
        Ok(Filter {
            mark: mark.map(|it| Finder::new(&it).into_owned()),
            round: self.round.clone(),
            user: self.user,
            room: self.room,
            table: self.table,
            game: self.game.clone(),
            kind: self.kind,
            time: first..=last,
            is_near,
        })
    }
}

pub struct Filter {
    /// Text that each wanted record has.
    mark: Option<Finder<'static>>,
    round: Option<String>,
    user: Option<u32>,
    room: Option<u32>,
    table: Option<u32>,
    game: Option<String>,
    kind: Option<Kind>,
    time: RangeInclusive<i64>,
    /// Whether any part of a round may lie in that time, and not only its end.
    is_near: bool,
}

impl Filter {
    pub fn is_set(&self) -> bool {
        let has_time = self.time != (i64::MIN..=i64::MAX);
        has_time
            || self.mark.is_some()
            || self.room.or(self.table).is_some()
            || self.game.is_some()
            || self.kind.is_some()
    }

    /// From now on, every user's rounds are wanted.
    pub fn take_user(&mut self) -> Option<u32> {
        self.mark = None;
        self.user.take()
    }

    /// By its name alone.
    pub fn may_want_file(&self, source: &Source) -> bool {
        let Some(day) = &source.day else { return true };
        let days_after =
            |time| Some((day.date - DateTime::from_timestamp(time, 0)?.date_naive()).num_days());
        self.room.is_none_or(|it| it == day.room)
            && days_after(*self.time.start()).is_none_or(|days| days >= -NAME_SLACK_DAYS)
            && days_after(*self.time.end()).is_none_or(|days| days <= NAME_SLACK_DAYS)
    }

    /// Without parsing it.
    pub fn may_want_record(&self, line: &[u8]) -> bool {
        self.mark.as_ref().is_none_or(|mark| mark.find(line).is_some())
    }

    pub fn wants(&self, round: &Brief) -> bool {
        let start = round.time.saturating_sub(if self.is_near { round.seconds } else { 0 });
        (round.time >= *self.time.start() && start <= *self.time.end())
            && self.user.is_none_or(|user| round.seats.iter().any(|it| it.user == user))
            && self.room.is_none_or(|it| round.room == Some(it))
            && self.table.is_none_or(|it| round.table == Some(it))
            && self.game.as_ref().is_none_or(|it| round.game.eq_ignore_ascii_case(it))
            && self.kind.is_none_or(|it| round.kind == it)
            && self.round.as_ref().is_none_or(|it| round.id.to_string().starts_with(it))
    }

    /// Says how a typed time was understood.
    pub fn no_match(&self, zone: &Zone, language: Language) -> NoMatch {
        let [first, last] = [*self.time.start(), *self.time.end()].map(|time| {
            if matches!(time, i64::MIN | i64::MAX) { "…".into() } else { zone.show(time) }
        });
        NoMatch(match first == "…" && last == "…" {
            true => tr!(language, "没有符合条件的牌局", "no round matches"),
            false => tr!(
                language,
                "{first} 至 {last} 没有符合条件的牌局",
                "no round matches from {first} to {last}"
            ),
        })
    }
}
