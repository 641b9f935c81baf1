//! What is cleared away each second: seats, tables and people that nobody uses.

use super::desk::Desk;
use super::{Engine, Place};
use crate::serve::protocol::{Heading, refusal};
use anyhow::Result;
use std::rc::Rc;
use std::time::{Duration, UNIX_EPOCH};

/// How long a seat is kept for someone who is away, and keeps nobody waiting.
const KEPT_ALONE: Duration = Duration::from_secs(7 * 24 * 3600);
/// A full server keeps people who never played no longer than this.
const KEPT_WHEN_FULL: Duration = Duration::from_secs(600);

impl Engine {
    fn kept_unused(&self) -> Duration {
        Duration::from_secs(self.options.keep_unused.into())
    }

    pub(super) fn keep_up(&mut self) -> Result<()> {
        let kept_unused = self.kept_unused();
        self.free_seats(kept_unused)?;
        self.close_tables()?;
        self.forget_people(kept_unused)?;
        if let Some(status) = &self.status {
            status.update(self.counted.iter().map(|it| &it.room));
        }
        self.counted.retain(|room| Rc::strong_count(room) > 1);
        self.rooms.retain(|_, room| room.strong_count() > 0);
        self.catch_up();
        Ok(())
    }

    fn free_seats(&mut self, kept_unused: Duration) -> Result<()> {
        let among_people = Duration::from_secs(self.options.keep_seat.into());
        let lapsed = self.desks.iter().flat_map(|(id, desk)| {
            let kept = match (desk.is_solo(), desk.setup.playing) {
                (false, false) => among_people,
                _ if desk.setup.dealt.is_empty() => kept_unused,
                // Among people, only the round of a table that waits lasts so long.
                _ => KEPT_ALONE,
            };
            let has_lapsed = move |&chair: &usize| {
                desk.away_since[chair].is_some_and(|since| since.elapsed() > kept)
            };
            (0..desk.away_since.len()).filter(has_lapsed).map(|chair| (id.clone(), chair))
        });
        for (id, chair) in lapsed.collect::<Vec<_>>() {
            // A fault has been logged, and has voided the round.
            let _ = self.desks.get_mut(&id).map(|desk| desk.unseat(chair));
            self.after_step(&id)?;
            self.lobby_has_changed = true;
        }
        Ok(())
    }

    pub(super) fn close_tables(&mut self) -> Result<()> {
        let kept_unused = self.kept_unused();
        let long_ago = UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(kept_unused);
        // Bots play out a round that the people have left, so that it has its record.
        let is_deserted = |desk: &Desk| {
            desk.people().next().is_none()
                && !desk.setup.playing
                && (desk.viewers.is_empty() || desk.setup.time < Some(long_ago.as_secs()))
        };
        for (id, desk) in self.desks.extract_if(|_, desk| is_deserted(desk)).collect::<Vec<_>>() {
            self.store.remove_table(&id)?;
            let closed = refusal("no_table", "the table stood empty, and has closed");
            for (connection, _) in desk.viewers {
                self.leave_page(connection);
                self.reply(connection, &closed.reply(&Heading::default()));
                self.lobby_has_changed = true;
            }
        }
        Ok(())
    }

    fn forget_people(&mut self, kept_unused: Duration) -> Result<()> {
        let is_full = self.people.len() >= self.options.max_people;
        let kept = if is_full { kept_unused.min(KEPT_WHEN_FULL) } else { kept_unused };
        let in_use = || {
            let setups = self.desks.values().map(|desk| &desk.setup);
            let seated = setups.flat_map(|it| it.sitters.iter().chain(&it.dealt).flatten());
            let connected = self.connections.values().map(|it| it.person);
            seated.map(|sitter| sitter.person).chain(connected).flatten().collect()
        };
        for id in self.newcomers.expire(kept, in_use) {
            if let Some(person) = self.people.remove(&id) {
                self.store.remove_person(id, &person)?;
            }
        }
        Ok(())
    }

    /// Sends the listings if they have changed, and what is owed to pages that were behind.
    fn catch_up(&mut self) {
        let behind = std::mem::take(&mut self.behind);
        let lobby_has_changed = std::mem::take(&mut self.lobby_has_changed);
        let mut readers = Vec::new();
        for (&connection, it) in &self.connections {
            match &it.place {
                Place::Lobby if lobby_has_changed || behind.contains(&connection) => {
                    readers.extend(it.person.map(|person| (connection, person)));
                }
                Place::Table(id) if behind.contains(&connection) => {
                    self.desks.get_mut(id).and_then(|desk| desk.told.remove(&connection));
                    self.changed.insert(id.clone());
                }
                _ => {}
            }
        }
        if !readers.is_empty() {
            self.post_listings(&readers);
        }
    }
}
