//! Loading, opening rooms, and unloading.

use crate::check::Target;
use crate::check::sitting::{Plan, Subject};
use crate::module::probe::trace::{Note, tell, trying, within};
use crate::module::probe::{Profile, Stakes, inspect, while_loaded};
use crate::module::{Module, Room, Underlay};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use std::path::Path;
use std::thread;
use std::time::Duration;
use tablesink::ffi::*;

const LOADS: u64 = 3;
const LEFTOVERS: &str = "code that ran after unloading";
const MAX_TARGETS: usize = 1000;
/// Long enough for a busy thread that the module left behind to run into unmapped code.
const AFTERMATH: Duration = Duration::from_millis(30);

/// Lists each game and wire, or the one that the files choose.
pub fn load(module: Module, files: Option<(&Underlay, &[u8])>) -> Result<Vec<Target>> {
    let description = inspect(module)?;
    let mut targets = Vec::new();
    for game in list(&description, "games")? {
        for wire in list(game, "wires")? {
            targets.push(Target { game: name(game)?, wire: name(wire)? });
        }
    }
    ensure!(targets.len() <= MAX_TARGETS, "the description has over {MAX_TARGETS} wires in all");
    let Some((underlay, rules)) = files else { return Ok(targets) };
    let what = if underlay.has_layout() { "the files are" } else { "the rules file is" };
    let room = Room::probe(module, underlay, rules, Stakes::USUAL)
        .with_context(|| format!("{what} refused"))?;
    room.check_has_read(underlay)?;
    let Profile { game, wire, .. } = room.profile()?;
    Ok(vec![Target { game, wire }])
}

fn list<'a>(owner: &'a Value, key: &str) -> Result<&'a Vec<Value>> {
    let items = owner[key].as_array().filter(|items| !items.is_empty());
    items.with_context(|| format!("the description lacks a list of {key:?}"))
}

fn name(item: &Value) -> Result<String> {
    let fits = |name: &&str| (1..32).contains(&name.len()) && !name.contains(char::is_control);
    let name = item["name"].as_str().filter(fits);
    Ok(name.context("a game or wire is described without a \"name\" of 1 to 31 bytes")?.into())
}

pub fn rooms(subject: Subject<'_>, target: Option<&Target>) -> Result<()> {
    let (room, Profile { game, wire, start_mode, .. }) = subject.open(Stakes::USUAL)?;
    let is_known = matches!(start_mode, TS_START_FULL_READY | TS_START_ALL_READY);
    ensure!(is_known, "start_mode is {start_mode}");
    let opened = Target { game, wire };
    ensure!(target.is_none_or(|target| *target == opened), "the room says that it is {opened}");
    let rules = within("GetRoomRules", || room.rules()).context("GetRoomRules failed")?;
    ensure!(rules.is_object(), "GetRoomRules wrote no JSON object");

    let refuses = |what: &str, rules: &[u8], stakes: Stakes| {
        trying(what, || match Room::probe(subject.module, subject.underlay, rules, stakes) {
            Ok(_) => bail!("the room opened"),
            Err(reply) => {
                ensure!(!reply.cause.is_empty(), "{reply}, and gave no cause");
                Ok(reply.among(&[TS_ERR_RULES, TS_ERR_LIMIT, TS_ERR_ARGUMENT])?)
            }
        })
    };
    refuses("rules that are cut short", br#"{"game":""#, Stakes::USUAL)?;
    refuses("rules for an unknown game", br#"{"game":"no such game"}"#, Stakes::USUAL)?;
    refuses("rules nested 100,000 deep", &[b'['; 100_000], Stakes::USUAL)?;
    refuses("a cell score of -1", subject.rules, Stakes { cell_score: -1, ..Stakes::USUAL })?;
    Ok(())
}

pub fn unload(path: &Path, underlay: &Underlay, rules: &[u8], seed: u64) -> Result<()> {
    let play = |module, number| {
        let mut sitting = Subject { module, underlay, rules, seed }.sit(Plan::USUAL, number)?;
        sitting.play_round()?;
        sitting.deal_to_play()?;
        // A table outlives its room, and may be released in a round.
        let (bench, waits) = (sitting.bench.clone(), sitting.waits);
        drop(sitting);
        if waits {
            bench.dismiss()?
        } else {
            bench.wait().map(drop)?
        }
        bench.release();
        bench.judge(anyhow::Ok(()))
    };
    for number in 1..=LOADS {
        trying(&format!("load {number} of {LOADS}"), || {
            // A thread's end runs the destructors that the module left on it.
            let cycle = || {
                while_loaded(path, |module| play(module, number))?;
                tell::<()>(&Note::Inside(LEFTOVERS.into()));
                anyhow::Ok(())
            };
            let ended = thread::scope(|scope| scope.spawn(cycle).join());
            ended.map_err(|_| anyhow!("the check itself panicked"))??;
            within(LEFTOVERS, || thread::sleep(AFTERMATH));
            Ok(())
        })?;
    }
    Ok(())
}
