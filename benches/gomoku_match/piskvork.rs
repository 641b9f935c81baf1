//! An engine that speaks the Piskvork protocol, as a player.

use crate::clock::{Times, process_time};
use crate::{Player, Result};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use tablesink::games::gomoku::{Point, Rule, SIZE};

/// How long past its turn's time an engine may take, on a busy machine.
const PATIENCE: Duration = Duration::from_secs(30);

struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What an engine is told before a game.
#[derive(Clone, Copy)]
pub struct Terms {
    pub rule: Rule,
    pub turn_ms: u64,
    /// For each move; 0 for no limit.
    pub positions: u64,
}

impl Terms {
    fn commands(self) -> String {
        let Self { rule, turn_ms, positions } = self;
        let rule = match rule {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
        };
        let limit = if positions > 0 { format!("INFO MAX_NODE {positions}\n") } else { "".into() };
        format!("INFO TIMEOUT_TURN {turn_ms}\nINFO TIMEOUT_MATCH 0\nINFO RULE {rule}\n{limit}")
    }
}

pub struct Engine {
    path: String,
    terms: Terms,
    /// A new one for each game, so that none depends on the last.
    process: Option<Process>,
    /// Whether it has this game's stones, all but the last.
    is_following: bool,
    moves: Times,
}

impl Engine {
    pub fn new(path: &str, terms: Terms) -> Self {
        let moves = Times::default();
        Self { path: path.into(), terms, process: None, is_following: false, moves }
    }

    /// Sends a command, and gives the first line that is no remark.
    fn ask(&mut self, command: &str) -> Result<String> {
        let (path, process) = (&self.path, self.process.as_mut().expect("a game has begun"));
        let input = process.child.stdin.as_mut().expect("its input is piped");
        let sent = input.write_all(format!("{command}\n").as_bytes());
        sent.map_err(|error| format!("cannot write to {path}: {error}"))?;
        let deadline = Instant::now() + Duration::from_millis(self.terms.turn_ms) + PATIENCE;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let Ok(line) = process.lines.recv_timeout(left) else { break };
            if !matches!(line.split(' ').next(), Some("MESSAGE" | "DEBUG" | "")) {
                return Ok(line);
            }
        }
        Err(format!("{path} ended, or gave no answer in time"))
    }

    fn cpu_time(&self) -> Option<Duration> {
        process_time(self.process.as_ref()?.child.id())
    }
}

impl Player for Engine {
    fn begin_game(&mut self) -> Result<()> {
        let child = Command::new(&self.path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.map_err(|error| format!("cannot run {}: {error}", self.path))?;
        let output = BufReader::new(child.stdout.take().expect("its output is piped"));
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let mut lines = output.split(b'\n').map_while(std::io::Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().into()))
        });
        (self.process, self.is_following) = (Some(Process { child, lines }), false);
        match self.ask(&format!("START {SIZE}"))? {
            answer if answer == "OK" => Ok(()),
            answer => Err(format!("{} answered START with {answer:?}", self.path)),
        }
    }

    fn choose(&mut self, moves: &[Point]) -> Result<Point> {
        let command = match moves.last().filter(|_| self.is_following) {
            Some(Point { x, y }) => format!("TURN {x},{y}"),
            None => {
                // The engine's own stones are 1, and ours are 2.
                let stone = |(index, Point { x, y }): (usize, &Point)| {
                    format!("{x},{y},{}\n", 1 + (moves.len() - index) % 2)
                };
                let stones: String = moves.iter().enumerate().map(stone).collect();
                format!("{}BOARD\n{stones}DONE", self.terms.commands())
            }
        };
        self.is_following = true;
        let start = self.cpu_time();
        let answer = self.ask(&command)?;
        if let Some((start, end)) = start.zip(self.cpu_time()) {
            self.moves.push(end.saturating_sub(start));
        }
        let read = || {
            let (x, y) = answer.split_once(',')?;
            Some(Point { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
        };
        read().ok_or_else(|| format!("{} answered {answer:?}, and no point", self.path))
    }

    fn report(&mut self) -> String {
        format!("moves {}", self.moves.summary())
    }
}
