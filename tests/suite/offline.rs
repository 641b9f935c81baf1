//! An absent player is played for with care.

use tablesink::Chair;
use tablesink::game::{Game, Level, RoomKind, Terms, View};
use tablesink::suite::Rehearsal;

/// One table's players all drop, and its twin's all make autoplay's moves.
pub fn check_offline_play<G: Game>(wires: &[&str], seats: usize) {
    let mut terms = Terms::new(RoomKind::Gold, 10);
    terms.allows_seeds = true;
    for (wire, seed) in wires.iter().flat_map(|wire| (0..8).map(move |seed| (wire, seed))) {
        let [mut dropped, mut present] = [(); 2].map(|()| {
            let rules = format!(r#"{{"wire": "{wire}"}}"#);
            let mut table = Rehearsal::<G>::open(&rules, terms).unwrap();
            (0..seats).for_each(|chair| _ = table.sit(chair, 100_000));
            table.start_with(seed, Vec::new()).unwrap();
            table
        });
        (0..seats).for_each(|chair| dropped.disconnect(dropped.player(chair)));
        while dropped.is_playing() {
            dropped.expire_timer();
        }
        while let Some(chair) = present.awaited().lowest().map(Chair::index) {
            let action = present.view(chair).autoplay(Level::Normal).finish();
            present.play(chair, action).unwrap();
            present.sit_out_pause();
        }
        let moves = |table: &Rehearsal<G>| {
            let record: serde_json::Value = serde_json::from_str(&table.records()[0]).unwrap();
            let inputs = record["inputs"].as_array().unwrap().iter();
            let mut moves: Vec<_> =
                inputs.map(|it| (it["chair"].as_u64(), it["move"].clone())).collect();
            moves.sort_by_key(|it| it.0);
            assert!(moves.iter().any(|it| !it.1.is_null()));
            moves
        };
        assert_eq!(moves(&dropped), moves(&present), "{} on {wire}, seed {seed}", G::NAME);
        assert_eq!(dropped.scores(), present.scores());
    }
}
