//! Rounds in which nobody moves.

use crate::check::sitting::{Ending, Plan, Subject};
use crate::module::probe::Presence;
use crate::module::probe::trace::trying;
use anyhow::{Result, ensure};

/// How many of a round's timers misfire.
const MISFIRES: u32 = 8;
const DAY_MS: u64 = 24 * 3600 * 1000;

pub fn check(subject: Subject<'_>) -> Result<()> {
    if subject.sit(Plan::USUAL, 0)?.waits {
        return trying("everybody is away for a day", || stay_away(subject));
    }
    let punctual = trying("nobody moves", || sit_still(subject, 0))?;
    trying("timers that expire early, and again late", || {
        let is_same = sit_still(subject, MISFIRES)? == punctual;
        ensure!(is_same, "the round ended at another time, or with other scores");
        Ok(())
    })?;
    trying("everybody's connection drops", || {
        let mut sitting = subject.sit(Plan::USUAL, 1)?;
        let bench = sitting.bench.clone();
        sitting.deal_to_play()?;
        let players = bench.players();
        for &user in &players {
            bench.judge(bench.tell(Presence::OffLine, user).ok_or_ignored())?;
        }
        while sitting.goes_on()? {
            bench.wait()?;
        }
        for user in players {
            bench.judge(bench.tell(Presence::ReConnect, user).ok_or_ignored())?;
            bench.ask_scene(user)?;
        }
        sitting.play_round().map(drop)
    })
}

/// A table that waits must do nothing meanwhile, and then play on.
fn stay_away(subject: Subject<'_>) -> Result<()> {
    let mut sitting = subject.sit(Plan::USUAL, 0)?;
    let bench = sitting.bench.clone();
    sitting.deal_to_play()?;
    let players = bench.players();
    for presence in [Presence::OffLine, Presence::ReConnect] {
        for &user in &players {
            bench.state().now_ms += DAY_MS;
            bench.judge(bench.tell(presence, user).ok_or_ignored())?;
            ensure!(bench.state().timers.is_empty(), "a table that waits has set a timer");
            ensure!(bench.in_round(), "a table that waits has ended its round");
        }
    }
    players.into_iter().try_for_each(|user| bench.ask_scene(user))?;
    sitting.finish().map(drop)
}

fn sit_still(subject: Subject<'_>, mut misfires: u32) -> Result<Ending> {
    let mut sitting = subject.sit(Plan::USUAL, 0)?;
    let (bench, mut last) = (sitting.bench.clone(), None);
    sitting.deal_to_play()?;
    while sitting.goes_on()? {
        if misfires > 0 {
            misfires -= 1;
            // As in a frame, an early expiry uses the timer up.
            bench.fire(bench.next_timer()?)?;
            last.map_or(Ok(()), |stale| bench.fire(stale))?;
        }
        if bench.in_round() {
            last = Some(bench.wait()?);
        }
    }
    last.map_or(Ok(()), |stale| bench.fire(stale))?;
    sitting.finish()
}
