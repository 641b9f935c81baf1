//! `tablectl export`: a round's record, or a page about it for one of its players.

mod complaint;

use crate::module::{Module, Records, Viewer};
use crate::output::{Output, note};
use crate::play::language::tr;
use crate::replay::only_round;
use crate::replay::round::Replay;
use crate::replay::story::Teller;
use crate::rounds::{Checks, Origin, Scan, Selection};
use anyhow::{Context, Result, ensure};
use clap::value_parser;
use complaint::Complaint;
use std::io::Write;
use std::path::PathBuf;
use tablesink::ffi::TS_MAX_CHAIRS;

#[derive(clap::Args)]
#[command(after_help = "A record shows every hand and balance. Send a player the page instead.")]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Write a page of the round as --user or --seat saw it, or with neither, as a spectator did
    #[arg(long)]
    html: bool,
    /// The chair that the page is for; chairs count from 0
    #[arg(long, requires = "html", conflicts_with = "user", value_name = "CHAIR", value_parser = value_parser!(u16).range(..i64::from(TS_MAX_CHAIRS)))]
    seat: Option<u16>,
    /// Put the seed on the page, from which every hand can be worked out [default: as the room's reveal_seed]
    #[arg(long, requires = "html")]
    reveal_seed: bool,
    /// Write to this file, since PowerShell's > garbles Chinese
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let mut scan = Scan::new(module.records()?, &options.selection)?;
    let outcome = export(module, options, &mut scan);
    scan.faults.or(outcome)
}

fn export(module: Module, options: &Options, scan: &mut Scan) -> Result<()> {
    let (selection, records) = (&options.selection, module.records()?);
    let (language, mut output) = (selection.language(), Output::new(options.out.as_deref())?);
    let no_match = scan.filter.no_match(&selection.zone(), language);
    if !options.html && selection.round.is_none() {
        match write_chain(records, scan, output.writer())? {
            0 => anyhow::bail!(no_match),
            1 => {}
            count => note(&tr!(
                language,
                "{count} 条记录已重新连成一条链，哈希因此改变；单独导出的记录保持原样",
                "the {count} records were chained anew, so their hashes changed; one alone keeps its own"
            )),
        }
        return output.finish();
    }
    let advice = "choose one with --round, from replay --list";
    let round = only_round(scan, Checks::Seals, advice)?.context(no_match)?;
    ensure!(round.fields.get("table").is_none(), "it is a save, whose round may still be in play");
    if !options.html {
        output.writer().write_all(&[&round.text[..], b"\n"].concat())?;
        return output.finish();
    }
    let chair = options.seat.or_else(|| round.chair_of(selection.user?));
    ensure!(chair.is_none_or(|it| round.seat(it).is_some()), "nobody played in that chair");
    if chair.is_none() {
        note(&tr!(
            language,
            "这是旁观者的视角；加上 --user 则是该玩家的视角",
            "the page is a spectator's view; add --user for a player's"
        ));
    }
    let audited = records.audit_alone(&mut records.auditor()?, &round.text);
    console::set_colors_enabled(false);
    let complaint = Complaint {
        replay: &Replay::of(&round, records, chair.map_or(Viewer::Spectator, Viewer::Seat)),
        teller: &Teller::new(module, selection)?,
        language,
        is_sound: audited.is_ok(),
        shows_seed: options.reveal_seed || round.fields["rules"]["reveal_seed"] == true,
    };
    output.writer().write_all(complaint.page().as_bytes())?;
    output.finish()?;
    audited.with_context(|| format!("{}: line {}", round.file, round.line))
}

/// Writes the matching records so that `verify` accepts them as one file, and counts them.
fn write_chain(records: Records, scan: &mut Scan, out: &mut dyn Write) -> Result<u64> {
    // Each is written when the next comes, since a lone record stays as it was.
    let (mut last, mut count) = (Vec::new(), 0);
    scan.each(&[Origin::Records], Checks::Seals, &mut |found| {
        ensure!(!found.round.is_save, "it is a save, whose round may still be in play");
        let mut line = found.record.unwrap_or_default().to_vec();
        if count == 1 {
            records.link(&mut last, b"")?;
        }
        if count > 0 {
            records.link(&mut line, &last)?;
            out.write_all(&[&last[..], b"\n"].concat())?;
        }
        (last, count) = (line, count + 1);
        Ok(())
    })?;
    if count > 0 {
        out.write_all(&[&last[..], b"\n"].concat())?;
    }
    Ok(count)
}
