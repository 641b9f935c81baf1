//! Holds a view's account of the legal moves to the game's.

use super::Rehearsal;
use super::script::Director;
use crate::codec::{MessageInfo, Messages};
use crate::game::wire::Request;
use crate::game::{ActionOf, Game, Step, StepEnd, View};
use crate::{Chair, Status, Viewer};
use rand::Rng;
use rand::seq::IndexedRandom;

const SAMPLE: usize = 6;

/// Tries moves on copies of the round, and bad packets on the table itself.
pub(super) struct MoveChecker<G: Game> {
    /// Moves that were legal for someone at some time, and so are near misses for others.
    seen: Vec<ActionOf<G>>,
    pub(super) accepted: usize,
    pub(super) refused: usize,
}

impl<G: Game> MoveChecker<G> {
    pub(super) fn new() -> Self {
        Self { seen: blank_moves(), accepted: 0, refused: 0 }
    }

    pub(super) fn check(&mut self, table: &mut Rehearsal<G>, director: &mut Director) {
        let Some(chair) = director.pick(table.table_view().active()) else { return };
        let (game, view, rng) = (table.game(), table.view(chair), &mut director.rng);
        let is_due = (game.awaited() | game.asked()).contains(Chair::new(chair));
        assert_eq!(view.is_due(), is_due, "is_due disagrees with the game: {view:?}");

        let mut listed = Vec::new();
        view.legal_moves(&mut listed);
        assert!(!is_due || !listed.is_empty(), "a due seat has no move: {view:?}");
        let mut legal: Vec<_> = listed.choose_multiple(rng, SAMPLE).cloned().collect();
        legal.extend(is_due.then(|| view.timeout_move()));
        for action in &legal {
            assert!(view.allows(action), "{action:?} is offered but not allowed: {view:?}");
        }
        self.seen.extend(legal.iter().cloned());

        let mut others: Vec<_> = self.seen.choose_multiple(rng, SAMPLE).cloned().collect();
        let sources = legal.iter().chain(&others).cloned().collect::<Vec<_>>();
        others.extend(sources.iter().filter_map(|action| mutated(action, rng)));
        for action in legal.iter().chain(&others) {
            let accepted = try_on_copy(table, Chair::new(chair), action);
            assert_eq!(
                accepted,
                view.allows(action),
                "the game and view disagree on {action:?}: {view:?}"
            );
            *if accepted { &mut self.accepted } else { &mut self.refused } += 1;
        }
        if let Some(action) = others.choose(rng).cloned() {
            send_bad_packet(table, director, action);
        }
    }
}

/// One of each kind, since a set of rules may never offer some kinds.
pub(super) fn blank_moves<A: Messages>() -> Vec<A> {
    let blank = |info: &MessageInfo| A::unpack(info.sub, &vec![0; info.size]).ok();
    A::CATALOG.iter().filter_map(blank).collect()
}

pub(super) fn mutated<A: Messages>(action: &A, rng: &mut impl Rng) -> Option<A> {
    let info = action.info();
    let mut bytes = vec![0; info.size];
    action.pack(&mut bytes);
    damage(&mut bytes, rng);
    A::unpack(info.sub, &bytes).ok()
}

fn damage(bytes: &mut [u8], rng: &mut impl Rng) {
    if bytes.is_empty() {
        return;
    }
    // Mostly near the front, since a list's tail is unused.
    let reach = rng.random_range(1..=bytes.len());
    let [at, other] = [reach - 1, rng.random_range(0..reach)];
    bytes[other] = match rng.random_range(0..5) {
        0 => bytes[other].wrapping_add(1),
        1 => bytes[other].wrapping_sub(1),
        2 => bytes[at],
        3 => [0, 0x7F, 0x80, 0xFF][rng.random_range(0..4)],
        _ => rng.random(),
    };
}

fn try_on_copy<G: Game>(table: &Rehearsal<G>, chair: Chair, action: &ActionOf<G>) -> bool {
    let mut round = table.round().clone();
    let players = table.table_view().players;
    let views = |game: &G| -> Vec<G::View> {
        let viewers = players.iter().map(Viewer::Seat).chain([Viewer::Public]);
        viewers.map(|viewer| game.view(viewer)).collect()
    };
    let (before, mut told, mut end) = (views(&round.game), Vec::new(), StepEnd::default());
    let step = &mut Step {
        now_ms: table.table().herald().round_ms(),
        players,
        dealer: &mut round.dealer,
        events: &mut told,
        end: &mut end,
    };
    let admitted = G::admit(&table.ruleset.rules.game, action.clone());
    let Err(cause) = admitted.and_then(|action| round.game.play(chair, &action, step)) else {
        return true;
    };
    assert!(matches!(cause.status(), Status::Refused | Status::Malformed), "{action:?}: {cause:?}");
    assert!(
        told.is_empty() && end.outcome.is_none() && !end.new_turn,
        "refused {action:?} had effects"
    );
    assert_eq!(views(&round.game), before, "refused {action:?} changed the round");
    false
}

/// Sends a move, perhaps damaged, from anyone who has no right to make it.
fn send_bad_packet<G: Game>(
    table: &mut Rehearsal<G>,
    director: &mut Director,
    action: ActionOf<G>,
) {
    let rng = &mut director.rng;
    let Some(&user) = director.present.choose(rng) else { return };
    let Ok(mut packet) = table.client(user).encode(&Request::Move(action)) else { return };
    match rng.random_range(0..6) {
        0 => damage(&mut packet.data, rng),
        1 => packet.data.resize(rng.random_range(0..packet.data.len() + 3), rng.random()),
        2 => packet.sub = rng.random_range(0..12),
        _ => {}
    }
    let plays = !user.lookon && table.table_view().active().contains(user.chair);
    let read = table.table().herald().read(user, packet.sub, &packet.data);
    let is_allowed = match read {
        Ok(Request::Move(action)) => plays && table.view(user.chair.index()).allows(&action),
        Ok(Request::Autoplay(_)) => plays,
        Ok(Request::Entropy { .. }) => false,
        Ok(Request::TurnNames | Request::InTurn(_)) => !user.lookon,
        Err(_) => false,
    };
    if is_allowed {
        return;
    }
    let state = |table: &Rehearsal<G>| {
        (table.table_view(), table.view(user.chair.index()), table.frame().timer)
    };
    let before = plays.then(|| state(table));
    let status = table.send(user, packet.sub, &packet.data).map_err(|cause| cause.status());
    assert!(
        matches!(status, Err(Status::Refused | Status::Malformed)),
        "{packet:?} gave {status:?}"
    );
    assert_eq!(plays.then(|| state(table)), before, "{packet:?} changed the table");
}
