//! A table's own time. It follows the host's clock forwards, and never goes back.

/// The longest that a table in play goes without a call: an hour's turn, and then some.
const LONGEST_WAIT_MS: u32 = 4_000_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Time {
    now_ms: u64,
    /// The host's last reading.
    host_ms: Option<u64>,
}

impl Time {
    /// A time that shows `now_ms` when the host's shows `host_ms`.
    pub(super) fn showing(now_ms: u32, host_ms: u64) -> Self {
        Self { now_ms: now_ms.into(), host_ms: Some(host_ms) }
    }

    pub(super) fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// Takes a reading, and tells how far the host's clock has stepped back, if it has.
    pub(super) fn follow(&mut self, host_ms: u64) -> Option<u64> {
        let step_ms = host_ms.wrapping_sub(self.host_ms.replace(host_ms).unwrap_or(host_ms));
        if step_ms.cast_signed() >= 0 {
            self.now_ms += step_ms.min(u32::MAX.into());
            return None;
        }
        // After a 32-bit counter wraps, its low bits still tell the time that has passed.
        let wrapped_ms = step_ms as u32;
        if wrapped_ms <= LONGEST_WAIT_MS {
            self.now_ms += u64::from(wrapped_ms);
        }
        Some(step_ms.wrapping_neg())
    }
}

#[cfg(test)]
mod tests {
    use super::Time;

    #[test]
    fn a_wrap_loses_no_time_and_any_other_step_back_takes_none() {
        let signed = |ms: u32| i64::from(ms.cast_signed()).cast_unsigned();
        for (from, to, passed, back) in [
            (5000, 5300, 300, None),
            (0xFFFF_FF00, 0x100, 0x200, Some(0xFFFF_FE00)),
            (signed(0x7FFF_FF00), signed(0x8000_0100), 0x200, Some(0xFFFF_FE00)),
            (signed(0xFFFF_FF00), signed(0x100), 0x200, None),
            (3_000_000_000, 0, 0, Some(3_000_000_000)),
            (5000, 4999, 0, Some(1)),
        ] {
            let mut time = Time::showing(7, from);
            assert_eq!((time.follow(to), time.now_ms()), (back, 7 + passed), "{from} to {to}");
        }
    }
}
