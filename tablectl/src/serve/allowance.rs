//! How often something may be done: a burst at once, and then at a steady rate.

use std::time::Instant;

pub struct Allowance {
    burst: f64,
    per_second: f64,
    left: f64,
    counted_at: Instant,
}

impl Allowance {
    pub fn new(burst: f64, per_second: f64) -> Self {
        Self { burst, per_second, left: burst, counted_at: Instant::now() }
    }

    fn left_at(&self, now: Instant) -> f64 {
        (self.left + (now - self.counted_at).as_secs_f64() * self.per_second).min(self.burst)
    }

    /// Whether there was one to take.
    pub fn take(&mut self) -> bool {
        let now = Instant::now();
        let left = self.left_at(now);
        if left >= 1.0 {
            (self.left, self.counted_at) = (left - 1.0, now);
        }
        left >= 1.0
    }

    pub fn is_whole(&self) -> bool {
        self.left_at(Instant::now()) >= self.burst
    }
}
