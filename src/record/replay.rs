//! Playing a record again, through the same round and the same books as a table uses.

use super::format::{Added, Entry, Record};
use crate::cards::Seed;
use crate::codec::Ending;
use crate::game::{ActionOf, Dealer, Game, MAX_SCORE, Setup};
use crate::panics::panic_cause;
use crate::round::{Books, Input, Mover, Progress, Round, Ruleset, Settled};
use crate::{ChairSet, Error, MAX_CHAIRS, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) struct Replay<'a, G: Game> {
    ruleset: &'a Ruleset<G>,
    record: &'a Record<'a, G>,
    pub(crate) round: Round<G>,
    pub(crate) books: Books,
    pub(crate) players: ChairSet,
    pub(crate) left: ChairSet,
    pub(crate) is_over: bool,
    pub(crate) last_ms: u32,
    fed: usize,
    settled: usize,
}

/// A record that makes its game panic is a wrong record, and no fault of any table.
pub(crate) fn unpanicked<R>(body: impl FnOnce() -> Result<R>) -> Result<R> {
    catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|panic| Err(Error::malformed(panic_cause(&*panic).to_string())))
}

fn check(is_met: bool, cause: &'static str) -> Result<()> {
    if is_met { Ok(()) } else { Err(Error::malformed(cause)) }
}

impl<'a, G: Game> Replay<'a, G> {
    /// The round before its deal.
    pub(crate) fn begin(ruleset: &'a Ruleset<G>, record: &'a Record<'a, G>) -> Result<Self> {
        let setup = Self::setup_of(ruleset, record)?;
        let dealer = Dealer::new(record.deal_seed(), true);
        Ok(Self {
            ruleset,
            record,
            round: Round::new(ruleset, &record.carry, &setup, dealer),
            books: Books::open(&setup),
            players: setup.players,
            left: ChairSet::EMPTY,
            is_over: false,
            last_ms: 0,
            fed: 0,
            settled: 0,
        })
    }

    /// Checks all that comes before the deal. No game code runs here.
    pub(super) fn setup_of(ruleset: &Ruleset<G>, record: &Record<'_, G>) -> Result<Setup> {
        let is_committed = Seed(record.seed.0).commitment(&record.round.0) == record.commitment.0;
        check(is_committed, "the seed does not match its commitment")?;
        check(!record.seed_chosen || ruleset.terms.allows_seeds, "its room allows no chosen seed")?;
        Added::check_all(&record.entropy, ruleset.profile.chairs)?;
        let chairs = ChairSet::first(ruleset.profile.chairs);
        let seated = || record.seats.iter().map(|seat| seat.chair);
        check(
            seated().is_sorted_by(|a, b| a < b) && seated().all(|it| chairs.contains(it)),
            "the seats are not the table's chairs, in order",
        )?;
        check(record.seats.len() >= ruleset.profile.min_players, "too few seats play")?;
        let mut balances = [0; MAX_CHAIRS];
        for seat in &record.seats {
            check((-MAX_SCORE..=MAX_SCORE).contains(&seat.balance), "a balance is out of range")?;
            balances[seat.chair] = seat.balance;
        }
        let owner = ruleset.owner(record.seats.iter().map(|seat| (seat.chair, seat.user)));
        ruleset
            .setup(seated().collect(), balances, record.cell_score)
            .map(|setup| Setup { owner, ..setup })
            .map_err(|cause| Error::malformed(cause.to_string()))
    }

    /// Plays every input.
    pub(crate) fn run(ruleset: &'a Ruleset<G>, record: &'a Record<'a, G>) -> Result<Self> {
        let mut replay = Self::begin(ruleset, record)?;
        for entry in &record.inputs {
            replay.feed(entry)?;
        }
        replay.check_end().map(|()| replay)
    }

    /// Plays the record's next input. Returns the settlement that it led to.
    pub(super) fn feed(&mut self, entry: &Entry<ActionOf<G>>) -> Result<Option<Settled>> {
        let fed = self.play(entry);
        self.fed += 1;
        fed.map_err(|cause| Error::malformed(format!("input {}: {cause}", self.fed)))
    }

    fn play(&mut self, entry: &Entry<ActionOf<G>>) -> Result<Option<Settled>> {
        let input = entry.input()?;
        check(!self.is_over, "the round was over")?;
        check((input == Input::Deal) == (self.fed == 0), "a round has one deal, at its start")?;
        check(entry.ms >= self.last_ms, "it is earlier than the input before it")?;
        let active = self.players - self.left;
        check(entry.chair.is_none_or(|it| active.contains(it)), "its chair is not in the round")?;
        let is_servers =
            matches!(input, Input::Move(_, Mover::Bot | Mover::Timeout, _) | Input::Resume);
        check(is_servers || !self.round.is_left_to_bots(), "only bots move after that leave")?;
        self.last_ms = entry.ms;

        let mut progress = Progress::default();
        self.round.advance(&input, entry.ms, &mut progress)?;
        let Some(close) = self.round.close(&input, &progress) else { return Ok(None) };
        let recorded = self.record.settlements.get(self.settled);
        let recorded = *recorded.ok_or_else(|| Error::malformed("its settlement is missing"))?;
        if recorded.ending == Ending::Voided {
            // The table failed before it could write this one.
            self.is_over = true;
            return Ok(None);
        }
        self.books.draw_up(&close, &self.ruleset.limits(self.players))?;
        while let Some((chair, _)) = self.books.untaxed_win() {
            let answer = recorded.seats.iter().find(|seat| seat.chair == chair);
            self.books.tax(Some(answer.map_or(0, |seat| seat.revenue)), &self.ruleset.terms)?;
        }
        check_same(&recorded, &self.books.close())?;
        self.settled += 1;
        self.left = self.left | close.leaver.map(|(chair, _)| chair).into_iter().collect();
        self.is_over = close.ending != Ending::Leaver;
        Ok(Some(recorded))
    }

    /// After the last input: nothing else may have been settled, or drawn.
    pub(super) fn check_end(&mut self) -> Result<()> {
        let unplayed = &self.record.settlements[self.settled..];
        if let [recorded @ Settled { ending: Ending::Voided, .. }] = unplayed {
            let was_settled = self.books.is_closed();
            check(!was_settled, "a round that was settled cannot be void")?;
            self.is_over = true;
            self.books.draw_up_void();
            return check_same(recorded, &self.books.close());
        }
        check(self.fed > 0, "it has no deal")?;
        check(self.is_over || !self.round.is_left_to_bots(), "no bots finish it after its leave")?;
        check(unplayed.is_empty(), "it has a settlement that no input led to")?;
        let is_drawn = self.round.dealer.draws.as_ref() == Some(&self.record.draws);
        // A save leaves the draws out.
        check(is_drawn || self.record.table.is_some(), "its draws are not those of its seed")
    }
}

pub(super) fn check_same(recorded: &Settled, replayed: &Settled) -> Result<()> {
    if recorded == replayed {
        return Ok(());
    }
    let word = |it: &Settled| {
        let seats = it.seats.iter().map(|seat| {
            format!(
                "chair {} {:?} {:+} (revenue {})",
                seat.chair, seat.kind, seat.score, seat.revenue
            )
        });
        let seats = seats.collect::<Vec<_>>().join(", ");
        format!("{:?}: {seats}, house {:+}", it.ending, it.house).to_lowercase()
    };
    let (recorded, replayed) = (word(recorded), word(replayed));
    Err(Error::malformed(format!("the record has [{recorded}], but the rules give [{replayed}]")))
}
