//! The `classic` wire: the Windows client of 网狐 6.6. Its structs have natural alignment.

use super::fields::Fields;
use super::messages::{Message, OwnHand, STATUS_BIDDING, STATUS_CARD_PLAY, Snapshot};
use super::requests::AutoplayRequest;
use super::{Dialect, require};
use crate::Result;
use crate::game::RulesOf;
use crate::games::doudizhu::{ALL_SEATS, Doudizhu, Kickers, MAX_CARDS};

pub(super) struct Classic;

impl Dialect for Classic {
    const NAME: &'static str = "classic";
    const DEFAULT_RULES: &'static str = r#"{
        "auction": "bid", "kickers": "classic", "rocket_ends_trick": true,
        "max_multiplier": 16, "cap_includes_bid": false,
        "first_bidder": "random", "max_redeals": 10,
        "turn_seconds": 30, "bid_seconds": 0, "lead_seconds": 0, "bot_delay_ms": 1500,
        "flee_cost": "times_stake", "flee_multiplier": 3, "flee_shared": false, "entry_cells": 32
    }"#;
    const KICKERS: Kickers = Kickers::Classic;
    const SCORE_LIMIT: i64 = i32::MAX as i64;
    const DEALING_MS: u32 = 3000;
    const SUB_AUTOPLAY: u16 = 4;
    const HEARS_CLOSING_BID: bool = false;
    const BAD_BID_IS_PASS: bool = false;
    const HAS_RENEWAL: bool = false;
    const WAITS_IN_PRIVATE_ROOMS: bool = false;

    fn check_clocks(rules: &RulesOf<Doudizhu>) -> Result<()> {
        require(rules.table.turn_seconds == 30, "turn_seconds", "30")?;
        require(matches!(rules.game.bid_seconds, 0 | 30), "bid_seconds", "30 or 0")?;
        require(matches!(rules.game.lead_seconds, 0 | 30), "lead_seconds", "30 or 0")
    }

    #[inline(always)]
    fn message(message: &mut Message, fields: &mut impl Fields) {
        match message {
            Message::Deal { first_bidder, hand } => {
                // The gap is the bottom cards, and a byte of padding.
                hands(fields.field(first_bidder), hand).gap::<4>()
            }
            Message::Bid { chair, bid, highest, next } => {
                fields.field(chair).field(next).field(bid).field(highest)
            }
            Message::Landlord { chair, bid, bottom } => {
                let mut leader = *chair;
                fields.field(chair).field(bid).gap::<1>();
                fields.field(&mut leader).field(bottom).gap::<1>()
            }
            Message::Play { chair, cards, next } => {
                fields.field(&mut cards.count).gap::<1>().field(next).field(chair);
                fields.cards(&mut cards.slots, cards.count.into())
            }
            Message::Pass { chair, next, trick_over } => {
                fields.field(trick_over).gap::<1>().field(chair).field(next)
            }
            Message::End(end) => {
                end.scores.iter_mut().fold(fields.narrow(&mut end.revenue), Fields::narrow);
                fields.field(&mut end.counts).cards(&mut end.leftovers, 54).gap::<3>()
            }
            Message::Autoplay { chair, on } => fields.field(chair).field(on).gap::<1>(),
        };
    }

    fn scene(scene: &mut Snapshot, fields: &mut impl Fields) {
        match scene.status {
            STATUS_BIDDING => {
                fields.field(&mut scene.bid).gap::<3>().narrow(&mut scene.cell_score);
                fields.field(&mut scene.turn).field(&mut scene.bids);
                hands(fields, &mut scene.hand).field(&mut scene.autoplay).gap::<4>()
            }
            STATUS_CARD_PLAY => {
                let mut doubling = 1u16 << scene.bombs.min(15);
                fields.field(&mut scene.landlord).field(&mut doubling);
                scene.bombs = doubling.max(1).ilog2() as u8;
                fields.narrow(&mut scene.cell_score).field(&mut scene.bid).gap::<1>();
                fields.field(&mut scene.last_player).field(&mut scene.turn);
                hands(fields.field(&mut scene.bottom), &mut scene.hand).field(&mut scene.counts);
                fields.field(&mut scene.to_beat.count).field(&mut scene.to_beat.slots);
                fields.field(&mut scene.autoplay)
            }
            _ => fields.narrow(&mut scene.cell_score).gap::<4>(),
        };
        fields.field(&mut scene.last_scores).field(&mut scene.totals);
    }

    fn autoplay_request(request: &mut AutoplayRequest, fields: &mut impl Fields) {
        fields.field(&mut request.chair).field(&mut request.on).gap::<1>();
    }
}

/// A row for each chair. The client reads only its own, so the others are zero.
fn hands<'a, F: Fields>(fields: &'a mut F, hand: &mut OwnHand) -> &'a mut F {
    ALL_SEATS.iter().fold(fields, |fields, chair| match hand.seat == Some(chair) {
        true => fields.field(&mut hand.slots),
        false => fields.gap::<MAX_CARDS>(),
    })
}
