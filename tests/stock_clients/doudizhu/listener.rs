//! Follows every message, echoes included, and holds each to the order and rules of the protocol.

use super::Wire;
use super::cards::beats;
use super::view::{Message, Move, NO_BID, Phase, View};
use crate::stock::{Cause, Moment};

#[derive(Debug)]
pub struct Listener {
    pub wire: Wire,
    pub view: View,
    pub is_player: bool,
}

impl Listener {
    /// Gives what a packet says: classic leaves the closing bid to be inferred, so it may be two.
    pub fn hear(
        &mut self,
        sub: u16,
        data: &[u8],
        moment: Moment,
    ) -> impl Iterator<Item = Message> + use<> {
        let message = self.wire.message(sub, data, self.view.chair);
        let messages = self.closing_bid(message).into_iter().chain([message]);
        for message in messages.clone() {
            self.check(message, moment);
            self.view.apply(message, self.wire.max_doublings());
        }
        messages
    }

    fn closing_bid(&self, message: Message) -> Option<Message> {
        let public = self.view.public;
        let turn =
            public.turn.filter(|_| self.wire == Wire::Classic && public.phase == Phase::Bidding)?;
        let bid = match message {
            Message::Landlord { chair, bid, .. } if chair == turn => bid,
            Message::Landlord { .. } | Message::Deal { .. } => NO_BID,
            Message::Bid { next, .. } => {
                assert!(next < 3, "the closing bid is not sent");
                return None;
            }
            _ => return None,
        };
        Some(public.announce(turn, Move::Bid(bid)))
    }

    fn check(&self, message: Message, moment: Moment) {
        let View { public, hand, chair: own_chair } = self.view;
        let has_closed = public.phase == Phase::Bidding && public.turn.is_none();
        let all_passed = public.bids == [NO_BID; 3];
        if let Some((chair, made)) = message.as_move() {
            assert_eq!(Some(chair), public.turn, "out of turn: {message:?}");
            assert_eq!(message, public.announce(chair, made), "after {public:?}");
        }
        let is_allowed = match message {
            Message::Deal { hand, .. } => {
                let is_shown_rightly =
                    if hand.is_empty() { !self.is_player } else { moment.may_see_hand };
                is_shown_rightly && (public.phase == Phase::Free || all_passed)
            }
            Message::Bid { bid, .. } => {
                let rises = (public.highest_bid + 1..=3).contains(&bid);
                public.phase == Phase::Bidding && (bid == NO_BID || rises)
            }
            Message::Landlord { chair, bid, kitty } => {
                let has_won = bid == public.highest_bid && bid == public.bids[usize::from(chair)];
                has_closed && kitty.without(hand) == kitty && (has_won || (all_passed && bid == 1))
            }
            Message::Play { chair, cards, .. } => {
                let is_held = if chair == own_chair {
                    hand.is_empty() || hand.has(cards)
                } else {
                    cards.without(hand) == cards
                };
                public.phase == Phase::Playing
                    && is_held
                    && beats(cards, public.to_beat(), self.wire)
            }
            Message::Pass { .. } => public.trick.is_some(),
            Message::Autoplay { chair, .. } => chair < 3,
            Message::CellScore(cell) => cell == super::CELL,
            Message::End(ending) => {
                let is_cut_short = matches!(moment.cause, Cause::Leaver(_) | Cause::Dismissal);
                let shows_hands = ending.hands.map(|left| left.len() as u8) == public.counts
                    && (hand.is_empty() || hand == ending.hands[usize::from(own_chair)]);
                let may_show_none = self.wire == Wire::Rongyao && self.is_player;
                public.phase != Phase::Free
                    && is_cut_short != public.counts.contains(&0)
                    && (shows_hands || may_show_none && ending.hands.iter().all(|it| it.is_empty()))
            }
        };
        assert!(is_allowed, "{message:?} at {moment:?} to {self:?}");
    }
}
