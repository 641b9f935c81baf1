//! Holds the rules to answers from other programs, one module for each game.
//!
//! The vectors are not in the repository, so these tests run only when asked:
//! `TABLESINK_VECTORS=FOLDER cargo test --test conformance -- --ignored`.
#![cfg(all(feature = "entry", feature = "doudizhu", feature = "gomoku"))]
#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]

mod common;
#[path = "conformance/doudizhu.rs"]
mod doudizhu;
#[path = "conformance/gomoku.rs"]
mod gomoku;
#[cfg(feature = "hongzhong")]
#[path = "conformance/hongzhong.rs"]
mod hongzhong;

use serde::de::DeserializeOwned;
use serde_json::Value;
use std::path::Path;
use std::{env, fs};
use tablesink::ffi::TsJudgeExtension;

/// The cases of a JSON Lines file. Their number is checked, so that a cut file cannot pass.
fn vectors<Case: DeserializeOwned>(file: &str, count: usize) -> Vec<Case> {
    let folder = env::var_os("TABLESINK_VECTORS").expect("TABLESINK_VECTORS names no folder");
    let path = Path::new(&folder).join(file);
    let text = fs::read_to_string(&path)
        .unwrap_or_else(|cause| panic!("cannot read {}: {cause}", path.display()));
    let cases: Vec<Case> =
        text.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert_eq!(cases.len(), count, "the cases in {file}");
    cases
}

/// Asks the built library's judge, through the C interface.
#[allow(unsafe_code, reason = "a host calls the C interface")]
fn judge(question: &Value) -> Value {
    // SAFETY: the name is terminated, and this is the struct that it stands for.
    let extension = unsafe {
        let table = (common::library().GetExtension)(c"tablesink.judge/1".as_ptr());
        table.cast::<TsJudgeExtension>().as_ref().expect("the library has no judge")
    };
    let (text, mut buffer, mut needed) = (question.to_string(), [0u8; 1 << 14], 0);
    let (start, capacity) = (buffer.as_mut_ptr().cast(), buffer.len() as u32);
    call!(extension, Judge(text.as_ptr().cast(), text.len() as u32, start, capacity, &mut needed))
        .ok();
    let answer: Value = serde_json::from_slice(&buffer[..needed as usize - 1]).unwrap();
    assert!(answer.get("error").is_none(), "{answer} for {question}");
    answer
}
