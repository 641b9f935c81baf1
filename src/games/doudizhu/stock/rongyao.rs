//! The `rongyao` wire: the Lua client of 荣耀's Landlord. Its structs are packed, and the cell
//! score has the 4 bytes that the client reads.

use super::Dialect;
use super::fields::Fields;
use super::messages::{Message, STATUS_BIDDING, STATUS_CARD_PLAY, Snapshot};
use super::requests::AutoplayRequest;
use crate::game::RulesOf;
use crate::games::doudizhu::{DEALT_CARDS, Doudizhu, Kickers};
use crate::{Error, Result, check_range};
use serde_json::{Map, Value};

pub(super) struct Rongyao;

impl Dialect for Rongyao {
    const NAME: &'static str = "rongyao";
    const DEFAULT_RULES: &'static str = r#"{
        "auction": "bid", "kickers": "rongyao", "rocket_ends_trick": true,
        "max_multiplier": 32, "cap_includes_bid": true,
        "first_bidder": "last_winner", "max_redeals": 2,
        "turn_seconds": 20, "bid_seconds": 20, "lead_seconds": 30, "bot_delay_ms": 1500,
        "flee_cost": "at_least", "flee_multiplier": 12, "flee_shared": false, "entry_cells": 32
    }"#;
    const KICKERS: Kickers = Kickers::Rongyao;
    const SCORE_LIMIT: i64 = i64::MAX;
    const DEALING_MS: u32 = 4500;
    const SUB_AUTOPLAY: u16 = 108;
    const HEARS_CLOSING_BID: bool = true;
    const BAD_BID_IS_PASS: bool = true;
    const HAS_RENEWAL: bool = true;
    const WAITS_IN_PRIVATE_ROOMS: bool = true;

    fn custom_rules(bytes: &[u8]) -> Result<Map<String, Value>> {
        let &[cap_low, cap_high, flee_low, flee_high, shared, play, bid, ready, lead, ..] = bytes
        else {
            return Err(Error::rules(format!("there are {} bytes, and 9 are needed", bytes.len())));
        };
        let cap = u16::from_le_bytes([cap_low, cap_high]);
        let fields = [
            ("max_multiplier", cap, 32..=512),
            // The stock server asks a player in a gold room for that many cell scores.
            ("entry_cells", cap, 32..=512),
            ("flee_multiplier", u16::from_le_bytes([flee_low, flee_high]), 2..=512),
            ("turn_seconds", play.into(), 5..=60),
            ("bid_seconds", bid.into(), 5..=60),
            ("ready_seconds", ready.into(), 5..=60),
            ("lead_seconds", lead.into(), 5..=60),
        ];
        let mut settings = Map::from_iter([("flee_shared".into(), (shared != 0).into())]);
        for (key, value, range) in fields.into_iter().filter(|&(_, value, _)| value != 0) {
            check_range(key, value, range)?;
            settings.insert(key.into(), value.into());
        }
        Ok(settings)
    }

    fn check_clocks(rules: &RulesOf<Doudizhu>) -> Result<()> {
        let clocks = [
            ("turn_seconds", rules.table.turn_seconds),
            ("bid_seconds", rules.game.bid_seconds),
            ("lead_seconds", rules.game.lead_seconds),
        ];
        let mut set = clocks.into_iter().filter(|&(_, seconds)| seconds != 0);
        set.try_for_each(|(key, seconds)| check_range(key, seconds, 5..=60))
    }

    #[inline(always)]
    fn message(message: &mut Message, fields: &mut impl Fields) {
        match message {
            Message::Deal { first_bidder, hand } => {
                let mut dealt_first = *first_bidder;
                // The gap is a face-up card and its place, which the client never shows.
                fields.field(&mut dealt_first).field(first_bidder).gap::<2>();
                fields.cards(&mut hand.slots, DEALT_CARDS)
            }
            Message::Bid { chair, bid, highest, next } => {
                fields.field(next).field(chair).field(highest).field(bid)
            }
            Message::Landlord { chair, bid, bottom } => {
                let mut leader = *chair;
                fields.field(chair).field(&mut leader).field(bid).field(bottom)
            }
            Message::Play { chair, cards, next } => {
                fields.field(&mut cards.count).field(next).field(chair);
                fields.cards(&mut cards.slots, cards.count.into())
            }
            Message::Pass { chair, next, trick_over } => {
                fields.field(trick_over).field(next).field(chair)
            }
            Message::End(end) => {
                let mut all_bombs: u8 = end.bombs.iter().sum();
                fields.narrow(&mut end.cell_score).field(&mut end.scores);
                fields.field(&mut end.spring).field(&mut end.anti_spring);
                fields.field(&mut all_bombs).field(&mut end.bombs).field(&mut end.bid);
                fields.field(&mut end.counts).cards(&mut end.leftovers, 54)
            }
            Message::Autoplay { chair, on } => fields.field(chair).field(on),
        };
    }

    fn scene(scene: &mut Snapshot, fields: &mut impl Fields) {
        match scene.status {
            STATUS_BIDDING => {
                fields.field(&mut scene.seconds).narrow(&mut scene.cell_score);
                fields.field(&mut scene.turn).field(&mut scene.bid).field(&mut scene.bids);
                fields.cards(&mut scene.hand.slots, DEALT_CARDS).field(&mut scene.autoplay);
                fields.field(&mut scene.last_scores).field(&mut scene.totals)
            }
            STATUS_CARD_PLAY => {
                fields.field(&mut scene.seconds).narrow(&mut scene.cell_score);
                fields.field(&mut scene.bombs).field(&mut scene.landlord).field(&mut scene.turn);
                fields.field(&mut scene.bid).field(&mut scene.last_player);
                fields.field(&mut scene.to_beat.count).field(&mut scene.to_beat.slots);
                fields.field(&mut scene.bottom).field(&mut scene.hand.slots);
                fields.field(&mut scene.counts).field(&mut scene.last_scores);
                fields.field(&mut scene.totals).field(&mut scene.autoplay)
            }
            _ => {
                fields.narrow(&mut scene.cell_score).field(&mut scene.seconds);
                fields.field(&mut scene.last_scores).field(&mut scene.totals)
            }
        };
    }

    fn autoplay_request(request: &mut AutoplayRequest, fields: &mut impl Fields) {
        fields.field(&mut request.on);
    }
}
