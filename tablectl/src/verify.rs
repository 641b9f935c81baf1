//! `tablectl verify`: the module's audit of every line of a record file.

use crate::module::{Auditor, Module};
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

pub fn run(module: Module, options: &Options) -> Result<()> {
    let name = || options.file.display().to_string();
    let mut file = RecordFile::open(&options.file).with_context(name)?;
    let mut auditor = module.records()?.auditor()?;
    let verdict = audit_lines(&mut file, &mut auditor, options);
    file.progress.finish_and_clear();

    let mut audit = auditor.describe()?;
    let report = if options.json {
        audit["error"] = verdict.as_ref().err().map(|cause| format!("{cause:#}")).into();
        Some(audit.to_string())
    } else {
        (audit["rounds"] != 0).then(|| in_words(&audit, verdict.as_ref().ok(), options))
    };
    // A closed pipe counts as success, so it must not hide the verdict.
    let written = report.map_or(Ok(()), |report| writeln!(io::stdout(), "{report}"));
    verdict.with_context(name)?;
    Ok(written?)
}

/// Gives the line that has the pinned hash.
fn audit_lines(
    file: &mut RecordFile,
    auditor: &mut Auditor,
    options: &Options,
) -> Result<Option<u64>> {
    let pinned_end = options.pin.as_ref().map(|hash| format!("\"hash\":\"{hash}\"}}"));
    let mut pinned = None;
    while let Some(line) = file.next_line()? {
        audit_line(&line, auditor).map_err(|cause| locate(&line, &cause))?;
        if pinned_end.as_ref().is_some_and(|end| line.bytes.ends_with(end.as_bytes())) {
            pinned = Some(line.number);
        }
    }
    let last = file.number;
    ensure!(last > 0, "the file is empty");
    match pinned {
        None if options.pin.is_some() => bail!(
            "no line has the pinned hash: the end was cut off, the file was rewritten, \
             or the hash is another file's"
        ),
        Some(line) if line != last && !options.growing => bail!(
            "the pinned hash is that of line {line}, and the file goes on to line {last}; \
             if it is still being written, pass --growing"
        ),
        _ => Ok(pinned),
    }
}

fn audit_line(line: &RawLine<'_>, auditor: &mut Auditor) -> Result<()> {
    line.check_untouched()?;
    ensure!(
        line.is_ended,
        "the last line is torn: it has {} bytes and no line end, as after a crash or a cut copy",
        line.bytes.len()
    );
    Ok(auditor.audit(line.bytes)?)
}

fn locate(line: &RawLine<'_>, cause: &anyhow::Error) -> anyhow::Error {
    let (number, cause) = (line.number, cause.to_string());
    match line.hex_field("round").filter(|round| !cause.contains(round)) {
        Some(round) => anyhow!("line {number}: round {round}: {cause}"),
        None => anyhow!("line {number}: {cause}"),
    }
}

/// `passed` is there for a sound file, with the line of its pinned hash.
fn in_words(audit: &Value, passed: Option<&Option<u64>>, options: &Options) -> String {
    let count = |key: &str| audit[key].as_u64().unwrap_or(0);
    let text = |key: &str| audit[key].as_str().unwrap_or("?");
    let rounds = match count("rounds") {
        1 => "1 round".to_owned(),
        rounds => format!("{} rounds", HumanCount(rounds)),
    };
    let mut lines = vec![match passed {
        Some(_) => format!("{rounds} verified: the chain, the deals, the moves and the scores."),
        None => format!("The file FAILED. Up to the fault, {rounds} verified."),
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
    match passed {
        Some(Some(line)) if options.growing => {
            lines.push(format!("Line {line} has the pinned hash."))
        }
        Some(Some(_)) => lines.push("The file ends at the pinned hash.".to_owned()),
        _ => {}
    }
    let label = if passed.is_some() { "Last hash" } else { "Last sound hash" };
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
        audit_lines(&mut file, &mut records.auditor().unwrap(), &options)
    };
    verify(sound.clone()).unwrap();
    // The second flip changes a letter's case, which a lax reader of hex would miss.
    for (index, flip) in (0..sound.len()).flat_map(|index| [(index, 1), (index, 0x20)]) {
        let mut bytes = sound.clone();
        bytes[index] ^= flip;
        let (cause, line) = (verify(bytes).unwrap_err(), 1 + usize::from(index > first.len()));
        assert!(format!("{cause:#}").starts_with(&format!("line {line}: ")), "{index}: {cause:#}");
    }
}
