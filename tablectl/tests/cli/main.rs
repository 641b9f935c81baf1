//! The built tool, driven as a user or a script drives it.

mod betting;
mod fork;
mod gomoku;
mod judge;
mod play;
mod refusals;
mod replay;
mod rooms;
mod rules;
mod saves;
mod setup;
mod shuffle;
mod simulate;
mod status;
mod verify;
mod wire;

use serde_json::Value;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const TOOL: &str = env!("CARGO_BIN_EXE_tablectl");

fn library() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}tablesink{DLL_SUFFIX}"))
}

fn tablectl(arguments: &str) -> Command {
    let mut command = Command::new(TOOL);
    command.arg("--module").arg(library()).args(arguments.split_whitespace());
    command.env("LC_ALL", "C").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn ok(self) -> String {
        assert_eq!((self.status, &*self.err), (0, ""), "{self:?}");
        self.out
    }

    fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    fn fails(self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.out.is_empty() && self.err.contains(cause),
            "{self:?}"
        );
    }
}

fn feed(command: &mut Command, input: impl Into<Vec<u8>>) -> Ran {
    let (mut child, input) = (command.spawn().unwrap(), input.into());
    let mut stdin = child.stdin.take().unwrap();
    // The tool may end before it has read everything.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

fn run(arguments: &str) -> Ran {
    feed(&mut tablectl(arguments), "")
}

fn games() -> impl Iterator<Item = &'static str> {
    tablesink::games::GAMES.iter().map(|game| game.name)
}

/// A file name in a folder of its own.
struct Scratch {
    folder: tempfile::TempDir,
    path: PathBuf,
}

impl Scratch {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { path: folder.path().join("牌局 1.jsonl"), folder }
    }

    fn recorded(options: &str) -> Self {
        let file = Self::new();
        file.run(&format!("simulate --seed 1 --levels easy {options} --record")).ok();
        file
    }

    /// Runs with this file as the last argument.
    fn feed(&self, arguments: &str, input: &str) -> Ran {
        feed(tablectl(arguments).arg(&self.path), input)
    }

    fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    fn text(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    fn lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn write(&self, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::write(&self.path, bytes).unwrap();
        self
    }
}

/// Runs with a file of these rules as the last argument.
fn with_rules(arguments: &str, rules: &str, input: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("规则 1.json");
    std::fs::write(&file, rules).unwrap();
    feed(tablectl(arguments).arg(file), input)
}
