//! The `rongyao` wire: the Lua client of 荣耀's 湖南跑得快, kind 601.

use crate::messages::{Action, Event, View};
use crate::round::Paodekuai;
use crate::{ALL_SEATS, Cards};
use tablesink::codec::Notice;
use tablesink::game::wire::{ClientFacts, Request, Scene, Wire, WireOf};
use tablesink::game::{RoomKind, RulesOf, Terms, View as _};
use tablesink::wire::{HeardOf, LaidOut, Layout, LayoutOf, SenderOf};
use tablesink::{Chair, Error, Result, wire_struct};

type Sender<'a> = SenderOf<'a, Paodekuai>;

wire_struct! {
    /// A play that is only to be drawn.
    struct Shown {
        chair: Chair,
        cards: Cards,
    }
}

pub const RONGYAO: WireOf<Paodekuai> = Wire {
    name: "rongyao",
    form: &LaidOut(layout),
    // The client shows no move until it is told, so the server may move for it at any time.
    client: ClientFacts {
        default_rules: r#"{"turn_seconds": 30, "bot_delay_ms": 1500}"#,
        check,
        backstop_ms: Some(10_000),
        plays_own_autoplay: true,
        ..ClientFacts::PLAIN
    },
};

fn check(rules: &RulesOf<Paodekuai>, _: &Terms) -> Result<()> {
    if rules.table.turn_seconds == 30 {
        return Ok(());
    }
    let cause = "\"turn_seconds\" must be 30; this wire's client can follow no other";
    Err(Error::bad_rule("not_on_wire", "turn_seconds", cause))
}

#[rustfmt::skip]
fn layout() -> LayoutOf<Paodekuai> {
    let autoplay = "bool bAutoStatus[3] = table.autoplay";
    let history = "LONGLONG lTurnScore[3] = table.tallies.last_score;
        LONGLONG lCollectScore[3] = table.tallies.total_score";
    Layout::packed()
        .event("deal", 101, "Dealt", "WORD wBankerUser = opener; WORD wCurrentUser = turn;
            BYTE cbCardData[16] = hand")
        .in_header("CMD_S_GameStart", "SUB_S_GAME_START").size(20).opens_round()
        .event("play", 102, "Played", "BYTE bCardCount = count(cards); WORD wCurrentUser = next;
            WORD wOutCardUser = chair; BYTE bCardData[..16] = cards")
        .in_header("CMD_S_OutCard", "SUB_S_OUT_CARD").size(21)
        .event("pass", 103, "Passed", "BYTE bNewTurn = trick_over; WORD wPassUser = chair;
            WORD wCurrentUser = next")
        .in_header("CMD_S_PassCard", "SUB_S_PASS_CARD").size(5)
        .result("end", 104, "LONGLONG lGameTax = sum(revenues); LONGLONG lGameScore[3] = scores;
            BYTE bCardCount[3] = count(view.leftovers); BYTE bCardData[48] = joined(view.leftovers)")
        .in_header("CMD_S_GameEnd", "SUB_S_GAME_END").size(83).follow(take_end)
        .autoplay("autoplay", 109, "WORD wChairID = chair; bool bTrusee = on")
        .in_header("CMD_S_UserAutomatism", "SUB_S_AUTOMATISM").size(3)

        // The client takes any chair past its three as nobody. So these draw a move and give the
        // turn to no one, or give the turn and draw no move. Robots skip them.
        .message::<Shown>("shown_play", 102, "BYTE bCardCount = count(cards);
            WORD wCurrentUser == 65534; WORD wOutCardUser = chair; BYTE bCardData[..16] = cards")
        .message::<Chair>("shown_pass", 103, "BYTE bNewTurn = 0; WORD wPassUser = value;
            WORD wCurrentUser == 65534")
        .message::<Chair>("prompt", 103, "BYTE bNewTurn = 0; WORD wPassUser == 65534;
            WORD wCurrentUser = value")

        .request("play", 2, "Play", "BYTE bCardCount = count(cards); BYTE bCardData[..16] = cards")
        .in_header("CMD_C_OutCard", "SUB_C_OUT_CART")
        .request("pass", 3, "Pass", "")
        .in_header("", "SUB_C_PASS_CARD")
        .autoplay_request("autoplay", 4, "bool bAutomatism = on")
        .in_header("CMD_C_Automatism", "SUB_C_AUTOMATISM")

        .scene("free", 0, &format!("LONGLONG lBaseScore = table.cell_score; {history}; {autoplay}"))
        .in_header("CMD_S_StatusFree", "GAME_SCENE_FREE").size(59)
        .scene("playing", 100, &format!("LONGLONG lBaseScore = table.cell_score;
            WORD wBankerUser = view.opener; WORD wLastOutUser = view.last_player;
            WORD wCurrentUser = view.turn; BYTE bCardData[16] = view.hand;
            BYTE bCardCount[3] = view.counts; BYTE bBombCount[3] = view.bombs;
            BYTE bTurnCardCount = count(view.to_beat); BYTE bTurnCardData[16] = view.to_beat;
            LONGLONG lAllTurnScore[3] = table.tallies.total_score;
            LONGLONG lLastTurnScore[3] = table.tallies.last_score;
            {autoplay}; WORD wRoomType = genre; {history}"))
        .in_header("CMD_S_StatusPlay", "GAME_SCENE_PLAY").size(154)

        .value("genre", |at| if at.seen.terms().kind == RoomKind::Gold { 1u16 } else { 2 })
        .personal(&["seat", "hand"])
        .follows_for_all(|view| view.turn)
        .on_event(on_event)
        .on_refusal(on_refusal)
        .on_scene(on_scene)
}

fn on_event(event: &Event, out: &mut Sender<'_>) {
    // Each turn would bring up the client's buttons, which only a press takes down.
    let is_played_out = out.seen.is_played_out();
    match *event {
        Event::Played { chair, cards, .. } if is_played_out => {
            out.send("shown_play", &Shown { chair, cards });
        }
        Event::Passed { chair, .. } if is_played_out => out.send("shown_pass", &chair),
        Event::Dealt { seat: Some(chair), turn: Some(_), .. } => {
            out.event(event);
            // A result makes the client forget its flag, and without one it counts no timeouts.
            let on = out.seen.table().autoplay.contains(chair);
            out.notice(&Notice::Autoplay { chair, on });
        }
        _ => out.event(event),
    }
}

/// The client hides its buttons when it sends, and its hint for triples in a row can be no play.
/// A scene would bring them back too, but is read by the game status of the client's last hello.
fn on_refusal(request: &Request<Action>, out: &mut Sender<'_>) {
    let (view, table) = (*out.view(), out.seen.table());
    let is_waiting = matches!(request, Request::Move(_)) && table.playing && view.is_due();
    if let Some(me) = view.seat.filter(|&me| is_waiting && !table.autoplay.contains(me)) {
        out.send("prompt", &me);
    }
}

/// A phone that is back from the background draws the scene over its old table, so every seat's
/// place is drawn again or cleared. The scene then sets the hands and counts.
fn on_scene(out: &mut Sender<'_>) {
    let View { turn, last_player, on_table, passed, .. } = *out.view();
    let Some(turn) = turn.filter(|_| out.seen.table().playing) else { return out.scene("free") };
    for chair in ALL_SEATS.iter().filter(|&chair| Some(chair) != last_player) {
        if passed.contains(chair) {
            out.send("shown_pass", &chair);
        } else if !on_table[chair].is_empty() {
            out.send("shown_play", &Shown { chair, cards: on_table[chair] });
        }
    }
    out.scene("playing");
    out.send("prompt", &turn);
}

/// The result does not say who won, or who let them out. Robots need neither.
fn take_end(heard: &HeardOf<'_, Paodekuai>, scene: &mut Scene<View>) -> Result<()> {
    let leftovers = heard.view()?.leftovers;
    if let Some(view) = &mut scene.round {
        view.record(&Event::Ended { winner: None, liable: None, leftovers });
    }
    heard.apply(scene)
}
