//! Real rounds, played in some manner at each seat.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use std::collections::HashMap;
use tablesink::game::{ActionOf, Game, Level, RoomKind, Terms, View};
use tablesink::games::{doudizhu::Doudizhu, gomoku::Gomoku, taizhou::Taizhou};
use tablesink::suite::Rehearsal;

/// How one seat plays one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Manner {
    Normal,
    Easy,
    /// As normal, but one move in five is any at all.
    Sloppy,
    Leaves,
    /// Folds or resigns when it can, and else passes.
    Concedes,
    /// Every move is any at all.
    Blunders,
    /// Makes the move that the clock would.
    Idles,
    /// Bids, stakes and calls as high as it can, and plays like a beginner.
    Reckless,
}

pub struct Room {
    pub game: &'static str,
    pub chairs: usize,
    rules: &'static str,
    play: fn(&Room, &[Manner], u64) -> String,
}

pub const ROOMS: [Room; 3] = [
    Room { game: Taizhou::NAME, chairs: 3, rules: r#"{"chairs": 3}"#, play: play::<Taizhou> },
    Room { game: Doudizhu::NAME, chairs: 3, rules: "{}", play: play::<Doudizhu> },
    Room { game: Gomoku::NAME, chairs: 2, rules: "{}", play: play::<Gomoku> },
];

/// Plays a room's rounds, and past a number of each sort, takes an earlier one again.
pub struct Stock {
    most_of_a_sort: usize,
    played: HashMap<(&'static str, Vec<Manner>), Vec<String>>,
}

impl Stock {
    pub fn new(most_of_a_sort: usize) -> Self {
        Self { most_of_a_sort, played: HashMap::new() }
    }

    pub fn record(&mut self, room: &Room, manners: Vec<Manner>, random: &mut ChaCha8Rng) -> &str {
        let played = self.played.entry((room.game, manners.clone())).or_default();
        if played.len() == self.most_of_a_sort {
            return &played[random.random_range(..played.len())];
        }
        played.push((room.play)(room, &manners, random.random()));
        &played[played.len() - 1]
    }
}

fn play<G: Game>(room: &Room, manners: &[Manner], seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut terms = Terms::new(RoomKind::Gold, 10);
    terms.revenue_per_mille = 50;
    let mut table = Rehearsal::<G>::open(room.rules, terms).expect("the rules");
    (0..manners.len()).for_each(|chair| _ = table.sit(chair, 1_000_000));
    table.start_with(seed, Vec::new()).expect("a start");
    while table.is_playing() {
        let chair = table.awaited().iter().next().expect("someone to move").index();
        match choose::<G>(&table.view(chair), manners[chair], &mut random) {
            Some(action) => table.play(chair, action).expect("a legal move"),
            None => table.leave(chair),
        }
    }
    table.records().remove(0)
}

/// None to leave.
fn choose<G: Game>(view: &G::View, manner: Manner, random: &mut ChaCha8Rng) -> Option<ActionOf<G>> {
    let open = |names: &[&str]| {
        let mut moves = Vec::new();
        view.legal_moves(&mut moves);
        moves.retain(|action| names.iter().any(|name| json!(action)["type"] == *name));
        moves
    };
    let is_any = manner == Manner::Blunders || manner == Manner::Sloppy && random.random_bool(0.2);
    let odd = match manner {
        Manner::Leaves if random.random_bool(0.6) => return None,
        _ if is_any => open(&["place", "bid", "play", "pass", "split", "stake", "call", "fold"])
            .choose(random)
            .cloned(),
        Manner::Concedes => open(&["fold", "pass"]).pop().or_else(|| {
            let resign = serde_json::from_value(json!({"type": "resign"})).ok();
            resign.filter(|it| view.allows(it) && random.random_bool(0.3))
        }),
        Manner::Idles => Some(view.timeout_move()),
        Manner::Reckless => open(&["bid", "stake", "call"]).into_iter().max_by_key(|action| {
            let action = json!(action);
            action["bid"].as_i64().or(action["stake"].as_i64())
        }),
        _ => None,
    };
    let level =
        if matches!(manner, Manner::Easy | Manner::Reckless) { Level::Easy } else { Level::Normal };
    Some(odd.unwrap_or_else(|| view.bot(level).finish()))
}
