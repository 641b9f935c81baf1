//! What a poor seat can win.

use super::in_gold_rooms;
use crate::game::{Game, Ledger};
use crate::round::Input;
use crate::suite::trial::{RICH_CELLS, Trial, any_move, setup_of};
use crate::{Chair, ChairSet};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ROUNDS: u64 = 200;

/// Shows that nobody wins more from other seats than they had at the start, or loses more. Against
/// the house, a seat with nothing must win nothing. Moves are random, and some seats leave.
///
/// # Panics
/// On the first such score, naming the rules and the seed.
pub fn check_stakes<G: Game>(rule_sets: &[&str]) {
    in_gold_rooms::<G>(rule_sets, |case, first_seed| {
        let (ruleset, mut tempted) = (&*case.ruleset, 0);
        let (profile, cell) = (ruleset.profile, ruleset.terms.cell_score);
        for seed in first_seed..first_seed + ROUNDS {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            let count = rng.random_range(profile.min_players..=profile.chairs);
            let balances = [-cell, 0, cell / 2, cell * 3 / 2, 10 * cell, RICH_CELLS * cell];
            let setup = setup_of(ruleset, ChairSet::first(count), |_| {
                balances[rng.random_range(0..balances.len())]
            });
            let mut trial = Trial::deal(ruleset, &G::Carry::default(), &setup, seed);
            let mut leaver = rng.random_ratio(1, 4).then(|| Chair::new(rng.random_range(0..count)));
            while !trial.is_over() {
                match leaver.take_if(|_| rng.random_ratio(1, 4)) {
                    Some(chair) => trial.feed(&Input::Leave(chair), 0),
                    None => trial.step(|_, view| Some(any_move(view, &mut rng))),
                }
            }
            for chair in setup.players.iter() {
                let (score, held) = (trial.scores[chair], setup.balances[chair].max(0));
                let is_capped = profile.ledger == Ledger::BetweenSeats || held == 0;
                assert!(
                    score >= -held && (score <= held || !is_capped),
                    "a free roll: chair {chair} had {held} and is written {score}, with seed {seed}"
                );
                tempted += u32::from(score > 0);
            }
        }
        assert!(tempted > 0, "nobody won in {ROUNDS} rounds");
    });
}
