//! `tablectl replay`: finds rounds in a file, and shows them move by move.

mod round;
mod story;

use crate::module::{Module, Records, Viewer};
use crate::play::cards::faces_of;
use crate::play::is_sitting;
use crate::play::language::Language;
use crate::record_file::{RawLine, RecordFile};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::value_parser;
use indicatif::ProgressDrawTarget;
use round::{Replay, Round};
use serde_json::Value;
use std::io::{self, Write};
use std::path::PathBuf;
use tablesink::ffi::TS_MAX_CHAIRS;

#[derive(clap::Args)]
#[command(after_help = "With no --round, --line or --user, every round is shown.")]
pub struct Options {
    /// A record file or a save, or - for standard input
    file: PathBuf,
    /// The round whose id starts with these hex digits
    #[arg(long, value_name = "ID", value_parser = id_prefix, conflicts_with = "line")]
    round: Option<String>,
    /// The round on this line, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    line: Option<u64>,
    /// Only rounds that this user played
    #[arg(long, value_name = "ID")]
    user: Option<u64>,
    /// A line for each round, without its moves
    #[arg(long, conflicts_with = "viewer")]
    list: bool,
    /// Show only what this chair saw; chairs count from 0
    #[arg(long, group = "viewer", value_name = "CHAIR", value_parser = value_parser!(u16).range(..i64::from(TS_MAX_CHAIRS)))]
    seat: Option<u16>,
    /// Show only what --user saw, in whichever chair
    #[arg(long, group = "viewer", requires = "user")]
    as_user: bool,
    /// Show only what a spectator saw
    #[arg(long, group = "viewer")]
    spectator: bool,
    /// Show all cards, the deck and the seed, as by default
    #[arg(long, group = "viewer")]
    all: bool,
    /// The language [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
    /// Print a line of JSON for each round
    #[arg(long)]
    json: bool,
}

fn id_prefix(text: &str) -> Result<String, &'static str> {
    let is_id = (1..=32).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_hexdigit());
    is_id.then(|| text.to_ascii_lowercase()).ok_or("a round's id is up to 32 hex digits")
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let language = options.lang.unwrap_or_else(Language::of_locale);
    let records = module.records()?;
    let description = module.describe()?;
    let mut run = Run { module, description, records, options, language, shown: 0, fault: None };
    let read = run.over_file();
    // A bad line comes first: a closed pipe counts as success, and must not hide it.
    run.fault.map_or(read, Err).with_context(|| options.file.display().to_string())
}

struct Run<'a> {
    module: Module,
    description: Value,
    records: Records,
    options: &'a Options,
    language: Language,
    shown: u64,
    /// The first bad line. The rest of the file is still shown.
    fault: Option<anyhow::Error>,
}

impl Run<'_> {
    fn over_file(&mut self) -> Result<()> {
        let Options { ref file, ref round, line: wanted, list, .. } = *self.options;
        let mut file = RecordFile::open(file)?;
        let is_search = round.is_some() && !list;
        if !is_search {
            file.progress.set_draw_target(ProgressDrawTarget::hidden());
        }
        let mut found: Option<Round> = None;
        while let Some(line) = file.next_line()? {
            let number = line.number;
            match self.choose(&line).with_context(|| format!("line {number}")) {
                Ok(None) => {}
                Ok(Some(round)) if !is_search => self.show(&round)?,
                Ok(Some(round)) => {
                    if let Some(Round { line: first, .. }) = found.replace(round) {
                        bail!(
                            "the rounds on lines {first} and {number} both have such an id; \
                             give more digits, or --line"
                        );
                    }
                }
                Err(cause) => _ = self.fault.get_or_insert(cause),
            }
            if wanted == Some(number) {
                break;
            }
        }
        file.progress.finish_and_clear();
        found.map_or(Ok(()), |round| self.show(&round))?;
        ensure!(file.number > 0, "the file is empty");
        ensure!(self.shown > 0, "no round in its {} lines matches", file.number);
        Ok(())
    }

    /// The line's round, if it is asked for.
    fn choose(&self, line: &RawLine<'_>) -> Result<Option<Round>> {
        let Options { round: prefix, line: wanted, user, .. } = self.options;
        let has_id =
            |prefix: &String| line.hex_field("round").is_some_and(|it| it.starts_with(prefix));
        let text = line.tidied();
        if wanted.is_some_and(|it| it != line.number)
            || !prefix.iter().all(has_id)
            || text.is_empty()
        {
            return Ok(None);
        }
        ensure!(!text.contains(&b'\r'), "it has a carriage return (CR); lines end in LF");
        let fields: Value = serde_json::from_slice(text).map_err(|cause| match line.is_ended {
            true => anyhow!("it is not JSON, at column {}", cause.column()),
            false => anyhow!("the last line is torn"),
        })?;
        if is_sitting(&fields) {
            return Ok(None);
        }
        let round = Round::new(line.number, text, fields)?;
        if self.options.list {
            self.records.check_seal(text)?;
        }
        Ok(user.is_none_or(|user| round.chair_of(user).is_some()).then_some(round))
    }

    fn viewer(&self, round: &Round) -> Viewer {
        let Options { seat, as_user, user, spectator, .. } = *self.options;
        match seat.or_else(|| round.chair_of(user.filter(|_| as_user)?)) {
            Some(chair) => Viewer::Seat(chair),
            None if spectator => Viewer::Spectator,
            None => Viewer::AllCards,
        }
    }

    fn show(&mut self, round: &Round) -> Result<()> {
        let text = match self.options.list {
            true if self.options.json => round.summary().to_string(),
            true => story::summary(round, self.language),
            false => {
                let (viewer, line) = (self.viewer(round), round.line);
                let is_absent =
                    matches!(viewer, Viewer::Seat(chair) if round.seat(chair).is_none());
                let is_named = self.options.round.is_some() || self.options.line.is_some();
                ensure!(!(is_absent && is_named), "line {line}: nobody played in that chair");
                if is_absent {
                    return Ok(());
                }
                let replay = Replay::of(round, self.records, viewer);
                if let (Some(cause), None) = (&replay.error, &self.fault) {
                    self.fault = Some(anyhow!("line {line} does not replay: {cause}"));
                }
                match self.options.json {
                    true => replay.to_json().to_string(),
                    false => {
                        let faces = faces_of(&self.description, &round.fields["game"]);
                        story::tell(&replay, self.language, self.module.judge().ok(), faces)
                    }
                }
            }
        };
        self.shown += 1;
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
