//! Writing a table's round as a record.

use super::journal::Pages;
use super::outbox::{Kind, Post};
use super::{NextDeal, Table};
use crate::game::Game;
use crate::hex::Hex;
use crate::record::{FORMAT, Record, seal};
use crate::{Error, Result};
use std::time::SystemTime;

impl<G: Game> Table<G> {
    /// The round in play, or else the last one, without what only a finished record has.
    pub(super) fn record(&self) -> Result<Record<'_, G>> {
        let Pages { entropy, seats, inputs, settlements } = self.journal.pages()?;
        let (round_id, seed) = (self.view.round_id, self.journal.seed);
        Ok(Record {
            format: FORMAT,
            game: G::NAME.into(),
            module: self.shared.module_name.get().map_or("", String::as_str).into(),
            time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            round: Hex(round_id),
            follows: Some(Hex(self.journal.follows)).filter(|id| *id != Hex::default()),
            rules: self.rounds_room().rules_text(),
            terms: self.rounds_room().terms,
            seed: Hex(seed.0),
            seed_chosen: self.view.seed_chosen,
            commitment: Hex(seed.commitment(&round_id)),
            entropy,
            cell_score: self.view.cell_score,
            seats,
            carry: self.journal.carry.clone(),
            draws: Vec::new(),
            inputs,
            settlements,
            next: None,
            table: None,
        })
    }

    /// Hands the host the record of the round that has just been settled.
    pub(super) fn post_record(&mut self, post: &mut Post<'_>) -> Result<()> {
        let draws = self.round.as_mut().and_then(|round| round.dealer.take_draws());
        let next = self.next_deal.as_ref().map(NextDeal::promise);
        let record = Record { draws: draws.unwrap_or_default(), next, ..self.record()? };
        post.push_with(Kind::Record, |bytes| {
            write_sealed(&record, bytes)?;
            // A C host may take it as a string.
            bytes.push(0);
            Ok(())
        })
    }
}

pub(super) fn write_sealed<G: Game>(record: &Record<'_, G>, bytes: &mut Vec<u8>) -> Result<()> {
    let start = bytes.len();
    bytes.reserve(2048 + 80 * record.inputs.len());
    serde_json::to_writer(&mut *bytes, record).map_err(|cause| Error::fault(cause.to_string()))?;
    seal(bytes, start);
    Ok(())
}
