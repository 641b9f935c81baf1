//! `tablectl report`: totals, and leads on cheats, from the ledger and the records.

mod cheats;
mod dashboard;
mod plot;
mod totals;

use crate::module::Module;
use crate::output::Output;
use crate::play::language::tr;
use crate::rounds::{Checks, Origin, Scan, Selection};
use crate::setup::BadUsage;
use anyhow::{Result, ensure};
use cheats::Leads;
use serde::Serialize;
use std::path::PathBuf;
use totals::{By, Totals};

#[derive(clap::Args)]
#[command(after_help = "A round that is in both the ledger and the records counts once. \
                        With --user, the totals are of that user's seat alone.")]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The rows of the table or the CSV. All but user can be joined, as in day,room
    #[arg(long, value_delimiter = ',', default_value = "day")]
    by: Vec<By>,
    /// Rank pairs who may collude, and users who beat the robots
    #[arg(long)]
    cheats: bool,
    /// How many leads of each kind to show, beside any further alarms
    #[arg(long, value_name = "N", default_value_t = 20, requires = "cheats")]
    top: u16,
    /// Print JSON, with the totals by day, room, game and user
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV for Excel: the totals, or with --cheats, the leads
    #[arg(long, group = "format")]
    csv: bool,
    /// Write one page with plots
    #[arg(long, group = "format")]
    html: bool,
    /// Write to this file, since PowerShell's > garbles Chinese
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    totals: totals::Json<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leads: Option<&'a Leads>,
    faults: Vec<String>,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let is_joined_user = options.by.len() > 1 && options.by.contains(&By::User);
    ensure!(
        !is_joined_user,
        BadUsage("--by user stands alone; for one user's days, add --user ID".into())
    );
    let mut scan = Scan::new(module.records()?, &options.selection)?;
    ensure!(
        !(options.cheats && scan.has_stream()),
        BadUsage("--cheats reads its files again, so it takes no stream".into())
    );
    let outcome = report(module, options, &mut scan);
    scan.faults.or(outcome)
}

fn report(module: Module, options: &Options, scan: &mut Scan) -> Result<()> {
    let (language, zone) = (options.selection.language(), options.selection.zone());
    let mut output = Output::new(options.out.as_deref())?;
    let mut totals = Totals::new(zone.clone(), options.selection.user);
    // Every room keeps a ledger, but records may be off or lost.
    scan.each(&[Origin::Ledger, Origin::Records], Checks::Chain, &mut |found| {
        ensure!(!found.round.is_save, "this is a saved table, not a finished round");
        totals.add(found.round);
        Ok(())
    })?;
    ensure!(!totals.is_empty(), scan.filter.no_match(&zone, language));
    let leads = options
        .cheats
        .then(|| Leads::find(module.records()?, scan, options.top.into()))
        .transpose()?;

    let (out, faults) = (output.writer(), scan.faults.lines());
    match &leads {
        _ if options.json => {
            let json = Json { totals: totals.to_json(), leads: leads.as_ref(), faults };
            writeln!(out, "{}", serde_json::to_string(&json)?)?;
        }
        _ if options.html => {
            out.write_all(dashboard::page(&totals, leads.as_ref(), &faults, language).as_bytes())?
        }
        Some(leads) if options.csv => leads.sheet(language).write_csv(out)?,
        None if options.csv => totals.sheet(&options.by, language).write_csv(out)?,
        _ => {
            let mut sheet = totals.sheet(&options.by, language);
            sheet.rows.extend(totals.sum_rows(&options.by, language));
            writeln!(out, "{}\n{}", totals.span(language), sheet.to_text())?;
            if let Some(leads) = &leads {
                writeln!(out, "\n{}", leads.to_text(language))?;
            }
            if !faults.is_empty() {
                writeln!(
                    out,
                    "{}",
                    tr!(
                        language,
                        "有文件损坏，合计可能不全。",
                        "Some files are damaged, so the totals may be short."
                    )
                )?;
            }
        }
    }
    output.finish()
}
