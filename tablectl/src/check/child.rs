//! Runs one check in a process of its own, and says how that process ended.

use super::{Job, Target, Verdict};
use crate::lines::{Line, read_line};
use crate::module::probe::trace::{MARK, Note};
use anyhow::{Context, Result};
use std::io::{self, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

const MAX_LINE_BYTES: usize = 1 << 20;
/// A whole check may take this many times the limit of one call.
const CALLS_PER_CHECK: u32 = 30;
const POLL: Duration = Duration::from_millis(2);

pub type Outcome = (Verdict, Vec<Target>);

enum Heard {
    Note(Note<Outcome>),
    /// A line that the module printed.
    Output(String),
}

/// The last that is known of a child.
#[derive(Default)]
struct Progress {
    trying: String,
    inside: String,
    output: String,
    outcome: Option<Outcome>,
}

impl Progress {
    fn explain(&self, what: &str) -> String {
        let Self { trying, inside, output, .. } = self;
        let part = |before: &str, text: &str, after: &str| match text {
            "" => String::new(),
            _ => format!("{before}{text}{after}"),
        };
        let printed = part("; it last printed: ", output, "");
        format!("{}{what}{}{printed}", part("", trying, ": "), part(" in ", inside, ""))
    }
}

pub fn run(job: &Job<'_>) -> Result<Outcome> {
    let (reader, writer) = io::pipe()?;
    let mut child = Command::new(std::env::current_exe()?)
        .args(job.arguments())
        .arg("--child")
        // With this, glibc spoils freed memory, so that a use of it is more likely to show.
        .env("MALLOC_PERTURB_", "165")
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()
        .context("cannot start a child process")?;
    let (sender, receiver) = mpsc::sync_channel(1024);
    thread::spawn(move || listen(reader, &sender));

    let (limit, began) = (Duration::from_secs(job.options.timeout.into()), Instant::now());
    let (mut progress, mut last_note) = (Progress::default(), began);
    let overdue = loop {
        match receiver.recv_timeout(limit.saturating_sub(last_note.elapsed())) {
            Ok(Heard::Output(line)) => progress.output = line,
            Ok(Heard::Note(note)) => {
                last_note = Instant::now();
                match note {
                    Note::Trying(what) => progress.trying = what,
                    Note::Inside(calls) => progress.inside = calls,
                    Note::Done(outcome) => progress.outcome = Some(outcome),
                }
            }
            Err(RecvTimeoutError::Disconnected) if child.try_wait()?.is_some() => break None,
            Err(_) => thread::sleep(POLL),
        }
        if last_note.elapsed() >= limit {
            break Some(format!("no answer for {} s", limit.as_secs()));
        } else if began.elapsed() >= limit * CALLS_PER_CHECK {
            break Some(format!("not finished after {} s", began.elapsed().as_secs()));
        }
    };
    // A process of the module's own may hold the pipe open after the child has ended.
    let overdue = overdue.filter(|_| matches!(child.try_wait(), Ok(None)));
    if overdue.is_some() {
        child.kill()?;
    }
    let status = child.wait()?;
    let verdict = match (progress.outcome.take(), overdue) {
        // The first fault is the one to name.
        (Some(outcome @ (Verdict::Failed(_), _)), _) => return Ok(outcome),
        (_, Some(overdue)) => Verdict::Hung(progress.explain(&overdue)),
        (Some(outcome), None) if status.success() => return Ok(outcome),
        _ => Verdict::Crashed(progress.explain(&ending(status))),
    };
    Ok((verdict, Vec::new()))
}

fn listen(pipe: io::PipeReader, sender: &SyncSender<Heard>) {
    let mut pipe = BufReader::new(pipe);
    while let Ok(Some(line)) = read_line(&mut pipe, MAX_LINE_BYTES) {
        let Line::Text(line) = line else { continue };
        let line = String::from_utf8_lossy(&line);
        let heard = match line.strip_prefix(MARK).map(serde_json::from_str) {
            Some(Ok(note)) => Heard::Note(note),
            _ if line.trim().is_empty() => continue,
            _ => Heard::Output(line.trim().chars().take(300).collect()),
        };
        if sender.send(heard).is_err() {
            return;
        }
    }
}

fn ending(status: ExitStatus) -> String {
    match status.code().map(i32::cast_unsigned) {
        Some(0xC000_0005) => "an access violation".into(),
        Some(0xC000_00FD) => "a stack overflow".into(),
        Some(code @ 0x8000_0000..) => format!("the exception {code:#X}"),
        Some(code) => format!("the process exited with status {code}"),
        None => status.to_string().replace("signal:", "signal"),
    }
}
