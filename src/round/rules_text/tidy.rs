//! Makes strict JSON of what people type, by blanking comments and trailing commas in place.
//! The crates that read such JSON would not say which character is a full-width slip, or which
//! key it follows.

use super::unreadable;
use crate::{Error, Result};
use std::fmt;
use std::iter::Peekable;
use std::str::Chars;

/// Rules are flat. This leaves room for a studio's list of lists.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} column {}", self.line, self.column)
    }
}

/// The JSON, and each key of its outermost object, cut short for a message, with its place.
pub(super) fn tidy(text: &str) -> Result<(String, Vec<(String, Place)>)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut tidier = Tidier {
        rest: text.chars().peekable(),
        place: Place { line: 1, column: 0 },
        json: String::with_capacity(text.len()),
        keys: Vec::new(),
    };
    tidier.run()?;
    Ok((tidier.json, tidier.keys))
}

struct Tidier<'a> {
    rest: Peekable<Chars<'a>>,
    /// Of the character last taken.
    place: Place,
    json: String,
    keys: Vec<(String, Place)>,
}

impl Tidier<'_> {
    fn run(&mut self) -> Result<()> {
        let (mut depth, mut previous, mut trailing_comma) = (0usize, ' ', None);
        while let Some(character) = self.take() {
            match (character, self.rest.peek()) {
                ('/', Some('/')) | ('#', _) => self.blank_line(),
                ('/', Some('*')) => self.blank_block()?,
                // Editors and C hosts leave the last three about.
                _ if character.is_whitespace()
                    || matches!(character, '\u{FEFF}' | '\u{1A}' | '\0') =>
                {
                    self.blank(character)
                }
                _ if !character.is_ascii() => return Err(self.refuse(&stray(character))),
                _ => {
                    if let Some(at) = trailing_comma.filter(|_| matches!(character, '}' | ']')) {
                        self.json.replace_range(at..=at, " ");
                    }
                    let follows_value = !matches!(previous, '{' | '[' | ',');
                    trailing_comma = (character == ',' && follows_value).then_some(self.json.len());
                    self.json.push(character.to_ascii_lowercase());
                    match character {
                        '"' => self.copy_string(depth == 1 && !follows_value)?,
                        '{' | '[' if depth == MAX_DEPTH => {
                            return Err(self.refuse("this is nested over 16 deep"));
                        }
                        '{' | '[' => depth += 1,
                        '}' | ']' => depth = depth.saturating_sub(1),
                        _ => {}
                    }
                    previous = character;
                }
            }
        }
        Ok(())
    }

    fn take(&mut self) -> Option<char> {
        let character = self.rest.next()?;
        self.place = match character {
            '\n' => Place { line: self.place.line + 1, column: 0 },
            _ => Place { column: self.place.column + 1, ..self.place },
        };
        Some(character)
    }

    fn blank(&mut self, character: char) {
        self.json.push(if character == '\n' { '\n' } else { ' ' });
    }

    fn blank_line(&mut self) {
        while let Some(character) = self.take() {
            if character == '\n' {
                return self.blank(character);
            }
        }
    }

    fn blank_block(&mut self) -> Result<()> {
        let unclosed = self.place;
        self.take();
        self.json.push_str("  ");
        let mut previous = ' ';
        while let Some(character) = self.take() {
            self.blank(character);
            if (previous, character) == ('*', '/') {
                return Ok(());
            }
            previous = character;
        }
        Err(unreadable("this comment is never closed").placed(unclosed))
    }

    fn copy_string(&mut self, is_key: bool) -> Result<()> {
        let (opened, start) = (self.place, self.json.len());
        let mut is_escaped = false;
        while let Some(character) = self.take().filter(|&character| character != '\n') {
            if character == '"' && !is_escaped {
                if is_key {
                    self.keys.push((self.json[start..].chars().take(40).collect(), opened));
                }
                self.json.push('"');
                return Ok(());
            }
            is_escaped = character == '\\' && !is_escaped;
            self.json.push(character);
        }
        self.place = opened;
        let has_wide_quote = self.json[start..].contains(['“', '”', '＂']);
        Err(self.refuse(match has_wide_quote {
            true => "this text ends in a full-width quote; type \" instead",
            false => "this text has no closing quote",
        }))
    }

    fn refuse(&self, cause: &str) -> Error {
        refusal(&self.keys, self.place, cause)
    }
}

/// Words a slip with its place, and the key that it follows.
pub(super) fn refusal(keys: &[(String, Place)], place: Place, cause: &str) -> Error {
    unreadable(cause).placed(match keys.iter().rfind(|(_, key_place)| *key_place < place) {
        Some((key, _)) => format!("{place}, after {key:?}"),
        None => place.to_string(),
    })
}

/// Words a character that only quotes or a comment may hold.
fn stray(character: char) -> String {
    let meant = match character {
        '“' | '”' | '‘' | '’' | '「' | '」' => Some('"'),
        '、' => Some(','),
        '。' => Some('.'),
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0),
        _ => None,
    };
    match meant {
        Some(meant) => format!("{character} is full-width; type {meant} instead"),
        None => "text must be in quotes, or in a comment".into(),
    }
}
