//! What the stock server says beyond the game's own events and view.

use super::{
    OWN_DRAW, PLAIN_WIN, ROBBED_KONG, WIN, Weave, Weaves, action_of, as_in_scene, bits_of,
};
use crate::cards::{Tile, TileSet};
use crate::codec::{Ending, Notice};
use crate::game::wire::Request;
use crate::games::hongzhong::carry::LISTED_ROUNDS;
use crate::games::hongzhong::{
    ALL_TILES, Action, Event, Finish, Hongzhong, KINDS, Meld, MeldKind, Offer, Phase, SEATS, Tally,
    Tiles, View, WILD,
};
use crate::majiang::MAX_HAND;
use crate::wire::{LayoutOf, MomentOf, SenderOf};
use crate::{Chair, List, Viewer, wire_struct};

type Sender<'a> = SenderOf<'a, Hongzhong>;

const SIDE_TILES: u8 = ALL_TILES / SEATS as u8;

wire_struct! {
    /// The discards that would leave a hand waiting, each with its waits and their unseen copies.
    pub(super) struct Hints {
        discards: Tiles,
        waits: [List<Tile, 28>; MAX_HAND],
        unseen: [[u8; 28]; MAX_HAND],
    }

    /// What a private room's closing screen shows.
    pub(super) struct RoomTotals {
        rounds: u8,
        tallies: [Tally; SEATS],
        totals: [i64; SEATS],
        by_round: [[i64; LISTED_ROUNDS]; SEATS],
    }

    /// The wall as four sides: the one being drawn from, and what each has lost at either end.
    struct Sides {
        head: u8,
        taken: [[u8; 2]; SEATS],
    }

    /// A win, by chair.
    pub(super) struct Win {
        giver: Option<Chair>,
        pub(super) actions: [u8; SEATS],
        pub(super) flags: [u32; SEATS],
        horses: [u8; SEATS],
    }
}

pub(super) fn values(layout: LayoutOf<Hongzhong>) -> LayoutOf<Hongzhong> {
    let in_points = |cell_score: i64| move |cells: i8| cell_score * i64::from(cells);
    layout
        .value("actions", actions)
        .value("action_tile", |at| action_tile(at.view()))
        .value("hints", |at| hints(at.view()))
        .value("melds", |at| weaves(at.view()))
        .value("wall", |at| sides(at.view()))
        .value("win", |at| win(at.view()))
        .value("kong_scores", move |at| {
            at.view().showdown.kong_cells.map(in_points(at.seen.table().cell_score))
        })
        .personal(&["seat", "hand", "drawn", "offer", "actions", "action_tile", "hints"])
}

pub(super) fn hooks(layout: LayoutOf<Hongzhong>) -> LayoutOf<Hongzhong> {
    layout
        .on_event(on_event)
        .on_notice(on_notice)
        .on_scene(on_scene)
        .on_renewal(on_renewal)
        .on_refusal(on_refusal)
}

fn actions(at: &MomentOf<'_, Hongzhong>) -> u8 {
    match at.event() {
        // A result hides no buttons, so a win that a bot takes would leave them up.
        Some(_) if at.seen.is_played_out() => 0,
        Some(
            &(Event::Dealt { offer, .. }
            | Event::Drew { offer, .. }
            | Event::Offered { offer, .. }),
        ) => bits_of(offer),
        _ => bits_of(at.view().offer),
    }
}

/// The tile that the client's buttons act on. Its kong button fails on no tile, and would take four
/// 红中 for a kong.
fn action_tile(view: &View) -> Tile {
    let Some(seat) = view.seat.filter(|_| view.phase == Phase::Discarding) else {
        return view.open;
    };
    let kongs = view.kongs(seat, &view.own());
    kongs.max_by_key(|&tile| tile == view.drawn).unwrap_or(view.drawn)
}

/// Out of its turn a hand has its own waits, under no discard. That is where a client that reads a
/// scene looks for them.
fn hints(view: &View) -> Hints {
    let (hand, mut hints) = (view.tiles(), Hints::default());
    let mut add = |(discard, waits): (Tile, TileSet)| {
        let (row, unseen) = (hints.discards.len(), view.unseen());
        hints.discards.push(discard);
        hints.waits[row] = waits.iter().collect();
        for (copies, tile) in hints.unseen[row].iter_mut().zip(waits.iter()) {
            *copies = unseen[usize::from(tile.0)];
        }
    };
    if hand.len() % 3 == 2 {
        hand.waiting_discards(KINDS, Some(WILD)).filter(|it| it.0 != WILD).for_each(add);
    } else if let Some(waits) = Some(hand.waits(KINDS, Some(WILD))).filter(|it| !it.is_empty()) {
        add((Tile::HIDDEN, waits));
    }
    hints
}

fn weaves(view: &View) -> Weaves {
    let weave_of = |Meld { tile, kind, from, .. }| {
        let tiles = (0..kind.size()).map(|_| tile).collect();
        Weave { action: action_of(kind), tile, kind, from, tiles }
    };
    view.seats.map(|seat| seat.melds.iter().copied().map(as_in_scene).map(weave_of).collect())
}

fn sides(view: &View) -> Sides {
    let melds = view.seats.iter().flat_map(|seat| &seat.melds);
    let from_far_end = melds.filter(|meld| meld.counts).count() as u8;
    let from_front = ALL_TILES - view.wall - from_far_end;
    let mut taken = [0, 1, 2, 3]
        .map(|side: u8| [from_front.saturating_sub(side * SIDE_TILES).min(SIDE_TILES), 0]);
    taken[SEATS - 1][1] = from_far_end;
    Sides { head: from_front / SIDE_TILES, taken }
}

fn win(view: &View) -> Win {
    let mut win = Win::default();
    if let Some(winner) = view.showdown.winner {
        let way = if view.showdown.finish == Finish::RobbedKong { ROBBED_KONG } else { OWN_DRAW };
        (win.giver, win.actions[winner], win.flags[winner]) = (view.turn, WIN, PLAIN_WIN | way);
        win.horses[winner] = view.showdown.horses;
    }
    win
}

fn on_event(event: &Event, out: &mut Sender<'_>) {
    let Viewer::Seat(me) = out.seen.viewer else { return out.event(event) };
    // The client forgets its hints at its own discard, but not at a round's end or a bot's kong.
    match *event {
        Event::Dealt { .. } => send_hints(true, out),
        Event::Drew { chair, is_replacement, .. } if chair == me => send_hints(is_replacement, out),
        Event::Melded { chair, kind: MeldKind::Pung, .. } if chair == me => send_hints(false, out),
        _ => {}
    }
    out.event(event);
    if let Event::Dealt { offer, .. } | Event::Drew { offer, tile: WILD, .. } = *event
        && offer.kong
    {
        out.event(&Event::Offered { tile: action_tile(out.view()), offer });
    }
}

fn send_hints(even_if_none: bool, out: &mut Sender<'_>) {
    let hints = if out.view().is_own_turn() { hints(out.view()) } else { Hints::default() };
    if even_if_none || !hints.discards.is_empty() {
        out.send("waits", &hints);
    }
}

/// The client passes when it declines a win or a kong in its own turn, and forgets its hints.
fn on_refusal(request: &Request<Action>, out: &mut Sender<'_>) {
    if *request == Request::Move(Action::Pass) {
        send_hints(false, out);
    }
}

fn on_notice(notice: &Notice, out: &mut Sender<'_>) {
    if matches!(notice, Notice::Settled { ending, .. } if *ending != Ending::Leaver) {
        send_totals(out);
    }
    out.notice(notice);
}

/// A room may close at any time, and its closing screen fails without this message.
fn send_totals(out: &mut Sender<'_>) {
    if out.seen.terms().private.is_none() {
        return;
    }
    let mut room = RoomTotals::default();
    if let Some(totals) = &out.seen.carry().totals {
        (room.rounds, room.tallies) = (totals.rounds.len() as u8, totals.tallies);
        room.totals = totals.scores;
        for (chair, scores) in room.by_round.iter_mut().enumerate() {
            scores.iter_mut().zip(&totals.rounds).for_each(|(score, round)| *score = round[chair]);
        }
    }
    out.send("totals", &room);
}

/// A tile that lies open follows the scene as its own message. From a scene, the client would
/// never put it on the discarder's pile.
fn on_scene(out: &mut Sender<'_>) {
    send_totals(out);
    if !out.seen.table().playing {
        return out.scene("free");
    }
    let now = *out.view();
    let Some((before, opening)) = before_open_tile(now) else { return out.scene("playing") };
    out.show(before);
    out.scene("playing");
    out.show(now);
    out.event(&opening);
    if now.offer != Offer::default() {
        out.event(&Event::Offered { tile: now.open, offer: now.offer });
    }
}

/// The client's result needs nothing that a renewal would mend.
fn on_renewal(out: &mut Sender<'_>) {
    if out.view().phase != Phase::Over {
        on_scene(out);
    }
}

/// The view before the discard or the added kong that lies open, and the event of that.
fn before_open_tile(mut view: View) -> Option<(View, Event)> {
    let (chair, tile) = (view.turn.filter(|_| view.phase == Phase::Claiming)?, view.open);
    let opening = if view.is_kong_open() {
        let meld = view.seats[chair].meld_mut(tile)?;
        meld.kind = MeldKind::Pung;
        Event::Melded { chair, tile, kind: MeldKind::AddedKong, from: meld.from }
    } else {
        view.seats[chair].discards.pop();
        Event::Discarded { chair, tile }
    };
    view.seats[chair].count += 1;
    if view.seat == Some(chair) {
        view.hand = view.tiles().with(tile).iter().collect();
    }
    let (phase, open, offer) = (Phase::Discarding, Tile::HIDDEN, Offer::default());
    Some((View { phase, open, offer, ..view }, opening))
}
