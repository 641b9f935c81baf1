//! `tablectl verify`: the module's audit of every line of a record file.

use crate::module::{Auditor, Module, Records};
use crate::record_file::{RawLine, RecordFile};
use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::HumanCount;
use serde_json::Value;
use std::io::{self, Write};
use std::path::PathBuf;

const HASH_DIGITS: usize = 64;

#[derive(clap::Args)]
pub struct Options {
    /// The record file, or - for standard input
    file: PathBuf,
    /// The hash that the last line must have. Only this catches lines dropped from the end
    #[arg(long, value_name = "HASH", value_parser = hash)]
    pin: Option<String>,
    /// Accept rounds after the pinned one, in a file that is still being written
    #[arg(long, requires = "pin")]
    growing: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn hash(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let is_hash = text.len() == HASH_DIGITS && text.bytes().all(|it| it.is_ascii_hexdigit());
    is_hash.then(|| text.to_ascii_lowercase()).ok_or("a hash is 64 hex digits")
}

/// What is known of a file beside the module's counts.
#[derive(Default)]
struct Chain {
    /// The line and the hash of the last sound record.
    last: Option<(u64, String)>,
    /// The line that has the pinned hash.
    pinned: Option<u64>,
    /// The file has one record, which may have been cut from anywhere.
    is_lone: bool,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let name = || options.file.display().to_string();
    let mut file = RecordFile::open(&options.file).with_context(name)?;
    let mut audit = Audit::new(module.records()?, options)?;
    let verdict = audit.read_file(&mut file);
    file.progress.finish_and_clear();

    let (mut counts, chain) = (audit.auditor.describe()?, audit.chain);
    counts["last_hash"] = chain.last.as_ref().map(|(_, hash)| hash.as_str()).into();
    let report = if options.json {
        counts["chain_checked"] = (!chain.is_lone).into();
        counts["error"] = verdict.as_ref().err().map(|cause| format!("{cause:#}")).into();
        Some(counts.to_string())
    } else {
        (counts["rounds"] != 0).then(|| in_words(&counts, &chain, verdict.is_ok(), options))
    };
    // A closed pipe counts as success, so it must not hide the verdict.
    let written = report.map_or(Ok(()), |report| writeln!(io::stdout(), "{report}"));
    verdict.with_context(name)?;
    Ok(written?)
}

struct Audit<'a> {
    records: Records,
    auditor: Auditor,
    options: &'a Options,
    chain: Chain,
}

impl<'a> Audit<'a> {
    fn new(records: Records, options: &'a Options) -> Result<Self> {
        Ok(Self { records, auditor: records.auditor()?, options, chain: Chain::default() })
    }

    fn read_file(&mut self, file: &mut RecordFile) -> Result<()> {
        let RawLine { number, bytes, is_ended } = file.next_line()?.context("the file is empty")?;
        // The next line takes the file's buffer.
        let kept = bytes.to_vec();
        let first = RawLine { number, bytes: &kept, is_ended };
        let second = file.next_line();
        self.chain.is_lone = matches!(second, Ok(None));
        self.read_line(&first)?;
        let mut next = second?;
        while let Some(line) = next {
            self.read_line(&line)?;
            next = file.next_line()?;
        }
        self.check_pin()
    }

    fn read_line(&mut self, line: &RawLine<'_>) -> Result<()> {
        self.audit_line(line).map_err(|cause| locate(line, &cause))?;
        // A sound line ends with its hash and `"}`.
        let digits = &line.bytes[line.bytes.len() - HASH_DIGITS - 2..][..HASH_DIGITS];
        let hash = str::from_utf8(digits)?;
        if self.options.pin.as_deref() == Some(hash) {
            self.chain.pinned = Some(line.number);
        }
        self.chain.last = Some((line.number, hash.to_owned()));
        Ok(())
    }

    fn audit_line(&mut self, line: &RawLine<'_>) -> Result<()> {
        ensure!(
            !line.bytes.contains(&b'\r'),
            "it has a carriage return (CR); lines end in LF or CRLF"
        );
        ensure!(
            line.is_ended || self.records.check_seal(line.bytes).is_ok(),
            "the last line is torn: it has {} bytes and no line end, as after a crash or a cut copy",
            line.bytes.len()
        );
        if self.chain.is_lone {
            // Linking checks the line's own hash, then seals the copy as a file's first line.
            let mut first = line.bytes.to_vec();
            self.records.link(&mut first, b"")?;
            return Ok(self.auditor.audit(&first)?);
        }
        Ok(self.auditor.audit(line.bytes)?)
    }

    fn check_pin(&self) -> Result<()> {
        match (self.chain.pinned, &self.chain.last) {
            (None, _) if self.options.pin.is_some() => bail!(
                "no line has the pinned hash: the end was cut off, the file was rewritten, \
                 or the hash is another file's"
            ),
            (Some(line), &Some((last, _))) if line != last && !self.options.growing => bail!(
                "the pinned hash is that of line {line}, and the file goes on to line {last}; \
                 if it is still being written, pass --growing"
            ),
            _ => Ok(()),
        }
    }
}

fn locate(line: &RawLine<'_>, cause: &anyhow::Error) -> anyhow::Error {
    let (number, cause) = (line.number, cause.to_string());
    match line.hex_field("round").filter(|round| !cause.contains(round)) {
        Some(round) => anyhow!("line {number}: round {round}: {cause}"),
        None => anyhow!("line {number}: {cause}"),
    }
}

fn in_words(audit: &Value, chain: &Chain, has_passed: bool, options: &Options) -> String {
    let count = |key: &str| audit[key].as_u64().unwrap_or(0);
    let text = |key: &str| audit[key].as_str().unwrap_or("?");
    let rounds = match count("rounds") {
        1 => "1 round".to_owned(),
        rounds => format!("{} rounds", HumanCount(rounds)),
    };
    let mut lines = vec![match has_passed {
        true if chain.is_lone => format!(
            "{rounds} verified: the deal, the moves and the scores. \
             Its place in the chain was not checked."
        ),
        true => format!("{rounds} verified: the chain, the deals, the moves and the scores."),
        false => format!("The file FAILED. Up to the fault, {rounds} verified."),
    }];
    let remarks = [
        ("promised", "Dealt from the seed that the round before had promised"),
        ("unpromised", "With no earlier promise in this file, as a table's first round is"),
        ("promises_broken", "WARNING, played in place of the round that was promised"),
        (
            "seeds_chosen",
            "WARNING, dealt from a seed that the host chose, as tests and simulations do",
        ),
        ("with_entropy", "With entropy from a player"),
        ("voided", "Void, with no score moved"),
    ];
    for (key, remark) in remarks.into_iter().filter(|(key, _)| count(key) > 0) {
        let mut line = format!("  {remark}: {}", HumanCount(count(key)));
        if key == "promises_broken" {
            line += &format!(", first in round {}", text("first_broken_promise"));
        }
        lines.push(line);
    }
    match chain.pinned.filter(|_| has_passed) {
        Some(line) if options.growing => lines.push(format!("Line {line} has the pinned hash.")),
        Some(_) => lines.push("The file ends at the pinned hash.".to_owned()),
        None => {}
    }
    let label = if has_passed { "Last hash" } else { "Last sound hash" };
    lines.push(format!("{label}: {}", text("last_hash")));
    lines.join("\n")
}

#[test]
fn every_changed_byte_is_caught_on_its_line() {
    use crate::frame::Frame;
    use crate::module::{Level, Room, Table, Terms};

    let module = Module::find().unwrap();
    let records = module.records().unwrap();
    let room = Room::open(module, br#"{"game":"tenhalf"}"#, Terms::default()).unwrap();
    let mut frame = Frame::new(vec![Some(Level::Easy)], 1000);
    frame.records = Some(Vec::new());
    let mut table = Table::new(&room, frame).unwrap();
    for round in 0..2 {
        table.start_round(None, round).unwrap();
        while table.host().playing {
            table.skip_to_timer().unwrap();
        }
    }
    let [first, mut second] = table.host().records.take().unwrap().try_into().unwrap();
    records.link(&mut second, &first).unwrap();
    let sound = [&first[..], b"\n", &second, b"\n"].concat();

    let options = Options { file: PathBuf::new(), pin: None, growing: false, json: false };
    let verify = |bytes: Vec<u8>| {
        let mut file = RecordFile::new(io::Cursor::new(bytes), indicatif::ProgressBar::hidden());
        Audit::new(records, &options).unwrap().read_file(&mut file)
    };
    let cut_out = [&second[..], b"\n"].concat();
    for (sound, first_end) in [(sound, first.len()), (cut_out, second.len())] {
        verify(sound.clone()).unwrap();
        // The second flip changes a letter's case, which a lax reader of hex would miss.
        for (index, flip) in (0..sound.len()).flat_map(|index| [(index, 1), (index, 0x20)]) {
            let mut bytes = sound.clone();
            bytes[index] ^= flip;
            let cause = format!("{:#}", verify(bytes).unwrap_err());
            let line = 1 + usize::from(index > first_end);
            assert!(cause.starts_with(&format!("line {line}: ")), "{index}: {cause}");
        }
    }
}
