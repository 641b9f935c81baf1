//! Which of the classic messages say what has happened.

use super::{Stone, Stones, Undone, colour_code};
use crate::ChairSet;
use crate::codec::{Ending, Notice};
use crate::game::wire::Request;
use crate::games::gomoku::{Action, Event, Finish, Gomoku, Offer, Opening, View, opponent};
use crate::wire::{LayoutOf, SenderOf};

type Sender<'a> = SenderOf<'a, Gomoku>;

const UNDO_TOO_MANY: u8 = 1;
const UNDO_DECLINED: u8 = 2;

pub(super) fn hooks(layout: LayoutOf<Gomoku>) -> LayoutOf<Gomoku> {
    let may_swap =
        |view: &View| view.variant.opening == Opening::ThirdStone && view.settled_at == 0;
    layout
        .value("may_swap", move |at| may_swap(at.view()))
        .value("clocks_ms", |at| at.view().clocks_at(at.seen.round_ms()))
        .value("next_black", |at| at.seen.carry().opener())
        .personal(&["seat"])
        .on_event(on_event)
        .on_notice(on_notice)
        .on_refusal(on_refusal)
        .on_scene(on_scene)
}

fn on_event(event: &Event, out: &mut Sender<'_>) {
    let mut event = *event;
    match event {
        // The last stone names its mover as the next.
        Event::Placed { chair, ref mut next, .. } => *next = next.or(Some(chair)),
        Event::Offered { chair, offer } => {
            let asked = if offer == Offer::Undo { "undo_asked" } else { "draw_offered" };
            out.only_to(ChairSet::only(opponent(chair))).send(asked, &());
        }
        Event::Declined { chair, offer } => {
            decline(offer, out.only_to(ChairSet::only(chair)));
            // A robot knows only what it is sent, and would answer again for ever. The stock
            // client adds an empty list to its own, and shows nothing.
            out.only_to(ChairSet::only(opponent(chair))).send("moves", &Stones::new());
        }
        Event::Undone { chair, count, clocks_ms, .. } => {
            out.send("undone", &Undone { asker: chair, next: chair, count, clocks_ms });
        }
        Event::ColoursChosen { swapped: true, .. } => out.send("swapped", &()),
        _ => {}
    }
    out.event(&event);
}

fn decline(offer: Offer, out: &mut Sender<'_>) {
    match offer {
        Offer::Undo => out.send("undo_refused", &UNDO_DECLINED),
        _ => out.send("draw_declined", &()),
    }
}

fn on_notice(notice: &Notice, out: &mut Sender<'_>) {
    if let Notice::Settled { ending, .. } = *notice
        && (ending != Ending::Finished || out.view().finish == Finish::Left)
    {
        out.show(View { winner: None, ..*out.view() });
    }
    out.notice(notice);
}

/// The client has no message for a refusal, so it gets the one that frees its board or button.
fn on_refusal(request: &Request<Action>, out: &mut Sender<'_>) {
    let view = *out.view();
    let (Request::Move(action), Some(me), Some(next), true) =
        (request, view.seat, view.turn, out.seen.table().playing)
    else {
        return;
    };
    let open = view.offers[me];
    match action {
        Action::Place { .. } | Action::Swap | Action::AnswerUndo { agree: true } => {
            // Naming the receiver would free an undo button that must still wait.
            let asker = if open == Offer::Undo { opponent(me) } else { me };
            let clocks_ms = view.clocks_at(out.seen.round_ms());
            out.send("undone", &Undone { asker, next, count: 0, clocks_ms });
        }
        Action::AskUndo if open == Offer::Undo => {}
        Action::AskUndo if view.undos_left[me] == 0 => out.send("undo_refused", &UNDO_TOO_MANY),
        Action::AskUndo => decline(Offer::Undo, out),
        Action::OfferDraw if open != Offer::Draw => decline(Offer::Draw, out),
        _ => {}
    }
}

fn on_scene(out: &mut Sender<'_>) {
    if !out.seen.table().playing {
        return out.scene("free");
    }
    let stones = out.view().moves.iter().enumerate();
    let stones: Stones =
        stones.map(|(index, &point)| Stone { point, colour: colour_code(index) }).collect();
    if !stones.is_empty() {
        out.send("moves", &stones);
    }
    out.scene("playing");
}
