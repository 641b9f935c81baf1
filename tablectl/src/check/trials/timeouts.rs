//! Rounds in which nobody moves.

use crate::check::sitting::{Ending, Plan, Subject};
use crate::module::probe::Presence;
use crate::module::probe::trace::trying;
use anyhow::{Result, ensure};

/// How many of a round's timers misfire.
const MISFIRES: u32 = 8;

pub fn check(subject: Subject<'_>) -> Result<()> {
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
