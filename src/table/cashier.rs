//! Pays out scores, and ends a round by play, dismissal or fault.

use super::Table;
use super::bots::Bots;
use super::host::LogLevel;
use super::outbox::{Kind, Post, RevenueQuestion};
use super::texts::Text;
use crate::codec::{Ending, Notice, ScoreKind};
use crate::game::Game;
use crate::panics::panic_cause;
use crate::record::Record;
use crate::round::{Close, Settled};
use crate::status::Tally;
use crate::{ChairSet, Error, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) struct Cashier<'a, G: Game> {
    table: &'a mut Table<G>,
    post: &'a mut Post,
}

impl<'a, G: Game> Cashier<'a, G> {
    pub(super) fn new(table: &'a mut Table<G>, post: &'a mut Post) -> Self {
        Self { table, post }
    }

    pub(super) fn settle(&mut self, close: &Close<'_>) -> Result<()> {
        self.table
            .books
            .draw_up(close, &self.table.play.ruleset().limits(self.table.board.players))?;
        self.ask_or_write();
        Ok(())
    }

    /// Takes the host's answer to the question that is open.
    pub(super) fn tax(&mut self, answer: Option<i64>) -> Result<()> {
        self.table.books.tax(answer, &self.table.ruleset.terms).map(|()| self.ask_or_write())
    }

    /// Throws away a step that failed, and the game state that it may have half changed.
    #[cold]
    pub(super) fn void(&mut self, cause: &Error) {
        self.post.clear();
        self.table.play.void();
        self.table.shared.meter().note_fault();
        if !self.table.board.playing {
            return self.table.herald().log(
                LogLevel::Error,
                format_args!("after its end, {cause}"),
                self.post,
            );
        }
        self.table.herald().log(LogLevel::Error, format_args!("void, because {cause}"), self.post);
        self.table.herald().say(None, Text::Voided, self.post);
        self.table.books.draw_up_void();
        self.ask_or_write();
    }

    fn ask_or_write(&mut self) {
        if let Some((chair, win)) = self.table.books.untaxed_win() {
            return self.post.ask(RevenueQuestion {
                round_id: self.table.board.round_id,
                chair,
                win,
            });
        }
        let settled = self.table.books.draft();
        // Game and wire code runs first, and a panic in it must leave no trace of these scores.
        self.announce_result(&settled);
        let (sequence, is_over) = (self.table.books.sequence(), settled.ending != Ending::Leaver);
        self.table.play.note_settlement(self.table.books.close());
        if is_over {
            self.table.deals.draw();
            self.post_extra("its record", Self::post_record);
        }
        if settled.house != 0 && !self.table.ruleset.terms.has_private_points() {
            self.table.shared.house.add(settled.house, &mut self.table.house_share);
        }
        self.table.shared.meter().note_settlement(&self.tally(&settled));
        self.table.herald().scores(sequence, &settled, self.table.books.cut(), self.post);
        self.table.people.give_up_hands(self.table.board.left);
        if is_over {
            self.post_extra("its proof", |it| {
                it.table.herald().proof(&it.table.deals, it.post);
                Ok(())
            });
            self.table.bots = Bots::default();
            self.table.in_play = None;
            self.table.clock.end_round(self.post);
            self.table.board.end_round(self.post);
        }
    }

    fn tally(&self, settled: &Settled) -> Tally {
        let (mut tally, seats) = (Tally::default(), settled.seats.iter());
        let is_left = seats.clone().any(|seat| seat.kind == ScoreKind::Flee);
        match settled.ending {
            Ending::Leaver => {}
            Ending::Finished if is_left => tally.rounds.left = 1,
            Ending::Finished => tally.rounds.finished = 1,
            Ending::Dismissed => tally.rounds.dismissed = 1,
            Ending::Voided => tally.rounds.voided = 1,
        }
        if !self.table.ruleset.terms.has_private_points() {
            let robots = seats.clone().filter(|seat| self.table.play.is_robot(seat.chair));
            tally.robots = robots.map(|seat| seat.score).fold(0, i64::saturating_add);
            tally.revenue = seats.map(|seat| seat.revenue).fold(0, i64::saturating_add);
            tally.house = settled.house;
        }
        tally
    }

    /// Announces a settlement in a way that even a client which is out of step can show.
    fn announce_result(&mut self, settled: &Settled) {
        let Settled { ending, house, seats } = *settled;
        let (notice, before) = (Notice::Settled { ending, house, seats }, self.table.board);
        let present = match ending {
            Ending::Finished | Ending::Dismissed => before.active() - before.offline,
            Ending::Leaver | Ending::Voided => ChairSet::EMPTY,
        };
        let (behind, miscounting) = self.table.steering.out_of_step();
        self.table.herald().renew(behind & present, self.post);
        let old_carry = self.table.play.carry_on(settled);
        self.table.board.apply(&notice);
        let tell = AssertUnwindSafe(|| {
            self.table.herald().result(&notice, miscounting & present, self.post)
        });
        match catch_unwind(tell) {
            Ok(()) => {}
            // The wire cannot even say that the round is void. The frame must still hear it.
            Err(_) if ending == Ending::Voided => self.post.keep_only_words(),
            Err(panic) => {
                self.table.board = before;
                old_carry.into_iter().for_each(|carry| self.table.play.set_carry(carry));
                std::panic::resume_unwind(panic);
            }
        }
    }

    /// Posts something that runs a game's or a wire's code, but must not cost a settled round.
    fn post_extra(&mut self, what: &str, write: impl FnOnce(&mut Self) -> Result<()>) {
        let before = self.post.count();
        let written = catch_unwind(AssertUnwindSafe(|| write(self)));
        if let Err(cause) = written.unwrap_or_else(|panic| Err(panic_cause(&*panic))) {
            self.post.truncate(before);
            self.table.shared.meter().note_fault();
            self.table.herald().log(
                LogLevel::Error,
                format_args!("{what} is lost, because {cause}"),
                self.post,
            );
        }
    }

    fn post_record(&mut self) -> Result<()> {
        if !self.post.takes_records {
            return Ok(());
        }
        let (draws, next) = (self.table.play.take_draws(), self.table.deals.promise());
        let record = Record {
            draws,
            next,
            ..self.table.play.record(&self.table.board, self.table.shared.module_name())?
        };
        // A C host may take it as a string.
        self.post
            .push_with(Kind::Record, |bytes| record.write_sealed(bytes).map(|()| bytes.push(0)))
    }
}
