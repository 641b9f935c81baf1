//! Long runs: their threads and their progress bar.

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::thread;

/// A bar on standard error, if that is a terminal. It is wiped when it is dropped.
pub fn progress_bar(total: u64, unit: &str) -> Result<ProgressBar> {
    bar(total, &format!("{{human_pos}}/{{human_len}} {unit}"))
}

pub fn byte_bar(total: u64) -> Result<ProgressBar> {
    bar(total, "{bytes}/{total_bytes}")
}

fn bar(total: u64, count: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {count}, {{eta}} left"))?;
    Ok(ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Runs `work` once on each thread. By default there is one for each core.
pub fn on_threads<T: Send>(threads: Option<u16>, work: impl Fn() -> T + Sync) -> Result<Vec<T>> {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = threads.map_or_else(cores, usize::from);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(&work)).collect();
        workers.into_iter().map(|it| it.join().map_err(|_| anyhow!("a thread failed"))).collect()
    })
}
