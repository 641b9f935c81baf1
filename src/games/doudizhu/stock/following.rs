//! What a robot works out for itself, because a stock server leaves it unsaid.

use crate::cards::Card;
use crate::codec::{Ending, Notice, ScoreKind, SeatScore};
use crate::game::View as _;
use crate::game::wire::Scene;
use crate::games::doudizhu::view::add_cards;
use crate::games::doudizhu::{
    ALL_SEATS, BID_PASS, Cards, DEALT_CARDS, Doudizhu, Event, MAX_CARDS, Phase, Play, Ranks, SEATS,
    Sweep, View, next_seat, sort_cards,
};
use crate::wire::{HeardOf, LayoutOf};
use crate::{Chair, Error, MAX_CHAIRS, Result};

type Heard<'a> = HeardOf<'a, Doudizhu>;

#[rustfmt::skip]
pub(super) fn hooks(layout: LayoutOf<Doudizhu>) -> LayoutOf<Doudizhu> {
    layout
        .fresh_view(|rules| View { variant: rules.game.variant(), ..View::default() })
        .follows_for_all(|view| view.turn)
        .for_message("deal").opens_round().at_most("hand", DEALT_CARDS).follow(take_deal)
        .for_message("bid").derived(&["highest"])
        .for_message("landlord").follow(take_landlord)
        .for_message("play").follow(take_play)
        .for_message("pass").derived(&["next", "trick_over"]).follow(take_pass)
        .for_message("end").derived(&["bombs"]).follow(take_end)
        .for_scene("bidding").at_most("view.hand", DEALT_CARDS).derived(&["view.bid"])
        .follow(take_auction)
        .for_scene("playing").derived(&["bombs", "doubling"]).follow(take_card_play)
}

fn take_deal(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    scene.apply_event(&dealt(heard, heard.get("first_bidder")?, &heard.get::<Cards>("hand")?)?)
}

fn take_landlord(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (chair, bid) = (heard.get("chair")?, heard.get("bid")?);
    if let Some(closing_bid) = scene.round.and_then(|view| unsent_bid(&view, chair, bid)) {
        scene.apply_event(&closing_bid)?;
    }
    heard.apply(scene)
}

fn take_play(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (cards, play) = play_of(heard, heard.get("cards")?)?;
    scene.apply_event(&Event::Played {
        chair: heard.get("chair")?,
        cards,
        play,
        next: heard.get("next")?,
    })
}

fn take_pass(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let chair = seat(heard.get("chair")?)?;
    scene.apply_event(&scene.round.unwrap_or_default().passed_event(chair))
}

/// The bid that closed the auction, if a seat still seems to be bidding.
fn unsent_bid(view: &View, landlord: Chair, highest: u8) -> Option<Event> {
    let chair = view.turn?;
    let bid = if chair == landlord { highest } else { BID_PASS };
    Some(Event::BidMade { chair, bid, highest, next: None })
}

fn take_end(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let (end, scores) = (heard.view()?, heard.get::<[i64; MAX_CHAIRS]>("scores")?);
    let mut leftovers = [Cards::default(); SEATS];
    for (hand, shown) in
        leftovers.iter_mut().zip(end.leftovers).filter(|_| heard.has("view.leftovers"))
    {
        *hand = cards_of(&shown, shown.len())?;
    }
    // A seat that was overruled may be shown no hands, and then goes by its own counts.
    let shown_counts = leftovers.map(|hand| hand.len() as u8);
    let (shows_hands, has_scores) = (shown_counts != [0; SEATS], scores != [0; MAX_CHAIRS]);
    let is_void = !shows_hands && !has_scores;
    let counts = scene.round.filter(|_| !shows_hands).map_or(shown_counts, |view| view.counts);
    let winner = ALL_SEATS.iter().find(|&chair| counts[chair] == 0 && !is_void);
    if let Some(view) = scene.round.as_mut().filter(|_| !is_void) {
        let sweep = match winner.zip(view.landlord) {
            // An end that names no bid names no sweep either.
            Some((winner, landlord)) if end.bid == 0 && end.sweep == Sweep::None => {
                view.sweep_by(winner, landlord)
            }
            _ => end.sweep,
        };
        view.apply(&Event::Ended { winner, sweep, leftovers })?;
    }
    let ending = match winner {
        _ if is_void => Ending::Voided,
        None if !has_scores => Ending::Dismissed,
        _ => Ending::Finished,
    };
    // Of the kinds of result, only a flight changes what a client knows.
    let line_of = |chair: Chair| {
        let score = scores[chair];
        let kind = if winner.is_none() && score < 0 { ScoreKind::Flee } else { ScoreKind::Void };
        SeatScore { chair, kind, score, revenue: 0 }
    };
    let seats = ALL_SEATS.iter().map(line_of).collect();
    scene.apply_notice(&Notice::Settled { ending, house: 0, seats });
    Ok(())
}

/// Plays the auction again, which also checks it.
fn take_auction(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let shown = heard.view()?;
    let turn = seat_in(shown.turn)?;
    let others = [next_seat(turn), next_seat(next_seat(turn))];
    let spoken = others.into_iter().filter(|&chair| shown.bids[chair] != 0);
    let view = scene.round.insert(View { variant: shown.variant, ..View::default() });
    view.apply(&dealt(heard, spoken.clone().next().unwrap_or(turn), &shown.hand)?)?;
    spoken.into_iter().try_for_each(|chair| {
        let (bid, next) = (shown.bids[chair], Some(next_seat(chair)));
        view.apply(&Event::BidMade { chair, bid, highest: shown.bid, next })
    })
}

/// A scene has no history, so the view gets only as much of it as follows from the present.
fn take_card_play(heard: &Heard<'_>, scene: &mut Scene<View>) -> Result<()> {
    let shown @ View { variant, counts, bid, bottom, .. } = heard.view()?;
    let (landlord, last_player) = (seat_in(shown.landlord)?, seat(heard.get("last_player")?)?);
    let dealt_to = |chair: Chair| if chair == landlord { MAX_CARDS } else { DEALT_CARDS } as u8;
    if ALL_SEATS.iter().any(|chair| !(1..=dealt_to(chair)).contains(&counts[chair])) {
        return Err(Error::malformed(format!("hands cannot hold {counts:?} cards")));
    }
    cards_of(&bottom, bottom.len())?;
    let (own_seat, hand) = own_hand(heard, &shown.hand, |seat| counts[seat].into())?;
    let turn = seat_in(shown.turn)?;
    let mut view = View {
        seat: own_seat,
        phase: Phase::Playing,
        variant,
        turn: Some(turn),
        bid,
        landlord: Some(landlord),
        bottom,
        hand,
        counts,
        last_player: (counts[landlord] < dealt_to(landlord)).then_some(last_player),
        ..View::default()
    };
    // Whose they were does not change the stake.
    view.bombs[landlord] =
        heard.get::<u8>("bombs")?.max(heard.get::<u16>("doubling")?.max(1).ilog2() as u8);
    view.update_multiplier();
    let to_beat: Cards = heard.get("to_beat")?;
    if !to_beat.is_empty() {
        let (cards, play) = play_of(heard, to_beat)?;
        (view.to_beat, view.on_table[last_player]) = (Some(play), cards);
        view.played[last_player] = cards;
        view.passed.set(next_seat(last_player), turn != next_seat(last_player));
    }
    for chair in ALL_SEATS.iter() {
        let known = view.played[chair].len();
        let has_earlier = usize::from(dealt_to(chair) - counts[chair]) > known;
        // Earlier plays cannot be counted. Two is the fewest that promises no sweep.
        view.play_counts[chair] = u8::from(known > 0) + 2 * u8::from(has_earlier);
    }
    if own_seat == Some(landlord) {
        let played = &mut view.played[landlord];
        for card in bottom {
            if !hand.contains(&card) && !played.contains(&card) && played.len() < MAX_CARDS {
                add_cards(played, &[card]);
            }
        }
    }
    scene.round = Some(view);
    Ok(())
}

fn seat_in(chair: Option<Chair>) -> Result<Chair> {
    seat(chair.ok_or_else(|| Error::malformed("the scene lacks a chair"))?)
}

fn seat(chair: Chair) -> Result<Chair> {
    let no_seat = || Error::malformed(format!("there is no chair {chair}"));
    Some(chair).filter(|&chair| ALL_SEATS.contains(chair)).ok_or_else(no_seat)
}

fn dealt(heard: &Heard<'_>, first_bidder: Chair, hand: &[Card]) -> Result<Event> {
    let (seat, hand) = own_hand(heard, hand, |_| DEALT_CARDS)?;
    Ok(Event::Dealt { first_bidder, seat, hand })
}

/// A hand that is face down is a spectator's, who then has no seat.
fn own_hand(
    heard: &Heard<'_>,
    hand: &[Card],
    count_of: impl Fn(Chair) -> usize,
) -> Result<(Option<Chair>, Cards)> {
    let seat = Some(heard.me.chair).filter(|_| !hand.is_empty());
    Ok((seat, cards_of(hand, seat.map_or(0, count_of))?))
}

fn play_of(heard: &Heard<'_>, cards: Cards) -> Result<(Cards, Play)> {
    let cards = cards_of(&cards, cards.len())?;
    let play = heard.rules.game.kickers.classify(Ranks::from_cards(&cards));
    Ok((cards, play.ok_or_else(|| Error::malformed("these cards are not a play"))?))
}

/// The first `count` slots, sorted. They must be different cards.
fn cards_of(slots: &[Card], count: usize) -> Result<Cards> {
    let slots = slots
        .get(..count)
        .ok_or_else(|| Error::malformed(format!("there are not {count} cards")))?;
    for (index, card) in slots.iter().enumerate() {
        if !card.is_valid() || slots[..index].contains(card) {
            return Err(Error::malformed(format!("{card} cannot be among these cards")));
        }
    }
    let mut cards: Cards = slots.iter().copied().collect();
    sort_cards(&mut cards);
    Ok(cards)
}
