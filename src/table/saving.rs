//! Saving a table as its unfinished record, and restoring one by replaying that.

use super::journal::Journal;
use super::next_deal::SavedDeal;
use super::outbox::Post;
use super::pace::SavedPace;
use super::people::{Audience, SavedPeople};
use super::recording::write_sealed;
use super::{NextDeal, Table};
use crate::codec::TableView;
use crate::game::{Game, Terms};
use crate::record::{Record, Replay, Rulesets, open_seal, unpanicked};
use crate::round::{Ruleset, read_rules_file, settings};
use crate::{ChairSet, Error, Result, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::Arc;

/// What a table knows beside its round. It is stored: a field may be added, with a default.
#[derive(Serialize, Deserialize)]
struct SavedTable {
    /// Only a test's. A drawn seed is never saved: its round may have been dealt since.
    chosen_deal: Option<SavedDeal>,
    carry: Value,
    people: SavedPeople,
    pace: SavedPace,
    view: TableView,
}

impl<G: Game> Table<G> {
    pub(super) fn saved(&self, now_ms: u64) -> Result<String> {
        let table = SavedTable {
            chosen_deal: self.next_deal.as_ref().filter(|it| it.chosen).map(NextDeal::save),
            carry: json!(self.carry),
            people: self.people.save(),
            pace: self.save_pace(now_ms),
            view: self.view,
        };
        let table = serde_json::value::to_raw_value(&table)
            .map_err(|cause| Error::fault(cause.to_string()))?;
        let mut bytes = Vec::new();
        write_sealed(&Record { table: Some(table), ..self.record()? }, &mut bytes)?;
        String::from_utf8(bytes).map_err(|cause| Error::fault(cause.to_string()))
    }

    pub(super) fn restore(&mut self, text: &[u8], now_ms: u64, post: &mut Post<'_>) -> Result<()> {
        self.check_unused()?;
        let line = text.strip_suffix(b"\0").unwrap_or(text).trim_ascii_end();
        open_seal(line)?;
        let mut restored = Self::new(Arc::clone(&self.room), Arc::clone(&self.shared));
        unpanicked(|| restored.fill_from(&Record::read(line)?, now_ms, post))
            .inspect_err(|_| post.clear())?;
        *self = restored;
        Ok(())
    }

    fn fill_from(
        &mut self,
        record: &Record<'_, G>,
        now_ms: u64,
        post: &mut Post<'_>,
    ) -> Result<()> {
        let finished = || Error::malformed("this is a finished round's record, not a saved table");
        let saved = SavedTable::deserialize(record.table.as_deref().ok_or_else(finished)?)
            .map_err(|cause| Error::malformed(format!("the record cannot be read: {cause}")))?;
        let chairs = self.room.profile.chairs;
        self.check_fits(&saved.view)?;
        self.view = saved.view;
        self.restore_people(&saved.people)?;
        self.carry = G::Carry::deserialize(&saved.carry).map_err(|cause| {
            Error::malformed(format!("the save's carry cannot be read: {cause}"))
        })?;
        match self.take_round(record, post.takes_records) {
            Err(cause) if self.view.playing => return Err(cause),
            // The last round is only for scenes, and is no reason to lose the table.
            _ => {}
        }
        self.next_deal = match saved.chosen_deal.as_ref().filter(|_| self.room.terms.allows_seeds) {
            Some(deal) => Some(NextDeal::restore(deal, chairs)?),
            None if self.view.playing => None,
            None => self.next_deal.take(),
        };
        self.restore_pace(&saved.pace, &record.seats, now_ms, post)?;
        if self.view.playing {
            self.set_game_status(self.room.wire.game_status(&self.seen(Viewer::Public)), post);
        } else if saved.chosen_deal.is_none() || !self.room.terms.allows_seeds {
            self.publish_next_deal(Audience::All, post);
        }
        Ok(())
    }

    /// Replays the save's round, and takes it if it fits the saved view and people.
    fn take_round(&mut self, record: &Record<'_, G>, keeps_draws: bool) -> Result<()> {
        let saved_room = self.room_of_save(record)?;
        let replay = Replay::run(saved_room.as_ref().unwrap_or(&self.room), record)?;
        let (view, active) = (&self.view, replay.players - replay.left);
        let bots: ChairSet =
            record.seats.iter().filter(|it| it.bot.is_some()).map(|it| it.chair).collect();
        let is_seated = |seat: &&crate::record::Seat| {
            self.people.sitter(seat.chair).is_some_and(|user| user.id == seat.user)
        };
        let seated: ChairSet = record.seats.iter().filter(is_seated).map(|it| it.chair).collect();
        let fits = !record.is_void()
            && (view.playing, view.players, view.left)
                == (!replay.is_over, replay.players, replay.left)
            && (view.round_id, view.seed_chosen) == (record.round.0, record.seed_chosen)
            && (view.cell_score, view.bots) == (record.cell_score, bots)
            && (self.people.holders - active).is_empty()
            && (replay.is_over
                || view.awaited == replay.round.game.awaited()
                    && (active - (seated & self.people.holders)).is_empty());
        if !fits {
            return Err(Error::malformed("the saved table does not fit its own round"));
        }
        let Replay { mut round, books, .. } = replay;
        if !keeps_draws {
            round.dealer.take_draws();
        }
        (self.journal, self.round, self.books) = (Journal::of(record)?, Some(round), books);
        self.saved_room = saved_room;
        Ok(())
    }

    /// The save's room, unless that is this one to the letter. A save of an earlier version may
    /// differ where that version did: in a key that it lacks, a default, or a wire's limit on
    /// balances.
    fn room_of_save(&self, record: &Record<'_, G>) -> Result<Option<Arc<Ruleset<G>>>> {
        let own_terms = self.room.terms;
        // A round has a cell score of its own.
        let mut terms = Terms { cell_score: own_terms.cell_score, ..record.terms };
        if terms == own_terms && record.rules.get() == self.room.rules_text().get() {
            return Ok(None);
        }
        if terms.score_limit == own_terms.score_limit.min(self.room.wire.score_limit()) {
            terms.score_limit = own_terms.score_limit;
        }
        let saved_room = Rulesets::default().of(record)?;
        let settings = |room: &Ruleset<G>, terms: Terms| {
            let mut settings = room.settings();
            settings.extend(json!(terms).as_object().cloned().unwrap_or_default());
            settings
        };
        let (saved, own) = (settings(&saved_room, terms), settings(&self.room, own_terms));
        let (stated, added) =
            (read_rules_file(record.rules.get().as_bytes())?, settings::added::<G>());
        let is_earlier = added.keys().any(|key| !stated.contains_key(key));
        let defaults = settings::defaults(self.room.wire);
        let is_newer = |key: &str| match stated.contains_key(key) {
            true => is_earlier && key != "wire" && defaults.get(key) == Some(&own[key]),
            false => added.contains_key(key),
        };
        match saved.iter().find(|&(key, value)| own[key] != *value && !is_newer(key)) {
            Some((key, value)) => Err(Error::rules(format!(
                "the round was saved with {key:?} at {value}, and this room has {}",
                own[key]
            ))),
            None => Ok(Some(saved_room)),
        }
    }
}
