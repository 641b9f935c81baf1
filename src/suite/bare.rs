//! A round with no table, wire or clock, for measuring a game's odds quickly.

use crate::Viewer;
use crate::cards::Seed;
use crate::game::{ActionOf, Dealer, Game, Level, Outcome, Setup, Step, StepEnd, View};

/// Has the bots play one round, dealt from the seed with this number, and gives its gross scores.
///
/// # Panics
/// If the game refuses a bot's move, or awaits nobody.
pub fn play_bare_round<G: Game>(
    rules: &G::Rules,
    setup: &Setup,
    level: Level,
    seed: u64,
) -> Outcome {
    play_bare_round_with::<G>(rules, setup, seed, |view| view.bot(level).finish())
}

/// As [`play_bare_round`], with each move chosen by `choose` from its seat's view.
///
/// # Panics
/// If the game refuses a move, or awaits nobody.
pub fn play_bare_round_with<G: Game>(
    rules: &G::Rules,
    setup: &Setup,
    seed: u64,
    mut choose: impl FnMut(&G::View) -> ActionOf<G>,
) -> Outcome {
    let (dealer, end) = (&mut Dealer::new(Seed::numbered(seed), false), &mut StepEnd::default());
    let step =
        &mut Step { now_ms: 0, players: setup.players, dealer, events: &mut Vec::new(), end };
    let mut game = G::new(rules, &G::Carry::default(), setup);
    game.deal(step);
    loop {
        if let Some(outcome) = step.end.outcome {
            return outcome;
        }
        if game.is_turn_hidden() && game.awaited().is_empty() {
            game.resume(step);
            continue;
        }
        let chair = game.awaited().lowest().expect("the game awaits nobody");
        let action = choose(&game.view(Viewer::Seat(chair)));
        step.events.clear();
        game.play(chair, &action, step).expect("the game refused a bot's move");
    }
}
