//! Checking a file of records, line by line, in bounded memory.

use super::chain::{NO_LINE, open_seal};
use super::format::{Promise, Record, round_of};
use super::replay::{Replay, check_same, unpanicked};
use crate::game::{Game, Terms};
use crate::hex::Hex;
use crate::round::{Books, Ruleset};
use crate::{Error, Result};
use serde::Serialize;
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

/// At least this many rounds are remembered: more than a room has tables.
const REMEMBERED_ROUNDS: usize = 16_384;
const REMEMBERED_RULESETS: usize = 16;

/// What the rest of a file needs to know of a sound round.
pub(crate) struct Facts {
    own: Promise,
    follows: Option<Hex<16>>,
    next: Option<Promise>,
    is_void: bool,
    seed_chosen: bool,
    has_entropy: bool,
}

/// The rulesets of the latest records, since opening one takes longer than replaying a round.
#[derive(Default)]
pub(crate) struct Rulesets(Vec<(String, Terms, Arc<dyn Any + Send + Sync>)>);

impl Rulesets {
    pub(crate) fn of<G: Game>(&mut self, record: &Record<'_, G>) -> Result<Arc<Ruleset<G>>> {
        let (rules, terms) = (record.rules.get(), record.terms);
        let mut known = self.0.iter().rev().filter(|it| it.1 == terms && it.0 == rules);
        if let Some(ruleset) = known.find_map(|it| Arc::clone(&it.2).downcast().ok()) {
            return Ok(ruleset);
        }
        let ruleset = Ruleset::<G>::of_record(record.rules, terms)
            .map(Arc::new)
            .map_err(|cause| Error::rules(format!("the record's rules are refused: {cause}")))?;
        if self.0.len() == REMEMBERED_RULESETS {
            self.0.remove(0);
        }
        self.0.push((rules.into(), terms, ruleset.clone()));
        Ok(ruleset)
    }
}

/// An [`audit`] of whichever game a line names.
pub(crate) type Audit = fn(&[u8], &mut Rulesets) -> Result<Facts>;

/// Replays one finished round.
pub(crate) fn audit<G: Game>(line: &[u8], rulesets: &mut Rulesets) -> Result<Facts> {
    let record = Record::<G>::read(line)?;
    if record.table.is_some() {
        return Err(Error::malformed("this is a saved table, not a finished round"));
    }
    let ruleset = rulesets.of(&record)?;
    match record.settlements[..] {
        // The game failed before its deal, and would do so again.
        [void] if record.is_void() && record.inputs.is_empty() => {
            let mut books = Books::open(&Replay::setup_of(&ruleset, &record)?);
            books.draw_up_void();
            check_same(&void, &books.close())?;
        }
        _ if Replay::run(&ruleset, &record)?.is_over => {}
        _ => return Err(Error::malformed("its inputs stop before the round's end")),
    }
    Ok(Facts {
        own: Promise { round: record.round, commitment: record.commitment },
        follows: record.follows,
        next: record.next,
        is_void: record.is_void(),
        seed_chosen: record.seed_chosen,
        has_entropy: !record.entropy.is_empty(),
    })
}

/// What `DescribeAudit` writes.
#[derive(Default, Serialize)]
pub(crate) struct Findings {
    rounds: u64,
    voided: u64,
    seeds_chosen: u64,
    with_entropy: u64,
    /// Rounds whose commitment an earlier line holds.
    promised: u64,
    /// Rounds whose table has no earlier line within reach.
    unpromised: u64,
    /// Rounds that took the place of the one that their table had promised.
    promises_broken: u64,
    first_broken_promise: Option<Hex<16>>,
    last_hash: Option<Hex<32>>,
}

pub(crate) struct Auditor {
    audit: Audit,
    rulesets: Rulesets,
    /// Each round with what it promised: the newest, then those that are forgotten next.
    played: [BTreeMap<[u8; 16], Option<Promise>>; 2],
    pub(crate) findings: Findings,
}

impl Auditor {
    pub(crate) fn new(audit: Audit) -> Self {
        let (rulesets, played, findings) = Default::default();
        Self { audit, rulesets, played, findings }
    }

    /// Takes the file's next line. After an error it is as if the line had not been offered.
    pub(crate) fn read(&mut self, line: &[u8]) -> Result<()> {
        self.check(line).map_err(|cause| match round_of(line) {
            Some(round) => Error::new(cause.status(), format!("round {round}: {cause}")),
            None => cause,
        })
    }

    fn check(&mut self, line: &[u8]) -> Result<()> {
        let seal = open_seal(line)?;
        if seal.previous != self.findings.last_hash.unwrap_or(NO_LINE) {
            return Err(Error::malformed(match self.findings.last_hash {
                Some(_) => {
                    "it does not follow the line before it: a line was dropped, added or moved"
                }
                None => "it follows a line that is not there: the start of the file is missing",
            }));
        }
        let facts = unpanicked(|| (self.audit)(line, &mut self.rulesets))?;
        if self.promise_of(facts.own.round).is_some() {
            return Err(Error::malformed("an earlier line has the same round"));
        }
        let promise = facts.follows.and_then(|round| self.promise_of(round)).flatten();
        let findings = &mut self.findings;
        match promise {
            None => findings.unpromised += 1,
            Some(promise) if promise == facts.own => findings.promised += 1,
            Some(promise) if promise.round == facts.own.round => {
                return Err(Error::malformed("its seed is not the one that was promised for it"));
            }
            Some(_) => {
                findings.promises_broken += 1;
                findings.first_broken_promise.get_or_insert(facts.own.round);
            }
        }
        findings.rounds += 1;
        findings.voided += u64::from(facts.is_void);
        findings.seeds_chosen += u64::from(facts.seed_chosen);
        findings.with_entropy += u64::from(facts.has_entropy);
        findings.last_hash = Some(seal.hash);
        if self.played[0].len() == REMEMBERED_ROUNDS {
            self.played[1] = std::mem::take(&mut self.played[0]);
        }
        self.played[0].insert(facts.own.round.0, facts.next);
        Ok(())
    }

    /// None if the round is not remembered.
    fn promise_of(&self, round: Hex<16>) -> Option<Option<Promise>> {
        self.played.iter().find_map(|rounds| rounds.get(&round.0).copied())
    }
}
