//! One reading of the files, which meets each wanted round once.

use super::brief::{Brief, RoundId};
use super::coverage::Coverage;
use super::faults::Faults;
use super::filter::{Filter, Selection};
use super::reader::{LedgerReader, RecordReader};
use super::seal::Seal;
use super::sources::Source;
use crate::module::Records;
use crate::play::is_sitting;
use crate::progress::byte_bar;
use crate::record_file::{RawLine, RecordFile};
use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::ProgressBar;
use std::collections::HashMap;
use std::io;

/// A file beside the rooms' own that is no larger may hold rounds exported from them.
const MOST_EXPORT_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Records,
    Ledger,
}

/// What is asked of records, beyond being readable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checks {
    None,
    /// Each wanted line matches its hash.
    Seals,
    /// And no line is missing.
    Chain,
}

pub struct Found<'a> {
    pub round: &'a Brief,
    pub file: &'a str,
    /// From 1. A ledger's round that has no end has 0.
    pub line: u64,
    /// None for a round from the ledger.
    pub record: Option<&'a [u8]>,
}

/// An error of the system's ends the reading. Any other is a fault of the round's line.
type Visit<'v> = &'v mut dyn FnMut(Found<'_>) -> Result<()>;

pub struct Scan {
    records: Records,
    pub filter: Filter,
    sources: Vec<Source>,
    pub faults: Faults,
    /// Read only the lines of this number.
    pub line: Option<u64>,
    pub progress: ProgressBar,
}

impl Scan {
    pub fn new(records: Records, selection: &Selection) -> Result<Self> {
        let (filter, mut faults) = (selection.filter()?, Faults::default());
        let mut sources = Source::find(&selection.paths, &mut faults)?;
        sources.retain(|it| filter.may_want_file(it));
        Ok(Self { records, filter, sources, faults, line: None, progress: byte_bar(0)? })
    }

    pub fn file_count(&self, origin: Origin) -> usize {
        self.sources.iter().filter(|it| is_of(it, origin)).count()
    }

    pub fn has_stream(&self) -> bool {
        self.sources.iter().any(Source::is_stream)
    }

    /// Reads each of `origins` in turn. A later one gives only the times that the first lacks.
    pub fn each(&mut self, origins: &[Origin], checks: Checks, visit: Visit<'_>) -> Result<()> {
        let is_read = |source: &&Source| origins.iter().any(|&it| is_of(source, it));
        self.progress.reset();
        self.progress.set_length(self.sources.iter().filter(is_read).map(|it| it.size).sum());
        let has_both = origins.iter().filter(|&&it| self.file_count(it) > 0).count() > 1;
        let mut earlier = Coverage::default();
        for (turn, &origin) in origins.iter().enumerate() {
            let mut pass = Pass {
                module: self.records,
                filter: &self.filter,
                faults: &mut self.faults,
                line: self.line,
                checks,
                covered: (has_both && turn == 0).then(Coverage::default),
                earlier: &earlier,
                exported: HashMap::new(),
                lines_read: HashMap::new(),
                records: RecordReader::new(),
                ledger: LedgerReader::default(),
                visit,
            };
            let sources: Vec<_> = self.sources.iter().filter(|it| is_of(it, origin)).collect();
            let read = pass.read_all(&sources, origin, &self.progress);
            let covered = pass.covered;
            read.inspect_err(|_| self.progress.finish_and_clear())?;
            earlier = covered.unwrap_or_default();
        }
        self.progress.finish_and_clear();
        Ok(())
    }
}

fn is_of(source: &Source, origin: Origin) -> bool {
    source.head().is_ledger == (origin == Origin::Ledger)
}

/// The reading of one origin's files.
struct Pass<'a> {
    module: Records,
    filter: &'a Filter,
    faults: &'a mut Faults,
    line: Option<u64>,
    checks: Checks,
    /// What this pass has met, if another follows.
    covered: Option<Coverage>,
    earlier: &'a Coverage,
    /// Rounds in small files of other names, and whether each has been met.
    exported: HashMap<RoundId, bool>,
    /// By a file's first line, since packing a file often leaves the original beside it.
    lines_read: HashMap<[u8; 32], u64>,
    records: RecordReader,
    ledger: LedgerReader,
    visit: Visit<'a>,
}

impl Pass<'_> {
    fn read_all(
        &mut self,
        sources: &[&Source],
        origin: Origin,
        progress: &ProgressBar,
    ) -> Result<()> {
        if origin == Origin::Records && sources.iter().any(|it| it.day.is_some()) {
            let may_be_export =
                |it: &&&Source| it.day.is_none() && !it.is_stream() && it.size <= MOST_EXPORT_BYTES;
            sources.iter().filter(may_be_export).for_each(|it| self.note_exported(it));
        }
        for (index, source) in sources.iter().enumerate() {
            let mut stopped = Ok(());
            let read =
                source.read(progress, |file| self.read_file(index, source, file, &mut stopped));
            stopped?;
            if let Err(cause) = read {
                self.faults.add(&source.name, cause);
            }
        }
        let file = sources.last().map_or("", |it| &it.name);
        for round in std::mem::take(&mut self.ledger).unfinished() {
            if self.is_wanted(&round) {
                (self.visit)(Found { round: &round, file, line: 0, record: None })?;
            }
        }
        Ok(())
    }

    /// Its faults are met when it is read again.
    fn note_exported(&mut self, source: &Source) {
        _ = source.read(&ProgressBar::hidden(), |file| {
            while let Some(line) = file.next_line()? {
                self.exported.insert(self.records.read(line.tidied(), None)?.id, false);
            }
            Ok(())
        });
    }

    fn read_file(
        &mut self,
        index: usize,
        source: &Source,
        file: &mut RecordFile<'_>,
        stopped: &mut Result<()>,
    ) -> Result<()> {
        let head = source.head();
        let read_in_a_copy =
            head.digest.and_then(|it| self.lines_read.get(&it).copied()).unwrap_or(0);
        let (mut chain, mut count) = (Chain::default(), 0);
        let mut read_lines = || {
            while let Some(line) = file.next_line()? {
                count += 1;
                if self.checks == Checks::Chain
                    && !head.is_ledger
                    && let Some(fault) = chain.fault_at(&line)
                {
                    self.faults.add(&source.name, fault);
                }
                if count <= read_in_a_copy {
                    continue;
                }
                match self.read_line(index, source, &line) {
                    Ok(()) => {}
                    Err(cause) if cause.is::<io::Error>() => {
                        *stopped = Err(cause);
                        break;
                    }
                    Err(cause) => self
                        .faults
                        .add(&source.name, cause.context(format!("line {}", line.number))),
                }
            }
            ensure!(count > 0, "the file is empty");
            Ok(())
        };
        let read = read_lines();
        self.lines_read.extend(head.digest.map(|it| (it, count.max(read_in_a_copy))));
        read
    }

    fn read_line(&mut self, index: usize, source: &Source, line: &RawLine<'_>) -> Result<()> {
        if self.line.is_some_and(|it| it != line.number) {
            return Ok(());
        }
        let is_ledger = source.head().is_ledger;
        let round = match is_ledger {
            true => self.ledger.read(line.tidied()),
            false => self.read_record(source, line),
        };
        let Some(round) = round.map_err(|cause| explain(line, cause))? else { return Ok(()) };
        if let Some(covered) = &mut self.covered
            && (source.day.is_some() || !self.exported.contains_key(&round.id))
        {
            covered.add(index, &round);
        }
        if !self.is_wanted(&round) {
            return Ok(());
        }
        let record = (!is_ledger).then(|| line.tidied());
        if let Some(text) = record.filter(|_| self.checks >= Checks::Seals)
            && !(text.starts_with(b"{\"format\":1,")
                && Seal::of(text).is_some_and(|it| it.holds(text)))
        {
            self.module.check_seal(text).map_err(|cause| explain(line, cause.into()))?;
        }
        if self.exported.get_mut(&round.id).is_some_and(|is_met| std::mem::replace(is_met, true)) {
            return Ok(());
        }
        (self.visit)(Found { round: &round, file: &source.name, line: line.number, record })
    }

    /// None for a line that is surely not wanted.
    fn read_record(&mut self, source: &Source, line: &RawLine<'_>) -> Result<Option<Brief>> {
        let text = line.tidied();
        if !text.starts_with(b"{\"format\":") {
            let fields = serde_json::from_slice(text).ok().context("it is not JSON")?;
            ensure!(is_sitting(&fields), "this is no record: it must begin with {{\"format\":");
            return Ok(None);
        }
        let looks_whole = Seal::of(text).is_some();
        if looks_whole && self.covered.is_none() && !self.filter.may_want_record(text) {
            return Ok(None);
        }
        ensure!(
            looks_whole && memchr::memchr(b'\r', text).is_none(),
            "the record is cut short or damaged: it does not end with its hashes"
        );
        match self.records.read(text, source.day.as_ref().map(|it| it.room)) {
            Ok(round) => Ok(Some(round)),
            // The module knows a newer format from damage.
            Err(cause) => {
                bail!(self.module.check_seal(text).map_or_else(anyhow::Error::from, |()| cause))
            }
        }
    }

    fn is_wanted(&self, round: &Brief) -> bool {
        self.filter.wants(round) && !self.earlier.has(round)
    }
}

fn explain(line: &RawLine<'_>, cause: anyhow::Error) -> anyhow::Error {
    match line {
        _ if line.tidied().contains(&b'\r') => {
            anyhow!("it has a carriage return (CR); lines end in LF or CRLF")
        }
        RawLine { is_ended: false, .. } if !line.tidied().ends_with(b"}") => {
            anyhow!("the last line is torn")
        }
        _ => cause,
    }
}

/// Follows a file's hashes as they are written.
#[derive(Default)]
struct Chain {
    last: Option<Seal>,
    /// A first line that follows another is at fault only if it is not alone.
    headless_line: Option<u64>,
    has_begun: bool,
}

impl Chain {
    fn fault_at(&mut self, line: &RawLine<'_>) -> Option<String> {
        let seal = Seal::of(line.tidied());
        let last = std::mem::replace(&mut self.last, seal);
        if !std::mem::replace(&mut self.has_begun, true) {
            self.headless_line = (seal?.previous != Seal::NO_LINE).then_some(line.number);
            return None;
        }
        if let Some(first) = self.headless_line.take() {
            return Some(format!("line {first}: the start of the file is missing"));
        }
        let cause = "it does not follow the line before it: a line was dropped, added or moved";
        (seal?.previous != last?.hash).then(|| format!("line {}: {cause}", line.number))
    }
}
