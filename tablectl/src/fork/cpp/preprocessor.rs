//! Includes, conditions and packing. The system's headers are not read.

use super::expression;
use super::includes::Includes;
use super::lexer::{Kind, Token, lex, spell};
use super::macros::Macros;
use crate::fork::tree::{Tree, folder_of, is_within, name_of};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::rc::Rc;

const MAX_INCLUDE_DEPTH: usize = 100;
const MAX_TOKENS_READ: usize = 10_000_000;

/// What a compiler is told before it reads a file.
#[derive(Clone, Default)]
pub struct Environment {
    /// Each is `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    pub include_folders: Vec<String>,
    /// The project's struct alignment, if it sets one.
    pub pack: Option<u8>,
    /// Skips the files outside this folder, for a quick look.
    pub within: Option<String>,
}

/// A directive of a precompiled header.
#[derive(Clone)]
pub enum Preamble {
    /// A `#define`, or an `#include` of a system header.
    Line(String),
    /// A header of the tree, and how many tokens had been read at its end.
    Header(Rc<str>, usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    Waiting,
    Done,
}

pub struct Preprocessor<'a> {
    tree: &'a Tree,
    environment: &'a Environment,
    pub macros: Macros,
    pub includes: Includes,
    pub preamble: Vec<Preamble>,
    pub out: Vec<Token>,
    open: Vec<Rc<str>>,
    once: HashSet<Rc<str>>,
    packs: Vec<u8>,
    pack: u8,
    tokens_read: usize,
}

impl<'a> Preprocessor<'a> {
    pub fn new(tree: &'a Tree, environment: &'a Environment) -> Self {
        let mut macros = Macros::default();
        for define in &environment.defines {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            macros.define(&lex(&format!("{name} {value}"), &"--define".into()));
        }
        Self {
            tree,
            environment,
            macros,
            includes: Includes {
                folders: environment.include_folders.clone(),
                ..Includes::default()
            },
            preamble: Vec::new(),
            out: Vec::new(),
            open: Vec::new(),
            once: HashSet::new(),
            packs: Vec::new(),
            pack: environment.pack.unwrap_or(8),
            tokens_read: 0,
        }
    }

    pub fn read(&mut self, file: &Rc<str>) -> Result<()> {
        if self.once.contains(file) {
            return Ok(());
        }
        let tokens = self.tree.tokens(file)?;
        self.tokens_read += tokens.len();
        let is_bounded = self.open.len() < MAX_INCLUDE_DEPTH && self.tokens_read < MAX_TOKENS_READ;
        ensure!(is_bounded, "{file} is included without end");
        self.open.push(file.clone());
        let (mut branches, mut rest) = (Vec::new(), &tokens[..]);
        while let Some(first) = rest.first() {
            let is_directive = first.starts_line && first.is("#");
            let ends = |token: &Token| token.starts_line && (is_directive || token.is("#"));
            let (part, after) =
                rest.split_at(rest[1..].iter().position(ends).map_or(rest.len(), |at| at + 1));
            let is_active = branches.last().is_none_or(|&branch| branch == Branch::Taken);
            match part {
                [_, word, line @ ..] if is_directive => {
                    let is_conditional = self.branch(word, line, &mut branches, is_active)?;
                    if is_active && !is_conditional {
                        self.obey(word, line)?;
                    }
                }
                _ if is_active && !is_directive => {
                    let (expanded, pack) = (self.macros.expand(part)?, self.pack);
                    self.out.extend(expanded.into_iter().map(|token| Token { pack, ..token }));
                }
                _ => {}
            }
            rest = after;
        }
        self.open.pop();
        Ok(())
    }

    /// False if the directive is not a conditional one.
    fn branch(
        &self,
        word: &Token,
        line: &[Token],
        branches: &mut Vec<Branch>,
        is_active: bool,
    ) -> Result<bool> {
        let is_defined = || line.first().is_some_and(|it| self.macros.place(&it.text).is_some());
        let taken_if = |holds| if holds { Branch::Taken } else { Branch::Waiting };
        let next = match &*word.text {
            "if" | "ifdef" | "ifndef" if !is_active => Some(Branch::Done),
            "if" => Some(taken_if(self.holds(line)?)),
            "ifdef" => Some(taken_if(is_defined())),
            "ifndef" => Some(taken_if(!is_defined())),
            "elif" | "else" => Some(match branches.pop() {
                Some(Branch::Waiting) => taken_if(word.is("else") || self.holds(line)?),
                _ => Branch::Done,
            }),
            "endif" => branches.pop().and(None),
            _ => return Ok(false),
        };
        branches.extend(next);
        Ok(true)
    }

    fn holds(&self, mut line: &[Token]) -> Result<bool> {
        let mut condition = Vec::new();
        while let [first, rest @ ..] = line {
            let (name, after) = match rest {
                [open, name, _, after @ ..] if first.is("defined") && open.is("(") => (name, after),
                [name, after @ ..] if first.is("defined") => (name, after),
                _ => {
                    condition.push(first.clone());
                    line = rest;
                    continue;
                }
            };
            let text = if self.macros.place(&name.text).is_some() { "1" } else { "0" }.into();
            condition.push(Token { kind: Kind::Number, text, ..first.clone() });
            line = after;
        }
        let value = expression::evaluate(&self.macros.expand(&condition)?, &|_| Some(0));
        Ok(value.is_some_and(|value| value != 0))
    }

    fn obey(&mut self, word: &Token, line: &[Token]) -> Result<()> {
        let file = &word.place.file;
        let is_precompiled = ["stdafx.h", "targetver.h", "pch.h"]
            .iter()
            .any(|name| name_of(file).eq_ignore_ascii_case(name));
        let mut directive = None;
        match (&*word.text, line) {
            ("define", _) => {
                self.macros.define(line);
                directive = Some(Preamble::Line(format!("#define {}", spell(line))));
            }
            ("undef", [name, ..]) => self.macros.undefine(&name.text),
            ("pragma", [what, ..]) if what.is("once") => _ = self.once.insert(file.clone()),
            ("pragma", [what, arguments @ ..]) if what.is("pack") => self.set_pack(arguments)?,
            ("include", [first, ..]) => directive = self.include(first, line)?,
            _ => {}
        }
        self.preamble.extend(directive.filter(|_| is_precompiled));
        Ok(())
    }

    fn include(&mut self, first: &Token, line: &[Token]) -> Result<Option<Preamble>> {
        let line = if first.is_name() { self.macros.expand(line)? } else { line.to_vec() };
        let spelled: String = line.iter().map(|token| &*token.text).collect();
        let Some(path) = spelled.split(['"', '<', '>']).nth(1) else { return Ok(None) };
        let quoted = spelled.starts_with('"');
        let found = match quoted {
            true => self.includes.resolve(self.tree, path, &first.place, &self.open),
            false => self.includes.resolve_bracketed(self.tree, path),
        };
        let Some(found) = found else {
            let is_system = !quoted || !path.contains(['/', '\\']);
            return Ok(is_system.then(|| Preamble::Line(format!("#include <{path}>"))));
        };
        let within = self.environment.within.as_deref();
        if within.is_none_or(|folder| is_within(&found, folder)) {
            self.read(&found)?;
        }
        let is_own = folder_of(&found) == folder_of(&first.place.file)
            && name_of(&found).eq_ignore_ascii_case("targetver.h");
        Ok((!is_own).then_some(Preamble::Header(found, self.out.len())))
    }

    fn set_pack(&mut self, arguments: &[Token]) -> Result<()> {
        let arguments = self.macros.expand(arguments)?;
        let has = |word| arguments.iter().any(|token| token.is(word));
        let usual = self.environment.pack.unwrap_or(8);
        if has("push") {
            self.packs.push(self.pack);
        } else if has("pop") {
            self.pack = self.packs.pop().unwrap_or(usual);
        } else if !has("show") {
            self.pack = usual;
        }
        let number = arguments.iter().find_map(|token| token.text.parse().ok());
        self.pack = number.filter(|&pack: &u8| pack.is_power_of_two()).unwrap_or(self.pack);
        Ok(())
    }
}
