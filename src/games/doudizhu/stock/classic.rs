//! The `classic` wire: the Windows client of 网狐 6.6.

use super::sending::{BAD_BID_IS_PASS, HEARS_CLOSING_BID};
use super::{CLIENT, check_play, require, shared};
use crate::Result;
use crate::game::wire::{ClientFacts, Wire, WireOf};
use crate::game::{RulesOf, Terms};
use crate::games::doudizhu::{Doudizhu, Kickers};
use crate::wire::{LaidOut, Layout, LayoutOf};

pub(super) const WIRE: WireOf<Doudizhu> = Wire {
    name: "classic",
    form: &LaidOut(layout),
    client: ClientFacts {
        default_rules: r#"{
            "auction": "bid", "kickers": "classic", "rocket_ends_trick": true,
            "max_multiplier": 16, "cap_includes_bid": false,
            "first_bidder": "random", "max_redeals": 10,
            "turn_seconds": 30, "bid_seconds": 0, "lead_seconds": 0, "bot_delay_ms": 1500,
            "flee_cost": "times_stake", "flee_multiplier": 3, "flee_shared": false, "entry_cells": 32
        }"#,
        check,
        deal_ms: 3000,
        ..CLIENT
    },
};

fn check(rules: &RulesOf<Doudizhu>, _: &Terms) -> Result<()> {
    check_play(&rules.game, Kickers::Classic, "\"classic\"")?;
    require(rules.table.turn_seconds == 30, "turn_seconds", "30")?;
    require(matches!(rules.game.bid_seconds, 0 | 30), "bid_seconds", "30 or 0")?;
    require(matches!(rules.game.lead_seconds, 0 | 30), "lead_seconds", "30 or 0")
}

/// The layout of the `classic` wire, for an amended game to start from.
#[rustfmt::skip]
pub fn layout() -> LayoutOf<Doudizhu> {
    let autoplay = "WORD wUserChairID = chair; bool bTrustee = on";
    let history = "LONGLONG lTurnScore[3] = table.tallies.last_score;
        LONGLONG lCollectScore[3] = table.tallies.total_score";
    let packets = Layout::aligned()
        .switch(HEARS_CLOSING_BID, false)
        .switch(BAD_BID_IS_PASS, false)
        // The client reads only its own row, and never the bottom cards.
        .event("deal", 100, "Dealt", "WORD wCurrentUser = first_bidder;
            BYTE bCardData[3][20] = own(hand); BYTE bBackCardData[3] = 0")
        .in_header("CMD_S_SendAllCard", "SUB_S_SEND_CARD").size(66)
        .event("bid", 101, "BidMade", "WORD bLandUser = chair; WORD wCurrentUser = next;
            BYTE bLandScore = bid; BYTE bCurrentScore = highest")
        .in_header("CMD_S_LandScore", "SUB_S_LAND_SCORE").size(6)
        .event("landlord", 102, "Landlord", "WORD wLandUser = chair; BYTE bLandScore = bid;
            WORD wCurrentUser = chair; BYTE bBackCard[3] = bottom")
        .in_header("CMD_S_GameStart", "SUB_S_GAME_START").size(10)
        .event("play", 103, "Played", "BYTE bCardCount = count(cards); WORD wCurrentUser = next;
            WORD wOutCardUser = chair; BYTE bCardData[..20] = cards")
        .in_header("CMD_S_OutCard", "SUB_S_OUT_CARD").size(26)
        .event("pass", 104, "Passed", "BYTE bNewTurn = trick_over; WORD wPassUser = chair;
            WORD wCurrentUser = next")
        .in_header("CMD_S_PassCard", "SUB_S_PASS_CARD").size(6)
        .result("end", 105, "LONG lGameTax = sum(revenues); LONG lGameScore[3] = scores;
            BYTE bCardCount[3] = count(view.leftovers); BYTE bCardData[54] = joined(view.leftovers)")
        .in_header("CMD_S_GameEnd", "SUB_S_GAME_END").size(76)
        .autoplay("autoplay", 4, autoplay)
        .in_header("CMD_C_UserTrustee", "SUB_C_TRUSTEE").size(4)

        .request("bid", 1, "Bid", "BYTE bLandScore = bid")
        .in_header("CMD_C_LandScore", "SUB_C_LAND_SCORE")
        .request("play", 2, "Play", "BYTE bCardCount = count(cards); BYTE bCardData[..20] = cards")
        .in_header("CMD_C_OutCard", "SUB_C_OUT_CART")
        .request("pass", 3, "Pass", "")
        .in_header("", "SUB_C_PASS_CARD")
        .autoplay_request("autoplay", 4, autoplay)
        .in_header("CMD_C_UserTrustee", "SUB_C_TRUSTEE")

        .scene("free", 0, &format!("LONG lBaseScore = table.cell_score; {history}"))
        .in_header("CMD_S_StatusFree", "GS_WK_FREE").size(56)
        .scene("bidding", 100, &format!("BYTE bLandScore = view.bid;
            LONG lBaseScore = table.cell_score; WORD wCurrentUser = view.turn;
            BYTE bScoreInfo[3] = view.bids; BYTE bCardData[3][20] = own(view.hand);
            bool bUserTrustee[3] = table.autoplay; {history}"))
        .in_header("CMD_S_StatusScore", "GS_WK_SCORE").size(128)
        .scene("playing", 101, &format!("WORD wLandUser = view.landlord; WORD wBombTime = doubling;
            LONG lBaseScore = table.cell_score; BYTE bLandScore = view.bid;
            WORD wLastOutUser = last_player; WORD wCurrentUser = view.turn;
            BYTE bBackCard[3] = view.bottom; BYTE bCardData[3][20] = own(view.hand);
            BYTE bCardCount[3] = view.counts; BYTE bTurnCardCount = count(to_beat);
            BYTE bTurnCardData[20] = to_beat; bool bUserTrustee[3] = table.autoplay; {history}"))
        .in_header("CMD_S_StatusPlay", "GS_WK_PLAYING").size(152);
    shared(packets)
}
