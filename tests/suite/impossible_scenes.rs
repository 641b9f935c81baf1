//! A client takes its view whole from a scene. It must refuse one that its bot would panic on.

use std::sync::Arc;
use tablesink::client::Client;
use tablesink::codec::Packed;
use tablesink::game::wire::Scene;
use tablesink::game::{Game, Level, RoomKind, Terms, View};
use tablesink::round::Ruleset;
use tablesink::suite::Rehearsal;

/// Changes each byte of a due seat's scene, `moves` into a round. Returns how many of those
/// scenes could be read, and were refused for what they say.
pub fn refusals<G: Game>(rules: &str, chairs: usize, moves: usize, level: Level) -> usize {
    let room = Ruleset::<G>::open(rules, Terms::new(RoomKind::Score, 1)).unwrap();
    let mut table = Rehearsal::under(Arc::clone(&room));
    (0..chairs).for_each(|chair| _ = table.sit(chair, 1000));
    table.start_with(1, Vec::new()).unwrap();
    let due = |table: &Rehearsal<G>| table.awaited().lowest().unwrap().index();
    for _ in 0..moves {
        let chair = due(&table);
        table.play(chair, table.view(chair).bot(Level::Normal).finish()).unwrap();
    }
    let user = table.player(due(&table));
    let scene = table.client(user).scene().clone();
    let mut bytes = vec![0; Scene::<G::View>::SIZE];
    scene.pack(&mut bytes);

    let mut refused = 0;
    for (at, value) in (0..bytes.len()).flat_map(|at| [0, 7, 9, 0xFF].map(|value| (at, value))) {
        let mut changed = bytes.clone();
        changed[at] = value;
        if Scene::<G::View>::unpack(&changed).ok().is_none_or(|read| read.round == scene.round) {
            continue;
        }
        let mut client = Client::new(Arc::clone(&room), user).unwrap();
        if client.read_scene(100, &changed).is_err() {
            assert!(client.scene().round.is_none());
            refused += 1;
        }
        client.legal_moves();
        client.due_view().map(|view| view.bot(level).finish());
    }
    refused
}
