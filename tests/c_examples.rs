//! Builds the C hosts with the system's compiler (`CC`), and runs them against the built library.
#![cfg(all(target_os = "linux", feature = "entry", feature = "taizhou"))]
#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]

mod common;
#[path = "c_examples/crashes.rs"]
mod crashes;
#[path = "c_examples/records.rs"]
mod records;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};
use tablesink::games::GAMES;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

static MINIMAL: LazyLock<PathBuf> = LazyLock::new(|| link("minimal", "examples/c/minimal.c"));
static FRAME: LazyLock<PathBuf> = LazyLock::new(|| {
    let files = fs::read_dir(Path::new(ROOT).join("examples/c/frame")).unwrap();
    let sources = files.map(|file| file.unwrap().path());
    let sources = sources.filter(|path| path.extension() == Some("c".as_ref()));
    compile("frame", sources.chain(["-ldl".into()]))
});

fn library_path() -> PathBuf {
    env::current_exe().unwrap().with_file_name("libtablesink.so")
}

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c_examples");
    fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

fn compile(name: &str, inputs: impl IntoIterator<Item = impl AsRef<OsStr>>) -> PathBuf {
    let compiler = env::var("CC").unwrap_or("cc".into());
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or("cc"));
    command.current_dir(ROOT).args(words);
    command.args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-Iinclude", "-o"]);
    run(command.arg(scratch(name)).args(inputs), "").success();
    scratch(name)
}

fn link(name: &str, source: &str) -> PathBuf {
    compile(name, [source.into(), library_path()])
}

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (Some(0), ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    fn fails_with(self, code: i32, cause: &str) {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        assert!(self.err.contains(cause), "{cause:?} is not in {:?}", self.err);
    }
}

fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(command: &mut Command, input: &str) -> Run {
    let mut child = spawn(command);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child)
}

fn frame(options: &str) -> Command {
    let mut command = Command::new(&*FRAME);
    command.arg("--library").arg(library_path()).args(options.split_whitespace());
    command
}

/// A frame whose bots do not keep the real clock waiting.
fn quick_frame(name: &str, more_rules: &str, options: &str) -> Command {
    let rules = format!(r#"{{"game": "taizhou", "bot_delay_ms": 0{more_rules}}}"#);
    fs::write(scratch(name), rules).unwrap();
    let mut command = frame(options);
    command.arg("--rules").arg(scratch(name));
    command
}

/// The signed amounts, such as +10, in a text.
fn amounts(text: &str) -> Vec<i64> {
    let signed = text.split_whitespace().filter(|word| word.starts_with(['+', '-']));
    signed.map(|word| word.parse().unwrap()).collect()
}

fn numbers_after<'a>(text: &'a str, label: &'a str) -> impl Iterator<Item = i64> + 'a {
    let first_word = |rest: &str| rest.split([' ', ',', '\n']).next().unwrap().parse().unwrap();
    text.split(label).skip(1).map(first_word)
}

/// Adds up each round's printed scores and the totals, and returns the rounds.
#[track_caller]
fn balanced_rounds(out: &str) -> Vec<&str> {
    let (play, totals) = out.split_once("\nTotals\n").expect(out);
    assert_eq!(amounts(totals).iter().sum::<i64>(), 0, "{totals}");
    let rounds: Vec<&str> = play.split("\nRound ").skip(1).collect();
    for round in &rounds {
        let (scores, revenue) = (amounts(round), numbers_after(round, "after revenue of "));
        assert!(scores.len() >= 2, "{round}");
        assert_eq!(scores.iter().sum::<i64>() + revenue.sum::<i64>(), 0, "{round}");
    }
    rounds
}

#[track_caller]
fn assert_in_order(out: &str, parts: &[&str]) {
    parts.iter().fold(out, |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("{part:?} is missing or out of order in:\n{out}"),
    });
}

#[test]
fn the_minimal_host_settles_a_round() {
    for arguments in [&[][..], &["taizhou"]] {
        let scores = amounts(&run(Command::new(&*MINIMAL).args(arguments), "").success());
        assert_eq!((scores.len(), scores.iter().sum::<i64>()), (4, 0));
    }
    run(Command::new(&*MINIMAL).arg("chess"), "").fails_with(1, "\"chess\"");
}

#[test]
fn bots_play_whole_rounds_that_a_person_can_follow() {
    let out = run(&mut frame("--auto --rounds 20 --seed 1"), "").success();
    let rounds = balanced_rounds(&out);
    assert_eq!(rounds.len(), 20);
    for (index, round) in rounds.iter().enumerate() {
        let banker = format!("Banker: Seat {}.", index % 4);
        assert_in_order(round, &[&banker, "Seat 0 got", "Seat 3 got", "Scores", "Balances"]);
    }
    assert_in_order(&out, &["got ♥2 ♦6 ♠8 ♠10", "front", "back", "staked", "called", "Showdown"]);
    assert!(out.contains("♥2 ♠8    earth gong (地杠)"), "{out}");
}

#[test]
fn the_frame_lists_the_games_and_shows_each_other_one_from_its_view() {
    let listed = run(&mut frame("--games"), "").success();
    assert_eq!(Vec::from_iter(listed.lines()), Vec::from_iter(GAMES.iter().map(|game| game.name)));
    for game in listed.lines().filter(|&game| game != "taizhou") {
        let options = format!("--auto --rounds 2 --level easy --game {game}");
        let out = run(&mut frame(&options), "").success();
        #[rustfmt::skip]
        assert_in_order(&out, &[
            "Round 2\n", "The view of Seat 0", "round: \n", "phase: ", "Scores", "The books balance",
        ]);
    }
}

#[test]
#[cfg(feature = "gomoku")]
fn a_person_plays_a_game_that_has_no_printer() {
    let rules = r#"{"game": "gomoku", "bot_delay_ms": 0, "draw_opener": false}"#;
    fs::write(scratch("view.json"), rules).unwrap();
    let mut command = frame("--level easy");
    let out = run(command.arg("--rules").arg(scratch("view.json")), "h\n1\nq\n").success();
    #[rustfmt::skip]
    assert_in_order(&out, &[
        "The view of You", "moves: []", r#"1) {"point":{"x":0,"y":0},"type":"place"}"#,
        r#"The bot would choose: {"point":"#, "> 1", "moves: [{x: 0, y: 0}, ", "The books balance",
    ]);
}

#[test]
fn a_gold_room_takes_revenue_and_nobody_goes_below_zero() {
    let options = "--auto --rounds 200 --seed 2 --gold --revenue 100 --balance 40";
    let out = run(&mut frame(options), "").success();
    assert_eq!(balanced_rounds(&out).len(), 200);
    let revenue: i64 = numbers_after(&out, "after revenue of ").sum();
    assert!(revenue > 0);
    assert_eq!(amounts(out.split_once("Revenue").unwrap().1)[0], revenue);
    assert!(out.contains("bought 40 more"));
    for balances in out.lines().filter_map(|line| line.strip_prefix("  Balances: ")) {
        assert!(numbers_after(balances, ": ").all(|balance| balance >= 0), "{balances}");
    }
}

#[test]
fn a_person_plays_by_numbers_and_sees_only_their_own_cards() {
    let input = "what\n9\nh\n2\n2\n\n4\nq\n";
    let out = run(&mut quick_frame("person.json", "", "--seed 1"), input).success();
    assert_eq!(balanced_rounds(&out).len(), 2);
    #[rustfmt::skip]
    assert_in_order(&out, &[
        "You got ♥2 ♦6 ♠8 ♠10", "2) split: front ♠10 ♠8, back ♥2 ♦6", "4) fold",
        "> what", "Type a move's number", "> 9", "from 1 to 4", "> h", "The bot would choose",
        "You split", "♠10 ♠8", "2) stake 20", "The banker staked 20.", "Round 2", "You folded.",
    ]);
    assert_eq!(out.matches(" got ").count(), 2, "{out}");
    assert!(!out.split("Showdown").next().unwrap().contains("Seat 1 split  "), "{out}");
}

#[test]
fn quitting_in_a_round_costs_the_ante() {
    let out = run(&mut quick_frame("quit.json", "", "--seed 1"), "1\n1\n\nq\n").success();
    assert_in_order(balanced_rounds(&out)[1], &["You left the round.", "-10  for leaving"]);
}

#[test]
fn autoplay_finishes_the_round_on_request_and_at_the_end_of_input() {
    let out = run(&mut quick_frame("autoplay.json", "", "--seed 1"), "a\nstray\nq\n").success();
    assert_eq!(balanced_rounds(&out).len(), 1);
    assert_in_order(&out, &["> a", "Autoplay is on", "You split", "staked", "> q"]);

    let out = run(&mut frame(""), "").success();
    assert_eq!(balanced_rounds(&out).len(), 1);
    assert_in_order(&out, &["Input has ended", "Autoplay is on", "Scores"]);
}

#[test]
fn a_table_that_waits_shows_no_clock() {
    let rules = r#", "turn_seconds": 0"#;
    let out = run(&mut quick_frame("waits.json", rules, "--rounds 1 --seed 1"), "1\n1\n").success();
    assert_eq!(balanced_rounds(&out).len(), 1);
    assert!(out.contains("Your move>") && !out.contains("Your time is up"), "{out}");
}

#[test]
fn a_silent_person_times_out() {
    let rules = r#", "turn_seconds": 1, "autoplay_after_timeouts": 1"#;
    let mut child = spawn(&mut quick_frame("timeout.json", rules, "--rounds 1 --seed 1"));
    let _silent_input = child.stdin.take();
    let out = finish(child).success();
    assert_eq!(balanced_rounds(&out).len(), 1);
    assert_in_order(&out, &["Your move (1 s)>", "Your time is up", "You split", "Scores"]);
    assert!(out.contains("Autoplay is on"), "{out}");
}

#[test]
fn the_library_is_gone_after_each_unload() {
    let out = run(&mut frame("--reload 100 --rounds 1"), "").success();
    assert_eq!(out.matches("The books balance.\nUnload ").count(), 100);

    // A preloaded library cannot be unloaded, and the check must notice.
    run(frame("--reload 1").env("LD_PRELOAD", library_path()), "").fails_with(1, "still in memory");
}

#[test]
fn the_frame_names_the_cause_of_bad_usage_and_bad_files() {
    for (options, code, cause) in [
        ("--fast", 2, "unknown option \"--fast\""),
        ("--rounds", 2, "--rounds takes a number"),
        ("--revenue 1001", 2, "from 0 to 1000"),
        ("--level expert", 2, "easy, normal or hard"),
        ("--game taizhou --rules rules.json", 2, "not both"),
        ("--game chess", 1, "\"chess\""),
        ("--rules missing.json", 1, "cannot open missing.json"),
        ("--library ./missing.so", 1, "missing.so"),
    ] {
        run(&mut frame(options), "").fails_with(code, cause);
    }
    run(&mut quick_frame("chairs.json", r#", "chairs": 9"#, ""), "").fails_with(1, "chairs");
    run(&mut quick_frame("wire.json", r#", "wire": "json""#, ""), "").fails_with(1, "native wire");
}

#[test]
#[cfg(feature = "doudizhu")]
fn the_logic_example_uses_each_helper_and_its_benchmark_builds() {
    let out = run(&mut Command::new(link("logic", "examples/c/logic.c")), "").success();
    #[rustfmt::skip]
    assert_in_order(&out, &[
        "By rank: RKK88885553\n", "By count: 8888555KKR3\n", "The longest: KK888855\n",
        "A trio and one card: 5553\n", "Beats it: 8888\n", "Does not beat it: R\n",
        "Hint: KK\nHint: 55\nHint: 88\n", "cards has 0x09 twice",
    ]);
    link("plays", "benches/plays.c");
}

#[test]
fn the_benchmark_builds_and_refuses_an_unknown_game() {
    let benchmark = link("messages", "benches/messages.c");
    run(Command::new(benchmark).arg("chess"), "").fails_with(1, "no such game");
}

#[test]
fn the_library_exports_only_ts_symbols() {
    let mut nm = Command::new("nm");
    let listing = run(nm.args(["-D", "--defined-only"]).arg(library_path()), "").success();
    let symbols: Vec<&str> = listing.lines().filter_map(|line| line.rsplit(' ').next()).collect();
    assert!(symbols.contains(&"TsGetApi") && symbols.contains(&"TsRandCard"), "{symbols:?}");
    assert!(symbols.iter().all(|symbol| symbol.starts_with("Ts")), "{symbols:?}");
}
