//! `tablectl check` on our module, and on a module in C with one fault at a time.

#![cfg(unix)]

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_tablectl");
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// Far above any honest call, on a busy machine too.
const PATIENT: &str = "--timeout 120";

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    /// The lines under the first result with this verdict and check.
    fn details(&self, verdict: &str, check: &str) -> Vec<&str> {
        let is_other = |line: &&str| !line.split_whitespace().take(2).eq([verdict, check]);
        let below = self.out.lines().skip_while(is_other).skip(1);
        let details: Vec<&str> = below.map_while(|line| line.strip_prefix("    ")).collect();
        assert!(!details.is_empty(), "no {verdict} {check} in:\n{}{}", self.out, self.err);
        details
    }

    fn ends_with(&self, status: i32, counts: &str) {
        let last = self.out.lines().last().unwrap_or_default();
        assert!(self.status == status && last.ends_with(counts), "{}{}", self.out, self.err);
    }
}

fn check(module: &Path, arguments: &str) -> Ran {
    Ran::of(Command::new(TOOL).arg("check").arg(module).args(arguments.split_whitespace()))
}

fn ours() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}tablesink{DLL_SUFFIX}"))
}

/// Builds the C module, under a name that a shell must be given in quotes.
fn build(fault: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let module = folder.path().join(format!("工作室's $HOME \"1\"{DLL_SUFFIX}"));
    let compiler = std::env::var("CC").unwrap_or_else(|_| "cc".into());
    let mut words = compiler.split_whitespace();
    let built = Ran::of(
        Command::new(words.next().unwrap())
            .args(words)
            .args("-std=c99 -Wall -Wextra -Werror -pedantic -shared -fPIC -pthread".split(' '))
            .args([format!("-DFAULT={fault}"), format!("-I{ROOT}/include")])
            .args([&format!("{ROOT}/tablectl/tests/check/module.c"), "-o"])
            .arg(&module),
    );
    assert_eq!(built.status, 0, "{}", built.err);
    (folder, module)
}

/// Asserts that the fault is named, and that the printed command names it again.
fn finds(fault: &str, verdict: &str, name: &str, cause: &str) {
    let (_folder, module) = build(fault);
    let limit = if verdict == "hung" { "--timeout 2" } else { PATIENT };
    let ran = check(&module, &format!("--only {name} --seed 7 {limit}"));
    let details = ran.details(verdict, name);
    let mut rest = details[0];
    for part in cause.split('…') {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {details:?}")).1;
    }
    assert!(ran.status == 1 && ran.err.contains("1 of"), "{ran:?}");

    let command = details[1].strip_prefix("repeat: ").unwrap();
    let again = Ran::of(Command::new("sh").args(["-c", command]));
    assert_eq!((again.status, again.details(verdict, name)), (1, details));
}

/// A test for each fault: its verdict, the check, and the cause, where `…` stands for any text.
macro_rules! faults {
    ($($(#[$only:meta])? $fault:ident: $verdict:ident $check:ident $cause:literal;)*) => {$(
        $(#[$only])?
        #[test]
        fn $fault() {
            let fault = stringify!($fault).to_uppercase();
            finds(&fault, stringify!($verdict), stringify!($check), $cause);
        }
    )*};
}

faults! {
    any_version: failed load "did not return null for a version";
    null_function: failed load "of TsApi is null";
    aborts_at_load: crashed load "SIGABRT…in TsGetApi; it last printed: no licence file";
    overruns_buffer: crashed load "no room for the terminator…in DescribeModule";
    opens_any_rules: failed rooms "rules that are cut short: the room opened";
    // Other C libraries may never unload anything.
    #[cfg(target_env = "gnu")]
    thread_destructor: crashed unload "load 1 of 3…in code that ran after unloading";
    reads_short_host: crashed structs "a short TsHost…in InitTableFrameSink";
    writes_short_error: crashed structs "a short TsError…in GetRoomInfo";
    refuses_long_user: failed structs "a long TsUser: OnActionUserSitDown returned TS_ERR_ARGUMENT";
    needs_optional_callback: crashed structs "a TsHost with no optional callback";
    lists_illegal_moves: failed moves "that chair 0's client listed…TS_REFUSED";
    client_faults: failed moves "CreateClient for chair 0: the client panicked";
    one_client_only: failed moves "CreateClient serves only 1 of the chairs";
    never_due: failed moves "after 0 moves the table waited 20 s, and no client had a move";
    one_chair_never_due: failed moves "after 1 moves the table waited 20 s";
    lists_no_moves: failed moves "no client had a move";
    robot_waits: failed robots "no client had a move";
    bot_fails: failed robots "chair 0's robot is due, and has no move: the bot panicked";
    robot_never_ready: failed robots "does not get ready after a round";
    reads_past_packet: crashed packets "1 bytes)…in OnGameMessage";
    trusts_the_chair: failed packets "sent by a spectator…accepted it";
    refusal_changes_table: failed packets "a packet that was turned down changed the table";
    exits_on_bad_packet: crashed packets "an unknown sub-command…exited with status 0";
    deadlocks: hung reentry "no answer for 2 s in SendGameScene, called back from On";
    nested_call_waits: failed reentry "SendGameScene returned before it sent a scene";
    sets_no_timer: failed timeouts "nobody moves: the table has stalled";
    trusts_the_timer: failed timeouts "timers that expire early…another time";
    keeps_leaver: failed leavers "OnEventGameEnd returned before the leaver's score was written";
    dismissal_pays: failed leavers "a dismissal…is not void";
    mints_points: failed balance "does not sum to zero";
    writes_twice: failed balance "chair 0 was written twice";
    passes_limit: failed balance "balances near the limit…passed the score_limit";
    overdraws: failed gold "lost more than it had";
    leaver_overdraws: failed gold "a leaver…lost more than it had";
}

#[test]
fn our_module_passes() {
    let ran = check(&ours(), PATIENT);
    ran.ends_with(0, "passed, 0 failed, 0 crashed, 0 hung, 0 skipped");
    let rooms = tablesink::games::GAMES.iter().map(|game| format!("{}/", game.name));
    for room in rooms.chain(["taizhou/json", "doudizhu/classic", "gomoku/native"].map(String::from))
    {
        assert!(ran.out.contains(&format!("passed   balance   {room}")), "{}", ran.out);
    }
}

#[test]
fn a_sound_module_in_c_passes_even_if_it_is_newer_and_prints() {
    for kind in ["SOUND", "NEWER_AND_CHATTY"] {
        let (_folder, module) = build(kind);
        let all = "12 passed, 0 failed, 0 crashed, 0 hung, 0 skipped";
        check(&module, PATIENT).ends_with(0, all);
        check(&module, "--in-process").ends_with(0, all);
    }
}

#[test]
fn a_skip_says_why_and_is_no_failure() {
    for (kind, name, why, skipped) in [
        ("NO_GOLD_ROOM", "gold", "parity is played for points", 1),
        ("NO_CLIENT", "moves", "no client objects", 2),
        ("NO_ROBOTS", "robots", "only people play parity", 1),
    ] {
        let ran = check(&build(kind).1, PATIENT);
        ran.ends_with(0, &format!("passed, 0 failed, 0 crashed, 0 hung, {skipped} skipped"));
        assert!(matches!(ran.details("skipped", name)[..], [only] if only.contains(why)));
    }
}

#[test]
fn the_seed_chooses_the_deals() {
    let (_folder, module) = build("MINTS_POINTS");
    let cause = |seed: u32| {
        let ran = check(&module, &format!("--only balance --seed {seed} {PATIENT}"));
        ran.details("failed", "balance")[0].to_owned()
    };
    assert_ne!(cause(1), cause(7));
}

#[test]
fn a_file_that_is_no_module_fails_and_the_rest_is_skipped() {
    let ran = check(Path::new(&format!("{ROOT}/README.md")), PATIENT);
    ran.ends_with(1, "0 passed, 1 failed, 0 crashed, 0 hung, 11 skipped");
    assert!(ran.details("failed", "load")[0].contains("does not load"));
    assert!(ran.details("skipped", "packets")[0].contains("did not pass `load`"));
}

#[test]
fn a_table_that_waits_passes_every_check() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("waits.json");
    std::fs::write(&file, r#"{"game": "taizhou", "wire": "native", "turn_seconds": 0}"#).unwrap();
    let mut command = Command::new(TOOL);
    command.args(["check", "--module"]).arg(ours()).args(PATIENT.split(' '));
    Ran::of(command.arg("--rules").arg(&file))
        .ends_with(0, "0 failed, 0 crashed, 0 hung, 0 skipped");
}

#[test]
fn a_rules_file_chooses_the_room() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my room.json");
    let with = |rules: &str| {
        std::fs::write(&file, rules).unwrap();
        let mut command = Command::new(TOOL);
        command.args(["check", "--only=leavers", "--module"]).arg(ours());
        Ran::of(command.args(PATIENT.split(' ')).arg("--rules").arg(&file))
    };
    let ran = with(r#"{"game": "taizhou", "wire": "json", "chairs": 2}"#);
    ran.ends_with(0, "2 passed, 0 failed, 0 crashed, 0 hung, 0 skipped");
    assert!(ran.out.contains("leavers   taizhou/json"));
    let ran = with(r#"{"game": "taizhou", "chiars": 2}"#);
    assert!(ran.status == 1 && ran.details("failed", "load")[0].contains("chiars"));
}

#[test]
fn bad_arguments_are_refused_before_any_report() {
    for (module, arguments, status, cause) in [
        ("missing.so".into(), "", 1, "missing.so"),
        (ours(), "--game chess", 1, "taizhou/native"),
        (ours(), "--rules missing.json", 1, "missing.json"),
        (ours(), "--only nothing", 2, "packets"),
        (ours(), "--timeout 0", 2, "--timeout"),
        (ours(), "--module other.so", 2, "not both"),
    ] {
        let ran = check(&module, arguments);
        assert!(ran.status == status && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn every_command_takes_a_module() {
    let help = Ran::of(Command::new(TOOL).arg("--help")).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"check") && commands.contains(&"rules"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = Ran::of(Command::new(TOOL).args([command, "--help"])).out;
        assert!(help.contains("--module <FILE>"), "{help}");
    }
}
