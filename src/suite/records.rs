//! Records and saves: a table that is saved and restored after every step must be the twin of one
//! that never was, and each round's record must replay.

use super::script::{Act, Director, MAX_ACTS};
use super::{Case, Rehearsal, cases, with_context};
use crate::Viewer;
use crate::game::wire::Request;
use crate::game::{ActionOf, Game};
use crate::record::{Lens, Rulesets, audit, open_seal, retell};
use rand::Rng;
use serde_json::{Value, json};
use std::sync::Arc;

const ROUNDS: usize = 4;

/// Shows that a round which is saved and restored after every step sends the same bytes and
/// settles the same as one that is left alone, and that its record passes the audit.
///
/// # Panics
/// On the first difference, naming the rules and the seed.
pub fn check_records<G: Game>(rule_sets: &[&str]) {
    for (seed, case) in (0..).zip(&cases::<G>(rule_sets)) {
        with_context(|| format!("{}, seed {seed}", case.name), || play_twins(case, seed));
    }
}

struct Twins<G: Game> {
    steady: (Rehearsal<G>, Director),
    restarted: (Rehearsal<G>, Director),
}

fn play_twins<G: Game>(case: &Case<G>, seed: u64) {
    let new = || (Rehearsal::under(Arc::clone(&case.ruleset)), Director::new(seed));
    let mut twins = Twins { steady: new(), restarted: new() };
    for _ in 0..MAX_ACTS * ROUNDS {
        let (table, director) = &mut twins.steady;
        if table.records().len() == ROUNDS {
            return check_finished(table, &twins.restarted.0);
        }
        let act = match table.is_playing() {
            true => director.in_round(table),
            false => entropy(table, director).unwrap_or_else(|| director.between_rounds(table)),
        };
        twins.perform(&act);
    }
    panic!("the rounds do not end");
}

/// The table refuses it if that seat has added its own already.
fn entropy<G: Game>(table: &Rehearsal<G>, director: &mut Director) -> Option<Act<ActionOf<G>>> {
    let user = *director.present.iter().rfind(|user| !user.lookon)?;
    let round_id = (table.records().len() as u128 + 1).to_be_bytes();
    let request = Request::Entropy { round_id, entropy: director.rng.random() };
    (table.ruleset.wire.client.takes_proof && director.rng.random())
        .then_some(Act::Request(user, request))
}

impl<G: Game> Twins<G> {
    fn perform(&mut self, act: &Act<ActionOf<G>>) {
        let [taken, also_taken] = [&mut self.steady, &mut self.restarted]
            .map(|(table, director)| director.perform(table, act));
        assert_eq!(taken, also_taken, "{act:?}");
        let (steady, restarted) = (&self.steady.0, &mut self.restarted.0);
        restarted.restart().unwrap_or_else(|cause| panic!("after {act:?}: {cause}"));
        let (one, other) = (steady.frame(), restarted.frame());
        for (person, twin) in one.people.iter().zip(&other.people) {
            assert_eq!(person.received, twin.received, "{:?} after {act:?}", person.user);
        }
        assert_eq!(one.settlements, other.settlements, "after {act:?}");
        let timer_in =
            |frame: &super::frame::FrameState| frame.timer.map(|it| it.0 - frame.clock_ms);
        assert_eq!(timer_in(&one), timer_in(&other), "the timer after {act:?}");
        assert_eq!(one.game_status, other.game_status, "the status after {act:?}");
    }
}

fn check_finished<G: Game>(steady: &Rehearsal<G>, restarted: &Rehearsal<G>) {
    let timeless = |line: &str| {
        let mut record: Value = serde_json::from_str(line).expect("a record is not JSON");
        (record["time"], record["hash"]) = (Value::Null, Value::Null);
        record
    };
    let mut rulesets = Rulesets::default();
    for (line, twin) in steady.records().iter().zip(restarted.records()) {
        assert_eq!(timeless(line), timeless(&twin));
        let audited =
            open_seal(line.as_bytes()).and_then(|_| audit::<G>(line.as_bytes(), &mut rulesets));
        audited.unwrap_or_else(|cause| panic!("{cause}: {line}"));
    }
    let last = steady.records().pop().unwrap_or_default();
    let told = retell::<G>(last.as_bytes(), Lens::As(Viewer::Public)).expect("the replay failed");
    let told: Value = serde_json::from_str(&told).expect("the replay is no JSON");
    let last_view = told["steps"].as_array().and_then(|steps| steps.last()).map(|it| &it["view"]);
    assert_eq!(last_view, Some(&json!(steady.game().view(Viewer::Public))));
}
