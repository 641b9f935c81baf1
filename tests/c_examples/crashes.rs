//! Kills `examples/c/durable.c` again and again, then compares three accounts of what happened:
//! what its players were told, the record file, and its balances.

use super::records::audited;
use super::{finish, link, run, scratch, spawn};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

const FIRST_BALANCE: i64 = 1_000_000;
const SCENE: &str = "900";
const SETTLED: &str = "905";

static DURABLE: LazyLock<PathBuf> = LazyLock::new(|| link("durable", "examples/c/durable.c"));

/// A round's id in hex, and a chair.
type Seat = (String, i64);

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

/// What the players have heard, over all of the host's lives.
#[derive(Default)]
struct Players {
    round_of: BTreeMap<i64, String>,
    dealt: BTreeSet<String>,
    /// Each seat's score, by who was told of it.
    told: BTreeMap<(i64, Seat), i64>,
    /// Times that a player came back to the round that they were in.
    resumed: usize,
}

impl Players {
    fn hear_one_life(&mut self, output: &str) {
        let mut greeted = BTreeSet::new();
        for line in output.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
            let ["to", user, sub @ (SCENE | SETTLED), json] =
                line.splitn(4, ' ').collect::<Vec<_>>()[..]
            else {
                continue;
            };
            let (user, message) = (user.parse().unwrap(), serde_json::from_str(json).unwrap());
            match sub {
                SCENE => self.hear_scene(user, &message, greeted.insert(user)),
                _ => self.hear_scores(user, &message),
            }
        }
    }

    fn hear_scene(&mut self, user: i64, scene: &Value, is_greeting: bool) {
        if scene["table"]["playing"] != true {
            return;
        }
        let id = items(&scene["table"]["round_id"]);
        let round: String = id.iter().map(|byte| format!("{:02x}", number(byte))).collect();
        self.dealt.insert(round.clone());
        let before = self.round_of.insert(user, round.clone());
        self.resumed += usize::from(is_greeting && before == Some(round));
    }

    fn hear_scores(&mut self, user: i64, settled: &Value) {
        for line in items(&settled["seats"]) {
            let seat = (self.round_of[&user].clone(), number(&line["chair"]));
            let before = self.told.insert((user, seat.clone()), number(&line["score"]));
            assert_eq!(before, None, "user {user} was told twice of {seat:?}");
        }
    }
}

/// The books, as the record file has them.
#[derive(Default)]
struct Ledger {
    rounds: BTreeSet<String>,
    scores: BTreeMap<Seat, i64>,
    balances: BTreeMap<i64, i64>,
    leavers: usize,
}

impl Ledger {
    fn enter(&mut self, record: &Value) {
        let round = record["round"].as_str().unwrap();
        assert!(self.rounds.insert(round.into()), "round {round} is recorded twice");
        let lines = items(&record["settlements"]).iter().flat_map(|each| items(&each["seats"]));
        for line in lines {
            let seat = (round.into(), number(&line["chair"]));
            assert_eq!(self.scores.insert(seat, number(&line["score"])), None, "{record}");
            self.leavers += usize::from(line["kind"] == "flee");
        }
        for seat in items(&record["seats"]) {
            let balance = self.balances.entry(number(&seat["user"])).or_insert(FIRST_BALANCE);
            assert_eq!(number(&seat["balance"]), *balance, "the balance at the deal of {round}");
            *balance += self.scores[&(round.into(), number(&seat["chair"]))];
        }
    }
}

/// Starts the host, kills it at a random moment, and returns all that it had sent.
fn live_and_die(folder: &Path, game: &str, random: &mut ChaCha8Rng) -> String {
    let mut child = spawn(Command::new(&*DURABLE).arg(folder).args(["1000000", game]));
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let mut sent = Vec::new();
    // Counting lines keeps the kills in play on a machine of any speed. Some fall in the recovery.
    let lines = if random.random_ratio(1, 8) { 0 } else { random.random_range(1..200) };
    for _ in 0..lines {
        output.read_until(b'\n', &mut sent).unwrap();
    }
    thread::sleep(Duration::from_micros(random.random_range(0..3000)));
    child.kill().unwrap();
    output.read_to_end(&mut sent).unwrap();
    let status = child.wait().unwrap();
    assert_eq!(status.signal(), Some(libc::SIGKILL), "{}", finish(child).err);
    String::from_utf8_lossy(&sent).into_owned()
}

fn survives(game: &str, kills: usize) -> (Players, Ledger) {
    let folder = scratch(&format!("durable-{game}"));
    _ = fs::remove_dir_all(&folder);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut players = Players::default();
    for _ in 0..kills {
        players.hear_one_life(&live_and_die(&folder, game, &mut random));
    }
    let last_life = run(Command::new(&*DURABLE).arg(&folder).args(["0", game]), "").success();
    players.hear_one_life(&last_life);

    let mut ledger = Ledger::default();
    audited(&folder.join("records.jsonl")).iter().for_each(|record| ledger.enter(record));
    let lost: Vec<_> = players.dealt.difference(&ledger.rounds).collect();
    assert!(lost.is_empty(), "dealt, and never recorded: {lost:?}");
    for ((user, seat), score) in &players.told {
        assert_eq!(ledger.scores.get(seat), Some(score), "what user {user} was told of {seat:?}");
    }
    for (user, balance) in &ledger.balances {
        let line = format!("balance {user} {balance}\n");
        assert!(last_life.contains(&line), "the host's books differ from the records' {line}");
    }
    let lost_by_players: i64 = ledger.balances.values().map(|now| FIRST_BALANCE - now).sum();
    assert!(last_life.ends_with(&format!("house and revenue {lost_by_players}\n")));
    println!(
        "{game}: {kills} kills, {} rounds, {} leavers, {} scores told, {} returns to a round",
        ledger.rounds.len(),
        ledger.leavers,
        players.told.len(),
        players.resumed
    );
    (players, ledger)
}

#[test]
fn a_host_killed_200_times_loses_no_round_and_pays_none_twice() {
    let (players, ledger) = survives("taizhou", 200);
    assert!(ledger.rounds.len() > 50 && ledger.leavers > 10);
    assert!(players.told.len() > 400 && players.resumed > 200);
}

#[test]
fn every_other_game_survives_kills_too() {
    for game in super::GAMES.iter().map(|game| game.name).filter(|&game| game != "taizhou") {
        let (players, _) = survives(game, 20);
        assert!(!players.told.is_empty() && players.resumed > 0, "{game}");
    }
}

#[test]
fn the_durable_host_refuses_damaged_files() {
    let folder = scratch("durable-damaged");
    _ = fs::remove_dir_all(&folder);
    let start = |rounds| run(Command::new(&*DURABLE).arg(&folder).arg(rounds), "");
    start("3").success();
    start("some").fails_with(2, "Usage");
    fs::write(folder.join("records.jsonl"), "").unwrap();
    start("3").fails_with(1, "records.jsonl: it is damaged");
    fs::write(folder.join("books"), "cut short").unwrap();
    start("3").fails_with(1, "books: it is damaged");
}
