//! `tablectl check`: holds any module to the promises of the header.

mod bench;
mod child;
mod ledger;
mod report;
mod sitting;
mod trials;

use crate::module::probe::trace::{self, Note};
use crate::module::{Module, Underlay};
use crate::room_files::RoomPaths;
use crate::setup::BadUsage;
use anyhow::{Context, Result, bail, ensure};
use clap::{ValueEnum, value_parser};
use report::Report;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use trials::Check;

const DEFAULT_TIMEOUT: u32 = 10;

#[derive(clap::Args)]
pub struct Options {
    /// The module to check [default: as --module]
    #[arg(value_name = "MODULE")]
    file: Option<PathBuf>,
    /// Run only these checks, such as packets,leavers
    #[arg(long, value_name = "CHECKS", value_delimiter = ',')]
    only: Vec<Check>,
    /// Check only this game [default: each that the module describes]
    #[arg(long)]
    game: Option<String>,
    /// Check only this wire [default: each]
    #[arg(long)]
    wire: Option<String>,
    /// Check the room of this rules file, in place of each game's defaults
    #[arg(long, value_name = "FILE", conflicts_with = "wire")]
    rules: Option<PathBuf>,
    /// Check the wire that this layout file makes [default: the one beside the rules file]
    #[arg(long, value_name = "FILE", conflicts_with = "wire")]
    layout: Option<PathBuf>,
    /// Fixes the deals, moves and packets
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// A call that takes longer has hung
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT, value_parser = value_parser!(u32).range(1..=3600))]
    timeout: u32,
    /// Use no child process and no time limit, for a debugger or valgrind
    #[arg(long)]
    in_process: bool,
    /// Run one check, and report to the parent
    #[arg(long, hide = true, requires = "only")]
    child: bool,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Target {
    game: String,
    wire: String,
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.game, self.wire)
    }
}

#[derive(Serialize, Deserialize)]
enum Verdict {
    Passed,
    Failed(String),
    Crashed(String),
    Hung(String),
    Skipped(String),
}

/// One check of one game and wire.
struct Job<'a> {
    options: &'a Options,
    module: &'a Path,
    check: Check,
    target: Option<&'a Target>,
}

impl Job<'_> {
    /// What makes tablectl run this job alone.
    fn arguments(&self) -> Vec<OsString> {
        let Options { game, seed, timeout, .. } = self.options;
        let mut words = vec!["check".into(), self.module.into()];
        // Joined by `=`, a value may start with a dash.
        let mut add = |name: &str, value: OsString| {
            words.push([format!("--{name}=").into(), value].into_iter().collect());
        };
        add("only", self.check.to_string().into());
        let paths = self.options.paths();
        if !paths.is_empty() {
            for (name, file) in [("rules", paths.rules), ("layout", paths.layout)] {
                file.inspect(|it| add(name, std::path::absolute(it).unwrap_or(it.into()).into()));
            }
            game.iter().for_each(|game| add("game", game.into()));
        } else if let Some(Target { game, wire }) = self.target {
            add("game", game.into());
            add("wire", wire.into());
        }
        add("seed", seed.to_string().into());
        if *timeout != DEFAULT_TIMEOUT {
            add("timeout", timeout.to_string().into());
        }
        words
    }

    /// What opens the job's room.
    fn rules(&self) -> Result<(Underlay, Vec<u8>)> {
        let paths = self.options.paths();
        if paths.is_empty() {
            return Ok((Underlay::default(), serde_json::to_vec(&self.target)?));
        }
        for file in paths.rules.iter().chain(&paths.layout) {
            let name = file.display();
            let is_plain = file.metadata().with_context(|| name.to_string())?.is_file();
            ensure!(is_plain, "{name}: it must be a plain file, since each check reads it");
        }
        let files = paths.read(self.options.game.as_deref(), None)?;
        Ok((files.underlay, files.rules))
    }

    fn run(&self) -> Result<child::Outcome> {
        if self.options.in_process { Ok(trials::run(self)) } else { child::run(self) }
    }
}

/// `named` is the value of `--module`.
pub fn run(named: Option<&Path>, options: &Options) -> Result<()> {
    let ending = options.file.as_deref().and_then(Path::extension);
    ensure!(
        !ending.is_some_and(|it| it.eq_ignore_ascii_case("json")),
        BadUsage("MODULE is a library. Give a room's file as --rules or --layout".into())
    );
    let module = &match (options.file.as_deref(), named) {
        (Some(_), Some(_)) => bail!(BadUsage("give either MODULE or --module, not both".into())),
        (Some(file), None) | (None, Some(file)) => std::path::absolute(file)?,
        (None, None) => Module::default_path()?,
    };
    ensure!(module.is_file(), "there is no module at {}", module.display());
    let job = |check, target| Job { options, module, check, target };
    if options.child {
        let target = options.game.clone().zip(options.wire.clone());
        let target = target.map(|(game, wire)| Target { game, wire });
        trace::start();
        trace::tell(&Note::Done(trials::run(&job(options.only[0], target.as_ref()))));
        return Ok(());
    }

    let load = job(Check::Load, None);
    // A file that cannot be read is no fault of the module.
    load.rules()?;
    let (verdict, described) = load.run()?;
    let is_loaded = matches!(verdict, Verdict::Passed);
    let targets = if is_loaded { options.choose(&described)? } else { Vec::new() };
    let mut report = Report::default();
    report.add(&load, &verdict);
    let checks = || {
        let all = Check::value_variants().iter().copied().filter(|&check| check != Check::Load);
        all.filter(|check| options.only.is_empty() || options.only.contains(check))
    };
    for check in checks().filter(|_| !is_loaded) {
        report.add(&job(check, None), &Verdict::Skipped("the module did not pass `load`".into()));
    }
    for (index, &target) in targets.iter().enumerate() {
        let is_first = targets[..index].iter().all(|earlier| earlier.game != target.game);
        for check in checks().filter(|check| is_first || check.is_for_each_wire()) {
            let job = job(check, Some(target));
            report.add(&job, &job.run()?.0);
        }
    }
    report.finish()
}

impl Options {
    fn paths(&self) -> RoomPaths {
        RoomPaths::new(self.rules.as_deref(), self.layout.as_deref())
    }

    fn choose<'a>(&self, described: &'a [Target]) -> Result<Vec<&'a Target>> {
        let allows = |asked: &Option<String>, name| asked.as_ref().is_none_or(|it| it == name);
        let is_chosen =
            |it: &&'a Target| allows(&self.game, &it.game) && allows(&self.wire, &it.wire);
        let chosen: Vec<&Target> = described.iter().filter(is_chosen).collect();
        let all = described.iter().map(Target::to_string).collect::<Vec<_>>().join(", ");
        ensure!(!chosen.is_empty(), "the module has no such game and wire; it has {all}");
        Ok(chosen)
    }
}
