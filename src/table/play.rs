//! The round in play, or else the last one, with all that its record needs.

use super::deals::Deal;
use super::journal::Journal;
use crate::cards::Seed;
use crate::codec::{Ending, SeatScore, TableView};
use crate::game::{ActionOf, Dealer, Draw, Game, Setup};
use crate::hex::Hex;
use crate::record::{Added, Entry, FORMAT, Record, Seat};
use crate::round::{Input, Pause, Progress, Round, Ruleset, Settled};
use crate::{Chair, ChairSet, Error, List, MAX_CHAIRS, Result};
use std::sync::Arc;
use std::time::SystemTime;

pub(crate) struct Play<G: Game> {
    /// What the round began under, and ends under. A table may have another by then.
    ruleset: Arc<Ruleset<G>>,
    /// None if it was void.
    round: Option<Round<G>>,
    /// What the next round begins with.
    carry: G::Carry,
    opening: Opening<G::Carry>,
    journal: Journal<ActionOf<G>>,
    settlements: Vec<Settled>,
}

/// What a round began with.
#[derive(Default)]
struct Opening<C> {
    follows: Hex<16>,
    seed: Hex<32>,
    entropy: List<Added, MAX_CHAIRS>,
    seats: List<Seat, MAX_CHAIRS>,
    carry: C,
}

impl<G: Game> Play<G> {
    pub(super) fn new(ruleset: Arc<Ruleset<G>>, journal_bytes: usize) -> Self {
        let ((carry, opening), journal) = (Default::default(), Journal::new(journal_bytes));
        Self { ruleset, round: None, carry, opening, journal, settlements: Vec::with_capacity(1) }
    }

    pub(super) fn ruleset(&self) -> &Ruleset<G> {
        &self.ruleset
    }

    pub(crate) fn last_round(&self) -> Option<&Round<G>> {
        self.round.as_ref()
    }

    pub(super) fn round(&self) -> Result<&Round<G>> {
        self.round.as_ref().ok_or_else(missing)
    }

    /// As [`Round::awaited_in_secret`].
    pub(crate) fn awaited_in_secret(&self) -> Option<ChairSet> {
        self.round.as_ref()?.awaited_in_secret()
    }

    /// As [`Round::pause`].
    pub(super) fn pause(&self) -> Option<Pause> {
        self.round.as_ref()?.pause()
    }

    pub(super) fn carry(&self) -> &G::Carry {
        &self.carry
    }

    pub(super) fn set_carry(&mut self, carry: G::Carry) {
        self.carry = carry;
    }

    /// Takes the carry that a settlement leads to, if it leads to one, and returns the old one.
    pub(super) fn carry_on(&mut self, settled: &Settled) -> Option<G::Carry> {
        let mut carry = match settled.ending {
            Ending::Finished => self.round.as_ref()?.game.carry(),
            Ending::Dismissed => self.carry.clone(),
            Ending::Leaver | Ending::Voided => return None,
        };
        let written = self.settlements.iter().chain([settled]).flat_map(|it| &it.seats);
        let scores: List<SeatScore, MAX_CHAIRS> = written.copied().collect();
        G::book(&mut carry, settled.ending, &scores);
        Some(std::mem::replace(&mut self.carry, carry))
    }

    /// A match reseats its players, and what one has earned must not go to the next in their chair.
    pub(super) fn note_reseating(&mut self) {
        if self.ruleset.terms.is_match {
            self.carry = G::Carry::default();
        }
        G::reseat(&mut self.carry);
    }

    pub(super) fn seed(&self) -> [u8; 32] {
        self.opening.seed.0
    }

    /// Whether no person began the round in that chair.
    pub(super) fn is_robot(&self, chair: Chair) -> bool {
        self.opening.seats.iter().any(|it| it.chair == chair && (it.robot || it.bot.is_some()))
    }

    pub(super) fn last_input_ms(&self) -> u32 {
        self.journal.last_ms()
    }

    pub(crate) fn inputs(&self) -> Vec<Entry<ActionOf<G>>> {
        self.journal.entries()
    }

    /// Forgets the last round, whose id is `follows`. No game code runs here.
    pub(super) fn open(
        &mut self,
        ruleset: &Arc<Ruleset<G>>,
        follows: [u8; 16],
        deal: &Deal,
        seats: impl Iterator<Item = Seat>,
    ) {
        (self.ruleset, self.round) = (Arc::clone(ruleset), None);
        let opening = &mut self.opening;
        (opening.follows, opening.seed, opening.entropy) = (Hex(follows), deal.seed, deal.entropy);
        opening.seats = seats.collect();
        self.journal.clear();
        self.settlements.clear();
        self.settlements.shrink_to(1);
    }

    /// Makes the round that was opened, before its deal.
    pub(super) fn begin(&mut self, setup: &Setup, dealer: Dealer) {
        self.opening.carry = self.carry.clone();
        self.round = Some(Round::new(&self.ruleset, &self.carry, setup, dealer));
    }

    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        input: &Input<ActionOf<G>>,
        now_ms: u32,
        progress: &mut Progress,
    ) -> Result<()> {
        self.round.as_mut().ok_or_else(missing)?.advance(input, now_ms, progress)?;
        self.journal.note(now_ms, input);
        Ok(())
    }

    /// As [`Round::show_as_left`].
    pub(super) fn show_as_left(&mut self, now_ms: u32) {
        self.round.iter_mut().for_each(|round| round.show_as_left(now_ms));
    }

    pub(super) fn note_settlement(&mut self, settled: Settled) {
        self.settlements.push(settled);
    }

    /// Throws away a game that a failed step may have half changed.
    pub(super) fn void(&mut self) {
        self.round = None;
    }

    pub(super) fn take_draws(&mut self) -> Vec<Draw> {
        self.round.as_mut().and_then(|round| round.dealer.take_draws()).unwrap_or_default()
    }

    /// Its record, without what only a finished one or a save has.
    pub(super) fn record<'a>(&'a self, view: &TableView, module: &'a str) -> Result<Record<'a, G>> {
        let Opening { follows, seed, entropy, seats, ref carry } = self.opening;
        Ok(Record {
            format: FORMAT,
            game: G::NAME.into(),
            module: module.into(),
            time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            round: Hex(view.round_id),
            follows: Some(follows).filter(|id| *id != Hex::default()),
            rules: self.ruleset.rules_text(),
            terms: self.ruleset.terms,
            seed,
            seed_chosen: view.seed_chosen,
            commitment: Hex(Seed(seed.0).commitment(&view.round_id)),
            entropy: entropy.to_vec(),
            cell_score: view.cell_score,
            seats: seats.to_vec(),
            carry: carry.clone(),
            draws: Vec::new(),
            inputs: self.inputs(),
            settlements: self.settlements.clone(),
            next: None,
            table: None,
        })
    }

    /// Takes the round that a replay of `record` under `ruleset` has led to.
    pub(super) fn restore(
        &mut self,
        ruleset: Arc<Ruleset<G>>,
        record: &Record<'_, G>,
        round: Round<G>,
    ) -> Result<()> {
        self.journal.clear();
        for entry in &record.inputs {
            self.journal.note(entry.ms, &entry.input()?);
        }
        self.opening = Opening {
            follows: record.follows.unwrap_or_default(),
            seed: record.seed,
            entropy: record.entropy.iter().copied().collect(),
            seats: record.seats.iter().copied().collect(),
            carry: record.carry.clone(),
        };
        self.settlements.clone_from(&record.settlements);
        (self.ruleset, self.round) = (ruleset, Some(round));
        Ok(())
    }
}

#[cold]
fn missing() -> Error {
    Error::fault("the round is missing")
}

#[cfg(all(test, feature = "gomoku"))]
mod tests {
    use super::*;
    use crate::game::{RoomKind, Terms};
    use crate::games::gomoku::{Action, Gomoku};
    use crate::round::Mover;
    use crate::table::Deals;
    use crate::{Chair, ChairSet};

    #[test]
    fn the_journal_holds_the_accepted_inputs_of_one_round_and_outlasts_a_void() {
        let ruleset = Ruleset::<Gomoku>::open("{}", Terms::new(RoomKind::Score, 1)).unwrap();
        let setup = Setup::new(ChairSet::first(2), RoomKind::Score, 1, 0);
        let (mut play, deal) =
            (Play::new(Arc::clone(&ruleset), 0), Deals::rehearsed().take().unwrap());
        let times = |play: &Play<_>| Vec::from_iter(play.inputs().iter().map(|it| it.ms));
        play.open(&ruleset, [0; 16], &deal, std::iter::empty());
        play.begin(&setup, deal.clone().dealer(false));

        let by_first = |action| Input::Move(Chair::new(0), Mover::Player, action);
        let inputs =
            [Input::Deal, by_first(Action::AnswerUndo { agree: true }), by_first(Action::Resign)];
        for (ms, input) in (1..).zip(inputs) {
            assert_eq!(play.advance(&input, ms, &mut Progress::default()).is_ok(), ms != 2);
        }
        play.void();
        assert!(play.round().is_err());
        assert_eq!(times(&play), [1, 3]);
        play.open(&ruleset, [1; 16], &deal, std::iter::empty());
        assert!(times(&play).is_empty());
    }
}
