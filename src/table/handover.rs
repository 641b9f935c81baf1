//! Moving a table, between rounds, to a room with other rules or of another module.

use super::next_deal::SavedDeal;
use super::outbox::{Kind, Post};
use super::people::{People, SavedPeople};
use super::{LogLevel, NextDeal, Table};
use crate::codec::TableView;
use crate::game::Game;
use crate::{ChairSet, Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const MAX_HANDOVER_BYTES: usize = 1 << 20;

/// All that outlasts a round. Later versions only add fields.
#[derive(Serialize, Deserialize)]
struct Handover {
    game: String,
    view: TableView,
    people: SavedPeople,
    carry: Value,
    next_deal: Option<SavedDeal>,
    house: i64,
    #[serde(default)]
    house_id: u64,
}

impl<G: Game> Table<G> {
    pub(super) fn handover(&self) -> Result<String> {
        if self.view.playing {
            return Err(Error::state("a round is in play, and ends on the old rules"));
        }
        let (house, house_id) = self.shared.house.give_share(self.house_share)?;
        let handover = Handover {
            game: G::NAME.into(),
            view: self.view,
            people: self.people.save(),
            carry: json!(self.carry),
            next_deal: self.next_deal.as_ref().map(NextDeal::save),
            house,
            house_id,
        };
        serde_json::to_string(&handover).map_err(|cause| Error::fault(cause.to_string()))
    }

    pub(super) fn take_over(&mut self, text: &[u8], post: &mut Post<'_>) -> Result<()> {
        self.check_unused()?;
        if text.len() > MAX_HANDOVER_BYTES {
            return Err(Error::argument("the handover is over the limit of 1 MiB"));
        }
        let old: Handover = serde_json::from_slice(text.strip_suffix(b"\0").unwrap_or(text))
            .map_err(|cause| Error::argument(format!("this is no table's handover: {cause}")))?;
        if old.game != G::NAME {
            return Err(Error::rules(format!("the table played {:?}, not {}", old.game, G::NAME)));
        }
        if old.view.playing {
            return Err(Error::argument("the handover is of a round in play"));
        }
        self.check_fits(&old.view)?;
        let chairs = self.room.profile.chairs;
        let kept = old.next_deal.filter(|deal| !deal.seed_chosen || self.room.terms.allows_seeds);
        let next_deal = kept.map(|deal| NextDeal::restore(&deal, chairs)).transpose()?;
        self.restore_people(&old.people)?;
        self.view = TableView { cell_score: self.view.cell_score, ..old.view };
        // Refusing would keep the table on the old module for as long as anyone sits at it.
        self.carry = serde_json::from_value(old.carry).unwrap_or_else(|cause| {
            let line = format_args!("{}: what carried over starts afresh: {cause}", G::NAME);
            post.push_text(Kind::Log(LogLevel::Warning), line);
            G::Carry::default()
        });
        self.next_deal = next_deal.or(self.next_deal.take());
        self.house_share = self.shared.house.take_share(old.house, old.house_id);
        Ok(())
    }

    /// Leave to watch a hand lasts only where this room's rules allow it.
    pub(super) fn restore_people(&mut self, saved: &SavedPeople) -> Result<()> {
        self.people = People::restore(saved, self.room.profile.chairs)?;
        if !self.room.rules.table.lookon_hands {
            self.people.withdraw_all_leave();
        }
        Ok(())
    }

    /// Refuses to overwrite a table that anyone has come to.
    pub(super) fn check_unused(&self) -> Result<()> {
        if self.view.round_id == [0; 16] && self.people.is_untouched() {
            return Ok(());
        }
        Err(Error::state("the table is in use; make a new one"))
    }

    pub(super) fn check_fits(&self, view: &TableView) -> Result<()> {
        let chairs = self.room.profile.chairs;
        let named = view.players | view.left | view.offline | view.autoplay | view.bots;
        if view.tallies.len() == chairs && (named - ChairSet::first(chairs)).is_empty() {
            return Ok(());
        }
        Err(Error::rules(format!("the table had {} chairs, not {chairs}", view.tallies.len())))
    }
}
