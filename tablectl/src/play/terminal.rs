//! The keyboard and the screen.

use crate::lines::{Line, read_line};
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::Duration;

const MAX_LINE_BYTES: usize = 1024;

pub enum Typed {
    /// Trimmed, in lower case, and with full-width characters made narrow.
    Line(String),
    TooLong,
    Nothing,
    End,
}

pub struct Terminal {
    lines: Receiver<io::Result<Line>>,
    /// A line is read only when asked for, which leaves the keyboard free for a password.
    requests: Sender<()>,
    is_reading: Cell<bool>,
    /// Whether a person is at both ends.
    pub interactive: bool,
}

impl Terminal {
    pub fn open() -> Self {
        let (sender, lines) = sync_channel(0);
        let (requests, requested) = channel();
        // Reading on a thread lets a wait end when a timer is due.
        std::thread::spawn(move || {
            let next = |()| read_line(&mut io::stdin().lock(), MAX_LINE_BYTES).transpose();
            for line in requested.into_iter().map_while(next) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        Self {
            lines,
            requests,
            is_reading: Cell::new(false),
            interactive: io::stdin().is_terminal() && io::stdout().is_terminal(),
        }
    }

    pub fn say(&self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    pub fn prompt(&self, text: &str) -> io::Result<()> {
        write!(io::stdout(), "{} ", console::style(format!("{text} >")).bold())?;
        io::stdout().flush()
    }

    /// Waits for a line, for ever if there is no limit.
    pub fn read(&self, limit: Option<Duration>) -> io::Result<Typed> {
        let typed = match self.next_line(limit.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Timeout) => return Ok(Typed::Nothing),
            Err(RecvTimeoutError::Disconnected) => Typed::End,
            Ok(line) => match line? {
                Line::Text(bytes) => Typed::Line(normalise(&String::from_utf8_lossy(&bytes))),
                Line::TooLong => Typed::TooLong,
            },
        };
        if !self.interactive || matches!(typed, Typed::End) {
            // No Enter was echoed.
            self.say("")?;
        }
        Ok(typed)
    }

    pub fn ask(&self, prompt: &str) -> io::Result<Typed> {
        self.prompt(prompt)?;
        self.read(None)
    }

    /// A line exactly as typed, with the terminal's echo off. None if it is empty or too long.
    pub fn ask_secret(&self, prompt: &str) -> io::Result<Option<Vec<u8>>> {
        self.prompt(prompt)?;
        let secret = if self.interactive {
            console::Term::stdout().read_secure_line()?.into_bytes()
        } else {
            let line = self.next_line(Duration::MAX).ok().transpose()?;
            self.say("")?;
            if let Some(Line::Text(bytes)) = line { bytes } else { Vec::new() }
        };
        Ok(Some(secret).filter(|secret| !secret.is_empty()))
    }

    fn next_line(&self, limit: Duration) -> Result<io::Result<Line>, RecvTimeoutError> {
        if !self.is_reading.replace(true) {
            self.requests.send(()).map_err(|_| RecvTimeoutError::Disconnected)?;
        }
        self.lines.recv_timeout(limit).inspect(|_| self.is_reading.set(false))
    }

    /// Wipes the screen, and what has scrolled off it.
    pub fn wipe(&self) -> io::Result<()> {
        if io::stdout().is_terminal() {
            console::Term::stdout().clear_screen()?;
            if console::Term::stdout().features().colors_supported() || cfg!(unix) {
                write!(io::stdout(), "\x1b[3J")?;
            }
        }
        Ok(())
    }
}

fn normalise(text: &str) -> String {
    let narrow = |char: char| match char {
        '！'..='～' => char::from_u32(char as u32 - 0xFEE0).unwrap_or(char),
        '、' => ',',
        _ if char.is_control() || char.is_whitespace() => ' ',
        _ => char,
    };
    text.chars().map(narrow).collect::<String>().trim().to_lowercase()
}

#[test]
fn a_chinese_keyboard_types_the_same_moves() {
    assert_eq!(normalise("　１０Ｊｑ，Ｋ、a？ "), "10jq,k,a?");
}
