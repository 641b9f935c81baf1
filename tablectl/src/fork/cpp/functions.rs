//! The functions that a file defines.

use super::lexer::{Token, closing};

pub struct Function<'a> {
    /// Its class, if it is defined outside one.
    pub class: Option<&'a Token>,
    pub name: &'a Token,
    /// Up to the next function, since `#if` branches may leave braces unbalanced.
    pub body: &'a [Token],
}

pub fn functions(tokens: &[Token]) -> Vec<Function<'_>> {
    let is_definition = |&at: &usize| {
        let [before, name, open] = &tokens[at - 1..at + 2] else { return false };
        open.is("(")
            && name.is_name()
            && !name.is_any(&["if", "for", "while", "switch", "catch"])
            && (before.is_name() || before.is_any(&["::", "*", "&"]))
            && !before.is_any(&["else", "case", "return"])
            && closing(tokens, at + 1).and_then(|close| tokens.get(close + 1)).is_some_and(|next| {
                next.is_any(&["{", "const", "override"]) || (next.is(":") && before.is("::"))
            })
    };
    let starts: Vec<usize> = (1..tokens.len().saturating_sub(1)).filter(is_definition).collect();
    let ends = starts.iter().skip(1).copied().chain([tokens.len()]);
    let function = |(&at, end): (&usize, usize)| Function {
        class: (at > 1 && tokens[at - 1].is("::")).then(|| &tokens[at - 2]),
        name: &tokens[at],
        body: &tokens[at + 1..end],
    };
    starts.iter().zip(ends).map(function).collect()
}

impl Function<'_> {
    /// Each place where it calls something of this name.
    pub fn calls(&self, name: &str) -> impl Iterator<Item = &Token> {
        let is_call = move |pair: &&[Token]| pair[0].is(name) && pair[1].is("(");
        self.body.windows(2).filter(is_call).map(|pair| &pair[0])
    }
}
