//! How a `hard` bot's thinking is spread over its delay.
//!
//! The timer is set for each beat whether or not the move is found, so that the time of the move
//! tells nothing of the search. A frame with coarse timers skips beats, and its bots think less.

use crate::game::Level;

const BEATS: u32 = 64;
/// What one timer call may spend on a search.
const MOST_SLICES: u32 = 8;

/// Where a bot stands in its delay.
#[derive(Clone, Copy)]
pub(super) struct Beats {
    beat_ms: u32,
    left: u32,
}

impl Beats {
    /// A level that does not think ahead has only the end of its delay.
    pub(super) fn of(level: Level, delay_ms: u32, left_ms: u32) -> Option<Self> {
        let beat_ms = (delay_ms / BEATS).max(1);
        let left = left_ms.div_ceil(beat_ms).min(BEATS);
        (level == Level::Hard || left == 0).then_some(Self { beat_ms, left })
    }

    /// The shortest delay that has room for every beat.
    pub(super) fn least_delay_ms(level: Level) -> u32 {
        if level == Level::Hard { BEATS } else { 0 }
    }

    pub(super) fn are_over(self) -> bool {
        self.left == 0
    }

    /// How long before the move the next beat falls.
    pub(super) fn next_lead_ms(self) -> u32 {
        self.left.saturating_sub(1) * self.beat_ms
    }

    /// The slices to run now. They grow with the beats, so a short search makes only short calls.
    pub(super) fn slices_after(self, done: u32) -> u32 {
        if self.are_over() {
            return MOST_SLICES;
        }
        ((BEATS - self.left).pow(2) / MOST_SLICES).saturating_sub(done).clamp(1, MOST_SLICES)
    }
}
