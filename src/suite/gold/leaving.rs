//! Leaving and dropping, weighed against playing on.

use super::in_gold_rooms;
use crate::game::{Game, Level, View};
use crate::round::{Input, Mover};
use crate::suite::script::MAX_ACTS;
use crate::suite::trial::{Trial, any_move, legal_moves, mixed_company};
use crate::suite::{Audited, Case, Rehearsal};
use crate::{Chair, ChairSet, MAX_CHAIRS, Viewer};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

/// Rounds are played until both counts are reached, so short games get more of them.
const FEWEST_ROUNDS: u64 = 6;
const FEWEST_POSITIONS: usize = 100;
const RANDOM_LINES: u64 = 16;
const DROPS: u64 = 6;

type Scores = [i64; MAX_CHAIRS];

/// Shows that at no position of a round does a seat get more by leaving than by its best legal
/// play, alone or counted with any one other seat. In most rounds a seat is poor or penniless.
///
/// Two kinds of leave change which cards count, so luck can favour them in one deal: a leave before
/// anything [is staked](Audited::is_staked), and for an accomplice, one after which the round goes
/// on. Those must gain nothing in sum.
///
/// # Panics
/// On the first gain, naming the rules and the seed.
pub fn check_leaving<G: Audited>(rule_sets: &[&str]) {
    in_gold_rooms::<G>(rule_sets, |case, first_seed| {
        let (mut seed, mut positions, mut lucky_gains) = (first_seed, 0, 0);
        while seed < first_seed + FEWEST_ROUNDS || positions < FEWEST_POSITIONS {
            let course = course_of(case, seed);
            for (moves, (position, bots_result)) in course.iter().enumerate() {
                for leaver in position.players.iter() {
                    let place = || format!("seed {seed}, after {moves} moves");
                    lucky_gains += weigh_leave(position, leaver, *bots_result, place);
                }
            }
            // A round may end with its deal.
            (seed, positions) = (seed + 1, positions + course.len().max(1));
        }
        assert!(lucky_gains <= 0, "leaving pays: the leaves that luck decides gain {lucky_gains}");
    });
}

/// Every position of a round that the bots play, with the scores that they would reach from it. In
/// every other round a few moves are random, since bots seldom raise a stake.
fn course_of<G: Game>(case: &Case<G>, seed: u64) -> Vec<(Trial<'_, G>, Scores)> {
    let setup = mixed_company(&case.ruleset, seed);
    let mut trial = Trial::deal(&case.ruleset, &G::Carry::default(), &setup, seed);
    let (mut course, mut rng) = (Vec::new(), ChaCha8Rng::seed_from_u64(seed));
    let (is_sound, mut bots_result) = (seed.is_multiple_of(2), None);
    while !trial.is_over() {
        let scores = *bots_result.get_or_insert_with(|| {
            let mut rest = trial.clone();
            rest.finish(|_, _| None);
            rest.scores
        });
        course.push((trial.clone(), scores));
        trial.step(|_, view| {
            let action = (!is_sound && rng.random_ratio(1, 3)).then(|| any_move(view, &mut rng));
            bots_result = bots_result.filter(|_| action.is_none());
            action
        });
    }
    course
}

/// Returns the gains of the leaver's teams that are down to luck.
fn weigh_leave<G: Audited>(
    position: &Trial<'_, G>,
    leaver: Chair,
    bots_result: Scores,
    place: impl Fn() -> String,
) -> i64 {
    let mut left = position.clone();
    left.feed(&Input::Leave(leaver), 0);
    let goes_on = !left.is_over() && !left.round.is_left_to_bots();
    left.finish(|_, _| None);

    let (mut tried, mut untried) = (vec![bots_result], legal_lines(position, leaver));
    let mut lucky_gains = 0;
    for other in position.players.iter() {
        let team = ChairSet::only(leaver) | ChairSet::only(other);
        let sum = |scores: &Scores| team.iter().map(|chair| scores[chair]).sum::<i64>();
        let gain = loop {
            match tried.iter().map(|line| sum(&left.scores) - sum(line)).min() {
                Some(gain) if gain <= 0 => break gain,
                gain => match untried.next() {
                    Some(line) => tried.push(line),
                    None => break gain.expect("a line has been tried"),
                },
            }
        };
        if !position.round.game.is_staked() || goes_on && other != leaver {
            lucky_gains += gain;
        } else {
            assert!(
                gain <= 0,
                "leaving pays: {team:?} gain {gain} if chair {leaver} leaves, {}",
                place()
            );
        }
    }
    lucky_gains
}

/// The scores of ways for `seat` to play on against bots: by timeouts, with each move
/// that is open at its next turn, and at random. Each is played only when it is asked for.
fn legal_lines<'a, G: Game>(
    position: &'a Trial<'_, G>,
    seat: Chair,
) -> impl Iterator<Item = Scores> + 'a {
    type Choice<'c, V> = &'c mut dyn FnMut(&V) -> Option<<V as View>::Action>;
    let line = move |choose: Choice<'_, G::View>| {
        let mut trial = position.clone();
        trial.finish(|chair, view| if chair == seat { choose(view) } else { None });
        trial.scores
    };
    let idle = std::iter::once_with(move || line(&mut |view| Some(view.timeout_move())));
    let each_move = (0..).map_while(move |index| {
        let mut is_open = None;
        let scores = line(&mut |view| {
            let action = is_open.is_none().then(|| legal_moves(view).into_iter().nth(index))?;
            is_open = Some(action.is_some());
            action
        });
        is_open?.then_some(scores)
    });
    let random = (0..RANDOM_LINES).map(move |seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        line(&mut |view| Some(any_move(view, &mut rng)))
    });
    idle.chain(each_move).chain(random)
}

/// Shows that a seat which drops gets nothing that legal play would not: each move made for it
/// was open to its player, and the same moves from that player give every seat the same score.
///
/// # Panics
/// On the first difference, naming the rules and the seed.
pub fn check_dropping<G: Game>(rule_sets: &[&str]) {
    in_gold_rooms::<G>(rule_sets, |case, first_seed| {
        (first_seed..first_seed + DROPS).for_each(|seed| weigh_drop(case, seed));
    });
}

fn weigh_drop<G: Game>(case: &Case<G>, seed: u64) {
    let (setup, mut rng) = (mixed_company(&case.ruleset, seed), ChaCha8Rng::seed_from_u64(!seed));
    let mut table = Rehearsal::under(Arc::clone(&case.ruleset));
    setup.players.iter().for_each(|chair| _ = table.sit(chair.index(), setup.balances[chair]));
    table.start_with(seed, Vec::new()).expect("the start failed");
    let dropper = Chair::new(rng.random_range(0..setup.players.len()));
    let drops_at = rng.random_range(0..1 << (seed % DROPS));
    for moves in 0..MAX_ACTS {
        if !table.is_playing() {
            break;
        } else if moves == drops_at {
            table.disconnect(table.player(dropper.index()));
        }
        match (table.awaited() - table.table_view().offline).lowest().map(Chair::index) {
            Some(chair) => {
                let action = table.view(chair).bot(Level::Easy).finish();
                table.play(chair, action).expect("a bot's move was refused");
            }
            // A table that waits does so until the player is back.
            None if table.ruleset.rules.table.waits() => {
                table.ask_for_scene(table.player(dropper.index()), false);
            }
            None => table.expire_timer(),
        }
    }

    let mut played = Trial::deal(&case.ruleset, &G::Carry::default(), &setup, seed);
    for entry in &table.table().play.inputs()[1..] {
        let (chair, action) = match entry.input() {
            Ok(Input::Move(chair, _, action)) => (chair, action),
            Ok(Input::Resume) => {
                played.feed(&Input::Resume, entry.ms);
                continue;
            }
            _ => panic!("dropping pays: it ends the round of seed {seed} without a move"),
        };
        let is_open = played.round.game.view(Viewer::Seat(chair)).allows(&action);
        assert!(is_open, "dropping pays: no player may make {action:?}, with seed {seed}");
        played.feed(&Input::Move(chair, Mover::Player, action), entry.ms);
    }
    let mut scores = [0; MAX_CHAIRS];
    table.written().iter().for_each(|it| scores[it.chair] = it.score + it.revenue);
    assert!(played.is_over(), "dropping pays: the round of seed {seed} is not played out");
    assert_eq!(scores, played.scores, "dropping pays: chair {dropper}, with seed {seed}");
}
