//! Writing scores and ending rounds, by play, dismissal or fault.

use super::outbox::{Kind, Post, RevenueQuestion};
use super::texts::Text;
use super::{LogLevel, NextDeal, ScoreLine, Settlement, Table};
use crate::codec::{Ending, Notice, SeatScore};
use crate::game::{Game, Ledger};
use crate::panics::panic_cause;
use crate::round::{Close, Settled};
use crate::wire::STATUS_FREE;
use crate::{Error, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};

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
        let Settled { ending, house, seats } = self.books.draft();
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
        let (sequence, settled) = (self.books.sequence(), self.books.close());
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
            self.shared.house.add(house, &mut self.house_share);
            self.log(LogLevel::Info, format_args!("the house's share is {house}"), post);
        }
        for line in settlement.lines.iter().filter(|it| self.books.cut().contains(it.seat.chair)) {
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
