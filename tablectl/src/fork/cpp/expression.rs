//! Whole-number constant expressions.

use super::layout::Scalar;
use super::lexer::{Kind, Token};

const MAX_DEPTH: usize = 100;
/// From the loosest binding to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// None unless all of the tokens are one constant.
pub fn evaluate(tokens: &[Token], value_of: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut parser = Parser { rest: tokens, value_of };
    parser.choice(0).filter(|_| parser.rest.is_empty())
}

struct Parser<'a> {
    rest: &'a [Token],
    value_of: &'a dyn Fn(&str) -> Option<i64>,
}

impl Parser<'_> {
    fn eat(&mut self, mark: &str) -> Option<()> {
        self.rest = self.rest.split_first().filter(|(first, _)| first.is(mark))?.1;
        Some(())
    }

    fn choice(&mut self, depth: usize) -> Option<i64> {
        let condition = self.binary(0, depth)?;
        if self.eat("?").is_none() {
            return Some(condition);
        }
        let if_so = self.choice(depth + 1)?;
        self.eat(":")?;
        let if_not = self.choice(depth + 1)?;
        Some(if condition != 0 { if_so } else { if_not })
    }

    fn binary(&mut self, least_level: usize, depth: usize) -> Option<i64> {
        let mut left = self.unary(depth)?;
        while let [operator, rest @ ..] = self.rest
            && let Some(level) = LEVELS.iter().position(|level| operator.is_any(level))
            && level >= least_level
        {
            self.rest = rest;
            left = apply(&operator.text, left, self.binary(level + 1, depth + 1)?)?;
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<i64> {
        let (first, rest) = self.rest.split_first().filter(|_| depth < MAX_DEPTH)?;
        self.rest = rest;
        let cast = match rest {
            [name, close, after @ ..] if first.is("(") && close.is(")") => Some((name, after)),
            [open, name, _, after @ ..] if first.is("static_cast") && open.is("<") => {
                Some((name, after))
            }
            _ => Some((first, rest)),
        };
        if let Some((name, after)) = cast
            && let Some(scalar) = Scalar::named(&name.text)
        {
            self.rest = after;
            return scalar.convert(self.unary(depth + 1)?);
        }
        match &*first.text {
            "(" => self.choice(depth + 1).filter(|_| self.eat(")").is_some()),
            "+" => self.unary(depth + 1),
            "-" => self.unary(depth + 1)?.checked_neg(),
            "~" => Some(!self.unary(depth + 1)?),
            "!" => Some((self.unary(depth + 1)? == 0).into()),
            "true" | "TRUE" => Some(1),
            "false" | "FALSE" => Some(0),
            name if first.is_name() => (self.value_of)(name),
            digits if first.kind == Kind::Number => number(digits),
            _ => None,
        }
    }
}

fn number(text: &str) -> Option<i64> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches("i64").trim_end_matches(['u', 'l']);
    match digits.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
        "||" => (left != 0 || right != 0).into(),
        "&&" => (left != 0 && right != 0).into(),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "<<" => left.checked_shl(right.try_into().ok()?)?,
        ">>" => left.checked_shr(right.try_into().ok()?)?,
        "+" => left.checked_add(right)?,
        "-" => left.checked_sub(right)?,
        "*" => left.checked_mul(right)?,
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}
