//! The checks themselves. Each returns the first fault that it meets.

mod leavers;
mod loading;
mod money;
mod moves;
mod packets;
mod reentry;
mod structs;
mod timeouts;

use super::sitting::Subject;
use super::{Job, Target, Verdict};
use crate::module::probe::while_loaded;
use anyhow::Result;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Check {
    /// The entry, the table of functions and the description
    Load,
    /// Good and bad rules, and what a room reports
    Rooms,
    /// Loading, playing and unloading, several times
    Unload,
    /// Short, long and null structs
    Structs,
    /// The moves that a client lists
    Moves,
    /// A round between robots
    Robots,
    /// Damaged, oversized and forged packets
    Packets,
    /// Calls from inside callbacks
    Reentry,
    /// Silent players, and early and stale timers
    Timeouts,
    /// Leaving and dismissal
    Leavers,
    /// The books of a score room
    Balance,
    /// The books of a gold room
    Gold,
}

impl Check {
    /// Whether it runs on each of a game's wires, or on the first alone.
    pub fn is_for_each_wire(self) -> bool {
        !matches!(self, Self::Unload | Self::Structs)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(clap::ValueEnum::to_possible_value(self).ok_or(fmt::Error)?.get_name())
    }
}

/// Why a check does not apply.
#[derive(Debug)]
struct Skip(String);

impl fmt::Display for Skip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Skip {}

/// Runs a check in this process. `load` also lists what there is to check.
pub fn run(job: &Job<'_>) -> (Verdict, Vec<Target>) {
    match try_run(job) {
        Ok(targets) => (Verdict::Passed, targets),
        Err(fault) => match fault.downcast::<Skip>() {
            Ok(Skip(why)) => (Verdict::Skipped(why), Vec::new()),
            Err(fault) => (Verdict::Failed(format!("{fault:#}")), Vec::new()),
        },
    }
}

fn try_run(job: &Job<'_>) -> Result<Vec<Target>> {
    let ((underlay, rules), seed) = (&job.rules()?, job.options.seed);
    let on_subject = |trial: &dyn Fn(Subject<'_>) -> Result<()>| {
        while_loaded(job.module, |module| trial(Subject { module, underlay, rules, seed }))
    };
    match job.check {
        Check::Load => {
            let files = (!job.options.paths().is_empty()).then_some((underlay, &rules[..]));
            return while_loaded(job.module, |module| loading::load(module, files));
        }
        Check::Unload => loading::unload(job.module, underlay, rules, seed),
        Check::Rooms => on_subject(&|subject| loading::rooms(subject, job.target)),
        Check::Structs => on_subject(&structs::check),
        Check::Moves => on_subject(&moves::listed),
        Check::Robots => on_subject(&moves::robots),
        Check::Packets => on_subject(&packets::check),
        Check::Reentry => on_subject(&reentry::check),
        Check::Timeouts => on_subject(&timeouts::check),
        Check::Leavers => on_subject(&leavers::check),
        Check::Balance => on_subject(&money::score_room),
        Check::Gold => on_subject(&money::gold_room),
    }?;
    Ok(Vec::new())
}
