//! A round that passes the limit on its moves is void, which would be a way out of a lost hand.
//! So under the most generous rules, no players may come near it.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use tablesink::game::{ActionOf, Game, RoomKind, Terms, View};
use tablesink::serde_json::json;
use tablesink::suite::Rehearsal;

pub fn started<G: Game>(rules: &str, chairs: usize, seed: u64) -> Rehearsal<G> {
    let mut table = Rehearsal::open(rules, Terms::new(RoomKind::Score, 1)).unwrap();
    (0..chairs).for_each(|chair| _ = table.sit(chair, 1_000_000));
    table.start_with(seed, Vec::new()).unwrap();
    table
}

/// Plays any seat's open moves, in turn or not, while no time passes. A round that came back to
/// an earlier state could be sent round that loop for ever.
pub fn never_loops<G: Game>(rules: &str, chairs: usize, is_tried: fn(&ActionOf<G>) -> bool) {
    for seed in 0..12 {
        let (mut table, mut rng) =
            (started::<G>(rules, chairs, seed), ChaCha8Rng::seed_from_u64(seed));
        let mut states = BTreeSet::new();
        while table.is_playing() && states.len() < 150 {
            let views: Vec<G::View> = (0..chairs).map(|chair| table.view(chair)).collect();
            assert!(states.insert(json!(views).to_string()), "{rules}, seed {seed}: a loop");
            let mut open = Vec::new();
            for (chair, view) in views.iter().enumerate() {
                let mut moves = Vec::new();
                view.legal_moves(&mut moves);
                open.extend(moves.into_iter().filter(is_tried).map(|action| (chair, action)));
            }
            // Each kind of move is as likely as any other, however many of it there are.
            let kinds: Vec<_> = open
                .chunk_by(|a, b| std::mem::discriminant(&a.1) == std::mem::discriminant(&b.1))
                .collect();
            let (chair, action) = kinds[rng.random_range(0..kinds.len())].choose(&mut rng).unwrap();
            table.play(*chair, action.clone()).unwrap();
        }
    }
}
