//! `tablectl simulate`: the module's own bots, on a virtual clock.

mod books;
mod edge;
mod recorder;
mod report;

use crate::frame::Frame;
use crate::module::{Failure, Module, Table};
use crate::progress::{on_threads, progress_bar};
use crate::setup::{RoomOptions, Setup};
use anyhow::{Context, Result, anyhow};
use books::Books;
use clap::value_parser;
use indicatif::ProgressBar;
use recorder::Recorder;
use report::Report;
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Each run of this many rounds has a room and a table of its own, so what carries over between
/// rounds never depends on the threads. A bank that rotates among 2 to 6 seats comes out even.
const ROUNDS_PER_TABLE: u64 = 120;
const MAX_ROUNDS: u64 = 1_000_000_000_000;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    room: RoomOptions,
    /// How many rounds to play
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_ROUNDS))]
    rounds: u64,
    /// The same seed gives the same result [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many threads to use; the result does not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write every round to this record file, which must be new
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let setup = options.room.setup(module, options.room.rules(module, None)?, 0, true)?;
    // A drawn seed is short enough to type, and for any JSON reader to keep exact.
    let seed = options.seed.map_or_else(|| getrandom::u32().map(u64::from), Ok)?;
    let recorder = options.record.as_ref().map(|path| Recorder::create(module.records()?, path));
    let run = Run {
        setup: &setup,
        seed,
        rounds: options.rounds,
        next_round: 0.into(),
        recorder: recorder.transpose()?,
        progress: progress_bar(options.rounds, "rounds")?,
    };
    let books = run.on_threads(options.threads);
    run.progress.finish_and_clear();

    let books = books?;
    let report = Report::new(&setup, options.rounds, seed, &books);
    let text = if options.json { serde_json::to_string(&report)? } else { report.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

struct Run<'a> {
    setup: &'a Setup,
    seed: u64,
    rounds: u64,
    next_round: AtomicU64,
    recorder: Option<Recorder>,
    progress: ProgressBar,
}

impl Run<'_> {
    fn on_threads(&self, threads: Option<u16>) -> Result<Books> {
        let work = || self.work().inspect_err(|_| self.next_round.store(self.rounds, Relaxed));
        let mut books = Books::new(self.setup.bots.len());
        let mut failures = Vec::new();
        for part in on_threads(threads, work)? {
            match part {
                Ok(part) => books.add(&part),
                Err(failure) => failures.push(failure),
            }
        }
        // The earliest, which is the one that a single thread would meet.
        let earliest = failures.into_iter().min_by_key(|(first_round, _)| *first_round);
        earliest.map_or(Ok(books), |(_, cause)| Err(cause))
    }

    /// A failure comes with its table's first round.
    fn work(&self) -> Result<Books, (u64, anyhow::Error)> {
        let mut books = Books::new(self.setup.bots.len());
        loop {
            let first = self.next_round.fetch_add(ROUNDS_PER_TABLE, Relaxed);
            if first >= self.rounds {
                return Ok(books);
            }
            let end = self.rounds.min(first + ROUNDS_PER_TABLE);
            let mut lines = Vec::new();
            let played = self.play_table(first..end, &mut books, &mut lines);
            let write = |it: &Recorder| it.write(first..end, lines, played.is_err());
            let written = self.recorder.as_ref().map_or(Ok(()), write);
            played.and(written).map_err(|cause| (first, cause))?;
            self.progress.inc(end - first);
        }
    }

    /// Fills `lines` with the records, even if a round fails.
    fn play_table(
        &self,
        mut rounds: Range<u64>,
        books: &mut Books,
        lines: &mut Vec<Vec<u8>>,
    ) -> Result<()> {
        let mut frame = Frame::new(self.setup.bots.clone(), self.setup.balance);
        frame.records = self.recorder.as_ref().map(|_| Vec::new());
        let mut table = Table::new(&self.setup.open_room()?, frame)?;
        let played = rounds.try_for_each(|round| {
            self.play_round(&mut table, round, books)
                .with_context(|| format!("round {} of seed {}", round + 1, self.seed))
        });
        *lines = table.host().records.take().unwrap_or_default();
        played
    }

    fn play_round(&self, table: &mut Table<Frame>, round: u64, books: &mut Books) -> Result<()> {
        table.start_round(Some(self.seed), round).map_err(|cause| {
            match cause.downcast_ref().is_some_and(|it: &Failure| it.code == "house_loss_limit") {
                true => anyhow!(
                    "{cause}, so the room takes no more bets. Set it to 0 to measure the edge: \
                     a run that stops at a loss gives no fair figure"
                ),
                false => cause,
            }
        })?;
        while table.host().playing {
            table.skip_to_timer()?;
        }
        let settlements = &mut table.host().settlements;
        books.enter(settlements, self.setup.terms.gold.then_some(self.setup.balance))?;
        settlements.clear();
        Ok(())
    }
}
