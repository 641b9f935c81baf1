//! What the bots of 台州四张 and 十点半 win over the timeout move, and their time per move.
//! `cargo bench --bench card_bots -- DEALS`
//! Each deal is played with the bot in one seat, then with the timeout move there. The seat rotates
//! among `normal` bots. Balances are 0, so 台州四张 is played for the ante and only splits count.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use tablesink::game::{Game, Level, RoomKind, Setup, View};
use tablesink::games::{taizhou::Taizhou, tenhalf::Tenhalf};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

const CELL_SCORE: i64 = 12;
const TIMED_DEALS: u64 = 1000;
/// A move's time is the best of this many, which leaves out the machine's other work.
const TIMINGS: usize = 3;

/// Prints one row, and tells whether the whole interval is above zero.
fn measure<G: Game>(
    seat_of: fn(&G::View) -> Option<Chair>,
    rules_text: &str,
    seats: usize,
    level: Level,
    deals: u64,
) -> bool {
    let rules: G::Rules = serde_json::from_str(rules_text).expect(rules_text);
    let setup = Setup::new(ChairSet::first(seats), RoomKind::Score, CELL_SCORE, 0);
    let mut times: Vec<Duration> = Vec::new();
    let margin = |seed: u64| {
        let seat = Chair::new(seed as usize % seats);
        let mut score = |is_bot: bool| {
            let outcome = play_bare_round_with::<G>(&rules, &setup, seed, |view| {
                if seat_of(view) != Some(seat) {
                    return view.bot(Level::Normal).finish();
                } else if !is_bot {
                    return view.timeout_move();
                }
                let time = |_| {
                    let began = Instant::now();
                    black_box(black_box(view).bot(level).finish());
                    began.elapsed()
                };
                times.extend((0..TIMINGS).filter(|_| seed < TIMED_DEALS).map(time).min());
                view.bot(level).finish()
            });
            outcome.score(seat)
        };
        (score(true) - score(false)) as f64 / CELL_SCORE as f64
    };
    let margins: Vec<f64> = (0..deals).map(margin).collect();
    let count = deals as f64;
    let mean = margins.iter().sum::<f64>() / count;
    let variance = margins.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let interval = 1.96 * (variance / count).sqrt();
    times.sort_unstable();
    let micros = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e6;
    println!(
        "{:8} {rules_text:30} {seats} seats {:6} {mean:+.3} ± {interval:.3} {:6.0} {:6.0}",
        G::NAME,
        format!("{level:?}"),
        micros(99),
        micros(100),
    );
    mean > interval
}

fn main() -> ExitCode {
    let deals = match std::env::args().skip(1).find(|it| it != "--bench").map(|it| it.parse()) {
        None => 10_000,
        Some(Ok(deals @ 1000..=10_000_000)) => deals,
        Some(_) => {
            eprintln!("DEALS is a number from 1000 to 10000000");
            return ExitCode::from(2);
        }
    };
    println!("{deals} deals: cell scores a round over the timeout move (95%); p99 and longest µs");
    let are_ahead = [
        measure::<Taizhou>(|it| it.seat, "{}", 2, Level::Normal, deals),
        measure::<Taizhou>(|it| it.seat, "{}", 2, Level::Hard, deals),
        measure::<Tenhalf>(|it| it.seat, "{}", 4, Level::Normal, deals),
        measure::<Tenhalf>(|it| it.seat, r#"{"mode": "bankerless"}"#, 4, Level::Normal, deals),
        measure::<Tenhalf>(
            |it| it.seat,
            r#"{"mode": "bankerless_lowest"}"#,
            4,
            Level::Normal,
            deals,
        ),
    ];
    if are_ahead.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
