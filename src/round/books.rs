//! The money side of one round.

use super::Close;
use super::settlement::{Forfeits, Limits, charge_leaver, revenue, settle};
use crate::codec::{Ending, ScoreKind, SeatScore};
use crate::game::{Ledger, Setup, Terms};
use crate::{Chair, ChairSet, Error, List, MAX_CHAIRS, Result};
use serde::{Deserialize, Serialize};

/// Scores that are written together. It is stored in records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settled {
    pub(crate) ending: Ending,
    pub(crate) house: i64,
    pub(crate) seats: List<SeatScore, MAX_CHAIRS>,
}

/// A table and a replay keep them alike.
#[derive(Clone, Default)]
pub(crate) struct Books {
    balances: [i64; MAX_CHAIRS],
    /// Players whose score has not gone out yet.
    unwritten: ChairSet,
    sequence: u32,
    forfeits: Forfeits,
    /// The settlement being made, which may be waiting for the host to name revenue.
    draft: Draft,
}

#[derive(Clone, Default)]
struct Draft {
    ending: Ending,
    house: i64,
    seats: List<SeatScore, MAX_CHAIRS>,
    untaxed: ChairSet,
    cut: ChairSet,
}

impl Books {
    pub(crate) fn open(setup: &Setup) -> Self {
        Self { balances: setup.balances, unwritten: setup.players, ..Self::default() }
    }

    /// Drafts the leaver's score, and unless the round goes on, everyone else's.
    pub(crate) fn draw_up(&mut self, close: &Close<'_>, limits: &Limits) -> Result<()> {
        let line_of = |chair| {
            let (kind, score) = match (close.leaver, close.ending, close.outcome) {
                (Some((leaver, score)), ..) if leaver == chair => (ScoreKind::Flee, score),
                (_, Ending::Leaver, _) => return None,
                (_, Ending::Finished, Some(outcome)) => (outcome.kind(chair), outcome.score(chair)),
                _ => (ScoreKind::Void, 0),
            };
            Some(SeatScore { chair, kind, score, revenue: 0 })
        };
        let mut seats: List<SeatScore, MAX_CHAIRS> =
            self.unwritten.iter().filter_map(line_of).collect();
        let is_cut = |seat: &&SeatScore| limits.cuts(seat.score, self.balances[seat.chair]);
        let cut = seats.iter().filter(is_cut).map(|seat| seat.chair).collect();
        let mut house = settle(&mut seats, &self.balances, limits, &mut self.forfeits)?;
        if let Some((leaver, _)) = close.leaver.filter(|_| !limits.leavers_win) {
            house += charge_leaver(&mut seats, &self.balances, limits, leaver, close.fine);
        }
        let is_taxed = |seat: &&SeatScore| seat.score > 0 && limits.ledger != Ledger::Awarded;
        let untaxed = seats.iter().filter(is_taxed).map(|seat| seat.chair).collect();
        self.draft = Draft { ending: close.ending, house, seats, untaxed, cut };
        Ok(())
    }

    pub(crate) fn draw_up_void(&mut self) {
        let line_of = |chair| SeatScore { chair, ..SeatScore::default() };
        let seats = self.unwritten.iter().map(line_of).collect();
        self.draft = Draft { ending: Ending::Voided, seats, ..Draft::default() };
    }

    /// The next win in the draft whose revenue is not known yet.
    pub(crate) fn untaxed_win(&self) -> Option<(Chair, i64)> {
        let seat = self.draft.seats.iter().find(|seat| self.draft.untaxed.contains(seat.chair))?;
        Some((seat.chair, seat.score))
    }

    /// Takes the revenue off that win.
    pub(crate) fn tax(&mut self, answer: Option<i64>, terms: &Terms) -> Result<()> {
        let draft = &mut self.draft;
        let seat = draft.seats.iter_mut().find(|seat| draft.untaxed.contains(seat.chair));
        let seat = seat.ok_or_else(|| Error::state("no revenue was asked for"))?;
        seat.revenue = revenue(seat.score, answer, terms);
        seat.score -= seat.revenue;
        draft.untaxed.remove(seat.chair);
        Ok(())
    }

    pub(crate) fn draft(&self) -> Settled {
        let Draft { ending, house, seats, .. } = self.draft;
        Settled { ending, house, seats }
    }

    /// The seats of the draft whose score did not fit the frame or the wire.
    pub(crate) fn cut(&self) -> ChairSet {
        self.draft.cut
    }

    /// How many settlements have been written.
    pub(crate) fn sequence(&self) -> u32 {
        self.sequence
    }

    /// Counts the draft as written.
    pub(crate) fn close(&mut self) -> Settled {
        self.draft.seats.iter().for_each(|seat| self.unwritten.remove(seat.chair));
        self.sequence += 1;
        self.draft()
    }

    /// Whether the round's final settlement has been written.
    pub(crate) fn is_closed(&self) -> bool {
        self.sequence > 0 && self.draft.ending != Ending::Leaver
    }
}
