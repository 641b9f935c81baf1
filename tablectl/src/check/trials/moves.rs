//! A client and its table must agree on what may be played.

use super::Skip;
use crate::check::sitting::{MOVES_PER_ROUND, Plan, Subject};
use crate::module::probe::Stakes;
use crate::module::probe::trace::within;
use crate::module::{Client, User};
use anyhow::{Context, Result, bail, ensure};

const TABLES: u64 = 3;

pub fn check(subject: Subject<'_>) -> Result<()> {
    let (room, _) = subject.open(Stakes::USUAL)?;
    if let Err(cause) = within("CreateClient", || Client::new(&room, User::player(0))) {
        bail!(Skip(format!("CreateClient failed ({cause}), so no check makes a legal move")));
    }
    let mut has_moved = false;
    for number in 0..TABLES {
        let mut sitting = subject.sit(Plan::USUAL, number)?;
        let bench = sitting.bench.clone();
        sitting.deal()?;
        while sitting.goes_on()? && sitting.moves < MOVES_PER_ROUND {
            let Some((user, packet)) = sitting.choose()? else {
                bench.wait()?;
                continue;
            };
            let (sub, chair) = (packet.sub, user.chair);
            let listed = || format!("a move (sub {sub}) that chair {chair}'s client listed");
            bench.judge(bench.send(user, &packet).ok().with_context(listed))?;
            sitting.moves += 1;
            has_moved = true;
        }
        sitting.finish()?;
    }
    ensure!(has_moved, Skip("no client listed a move, so no check makes a legal one".into()));
    Ok(())
}
