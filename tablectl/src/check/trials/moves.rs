//! A client and its table must agree on who is due, and on what may be played.

use super::Skip;
use crate::check::sitting::{MOVES_PER_ROUND, Plan, Sitting, Subject};
use crate::module::probe::trace::within;
use crate::module::{Level, Move, RobotStep, User};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use tablesink::ffi::TS_ERR_STATE;

const TABLES: u64 = 3;
/// More are dealt while a chair has had no turn.
const MOST_TABLES: u64 = 20;
/// A table may pause between turns. One that waits this long has let a turn run out.
const LONGEST_PAUSE_MS: u64 = 5000;

type Choice = Result<Option<(User, Move)>>;

pub fn listed(subject: Subject<'_>) -> Result<()> {
    let mut movers = BTreeSet::new();
    for number in 0..MOST_TABLES {
        let mut sitting = sit(subject, number)?;
        play(&mut sitting, "client listed", Sitting::choose, &mut movers)?;
        if number + 1 >= TABLES && sitting.clients().all(|it| movers.contains(&it.0.chair)) {
            return Ok(());
        }
    }
    bail!("in {MOST_TABLES} rounds, only the clients of the chairs {movers:?} listed a move")
}

/// Plays as a frame's robots do.
pub fn robots(subject: Subject<'_>) -> Result<()> {
    let mut movers = BTreeSet::new();
    for number in 0..MOST_TABLES {
        let mut sitting = sit(subject, number)?;
        if let Some((_, client)) = sitting.clients().next()
            && let Err(cause) = within("PlanRobot", || client.robot_step())
            && cause.status == TS_ERR_STATE
        {
            bail!(Skip(format!("the module offers no robots: {cause}")));
        }
        play(&mut sitting, "robot made", robots_move, &mut movers)?;
        for (user, client) in sitting.clients() {
            let is_ready = within("PlanRobot", || client.robot_step())? == RobotStep::Ready;
            ensure!(is_ready, "chair {}'s robot does not get ready after a round", user.chair);
        }
        if !movers.is_empty() {
            return Ok(());
        }
    }
    bail!("no robot moved in {MOST_TABLES} rounds")
}

fn robots_move(sitting: &mut Sitting) -> Choice {
    sitting.deliver()?;
    for (user, client) in sitting.clients() {
        if within("PlanRobot", || client.robot_step())? == RobotStep::Move {
            let made = within("GetBotMove", || client.bot_move(Level::Easy));
            let lacks = || format!("chair {}'s robot is due, and has no move", user.chair);
            return Ok(Some((user, made.with_context(lacks)?)));
        }
    }
    Ok(None)
}

fn sit(subject: Subject<'_>, number: u64) -> Result<Sitting> {
    let sitting = subject.sit(Plan::USUAL, number)?;
    let why = "the room offers no client objects, so no check makes a legal move";
    ensure!(sitting.clients().next().is_some(), Skip(why.into()));
    Ok(sitting)
}

/// Plays a round in which no turn may run out, and adds those who move to `movers`.
fn play(
    sitting: &mut Sitting,
    source: &str,
    choose: fn(&mut Sitting) -> Choice,
    movers: &mut BTreeSet<u16>,
) -> Result<()> {
    let bench = sitting.bench.clone();
    sitting.deal()?;
    let mut moved_ms = bench.state().now_ms;
    while sitting.goes_on()? && sitting.moves < MOVES_PER_ROUND {
        let Some((user, packet)) = choose(sitting)? else {
            bench.wait()?;
            let state = bench.state();
            let logged = state.warning.as_ref().map(|it| format!("; the table logged: {it}"));
            ensure!(
                state.now_ms - moved_ms < LONGEST_PAUSE_MS,
                "after {} moves the table waited {} s, and no client had a move to make{}",
                sitting.moves,
                (state.now_ms - moved_ms) / 1000,
                logged.unwrap_or_default()
            );
            continue;
        };
        let (sub, chair) = (packet.sub, user.chair);
        let made = || format!("a move (sub {sub}) that chair {chair}'s {source}");
        bench.judge(bench.send(user, &packet).ok().with_context(made))?;
        sitting.moves += 1;
        moved_ms = bench.state().now_ms;
        movers.insert(chair);
    }
    sitting.finish().map(drop)
}
