//! Builds the stand-in C++ frame for each fork with the system's compiler (`CXX`), and runs the
//! adapters in it. `make test-windows` runs the same programs under Wine.
#![cfg(all(target_os = "linux", feature = "entry", feature = "all-games"))]

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const MODULE: &[&str] = &["-shared", "-fPIC", "-include", "examples/cpp/frame/virtual_clock.hpp"];

/// The lines of `frames/games.c`.
static TABLES: LazyLock<String> = LazyLock::new(|| {
    let server = Server::new("any", "list");
    let mut compile = compiler("CC", "cc");
    compile.args(["-std=c99", "-Iinclude", "tests/frames/games.c"]);
    compile.args(["examples/c/frame/module.c", "examples/c/frame/terminal.c", "-ldl", "-o"]);
    succeed(compile.arg(server.folder.join("games")));
    succeed(&mut server.command(&["./games", "./libtablesink.so"]))
});

fn compiler(variable: &str, usual: &str) -> Command {
    let named = env::var(variable).unwrap_or_default();
    let mut words = named.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or(usual));
    command.current_dir(ROOT).args(words).args(["-Wall", "-Wextra", "-Werror"]);
    command
}

/// A folder with the library in it, and one fork's programs.
struct Server {
    folder: PathBuf,
    fork: &'static str,
}

impl Server {
    fn new(fork: &'static str, purpose: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("frames").join(fork).join(purpose);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let library = env::current_exe().unwrap().with_file_name("libtablesink.so");
        symlink(library, folder.join("libtablesink.so")).unwrap();
        Self { folder, fork }
    }

    fn compile(&self, source: &str, output: &str, flags: &[&str]) {
        let mut command = compiler("CXX", "c++");
        command.args(flags).args(["-std=c++98", "-pthread", "-Iinclude"]);
        match self.fork {
            "score64" => command.arg("-DTABLESINK_SDK_SCORE64"),
            "reshaped" => command.args(["-DTABLESINK_FORK_PTHILL", "-DTABLESINK_SDK_RESHAPED"]),
            fork => command.arg(format!("-DTABLESINK_FORK_{}", fork.to_uppercase())),
        };
        succeed(command.arg("-o").arg(self.folder.join(output)).args([source, "-ldl"]));
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("timeout");
        command.current_dir(&self.folder).arg("300").args(arguments);
        command
    }
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {}\n{said}", output.status);
    said
}

fn check_quirks(fork: &'static str) -> Server {
    let server = Server::new(fork, "quirks");
    server.compile("tests/frames/main.cpp", "quirks", &[]);
    server.compile("tests/frames/module.cpp", "Module.so", MODULE);
    server.compile("tests/frames/other_library.cpp", "other_library.so", &["-shared", "-fPIC"]);
    let mut other_width = fs::read(server.folder.join("other_library.so")).unwrap();
    // An ELF file's fifth byte is 1 for 32 bits, and 2 for 64.
    other_width[4] ^= 3;
    fs::write(server.folder.join("other_width.so"), other_width).unwrap();
    let said = succeed(&mut server.command(&["./quirks"]));
    assert!(said.ends_with(" passed, 0 failed\n"), "{said}");
    print!("{said}");
    server
}

fn check_swaps(server: &Server) {
    server.compile("tests/frames/soak.cpp", "soak", &[]);
    let said = succeed(&mut server.command(&["./soak", "15", "5"]));
    assert!(said.contains("no round and no point was lost"), "{said}");
}

fn play_each_game(fork: &'static str) {
    let server = Server::new(fork, "games");
    let play = |host: &mut Command| {
        let said = succeed(host);
        assert!(said.ends_with("in 5 rounds, and the books balance.\n"), "{said}");
    };
    server.compile("examples/cpp/host.cpp", "host", &[]);
    server.compile("examples/cpp/doudizhu.cpp", "stock.so", MODULE);
    server.compile("tests/frames/any_chairs.cpp", "any.so", MODULE);
    play(&mut server.command(&["./host", "./stock.so", "5"]));
    for line in TABLES.lines() {
        let [game, chairs, options @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("there are no chairs in {line:?}");
        };
        let lone = if *chairs == "1" { r#", "chairs": 1"# } else { "" };
        let rules = server.folder.join("any.json");
        let mut host = server.command(&["./host", "./any.so", "5"]);
        let refused = host.args(options).env("CHAIRS", chairs).output().unwrap();
        assert_eq!(refused.status.code(), Some(1), "{game} opened with no rules");
        fs::write(&rules, format!(r#"{{"game": "{game}"{lone}}}"#)).unwrap();
        play(&mut host);
        fs::remove_file(rules).unwrap();
    }
}

macro_rules! forks {
    ($($fork:ident),*) => {$(
        mod $fork {
            #[test]
            fn quirks() {
                super::check_swaps(&super::check_quirks(stringify!($fork)));
            }

            #[test]
            fn robots_play_each_game() {
                super::play_each_game(stringify!($fork));
            }
        }
    )*};
}

forks!(wh66, wh6603, fish, pthill, marrow);

#[test]
fn the_tables_are_those_of_every_game_and_of_lone_players() {
    let mut listed: Vec<_> = TABLES.lines().filter_map(|line| line.split(' ').next()).collect();
    listed.dedup();
    assert_eq!(listed, Vec::from_iter(tablesink::games::GAMES.iter().map(|game| game.name)));
    assert!(TABLES.contains("tenhalf 8\ntenhalf 1 --house\n"), "{}", *TABLES);
}

#[test]
fn a_classic_fork_with_64_bit_scores() {
    check_quirks("score64");
}

#[test]
fn a_modern_fork_with_reshaped_interfaces() {
    check_quirks("reshaped");
}

#[test]
fn a_ready_module_deals_only_in_its_own_frame() {
    let servers = ["wh66", "score64"].map(|fork| Server::new(fork, "ready"));
    for server in &servers {
        server.compile("tests/frames/proof.cpp", "proof", &[]);
        server.compile("modules/classic/doudizhu.cpp", "Module.so", MODULE);
    }
    for (server, other) in [(&servers[0], &servers[1]), (&servers[1], &servers[0])] {
        succeed(&mut server.command(&["./proof"]));
        succeed(other.command(&[server.folder.join("proof").to_str().unwrap()]).arg("--other"));
    }
}
