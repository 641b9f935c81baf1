//! Whole tables, compared on the bytes: with scenes, spectators, drops, timers and bots.

use super::{Tally, Verdict};
use crate::codec::User;
use crate::game::wire::Request;
use crate::game::{ActionOf, Game};
use crate::record::{Entry, InputKind};
use crate::suite::exchange::{BREADTHS, Exchange, Secrets};
use crate::suite::script::{Act, Director, MAX_ACTS};
use crate::suite::{Audited, Case, Rehearsal, with_context};
use crate::{Chair, ChairSet, Viewer};
use rand::Rng;
use std::sync::Arc;

/// So many trials must be compared under each set of rules, from at most so many rounds.
const TRIALS: usize = 16;
const ROUNDS: u64 = 160;

pub(super) fn compare<G: Audited>(cases: &[Case<G>]) -> Tally {
    let tallies = (0..).zip(cases).map(|(index, case)| {
        let mut tally = Tally::default();
        for seed in index * ROUNDS..(index + 1) * ROUNDS {
            if tally.compared() < TRIALS {
                let context = || format!("{}, seed {seed}", case.name);
                with_context(context, || try_round(case, seed, &mut tally));
            }
        }
        tally.demand(TRIALS, &case.name)
    });
    tallies.fold(Tally::default(), Tally::add)
}

/// A table, and for each person the chairs whose hands they ever had a right to see.
struct Run<G: Game> {
    table: Rehearsal<G>,
    director: Director,
    rights: Vec<(User, ChairSet)>,
}

impl<G: Game> Run<G> {
    fn new(case: &Case<G>, seed: u64) -> Self {
        let table = Rehearsal::under(Arc::clone(&case.ruleset));
        table.frame().has_lookon_send = seed.is_multiple_of(2);
        Self { table, director: Director::new(seed), rights: Vec::new() }
    }

    /// Returns whether the table took the act.
    fn perform(&mut self, act: &Act<ActionOf<G>>) -> bool {
        self.director.perform(&mut self.table, act).is_ok()
    }

    fn inputs(&self) -> Vec<Entry<ActionOf<G>>> {
        self.table.table().play.inputs()
    }

    /// Works out rights from the acts alone, so that the runtime's own account is not trusted.
    fn note_rights(&mut self, acts: &[Act<ActionOf<G>>]) {
        let (mut showing, mut named) = (ChairSet::EMPTY, Vec::new());
        let mut arrivals_before_start = usize::MAX;
        let mut arrivals = 0;
        for act in acts {
            match *act {
                Act::Watch { chair, secret: true } => showing.insert(Chair::new(chair)),
                Act::Permit { player, spectator: None, allowed: true } => {
                    showing.insert(player.chair)
                }
                Act::Permit { player, spectator: Some(user), allowed: true } => {
                    named.push((user, player.chair))
                }
                Act::Start { .. } => arrivals_before_start = arrivals,
                _ => {}
            }
            arrivals += usize::from(matches!(act, Act::Sit { .. } | Act::Watch { .. }));
        }
        let people: Vec<User> =
            self.table.frame().people.iter().map(|person| person.user).collect();
        let with_rights = |(arrival, user): (usize, User)| {
            let sees_hand = match user.lookon {
                true => showing.contains(user.chair) || named.contains(&(user, user.chair)),
                false => arrival < arrivals_before_start,
            };
            (user, if sees_hand { ChairSet::only(user.chair) } else { ChairSet::EMPTY })
        };
        self.rights = people.into_iter().enumerate().map(with_rights).collect();
    }
}

/// Plays a round up to a random moment, and has everyone ask for a scene there.
fn record<G: Game>(case: &Case<G>, seed: u64) -> (Run<G>, Vec<Act<ActionOf<G>>>) {
    let mut run = Run::new(case, seed);
    let mut acts = vec![Act::Watch { chair: 0, secret: false }];
    while run.perform(&acts[acts.len() - 1]) && !matches!(acts.last(), Some(Act::Start { .. })) {
        acts.push(run.director.between_rounds(&run.table));
    }
    let length = [3, 10, 30, MAX_ACTS][seed as usize / 2 % 4];
    for _ in 0..run.director.rng.random_range(0..length) {
        if run.table.is_playing() {
            acts.push(run.director.in_round(&run.table));
            run.perform(&acts[acts.len() - 1]);
        }
    }
    for user in run.director.present.clone() {
        acts.push(Act::Scene(user));
        run.perform(&Act::Scene(user));
    }
    run.note_rights(&acts);
    (run, acts)
}

/// Exchanges fewer and fewer cards, until a trial can be compared to its end.
fn try_round<G: Audited>(case: &Case<G>, seed: u64, tally: &mut Tally) {
    let (mut first, acts) = record(case, seed);
    let chair = first.director.pick(first.table.table_view().players);
    let chair = chair.map(Chair::new).filter(|_| !seed.is_multiple_of(5));
    let (viewer, known) = (chair.map_or(Viewer::Public, Viewer::Seat), ChairSet::from_iter(chair));
    let observers = first.rights.iter().filter(|(_, rights)| (*rights - known).is_empty());
    let observers: Vec<User> = observers.map(|&(user, _)| user).collect();

    let inputs = first.inputs();
    let moves = inputs.iter().filter_map(|entry| entry.chair.zip(entry.action.as_ref()));
    let secrets = Secrets::of(&first.table.round(), viewer, moves);
    for (secrets, breadth) in secrets.iter().flat_map(|it| BREADTHS.map(|breadth| (it, breadth))) {
        let exchange = secrets.exchange(breadth, &mut first.director.rng);
        let twins =
            Twins { same: Run::new(case, seed), other: Run::new(case, seed), viewer, inputs: 0 };
        let verdict = twins.compare(&acts, &exchange, &observers);
        tally.note(verdict);
        if verdict == Verdict::Compared {
            break;
        }
    }
}

struct Twins<G: Game> {
    same: Run<G>,
    /// It has the exchanged cards.
    other: Run<G>,
    viewer: Viewer,
    /// How many of their rounds' inputs are known to match.
    inputs: usize,
}

impl<G: Audited> Twins<G> {
    fn compare(
        mut self,
        acts: &[Act<ActionOf<G>>],
        exchange: &Exchange<'_>,
        observers: &[User],
    ) -> Verdict {
        for act in acts {
            let other_act = match act {
                &Act::Start { seed, .. } => Act::Start { seed, decks: exchange.decks() },
                Act::Request(user, Request::Move(action)) => {
                    let action = exchange.action(&self.other.table.round(), user.chair, action);
                    Act::Request(*user, Request::Move(action))
                }
                _ => act.clone(),
            };
            self.same.perform(act);
            self.other.perform(&other_act);
            if let Some(verdict) = self.parting(exchange) {
                return verdict;
            }
            let (same, other, viewer) = (&self.same.table, &self.other.table, self.viewer);
            let arrived = same.frame().people.len();
            for &user in observers.iter().filter(|user| user.id as usize <= arrived) {
                let (sent, other_sent) = (same.received(user), other.received(user));
                let alike =
                    sent.iter().zip(&*other_sent).take_while(|(one, other)| one == other).count();
                assert_eq!(
                    sent.get(alike),
                    other_sent.get(alike),
                    "hidden cards change the bytes for {user:?}, seeing as {viewer:?}, after {act:?}"
                );
            }
            assert_eq!(same.log(), other.log(), "hidden cards change the log, after {act:?}");
        }
        Verdict::Compared
    }

    /// Why the two tables may rightly differ from here on, if they may. The bare rounds are what
    /// holds other seats to the same moves.
    fn parting(&mut self, exchange: &Exchange<'_>) -> Option<Verdict> {
        let (table, other_table) = (self.same.table.table(), self.other.table.table());
        let (round, other) = table.play.last_round().zip(other_table.play.last_round())?;
        if !round.game.look_alike(&other.game, self.viewer) {
            return Some(Verdict::Declared);
        }
        let (inputs, other_inputs) = (self.same.inputs(), self.other.inputs());
        let is_match = |(one, two): &(&Entry<ActionOf<G>>, &Entry<ActionOf<G>>)| {
            let exchanged = one.chair.zip(one.action.as_ref());
            let exchanged = exchanged.map(|(chair, action)| exchange.action(other, chair, action));
            (one.ms, one.kind, one.chair, &exchanged) == (two.ms, two.kind, two.chair, &two.action)
        };
        self.inputs +=
            inputs.iter().zip(&other_inputs).skip(self.inputs).take_while(is_match).count();
        let is_anothers = |entry: &Entry<ActionOf<G>>| {
            entry.kind == InputKind::Resume || entry.chair.is_some_and(|it| !self.viewer.is(it))
        };
        let unmatched = [inputs.get(self.inputs), other_inputs.get(self.inputs)];
        // A person who may claim can also outlast a pause, or be waited for where none is made.
        let waits_otherwise = round.awaited_in_secret() != other.awaited_in_secret();
        (waits_otherwise || unmatched.into_iter().flatten().any(is_anothers))
            .then_some(Verdict::Chosen)
    }
}
