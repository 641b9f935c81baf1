//! Rounds that lose a player, or are dismissed.

use crate::check::sitting::{NO_PLAYER, Plan, Sitting, Subject};
use crate::module::probe::trace::trying;
use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use tablesink::ffi::*;

/// How many steps a round has had, at most, when it is disturbed.
const STEPS: [u32; 3] = [0, 2, 7];

pub fn check(subject: Subject<'_>) -> Result<()> {
    let ways = [
        ("leaves", Some(TS_END_USER_LEFT)),
        ("is lost to the network", Some(TS_END_NETWORK_ERROR)),
        ("stands up", None),
    ];
    for (number, steps) in (0..).zip(STEPS) {
        let after = |what: &str, disturb: &dyn Fn(&mut Sitting) -> Result<()>| {
            trying(&format!("{what} within {steps} steps"), || {
                let mut sitting = subject.sit_in_round(Plan::USUAL, number, steps)?;
                disturb(&mut sitting)?;
                sitting.finish()?;
                // The table must be fit for another round.
                sitting.deal()?;
                sitting.bench.dismiss()
            })
        };
        for (how, reason) in ways {
            after(&format!("a player {how}"), &|sitting| one_leaves(sitting, reason))?;
        }
        after("everybody leaves", &|sitting| {
            while let (true, Some(&user)) =
                (sitting.bench.in_round(), sitting.bench.players().first())
            {
                sitting.bench.leave(user, Some(TS_END_USER_LEFT))?;
                sitting.replace(user)?;
            }
            Ok(())
        })?;
        after("a dismissal", &|sitting| {
            let players = sitting.bench.players();
            sitting.bench.dismiss()?;
            let lines = sitting.bench.state().ledger.lines();
            for line in lines.iter().filter(|it| players.iter().any(|user| user.id == it.user_id)) {
                ensure!(line.kind == TS_SCORE_VOID, "chair {}'s score is not void", line.chair);
            }
            // A second one finds no round, and must write nothing.
            sitting.bench.dismiss()
        })?;
    }
    Ok(())
}

fn one_leaves(sitting: &mut Sitting, reason: Option<u32>) -> Result<()> {
    let bench = sitting.bench.clone();
    let user = *bench.players().choose(&mut sitting.rng).context(NO_PLAYER)?;
    ensure!(bench.is_playing(user.chair)?, "IsUserPlaying does not count chair {}", user.chair);
    bench.leave(user, reason)?;
    // Frames report one departure twice, and the next person may sit down at once.
    bench.judge(bench.end(Some(user), TS_END_USER_LEFT).ok_or_ignored())?;
    sitting.replace(user)
}
