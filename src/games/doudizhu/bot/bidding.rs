//! What to say in the auction.

use super::super::{Action, Auction, Ranks, View};
use super::split::{SMALL_MEMORY, Splitter};
use super::weights::{WEIGHTS, Weights};
use super::{ACE, BIG_JOKER, SMALL_JOKER, TWO};
use crate::cards::DECK_54;
use crate::game::{Bot, Level};

/// What each of these cards adds to a hand's value, for a landlord, who must win the lead alone.
/// They come from a logistic fit to the landlord's wins in self-play.
const CONTROLS: [(u8, i32); 4] = [(ACE, 90), (TWO, 150), (SMALL_JOKER, 430), (BIG_JOKER, 590)];
/// The strength of 17 cards from which they are worth a bid of 1, 2 and 3. At about 400 the
/// landlord wins half of its rounds.
const STRENGTH_FOR_BID: [i32; 3] = [330, 430, 530];
/// The same for a beginner, who counts 2 for a two, and 3 and 4 for the jokers.
const POINTS_FOR_BID: [i32; 3] = [6, 8, 10];
/// The secret moves a strength by up to this much.
const STRENGTH_WHIM: u16 = 30;

pub(super) fn strength(weights: &Weights, hand: Ranks) -> i32 {
    let controls: i32 =
        CONTROLS.iter().map(|&(rank, each)| each * i32::from(hand.count(rank))).sum();
    controls + Splitter::new(weights, Ranks::from_cards(&DECK_54), SMALL_MEMORY).value(hand)
}

pub(super) fn speak(view: &View, bot: Bot) -> Action {
    let hand = Ranks::from_cards(&view.hand);
    let (strength, steps) = match bot.level {
        Level::Easy => {
            let points =
                2 * hand.count(TWO) + 3 * hand.count(SMALL_JOKER) + 4 * hand.count(BIG_JOKER);
            (points.into(), POINTS_FOR_BID)
        }
        _ => (strength(&WEIGHTS, hand) + bot.whim(0, STRENGTH_WHIM), STRENGTH_FOR_BID),
    };
    let limit = steps.iter().filter(|&&step| strength >= step).count() as u8;
    let bid = match view.variant.auction {
        Auction::Bid => limit,
        // A grab doubles the stake against a seat that has shown strength.
        Auction::Grab if view.landlord.is_some() => (limit >= 2 + view.grabs.min(1)).into(),
        Auction::Grab | Auction::Claim => limit.min(1),
    };
    if view.open_bids().contains(&bid) { Action::Bid { bid } } else { Action::Decline }
}
