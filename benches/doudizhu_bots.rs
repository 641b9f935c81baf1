//! The 斗地主 bots against each other: their strength, their bidding and their time.
//! `cargo bench --bench doudizhu_bots -- DEALS` plays that many deals with `hard`, and 20 times as
//! many without it. A deal is played from both sides, and is one sample. For bidding, one of three
//! `normal` bots replays the deals with a fixed answer: a pass, or the highest bid.

use std::process::ExitCode;
use std::time::Duration;
use tablesink::game::{Level, RoomKind, Setup, View as _};
use tablesink::games::doudizhu::{Action, Auction, Doudizhu, Phase, Rules, View};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

const DEFAULT_DEALS: u64 = 500;
const QUICK_DEALS_PER_DEAL: u64 = 20;

/// The thread's CPU time, which other work on the machine disturbs least.
#[cfg(unix)]
#[allow(unsafe_code, reason = "a call into the C library")]
fn now() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes `time`.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) }, 0);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(not(unix))]
fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// A move, its time, and its longest slice. The first slice includes starting the search.
fn timed_move(view: &View, level: Level) -> (Action, Duration, Duration) {
    let start = now();
    let (mut search, mut last, mut longest) = (view.bot(level), start, Duration::ZERO);
    loop {
        let (action, end) = (search.think(), now());
        (last, longest) = (end, longest.max(end - last));
        if let Some(action) = action {
            return (action, end - start, longest);
        }
    }
}

/// The times of one level's moves, where it had a choice.
#[derive(Default)]
struct Timing {
    moves: Vec<Duration>,
    longest_slice: Duration,
}

impl Timing {
    fn choose(&mut self, view: &View, level: Level) -> Action {
        let (action, time, slice) = timed_move(view, level);
        if slice > self.longest_slice {
            // The same work again tells a long slice from an interrupted one.
            let slice = (0..2).fold(slice, |best, _| best.min(timed_move(view, level).2));
            self.longest_slice = self.longest_slice.max(slice);
        }
        let mut legal = Vec::new();
        view.legal_moves(&mut legal);
        self.moves.extend((legal.len() > 1).then_some(time));
        action
    }

    fn print(mut self, level: Level) {
        self.moves.sort_unstable();
        let count = self.moves.len();
        let mean = self.moves.iter().sum::<Duration>().div_f64(count as f64);
        let (p99, worst, slice) =
            (self.moves[count * 99 / 100], self.moves[count - 1], self.longest_slice);
        println!(
            "{level:?}, {count} moves: mean {mean:.1?}, p99 {p99:.1?}, worst {worst:.1?}; longest slice {slice:.1?}"
        );
    }
}

/// Prints the mean of `samples` with its 95% interval, and gives the interval's upper end.
fn report(name: &str, samples: impl Iterator<Item = f64>) -> f64 {
    let samples: Vec<_> = samples.collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let margin = 1.96 * (variance / count).sqrt();
    println!("{name}, {count} deals: {mean:.3} ± {margin:.3}");
    mean + margin
}

fn scores(rules: &Rules, seed: u64, choose: impl FnMut(&View) -> Action) -> [i64; 3] {
    let setup = Setup::new(ChairSet::first(3), RoomKind::Score, 1, 0);
    let outcome = play_bare_round_with::<Doudizhu>(rules, &setup, seed, choose);
    [0, 1, 2].map(|chair| outcome.score(Chair::new(chair)))
}

/// Plays each deal from both sides, with a landlord drawn by lot. False if `level` is the weaker.
fn compare_play(level: Level, other: Level, deals: u64) -> bool {
    let mut timing = Timing::default();
    let mut is_won = |seed, as_landlord: bool| {
        let mut landlord = 0;
        let scores = scores(&Rules::default(), seed, |view| match view.phase {
            Phase::Bidding => {
                landlord = view.seat.map_or(0, Chair::index);
                Action::Bid { bid: 3 }
            }
            _ if (view.seat == view.landlord) == as_landlord => timing.choose(view, level),
            _ => view.bot(other).finish(),
        });
        f64::from((scores[landlord] > 0) == as_landlord)
    };
    let shares = (0..deals).map(|seed| (is_won(seed, true) + is_won(seed, false)) / 2.0);
    let at_most = report(&format!("{level:?} against {other:?}"), shares);
    timing.print(level);
    at_most > 0.5
}

/// What one `normal` bot among three scores by its own bids, over what fixed ones would score on
/// the same deals. False if it is less.
fn compare_bids(auction: Auction, deals: u64) -> bool {
    let mut rules = Rules::default();
    rules.auction = auction;
    let score = |seed: u64, fixed: Option<Action>| {
        let chair = seed as usize % 3;
        scores(&rules, seed, |view| match fixed {
            Some(action)
                if view.phase == Phase::Bidding && view.seat == Some(Chair::new(chair)) =>
            {
                action
            }
            _ => view.bot(Level::Normal).finish(),
        })[chair] as f64
    };
    let own: Vec<_> = (0..deals).map(|seed| score(seed, None)).collect();
    let highest = Action::Bid { bid: if auction == Auction::Bid { 3 } else { 1 } };
    let gains = [("passing", Action::Decline), ("bidding", highest)].map(|(name, fixed)| {
        let gains = own.iter().zip(0..).map(|(own, seed)| own - score(seed, Some(fixed)));
        report(&format!("{auction:?} auction, cells a round over always {name}"), gains)
    });
    gains.iter().all(|&at_most| at_most > 0.0)
}

fn main() -> ExitCode {
    let deals = match std::env::args().skip(1).find(|word| word != "--bench").map(|it| it.parse()) {
        None => DEFAULT_DEALS,
        Some(Ok(deals @ 10..=100_000)) => deals,
        Some(_) => {
            eprintln!("DEALS is a number from 10 to 100000");
            return ExitCode::from(2);
        }
    };
    let quick_deals = deals * QUICK_DEALS_PER_DEAL;
    let results = [
        compare_play(Level::Normal, Level::Easy, quick_deals),
        compare_bids(Auction::Bid, quick_deals),
        compare_bids(Auction::Grab, quick_deals),
        compare_play(Level::Hard, Level::Normal, deals),
    ];
    if results.contains(&false) {
        eprintln!("a bot lost to what it should beat");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
