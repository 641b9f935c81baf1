//! The frame's own account of a round, against which every settlement is checked.

use std::collections::{BTreeMap, VecDeque};
use tablesink::ffi::*;
use tablesink::game::MAX_SCORE;

#[derive(Default)]
pub struct Books {
    /// The players who are still owed a score, as they were when the round began.
    unwritten: BTreeMap<u16, TsSeatInfo>,
    sequence: u32,
    /// The lines of the last settlement that `WriteUserScore` has yet to repeat.
    unrepeated: VecDeque<TsScore>,
}

impl Books {
    pub fn is_playing(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub fn open(&mut self, players: BTreeMap<u16, TsSeatInfo>, sequence: u32) {
        self.assert_closed();
        assert!(!players.is_empty(), "a round has no players");
        (self.unwritten, self.sequence) = (players, sequence);
    }

    pub fn settle(&mut self, whole: &TsSettlement, lines: &[TsScore], room: &TsRoomOptions) {
        assert!(self.is_playing() && self.unrepeated.is_empty(), "a settlement out of place");
        assert_eq!(whole.sequence, self.sequence);
        self.sequence += 1;
        let limit = if room.score_limit == 0 { MAX_SCORE } else { room.score_limit };
        let floor = if room.kind == TS_ROOM_GOLD { 0 } else { -limit };
        for line in lines {
            let seat = self.unwritten.remove(&line.chair).expect("each player is written once");
            assert_eq!(line.user_id, seat.user_id);
            assert!(line.revenue >= 0 && line.score.abs() <= limit, "{line:?}");
            assert!(line.kind != TS_SCORE_VOID || line.score == 0, "{line:?}");
            let held = seat.score.clamp(-MAX_SCORE, MAX_SCORE);
            let range = floor.min(held)..=limit.max(held);
            assert!(range.contains(&(held + line.score)), "{line:?} on a balance of {held}");
        }
        assert_eq!(lines.iter().map(|line| line.revenue).sum::<i64>(), whole.revenue);
        if whole.flags & TS_SETTLEMENT_NOT_ZERO_SUM == 0 {
            let scores: i64 = lines.iter().map(|line| line.score).sum();
            assert_eq!(scores + whole.revenue + whole.house, 0, "{whole:?} {lines:?}");
        } else {
            assert_ne!(room.kind, TS_ROOM_GOLD, "gold was awarded");
        }
        assert_eq!(whole.flags & TS_SETTLEMENT_FINAL != 0, !self.is_playing(), "{whole:?}");
        self.unrepeated.extend(lines);
    }

    pub fn repeat(&mut self, line: &TsScore) {
        assert_eq!(self.unrepeated.pop_front().as_ref(), Some(line));
    }

    pub fn assert_closed(&self) {
        assert!(!self.is_playing() && self.unrepeated.is_empty(), "a score was not written");
    }
}
