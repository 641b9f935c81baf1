//! A table's clocks as they travel to another process, which has another clock.

use super::{Alarm, Clock, Doubts, Pace, saturate};
use crate::game::Game;
use crate::record::Seat;
use crate::table::Table;
use crate::table::outbox::{Post, Thinking};
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result};
use serde::{Deserialize, Serialize};

/// Times count from the round's start. It is stored: a field may be added, with a default.
#[derive(Serialize, Deserialize)]
pub(in crate::table) struct SavedPace {
    now_ms: u32,
    deadline_ms: u32,
    #[serde(default)]
    graced: ChairSet,
    bots_move_ms: Option<u32>,
    timer_ms: Option<u32>,
    generation: u32,
    timeouts_in_a_row: [u8; MAX_CHAIRS],
    steered: ChairSet,
    stranded: ChairSet,
    #[serde(default, skip_serializing_if = "Doubts::is_empty")]
    doubts: Doubts,
    /// A search that is under way: its chair, and the slices that it has run.
    search: Option<(Chair, u32)>,
}

impl<G: Game> Table<G> {
    pub(in crate::table) fn save_pace(&self, host_ms: u64) -> SavedPace {
        let pace = &self.pace;
        let in_round = |ms: u64| saturate(ms.saturating_sub(pace.round_began_ms));
        let resting = pace.resting.as_ref().filter(|thinking| self.is_current(thinking));
        let mut clock = pace.clock;
        clock.follow(host_ms);
        SavedPace {
            now_ms: in_round(clock.now_ms()),
            deadline_ms: in_round(pace.deadline_ms),
            graced: pace.graced,
            bots_move_ms: pace.bots_move_ms.map(in_round),
            timer_ms: pace.alarm.due_ms().map(in_round),
            generation: pace.alarm.generation(),
            timeouts_in_a_row: pace.timeouts_in_a_row,
            steered: pace.steered,
            stranded: pace.stranded,
            doubts: pace.doubts,
            search: resting.map(|thinking| (thinking.chair, thinking.slices)),
        }
    }

    /// The time between the save and now costs the players nothing.
    pub(in crate::table) fn restore_pace(
        &mut self,
        saved: &SavedPace,
        seats: &[Seat],
        host_ms: u64,
        post: &mut Post<'_>,
    ) -> Result<()> {
        self.pace = Pace {
            clock: Clock::showing(saved.now_ms, host_ms),
            alarm: Alarm::after(saved.generation),
            deadline_ms: saved.deadline_ms.into(),
            bots_move_ms: saved.bots_move_ms.map(u64::from),
            graced: saved.graced,
            timeouts_in_a_row: saved.timeouts_in_a_row,
            steered: saved.steered,
            stranded: saved.stranded,
            doubts: saved.doubts,
            ..Pace::default()
        };
        if !self.view.playing {
            return Ok(());
        }
        if saved.now_ms < self.journal.last_ms {
            return Err(Error::malformed("the save is earlier than its own last input"));
        }
        seats.iter().for_each(|seat| self.pace.bot_levels[seat.chair] = seat.bot);
        if let Some((chair, slices)) = saved.search.filter(|it| self.owed().contains(it.0)) {
            self.pace.resting =
                Some(Thinking { slices, behind: slices, ..self.start_thinking(chair)? });
        }
        self.pace.arm_by(saved.timer_ms.map_or(u64::MAX, u64::from), post);
        Ok(())
    }
}
