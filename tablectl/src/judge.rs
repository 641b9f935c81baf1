//! `tablectl judge`: one answer for each line.

use crate::lines::{Line, read_line};
use crate::module::Module;
use anyhow::{Context, Result};
use serde_json::json;
use std::io::{self, Write};

const MAX_LINE_BYTES: usize = 1 << 20;

pub fn run(module: Module) -> Result<()> {
    let judge = module.judge()?;
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let refusal = |cause: &str| json!({ "error": cause }).to_string();
    while let Some(line) =
        read_line(&mut input, MAX_LINE_BYTES).context("cannot read a question")?
    {
        let answer = match line {
            Line::TooLong => refusal("the line is over the limit of 1 MiB"),
            Line::Text(question) => {
                judge.ask(&question).unwrap_or_else(|failure| refusal(&failure.to_string()))
            }
        };
        writeln!(out, "{answer}")?;
        out.flush()?;
    }
    Ok(())
}
