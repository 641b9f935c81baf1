//! What a stock server says beyond the game's own events and view.

use crate::cards::Card;
use crate::codec::{Ending, Notice};
use crate::games::doudizhu::{Action, BID_PASS, Cards, Doudizhu, Event, Sweep, View, next_seat};
use crate::wire::{LayoutOf, MomentOf, SenderOf};
use crate::{Chair, Result};

pub(super) const HEARS_CLOSING_BID: &str = "hears_closing_bid";
pub(super) const BAD_BID_IS_PASS: &str = "bad_bid_is_pass";

pub(super) fn hooks(layout: LayoutOf<Doudizhu>) -> LayoutOf<Doudizhu> {
    let bombs = |view: &View| view.bombs.iter().sum::<u8>();
    layout
        .value("bombs", move |at| bombs(at.view()))
        .value("doubling", move |at| 1u16 << bombs(at.view()).min(15))
        .value("last_player", |at| last_player(at.view()))
        .value("to_beat", |at| to_beat(at.view()))
        .personal(&["seat", "hand"])
        .on_event(on_event)
        .on_notice(on_notice)
        .on_scene(on_scene)
        .on_renewal(on_renewal)
        .for_request("bid")
        .read_as(read_bid)
        .sent_as(
            |action| if action == Action::Decline { Action::Bid { bid: BID_PASS } } else { action },
        )
}

/// The landlord, until someone has played.
fn last_player(view: &View) -> Chair {
    view.last_player.or(view.landlord).unwrap_or_default()
}

fn to_beat(view: &View) -> Cards {
    view.to_beat.map(|_| view.on_table[last_player(view)]).unwrap_or_default()
}

fn read_bid(action: Action, at: &MomentOf<'_, Doudizhu>) -> Result<Action> {
    let is_bad = |bid| at.is_on(BAD_BID_IS_PASS) && !at.view().open_bids().contains(&bid);
    Ok(match action {
        Action::Bid { bid } if bid == BID_PASS || is_bad(bid) => Action::Decline,
        _ => action,
    })
}

fn on_event(event: &Event, out: &mut SenderOf<'_, Doudizhu>) {
    match event {
        Event::BidMade { next: None, .. } if !out.is_on(HEARS_CLOSING_BID) => return,
        Event::Landlord { .. } => out.enter("playing"),
        _ => {}
    }
    out.event(event);
}

fn on_notice(notice: &Notice, out: &mut SenderOf<'_, Doudizhu>) {
    // A round that did not finish shows its cards, and no stake.
    if let Notice::Settled { ending: Ending::Dismissed | Ending::Voided, .. } = notice {
        out.show(View { bid: 0, bombs: [0; 3], sweep: Sweep::None, ..*out.view() });
    }
    out.notice(notice);
}

fn on_scene(out: &mut SenderOf<'_, Doudizhu>) {
    // Not by the phase, since a renewal may show a round that is over.
    out.scene(match (out.seen.table().playing, out.view().bottom[0]) {
        (false, _) => "free",
        (true, Card::HIDDEN) => "bidding",
        (true, _) => "playing",
    });
}

fn on_renewal(out: &mut SenderOf<'_, Doudizhu>) {
    let mut view = *out.view();
    let last_play = take_back_play(&mut view);
    out.show(view);
    on_scene(out);
    last_play.inspect(|play| out.event(play));
}

/// Goes back to before the last play where the Lua client needs that as a message, and gives its
/// event. From a scene it cannot empty a hand, and finds its answers to a play only in its own
/// turn, so that after one pass its Play button would stay locked.
fn take_back_play(view: &mut View) -> Option<Event> {
    let (chair, me) = (view.last_player?, view.seat?);
    let is_before_pass = view.turn == Some(next_seat(chair)) && chair == next_seat(me);
    if view.counts[chair] > 0 && !is_before_pass {
        return None;
    }
    let cards = view.on_table[chair];
    if chair == me {
        view.hand = cards;
    }
    view.counts[chair] += cards.len() as u8;
    let (next, play) = (view.turn.take(), view.to_beat.take().unwrap_or_default());
    Some(Event::Played { chair, cards, play, next })
}
