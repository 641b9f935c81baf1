//! The wire of the installed 网狐 6.6 client. `docs/stock-clients.md` describes it.

mod following;
mod messages;
mod requests;
#[cfg(test)]
mod tests;

use super::{
    Action, Carry, Event, Finish, ForbiddenMove, Gomoku, Offer, Opening, Point, Rule, Rules, View,
    opponent,
};
use crate::codec::{Ending, Notice, User};
use crate::game::wire::{
    ClientFacts, Packets, Request, RobotSide, STATUS_FREE, Scene, SeenOf, ServerSide, Wire, WireOf,
};
use crate::game::{RulesOf, Terms};
use crate::{Chair, ChairSet, Error, Result};
use messages::{Message, Snapshot, UNDO_DECLINED, UNDO_TOO_MANY, seconds};

/// The client resigns when its own clock runs out. This much more is for the network.
const BACKSTOP_MS: u32 = 10_000;

pub(super) const WIRE: WireOf<Gomoku> = Wire {
    name: "classic",
    server: &Classic,
    robot: &Classic,
    client: ClientFacts {
        default_rules: r#"{"rule": "freestyle", "opening": "third_stone", "game_seconds": 600,
            "turn_seconds": 600, "max_undos": 5, "max_draw_offers": 3, "scoring": "rating"}"#,
        check,
        score_limit: i32::MAX as i64,
        cell_score_limit: i32::MAX as i64,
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

struct Classic;

impl ServerSide<View, Rules, Carry> for Classic {
    fn read_request(
        &self,
        _: Chair,
        sub: u16,
        data: &[u8],
        _: &SeenOf<'_, Gomoku>,
    ) -> Result<Request<Action>> {
        requests::read(sub, data).map(Request::Move)
    }

    fn write_event(&self, event: &Event, seen: &SeenOf<'_, Gomoku>, out: &mut Packets) {
        match *event {
            Event::Started { black } => {
                let may_swap = seen.rules().game.opening == Opening::ThirdStone;
                let clock = seconds(seen.rules().game.variant().game_ms);
                Message::Start { clock, black, may_swap }.write(out);
            }
            Event::Placed { chair, point, next, clocks_ms, .. } => {
                let (next, clocks) = (next.unwrap_or(chair), clocks_ms.map(seconds));
                Message::Stone { point, chair, next, clocks }.write(out);
            }
            Event::Offered { chair, offer } => {
                let asked =
                    if offer == Offer::Undo { Message::UndoAsked } else { Message::DrawOffered };
                asked.write(out.only_to(ChairSet::only(opponent(chair))));
            }
            Event::Declined { chair, offer } => {
                declined(offer).write(out.only_to(ChairSet::only(chair)));
                // A robot knows only what it is sent, and would answer again for ever. The stock
                // client adds an empty list to its own, and shows nothing.
                messages::write_moves(&[], out.only_to(ChairSet::only(opponent(chair))));
            }
            Event::Undone { chair, count, clocks_ms, .. } => {
                let (count, clocks) = (count.into(), clocks_ms.map(seconds));
                Message::Undone { asker: chair, next: chair, count, clocks }.write(out);
            }
            Event::ColoursChosen { swapped: true, .. } => Message::Swapped.write(out),
            // The first two belong to openings that `check` refuses. The end waits for its scores.
            Event::ColoursChosen { .. } | Event::Deferred | Event::Ended { .. } => {}
        }
    }

    fn write_notice(&self, notice: &Notice, seen: &SeenOf<'_, Gomoku>, out: &mut Packets) {
        let Notice::Settled { ending, ref seats, .. } = *notice else { return };
        let is_played_out = |view: &View| ending == Ending::Finished && view.finish != Finish::Left;
        let winner = seen.view().filter(is_played_out).and_then(|view| view.winner);
        let mut scores = [0; 2];
        for seat in seats {
            scores[seat.chair] = i32::try_from(seat.score).expect("a score is within the limit");
        }
        Message::End { winner, scores }.write(out);
    }

    /// The client has no message for a refusal, so it gets the one that frees its board or button.
    fn write_refusal(
        &self,
        _: u16,
        request: &Request<Action>,
        seen: &SeenOf<'_, Gomoku>,
        out: &mut Packets,
    ) {
        let Some(view) = seen.view().filter(|_| seen.table().playing) else { return };
        let (Request::Move(action), Some(me), Some(next)) = (request, view.seat, view.turn) else {
            return;
        };
        let open = view.offers[me];
        let message = match action {
            Action::Place { .. } | Action::Swap | Action::AnswerUndo { agree: true } => {
                // Naming the receiver would free an undo button that must still wait.
                let asker = if open == Offer::Undo { opponent(me) } else { me };
                let clocks = view.clocks_at(seen.round_ms()).map(seconds);
                Message::Undone { asker, next, count: 0, clocks }
            }
            Action::AskUndo if open == Offer::Undo => return,
            Action::AskUndo if view.undos_left[me] == 0 => {
                Message::UndoRefused { reason: UNDO_TOO_MANY }
            }
            Action::AskUndo => declined(Offer::Undo),
            Action::OfferDraw if open != Offer::Draw => declined(Offer::Draw),
            _ => return,
        };
        message.write(out);
    }

    fn write_scene(&self, seen: &SeenOf<'_, Gomoku>, out: &mut Packets) {
        let Some(view) = seen.view().filter(|_| seen.table().playing) else {
            out.scene(STATUS_FREE, 2).put(&seen.carry().opener());
            return;
        };
        let moves: &[Point] = &view.moves;
        if !moves.is_empty() {
            messages::write_moves(moves, out);
        }
        let snapshot = Snapshot {
            clock: seconds(view.variant.game_ms),
            black: view.black,
            turn: view.turn,
            may_swap: view.variant.opening == Opening::ThirdStone && view.settled_at == 0,
            clocks: view.clocks_at(seen.round_ms()).map(seconds),
            offers: view.offers,
        };
        snapshot.write(out);
    }
}

impl RobotSide<View, Rules> for Classic {
    fn write_request(&self, _: Chair, request: &Request<Action>, out: &mut Packets) -> Result<()> {
        requests::write(request, out)
    }

    fn read_message(
        &self,
        rules: &RulesOf<Gomoku>,
        me: User,
        sub: u16,
        data: &[u8],
        scene: &mut Scene<View>,
    ) -> Result<()> {
        following::take_message(rules.game.variant(), me, sub, data, scene)
    }

    fn read_scene(
        &self,
        rules: &RulesOf<Gomoku>,
        me: User,
        game_status: u8,
        data: &[u8],
        scene: &mut Scene<View>,
    ) -> Result<()> {
        following::take_scene(rules.game.variant(), me, game_status, data, scene)
    }
}

fn declined(offer: Offer) -> Message {
    match offer {
        Offer::Undo => Message::UndoRefused { reason: UNDO_DECLINED },
        _ => Message::DrawDeclined,
    }
}
