//! The times that some files cover, so that a round in both the ledger and the records counts once.

use super::brief::Brief;
use std::collections::BTreeMap;

/// A round's record and its ledger line each read the clock.
const SLACK_SECONDS: i64 = 2;

/// By game and room: each file's first and last time.
#[derive(Default)]
pub(super) struct Coverage(BTreeMap<String, BTreeMap<Option<u32>, Vec<Span>>>);

struct Span {
    file: usize,
    first: i64,
    last: i64,
}

impl Coverage {
    pub(super) fn add(&mut self, file: usize, round: &Brief) {
        let Some(rooms) = self.0.get_mut(&round.game) else {
            self.0.insert(round.game.clone(), BTreeMap::new());
            return self.add(file, round);
        };
        let (spans, time) = (rooms.entry(round.room).or_default(), round.time);
        match spans.last_mut().filter(|it| it.file == file) {
            Some(span) => (span.first, span.last) = (span.first.min(time), span.last.max(time)),
            None => spans.push(Span { file, first: time, last: time }),
        }
    }

    /// A round of no known room may be any room's.
    pub(super) fn has(&self, round: &Brief) -> bool {
        let rooms = self.0.get(&round.game).into_iter().flatten();
        let own = rooms.filter(|(room, _)| room.zip(round.room).is_none_or(|(it, own)| it == own));
        own.flat_map(|it| it.1).any(|span| {
            (span.first.saturating_sub(SLACK_SECONDS)..=span.last.saturating_add(SLACK_SECONDS))
                .contains(&round.time)
        })
    }
}
