//! The 红中麻将 bots against each other: their strength and their time.
//! `cargo bench --bench hongzhong_bots -- DEALS`. One seat of a table plays each deal at the higher
//! level and again at the others' level, and the difference is one sample.

mod measuring;

use measuring::{Timing, report};
use std::process::ExitCode;
use tablesink::game::{Level, RoomKind, Setup, View as _};
use tablesink::games::hongzhong::{Hongzhong, Rules};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

const DEFAULT_DEALS: u64 = 10_000;

/// Tells whether the whole interval is above zero.
fn compare(level: Level, other: Level, seats: usize, deals: u64) -> bool {
    let (rules, setup) =
        (Rules::default(), Setup::new(ChairSet::first(seats), RoomKind::Score, 1, 0));
    let mut timing = Timing::default();
    let gain = |seed: u64| {
        let seat = Chair::new((seed % seats as u64) as usize);
        let mut score = |is_higher: bool| {
            let outcome = play_bare_round_with::<Hongzhong>(&rules, &setup, seed, |view| {
                if is_higher && view.seat == Some(seat) {
                    timing.choose(view, level)
                } else {
                    view.bot(other).finish()
                }
            });
            outcome.score(seat)
        };
        (score(true) - score(false)) as f64
    };
    let name = format!("{level:?} over {other:?} at {seats} seats, cells a round");
    let interval = report(&name, (0..deals).map(gain));
    timing.print(level);
    interval.start > 0.0
}

fn main() -> ExitCode {
    let deals = match measuring::deals(DEFAULT_DEALS) {
        Ok(deals) => deals,
        Err(code) => return code,
    };
    let pairs = [(Level::Normal, Level::Easy), (Level::Hard, Level::Normal)];
    let are_ahead =
        pairs.map(|(level, other)| [4, 2].map(|seats| compare(level, other, seats, deals)));
    if are_ahead.as_flattened().contains(&false) {
        eprintln!("a level is not clearly ahead of the one below");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
