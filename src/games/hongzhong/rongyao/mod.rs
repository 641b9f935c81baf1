//! The `rongyao` wire: the Lua client of 荣耀's 红中麻将. `docs/stock-clients.md` describes it.

mod following;
mod sending;

use super::{Action, Hongzhong, Meld, MeldKind, Offer, Phase, Rules, SEATS, Seat, View};
use crate::cards::Tile;
use crate::game::wire::{ClientFacts, Wire, WireOf};
use crate::game::{RulesOf, Terms};
use crate::wire::{LaidOut, Layout, LayoutOf};
use crate::{Chair, Error, List, Result, check_range, wire_struct};
use sending::{Hints, RoomTotals};
use serde_json::{Map, Value};

/// The bits of an action.
const PUNG: u8 = 0x08;
const KONG: u8 = 0x10;
const WIN: u8 = 0x40;

/// The flags of a win.
const PLAIN_WIN: u32 = 1;
const ROBBED_KONG: u32 = 0x0200_0000;
const OWN_DRAW: u32 = 0x0800_0000;

fn bits_of(offer: Offer) -> u8 {
    (PUNG * u8::from(offer.pung)) | (KONG * u8::from(offer.kong)) | (WIN * u8::from(offer.win))
}

fn offer_of(bits: u8) -> Offer {
    Offer { pung: bits & PUNG != 0, kong: bits & KONG != 0, win: bits & WIN != 0 }
}

wire_struct! {
    /// A meld in a scene.
    struct Weave {
        action: u8,
        tile: Tile,
        kind: MeldKind,
        from: Chair,
        tiles: List<Tile, 4>,
    }
}

type Weaves = [List<Weave, 4>; SEATS];

fn action_of(kind: MeldKind) -> u8 {
    if kind == MeldKind::Pung { PUNG } else { KONG }
}

/// A meld as a scene tells it. The client draws an added kong like a claimed one, but from a scene
/// it would keep only one of its tiles for the result.
pub(super) fn as_in_scene(meld: Meld) -> Meld {
    let kind = if meld.kind == MeldKind::AddedKong { MeldKind::ClaimedKong } else { meld.kind };
    Meld { kind, ..meld }
}

pub(super) const WIRE: WireOf<Hongzhong> = Wire {
    name: "rongyao",
    form: &LaidOut(layout),
    client: ClientFacts {
        default_rules: r#"{"turn_seconds": 20, "claim_seconds": 10, "bot_delay_ms": 1000}"#,
        custom_rules,
        check,
        told_once: |rules| clocks(rules).to_vec(),
        backstop_ms: Some(10_000),
        waits_in_private_rooms: true,
        // It follows the server's moves for its seat, but takes a touched tile away at once.
        is_stranded_by: |action| matches!(action, Action::Discard { .. }),
        is_renewable: true,
        deal_ms: 3500,
        is_just_dealt: |view| {
            let is_bare = |seat: &Seat| seat.melds.is_empty() && seat.discards.is_empty();
            view.phase == Phase::Discarding && view.seats.iter().all(is_bare)
        },
        ..ClientFacts::<View, Rules>::PLAIN
    },
};

/// The client's clocks, each with the rule that sets it. At a table that waits they all show 0.
fn clocks(rules: &RulesOf<Hongzhong>) -> [(&'static str, u32); 3] {
    let shown = |seconds| if rules.table.waits() { 0 } else { seconds };
    [
        ("turn_seconds", rules.table.turn_seconds),
        ("claim_seconds", shown(rules.game.claim_seconds)),
        ("ready_seconds", shown(rules.game.ready_seconds)),
    ]
}

/// The second byte, the number of players, is not read: the stock server writes no scores with
/// fewer than four, except in a private room, whose creator chooses.
fn custom_rules(bytes: &[u8]) -> Result<Map<String, Value>> {
    let &[horses, _, turn, claim, ready, ..] = bytes else {
        return Err(Error::rules(format!("there are {} bytes, and 5 are needed", bytes.len())));
    };
    let fields = [
        ("horses", horses, 1..=6),
        ("turn_seconds", turn, 5..=60),
        ("claim_seconds", claim, 5..=60),
        ("ready_seconds", ready, 5..=60),
    ];
    let set = fields.into_iter().filter(|&(_, value, _)| value != 0);
    set.map(|(key, value, range)| {
        check_range(key, value, range).map(|_| (key.into(), value.into()))
    })
    .collect()
}

fn check(rules: &RulesOf<Hongzhong>, _: &Terms) -> Result<()> {
    let mut running = clocks(rules).into_iter().filter(|&(_, seconds)| seconds != 0);
    running.try_for_each(|(key, seconds)| check_range(key, seconds, 5..=60))
}

/// The layout of the `rongyao` wire, for an amended game to start from.
///
/// It has no requests 5 and 6, by which any player of the stock server can change a tile or set
/// the wall.
#[rustfmt::skip]
pub fn layout() -> LayoutOf<Hongzhong> {
    let clocks = "BYTE cbTimeOutCard = rules.turn_seconds;
        BYTE cbTimeOperateCard = rules.claim_seconds; BYTE cbTimeStartGame = rules.ready_seconds";
    let history = "LONGLONG lTurnScore[4] = table.tallies.last_score;
        LONGLONG lCollectScore[4] = table.tallies.total_score";
    let wall = "WORD wHeapHead = wall.head; WORD wHeapTail = 3";
    let packets = sending::values(Layout::packed())
        .structure("tagCustomRule", "BYTE cbMaCount; BYTE cbPlayerCount; BYTE cbTimeOutCard;
            BYTE cbTimeOperateCard; BYTE cbTimeStartGame")
        .structure("tagWeaveItem", "BYTE cbWeaveKind = action; BYTE cbCenterCard = tile;
            BYTE cbParam = kind; WORD wProvideUser = from; BYTE cbCardData[4] = tiles")
        // The client asks its frame who plays. Robots cannot, and read that from a field that only
        // games with flowers use. Nobody is shown the dice.
        .event("deal", 100, "Dealt", &format!("WORD wBankerUser = banker;
            WORD wReplaceUser = view.players; WORD wSiceCount = 0x0101; {wall};
            BYTE cbMagicIndex = 31; BYTE cbHeapCardInfo[4][2] = wall.taken;
            BYTE cbUserAction = actions; BYTE cbCardData[14] = hand; BYTE cbOutCardCount = 0;
            BYTE cbOutCardData[14][28] = 0"))
        .in_header("CMD_S_GameStart", "SUB_S_GAME_START").size(427)
        .event("discard", 101, "Discarded", "WORD wOutCardUser = chair; BYTE cbOutCardData = tile;
            bool bSysOut = 0")
        .in_header("CMD_S_OutCard", "SUB_S_OUT_CARD").size(4)
        .event("draw", 102, "Drew", "BYTE cbCardData = tile; BYTE cbActionMask = actions;
            WORD wCurrentUser = chair; WORD wSendCardUser = chair; WORD wReplaceUser = 0;
            bool bTail = is_replacement")
        .in_header("CMD_S_SendCard", "SUB_S_SEND_CARD").size(9)
        .event("offer", 103, "Offered", "BYTE cbActionMask = actions; BYTE cbActionCard = tile")
        .in_header("CMD_S_OperateNotify", "SUB_S_OPERATE_NOTIFY").size(2)
        // Its actions have it written for each viewer, so that a claimer's waits can go before it.
        .event("meld", 104, "Melded", "WORD wOperateUser = chair; BYTE cbActionMask = actions;
            WORD wProvideUser = from;
            BYTE cbOperateCode = kind {pung: 8, added_kong: 16, claimed_kong: 16, concealed_kong: 16};
            BYTE cbOperateCard[3] = tile")
        .in_header("CMD_S_OperateResult", "SUB_S_OPERATE_RESULT").size(9)
        .autoplay("autoplay", 106, "bool bTrustee = on; WORD wChairID = chair")
        .in_header("CMD_S_Trustee", "SUB_S_TRUSTEE").size(3)
        .result("end", 108, "int lCellScore = 0; LONGLONG lGameScore[4] = scores;
            LONGLONG lRevenue[4] = revenues; LONGLONG lGangScore[4] = kong_scores;
            WORD wProvideUser = win.giver; BYTE cbProvideCard = view.showdown.tile;
            BYTE cbSendCardData = 0; DWORD dwChiHuKind[4] = win.actions;
            DWORD dwChiHuRight[4][1] = win.flags; WORD wLeftUser = 0xFFFF; WORD wLianZhuang = 0;
            BYTE cbCardCount[4] = count(view.showdown.hands);
            BYTE cbHandCardData[4][14] = view.showdown.hands; BYTE cbMaCount[4] = win.horses;
            BYTE cbMaData[7] = view.showdown.reserve")
        .in_header("CMD_S_GameConclude", "SUB_S_GAME_CONCLUDE").size(211)
        .message::<Hints>("waits", 110, "BYTE cbOutCardCount = count(discards);
            BYTE cbOutCardData[14] = discards; BYTE cbHuCardCount[14] = count(waits);
            BYTE cbHuCardData[14][28] = waits; BYTE cbHuCardRemainingCount[14][28] = unseen")
        .in_header("CMD_S_Hu_Data", "SUB_S_HU_CARD").size(813)
        .message::<RoomTotals>("totals", 111, "int nCount = rounds; BYTE cbHuCount[4] = tallies.wins;
            BYTE cbMaCount[4] = tallies.hits; BYTE cbAnGang[4] = tallies.concealed_kongs;
            BYTE cbMingGang[4] = tallies.open_kongs; LONGLONG lAllScore[4] = totals;
            LONGLONG lDetailScore[4][32] = by_round")
        .in_header("CMD_S_RECORD", "SUB_S_RECORD").size(1076)

        .request("discard", 1, "Discard", "BYTE cbCardData = tile")
        .in_header("CMD_C_OutCard", "SUB_C_OUT_CARD")
        .request("pass", 2, "Pass", "BYTE cbOperateCode == 0; BYTE cbOperateCard[3] = 0")
        .in_header("CMD_C_OperateCard", "SUB_C_OPERATE_CARD")
        .request("pung", 2, "Pung", "BYTE cbOperateCode == 8; BYTE cbOperateCard[3] = tile")
        .in_header("CMD_C_OperateCard", "SUB_C_OPERATE_CARD")
        .request("kong", 2, "Kong", "BYTE cbOperateCode == 16; BYTE cbOperateCard[3] = tile")
        .in_header("CMD_C_OperateCard", "SUB_C_OPERATE_CARD")
        .request("win", 2, "Win", "BYTE cbOperateCode == 64; BYTE cbOperateCard[3] = 0")
        .in_header("CMD_C_OperateCard", "SUB_C_OPERATE_CARD")
        .autoplay_request("autoplay", 4, "bool bTrustee = on")
        .in_header("CMD_C_Trustee", "SUB_C_TRUSTEE")

        .scene("free", 0, &format!("int lCellScore = table.cell_score; {clocks}; {history};
            BYTE cbPlayerCount = room.chairs; BYTE cbMaCount = rules.horses"))
        .in_header("CMD_S_StatusFree", "GAME_SCENE_FREE").size(73)
        .scene("playing", 100, &format!("{clocks}; LONGLONG lCellScore = table.cell_score;
            WORD wBankerUser = view.banker; WORD wCurrentUser = view.turn; BYTE cbMagicIndex = 31;
            BYTE cbPlayerCount = room.chairs; BYTE cbMaCount = view.horses;
            BYTE cbActionCard = action_tile; BYTE cbActionMask = actions;
            BYTE cbLeftCardCount = view.wall; bool bTrustee[4] = table.autoplay; bool bTing[4] = 0;
            WORD wOutCardUser = 0xFFFF; BYTE cbOutCardData = 0;
            BYTE cbDiscardCount[4] = count(view.seats.discards);
            BYTE cbDiscardCard[4][60] = view.seats.discards; BYTE cbCardCount[4] = view.seats.count;
            BYTE cbCardData[14] = view.hand; BYTE cbSendCardData = view.drawn;
            BYTE cbWeaveItemCount[4] = count(melds); tagWeaveItem WeaveItemArray[4][4] = melds;
            {wall}; BYTE cbHeapCardInfo[4][2] = wall.taken;
            BYTE cbHuCardCount[14] = count(hints.waits); BYTE cbHuCardData[14][28] = hints.waits;
            BYTE cbOutCardCount = count(hints.discards); BYTE cbOutCardDataEx[14] = hints.discards;
            {history}"))
        .in_header("CMD_S_StatusPlay", "GAME_SCENE_PLAY").size(940);
    following::hooks(sending::hooks(packets))
}
