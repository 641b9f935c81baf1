//! Timing bots, and reporting their margins.

use std::ops::Range;
use std::process::ExitCode;
use std::time::Duration;
use tablesink::game::{Level, View};

/// The command line's number of deals.
pub fn deals(default: u64) -> Result<u64, ExitCode> {
    match std::env::args().skip(1).find(|word| word != "--bench").map(|it| it.parse()) {
        None => Ok(default),
        Some(Ok(deals @ 10..=100_000)) => Ok(deals),
        Some(_) => {
            eprintln!("DEALS is a number from 10 to 100000");
            Err(ExitCode::from(2))
        }
    }
}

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
fn timed_move<V: View>(view: &V, level: Level) -> (V::Action, Duration, Duration) {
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
pub struct Timing {
    moves: Vec<Duration>,
    longest_slice: Duration,
}

impl Timing {
    pub fn choose<V: View>(&mut self, view: &V, level: Level) -> V::Action {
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

    pub fn print(mut self, level: Level) {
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

/// Prints the mean of `samples` with its 95% interval, and gives that interval.
pub fn report(name: &str, samples: impl Iterator<Item = f64>) -> Range<f64> {
    let samples: Vec<_> = samples.collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let margin = 1.96 * (variance / count).sqrt();
    println!("{name}, {count} deals: {mean:.3} ± {margin:.3}");
    mean - margin..mean + margin
}
