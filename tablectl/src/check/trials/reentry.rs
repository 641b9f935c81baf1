//! A frame that calls the table from inside its callbacks, as real ones do.

use crate::check::bench::{Bench, Moment};
use crate::check::sitting::{Plan, Subject};
use crate::module::User;
use crate::module::probe::trace::trying;
use anyhow::{Result, ensure};
use rand::Rng;
use tablesink::ffi::*;

type Act = fn(&Bench) -> Result<()>;

/// Acts are tried in this many of a round's first callbacks, and of its last.
const EDGE: u32 = 3;

pub fn check(subject: Subject<'_>) -> Result<()> {
    trying("IsUserPlaying and SendGameScene from callbacks", || questions(subject))?;
    trying("a reset and a new start from ConcludeGame", || restart(subject))?;
    let effects = count_effects(subject)?;
    let acts: [(&str, Act); 3] = [
        ("a dismissal", Bench::dismiss),
        ("a leaver", |bench| match bench.players().first() {
            Some(&user) => bench.leave(user, Some(TS_END_USER_LEFT)),
            None => Ok(()),
        }),
        ("a release", |bench| {
            bench.release();
            Ok(())
        }),
    ];
    for (what, act) in acts {
        for at in (1..=effects).filter(|&at| at <= EDGE || at + EDGE > effects) {
            trying(&format!("{what} from callback {at} of {effects}"), || {
                let mut seen = 0;
                play(subject, move |bench, moment| {
                    seen += u32::from(moment != Moment::Question);
                    if seen == at && moment != Moment::Question { act(bench) } else { Ok(()) }
                })
            })?;
        }
    }
    Ok(())
}

/// Plays a few moves of one round, always the same, and then dismisses it.
fn play(
    subject: Subject<'_>,
    hook: impl FnMut(&Bench, Moment) -> Result<()> + 'static,
) -> Result<()> {
    let mut sitting = subject.sit(Plan::USUAL, 0)?;
    sitting.bench.watcher.hook.set(Some(Box::new(hook)));
    sitting.deal()?;
    sitting.play(4)?;
    sitting.bench.dismiss()
}

fn count_effects(subject: Subject<'_>) -> Result<u32> {
    let count = std::rc::Rc::new(std::cell::Cell::new(0));
    let shared = count.clone();
    play(subject, move |_, moment| {
        shared.set(shared.get() + u32::from(moment != Moment::Question));
        Ok(())
    })?;
    Ok(count.get())
}

fn questions(subject: Subject<'_>) -> Result<()> {
    let mut sitting = subject.sit(Plan::USUAL, 1)?;
    let mut rng = sitting.rng.clone();
    sitting.bench.watcher.hook.set(Some(Box::new(move |bench, moment| {
        bench.is_playing(0)?;
        if moment != Moment::Question && rng.random_ratio(1, 4) {
            bench.ask_scene(User::player(0))?;
        }
        Ok(())
    })));
    sitting.play_round().map(drop)
}

fn restart(subject: Subject<'_>) -> Result<()> {
    let mut sitting = subject.sit(Plan::USUAL, 2)?;
    let mut seed = Some(sitting.rng.random());
    sitting.bench.watcher.hook.set(Some(Box::new(move |bench, moment| {
        let Some(seed) = seed.take_if(|_| moment == Moment::Conclusion) else { return Ok(()) };
        ensure!(!bench.is_playing(0)?, "IsUserPlaying counts a player whose round is over");
        bench.judge(bench.reposit().ok_or_ignored())?;
        bench.deal(&seed)
    })));
    sitting.play_round().map(drop)
}
