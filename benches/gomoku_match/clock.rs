//! CPU time, which other work on the machine does not lengthen.

use std::time::Duration;

#[cfg(unix)]
#[allow(unsafe_code)]
pub fn thread_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call writes one `timespec`, and `time` is one.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) }, 0);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The time that has passed, for want of a fine CPU clock.
#[cfg(not(unix))]
pub fn thread_time() -> Duration {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed()
}

/// The CPU time of another process's first thread, where Linux tells it.
pub fn process_time(id: u32) -> Option<Duration> {
    let figures = std::fs::read_to_string(format!("/proc/{id}/schedstat")).ok()?;
    Some(Duration::from_nanos(figures.split(' ').next()?.parse().ok()?))
}

#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    pub fn push(&mut self, time: Duration) {
        self.0.push(time);
    }

    pub fn summary(&mut self) -> String {
        self.0.sort_unstable();
        let Some(last) = self.0.len().checked_sub(1) else { return "not timed".into() };
        let ms = |percent: usize| self.0[(last * percent).div_ceil(100)].as_secs_f64() * 1e3;
        let (median, p99, most) = (ms(50), ms(99), ms(100));
        format!("{}, CPU ms: median {median:.3}, p99 {p99:.3}, most {most:.3}", self.0.len())
    }
}
