//! Bare rounds, compared input by input. They are cheap enough to reach a game's rare branches.

use super::course::{Course, Position};
use super::sight::{Sight, differ};
use super::{Tally, Verdict};
use crate::codec::Messages;
use crate::game::{ActionOf, Game, View};
use crate::round::{Input, Mover};
use crate::suite::exchange::{BREADTHS, Exchange, Secrets};
use crate::suite::moves::{blank_moves, mutated};
use crate::suite::trial::{Trial, legal_moves};
use crate::suite::{Audited, Case, with_context};
use crate::{Chair, Result, Viewer};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::HashMap;

/// How many inputs are played and compared under all of a game's rules, and under each at least.
const INPUTS: usize = 100_000;
const FEWEST_INPUTS: usize = 10_000;
/// Each set of rules must have this many trials compared, in half of the branches that hide cards.
const FEWEST_TRIALS: usize = 50;
/// A branch so early in a round is tried for every viewer this often. Otherwise one is drawn.
const EARLY: usize = 16;
const RARE: u32 = 2;
const UNSHUFFLED_ROUNDS: u64 = 4;

pub(super) fn compare<G: Audited>(cases: &[Case<G>]) -> Tally {
    let cases = apart_from_wires(cases);
    let inputs = FEWEST_INPUTS.max(INPUTS / cases.len());
    let tallies = (0..).zip(cases).map(|(index, case)| Search::new(index).run(case, inputs));
    tallies.fold(Tally::default(), Tally::add)
}

/// For a game without secrets: plays some rounds, none of which may shuffle.
pub(super) fn count_unshuffled<G: Game>(cases: &[Case<G>]) -> u64 {
    let (cases, rng) = (apart_from_wires(cases), &mut ChaCha8Rng::seed_from_u64(0));
    for (case, seed) in
        cases.iter().flat_map(|it| (0..UNSHUFFLED_ROUNDS).map(move |seed| (it, seed)))
    {
        let course = Course::play(&case.ruleset, G::Carry::default(), seed, rng);
        let shuffles = course.positions.last().map(|last| last.trial.round.dealer.shuffles());
        assert_eq!(shuffles, Some(0), "{}: a game that shuffles has secrets", case.name);
    }
    cases.len() as u64 * UNSHUFFLED_ROUNDS
}

fn apart_from_wires<G: Game>(cases: &[Case<G>]) -> Vec<&Case<G>> {
    let mut seen = Vec::new();
    let is_new = |case: &&Case<G>| {
        let mut rules = (case.ruleset.settings(), case.ruleset.terms);
        rules.0.remove("wire");
        (!seen.contains(&rules)).then(|| seen.push(rules)).is_some()
    };
    cases.iter().filter(is_new).collect()
}

/// The search for a leak under one set of rules.
struct Search<G: Game> {
    rng: ChaCha8Rng,
    /// How often each branch has been reached.
    reached: HashMap<u64, u32>,
    /// The branches that have been tried, and whether a trial has been compared up to them.
    tried: HashMap<u64, bool>,
    /// The latest move of each kind, for viewers to try.
    kinds: Vec<ActionOf<G>>,
    inputs: usize,
    tally: Tally,
}

impl<G: Audited> Search<G> {
    fn new(seed: u64) -> Self {
        let (reached, tried, inputs, tally) = Default::default();
        let (rng, kinds) = (ChaCha8Rng::seed_from_u64(seed), blank_moves());
        Self { rng, reached, tried, kinds, inputs, tally }
    }

    fn run(mut self, case: &Case<G>, inputs: usize) -> Tally {
        let mut carry = G::Carry::default();
        while self.inputs < inputs {
            let seed = self.rng.random::<u32>().into();
            let context = || format!("{}, seed {seed}", case.name);
            carry = with_context(context, || {
                let course = Course::play(&case.ruleset, carry, seed, &mut self.rng);
                self.try_course(&course);
                course.into_carry()
            });
        }
        let (tried, missed) = (self.tried.len(), self.tried.values().filter(|it| !**it).count());
        assert!(
            missed <= tried / 2,
            "too few trials with {}: {}, and none in {missed} of {tried} branches",
            case.name,
            self.tally
        );
        self.tally.demand(FEWEST_TRIALS, &case.name)
    }

    fn try_course(&mut self, course: &Course<'_, G>) {
        let last = course.positions.len() - 1;
        self.inputs += last + 1;
        for (_, action) in course.moves(last) {
            self.kinds.retain(|other| other.info().sub != action.info().sub);
            self.kinds.push(action.clone());
        }
        for at in 0..=last {
            let reached = self.reached.entry(course.branch(at)).or_default();
            *reached += 1;
            let is_rare = *reached <= RARE && at <= EARLY;
            // A trial plays the round again from its start, so a late one costs more.
            let odds = (*reached / 8).clamp(1, 4 + at as u32);
            let mut viewers = course.viewers(at);
            if !is_rare {
                let chosen = viewers.choose(&mut self.rng).copied();
                viewers = Vec::from_iter(chosen.filter(|_| self.rng.random_ratio(1, odds)));
            }
            viewers.into_iter().for_each(|viewer| self.try_position(course, at, viewer));
        }
    }

    /// Exchanges fewer and fewer cards, until the rules let the two rounds look alike up to `last`.
    fn try_position(&mut self, course: &Course<'_, G>, last: usize, viewer: Viewer) {
        let round = &course.positions[last].trial.round;
        let Some(secrets) = Secrets::of(round, viewer, course.moves(last)) else { return };
        self.tried.entry(course.branch(last)).or_default();
        for breadth in BREADTHS {
            let exchange = secrets.exchange(breadth, &mut self.rng);
            let verdict = self.trial(course, last, viewer, &exchange);
            self.tally.note(verdict);
            if verdict == Verdict::Compared {
                self.tried.insert(course.branch(last), true);
                break;
            }
        }
    }

    fn trial(
        &mut self,
        course: &Course<'_, G>,
        last: usize,
        viewer: Viewer,
        exchange: &Exchange<'_>,
    ) -> Verdict {
        let mut other = course.open(exchange.decks());
        for (at, position) in course.positions[..=last].iter().enumerate() {
            self.inputs += 1;
            let difference = follow(position, &mut other, viewer, exchange);
            if !position.trial.round.game.look_alike(&other.round.game, viewer) {
                return Verdict::Declared;
            }
            let difference = difference
                .or_else(|| (at == last).then(|| self.probe(course, at, &other, viewer))?);
            if let Some(difference) = difference {
                let input = &position.input;
                panic!(
                    "hidden cards change {difference}, for {viewer:?} after input {at}, {input:?}"
                );
            }
        }
        Verdict::Compared
    }

    /// Has the viewer try moves in both rounds: their own, other seats', and near misses of those.
    fn probe(
        &mut self,
        course: &Course<'_, G>,
        at: usize,
        other: &Trial<'_, G>,
        viewer: Viewer,
    ) -> Option<String> {
        let (Position { trial, ms, .. }, rng) = (&course.positions[at], &mut self.rng);
        let plays = |&chair: &Chair| trial.active().contains(chair) && !trial.is_over();
        let chair = viewer.chair().filter(plays).filter(|_| !trial.round.is_left_to_bots())?;
        let mut tries =
            legal_moves(&trial.round.game.view(viewer)).into_iter().choose_multiple(rng, 4);
        let made = course.moves(course.positions.len() - 1).map(|(_, action)| action.clone());
        tries.extend(made.choose_multiple(rng, 4));
        tries.extend_from_slice(&self.kinds);
        let near_misses: Vec<_> = tries.iter().filter_map(|action| mutated(action, rng)).collect();
        let mut copies = [trial.clone(), other.clone()];
        tries.into_iter().chain(near_misses).find_map(|action| {
            let input = Input::Move(
                chair,
                Mover::Player,
                G::admit(&course.ruleset.rules.game, action).ok()?,
            );
            let [one, two]: [Result<()>; 2] =
                copies.each_mut().map(|copy| copy.try_feed(&input, *ms));
            if one.is_ok() {
                copies = [trial.clone(), other.clone()];
            }
            differ(ACCEPTED, &one, &two).map(|difference| format!("{difference} at {input:?}"))
        })
    }
}

const ACCEPTED: &str = "which moves are accepted";

/// Gives `other` the input that led to `position`. Returns how the viewer can then tell them apart.
fn follow<G: Audited>(
    position: &Position<'_, G>,
    other: &mut Trial<'_, G>,
    viewer: Viewer,
    exchange: &Exchange<'_>,
) -> Option<String> {
    let input = match position.input {
        Input::Move(chair, mover, ref action) => {
            Input::Move(chair, mover, exchange.action(&other.round, chair, action))
        }
        ref input => input.clone(),
    };
    if input == Input::Resume
        && let Some(difference) = pass_unnoticed(other, viewer, position.ms)
    {
        return Some(difference);
    }
    let fed = other.try_feed(&input, position.ms);
    let difference = Sight::of(&position.trial, viewer).difference(&Sight::of(other, viewer));
    match (fed, input) {
        (Ok(()), _) => difference,
        // Whether another seat could make a move is no leak if the viewer hears nothing of it.
        (Err(_), Input::Move(chair, ..)) if !viewer.is(chair) && difference.is_none() => None,
        (refused, _) => differ(ACCEPTED, &Ok(()), &refused),
    }
}

/// Seats that a hidden turn awaits only in this round let their time run out.
fn pass_unnoticed<G: Game>(trial: &mut Trial<'_, G>, viewer: Viewer, ms: u32) -> Option<String> {
    let before = Sight::of(trial, viewer).unchanged();
    trial.round.awaited_in_secret()?.iter().find_map(|chair| {
        let action = trial.round.game.view(Viewer::Seat(chair)).timeout_move();
        trial.feed(&Input::Move(chair, Mover::Timeout, action), ms);
        before.difference(&Sight::of(trial, viewer))
    })
}
