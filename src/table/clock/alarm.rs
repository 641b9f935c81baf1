//! The one timer that a table keeps with its host, who may lose it, repeat it or fire it early.

use super::saturate;
use crate::table::outbox::{Kind, Post};

/// A frame's timers may tick once a second. Setting one more often would keep it from expiring.
const SET_AGAIN_MS: u64 = 2000;

#[derive(Default)]
pub(super) struct Alarm {
    due_ms: Option<u64>,
    /// Past this, the host may have lost it.
    overdue_ms: u64,
    /// Tells the live timer from an expiry that was already queued when it was replaced.
    generation: u32,
}

impl Alarm {
    /// An alarm that is not set, and takes no expiry up to this generation.
    pub(super) fn after(generation: u32) -> Self {
        Self { generation, ..Self::default() }
    }

    pub(super) fn due_ms(&self) -> Option<u64> {
        self.due_ms
    }

    pub(super) fn generation(&self) -> u32 {
        self.generation
    }

    /// Makes sure that it expires by `wake_ms`. One that is set too early is left alone, to be set
    /// again when it expires, which saves the frame a timer call on nearly every move.
    #[inline(always)]
    pub(super) fn set_by(&mut self, wake_ms: u64, now_ms: u64, post: &mut Post) {
        if self.due_ms.is_none_or(|due_ms| due_ms > wake_ms && due_ms > now_ms + 1) {
            let wake_ms = wake_ms.max(now_ms + 1);
            (self.due_ms, self.overdue_ms) = (Some(wake_ms), wake_ms);
            self.generation = self.generation.wrapping_add(1);
            let delay_ms = saturate(wake_ms - now_ms);
            post.push(Kind::SetTimer { delay_ms, generation: self.generation });
        }
    }

    pub(super) fn is_overdue(&self, now_ms: u64) -> bool {
        now_ms > self.overdue_ms && self.due_ms.is_some()
    }

    /// Asks the host for the same timer again, so that an expiry which is only late still counts.
    pub(super) fn set_again(&mut self, now_ms: u64, post: &mut Post) {
        if let Some(due_ms) = self.due_ms {
            self.overdue_ms = due_ms.max(now_ms + SET_AGAIN_MS);
            let delay_ms = saturate(due_ms.saturating_sub(now_ms)).max(1);
            post.push(Kind::SetTimer { delay_ms, generation: self.generation });
        }
    }

    /// Takes an expiry, and tells whether it is the live timer's.
    pub(super) fn expire(&mut self, generation: u32) -> bool {
        self.due_ms.take_if(|_| generation == self.generation).is_some()
    }

    pub(super) fn kill(&mut self, post: &mut Post) {
        self.due_ms = None;
        post.push(Kind::KillTimer);
    }
}
