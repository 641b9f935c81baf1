//! One bare round with every position kept, played so as to reach what is rare.

use crate::cards::{Card, Seed};
use crate::codec::Messages;
use crate::game::{ActionOf, Dealer, Game, Level, Setup, View};
use crate::round::{Input, Mover, Pauses, Ruleset};
use crate::suite::moves::mutated;
use crate::suite::trial::{Trial, legal_moves, mixed_company};
use crate::{Chair, ChairSet, Viewer};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A round of random moves may have no end. It is dismissed here.
const MOST_INPUTS: usize = 1000;

pub(super) struct Course<'a, G: Game> {
    pub(super) ruleset: &'a Ruleset<G>,
    carry: G::Carry,
    setup: Setup,
    seed: u64,
    pub(super) positions: Vec<Position<'a, G>>,
}

pub(super) struct Position<'a, G: Game> {
    /// What led to it, and when.
    pub(super) input: Input<ActionOf<G>>,
    pub(super) ms: u32,
    pub(super) trial: Trial<'a, G>,
}

/// How the seats of one round choose. Moves that are all drawn alike seldom make a good hand, or
/// the same move five times running.
struct Style {
    bot: Option<Level>,
    /// A kind of move, which is made whenever it is open.
    favourite: Option<u16>,
    /// A kind that is made only when nothing else is open.
    shunned: Option<u16>,
    /// Whether seats leave and move out of turn, and the host dismisses.
    is_rough: bool,
}

impl<'a, G: Game> Course<'a, G> {
    pub(super) fn play(
        ruleset: &'a Ruleset<G>,
        carry: G::Carry,
        seed: u64,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let setup = mixed_company(ruleset, seed);
        let mut course = Self { ruleset, carry, setup, seed, positions: Vec::new() };
        let (style, mut trial) = (Style::draw::<G>(rng), course.open(Vec::new()));
        let (mut input, mut ms) = (Input::Deal, 0);
        for inputs in 1.. {
            // That the game accepts what its view offers is for another check to show.
            if trial.try_feed(&input, ms).is_ok() {
                course.positions.push(Position { input, ms, trial: trial.clone() });
            }
            if trial.is_over() {
                break;
            }
            assert!(inputs <= MOST_INPUTS, "the round does not end");
            input = if inputs < MOST_INPUTS { style.next(&trial, rng) } else { Input::Dismiss };
            ms += rng.random_range(0..2000);
        }
        course
    }

    /// The same round before its deal, with `decks` in place of its shuffles. Every hidden turn
    /// pauses, as any may, so that only a difference which no pause can cover is found.
    pub(super) fn open(&self, decks: Vec<Vec<Card>>) -> Trial<'a, G> {
        let dealer = Dealer::stacked(Seed::numbered(self.seed), decks);
        let mut trial = Trial::open(self.ruleset, &self.carry, &self.setup, dealer);
        trial.round.pauses = Pauses::rigged();
        trial
    }

    /// What the next round at its table would begin with.
    pub(super) fn into_carry(self) -> G::Carry {
        self.positions.last().and_then(|last| last.trial.carry()).unwrap_or(self.carry)
    }

    /// Its moves up to the position `last`.
    pub(super) fn moves(&self, last: usize) -> impl Iterator<Item = (Chair, &ActionOf<G>)> {
        self.positions[..=last].iter().filter_map(|position| match &position.input {
            Input::Move(chair, _, action) => Some((*chair, action)),
            _ => None,
        })
    }

    /// Those who see the position `at` come about.
    pub(super) fn viewers(&self, at: usize) -> Vec<Viewer> {
        let seats = self.positions[at.saturating_sub(1)].trial.active();
        seats.iter().map(Viewer::Seat).chain([Viewer::Public]).collect()
    }

    /// A number for the way that the game's code took to the position `at`, as far as it shows.
    pub(super) fn branch(&self, at: usize) -> u64 {
        let kind = |position: &Position<'_, G>| match &position.input {
            Input::Move(.., action) => (None, Some(action.info().sub)),
            other => (Some(std::mem::discriminant(other)), None),
        };
        let (position, mut hasher) = (&self.positions[at], DefaultHasher::new());
        let (trial, next) = (&position.trial, self.positions.get(at + 1));
        let mut events: Vec<u16> = trial.round.events().iter().map(|it| it.1.info().sub).collect();
        events.sort_unstable();
        events.dedup();
        let turn =
            (trial.round.awaited_in_secret().map(ChairSet::len), trial.new_turn_ms.is_some());
        (kind(position), events, turn, next.map(kind), (at + 1).ilog2()).hash(&mut hasher);
        hasher.finish()
    }
}

impl Style {
    fn draw<G: Game>(rng: &mut ChaCha8Rng) -> Self {
        let mut any_kind =
            || ActionOf::<G>::CATALOG.choose(rng).map(|info| info.sub).filter(|_| rng.random());
        let (favourite, shunned) = (any_kind(), any_kind());
        let bot = match rng.random_range(0..128) {
            // It may take a hundred times as long as any other way to choose.
            0 => Some(Level::Normal),
            1..32 => Some(Level::Easy),
            _ => None,
        };
        Self { bot, favourite, shunned, is_rough: rng.random_ratio(1, 4) }
    }

    fn next<G: Game>(&self, trial: &Trial<'_, G>, rng: &mut ChaCha8Rng) -> Input<ActionOf<G>> {
        let game = &trial.round.game;
        let anyone = trial.active().iter().choose(rng).expect("the round has no players");
        let is_rough = self.is_rough && !trial.round.is_left_to_bots();
        let chair = match rng.random_range(0..32) {
            0 if is_rough => return Input::Dismiss,
            1..4 if is_rough => return Input::Leave(anyone),
            4..8 if is_rough => Some(anyone),
            _ => (game.awaited() | game.asked()).iter().choose(rng),
        };
        let made = |chair| {
            let action = self.choose(&game.view(Viewer::Seat(chair)), rng)?;
            let admitted = G::admit(&trial.ruleset.rules.game, action).ok()?;
            Some(Input::Move(chair, Mover::Player, admitted))
        };
        // The round refuses it unless a pause can end.
        chair.and_then(made).unwrap_or(Input::Resume)
    }

    fn choose<V: View>(&self, view: &V, rng: &mut ChaCha8Rng) -> Option<V::Action> {
        match self.bot.filter(|_| view.is_due()) {
            Some(_) if rng.random_ratio(1, 16) => return Some(view.timeout_move()),
            Some(level) => return Some(view.bot(level).finish()),
            None => {}
        }
        // Its kind first, so that a kind with few moves is not lost among one with many.
        let moves = legal_moves(view);
        let mut kinds: Vec<u16> = moves.iter().map(|action| action.info().sub).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.len() > 1 && !rng.random_ratio(1, 16) {
            let favourite = self.favourite.filter(|kind| kinds.contains(kind));
            kinds.retain(|&kind| favourite.map_or(Some(kind) != self.shunned, |it| it == kind));
        }
        let kind = *kinds.choose(rng)?;
        let action = moves.into_iter().filter(|action| action.info().sub == kind).choose(rng)?;
        // A view may allow more than it lists.
        let unlisted = rng.random_ratio(1, 8).then(|| mutated(&action, rng)).flatten();
        unlisted.filter(|other| view.allows(other)).or(Some(action))
    }
}
