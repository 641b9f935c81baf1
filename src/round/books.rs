//! The money side of one round.

use super::Close;
use super::settlement::{Forfeits, Limits, charge_leaver, revenue, settle};
use crate::codec::{Ending, ScoreKind, SeatScore};
use crate::game::{Ledger, Outcome, Setup, Terms};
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
    /// The part of each win on which revenue is yet to be taken.
    untaxed: [i64; MAX_CHAIRS],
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
        let mut exempt = close.outcome.map(Outcome::exemptions).unwrap_or_default();
        if let Some((leaver, _)) = close.leaver.filter(|_| !limits.leavers_win) {
            let charge = charge_leaver(&mut seats, &self.balances, limits, leaver, close.fine);
            house += charge.house;
            if close.fine.is_exempt {
                exempt = exempt.map(|amount| amount.saturating_add(charge.share));
            }
        }
        let mut untaxed = [0; MAX_CHAIRS];
        for seat in seats.iter().filter(|_| limits.ledger != Ledger::Awarded) {
            untaxed[seat.chair] = seat.score.saturating_sub(exempt[seat.chair]).max(0);
        }
        self.draft = Draft { ending: close.ending, house, seats, untaxed, cut };
        Ok(())
    }

    pub(crate) fn draw_up_void(&mut self) {
        let line_of = |chair| SeatScore { chair, ..SeatScore::default() };
        let seats = self.unwritten.iter().map(line_of).collect();
        self.draft = Draft { ending: Ending::Voided, seats, ..Draft::default() };
    }

    /// The next win in the draft whose revenue is not known yet, less the part that is exempt.
    pub(crate) fn untaxed_win(&self) -> Option<(Chair, i64)> {
        let seat = self.draft.seats.iter().find(|seat| self.draft.untaxed[seat.chair] > 0)?;
        Some((seat.chair, self.draft.untaxed[seat.chair]))
    }

    /// Takes the revenue off that win.
    pub(crate) fn tax(&mut self, answer: Option<i64>, terms: &Terms) -> Result<()> {
        let draft = &mut self.draft;
        let seat = draft.seats.iter_mut().find(|seat| draft.untaxed[seat.chair] > 0);
        let seat = seat.ok_or_else(|| Error::state("no revenue was asked for"))?;
        seat.revenue = revenue(std::mem::take(&mut draft.untaxed[seat.chair]), answer, terms);
        seat.score -= seat.revenue;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Fine, RoomKind};

    const ALL: ChairSet = ChairSet::first(3);
    const TERMS: Terms = Terms { revenue_per_mille: 100, ..Terms::new(RoomKind::Gold, 1) };
    const FINE: Fine = Fine { amount: 320, shared: 320, is_exempt: true };

    /// The wins that the host was asked about, and then each seat's score and revenue.
    type Taxed = (Vec<i64>, Vec<(i64, i64)>);

    fn taxed(outcome: &Outcome, fine: Option<Fine>, balance: i64, answer: Option<i64>) -> Taxed {
        let (kind, ledger) = (RoomKind::Gold, Ledger::BetweenSeats);
        let most = TERMS.score_limit;
        let limits = Limits {
            kind,
            ledger,
            balance: most,
            score: most,
            caps_wins: true,
            leavers_win: false,
        };
        let leaver = fine.map(|_| (Chair::new(0), outcome.score(Chair::new(0))));
        let (fine, outcome) = (fine.unwrap_or_default(), Some(outcome));
        let (mut books, mut asked) = (Books::open(&Setup::new(ALL, kind, 1, balance)), Vec::new());
        books.draw_up(&Close { ending: Ending::Finished, leaver, fine, outcome }, &limits).unwrap();
        while let Some((_, win)) = books.untaxed_win() {
            asked.push(win);
            books.tax(answer, &TERMS).unwrap();
        }
        (asked, books.close().seats.iter().map(|seat| (seat.score, seat.revenue)).collect())
    }

    fn chair_1_wins(from_each: i64, exempt: i64) -> Outcome {
        let mut outcome = Outcome::default();
        ALL.iter().for_each(|chair| outcome.pay(chair, Chair::new(1), from_each));
        outcome.exempt(Chair::new(1), exempt);
        outcome
    }

    #[test]
    fn neither_the_rate_nor_the_host_takes_revenue_from_what_is_exempt() {
        let winner = |exempt, balance, answer| {
            let (asked, seats) = taxed(&chair_1_wins(500, exempt), None, balance, answer);
            (asked, seats[1])
        };
        assert_eq!(winner(300, 9999, None), (vec![700], (930, 70)));
        assert_eq!(winner(300, 9999, Some(5000)), (vec![700], (300, 700)));
        assert_eq!(winner(300, 400, None), (vec![100], (390, 10)));
        assert_eq!(winner(i64::MAX, 9999, Some(1)), (vec![], (1000, 0)));
        assert_eq!(winner(-300, 9999, None), (vec![1000], (900, 100)));
    }

    #[test]
    fn only_the_share_of_an_exempt_fine_is_free() {
        let seats = |outcome: Outcome, fine| taxed(&outcome, Some(fine), 9999, None).1;
        assert_eq!(seats(chair_1_wins(100, 0), FINE), [(-320, 0), (290, 20), (10, 0)]);
        let plain = Fine { is_exempt: false, ..FINE };
        assert_eq!(seats(chair_1_wins(100, 0), plain), [(-320, 0), (279, 31), (9, 1)]);
        let at_once = |fine: Fine| seats(fine.paid_by(Chair::new(0), ALL), Fine::default());
        assert_eq!(at_once(FINE), [(-320, 0), (160, 0), (160, 0)]);
        assert_eq!(at_once(plain), [(-320, 0), (144, 16), (144, 16)]);
    }
}
