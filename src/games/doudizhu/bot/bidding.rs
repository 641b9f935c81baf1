//! What to say in the auction.

use super::super::{Action, Auction, BID_PASS, Ranks, SEATS, View, next_seat};
use super::forecast::{FORECASTER, Forecast, Headroom};
use super::guess::Guesser;
use super::habits::HABITS;
use super::instinct::INSTINCT;
use super::position::{Position, Trick};
use super::split::{SMALL_MEMORY, Splitter};
use super::{BIG_JOKER, SMALL_JOKER, TWO};
use crate::Chair;
use crate::game::{Bot, Level, Search};

/// The points from which a beginner bids 1, 2 and 3. It counts 2 for a two, and 3 and 4 for the
/// jokers.
const POINTS_FOR_BID: [u8; 3] = [6, 8, 10];
/// The same for `normal`, in the stakes that the hand can expect.
const STRENGTH_FOR_BID: [f32; 3] = [-0.1, 0.1, 0.3];
/// The secret moves a strength by up to this many hundredths.
const STRENGTH_WHIM: u16 = 6;
const DEALS_PER_SLICE: usize = 40;
const SLICES: usize = 6;

pub(super) fn search(view: View, bot: Bot) -> Search<Action> {
    let hand = Ranks::from_cards(&view.hand);
    let by_rule = move || match bot.level {
        Level::Easy => {
            let points =
                2 * hand.count(TWO) + 3 * hand.count(SMALL_JOKER) + 4 * hand.count(BIG_JOKER);
            word_within(&view, POINTS_FOR_BID.iter().filter(|&&step| points >= step).count())
        }
        _ => {
            let strength = INSTINCT.strength(hand, &mut Splitter::new(SMALL_MEMORY));
            word_within(&view, limit_of(strength + bot.whim(0, STRENGTH_WHIM) as f32 / 100.0))
        }
    };
    let guesser = (bot.level == Level::Hard).then(|| Guesser::new(HABITS, &view)).flatten();
    let (Some(mut guesser), Some(chair)) = (guesser, view.seat) else {
        return Search::at_once(move || action(by_rule()));
    };
    let (mut rng, mut slices) = (super::dealer(&view, bot), 0);
    let mut totals: Vec<_> = view.open_bids().chain([BID_PASS]).map(|word| (word, 0.0)).collect();
    Search::stoppable(move |must_answer| {
        if !must_answer {
            let splitter = &mut Splitter::new(SMALL_MEMORY);
            for _ in 0..DEALS_PER_SLICE {
                let deal = Deal::new(&view, chair, guesser.deal(&mut rng), splitter);
                totals
                    .iter_mut()
                    .for_each(|(word, total)| *total += deal.score(view, chair, *word));
            }
            slices += 1;
        }
        let best = totals.iter().max_by(|one, other| f32::total_cmp(&one.1, &other.1))?;
        (slices == SLICES || must_answer && slices > 0).then(|| action(best.0))
    })
}

fn action(word: u8) -> Action {
    if word == BID_PASS { Action::Decline } else { Action::Bid { bid: word } }
}

/// The highest bid that `normal` makes with a hand of this strength.
fn limit_of(strength: f32) -> usize {
    STRENGTH_FOR_BID.iter().filter(|&&step| strength >= step).count()
}

/// What a seat says that would bid up to `limit`.
fn word_within(view: &View, limit: usize) -> u8 {
    let limit = limit as u8;
    let bid = match view.variant.auction {
        Auction::Bid => limit,
        // A grab doubles the stake against a seat that has shown strength.
        Auction::Grab if view.landlord.is_some() => (limit >= 2 + view.grabs.min(1)).into(),
        Auction::Grab | Auction::Claim => limit.min(1),
    };
    if view.open_bids().contains(&bid) { bid } else { BID_PASS }
}

/// One guess at all the hands, by chair.
struct Deal {
    limits: [usize; SEATS],
    /// Were that chair the landlord.
    forecasts: [Forecast; SEATS],
}

impl Deal {
    fn new(view: &View, chair: Chair, guess: [Ranks; 3], splitter: &mut Splitter) -> Self {
        let [next, last, bottom] = guess;
        let mut hands = [Ranks::from_cards(&view.hand); SEATS];
        (hands[next_seat(chair)], hands[next_seat(next_seat(chair))]) = (next, last);
        let forecasts = std::array::from_fn(|landlord| {
            let mut hands = hands;
            hands.rotate_left(landlord);
            hands[0] = hands[0] + bottom;
            let position = Position { trick: Trick::opening(view.variant.kickers), hands };
            FORECASTER.forecast(&position, splitter)
        });
        Self { limits: hands.map(|hand| limit_of(INSTINCT.strength(hand, splitter))), forecasts }
    }

    /// What `chair` can expect if it says `word`, and all speak as `normal` from then on.
    fn score(&self, mut view: View, chair: Chair, word: u8) -> f32 {
        let (mut speaker, mut word) = (chair, word);
        loop {
            let next = view.next_bidder(speaker, word);
            view.record_bid(speaker, word);
            let Some(next) = next else { break };
            (speaker, word) = (next, word_within(&view, self.limits[next]));
        }
        // If all decline, a new deal favours nobody.
        let Some(landlord) = view.landlord else { return 0.0 };
        let seat = (chair.index() + SEATS - landlord.index()) % SEATS;
        let prospect = Headroom::of(&view).limit(self.forecasts[landlord]).for_seat(seat);
        match view.variant.auction {
            Auction::Claim => prospect.wins,
            _ => prospect.stakes * view.multiplier as f32 * if seat == 0 { 2.0 } else { 1.0 },
        }
    }
}
