//! `tablectl replay`: finds rounds, and shows them move by move.

mod listing;
pub mod round;
pub mod story;

use crate::module::{Module, Records, Viewer};
use crate::output::{Output, note};
use crate::play::language::tr;
use crate::rounds::{Checks, Found, Origin, Scan, Selection};
use anyhow::{Result, bail, ensure};
use clap::value_parser;
use indicatif::ProgressDrawTarget;
use listing::Listing;
use round::{Replay, Round};
use std::io::{self, IsTerminal, Write};
use story::Teller;
use tablesink::ffi::TS_MAX_CHAIRS;

#[derive(clap::Args)]
#[command(after_help = "With no filter, every round is shown. A save is read as a record is.")]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The round on this line, from 1
    #[arg(long, value_name = "N", conflicts_with = "round", value_parser = value_parser!(u64).range(1..))]
    line: Option<u64>,
    /// A line for each round, without its moves. If no record matches, the ledger is searched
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
    /// Print a line of JSON for each round
    #[arg(long)]
    json: bool,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let selection = &options.selection;
    let mut scan = Scan::new(module.records()?, selection)?;
    scan.line = options.line;
    // On one screen with the rounds, a bar would be drawn among them.
    if io::stdout().is_terminal() && !scan.filter.is_set() {
        scan.progress.set_draw_target(ProgressDrawTarget::hidden());
    }
    let mut run = Run {
        records: module.records()?,
        teller: Teller::new(module, selection)?,
        options,
        output: Output::new(None)?,
        bar: (io::stdout().is_terminal()).then(|| scan.progress.clone()),
        shown: 0,
    };
    let read = if options.list { run.list(&mut scan) } else { run.show_all(&mut scan) };
    let outcome = read.and(run.output.finish()).and_then(|()| {
        ensure!(run.shown > 0, scan.filter.no_match(&selection.zone(), selection.language()));
        Ok(())
    });
    scan.faults.or(outcome)
}

struct Run<'a> {
    records: Records,
    teller: Teller,
    options: &'a Options,
    output: Output,
    /// Set if the rounds go to the screen.
    bar: Option<indicatif::ProgressBar>,
    shown: u64,
}

impl Run<'_> {
    fn list(&mut self, scan: &mut Scan) -> Result<()> {
        let (selection, is_json) = (&self.options.selection, self.options.json);
        let language = selection.language();
        let names_files = scan.file_count(Origin::Records) + scan.file_count(Origin::Ledger) > 1;
        let listing = Listing { zone: selection.zone(), language, names_files };
        let print = |run: &mut Self, found: Found<'_>| {
            ensure!(!found.round.seats.is_empty(), round::IDLE_SAVE);
            run.print(&if is_json {
                listing::to_json(&found)?.to_string()
            } else {
                listing.line(&found)
            })
        };
        scan.each(&[Origin::Records], Checks::Seals, &mut |found| print(self, found))?;
        if self.shown == 0 {
            scan.each(&[Origin::Ledger], Checks::None, &mut |found| print(self, found))?;
            if self.shown > 0 {
                note(&tr!(
                    language,
                    "这些牌局来自账本，没有可回放的记录",
                    "these rounds are from the ledger, and have no record to replay"
                ));
            }
        }
        Ok(())
    }

    fn show_all(&mut self, scan: &mut Scan) -> Result<()> {
        if self.options.selection.round.is_none() {
            return scan.each(&[Origin::Records], Checks::None, &mut |found| {
                self.show(&Round::new(&found)?)
            });
        }
        let Some(round) = only_round(scan, Checks::None, "give more digits, or --line")? else {
            return Ok(());
        };
        match self.show(&round) {
            Err(cause) if !cause.is::<io::Error>() => {
                bail!("{}: line {}: {cause}", round.file, round.line)
            }
            shown => shown,
        }
    }

    fn viewer(&self, round: &Round) -> Viewer {
        let Options { seat, as_user, spectator, ref selection, .. } = *self.options;
        match seat.or_else(|| round.chair_of(selection.user.filter(|_| as_user)?)) {
            Some(chair) => Viewer::Seat(chair),
            None if spectator => Viewer::Spectator,
            None => Viewer::AllCards,
        }
    }

    fn show(&mut self, round: &Round) -> Result<()> {
        let viewer = self.viewer(round);
        if matches!(viewer, Viewer::Seat(chair) if round.seat(chair).is_none()) {
            let is_named = self.options.selection.round.is_some() || self.options.line.is_some();
            ensure!(!is_named, "nobody played in that chair");
            return Ok(());
        }
        let replay = Replay::of(round, self.records, viewer);
        let printed = self.print(&match self.options.json {
            true => replay.to_json().to_string(),
            false => self.teller.tell(&replay).to_text(),
        });
        match replay.error {
            Some(cause) => bail!("it does not replay: {cause}"),
            None => printed,
        }
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.shown += 1;
        Ok(match &self.bar {
            Some(bar) => bar.suspend(|| writeln!(io::stdout(), "{text}")),
            None => writeln!(self.output.writer(), "{text}"),
        }?)
    }
}

/// The record that matches, if any does. `advice` is for when several do.
pub fn only_round(scan: &mut Scan, checks: Checks, advice: &str) -> Result<Option<Round>> {
    let (mut first_two, mut count) = (Vec::new(), 0);
    scan.each(&[Origin::Records], checks, &mut |found| {
        if first_two.len() < 2 {
            first_two.push(Round::new(&found)?);
        }
        count += 1;
        Ok(())
    })?;
    let [first, second] = &first_two[..] else { return Ok(first_two.pop()) };
    let places = match first.file == second.file {
        true => format!("lines {} and {} of {}", first.line, second.line, first.file),
        false => format!(
            "line {} of {} and line {} of {}",
            first.line, first.file, second.line, second.file
        ),
    };
    bail!("{count} rounds match, first on {places}; {advice}")
}
