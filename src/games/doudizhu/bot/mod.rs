//! The bot. It reads one seat's view. It uses only arithmetic whose rounding is fixed, so that a
//! view, a level and a secret give the same move on every machine.

mod beginner;
mod bidding;
mod features;
mod forecast;
mod guess;
mod habits;
mod instinct;
mod position;
mod race;
mod sampling;
mod split;
mod sure;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;

use super::{Action, Phase, Ranks, View};
use crate::game::{Bot, Level, Search, View as _};
use forecast::Headroom;
use instinct::{Choice, INSTINCT};
use position::{Move, Sight, unseen_by};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sampling::Sampler;
use split::{SMALL_MEMORY, Splitter, bombs_in};

const TWO: u8 = 12;
const SMALL_JOKER: u8 = 13;
const BIG_JOKER: u8 = 14;
/// The secret moves a play's appeal by up to this many thousandths of a stake.
const APPEAL_WHIM: u16 = 15;
/// What a sure win that wastes a bomb gets over lines that may win more.
const CERTAINTY: f32 = 0.5;

/// A stand-in never bids, and doubles the stake only on the way to a sure win.
pub(super) fn search(view: &View, bot: Bot) -> Search<Action> {
    let view = *view;
    match (view.phase, Sight::of(&view)) {
        (Phase::Bidding, _) if !bot.is_stand_in => bidding::search(view, bot),
        (_, None) => Search::at_once(move || view.timeout_move()),
        (_, Some(sight)) => {
            let mut sampler: Option<Sampler> = None;
            Search::stoppable(move |must_answer| {
                let chosen = match &mut sampler {
                    Some(sampler) if must_answer => sampler.best_so_far(),
                    Some(sampler) => sampler.think()?,
                    None if must_answer => return None,
                    None => {
                        let choices = weighed_choices(&view, &sight, bot);
                        let usual = instinct::best(&choices);
                        if bot.level == Level::Hard {
                            sampler = Sampler::new(&view, sight, bot, choices);
                        }
                        sampler.is_none().then_some(usual)?
                    }
                };
                Some(action(&view, chosen))
            })
        }
    }
}

/// The moves that the bot may make, each with its appeal at a glance.
fn weighed_choices(view: &View, sight: &Sight, bot: Bot) -> Vec<Choice> {
    let only = |chosen| vec![Choice { chosen, appeal: 0.0 }];
    let headroom = Headroom::of(view);
    // At every turn, so that a stand-in finishes what a bomb began.
    let sure =
        (bot.level != Level::Easy || bot.is_stand_in).then(|| sure::best_win(sight)).flatten();
    if let Some(win) = sure
        && (bot.is_stand_in || headroom.is_none() || win.bombs == bombs_in(sight.hand))
    {
        return only(Move::Play(win.first_play));
    }
    let is_allowed = |chosen: Move| !(chosen.is_bomb() && bot.is_stand_in && !headroom.is_none());
    if let Some(chosen) = (bot.level == Level::Easy).then(|| beginner::choose(sight))
        && is_allowed(chosen)
    {
        return only(chosen);
    }
    let (splitter, mut choices) = (&mut Splitter::new(SMALL_MEMORY), Vec::new());
    instinct::list_choices(sight, splitter, &mut choices);
    choices.retain(|choice| is_allowed(choice.chosen));
    INSTINCT.weigh(sight, headroom, splitter, &mut choices);
    for Choice { chosen, appeal } in &mut choices {
        let is_sure = sure.is_some_and(|win| *chosen == Move::Play(win.first_play));
        *appeal += bot.whim(chosen.ranks().0, APPEAL_WHIM) as f32 / 1000.0;
        *appeal += if is_sure { CERTAINTY } else { 0.0 };
    }
    choices
}

/// The source of a search's guesses at the unseen cards.
fn dealer(view: &View, bot: Bot) -> ChaCha8Rng {
    let cards = Ranks::from_cards(&view.hand).0 ^ unseen_by(view).0.rotate_left(32);
    ChaCha8Rng::seed_from_u64(cards ^ bot.secret.unwrap_or(0))
}

/// A leader that has no play to its liking leads its lowest card.
fn action(view: &View, chosen: Move) -> Action {
    match chosen {
        Move::Play(group) => view.play_of(group.ranks),
        Move::Pass => view.timeout_move(),
    }
}
