//! The house edge of 21点 against basic strategy, and what two rules add to it, held to the
//! published figures. `cargo bench --bench house_edge -- ROUNDS` plays that many of each.

use std::process::ExitCode;
use tablesink::game::{Level, RoomKind, Setup};
use tablesink::games::blackjack::{Blackjack, Rules};
use tablesink::suite::play_bare_round;
use tablesink::{Chair, ChairSet};

/// Halves and fifths of it are whole.
const BET: i64 = 10;
/// The figures' tolerances are for this many rounds.
const FULL_RUN: u64 = 100_000_000;

/// What is measured, the rules, the published percentage and its tolerance. Each row after the
/// first is a change from it, measured on the same shoes.
const CASES: [(&str, &str, f64, f64); 3] = [
    ("default rules", "{}", 0.40, 0.04),
    ("H17 adds", r#"{"hit_soft_17": true}"#, 0.20, 0.05),
    ("6:5 adds", r#"{"natural_pays": "6:5"}"#, 1.36, 0.05),
];

/// For each case, the sum of the house's takings and of their squares.
fn play(seeds: impl Iterator<Item = u64>) -> [(i64, i64); CASES.len()] {
    let rules: [Rules; CASES.len()] =
        CASES.map(|(_, json, ..)| serde_json::from_str(json).expect(json));
    let setup = Setup::new(ChairSet::first(1), RoomKind::Score, BET, 0);
    let mut sums = [(0, 0); CASES.len()];
    for seed in seeds {
        let mut base = 0;
        for (index, (rules, sum)) in rules.iter().zip(&mut sums).enumerate() {
            let taken = -play_bare_round::<Blackjack>(rules, &setup, Level::Normal, seed)
                .score(Chair::new(0))
                - base;
            *sum = (sum.0 + taken, sum.1 + taken * taken);
            base = if index == 0 { taken } else { base };
        }
    }
    sums
}

fn main() -> ExitCode {
    let rounds =
        match std::env::args().skip(1).find(|word| word != "--bench").map(|word| word.parse()) {
            None => FULL_RUN,
            Some(Ok(rounds @ 1000..=10_000_000_000)) => rounds,
            Some(_) => {
                eprintln!("ROUNDS is a number from 1000 to 10000000000");
                return ExitCode::from(2);
            }
        };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let parts: Vec<_> = std::thread::scope(|scope| {
        let start =
            |first: usize| scope.spawn(move || play((first as u64..rounds).step_by(threads)));
        let workers: Vec<_> = (0..threads).map(start).collect();
        workers.into_iter().map(|worker| worker.join().expect("a round failed")).collect()
    });

    println!("{rounds} rounds of each, in percent of the first bet, ± one standard error");
    let mut all_agree = true;
    for (index, (name, _, published, tolerance)) in CASES.into_iter().enumerate() {
        let mean_of = |part: fn(&(i64, i64)) -> i64| {
            parts.iter().map(|sums| part(&sums[index])).sum::<i64>() as f64 / rounds as f64
        };
        let (mean, percent) = (mean_of(|sum| sum.0), 100.0 / BET as f64);
        let error = ((mean_of(|sum| sum.1) - mean * mean) / rounds as f64).sqrt() * percent;
        // A short run cannot be held closer than its own noise.
        let allowed = if rounds < FULL_RUN { tolerance + 3.0 * error } else { tolerance };
        let agrees = (mean * percent - published).abs() <= allowed;
        let verdict = if agrees { "within" } else { "NOT within" };
        println!(
            "{name:14} {:.3} ± {error:.3}, {verdict} {allowed:.3} of {published:.2}",
            mean * percent
        );
        all_agree &= agrees;
    }
    if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
