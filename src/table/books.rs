//! Writing scores and ending rounds, by play, dismissal or fault.

use super::outbox::{Kind, Post, RevenueQuestion};
use super::round::Close;
use super::settlement::{Forfeits, Limits, charge_leaver, revenue, settle};
use super::texts::Text;
use super::{
    Ending, LogLevel, NextDeal, Notice, ScoreKind, ScoreLine, SeatScore, Settlement, Table,
    panic_cause,
};
use crate::game::{Game, Ledger, Setup, Terms};
use crate::record::Settled;
use crate::wire::STATUS_FREE;
use crate::{Chair, ChairSet, Error, List, MAX_CHAIRS, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The money side of one round. A table and a replay keep it alike.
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
    /// Seats whose score did not fit the frame or the wire.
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

    /// Counts the draft as written.
    pub(crate) fn close(&mut self) -> Settled {
        let Draft { ending, house, seats, .. } = self.draft;
        seats.iter().for_each(|seat| self.unwritten.remove(seat.chair));
        self.sequence += 1;
        Settled { ending, house, seats }
    }

    /// Whether the round's final settlement has been written.
    pub(crate) fn is_closed(&self) -> bool {
        self.sequence > 0 && self.draft.ending != Ending::Leaver
    }
}

impl<G: Game> Table<G> {
    #[inline(never)]
    pub(super) fn settle(&mut self, close: &Close<'_>, post: &mut Post<'_>) -> Result<()> {
        let limits = self.rounds_room().limits(self.view.players);
        self.books.draw_up(close, &limits)?;
        self.ask_or_write(post);
        Ok(())
    }

    pub(super) fn take_revenue(&mut self, answer: Option<i64>, post: &mut Post<'_>) -> Result<()> {
        self.books.tax(answer, &self.room.terms)?;
        self.ask_or_write(post);
        Ok(())
    }

    fn ask_or_write(&mut self, post: &mut Post<'_>) {
        if let Some((chair, win)) = self.books.untaxed_win() {
            post.question = Some(RevenueQuestion { round_id: self.view.round_id, chair, win });
            return;
        }
        let Draft { ending, house, seats, .. } = self.books.draft;
        // Game and wire code runs first, and a panic in it must leave no trace of these scores.
        let carry =
            self.round.as_ref().filter(|_| ending == Ending::Finished).map(|it| it.game.carry());
        let before = self.view;
        let notice = Notice::Settled { ending, house, seats };
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.announce_scores(&notice, post))) {
            self.view = before;
            if ending != Ending::Voided {
                std::panic::resume_unwind(panic);
            }
            // The wire cannot even say that the round is void. The frame must still hear it.
            post.effects.retain(|effect| matches!(effect.kind, Kind::Log(_) | Kind::Text(_)));
            self.view.apply(&notice);
        }
        if let Some(carry) = carry {
            self.carry = carry;
        }
        let (sequence, settled) = (self.books.sequence, self.books.close());
        self.journal.note_settlement(&settled);
        if ending == Ending::Leaver {
            return self.write_scores(sequence, &settled, post);
        }
        self.next_deal = self.next_deal.take().or_else(|| NextDeal::draw().ok());
        if post.takes_records {
            self.post_extra("its record", post, Self::post_record);
        }
        self.write_scores(sequence, &settled, post);
        self.post_extra("its proof", post, |table, post| {
            table.publish_proof(post);
            Ok(())
        });
        self.pace.end_round(post);
        self.game_status = STATUS_FREE;
        post.push(Kind::GameStatus(STATUS_FREE));
        post.push(Kind::Conclude);
    }

    /// Posts something that runs a game's or a wire's code, but must not cost a settled round.
    fn post_extra(
        &mut self,
        what: &str,
        post: &mut Post<'_>,
        write: impl FnOnce(&mut Self, &mut Post<'_>) -> Result<()>,
    ) {
        let before = post.effects.len();
        let written = catch_unwind(AssertUnwindSafe(|| write(self, post)));
        if let Err(cause) = written.unwrap_or_else(|panic| Err(panic_cause(&*panic))) {
            post.effects.truncate(before);
            self.log(LogLevel::Error, format_args!("{what} is lost, because {cause}"), post);
        }
    }

    fn write_scores(&mut self, sequence: u32, settled: &Settled, post: &mut Post<'_>) {
        let Settled { ending, house, ref seats } = *settled;
        let line_of = |&seat: &SeatScore| ScoreLine {
            seat,
            user_id: self.people.sitter(seat.chair).map_or(0, |user| user.id),
            play_seconds: self.pace.round_ms() / 1000,
        };
        let settlement = Settlement {
            round_id: self.view.round_id,
            sequence,
            ending,
            zero_sum: self.room.profile.ledger != Ledger::Awarded,
            house,
            lines: seats.iter().map(line_of).collect(),
        };
        if house != 0 {
            self.room.house.add(house, &mut self.house_share);
            self.log(LogLevel::Info, format_args!("the house's share is {house}"), post);
        }
        for line in
            settlement.lines.iter().filter(|it| self.books.draft.cut.contains(it.seat.chair))
        {
            let (user, score) = (line.user_id, line.seat.score);
            let text = format_args!(
                "user {user} has reached the most that the frame or its clients can hold, so their score is cut to {score}"
            );
            self.log(LogLevel::Warning, text, post);
        }
        post.push_packed(Kind::Settlement, &settlement);
        for line in &settlement.lines {
            post.push_packed(Kind::Score(line.seat.chair), line);
        }
        for chair in (self.people.holders & self.view.left).iter() {
            self.people.give_up_hand(chair);
        }
    }

    /// Throws away a step that failed, and the game state that it may have half changed.
    pub(super) fn void(&mut self, cause: &Error, post: &mut Post<'_>) {
        post.clear();
        self.round = None;
        if !self.view.playing {
            return self.log(LogLevel::Error, format_args!("after its end, {cause}"), post);
        }
        self.log(LogLevel::Error, format_args!("void, because {cause}"), post);
        self.say(None, Text::Voided, post);
        self.books.draw_up_void();
        self.ask_or_write(post);
    }
}
