//! What one seat's moves were worth beside the bot's.

use super::audit::Rulesets;
use super::format::{InputKind, Record};
use super::replay::{Replay, unpanicked};
use crate::game::{ActionOf, Game, Terms};
use crate::round::{Input, Progress, Round, bots_move};
use crate::{Chair, ChairSet, MAX_CHAIRS, Result};
use serde::Serialize;

/// What `AppraiseRecord` writes.
#[derive(Default, Serialize)]
pub(crate) struct Appraisal {
    moves: u32,
    /// Those that the bot would not have made.
    differing: u32,
    /// What each chair gained by those, if bots play on after each.
    gains: [i64; MAX_CHAIRS],
}

/// Weighs each move that the person in `chair` chose, or let the clock choose.
pub(crate) fn appraise<G: Game>(line: &[u8], chair: Chair) -> Result<Appraisal> {
    let record = Record::<G>::read(line)?;
    let ruleset = Rulesets::default().of(&record)?;
    // The bots then have no secret, so equal moves are worth the same.
    let terms = Terms { allows_seeds: true, ..record.terms };
    unpanicked(|| {
        let (mut replay, mut appraisal) = (Replay::begin(&ruleset, &record)?, Appraisal::default());
        for entry in &record.inputs {
            let is_chosen = matches!(entry.kind, InputKind::Player | InputKind::Timeout);
            let before = (is_chosen && entry.chair == Some(chair)).then(|| replay.round.clone());
            replay.feed(entry)?;
            let Some(before) = before else { continue };
            appraisal.moves += 1;
            let usual = bots_move(&before, &terms)?;
            if matches!(&usual, Input::Move(mover, _, action)
                if *mover == chair && entry.action.as_ref() == Some(action))
            {
                continue;
            }
            appraisal.differing += 1;
            let with = play_out(before.clone(), entry.input()?, entry.ms, &terms)?;
            let without = play_out(before, usual, entry.ms, &terms)?;
            for (gain, (with, without)) in appraisal.gains.iter_mut().zip(with.iter().zip(without))
            {
                *gain = gain.saturating_add(with.saturating_sub(without));
            }
        }
        Ok(appraisal)
    })
}

/// Each chair's score, before limits and revenue, if bots make every move after `input`.
fn play_out<G: Game>(
    mut round: Round<G>,
    mut input: Input<ActionOf<G>>,
    now_ms: u32,
    terms: &Terms,
) -> Result<[i64; MAX_CHAIRS]> {
    loop {
        let mut progress = Progress::default();
        round.advance(&input, now_ms, &mut progress)?;
        if let Some(outcome) = &progress.end.outcome {
            let mut scores = [0; MAX_CHAIRS];
            ChairSet::first(MAX_CHAIRS).iter().for_each(|it| scores[it] = outcome.score(it));
            return Ok(scores);
        }
        input = bots_move(&round, terms)?;
    }
}

#[cfg(all(test, feature = "gomoku"))]
mod tests {
    use super::*;
    use crate::game::{Bot, Level, RoomKind, View};
    use crate::games::gomoku::{Action, Gomoku};
    use crate::suite::Rehearsal;

    #[test]
    fn resigning_a_won_game_costs_the_whole_swing_and_the_bots_own_moves_nothing() {
        let mut table = Rehearsal::<Gomoku>::open("{}", Terms::new(RoomKind::Gold, 10)).unwrap();
        (0..2).for_each(|chair| _ = table.sit(chair, 1000));
        table.start().unwrap();
        let black = table.awaited().iter().next().unwrap();
        let (mover, other) = (black.index(), 1 - black.index());
        let bot = Bot { kind: RoomKind::Gold, ..Bot::repeatable(Level::Normal) };
        // Four stones against none that matter leave black a sure win.
        for x in 0..4 {
            table.play(mover, table.view(mover).search(bot).finish()).unwrap();
            let point = serde_json::from_value(serde_json::json!({"x": 2 * x, "y": 0})).unwrap();
            table.play(other, Action::Place { point }).unwrap();
        }
        table.play(mover, Action::Resign).unwrap();
        let lost = -table.scores()[mover];
        let found = appraise::<Gomoku>(table.records()[0].as_bytes(), black).unwrap();
        assert_eq!((found.moves, found.differing), (5, 1));
        assert_eq!([found.gains[mover], found.gains[other]], [-2 * lost, 2 * lost]);
        assert!(lost > 0);
    }
}
