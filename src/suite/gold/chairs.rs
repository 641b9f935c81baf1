//! Whether a choice of chair, table or account is worth anything.

use super::in_gold_rooms;
use crate::game::{Game, Ledger, Level, Setup, View};
use crate::round::Ruleset;
use crate::suite::trial::{RICH_CELLS, Trial, any_move, setup_of};
use crate::{Chair, ChairSet, MAX_CHAIRS};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const DEALS_PER_SEAT: usize = 64;
const SCORED_ROUNDS: u64 = 300;
/// In standard deviations. A fair game strays further once in a million counts.
const TOLERANCE: f64 = 5.0;

/// Shows that the same bot scores the same in each chair, and that each seat is as likely as any
/// other to get the round's first turn of its own: whichever chairs are taken, whatever the last
/// round handed on, and beside a penniless seat. Seats that play the house may keep their order.
///
/// # Panics
/// If a chair stands out, naming the rules.
pub fn check_chairs<G: Game>(rule_sets: &[&str]) {
    in_gold_rooms::<G>(rule_sets, |case, seed| {
        let (ruleset, rich) = (&*case.ruleset, RICH_CELLS * case.ruleset.terms.cell_score);
        let (chairs, fewest) = (ruleset.profile.chairs, ruleset.profile.min_players.max(2));
        let all = ChairSet::first(chairs);
        let full = setup_of(ruleset, all, |_| rich);
        let highest =
            setup_of(ruleset, all - ChairSet::first(chairs.saturating_sub(fewest)), |_| rich);
        let uneven = setup_of(ruleset, all, |chair| if chair.index() == 0 { 0 } else { rich });
        if ruleset.profile.ledger != Ledger::AgainstHouse {
            for (seed, setup) in (seed..).step_by(1 << 12).zip([full, highest, uneven]) {
                for carry in [G::Carry::default(), carry_of(ruleset, &setup, seed)] {
                    compare_turns(ruleset, &carry, &setup, seed);
                }
            }
        }
        compare_scores(ruleset, &full, seed);
    });
}

fn carry_of<G: Game>(ruleset: &Ruleset<G>, setup: &Setup, seed: u64) -> G::Carry {
    let (mut trial, mut rng) =
        (Trial::deal(ruleset, &G::Carry::default(), setup, seed), ChaCha8Rng::seed_from_u64(seed));
    trial.finish(|_, view| Some(any_move(view, &mut rng)));
    trial.round.game.carry()
}

fn compare_turns<G: Game>(ruleset: &Ruleset<G>, carry: &G::Carry, setup: &Setup, first_seed: u64) {
    let (mut firsts, seats) = ([0u32; MAX_CHAIRS], setup.players.len());
    for seed in (first_seed..).take(DEALS_PER_SEAT * seats) {
        if let Some(chair) = first_alone(Trial::deal(ruleset, carry, setup, seed)) {
            firsts[chair] += 1;
        }
    }
    let expected = f64::from(firsts.iter().sum::<u32>()) / seats as f64;
    let deviation = (expected * (1.0 - 1.0 / seats as f64)).sqrt();
    let is_even =
        |chair: Chair| (f64::from(firsts[chair]) - expected).abs() <= TOLERANCE * deviation;
    assert!(
        setup.players.iter().all(is_even),
        "a chair is favoured: the first turns go {firsts:?}, with balances {:?} and the carry {}",
        setup.balances,
        serde_json::json!(carry)
    );
}

fn first_alone<G: Game>(mut trial: Trial<'_, G>) -> Option<Chair> {
    while !trial.is_over() {
        let awaited = trial.round.awaited_openly();
        if trial.new_turn_ms.is_some() && awaited.len() == 1 {
            return awaited.lowest();
        }
        trial.step(|_, view| Some(view.timeout_move()));
    }
    None
}

fn compare_scores<G: Game>(ruleset: &Ruleset<G>, setup: &Setup, first_seed: u64) {
    let (mut sums, mut squares) = ([0.0; MAX_CHAIRS], [0.0; MAX_CHAIRS]);
    for seed in first_seed..first_seed + SCORED_ROUNDS {
        let mut trial = Trial::deal(ruleset, &G::Carry::default(), setup, seed);
        trial.finish(|_, view| Some(view.bot(Level::Easy).finish()));
        let mean = trial.scores.iter().sum::<i64>() as f64 / setup.players.len() as f64;
        for chair in setup.players.iter() {
            let lead = trial.scores[chair] as f64 - mean;
            sums[chair] += lead;
            squares[chair] += lead * lead;
        }
    }
    for chair in setup.players.iter() {
        let (lead, is_even) = (sums[chair], sums[chair].abs() <= TOLERANCE * squares[chair].sqrt());
        assert!(is_even, "a chair is favoured: chair {chair} is {lead:+.0} from the mean");
    }
}
