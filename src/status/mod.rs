//! What a room counts, and the forms in which a monitor reads it.

mod counts;
mod meter;
mod metrics;
mod report;

pub use counts::{Counts, Day, Rounds, Tally};
pub(crate) use meter::{InPlay, Meter, RobotsDay};
pub(crate) use report::Limits;
pub use report::{Problem, Report};

/// Seconds since 1970.
pub fn unix_time() -> u64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
