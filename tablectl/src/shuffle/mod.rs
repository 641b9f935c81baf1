//! `tablectl shuffle`: raw deals and statistical tests, through the module's `TsRandCard`.

mod statistics;
#[cfg(test)]
mod tests;

use crate::columns::columns;
use crate::module::{Module, Shuffle};
use crate::progress::{on_threads, progress_bar};
use crate::setup::BadUsage;
use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};
use serde_json::json;
use statistics::{Counts, Finding};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const MAX_DEALS: u64 = 1_000_000_000_000;
/// Below this many expected in each cell, χ² is a poor guide far out in the tails.
const MIN_DEALS_PER_CARD: u64 = 100;
const DEALS_PER_BATCH: u64 = 10_000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write raw deals to standard output, for outside tools
    Deals {
        /// How many deals
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_DEALS))]
        deals: u64,
        #[command(flatten)]
        deck: Deck,
        /// A byte a card and no separators, instead of a line of decimal numbers a deal
        #[arg(long)]
        binary: bool,
    },
    /// Run position, pair and serial tests
    Test(TestOptions),
}

#[derive(clap::Args)]
pub struct Deck {
    /// The size of the deck, whose cards are numbered from 0. The wall of 红中麻将 has 112
    #[arg(long, value_name = "N", default_value_t = 54, value_parser = value_parser!(u16).range(3..=256))]
    cards: u16,
}

impl Deck {
    fn in_order(&self) -> Vec<u8> {
        (0..=u8::MAX).take(self.cards.into()).collect()
    }
}

#[derive(clap::Args)]
pub struct TestOptions {
    /// How many deals
    #[arg(long, value_name = "N", default_value_t = 100_000_000, value_parser = value_parser!(u64).range(1..=MAX_DEALS))]
    deals: u64,
    #[command(flatten)]
    deck: Deck,
    /// The chance that a fair shuffle fails one test, half of it in each tail
    #[arg(long, value_name = "P", default_value_t = 0.001, value_parser = probability)]
    alpha: f64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn probability(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| 0.0 < *it && *it < 1.0).ok_or("it is a number between 0 and 1")
}

pub fn run(module: Module, command: &Command) -> Result<()> {
    let shuffle = module.shuffle()?;
    match command {
        Command::Deals { deals, deck, binary } => write(shuffle, *deals, &deck.in_order(), *binary),
        Command::Test(options) => test(shuffle, options),
    }
}

fn write(shuffle: Shuffle, deals: u64, deck: &[u8], binary: bool) -> Result<()> {
    let on_screen = io::stdout().is_terminal();
    ensure!(!(binary && on_screen), BadUsage("send --binary to a file or a pipe".into()));
    let progress = if on_screen { ProgressBar::hidden() } else { progress_bar(deals, "deals")? };
    let (mut out, mut deal) = (BufWriter::new(io::stdout().lock()), deck.to_vec());
    for _ in 0..deals {
        shuffle.deal(deck, &mut deal)?;
        if binary {
            out.write_all(&deal)?;
        } else {
            write!(out, "{}", deal[0])?;
            deal[1..].iter().try_for_each(|card| write!(out, " {card}"))?;
            writeln!(out)?;
        }
        progress.inc(1);
    }
    Ok(out.flush()?)
}

fn test(shuffle: Shuffle, options: &TestOptions) -> Result<()> {
    let TestOptions { deals, alpha, deck: Deck { cards }, .. } = *options;
    let fewest = MIN_DEALS_PER_CARD * u64::from(cards);
    ensure!(deals >= fewest, BadUsage(format!("{cards} cards need at least {fewest} deals")));
    let findings = count(shuffle, options)?.findings();
    let text = match options.json {
        true => {
            let test = |it: &Finding| {
                json!({
                    "test": it.test, "chi_square": it.chi_square, "freedom": it.freedom,
                    "p": it.p, "passed": it.passes(alpha),
                })
            };
            let tests: Vec<_> = findings.iter().map(test).collect();
            json!({ "deals": deals, "cards": cards, "alpha": alpha, "tests": tests }).to_string()
        }
        false => {
            let (deals, table) = (HumanCount(deals), table(&findings, alpha));
            format!(
                "{deals} deals of {cards} cards\n\n{table}\n\n\
                 A fair shuffle fails each test with a chance of {alpha}."
            )
        }
    };
    // A closed pipe counts as success, so it must not hide the verdict.
    let written = writeln!(io::stdout(), "{text}");
    let failed: Vec<_> = findings.iter().filter(|it| !it.passes(alpha)).map(|it| it.test).collect();
    ensure!(failed.is_empty(), "the shuffle failed: {}", failed.join(", "));
    Ok(written?)
}

fn count(shuffle: Shuffle, options: &TestOptions) -> Result<Counts> {
    let (deck, deals) = (options.deck.in_order(), options.deals);
    let (progress, taken) = (progress_bar(deals, "deals")?, AtomicU64::new(0));
    let work = || -> Result<Counts> {
        let (mut counts, mut deal) = (Counts::new(deck.len()), deck.clone());
        loop {
            let left = deals.saturating_sub(taken.fetch_add(DEALS_PER_BATCH, Relaxed));
            if left == 0 {
                return Ok(counts);
            }
            for _ in 0..left.min(DEALS_PER_BATCH) {
                shuffle.deal(&deck, &mut deal)?;
                counts.enter(&deal)?;
            }
            progress.inc(left.min(DEALS_PER_BATCH));
        }
    };
    let mut total = Counts::new(deck.len());
    for part in on_threads(options.threads, || work().inspect_err(|_| taken.store(deals, Relaxed)))?
    {
        total.add(&part?);
    }
    Ok(total)
}

fn table(findings: &[Finding], alpha: f64) -> String {
    let heading = ["Test", "χ²", "Degrees of freedom", "p", "Result"].map(String::from).to_vec();
    let row = |it: &Finding| {
        vec![
            it.test.to_owned(),
            format!("{:.1}", it.chi_square),
            it.freedom.to_string(),
            format!("{:.6}", it.p),
            if it.passes(alpha) { "pass" } else { "FAIL" }.to_owned(),
        ]
    };
    columns(&[heading].into_iter().chain(findings.iter().map(row)).collect::<Vec<_>>(), 1)
}
