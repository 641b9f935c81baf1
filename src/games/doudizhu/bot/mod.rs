//! The bot. It reads one seat's view and uses whole numbers only, so that a view and a level give
//! the same move on every machine.

mod beginner;
mod bidding;
mod endgame;
mod guess;
mod position;
mod sampling;
mod split;
mod tactics;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tuning;
mod weights;
mod worth;

use super::{Action, Phase, View};
use crate::game::{Level, Search, View as _};
use position::{Move, Sight};
use sampling::Sampler;
use weights::WEIGHTS;

const ACE: u8 = 11;
const TWO: u8 = 12;
const SMALL_JOKER: u8 = 13;
const BIG_JOKER: u8 = 14;

pub(super) fn search(view: &View, level: Level) -> Search<Action> {
    let view = *view;
    if view.phase == Phase::Bidding {
        return Search::at_once(move || bidding::speak(&view, level));
    }
    let Some(sight) = Sight::of(&view) else {
        return Search::at_once(move || view.timeout_move());
    };
    match level {
        Level::Easy => Search::at_once(move || action(&view, beginner::choose(&sight))),
        Level::Normal => {
            Search::at_once(move || action(&view, tactics::choose_alone(&WEIGHTS, &sight)))
        }
        Level::Hard => {
            let mut sampler = None;
            Search::in_slices(move || {
                let sampler = sampler.get_or_insert_with(|| Sampler::new(&view, sight));
                sampler.think().map(|chosen| action(&view, chosen))
            })
        }
    }
}

fn action(view: &View, chosen: Move) -> Action {
    match chosen {
        Move::Play(group) => view.play_of(group.ranks),
        Move::Pass => view.timeout_move(),
    }
}
