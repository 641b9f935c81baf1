//! Tokens, and finding one's way among them.

use std::fmt;
use std::rc::Rc;

const OPERATORS: [&str; 19] = [
    "...", "::", "->", "##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=",
    "/=", "|=", "++", "--",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: Rc<str>,
    pub line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    Number,
    /// A string literal, with its quotes.
    Text,
    Character,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Rc<str>,
    pub place: Place,
    pub starts_line: bool,
    pub follows_space: bool,
    /// The macro without arguments that the source has here. One use of it is one allocation.
    pub written_as: Option<Rc<str>>,
    /// The `#pragma pack` in force.
    pub pack: u8,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }
}

pub fn lex(source: &str, file: &Rc<str>) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut rest, mut line, mut starts_line, mut follows_space) = (source, 1, true, false);
    while !rest.is_empty() {
        let (kind, length) = next(rest);
        let (text, after) = rest.split_at(length);
        if let Some(kind) = kind {
            let (text, place) = (text.into(), Place { file: file.clone(), line });
            let (written_as, pack) = (None, 0);
            tokens.push(Token { kind, text, place, starts_line, follows_space, written_as, pack });
        }
        starts_line = text == "\n" || (starts_line && kind.is_none());
        follows_space = kind.is_none();
        line += memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32;
        rest = after;
    }
    tokens
}

/// The kind and length of what comes first. Space and comments have no kind.
fn next(text: &str) -> (Option<Kind>, usize) {
    let bytes = text.as_bytes();
    let run = |is_part: fn(u8) -> bool| bytes.iter().take_while(|&&byte| is_part(byte)).count();
    match bytes {
        [b'\n', ..] => (None, 1),
        [b'\\', b'\n', ..] => (None, 2),
        [b'\\', b'\r', b'\n', ..] => (None, 3),
        [b' ' | b'\t' | b'\r', ..] => (None, run(|byte| matches!(byte, b' ' | b'\t' | b'\r'))),
        [b'/', b'/', ..] => {
            let is_continued = |end: usize| text[..end].trim_end_matches('\r').ends_with('\\');
            let end = memchr::memchr_iter(b'\n', bytes).find(|&end| !is_continued(end));
            (None, end.unwrap_or(bytes.len()))
        }
        [b'/', b'*', ..] => (None, text[2..].find("*/").map_or(bytes.len(), |end| end + 4)),
        [b'"', ..] => (Some(Kind::Text), quoted_length(bytes)),
        [b'\'', ..] => (Some(Kind::Character), quoted_length(bytes)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            (Some(Kind::Number), run(|byte| byte.is_ascii_alphanumeric() || byte == b'.'))
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            (Some(Kind::Name), run(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
        }
        [b'(' | b')' | b',' | b';' | b'{' | b'}' | b'[' | b']', ..] => (Some(Kind::Mark), 1),
        _ => {
            let first = text.chars().next().unwrap_or_default();
            let operator = OPERATORS.iter().find(|it| text.starts_with(**it));
            let is_space = first.is_whitespace() || first.is_control();
            ((!is_space).then_some(Kind::Mark), operator.map_or(first.len_utf8(), |it| it.len()))
        }
    }
}

/// A literal that is never closed ends with its line.
fn quoted_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => return at,
            b'\\' => at += 2,
            _ if byte == bytes[0] => return at + 1,
            _ => at += 1,
        }
    }
    bytes.len()
}

fn nesting(token: &Token) -> i32 {
    match token.text.as_bytes() {
        b"(" | b"[" | b"{" => 1,
        b")" | b"]" | b"}" => -1,
        _ => 0,
    }
}

/// Where the bracket at `open` closes.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        depth += nesting(&tokens[at]);
        depth <= 0
    })
}

/// Where the bracket at `close` opens.
pub fn opening(tokens: &[Token], close: usize) -> Option<usize> {
    let mut depth = 0;
    (0..=close).rfind(|&at| {
        depth += nesting(&tokens[at]);
        depth >= 0
    })
}

/// Splits at the commas that are outside all brackets.
pub fn split_list(tokens: &[Token]) -> Vec<&[Token]> {
    let mut depth = 0;
    let is_separator = |token: &Token| {
        depth += nesting(token);
        depth == 0 && token.is(",")
    };
    if tokens.is_empty() { Vec::new() } else { tokens.split(is_separator).collect() }
}

/// Tokens as source again, with the macros that the source had.
pub fn spell(tokens: &[Token]) -> String {
    let is_one_macro = |one: &Token, next: &Token| {
        one.written_as.as_ref().zip(next.written_as.as_ref()).is_some_and(|(a, b)| Rc::ptr_eq(a, b))
    };
    let mut source = String::new();
    for run in tokens.chunk_by(is_one_macro) {
        let text = run[0].written_as.as_ref().unwrap_or(&run[0].text);
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let would_merge = source.ends_with(is_word) && text.starts_with(is_word);
        if would_merge || (run[0].follows_space && !source.is_empty()) {
            source.push(' ');
        }
        source.push_str(text);
    }
    source
}
