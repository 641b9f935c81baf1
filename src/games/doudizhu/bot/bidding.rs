//! What to say in the auction.

use super::super::{Action, Auction, Ranks, View};
use super::masks::{BIG_JOKER, SMALL_JOKER, TWO};
use super::split::{SMALL_MEMORY, Splitter};
use crate::cards::DECK_54;
use crate::game::Level;

/// The value of 17 cards from which they are worth a bid of 1, 2 and 3.
const VALUE_FOR_BID: [i32; 3] = [-280, -180, -80];
/// The same for a beginner, who counts 2 for a two, and 3 and 4 for the jokers.
const POINTS_FOR_BID: [i32; 3] = [6, 8, 10];

pub(super) fn speak(view: &View, level: Level) -> Action {
    let hand = Ranks::from_cards(&view.hand);
    let (strength, steps) = match level {
        Level::Easy => {
            let points =
                2 * hand.count(TWO) + 3 * hand.count(SMALL_JOKER) + 4 * hand.count(BIG_JOKER);
            (points.into(), POINTS_FOR_BID)
        }
        Level::Normal | Level::Hard => {
            (Splitter::new(Ranks::from_cards(&DECK_54), SMALL_MEMORY).value(hand), VALUE_FOR_BID)
        }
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
