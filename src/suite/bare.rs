//! A round with no table, wire or clock, for measuring a game's odds quickly.

use crate::Viewer;
use crate::cards::Seed;
use crate::game::{Dealer, EventOf, Game, Level, Outcome, Setup, Step, StepEnd, View};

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
    let (dealer, end) = (&mut Dealer::new(Seed::numbered(seed), false), &mut StepEnd::default());
    let tell = &mut |_, _: &EventOf<G>| {};
    let step = &mut Step { now_ms: 0, players: setup.players, dealer, tell, end };
    let mut game = G::new(rules, &G::Carry::default(), setup);
    game.deal(step);
    loop {
        if let Some(outcome) = step.end.outcome {
            return outcome;
        }
        let chair = game.awaited().lowest().expect("the game awaits nobody");
        let action = game.view(Viewer::Seat(chair)).bot(level).finish();
        game.play(chair, &action, step).expect("the game refused a bot's move");
    }
}
