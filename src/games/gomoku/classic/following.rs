//! The client's side: a view, rebuilt from what a classic server says.
//!
//! A seat is never told of its own requests, or how many it has left, so its view lists none.

use super::messages::{MOVES, Message, Snapshot, read_moves};
use crate::codec::{Ending, Notice, Reader, ScoreKind, SeatScore, User};
use crate::game::View as _;
use crate::game::wire::{STATUS_FREE, STATUS_PLAYING, Scene};
use crate::games::gomoku::{
    BOTH_SEATS, Event, Finish, Offer, Opening, Phase, Variant, View, opponent,
};
use crate::{Chair, ChairSet, Error, Result};

/// Stones on the board when white may swap.
const SWAP_AT: u8 = 3;

pub(super) fn take_message(
    variant: Variant,
    me: User,
    sub: u16,
    data: &[u8],
    scene: &mut Scene<View>,
) -> Result<()> {
    let other = opponent(me.chair);
    if sub == MOVES {
        let moves = read_moves(data)?;
        match &mut scene.round {
            Some(view) if moves.is_empty() => view.offers[other] = Offer::None,
            // They wait for the scene that follows.
            round => *round = Some(View { moves, ..View::default() }),
        }
        return Ok(());
    }
    let before = scene.round.unwrap_or_default();
    let event = match Message::read(sub, data)? {
        Message::Start { clock, black, may_swap } => {
            let opening = if may_swap { Opening::ThirdStone } else { Opening::None };
            let view = new_view(Variant { opening, ..variant }, me, clock);
            scene.round = Some(view);
            Event::Started { black }
        }
        Message::Stone { point, chair, next, clocks } => {
            let (colour, next) = (before.next_colour(), (next != chair).then_some(next));
            Event::Placed { chair, point, colour, next, clocks_ms: clocks.map(ms), at_ms: 0 }
        }
        Message::UndoAsked => Event::Offered { chair: other, offer: Offer::Undo },
        Message::DrawOffered => Event::Offered { chair: other, offer: Offer::Draw },
        // They mend what the stock client does before it is told. A view does no such thing.
        Message::Undone { count: 0, .. } | Message::UndoRefused { .. } | Message::DrawDeclined => {
            return Ok(());
        }
        Message::Undone { asker, count, clocks, .. } => {
            let count = u8::try_from(count).unwrap_or(u8::MAX);
            Event::Undone { chair: asker, count, clocks_ms: clocks.map(ms), at_ms: 0 }
        }
        Message::Swapped => {
            Event::ColoursChosen { swapped: true, clocks_ms: before.clocks_ms, at_ms: 0 }
        }
        Message::End { winner, scores } => return take_end(winner, scores, scene),
    };
    scene.apply_event(&event)?;
    follow_turn(scene);
    Ok(())
}

pub(super) fn take_scene(
    variant: Variant,
    me: User,
    game_status: u8,
    data: &[u8],
    scene: &mut Scene<View>,
) -> Result<()> {
    let listed = scene.round.take().filter(|view| view.phase == Phase::Starting);
    if game_status == STATUS_FREE {
        (scene.table.playing, scene.table.awaited) = (false, ChairSet::EMPTY);
        return seat(Reader::exactly(data, 2, "this scene")?.take()?).map(drop);
    } else if game_status != STATUS_PLAYING {
        return Err(Error::malformed(format!("unknown game status {game_status}")));
    }
    let Snapshot { clock, black, turn, may_swap, clocks, mut offers } = Snapshot::read(data)?;
    let moves = listed.unwrap_or_default().moves;
    let is_choosing = may_swap && moves.len() == usize::from(SWAP_AT);
    let has_swapped = !may_swap && variant.opening == Opening::ThirdStone;
    // Not every answer is heard, so only what this seat must answer is kept.
    for asker in BOTH_SEATS.iter().filter(|&asker| me.lookon || asker == me.chair) {
        offers[asker] = Offer::None;
    }
    scene.round = Some(View {
        phase: if is_choosing { Phase::Choosing } else { Phase::Playing },
        black: seat(black)?,
        turn: turn.map(seat).transpose()?,
        settled_at: if has_swapped { SWAP_AT } else { 0 },
        clocks_ms: clocks.map(ms),
        offers,
        moves,
        ..new_view(variant, me, clock)
    });
    follow_turn(scene);
    Ok(())
}

fn new_view(variant: Variant, me: User, clock: u16) -> View {
    let (seat, game_ms) = ((!me.lookon).then_some(me.chair), ms(clock));
    let variant = Variant { game_ms, ..variant };
    View { seat, variant, clocks_ms: [game_ms; 2], ..View::default() }
}

/// Fills in what this wire leaves unsaid of a game in play.
fn follow_turn(scene: &mut Scene<View>) {
    let table = &mut scene.table;
    table.awaited = scene.round.and_then(|view| view.turn).map_or(ChairSet::EMPTY, ChairSet::only);
    (table.players, table.left, table.playing) = (BOTH_SEATS, ChairSet::EMPTY, true);
}

/// The message names no cause. A loss on time reads as a resignation, and a dismissal as a draw.
fn take_end(winner: Option<Chair>, scores: [i32; 2], scene: &mut Scene<View>) -> Result<()> {
    let scores = scores.map(i64::from);
    let is_flight = winner.is_none() && scores[0] + scores[1] < 0;
    if let Some(view) = scene.round.as_mut().filter(|view| view.phase != Phase::Over) {
        let finish = match (view.turn, winner) {
            (None, None) => Finish::FullBoard,
            (None, Some(winner)) if winner == view.owner(view.next_colour()) => Finish::Forbidden,
            (None, Some(_)) => Finish::Five,
            (Some(_), Some(_)) => Finish::Resigned,
            (Some(_), None) if is_flight => Finish::Left,
            (Some(_), None) => Finish::Agreed,
        };
        let stayer = BOTH_SEATS.iter().find(|&chair| is_flight && scores[chair] >= 0);
        view.apply(&Event::Ended { finish, winner: winner.or(stayer) })?;
    }
    let line_of = |chair: Chair| {
        let kind = if is_flight && scores[chair] < 0 { ScoreKind::Flee } else { ScoreKind::Void };
        SeatScore { chair, kind, score: scores[chair], revenue: 0 }
    };
    let seats = BOTH_SEATS.iter().map(line_of).collect();
    scene.apply_notice(&Notice::Settled { ending: Ending::Finished, house: 0, seats });
    Ok(())
}

fn ms(seconds: u16) -> u32 {
    u32::from(seconds) * 1000
}

fn seat(chair: Chair) -> Result<Chair> {
    match BOTH_SEATS.contains(chair) {
        true => Ok(chair),
        false => Err(Error::malformed(format!("五子棋 has no chair {chair}"))),
    }
}
