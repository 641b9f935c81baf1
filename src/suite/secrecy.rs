//! Secrecy, tested on the bytes: a round is played again with the cards that a viewer cannot
//! see exchanged, and all that the viewer is sent must stay equal.

use super::script::{Act, Director, MAX_ACTS};
use super::{Audited, Case, Rehearsal, cases, with_context};
use crate::cards::Card;
use crate::codec::User;
use crate::game::wire::Request;
use crate::game::{ActionOf, Game};
use crate::table::Table;
use crate::{Chair, ChairSet, Viewer};
use rand::Rng;
use rand::seq::SliceRandom;
use std::sync::Arc;

const TRIALS: u64 = 120;

/// Shows that no byte sent to a seat or a spectator, in a message or a scene, and no log line
/// depends on a card that they may not see.
///
/// # Panics
/// On the first difference, naming the rules and the seed; or if too few rounds could be compared.
pub fn check_secrecy<G: Audited>(rule_sets: &[&str]) {
    for (index, case) in cases::<G>(rule_sets).iter().enumerate() {
        let seeds = (0..TRIALS).map(|trial| index as u64 * TRIALS + trial);
        let run = |&seed: &u64| {
            with_context(|| format!("{}, seed {seed}", case.name), || trial(case, seed))
        };
        let compared = seeds.filter(run).count() as u64;
        assert!(compared >= TRIALS / 4, "{}: only {compared} rounds were compared", case.name);
    }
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

/// Returns whether the two rounds differed and could be compared to the end.
fn trial<G: Audited>(case: &Case<G>, seed: u64) -> bool {
    let (mut first, acts) = record(case, seed);
    let (game, players) = (first.table.game(), first.table.table_view().players);
    let chair = first.director.pick(players).filter(|_| !seed.is_multiple_of(5));
    let viewer = chair.map_or(Viewer::Public, |chair| Viewer::Seat(Chair::new(chair)));
    if !G::HAS_SECRETS {
        let decks = first.table.table().play.last_round().map(|round| round.dealer.decks());
        assert_eq!(decks, Some(Vec::new()), "a game that shuffles has secrets");
        return true;
    }

    let decks = first.table.table().play.last_round().map(|round| round.dealer.decks());
    let decks = decks.unwrap_or_default();
    let Some(deck) = decks.last() else { return false };
    let hidden = game.hidden_positions(deck, viewer);
    let mut sources = hidden.clone();
    sources.shuffle(&mut first.director.rng);
    let mut other_deck = deck.clone();
    hidden.iter().zip(&sources).for_each(|(&to, &from)| other_deck[to] = deck[from]);
    let other_decks = [&decks[..decks.len() - 1], &[other_deck.clone()]].concat();
    let exchange =
        |card: Card| hidden.iter().find(|&&at| deck[at] == card).map_or(card, |&at| other_deck[at]);

    let known = viewer.chair().map_or(ChairSet::EMPTY, ChairSet::only);
    let observers = first.rights.iter().filter(|(_, rights)| (*rights - known).is_empty());
    let observers: Vec<User> = observers.map(|&(user, _)| user).collect();
    let (mut same, mut other) = (Run::new(case, seed), Run::new(case, seed));
    for act in &acts {
        let other_act = match act {
            &Act::Start { seed, .. } => Act::Start { seed, decks: other_decks.clone() },
            Act::Request(user, Request::Move(action)) => {
                Act::Request(*user, Request::Move(G::with_cards(action, &exchange)))
            }
            _ => act.clone(),
        };
        if same.perform(act) != other.perform(&other_act)
            || !same_course(&same, &other, viewer, &exchange)
        {
            return false;
        }
        let arrived = same.table.frame().people.len();
        for &user in observers.iter().filter(|user| user.id as usize <= arrived) {
            let (sent, other_sent) = (same.table.received(user), other.table.received(user));
            let difference = sent.iter().zip(other_sent.iter()).find(|(one, other)| one != other);
            assert_eq!(difference, None, "{user:?}, seeing as {viewer:?}, after {act:?}");
            assert_eq!(
                sent.len(),
                other_sent.len(),
                "{user:?}, seeing as {viewer:?}, after {act:?}"
            );
        }
        assert_eq!(same.table.log(), other.table.log(), "the log, after {act:?}");
    }
    *deck != other_deck
}

/// Other cards may rightly lead a bot or a timeout to other moves, or end the round sooner.
fn same_course<G: Audited>(
    same: &Run<G>,
    other: &Run<G>,
    viewer: Viewer,
    exchange: &dyn Fn(Card) -> Card,
) -> bool {
    let (table, other_table) = (same.table.table(), other.table.table());
    let (Some(round), Some(other_round)) = (table.play.last_round(), other_table.play.last_round())
    else {
        return true;
    };
    let inputs_of = |table: &Table<G>| {
        let entries = table.play.inputs().expect("the journal is unreadable");
        entries.into_iter().map(|entry| (entry.kind, entry.chair, entry.action))
    };
    let exchanged = inputs_of(&table).map(|(kind, chair, action)| {
        (kind, chair, action.map(|action| G::with_cards(&action, exchange)))
    });
    exchanged.eq(inputs_of(&other_table))
        && (table.view().playing, table.view().awaited)
            == (other_table.view().playing, other_table.view().awaited)
        && round.game.look_alike(&other_round.game, viewer)
}
