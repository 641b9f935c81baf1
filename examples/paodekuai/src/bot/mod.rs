//! The bot. `easy` plays the first hint, `normal` plans its hand, and `hard` tries the best plans
//! on deals of the cards that it has not seen.

mod planning;
mod sampling;

use crate::messages::{Action, View};
use crate::next_seat;
use crate::plays::{Play, keeps_higher_single, plays_in};
use crate::rules::SPADE_THREE;
use sampling::Sampler;
use std::cmp::Reverse;
use tablesink::cards::climbing::{CardSet, Ranks};
use tablesink::game::{Bot, Level, Search, View as _};

/// A seat's choice, without suits.
#[derive(Clone, Copy)]
struct Turn {
    hand: Ranks,
    to_beat: Option<Play>,
    must_play_three: bool,
    is_next_on_last_card: bool,
}

impl Turn {
    fn of(view: &View) -> Self {
        Self {
            hand: Ranks::from_cards(&view.hand),
            to_beat: view.play_to_beat(),
            must_play_three: view.hand.contains(&SPADE_THREE),
            is_next_on_last_card: view.seat.is_some_and(|seat| view.counts[next_seat(seat)] == 1),
        }
    }

    fn plays(&self) -> Vec<(Ranks, Play)> {
        let mut plays = plays_in(self.hand, self.to_beat);
        plays.retain(|(cards, _)| !self.must_play_three || cards.count(0) > 0);
        plays
    }

    /// Whether these cards risk 包赔.
    fn is_careless(&self, cards: Ranks) -> bool {
        self.is_next_on_last_card && keeps_higher_single(self.hand, cards)
    }

    /// Hints go out if they can, risk no 包赔, split few sets, and shed low cards first.
    fn hint_order(&self, &(cards, play): &(Ranks, Play)) -> impl Ord + use<> {
        let (rest, used) = (self.hand - cards, cards.at_least(1));
        let spends_four = !(used & self.hand.at_least(4)).is_empty();
        let splits_sets = 2 * (used & rest.at_least(1)).len() > used.len();
        let harm =
            (self.is_careless(cards), spends_four && !play.is_bomb(), spends_four, splits_sets);
        (!rest.is_empty(), harm, play.rank, Reverse(cards.len()), cards)
    }
}

/// Every legal play of a seat that is due, best first.
pub fn hints(view: &View) -> Vec<Ranks> {
    let turn = Turn::of(view);
    let mut plays = turn.plays();
    plays.sort_by_cached_key(|play| turn.hint_order(play));
    plays.into_iter().map(|(cards, _)| cards).collect()
}

pub fn search(view: View, bot: Bot) -> Search<Action> {
    let best = move |plans: &[Ranks]| plans.first().map_or(Action::Pass, |&it| view.play_of(it));
    match bot.level {
        Level::Easy => Search::at_once(move || view.timeout_move()),
        Level::Normal => Search::at_once(move || best(&planning::ranked(&view, bot))),
        Level::Hard => {
            let mut sampler = Sampler::new(&view, bot, planning::ranked(&view, bot));
            Search::in_slices(move || sampler.think().map(best))
        }
    }
}

/// The cards that the other seats may hold. A scene that has no history makes them too many.
fn unseen(view: &View) -> CardSet {
    let seen = view.played.iter().chain([&view.hand, &view.to_beat]);
    seen.fold(CardSet::of(&crate::rules::deck()), |unseen, cards| unseen - CardSet::of(cards))
}
