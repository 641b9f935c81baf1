//! The three ways to choose a landlord.

use super::{Auction, BID_PASS, View, next_seat};
use crate::{Chair, Error, Result};
use std::ops::RangeInclusive;

const TOP_BID: u8 = 3;

impl View {
    /// The bids open to the seat whose turn it is.
    pub(super) fn open_bids(&self) -> RangeInclusive<u8> {
        match self.variant.auction {
            Auction::Bid => self.bid.saturating_add(1)..=TOP_BID,
            Auction::Claim | Auction::Grab => 1..=1,
        }
    }

    pub(super) fn check_bid(&self, bid: u8) -> Result<()> {
        match self.open_bids() {
            open if open.contains(&bid) => Ok(()),
            open => Err(Error::refusal(
                "bad_amount",
                format!(
                    "a bid of {bid} is not open; it must be from {} to {}",
                    open.start(),
                    open.end()
                ),
            )),
        }
    }

    /// Who speaks after `chair` has said `bid`, if the auction goes on.
    pub(super) fn next_bidder(&self, chair: Chair, bid: u8) -> Option<Chair> {
        let next = next_seat(chair);
        let is_last_word = match self.variant.auction {
            Auction::Bid => bid == TOP_BID,
            Auction::Claim => bid != BID_PASS,
            Auction::Grab => self.bids[chair] != 0,
        };
        if is_last_word {
            return None;
        }
        if self.bids[next] == 0 {
            return Some(next);
        }
        // All have spoken, starting with `next`. The first who did not decline is the caller,
        // and gets the last word if anyone has grabbed.
        let was_grabbed = self.grabs > 0 || self.landlord.is_some() && bid != BID_PASS;
        let caller = [next, next_seat(next)].into_iter().find(|&seat| self.bids[seat] != BID_PASS);
        caller.filter(|_| self.variant.auction == Auction::Grab && was_grabbed)
    }

    pub(super) fn record_bid(&mut self, chair: Chair, bid: u8) {
        self.bids[chair] = bid;
        if bid != BID_PASS {
            let is_grab = self.variant.auction == Auction::Grab && self.landlord.is_some();
            self.grabs = self.grabs.saturating_add(is_grab.into());
            (self.bid, self.landlord) = (bid, Some(chair));
            self.update_multiplier();
        }
    }
}
