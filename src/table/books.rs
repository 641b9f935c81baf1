//! Writing scores and ending rounds, by play, dismissal or fault.

use super::outbox::{Kind, Post, RevenueQuestion};
use super::settlement::{Forfeits, revenue, settle};
use super::texts::Text;
use super::{
    Ending, LogLevel, NextDeal, Notice, ScoreKind, ScoreLine, SeatScore, Settlement, Table,
};
use crate::game::{Game, Ledger, Outcome, Setup};
use crate::wire::STATUS_FREE;
use crate::{Chair, ChairSet, Error, List, MAX_CHAIRS, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The money side of one round.
#[derive(Default)]
pub(super) struct Books {
    balances: [i64; MAX_CHAIRS],
    /// Players whose score has not gone out yet.
    unwritten: ChairSet,
    sequence: u32,
    forfeits: Forfeits,
    /// The settlement being made, which may be waiting for the host to name revenue.
    draft: Draft,
}

#[derive(Default)]
struct Draft {
    ending: Ending,
    house: i64,
    seats: List<SeatScore, MAX_CHAIRS>,
    untaxed: ChairSet,
}

impl Books {
    pub(super) fn open(setup: &Setup) -> Self {
        Self { balances: setup.balances, unwritten: setup.players, ..Self::default() }
    }
}

impl<G: Game> Table<G> {
    /// Settles the leaver, and unless the round goes on, everyone else.
    pub(super) fn settle(
        &mut self,
        ending: Ending,
        leaver: Option<(Chair, i64)>,
        outcome: &Outcome,
        post: &mut Post<'_>,
    ) -> Result<()> {
        let line_of = |chair| {
            let (kind, score) = match (leaver, ending) {
                (Some((leaver, score)), _) if leaver == chair => (ScoreKind::Flee, score),
                (_, Ending::Leaver) => return None,
                (_, Ending::Finished) => (outcome.kind(chair), outcome.score(chair)),
                (_, Ending::Dismissed | Ending::Voided) => (ScoreKind::Void, 0),
            };
            Some(SeatScore { chair, kind, score, revenue: 0 })
        };
        let Books { balances, unwritten, forfeits, .. } = &mut self.books;
        let mut seats: List<SeatScore, MAX_CHAIRS> = unwritten.iter().filter_map(line_of).collect();
        let ledger = self.room.profile.ledger.among(self.view.players);
        let house = settle(&mut seats, balances, &self.room.terms, ledger, forfeits)?;
        let is_taxed = |seat: &&SeatScore| seat.score > 0 && ledger != Ledger::Awarded;
        let untaxed = seats.iter().filter(is_taxed).map(|seat| seat.chair).collect();
        self.books.draft = Draft { ending, house, seats, untaxed };
        self.ask_or_write(post);
        Ok(())
    }

    pub(super) fn take_revenue(&mut self, answer: Option<i64>, post: &mut Post<'_>) -> Result<()> {
        let draft = &mut self.books.draft;
        let seat = draft.seats.iter_mut().find(|seat| draft.untaxed.contains(seat.chair));
        let seat = seat.ok_or_else(|| Error::state("no revenue was asked for"))?;
        seat.revenue = revenue(seat.score, answer, &self.room.terms);
        seat.score -= seat.revenue;
        draft.untaxed.remove(seat.chair);
        self.ask_or_write(post);
        Ok(())
    }

    fn ask_or_write(&mut self, post: &mut Post<'_>) {
        let Draft { ending, house, seats, untaxed } = self.books.draft;
        if let Some(&SeatScore { chair, score, .. }) =
            seats.iter().find(|it| untaxed.contains(it.chair))
        {
            *post.question =
                Some(RevenueQuestion { round_id: self.view.round_id, chair, win: score });
            return;
        }
        // Game and wire code runs first, and a panic in it must leave no trace of these scores.
        let carry =
            self.round.as_ref().filter(|_| ending == Ending::Finished).map(|it| it.game.carry());
        let before = self.view;
        let notice = Notice::Settled { ending, house, seats };
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.announce(&notice, post))) {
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
        self.write_scores(post);
        if ending != Ending::Leaver {
            self.pace.end_round(post);
            self.next_deal = self.next_deal.take().or_else(|| NextDeal::draw().ok());
            self.game_status = STATUS_FREE;
            post.push(Kind::GameStatus(STATUS_FREE));
            post.push(Kind::Conclude);
        }
    }

    fn write_scores(&mut self, post: &mut Post<'_>) {
        let Draft { ending, house, seats, .. } = self.books.draft;
        let line_of = |&seat: &SeatScore| ScoreLine {
            seat,
            user_id: self.people.sitter(seat.chair).map_or(0, |user| user.id),
            play_seconds: self.pace.round_ms() / 1000,
        };
        let settlement = Settlement {
            round_id: self.view.round_id,
            sequence: self.books.sequence,
            ending,
            zero_sum: self.room.profile.ledger != Ledger::Awarded,
            house,
            lines: seats.iter().map(line_of).collect(),
        };
        if house != 0 {
            self.room.house.add(house, &mut self.house_share);
            self.log(LogLevel::Info, format_args!("the house's share is {house}"), post);
        }
        post.push_packed(Kind::Settlement, &settlement);
        for line in &settlement.lines {
            post.push_packed(Kind::Score(line.seat.chair), line);
            self.books.unwritten.remove(line.seat.chair);
        }
        self.books.sequence += 1;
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
        let line_of = |chair| SeatScore { chair, ..SeatScore::default() };
        let seats = self.books.unwritten.iter().map(line_of).collect();
        self.books.draft = Draft { ending: Ending::Voided, seats, ..Draft::default() };
        self.ask_or_write(post);
    }
}
