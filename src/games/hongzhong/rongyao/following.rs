//! What a robot works out for itself, because the stock server leaves it unsaid.

use super::sending::Win;
use super::{ROBBED_KONG, Weave, Weaves, offer_of};
use crate::cards::Tile;
use crate::codec::{Ending, Notice, ScoreKind, SeatScore};
use crate::game::wire::Scene;
use crate::games::hongzhong::{
    Event, Finish, Hongzhong, Meld, MeldKind, Offer, Phase, SEATS, Showdown, Tiles, View, WILD,
};
use crate::wire::{HeardOf, LayoutOf};
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result};

type Heard<'a> = HeardOf<'a, Hongzhong>;

#[rustfmt::skip]
pub(super) fn hooks(layout: LayoutOf<Hongzhong>) -> LayoutOf<Hongzhong> {
    layout
        .fresh_view(|rules| View { horses: rules.game.horses, ..View::default() })
        .follows_for_all(awaited)
        .for_message("deal").opens_round().derived(&["wall.head", "wall.taken"]).follow(take_deal)
        .for_message("draw").follow(take_draw)
        .for_message("offer").follow(take_offer)
        .for_message("meld").derived(&["actions"]).follow(take_meld)
        .for_message("end").derived(&["kong_scores", "win.giver", "win.horses"]).follow(take_end)
        .for_scene("playing")
        .derived(&["wall.head", "wall.taken", "hints.waits", "hints.discards", "action_tile"])
        .follow(take_scene)
}

fn awaited(view: &View) -> Option<Chair> {
    match view.phase {
        Phase::Discarding => view.turn,
        _ => view.seat.filter(|_| view.offer != Offer::default()),
    }
}

fn offer(heard: &Heard<'_>) -> Result<Offer> {
    heard.get("actions").map(offer_of)
}

fn round(scene: &mut Scene<View>) -> Result<&mut View> {
    scene.round.as_mut().ok_or_else(|| Error::state("a game message came before any scene or deal"))
}

fn take_deal(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (hand, view) = (heard.get::<Tiles>("hand")?, round(scene)?);
    if !(view.players - ChairSet::first(SEATS)).is_empty() {
        return Err(Error::malformed(format!("there are no chairs {:?}", view.players)));
    }
    view.seat = Some(heard.me.chair).filter(|_| !hand.is_empty());
    scene.table.players = view.players;
    scene.apply_event(&Event::Dealt { banker: heard.get("banker")?, hand, offer: offer(heard)? })
}

fn take_draw(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (chair, tile, view) = (heard.get("chair")?, heard.get("tile")?, round(scene)?);
    // Nothing else tells a spectator that they have lost sight of the hand.
    if heard.me.lookon && view.seat == Some(chair) && tile == Tile::HIDDEN {
        (view.seat, view.hand) = (None, Tiles::default());
    }
    let is_replacement = heard.get("is_replacement")?;
    scene.apply_event(&Event::Drew { chair, tile, offer: offer(heard)?, is_replacement })
}

/// In a seat's own turn, the message only repeats its offer with another tile.
fn take_offer(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    if round(scene)?.is_own_turn() {
        return Ok(());
    }
    scene.apply_event(&Event::Offered { tile: heard.get("tile")?, offer: offer(heard)? })
}

/// The three kongs have one code.
fn take_meld(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (chair, tile, view) = (heard.get::<Chair>("chair")?, heard.get("tile")?, round(scene)?);
    let has_pung = view.seats.get(chair.index()).is_some_and(|seat| seat.meld_of(tile).is_some());
    let kind = match heard.get("kind")? {
        MeldKind::Pung => MeldKind::Pung,
        _ if view.phase == Phase::Claiming => MeldKind::ClaimedKong,
        _ if has_pung => MeldKind::AddedKong,
        _ => MeldKind::ConcealedKong,
    };
    scene.apply_event(&Event::Melded { chair, tile, kind, from: heard.get("from")? })
}

fn take_end(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (shown, scores) = (heard.view()?.showdown, heard.get::<[i64; MAX_CHAIRS]>("scores")?);
    let is_void = shown.hands.iter().all(|hand| hand.is_empty());
    let is_cut_short = shown.reserve.is_empty();
    if let Some(view) = scene.round.filter(|_| !is_void) {
        let showdown = if is_cut_short { shown } else { whole(shown, &view, &heard.get("win")?)? };
        scene.apply_event(&Event::Ended { showdown, tallies: view.tallies })?;
    }
    let ending = match is_cut_short {
        _ if is_void => Ending::Voided,
        true if scores == [0; MAX_CHAIRS] => Ending::Dismissed,
        _ => Ending::Finished,
    };
    // Of the kinds of result, only a flight changes what a client knows.
    let line_of = |chair: Chair| {
        let score = scores[chair];
        let kind = if is_cut_short && score < 0 { ScoreKind::Flee } else { ScoreKind::Void };
        SeatScore { chair, kind, score, revenue: 0 }
    };
    let seats = scene.table.players.iter().map(line_of).collect();
    scene.apply_notice(&Notice::Settled { ending, house: 0, seats });
    Ok(())
}

/// The showdown of a round that was played to its end.
fn whole(mut shown: Showdown, view: &View, win: &Win) -> Result<Showdown> {
    if shown.reserve.len() != usize::from(view.reserve()) {
        return Err(Error::malformed(format!("the reserve has {} tiles", view.reserve())));
    }
    (shown.finish, shown.kong_cells) = (Finish::WallEmpty, view.kong_cells());
    shown.winner = ChairSet::first(SEATS).iter().find(|&chair| win.actions[chair] != 0);
    if let Some(winner) = shown.winner {
        let is_robbed = win.flags[winner] & ROBBED_KONG != 0;
        shown.finish = if is_robbed { Finish::RobbedKong } else { Finish::OwnDraw };
        shown.turn_horses(view.horses, shown.tile == WILD || shown.hands[winner].contains(&WILD));
    }
    Ok(shown)
}

/// A scene always shows a seat that must discard.
fn take_scene(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (weaves, view) = (heard.get::<Weaves>("melds")?, round(scene)?);
    let meld_of = |&Weave { tile, kind, from, .. }: &Weave| Meld {
        tile,
        kind,
        from,
        counts: kind != MeldKind::Pung,
    };
    for (seat, weaves) in view.seats.iter_mut().zip(&weaves) {
        seat.melds = weaves.iter().map(meld_of).collect();
    }
    view.players = ChairSet::first(SEATS).iter().filter(|&it| view.seats[it].count > 0).collect();
    view.seat = Some(heard.me.chair).filter(|_| !view.hand.is_empty());
    (view.phase, view.offer) = (Phase::Discarding, offer(heard)?);
    scene.table.players = view.players;
    Ok(())
}
