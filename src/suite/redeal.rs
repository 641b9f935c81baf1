//! Fair bots: a round is brought to the same moment again with the cards that a seat cannot see
//! dealt anew, and the bot in that seat must make the same move.

use super::exchange::{BREADTHS, Exchange, Secrets};
use super::script::{Director, MAX_ACTS};
use super::{Audited, Case, Rehearsal, cases, with_context};
use crate::cards::Card;
use crate::client::{AnyClient, Encoded};
use crate::game::wire::Request;
use crate::game::{ActionOf, Game, Level, View};
use crate::{Chair, Viewer};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// How many positions each level is tried in. A `hard` move may take a long search.
const POSITIONS: [(Level, usize); 3] = [(Level::Easy, 48), (Level::Normal, 48), (Level::Hard, 6)];
/// A redeal that the rules themselves would give away is no trial, so some seeds are passed over.
const SEEDS_PER_POSITION: usize = 20;

/// Shows that no bot's move, at any level, depends on a card that its seat may not see. Both
/// kinds are asked: a robot with a client fed the seat's bytes, and the table's own on autoplay.
/// In a game that hides nothing, the round's seed is changed instead.
///
/// # Panics
/// On the first difference, naming the rules and the seed; or if too few moves could be compared.
pub fn check_redeals<G: Audited>(rule_sets: &[&str]) {
    for (level, positions) in POSITIONS {
        let rule_sets: Vec<String> = rule_sets.iter().map(|text| at_level(text, level)).collect();
        let cases = cases::<G>(&rule_sets.iter().map(String::as_str).collect::<Vec<_>>());
        let run = |&seed: &usize| {
            // A prime stride, so that even a few positions are spread over the rules.
            let case = &cases[seed * 101 % cases.len()];
            with_context(|| format!("{}, seed {seed}", case.name), || trial(case, seed as u64))
        };
        let compared = (0..positions * SEEDS_PER_POSITION).filter(run).take(positions).count();
        assert_eq!(compared, positions, "too few of {level:?}'s moves could be compared");
    }
}

fn at_level(rules: &str, level: Level) -> String {
    let mut settings: Map<String, Value> =
        serde_json::from_str(rules).unwrap_or_else(|cause| panic!("{rules}: {cause}"));
    settings.extend(["robot_level", "autoplay_level"].map(|key| (key.into(), json!(level))));
    Value::from(settings).to_string()
}

fn full_table<G: Game>(case: &Case<G>, seed: u64, decks: Vec<Vec<Card>>) -> Rehearsal<G> {
    let mut table = Rehearsal::under(Arc::clone(&case.ruleset));
    (0..case.ruleset.profile.chairs).for_each(|chair| _ = table.sit(chair, 1_000_000));
    table.start_with(seed, decks).expect("the round did not start");
    table.sit_out_pause();
    table
}

/// The moves of a whole round, most of them sound.
fn play_through<G: Game>(
    mut table: Rehearsal<G>,
    director: &mut Director,
) -> Vec<(usize, ActionOf<G>)> {
    let mut moves = Vec::new();
    while table.is_playing() && moves.len() < MAX_ACTS {
        let chair = director.pick(table.awaited()).expect("the game awaits nobody");
        let (view, mut open) = (table.view(chair), Vec::new());
        view.legal_moves(&mut open);
        let action = match open.choose(&mut director.rng) {
            Some(action) if director.rng.random_ratio(1, 5) => action.clone(),
            _ => view.bot(Level::Easy).finish(),
        };
        // A stock wire cannot carry every move, nor one that comes too soon.
        if table.play(chair, action.clone()).is_err() {
            break;
        }
        table.sit_out_pause();
        moves.push((chair, action));
    }
    moves
}

/// Returns whether a move was compared.
fn trial<G: Audited>(case: &Case<G>, seed: u64) -> bool {
    let director = &mut Director::new(seed);
    let mut moves = play_through(full_table(case, seed, Vec::new()), director);
    moves.truncate(director.rng.random_range(0..=moves.len()));
    let Some((chair, _)) = moves.pop() else { return false };
    let viewer = Viewer::Seat(Chair::new(chair));
    let first = replayed(full_table(case, seed, Vec::new()), &moves, None);
    let first = first.expect("the same round went another way");
    let is_alike = |other: &Rehearsal<G>| {
        other.awaited().contains(Chair::new(chair))
            && first.game().look_alike(&other.game(), viewer)
    };
    let other = if G::HAS_SECRETS {
        let made = moves.iter().map(|(chair, action)| (Chair::new(*chair), action));
        let Some(secrets) = Secrets::of(&first.round(), viewer, made) else { return false };
        BREADTHS.into_iter().find_map(|breadth| {
            let exchange = secrets.exchange(breadth, &mut director.rng);
            replayed(full_table(case, seed, exchange.decks()), &moves, Some(&exchange))
                .filter(is_alike)
        })
    } else {
        let other = replayed(full_table(case, !seed, Vec::new()), &moves, None);
        other.filter(|other| is_alike(other) && first.view(chair) == other.view(chair))
    };
    let Some(other) = other else { return false };
    assert_eq!(robots_move(&first, chair), robots_move(&other, chair), "a robot's move");
    assert_eq!(tables_move(first, chair), tables_move(other, chair), "the table's move");
    true
}

/// None if the table refuses a move. Whether that is a leak is for the secrecy check to say.
fn replayed<G: Audited>(
    mut table: Rehearsal<G>,
    moves: &[(usize, ActionOf<G>)],
    exchange: Option<&Exchange<'_>>,
) -> Option<Rehearsal<G>> {
    for (chair, action) in moves {
        let exchanged = exchange.map(|it| it.action(&table.round(), Chair::new(*chair), action));
        table.play(*chair, exchanged.unwrap_or_else(|| action.clone())).ok()?;
        table.sit_out_pause();
    }
    Some(table)
}

fn robots_move<G: Game>(table: &Rehearsal<G>, chair: usize) -> Encoded {
    let client = table.client(table.player(chair));
    let mut search = client.start_search(None).expect("the client is not due");
    while !search.think() {}
    client.search_move(&*search).expect("the robot has no move")
}

/// None on a stock wire whose clients play for themselves on autoplay, or cannot ask for it.
fn tables_move<G: Game>(mut table: Rehearsal<G>, chair: usize) -> Option<ActionOf<G>> {
    let user = table.player(chair);
    let can_ask = table.client(user).encode(&Request::Autoplay(true)).is_ok();
    if table.ruleset.wire.client.plays_own_autoplay || !can_ask {
        return None;
    }
    let inputs = |table: &Rehearsal<G>| table.table().play.inputs();
    let before = inputs(&table).len();
    table.request(user, &Request::Autoplay(true)).expect("autoplay was refused");
    loop {
        table.expire_timer();
        let mut since = inputs(&table).into_iter().skip(before);
        if let Some(entry) = since.find(|it| it.chair == Some(user.chair) && it.action.is_some()) {
            return entry.action;
        }
    }
}
