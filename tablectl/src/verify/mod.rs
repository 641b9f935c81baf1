//! `tablectl verify`: the module's audit of every line of some record files.

mod audit;
mod days;
mod words;

use crate::module::Module;
use crate::play::language::tr;
use crate::progress::byte_bar;
use crate::rounds::{Checks, Faults, Origin, Scan, Selection, Source};
use crate::setup::BadUsage;
use anyhow::{Result, ensure};
use audit::{Audit, Pin, Verdict};
use days::Days;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{self, Write};

/// The module's counts, which add up over files.
const COUNTS: [&str; 7] = [
    "rounds",
    "voided",
    "seeds_chosen",
    "with_entropy",
    "promised",
    "unpromised",
    "promises_broken",
];

#[derive(clap::Args)]
#[command(after_help = "With a filter, each file that has a matching round is verified whole.")]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The hash that the file's last line must have. Only this catches lines dropped from the newest day's end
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
    let is_hash = text.len() == 64 && text.bytes().all(|it| it.is_ascii_hexdigit());
    is_hash.then(|| text.to_ascii_lowercase()).ok_or("a hash is 64 hex digits")
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let (selection, mut faults) = (&options.selection, Faults::default());
    let language = selection.language();
    let matching = matching_files(module, selection)?;
    let mut all = Source::find(&selection.paths, &mut faults)?;
    all.retain(|it| !it.head().is_ledger);
    let chosen: Vec<_> = all
        .iter()
        .filter(|it| matching.as_ref().is_none_or(|names| names.contains(&it.name)))
        .collect();
    if chosen.is_empty() {
        let cause = match matching {
            Some(_) => selection.filter()?.no_match(&selection.zone(), language).0,
            None => tr!(
                language,
                "没有记录文件；账本请用 report 核对",
                "there is no record file; report checks a ledger"
            ),
        };
        return faults.or(Err(anyhow::Error::msg(cause)));
    }
    ensure!(options.pin.is_none() || chosen.len() == 1, BadUsage("--pin is for one file".into()));

    let progress = byte_bar(chosen.iter().map(|it| it.size).sum())?;
    let (mut days, mut verdicts) = (Days::new(&chosen), Vec::new());
    for source in &chosen {
        let pin = options.pin.as_deref().map(|hash| Pin { hash, may_grow: options.growing });
        let mut audit = Audit::new(module.records()?, pin)?;
        let read =
            source.read(&progress, |file| audit.read_file(file, &mut |hash| days.note_hash(hash)));
        let verdict = audit.verdict(&source.name, read)?;
        match &verdict.error {
            Some(cause) => faults.add(&source.name, cause),
            None => days.note_sound(source),
        }
        verdicts.push(verdict);
    }
    progress.finish_and_clear();
    let gaps = days.gaps(&all, language);
    gaps.iter().for_each(|(file, cause)| faults.add(file, cause));

    let report = match &verdicts[..] {
        [only] if options.json && faults.count() == usize::from(only.error.is_some()) => {
            Some(only.to_json().to_string())
        }
        [only] if !options.json && faults.count() == usize::from(only.error.is_some()) => {
            (only.counts["rounds"] != 0).then(|| words::one_file(only, options.growing, language))
        }
        _ if options.json => Some(together(&verdicts, &faults).to_string()),
        _ => Some(words::many_files(&verdicts, &together(&verdicts, &faults), language)),
    };
    faults.or(report.map_or(Ok(()), |report| Ok(writeln!(io::stdout(), "{report}")?)))
}

/// None if every file is asked for. A file that cannot be searched may have a matching round.
fn matching_files(module: Module, selection: &Selection) -> Result<Option<BTreeSet<String>>> {
    if !selection.filter()?.is_set()
        || selection.paths.iter().any(|it| !it.is_file() && !it.is_dir())
    {
        return Ok(None);
    }
    let (mut scan, mut names) = (Scan::new(module.records()?, selection)?, BTreeSet::new());
    scan.each(&[Origin::Records], Checks::None, &mut |found| {
        names.insert(found.file.to_owned());
        Ok(())
    })?;
    names.extend(scan.faults.files().map(str::to_owned));
    Ok(Some(names))
}

/// The keys that one file has, and `files`.
fn together(verdicts: &[Verdict], faults: &Faults) -> Value {
    let mut counts = verdicts.iter().map(|it| &it.counts["first_broken_promise"]);
    let mut all = json!({
        "first_broken_promise": counts.find(|it| !it.is_null()),
        "last_hash": null,
        "chain_checked": verdicts.iter().all(|it| !it.is_lone),
        "error": (faults.count() > 0).then(|| faults.lines().join("\n")),
        "files": verdicts.iter().map(Verdict::to_json).collect::<Vec<_>>(),
    });
    for key in COUNTS {
        all[key] = verdicts.iter().filter_map(|it| it.counts[key].as_u64()).sum::<u64>().into();
    }
    all
}
