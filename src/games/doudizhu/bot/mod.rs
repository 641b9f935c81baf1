//! The bot. It reads one seat's view and uses whole numbers only, so that a view, a level and a
//! secret give the same move on every machine.

mod beginner;
mod bidding;
mod endgame;
mod guess;
mod position;
mod sampling;
mod split;
mod sure;
mod tactics;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tuning;
mod weights;
mod worth;

use super::{Action, Auction, Phase, View};
use crate::game::{Bot, Level, Search, View as _};
use position::{Group, Move, Sight};
use sampling::Sampler;
use weights::WEIGHTS;

const ACE: u8 = 11;
const TWO: u8 = 12;
const SMALL_JOKER: u8 = 13;
const BIG_JOKER: u8 = 14;
/// The secret moves a play's appeal by up to this much.
const APPEAL_WHIM: u16 = 8;

/// A stand-in never bids, and doubles the stake only on the way to a sure win.
pub(super) fn search(view: &View, bot: Bot) -> Search<Action> {
    let view = *view;
    match (view.phase, Sight::of(&view)) {
        (Phase::Bidding, _) if !bot.is_stand_in => {
            Search::at_once(move || bidding::speak(&view, bot))
        }
        (_, None) => Search::at_once(move || view.timeout_move()),
        (_, Some(sight)) => {
            let (mut sampler, mut may_be_sure) = (None, bot.is_stand_in);
            Search::in_slices(move || {
                // At every turn, so that it finishes what a bomb began.
                if std::mem::take(&mut may_be_sure)
                    && let Some(group) = sure::first_play(&sight)
                {
                    return Some(view.play_of(group.ranks));
                }
                let whim = |group: Group| Some(bot.whim(group.ranks.0, APPEAL_WHIM));
                let chosen = match bot.level {
                    Level::Easy => beginner::choose(&sight),
                    Level::Normal => tactics::choose_alone(&WEIGHTS, &sight, whim),
                    Level::Hard => {
                        sampler.get_or_insert_with(|| Sampler::new(&view, sight, bot)).think()?
                    }
                };
                let is_bomb = matches!(chosen, Move::Play(group) if group.is_bomb());
                if is_bomb && bot.is_stand_in && bomb_raises_stake(view) {
                    let unless_bomb = |group: Group| whim(group).filter(|_| !group.is_bomb());
                    return Some(action(
                        &view,
                        tactics::choose_alone(&WEIGHTS, &sight, unless_bomb),
                    ));
                }
                Some(action(&view, chosen))
            })
        }
    }
}

/// It does not at the cap, or where nothing doubles.
fn bomb_raises_stake(mut view: View) -> bool {
    let before = view.multiplier;
    view.bombs[0] = view.bombs[0].saturating_add(1);
    view.update_multiplier();
    view.multiplier != before && view.variant.auction != Auction::Claim
}

/// A leader that has no play to its liking leads its lowest card.
fn action(view: &View, chosen: Move) -> Action {
    match chosen {
        Move::Play(group) => view.play_of(group.ranks),
        Move::Pass => view.timeout_move(),
    }
}
