//! The `rongyao` wire: the Lua client of 荣耀's Landlord. The cell score has the 4 bytes that the
//! client reads.

use super::sending::{BAD_BID_IS_PASS, HEARS_CLOSING_BID};
use super::{CLIENT, check_play, shared};
use crate::game::wire::{ClientFacts, Wire, WireOf};
use crate::game::{RulesOf, Terms};
use crate::games::doudizhu::{Doudizhu, Kickers};
use crate::wire::{LaidOut, Layout, LayoutOf};
use crate::{Error, Result, check_range};
use serde_json::{Map, Value};

pub(super) const WIRE: WireOf<Doudizhu> = Wire {
    name: "rongyao",
    form: &LaidOut(layout),
    client: ClientFacts {
        default_rules: r#"{
            "auction": "bid", "kickers": "rongyao", "rocket_ends_trick": true,
            "max_multiplier": 32, "cap_includes_bid": true,
            "first_bidder": "last_winner", "max_redeals": 2,
            "turn_seconds": 20, "bid_seconds": 20, "lead_seconds": 30, "bot_delay_ms": 1500,
            "flee_cost": "at_least", "flee_multiplier": 12, "flee_shared": false, "entry_cells": 32
        }"#,
        custom_rules,
        check,
        waits_in_private_rooms: true,
        is_renewable: true,
        deal_ms: 4500,
        ..CLIENT
    },
};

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

fn check(rules: &RulesOf<Doudizhu>, _: &Terms) -> Result<()> {
    check_play(&rules.game, Kickers::Rongyao, "\"rongyao\"")?;
    let clocks = [
        ("turn_seconds", rules.table.turn_seconds),
        ("bid_seconds", rules.game.bid_seconds),
        ("lead_seconds", rules.game.lead_seconds),
    ];
    let mut set = clocks.into_iter().filter(|&(_, seconds)| seconds != 0);
    set.try_for_each(|(key, seconds)| check_range(key, seconds, 5..=60))
}

/// The layout of the `rongyao` wire, for an amended game to start from.
#[rustfmt::skip]
pub fn layout() -> LayoutOf<Doudizhu> {
    let clocks = "BYTE cbTimeOutCard = rules.turn_seconds; BYTE cbTimeCallScore = rules.bid_seconds;
        BYTE cbTimeStartGame = rules.ready_seconds; BYTE cbTimeHeadOutCard = rules.lead_seconds";
    let history = "LONGLONG lTurnScore[3] = table.tallies.last_score;
        LONGLONG lCollectScore[3] = table.tallies.total_score";
    let packets = Layout::packed()
        .switch(HEARS_CLOSING_BID, true)
        .switch(BAD_BID_IS_PASS, true)
        // What `custom_rules` reads, for `tablectl fork` to compare with a fork's.
        .structure("tagCustomRule", "WORD wMaxScoreTimes; WORD wFleeScoreTimes; BYTE cbFleeScorePatch;
            BYTE cbTimeOutCard; BYTE cbTimeCallScore; BYTE cbTimeStartGame; BYTE cbTimeHeadOutCard")
        // The client never shows the face-up card.
        .event("deal", 100, "Dealt", "WORD wStartUser = first_bidder;
            WORD wCurrentUser = first_bidder; BYTE cbValidCardData = 0; BYTE cbValidCardIndex = 0;
            BYTE cbCardData[17] = hand")
        .in_header("CMD_S_GameStart", "SUB_S_GAME_START").size(23)
        .event("bid", 101, "BidMade", "WORD wCurrentUser = next; WORD wCallScoreUser = chair;
            BYTE cbCurrentScore = highest; BYTE cbUserCallScore = bid")
        .in_header("CMD_S_CallScore", "SUB_S_CALL_SCORE").size(6)
        .event("landlord", 102, "Landlord", "WORD wBankerUser = chair; WORD wCurrentUser = chair;
            BYTE cbBankerScore = bid; BYTE cbBankerCard[3] = bottom")
        .in_header("CMD_S_BankerInfo", "SUB_S_BANKER_INFO").size(8)
        .event("play", 103, "Played", "BYTE cbCardCount = count(cards); WORD wCurrentUser = next;
            WORD wOutCardUser = chair; BYTE cbCardData[..20] = cards")
        .in_header("CMD_S_OutCard", "SUB_S_OUT_CARD").size(25)
        .event("pass", 104, "Passed", "BYTE cbTurnOver = trick_over; WORD wCurrentUser = next;
            WORD wPassCardUser = chair")
        .in_header("CMD_S_PassCard", "SUB_S_PASS_CARD").size(5)
        .result("end", 105, "int lCellScore = cell_score; LONGLONG lGameScore[3] = scores;
            BYTE bChunTian = view.sweep {spring: 1}; BYTE bFanChunTian = view.sweep {anti_spring: 1};
            BYTE cbBombCount = bombs; BYTE cbEachBombCount[3] = view.bombs;
            BYTE cbBankerScore = view.bid; BYTE cbCardCount[3] = count(view.leftovers);
            BYTE cbHandCardData[54] = joined(view.leftovers)")
        .in_header("CMD_S_GameConclude", "SUB_S_GAME_CONCLUDE").size(92)
        .autoplay("autoplay", 108, "WORD wTrusteeUser = chair; bool bTrustee = on")
        .in_header("CMD_S_TRUSTEE", "SUB_S_TRUSTEE").size(3)

        .request("bid", 1, "Bid", "BYTE cbCallScore = bid")
        .in_header("CMD_C_CallScore", "SUB_C_CALL_SCORE")
        .request("play", 2, "Play", "BYTE cbCardCount = count(cards); BYTE cbCardData[..20] = cards")
        .in_header("CMD_C_OutCard", "SUB_C_OUT_CARD")
        .request("pass", 3, "Pass", "")
        .in_header("", "SUB_C_PASS_CARD")
        .autoplay_request("autoplay", 4, "bool bTrustee = on")
        .in_header("CMD_C_TRUSTEE", "SUB_C_TRUSTEE")

        .scene("free", 0, &format!("int lCellScore = table.cell_score; {clocks}; {history}"))
        .in_header("CMD_S_StatusFree", "GAME_SCENE_FREE").size(56)
        .scene("bidding", 100, &format!("{clocks}; int lCellScore = table.cell_score;
            WORD wCurrentUser = view.turn; BYTE cbBankerScore = view.bid;
            BYTE cbScoreInfo[3] = view.bids; BYTE cbHandCardData[17] = view.hand;
            bool cbUserTrustee[3] = table.autoplay; {history}"))
        .in_header("CMD_S_StatusCall", "GAME_SCENE_CALL").size(82)
        .scene("playing", 101, &format!("{clocks}; int lCellScore = table.cell_score;
            BYTE cbBombCount = bombs; WORD wBankerUser = view.landlord;
            WORD wCurrentUser = view.turn; BYTE cbBankerScore = view.bid;
            WORD wTurnWiner = last_player; BYTE cbTurnCardCount = count(to_beat);
            BYTE cbTurnCardData[20] = to_beat; BYTE cbBankerCard[3] = view.bottom;
            BYTE cbHandCardData[20] = view.hand; BYTE cbHandCardCount[3] = view.counts;
            {history}; bool cbUserTrustee[3] = table.autoplay"))
        .in_header("CMD_S_StatusPlay", "GAME_SCENE_PLAY").size(114);
    shared(packets)
}
