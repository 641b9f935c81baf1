//! A table's round and books without its people, so that a position can be copied and tried.

use crate::cards::Seed;
use crate::codec::Ending;
use crate::game::{ActionOf, Dealer, Game, Setup, View};
use crate::record::Added;
use crate::round::{Books, Input, Mover, Progress, Round, Ruleset, Settled, bots_move};
use crate::{Chair, ChairSet, MAX_CHAIRS, Result, Viewer};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A balance that no round's stakes come near, in cell scores.
pub(super) const RICH_CELLS: i64 = 100_000;

#[derive(Clone)]
pub(super) struct Trial<'a, G: Game> {
    pub(super) ruleset: &'a Ruleset<G>,
    pub(super) round: Round<G>,
    books: Books,
    pub(super) players: ChairSet,
    /// What has been written so far, before revenue.
    pub(super) scores: [i64; MAX_CHAIRS],
    left: ChairSet,
    /// The length of the turn that the last input began, if it began one.
    pub(super) new_turn_ms: Option<u32>,
    /// What the last input settled.
    pub(super) settled: Option<Settled>,
}

impl<'a, G: Game> Trial<'a, G> {
    /// The round that a rehearsal deals from this seed.
    pub(super) fn deal(
        ruleset: &'a Ruleset<G>,
        carry: &G::Carry,
        setup: &Setup,
        seed: u64,
    ) -> Self {
        let dealer = Dealer::new(Added::mix(&[], Seed::numbered(seed)), false);
        let mut trial = Self::open(ruleset, carry, setup, dealer);
        trial.feed(&Input::Deal, 0);
        trial
    }

    /// A round before its deal.
    pub(super) fn open(
        ruleset: &'a Ruleset<G>,
        carry: &G::Carry,
        setup: &Setup,
        dealer: Dealer,
    ) -> Self {
        let (round, books) = (Round::new(ruleset, carry, setup, dealer), Books::open(setup));
        let (scores, left, new_turn_ms, settled) = Default::default();
        Self { ruleset, round, books, players: setup.players, scores, left, new_turn_ms, settled }
    }

    pub(super) fn is_over(&self) -> bool {
        self.books.is_closed()
    }

    /// The players who have not left.
    pub(super) fn active(&self) -> ChairSet {
        self.players - self.left
    }

    /// What it hands to the next round, if it has finished.
    pub(super) fn carry(&self) -> Option<G::Carry> {
        self.settled.filter(|it| it.ending == Ending::Finished).map(|_| self.round.game.carry())
    }

    pub(super) fn feed(&mut self, input: &Input<ActionOf<G>>, now_ms: u32) {
        self.try_feed(input, now_ms).unwrap_or_else(|cause| panic!("{input:?} failed: {cause}"));
    }

    pub(super) fn try_feed(&mut self, input: &Input<ActionOf<G>>, now_ms: u32) -> Result<()> {
        let is_deal = matches!(input, Input::Deal);
        let awaited = if is_deal { ChairSet::EMPTY } else { self.round.awaited_openly() };
        let mut progress = Progress::default();
        (self.new_turn_ms, self.settled) = (None, None);
        self.round.advance(input, now_ms, &mut progress)?;
        if progress.end.new_turn || !(self.round.awaited_openly() - awaited).is_empty() {
            let usual_ms = self.ruleset.rules.table.turn_seconds * 1000;
            self.new_turn_ms = Some(progress.end.turn_ms.unwrap_or(usual_ms));
        }
        if let Some(close) = self.round.close(input, &progress) {
            let drawn_up = self.books.draw_up(&close, &self.ruleset.limits(self.players));
            drawn_up.unwrap_or_else(|cause| panic!("after {input:?}, {cause}"));
            let settled = self.settled.insert(self.books.close());
            settled.seats.iter().for_each(|seat| self.scores[seat.chair] = seat.score);
            self.left = self.left | close.leaver.map(|(chair, _)| chair).into_iter().collect();
        }
        Ok(())
    }

    /// The next seat to move makes the move that `choose` gives, or else the `normal` bot's.
    pub(super) fn step(&mut self, choose: impl FnOnce(Chair, &G::View) -> Option<ActionOf<G>>) {
        let game = &self.round.game;
        let chosen = |chair| Some((chair, choose(chair, &game.view(Viewer::Seat(chair)))?));
        let input = match self.round.in_order(game.awaited()).next().and_then(chosen) {
            Some((chair, action)) => Input::Move(chair, Mover::Player, action),
            None => bots_move(&self.round, &self.ruleset.terms).expect("a bot has no move"),
        };
        self.feed(&input, 0);
    }

    /// Takes such steps to the round's end.
    pub(super) fn finish(
        &mut self,
        mut choose: impl FnMut(Chair, &G::View) -> Option<ActionOf<G>>,
    ) {
        while !self.is_over() {
            self.step(&mut choose);
        }
    }
}

pub(super) fn legal_moves<V: View>(view: &V) -> Vec<V::Action> {
    let mut moves = Vec::new();
    view.legal_moves(&mut moves);
    moves
}

pub(super) fn any_move<V: View>(view: &V, rng: &mut ChaCha8Rng) -> V::Action {
    legal_moves(view).choose(rng).expect("a seat that is due has no move").clone()
}

pub(super) fn setup_of<G: Game>(
    ruleset: &Ruleset<G>,
    players: ChairSet,
    balance: impl FnMut(Chair) -> i64,
) -> Setup {
    let mut balances = [0; MAX_CHAIRS];
    for (chair, balance) in players.iter().zip(players.iter().map(balance)) {
        balances[chair] = balance;
    }
    ruleset
        .setup(players, balances, ruleset.terms.cell_score)
        .expect("the room refuses its cell score")
}

/// Some players, of whom one is penniless or poor in two rounds of three.
pub(super) fn mixed_company<G: Game>(ruleset: &Ruleset<G>, seed: u64) -> Setup {
    let (mut rng, profile, cell) =
        (ChaCha8Rng::seed_from_u64(seed), ruleset.profile, ruleset.terms.cell_score);
    let count = rng.random_range(profile.min_players..=profile.chairs);
    let odd_one = Chair::new(rng.random_range(0..count));
    let odd_balance = [0, cell * 3 / 2, RICH_CELLS * cell][seed as usize % 3];
    setup_of(ruleset, ChairSet::first(count), |it| {
        if it == odd_one { odd_balance } else { RICH_CELLS * cell }
    })
}
