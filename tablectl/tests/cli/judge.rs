use crate::{feed, tablectl};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};

const QUESTION: &str = r#"{"game":"taizhou","cards":"0C 09"}"#;

#[test]
fn every_line_gets_one_answer() {
    let padded = |length: usize| format!("{QUESTION}{}", " ".repeat(length - QUESTION.len()));
    let lines: [(Vec<u8>, bool); 9] = [
        (format!("\u{FEFF}{QUESTION}\r\n").into(), true),
        (b"\n".into(), false),
        (b"\xFF\xFE{\0\n".into(), false),
        (b"[1]\n".into(), false),
        ((padded(1 << 20) + "\r\n").into(), true),
        ((padded((1 << 20) + 1) + "\n").into(), false),
        ((padded((1 << 20) + 4) + "\n").into(), false),
        ((padded(5 << 20) + "\n").into(), false),
        (QUESTION.into(), true),
    ];
    let input: Vec<u8> = lines.iter().flat_map(|(line, _)| line.clone()).collect();
    let out = feed(&mut tablectl("judge"), input).ok();
    assert_eq!(out.lines().count(), lines.len());
    for (answer, (_, is_good)) in out.lines().zip(lines) {
        let answer: Value = serde_json::from_str(answer).unwrap();
        assert_eq!((answer["name"] == "天王", answer["error"].is_null()), (is_good, is_good));
    }
}

#[test]
fn an_answer_comes_at_once_and_a_closed_pipe_ends_quietly() {
    let mut child = tablectl("judge").spawn().unwrap();
    let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(stdin, "{QUESTION}").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert!(answer.contains("天王"));
    writeln!(stdin, "{QUESTION}").unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
