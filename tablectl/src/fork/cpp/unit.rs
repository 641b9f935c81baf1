//! A source file with all that it includes, and what they declare.

use super::expression;
use super::includes::Includes;
use super::lexer::{Kind, Token, closing, lex, split_list};
use super::macros::Macros;
use super::preprocessor::{Environment, Preamble, Preprocessor};
use super::record::{Method, Record};
use crate::fork::tree::Tree;
use anyhow::Result;
use std::collections::HashMap;
use std::rc::Rc;

/// How far one name may be defined by way of others.
pub(super) const MAX_INDIRECTION: usize = 12;

struct Constant {
    value: Vec<Token>,
    /// An enumerator counts on from the last one that has a value.
    plus: i64,
}

pub struct Unit {
    pub tokens: Vec<Token>,
    pub macros: Macros,
    pub includes: Includes,
    pub preamble: Vec<Preamble>,
    records: HashMap<Rc<str>, Record>,
    /// Typedefs, and enums, which are an `int`.
    pub(super) aliases: HashMap<Rc<str>, Vec<Token>>,
    constants: HashMap<Rc<str>, Constant>,
}

impl Unit {
    pub fn read(tree: &Tree, environment: &Environment, files: &[Rc<str>]) -> Result<Self> {
        let mut preprocessor = Preprocessor::new(tree, environment);
        for file in files {
            preprocessor.read(file)?;
        }
        let Preprocessor { out: tokens, macros, includes, preamble, .. } = preprocessor;
        let (records, aliases, constants) = Default::default();
        let mut unit =
            Self { tokens: Vec::new(), macros, includes, preamble, records, aliases, constants };
        for at in (0..tokens.len()).filter(|&at| tokens[at].is_name()) {
            unit.declare(&tokens, at);
        }
        Ok(Self { tokens, ..unit })
    }

    /// Takes note of the declaration that starts at `at`, if one does.
    fn declare(&mut self, tokens: &[Token], at: usize) -> Option<()> {
        let rest = &tokens[at + 1..];
        let until = |marks: &[&str]| rest.iter().position(|token| token.is_any(marks));
        match &*tokens[at].text {
            "struct" | "class" | "interface" | "union" if at == 0 || !tokens[at - 1].is("enum") => {
                let record = Record::parse(tokens, at)?;
                self.records.entry(record.name.clone()).or_insert(record);
            }
            "typedef" => {
                let (name, kind) = rest[..until(&[";", "{"])?].split_last()?;
                self.aliases.insert(name.text.clone(), kind.to_vec());
            }
            "using" if rest.get(1)?.is("=") => {
                self.aliases.insert(rest[0].text.clone(), rest.get(2..until(&[";"])?)?.to_vec());
            }
            "enum" => {
                let open = until(&["{", ";", "(", ")"]).filter(|&open| rest[open].is("{"))?;
                self.declare_enum(&rest[..open], &rest[open + 1..closing(rest, open)?]);
            }
            "const" | "constexpr" => {
                let equals =
                    until(&["=", ";", "(", ")", ",", "{"]).filter(|&at| rest[at].is("="))?;
                let name = rest[..equals].iter().take_while(|token| !token.is("[")).last()?;
                let value = rest[equals + 1..until(&[";"])?].to_vec();
                self.constants.entry(name.text.clone()).or_insert(Constant { value, plus: 0 });
            }
            _ => {}
        }
        Some(())
    }

    fn declare_enum(&mut self, head: &[Token], body: &[Token]) {
        let source = |text| lex(text, &"".into());
        let mut parts = head.split(|token| token.is(":"));
        if let Some(name) = parts.next().and_then(<[Token]>::last) {
            let kind = parts.next().map_or_else(|| source("int"), <[Token]>::to_vec);
            self.aliases.insert(name.text.clone(), kind);
        }
        let (mut value, mut plus) = (source("0"), 0);
        for enumerator in split_list(body) {
            let Some(name) = enumerator.first() else { continue };
            if let [_, _, given @ ..] = enumerator {
                (value, plus) = (given.to_vec(), 0);
            }
            self.constants.insert(name.text.clone(), Constant { value: value.clone(), plus });
            plus += 1;
        }
    }

    pub fn record(&self, name: &str) -> Option<&Record> {
        self.records.get(name)
    }

    /// An interface's methods in the order of its slots, those of its bases first.
    pub fn methods(&self, interface: &str) -> Vec<&Method> {
        let (mut lineage, mut next): (Vec<&Record>, _) =
            (self.record(interface).into_iter().collect(), 0);
        while let Some(&record) = lineage.get(next) {
            for base in record.bases.iter().filter_map(|base| self.record(base)) {
                if !lineage.iter().any(|known| known.name == base.name) {
                    lineage.push(base);
                }
            }
            next += 1;
        }
        lineage.iter().rev().flat_map(|record| &record.methods).collect()
    }

    /// Source text as it would be read at the end of the unit.
    pub fn expand(&self, source: &str) -> Vec<Token> {
        self.macros.expand(&lex(source, &"".into())).unwrap_or_default()
    }

    pub fn number(&self, tokens: &[Token]) -> Option<i64> {
        self.number_within(tokens, MAX_INDIRECTION)
    }

    fn number_within(&self, tokens: &[Token], steps: usize) -> Option<i64> {
        expression::evaluate(tokens, &|name| {
            let Constant { value, plus } = self.constants.get(name)?;
            self.number_within(value, steps.checked_sub(1)?)?.checked_add(*plus)
        })
    }

    /// The value of string literals, or of a constant that holds some.
    pub fn text(&self, tokens: &[Token]) -> Option<String> {
        let tokens = match tokens {
            [name] if name.is_name() => &self.constants.get(&name.text)?.value,
            _ => tokens,
        };
        let is_wrapping =
            |token: &&Token| token.is_any(&["TEXT", "_T", "_TEXT", "L", "u8", "(", ")"]);
        let literals = tokens.iter().filter(|token| !is_wrapping(token)).map(|token| {
            let is_plain = token.kind == Kind::Text && !token.text.contains(['\\', '%']);
            is_plain.then(|| token.text.trim_matches('"'))
        });
        literals.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()).map(|it| it.concat())
    }
}
