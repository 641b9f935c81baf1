//! A table's clocks as they travel to another process, which has another clock.

use super::{Pace, saturate};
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
    restartable_ms: Option<u32>,
    bots_move_ms: Option<u32>,
    timer_ms: Option<u32>,
    generation: u32,
    timeouts_in_a_row: [u8; MAX_CHAIRS],
    steered: ChairSet,
    stranded: ChairSet,
    /// A search that is under way: its chair, and the slices that it has run.
    search: Option<(Chair, u32)>,
}

impl<G: Game> Table<G> {
    pub(in crate::table) fn save_pace(&self, host_ms: u64) -> SavedPace {
        let pace = &self.pace;
        let in_round = |ms: u64| saturate(ms.saturating_sub(pace.round_began_ms));
        let resting = pace.resting.as_ref().filter(|thinking| self.is_current(thinking));
        SavedPace {
            now_ms: in_round(pace.clock_at(host_ms)),
            deadline_ms: in_round(pace.deadline_ms),
            restartable_ms: pace.restartable_ms,
            bots_move_ms: pace.bots_move_ms.map(in_round),
            timer_ms: pace.timer_ms.map(in_round),
            generation: pace.generation,
            timeouts_in_a_row: pace.timeouts_in_a_row,
            steered: pace.steered,
            stranded: pace.stranded,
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
        let mut pace = Pace::default();
        // The round began at the host's present time, on a clock that runs this far ahead of it.
        (pace.round_began_ms, pace.ahead_ms) = (pace.clock_at(host_ms), saved.now_ms);
        pace.set_clock(host_ms);
        let on_clock = |ms: u32| pace.round_began_ms + u64::from(ms);
        let timer_ms = saved.timer_ms.map(on_clock);
        self.pace = Pace {
            deadline_ms: on_clock(saved.deadline_ms),
            restartable_ms: saved.restartable_ms,
            bots_move_ms: saved.bots_move_ms.map(on_clock),
            generation: saved.generation,
            timeouts_in_a_row: saved.timeouts_in_a_row,
            steered: saved.steered,
            stranded: saved.stranded,
            ..pace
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
        self.pace.arm_by(timer_ms.unwrap_or(u64::MAX), post);
        Ok(())
    }
}
