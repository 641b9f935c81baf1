//! `#define`, and its expansion.

use super::lexer::{Kind, Place, Token, closing, lex, spell, split_list};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::rc::Rc;

const MAX_DEPTH: usize = 64;
/// For one stretch of source between directives.
const MAX_STEPS: usize = 4_000_000;

struct Macro {
    place: Place,
    parameters: Option<Vec<Rc<str>>>,
    body: Vec<Token>,
}

#[derive(Default)]
pub struct Macros(HashMap<Rc<str>, Macro>);

impl Macros {
    /// Takes what follows `#define`.
    pub fn define(&mut self, line: &[Token]) {
        let Some((name, mut body)) = line.split_first() else { return };
        let mut parameters = None;
        if body.first().is_some_and(|next| next.is("(") && !next.follows_space) {
            let Some(close) = closing(body, 0) else { return };
            let names = body[1..close].iter().filter(|token| !token.is(","));
            parameters = Some(names.map(|token| token.text.clone()).collect());
            body = &body[close + 1..];
        }
        let place = name.place.clone();
        self.0.insert(name.text.clone(), Macro { place, parameters, body: body.to_vec() });
    }

    pub fn undefine(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn place(&self, name: &str) -> Option<&Place> {
        self.0.get(name).map(|found| &found.place)
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, &Place)> {
        self.0.iter().map(|(name, found)| (&**name, &found.place))
    }

    pub fn expand(&self, tokens: &[Token]) -> Result<Vec<Token>> {
        Expansion { macros: self, active: Vec::new(), steps: 0 }.run(tokens, 0)
    }
}

struct Expansion<'a> {
    macros: &'a Macros,
    /// A macro is not expanded inside itself.
    active: Vec<Rc<str>>,
    steps: usize,
}

impl Expansion<'_> {
    fn run(&mut self, tokens: &[Token], depth: usize) -> Result<Vec<Token>> {
        let (mut out, mut at) = (Vec::with_capacity(tokens.len()), 0);
        while let Some(token) = tokens.get(at) {
            self.steps += 1;
            let is_bounded = depth < MAX_DEPTH && self.steps < MAX_STEPS;
            ensure!(is_bounded, "{}: these macros expand without end", token.place);
            at += 1;
            let found = if token.is_name() { self.macros.0.get(&token.text) } else { None };
            let Some(found) = found.filter(|_| !self.active.contains(&token.text)) else {
                out.push(token.clone());
                continue;
            };
            let mut arguments = Vec::new();
            if found.parameters.is_some() {
                let is_call = tokens.get(at).is_some_and(|next| next.is("("));
                let Some(close) = is_call.then(|| closing(tokens, at)).flatten() else {
                    out.push(token.clone());
                    continue;
                };
                arguments = split_list(&tokens[at + 1..close]);
                at = close + 1;
            }
            let body = self.substitute(found, &arguments, depth)?;
            self.active.push(token.text.clone());
            let expanded = self.run(&body, depth + 1)?;
            self.active.pop();
            let written_as = found.parameters.is_none().then(|| Rc::<str>::from(&*token.text));
            out.extend(expanded.into_iter().enumerate().map(|(index, part)| Token {
                place: token.place.clone(),
                follows_space: if index == 0 { token.follows_space } else { part.follows_space },
                written_as: written_as.clone(),
                ..part
            }));
        }
        Ok(out)
    }

    fn substitute(&mut self, of: &Macro, given: &[&[Token]], depth: usize) -> Result<Vec<Token>> {
        let argument = |token: &Token| {
            let index = of.parameters.as_ref()?.iter().position(|name| *name == token.text)?;
            Some(given.get(index).copied().unwrap_or_default())
        };
        let mut out: Vec<Token> = Vec::new();
        for (at, token) in of.body.iter().enumerate() {
            let follows = |mark| at > 0 && of.body[at - 1].is(mark);
            let is_pasted = follows("##") || of.body.get(at + 1).is_some_and(|it| it.is("##"));
            let mut part = match argument(token) {
                _ if token.is_any(&["#", "##"]) => continue,
                Some(given) if follows("#") => {
                    let text = format!("\"{}\"", spell(given)).into();
                    vec![Token { kind: Kind::Text, text, ..token.clone() }]
                }
                Some(given) if is_pasted => given.to_vec(),
                Some(given) => self.run(given, depth + 1)?,
                None => vec![token.clone()],
            };
            if follows("##")
                && !part.is_empty()
                && let Some(left) = out.pop()
            {
                out.extend(lex(&format!("{}{}", left.text, part.remove(0).text), &left.place.file));
            }
            out.extend(part);
        }
        Ok(out)
    }
}
