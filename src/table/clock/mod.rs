//! When things are due at a table: the turn's deadline, the bots' move, and the timer for both.

mod alarm;
mod time;

use super::outbox::Post;
use crate::{Chair, ChairSet};
use alarm::Alarm;
use serde::{Deserialize, Serialize};
use time::Time;

/// What asking for scenes can add to a seat's time in one round.
const SCENE_GRACE_MS: u64 = 5000;
/// The time of what is not due, such as the deadline at a table that waits.
const NEVER: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct Clock {
    /// The times below are on it.
    time: Time,
    alarm: Alarm,
    round_began_ms: u64,
    deadline_ms: u64,
    bots_move_ms: Option<u64>,
    /// Players whose scene has bought them [`SCENE_GRACE_MS`].
    graced: ChairSet,
}

/// Times count from the round's start. It is stored: a field may be added, with a default.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedClock {
    now_ms: u32,
    /// The largest is none.
    deadline_ms: u32,
    #[serde(default)]
    graced: ChairSet,
    bots_move_ms: Option<u32>,
    pub(super) timer_ms: Option<u32>,
    generation: u32,
}

impl Clock {
    /// Takes the host's time before a step, and tells how far it has stepped back, if it has.
    pub(super) fn follow(&mut self, host_ms: u64) -> Option<u64> {
        self.time.follow(host_ms)
    }

    /// After every step: makes up for a timer that the host has lost, or that runs on a clock
    /// which has stepped back.
    pub(super) fn keep_timer(&mut self, has_stepped_back: bool, post: &mut Post) {
        if has_stepped_back || self.alarm.is_overdue(self.time.now_ms()) {
            self.alarm.set_again(self.time.now_ms(), post);
        }
    }

    pub(super) fn round_ms(&self) -> u32 {
        saturate(self.time.now_ms() - self.round_began_ms)
    }

    pub(super) fn begin_round(&mut self) {
        let (time, alarm) = (self.time, Alarm::after(self.alarm.generation()));
        *self = Self { time, alarm, round_began_ms: time.now_ms(), ..Self::default() };
    }

    pub(super) fn end_round(&mut self, post: &mut Post) {
        self.alarm.kill(post);
    }

    /// The deadline is `backstop_ms` later than the end of the turn that players are told of.
    pub(super) fn begin_turn(&mut self, turn_ms: u32, backstop_ms: u32) {
        self.deadline_ms = self.time.now_ms() + u64::from(turn_ms) + u64::from(backstop_ms);
        self.bots_move_ms = None;
    }

    pub(super) fn begin_untimed_turn(&mut self) {
        (self.deadline_ms, self.bots_move_ms) = (NEVER, None);
    }

    /// It is 0 in an untimed turn.
    pub(super) fn turn_left_ms(&self, backstop_ms: u32) -> u32 {
        if self.deadline_ms == NEVER {
            return 0;
        }
        saturate(self.deadline_ms.saturating_sub(self.time.now_ms() + u64::from(backstop_ms)))
    }

    /// It changes when a turn begins.
    pub(super) fn deadline_ms(&self) -> u64 {
        self.deadline_ms
    }

    /// A client starts its own clock again at a scene, but waiting for that would let scenes
    /// stall a table.
    pub(super) fn grant_grace(&mut self, chair: Chair) {
        if !self.graced.contains(chair) {
            self.graced.insert(chair);
            self.deadline_ms = self.deadline_ms.saturating_add(SCENE_GRACE_MS);
        }
    }

    pub(super) fn has_bots_move(&self) -> bool {
        self.bots_move_ms.is_some()
    }

    /// Sets when the bots move, from now, or that they do not.
    pub(super) fn set_bots_move(&mut self, delay_ms: Option<u32>) {
        self.bots_move_ms = delay_ms.map(|ms| self.time.now_ms() + u64::from(ms));
    }

    pub(super) fn is_late(&self) -> bool {
        self.time.now_ms() >= self.deadline_ms
    }

    pub(super) fn are_bots_due(&self) -> bool {
        self.bots_left_ms() == Some(0)
    }

    pub(super) fn bots_left_ms(&self) -> Option<u32> {
        self.bots_move_ms.map(|ms| saturate(ms.saturating_sub(self.time.now_ms())))
    }

    /// Sets the timer for whatever is due first. `also_ms` is one more time, in the round's.
    #[inline(always)]
    pub(super) fn arm(&mut self, also_ms: Option<u32>, post: &mut Post) {
        self.arm_by(self.bots_move_ms.unwrap_or(NEVER), also_ms, post);
    }

    /// The same for a bot that thinks `lead_ms` before its move.
    pub(super) fn arm_ahead(&mut self, lead_ms: u32, also_ms: Option<u32>, post: &mut Post) {
        let beat_ms = self.bots_move_ms.map_or(NEVER, |ms| ms.saturating_sub(lead_ms.into()));
        self.arm_by(beat_ms, also_ms, post);
    }

    /// The same while a bot's search is away, when the deadline stands guard.
    pub(super) fn arm_without_bots(&mut self, also_ms: Option<u32>, post: &mut Post) {
        self.arm_by(NEVER, also_ms, post);
    }

    #[inline(always)]
    fn arm_by(&mut self, latest_ms: u64, also_ms: Option<u32>, post: &mut Post) {
        let also_ms = also_ms.map_or(NEVER, |ms| self.round_began_ms + u64::from(ms));
        match self.deadline_ms.min(latest_ms).min(also_ms) {
            NEVER if self.alarm.due_ms().is_none() => {}
            NEVER => self.alarm.kill(post),
            wake_ms => self.alarm.set_by(wake_ms, self.time.now_ms(), post),
        }
    }

    /// Takes an expiry, and tells whether it is the live timer's.
    pub(super) fn expire(&mut self, generation: u32) -> bool {
        self.alarm.expire(generation)
    }

    pub(super) fn save(&self, host_ms: u64) -> SavedClock {
        let in_round = |ms: u64| saturate(ms.saturating_sub(self.round_began_ms));
        let mut time = self.time;
        time.follow(host_ms);
        SavedClock {
            now_ms: in_round(time.now_ms()),
            deadline_ms: in_round(self.deadline_ms),
            graced: self.graced,
            bots_move_ms: self.bots_move_ms.map(in_round),
            timer_ms: self.alarm.due_ms().map(in_round),
            generation: self.alarm.generation(),
        }
    }

    /// The time between the save and now costs the players nothing. No timer is set yet.
    pub(super) fn restore(saved: &SavedClock, host_ms: u64) -> Self {
        Self {
            time: Time::showing(saved.now_ms, host_ms),
            alarm: Alarm::after(saved.generation),
            round_began_ms: 0,
            deadline_ms: if saved.deadline_ms == u32::MAX {
                NEVER
            } else {
                saved.deadline_ms.into()
            },
            bots_move_ms: saved.bots_move_ms.map(u64::from),
            graced: saved.graced,
        }
    }
}

fn saturate(ms: u64) -> u32 {
    u32::try_from(ms).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::outbox::{Kind, Outbox};

    /// A turn of 30 s with a backstop of 10 s, which began when the host's clock showed 1000.
    fn running() -> Clock {
        let mut clock = Clock::default();
        clock.follow(1000);
        clock.begin_round();
        clock.begin_turn(30_000, 10_000);
        clock
    }

    fn armed(clock: &mut Clock) -> Vec<Kind> {
        Outbox::posted(false, |post| clock.arm(None, post))
    }

    #[test]
    fn the_timer_is_set_again_only_for_an_earlier_time() {
        let mut clock = running();
        assert_eq!(armed(&mut clock), [Kind::SetTimer { delay_ms: 40_000, generation: 1 }]);
        clock.follow(2000);
        clock.begin_turn(30_000, 10_000);
        assert_eq!(armed(&mut clock), []);
        clock.set_bots_move(Some(800));
        assert_eq!(armed(&mut clock), [Kind::SetTimer { delay_ms: 800, generation: 2 }]);
        assert_eq!([1, 2, 2].map(|generation| clock.expire(generation)), [false, true, false]);
    }

    #[test]
    fn an_untimed_turn_has_a_timer_only_for_the_bots_also_after_a_save() {
        let mut clock = running();
        clock.begin_untimed_turn();
        clock.grant_grace(Chair::new(1));
        let mut clock = Clock::restore(&clock.save(2000), 0);
        assert_eq!((armed(&mut clock), clock.turn_left_ms(0)), (vec![], 0));
        clock.set_bots_move(Some(800));
        assert_eq!(armed(&mut clock), [Kind::SetTimer { delay_ms: 800, generation: 1 }]);
        clock.set_bots_move(None);
        assert_eq!(armed(&mut clock), [Kind::KillTimer]);
    }

    #[test]
    fn scenes_buy_a_seat_time_once_a_round() {
        let mut clock = running();
        (0..3).for_each(|_| clock.grant_grace(Chair::new(1)));
        assert_eq!(clock.turn_left_ms(10_000), 35_000);
    }

    #[test]
    fn the_time_between_a_save_and_its_restore_is_not_counted() {
        let mut clock = Clock::restore(&running().save(13_000), 900_000);
        assert_eq!((clock.round_ms(), clock.turn_left_ms(10_000)), (12_000, 18_000));
        clock.follow(927_999);
        assert!(!clock.is_late());
        clock.follow(928_000);
        assert!(clock.is_late());
    }
}
