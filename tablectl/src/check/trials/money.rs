//! Many rounds, with balances that test the books. The ledger does the checking.

use super::Skip;
use crate::check::sitting::{NO_PLAYER, Plan, Subject};
use crate::module::Room;
use crate::module::probe::Stakes;
use crate::module::probe::trace::trying;
use anyhow::{Context, Result, bail};
use tablesink::ffi::*;

const TABLES: u64 = 2;
const ROUNDS: u32 = 3;
const LIMIT: i64 = Stakes::USUAL.score_limit;

pub fn score_room(subject: Subject<'_>) -> Result<()> {
    play(subject, "every chair taken", Plan::USUAL)?;
    play(subject, "the fewest players", Plan { is_full: false, ..Plan::USUAL })?;
    play(subject, "balances near the limit", Plan { balance: |_, _| LIMIT - 1, ..Plan::USUAL })
}

pub fn gold_room(subject: Subject<'_>) -> Result<()> {
    let stakes = Stakes { gold: true, ..Stakes::USUAL };
    match Room::probe(subject.module, subject.underlay, subject.rules, stakes) {
        Err(reply) if reply.status == TS_ERR_RULES => {
            bail!(Skip(format!("these rules open no gold room: {}", reply.cause)))
        }
        opened => drop(opened?),
    }
    let gold = Plan { stakes, ..Plan::USUAL };
    let poor = Plan { balance: |_, least| least.max(1), ..gold };
    play(subject, "everybody has the least entry score", poor)?;
    let balance = |chair, least: i64| least.max(if chair % 2 == 0 { 1 } else { LIMIT / 2 });
    play(subject, "rich and poor players", Plan { balance, ..gold })?;
    trying("a leaver with the least entry score", || {
        let mut sitting = subject.sit_in_round(poor, TABLES, 3)?;
        let user = *sitting.bench.players().first().context(NO_PLAYER)?;
        sitting.bench.leave(user, Some(TS_END_USER_LEFT))?;
        sitting.finish().map(drop)
    })
}

fn play(subject: Subject<'_>, what: &str, plan: Plan) -> Result<()> {
    for number in 0..TABLES {
        let mut sitting = trying(what, || subject.sit(plan, number))?;
        for round in 1..=ROUNDS {
            trying(&format!("{what}, table {}, round {round}", number + 1), || {
                sitting.play_round()
            })?;
        }
    }
    Ok(())
}
