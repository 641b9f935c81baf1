//! Runs the system's C and C++ compilers (`CC`, `CXX`) at their strictest.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Clone, Copy, Debug)]
pub enum Language {
    C89,
    Cpp98,
}

impl Language {
    pub const BOTH: [Self; 2] = [Self::C89, Self::Cpp98];
}

/// A declaration that compiles only if a constant expression has this value.
pub fn equal(expression: &str, value: impl Display) -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    format!("typedef char check{number}[{expression} == {value} ? 1 : -1];\n")
}

fn compile(language: Language, include: &Path, source: &str, output: &[&str]) -> Option<String> {
    let (variable, default, flags) = match language {
        Language::C89 => ("CC", "cc", ["-xc", "-std=c89"]),
        Language::Cpp98 => ("CXX", "c++", ["-xc++", "-std=c++98"]),
    };
    let command = std::env::var(variable).unwrap_or_else(|_| default.to_owned());
    let mut words = command.split_whitespace();
    let mut compiler = Command::new(words.next().unwrap_or(default))
        .args(words)
        .args(flags)
        .args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-I"])
        .arg(include)
        .args(output)
        .arg("-")
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("cannot run {command}: {error}"));
    compiler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let result = compiler.wait_with_output().unwrap();
    (!result.status.success()).then(|| String::from_utf8_lossy(&result.stderr).into_owned())
}

/// The compiler's complaints, if it has any.
pub fn diagnose(language: Language, include: &Path, source: &str) -> Option<String> {
    compile(language, include, source, &["-fsyntax-only"])
}

/// Asserts that `source` draws no warning in either language.
pub fn compiles(include: &Path, source: &str) {
    for language in Language::BOTH {
        if let Some(errors) = diagnose(language, include, source) {
            let numbered: String =
                source.lines().zip(1..).map(|(line, n)| format!("{n:4} {line}\n")).collect();
            panic!("as {language:?}:\n{numbered}\n{errors}");
        }
    }
}

/// Builds a C program in `include`, runs it, and returns what it printed.
pub fn run(include: &Path, source: &str) -> String {
    let program = include.join("program.exe");
    if let Some(errors) =
        compile(Language::C89, include, source, &["-o", program.to_str().unwrap()])
    {
        panic!("{errors}");
    }
    let result = Command::new(program).output().unwrap();
    assert!(result.status.success());
    String::from_utf8(result.stdout).unwrap()
}
