//! The wire of the installed 网狐 6.6 client. `docs/stock-clients.md` describes it.

mod following;
mod sending;
#[cfg(test)]
mod tests;

use super::{ForbiddenMove, Gomoku, Opening, Point, Rule};
use crate::game::wire::{ClientFacts, Wire, WireOf};
use crate::game::{RulesOf, Terms};
use crate::wire::{LaidOut, Layout, LayoutOf};
use crate::{Chair, Error, List, Result, wire_struct};

wire_struct! {
    /// One of the move list.
    struct Stone {
        point: Point,
        colour: u8,
    }

    /// Stones taken back. With none, it frees the board of a client whose stone was refused.
    struct Undone {
        asker: Chair,
        next: Chair,
        count: u8,
        clocks_ms: [u32; 2],
    }
}

type Stones = List<Stone, 225>;

/// Black is 1 and white is 2.
fn colour_code(index: usize) -> u8 {
    1 + (index % 2) as u8
}

/// The client resigns when its own clock runs out. This much more is for the network.
const BACKSTOP_MS: u32 = 10_000;

pub(super) const WIRE: WireOf<Gomoku> = Wire {
    name: "classic",
    form: &LaidOut(layout),
    client: ClientFacts {
        default_rules: r#"{"rule": "freestyle", "opening": "third_stone", "game_seconds": 600,
            "turn_seconds": 600, "max_undos": 5, "max_draw_offers": 3, "scoring": "rating"}"#,
        check,
        backstop_ms: Some(BACKSTOP_MS),
        plays_own_autoplay: true,
        moves_first: true,
        ..ClientFacts::PLAIN
    },
};

/// With no turn shorter than the game's clock, a timeout always ends the game. So the server
/// never places a stone for a player, which their client would not show.
fn check(rules: &RulesOf<Gomoku>, _: &Terms) -> Result<()> {
    let (game, table) = (&rules.game, &rules.table);
    let (key, cause) = if matches!(game.opening, Opening::Swap | Opening::Swap2) {
        ("opening", r#""opening" must be "third_stone" or "none""#)
    } else if game.rule == Rule::Renju && game.forbidden_move == ForbiddenMove::Refuse {
        ("rule", r#""rule": "renju" needs "forbidden_move": "lose""#)
    } else if game.variant().forbidden_move.allows_pass() {
        ("allow_pass", r#""allow_pass" must be false"#)
    } else if !(1..=3600).contains(&game.game_seconds) {
        ("game_seconds", r#""game_seconds" must be from 1 to 3600"#)
    } else if table.turn_seconds < game.game_seconds {
        ("turn_seconds", r#""turn_seconds" must be at least "game_seconds""#)
    } else {
        return Ok(());
    };
    Err(Error::bad_rule(
        "not_on_wire",
        key,
        format!("{cause}; this wire's client can follow nothing else"),
    ))
}

/// The layout of the `classic` wire, for an amended game to start from.
#[rustfmt::skip]
pub fn layout() -> LayoutOf<Gomoku> {
    // The client acts only on the swap.
    let flags = "BYTE cbRestrict = 1; BYTE cbTradeUser = may_swap; BYTE cbDoubleChess = 1";
    // Rounded down, so that a client never shows time that its player does not have.
    let clocks = "WORD wLeftClock[2] = clocks_ms / 1000";
    sending::hooks(Layout::aligned())
        .fresh_view(following::fresh_view)
        .follows_for_all(|view| view.turn)
        .event("start", 100, "Started", &format!("WORD wGameClock = rules.game_seconds;
            WORD wBlackUser = black; {flags}"))
        .in_header("CMD_S_GameStart", "SUB_S_GAME_START").size(8).opens_round()
        .event("stone", 101, "Placed", &format!("BYTE cbXPos = point.x; BYTE cbYPos = point.y;
            WORD wPlaceUser = chair; WORD wCurrentUser = next; {clocks}"))
        .in_header("CMD_S_PlaceChess", "SUB_S_PLACE_CHESS").size(10)
        .derived(&["clocks_ms"]).follow(following::take_stone)
        .message::<()>("undo_asked", 102, "")
        .in_header("", "SUB_S_REGRET_REQ").follow(following::take_undo_request)
        .message::<u8>("undo_refused", 103, "BYTE cbFaileReason = value")
        .in_header("CMD_S_RegretFaile", "SUB_S_REGRET_FAILE")
        .message::<Undone>("undone", 104, &format!("WORD wRegretUser = asker;
            WORD wCurrentUser = next; WORD wRegretCount = count; {clocks}"))
        .in_header("CMD_S_RegretResult", "SUB_S_REGRET_RESULT").size(10)
        .derived(&["next", "clocks_ms"]).follow(following::take_undo)
        .message::<()>("draw_offered", 105, "")
        .in_header("", "SUB_S_PEACE_REQ").follow(following::take_draw_offer)
        .message::<()>("draw_declined", 106, "")
        .in_header("", "SUB_S_PEACE_ANSWER")
        .message::<()>("swapped", 107, "")
        .in_header("", "SUB_S_BLACK_TRADE").follow(following::take_swap)
        .result("end", 108, "WORD wWinUser = view.winner; LONG lUserScore[2] = scores")
        .in_header("CMD_S_GameEnd", "SUB_S_GAME_END").size(12).follow(following::take_end)
        .structure("tagChessManual", "BYTE cbXPos = point.x; BYTE cbYPos = point.y;
            BYTE cbColor = colour")
        .message::<Stones>("moves", 109, "tagChessManual ChessManual[..225] = value")
        .in_header("", "SUB_S_CHESS_MANUAL").follow(following::take_moves)

        .request("stone", 1, "Place", "BYTE cbXPos = point.x; BYTE cbYPos = point.y")
        .in_header("CMD_C_PlaceChess", "SUB_C_PLACE_CHESS")
        .request("ask_undo", 2, "AskUndo", "").in_header("", "SUB_C_REGRET_REQ")
        .request("answer_undo", 3, "AnswerUndo", "BYTE cbApprove = agree")
        .in_header("CMD_C_RegretAnswer", "SUB_C_REGRET_ANSWER")
        .request("offer_draw", 4, "OfferDraw", "").in_header("", "SUB_C_PEACE_REQ")
        .request("answer_draw", 5, "AnswerDraw", "BYTE cbApprove = agree")
        .in_header("CMD_C_PeaceAnswer", "SUB_C_PEACE_ANSWER")
        .request("resign", 6, "Resign", "").in_header("", "SUB_C_GIVEUP_REQ")
        .request("swap", 7, "Swap", "").in_header("", "SUB_C_TRADE_REQ")

        .scene("free", 0, "WORD wBlackUser = next_black")
        .in_header("CMD_S_StatusFree", "")
        .scene("playing", 100, &format!("WORD wGameClock = rules.game_seconds;
            WORD wBlackUser = view.black; WORD wCurrentUser = view.turn; {flags}; {clocks};
            WORD cbBegStatus[2] = view.offers"))
        .in_header("CMD_S_StatusPlay", "").size(18)
        .derived(&["clocks_ms", "view.offers"]).follow(following::take_scene)
}
