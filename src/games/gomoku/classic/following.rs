//! What a robot works out for itself, because a classic server leaves it unsaid.
//!
//! A seat is never told of its own requests, or how many it has left, so its view lists none.

use super::{Stone, Stones, Undone, colour_code};
use crate::codec::{Ending, Notice, ScoreKind, SeatScore};
use crate::game::wire::Scene;
use crate::game::{RulesOf, View as _};
use crate::games::gomoku::{
    BOTH_SEATS, Event, Finish, Gomoku, Offer, Opening, Phase, View, opponent,
};
use crate::wire::HeardOf;
use crate::{Chair, Error, List, MAX_CHAIRS, Result};

type Heard<'a> = HeardOf<'a, Gomoku>;

/// Stones on the board when white may swap.
const SWAP_AT: u8 = 3;

pub(super) fn fresh_view(rules: &RulesOf<Gomoku>) -> View {
    let variant = rules.game.variant();
    View { variant, clocks_ms: [variant.game_ms; 2], ..View::default() }
}

pub(super) fn take_stone(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let mut event = heard.event()?;
    if let Event::Placed { chair, colour, next, .. } = &mut event {
        *colour = scene.round.unwrap_or_default().next_colour();
        *next = next.filter(|next| next != chair);
    }
    scene.apply_event(&event)
}

pub(super) fn take_undo_request(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    scene.apply_event(&Event::Offered { chair: opponent(heard.me.chair), offer: Offer::Undo })
}

pub(super) fn take_draw_offer(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    scene.apply_event(&Event::Offered { chair: opponent(heard.me.chair), offer: Offer::Draw })
}

pub(super) fn take_undo(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    match heard.get("value")? {
        // It mends what the stock client does before it is told. A view does no such thing.
        Undone { count: 0, .. } => Ok(()),
        Undone { asker, count, clocks_ms, .. } => {
            scene.apply_event(&Event::Undone { chair: asker, count, clocks_ms, at_ms: 0 })
        }
    }
}

pub(super) fn take_swap(_: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let clocks_ms = scene.round.unwrap_or_default().clocks_ms;
    scene.apply_event(&Event::ColoursChosen { swapped: true, clocks_ms, at_ms: 0 })
}

pub(super) fn take_moves(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let mut moves = List::new();
    for (index, stone @ Stone { point, colour }) in
        heard.get::<Stones>("value")?.into_iter().enumerate()
    {
        if !point.is_on_board() || moves.contains(&point) || colour != colour_code(index) {
            return Err(Error::malformed(format!("stone {} cannot be {stone:?}", index + 1)));
        }
        moves.push(point);
    }
    match &mut scene.round {
        Some(view) if moves.is_empty() => view.offers[opponent(heard.me.chair)] = Offer::None,
        // They wait for the scene that follows.
        round => *round = Some(View { moves, ..View::default() }),
    }
    Ok(())
}

pub(super) fn take_scene(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (mut view, me, may_swap) = (heard.view()?, heard.me, heard.get("may_swap")?);
    let listed = heard.before.filter(|view| view.phase == Phase::Starting);
    view.moves = listed.map(|view| view.moves).unwrap_or_default();
    view.turn.into_iter().chain([view.black]).try_for_each(check_seat)?;
    let is_choosing = may_swap && view.moves.len() == usize::from(SWAP_AT);
    view.phase = if is_choosing { Phase::Choosing } else { Phase::Playing };
    let has_swapped = !may_swap && view.variant.opening == Opening::ThirdStone;
    view.settled_at = if has_swapped { SWAP_AT } else { 0 };
    view.clocks_ms = heard.get("clocks_ms")?;
    // Not every answer is heard, so only what this seat must answer is kept.
    for asker in BOTH_SEATS.iter().filter(|&asker| me.lookon || asker == me.chair) {
        view.offers[asker] = Offer::None;
    }
    scene.round = Some(view);
    Ok(())
}

/// The message names no cause. A loss on time reads as a resignation, and a dismissal as a draw.
pub(super) fn take_end(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (winner, scores) = (heard.view()?.winner, heard.get::<[i64; MAX_CHAIRS]>("scores")?);
    let is_flight = winner.is_none() && scores[0].saturating_add(scores[1]) < 0;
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

fn check_seat(chair: Chair) -> Result<()> {
    match BOTH_SEATS.contains(chair) {
        true => Ok(()),
        false => Err(Error::malformed(format!("五子棋 has no chair {chair}"))),
    }
}
