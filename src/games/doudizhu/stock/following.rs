//! The client's side: a view, rebuilt from what a stock server says.

use super::messages::{End, Message, OwnHand, Row, STATUS_BIDDING, STATUS_CARD_PLAY, Snapshot};
use crate::cards::Card;
use crate::codec::{Ending, Notice, ScoreKind, SeatScore, SeatTally, TableView};
use crate::game::View as _;
use crate::game::wire::Scene;
use crate::games::doudizhu::view::add_cards;
use crate::games::doudizhu::{
    ALL_SEATS, BID_PASS, Cards, DEALT_CARDS, Event, MAX_CARDS, Phase, Play, Ranks, SEATS, Sweep,
    Variant, View, next_seat, sort_cards,
};
use crate::{Chair, ChairSet, Error, Result};

pub(super) fn take_message(
    message: &Message,
    variant: Variant,
    scene: &mut Scene<View>,
) -> Result<()> {
    let event = match *message {
        Message::Deal { first_bidder, ref hand } => {
            scene.round = Some(View { variant, ..View::default() });
            dealt(first_bidder, hand)?
        }
        Message::Bid { chair, bid, highest, next } => Event::BidMade { chair, bid, highest, next },
        Message::Landlord { chair, bid, bottom } => {
            if let Some(closing_bid) = scene.round.and_then(|view| unsent_bid(&view, chair, bid)) {
                scene.apply_event(&closing_bid)?;
            }
            Event::Landlord { chair, bid, bottom }
        }
        Message::Play { chair, ref cards, next } => {
            let (cards, play) = play_of(cards, variant)?;
            Event::Played { chair, cards, play, next }
        }
        Message::Pass { chair, next, trick_over } => Event::Passed { chair, next, trick_over },
        Message::End(ref end) => return take_end(end, scene),
        Message::Autoplay { chair, on } => {
            scene.apply_notice(&Notice::Autoplay { chair: seat(chair)?, on });
            return Ok(());
        }
    };
    scene.apply_event(&event)?;
    follow_turn(scene);
    Ok(())
}

/// Fills in what these wires leave unsaid of a round in play.
fn follow_turn(Scene { table, round }: &mut Scene<View>) {
    (table.playing, table.players, table.left) = (true, ALL_SEATS, ChairSet::EMPTY);
    table.awaited = round.and_then(|view| view.turn).into_iter().collect();
}

/// The bid that closed the auction, if a seat still seems to be bidding.
fn unsent_bid(view: &View, landlord: Chair, highest: u8) -> Option<Event> {
    let chair = view.turn?;
    let bid = if chair == landlord { highest } else { BID_PASS };
    Some(Event::BidMade { chair, bid, highest, next: None })
}

fn take_end(end: &End, scene: &mut Scene<View>) -> Result<()> {
    let (mut leftovers, mut rest) = ([Cards::default(); SEATS], &end.leftovers[..]);
    for (hand, count) in leftovers.iter_mut().zip(end.counts) {
        *hand = cards_of(rest, count.into())?;
        rest = &rest[hand.len()..];
    }
    // A seat that was overruled may be shown no hands, and then goes by its own counts.
    let shows_hands = end.counts != [0; SEATS];
    let is_void = !shows_hands && end.scores == [0; SEATS];
    let counts = scene.round.filter(|_| !shows_hands).map_or(end.counts, |view| view.counts);
    let winner = ALL_SEATS.iter().find(|&chair| counts[chair] == 0 && !is_void);
    if let Some(view) = scene.round.as_mut().filter(|_| !is_void) {
        let sweep = match winner.zip(view.landlord) {
            _ if end.spring => Sweep::Spring,
            _ if end.anti_spring => Sweep::AntiSpring,
            // An end that names no bid names no sweep either.
            Some((winner, landlord)) if end.bid == 0 => view.sweep_by(winner, landlord),
            _ => Sweep::None,
        };
        view.apply(&Event::Ended { winner, sweep, leftovers })?;
    }
    let ending = match winner {
        _ if is_void => Ending::Voided,
        None if end.scores == [0; SEATS] => Ending::Dismissed,
        _ => Ending::Finished,
    };
    // Of the kinds of result, only a flight changes what a client knows.
    let line_of = |chair: Chair| {
        let score = end.scores[chair];
        let kind = if winner.is_none() && score < 0 { ScoreKind::Flee } else { ScoreKind::Void };
        SeatScore { chair, kind, score, revenue: 0 }
    };
    let seats = ALL_SEATS.iter().map(line_of).collect();
    scene.apply_notice(&Notice::Settled { ending, house: 0, seats });
    Ok(())
}

pub(super) fn scene_of(snapshot: &Snapshot, variant: Variant) -> Result<Scene<View>> {
    let mut table = TableView::new(SEATS, snapshot.cell_score);
    for chair in ALL_SEATS.iter() {
        let (last_score, total_score) = (snapshot.last_scores[chair], snapshot.totals[chair]);
        table.tallies[chair.index()] = SeatTally { last_score, total_score };
        table.autoplay.set(chair, snapshot.autoplay[chair]);
    }
    let round = match snapshot.status {
        STATUS_BIDDING => auction_of(snapshot, variant)?,
        STATUS_CARD_PLAY => card_play_of(snapshot, variant)?,
        _ => return Ok(Scene { table, round: None }),
    };
    let mut scene = Scene { table, round: Some(round) };
    follow_turn(&mut scene);
    Ok(scene)
}

/// Plays the auction again, which also checks it.
fn auction_of(snapshot: &Snapshot, variant: Variant) -> Result<View> {
    let turn = turn_in(snapshot)?;
    let others = [next_seat(turn), next_seat(next_seat(turn))];
    let spoken = others.into_iter().filter(|&chair| snapshot.bids[chair] != 0);
    let mut view = View { variant, ..View::default() };
    view.apply(&dealt(spoken.clone().next().unwrap_or(turn), &snapshot.hand)?)?;
    for chair in spoken {
        let (bid, next) = (snapshot.bids[chair], Some(next_seat(chair)));
        view.apply(&Event::BidMade { chair, bid, highest: snapshot.bid, next })?;
    }
    Ok(view)
}

/// A scene has no history, so the view gets only as much of it as follows from the present.
fn card_play_of(snapshot: &Snapshot, variant: Variant) -> Result<View> {
    let &Snapshot { counts, bid, bottom, .. } = snapshot;
    let (landlord, last_player) = (seat(snapshot.landlord)?, seat(snapshot.last_player)?);
    let dealt_to = |chair: Chair| if chair == landlord { MAX_CARDS } else { DEALT_CARDS } as u8;
    if ALL_SEATS.iter().any(|chair| !(1..=dealt_to(chair)).contains(&counts[chair])) {
        return Err(Error::malformed(format!("hands cannot hold {counts:?} cards")));
    }
    cards_of(&bottom, bottom.len())?;
    let (own_seat, hand) = own_hand(&snapshot.hand, |seat| counts[seat].into())?;
    let turn = turn_in(snapshot)?;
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
    view.bombs[landlord] = snapshot.bombs;
    view.update_multiplier();
    if snapshot.to_beat.count > 0 {
        let (cards, play) = play_of(&snapshot.to_beat, variant)?;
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
    Ok(view)
}

fn turn_in(snapshot: &Snapshot) -> Result<Chair> {
    seat(snapshot.turn.ok_or_else(|| Error::malformed("it is nobody's turn"))?)
}

fn seat(chair: Chair) -> Result<Chair> {
    let no_seat = || Error::malformed(format!("there is no chair {chair}"));
    Some(chair).filter(|&chair| ALL_SEATS.contains(chair)).ok_or_else(no_seat)
}

fn dealt(first_bidder: Chair, hand: &OwnHand) -> Result<Event> {
    let (seat, hand) = own_hand(hand, |_| DEALT_CARDS)?;
    Ok(Event::Dealt { first_bidder, seat, hand })
}

/// A hand that is face down is a spectator's, who then has no seat.
fn own_hand(hand: &OwnHand, count_of: impl Fn(Chair) -> usize) -> Result<(Option<Chair>, Cards)> {
    let seat = hand.seat.filter(|_| hand.slots[0] != Card::HIDDEN);
    Ok((seat, cards_of(&hand.slots, seat.map_or(0, count_of))?))
}

fn play_of(row: &Row, variant: Variant) -> Result<(Cards, Play)> {
    let cards = cards_of(&row.slots, row.count.into())?;
    let play = variant.kickers.classify(Ranks::from_cards(&cards));
    Ok((cards, play.ok_or_else(|| Error::malformed("these cards are not a play"))?))
}

/// The first `count` slots, sorted. They must be different cards.
fn cards_of(slots: &[Card], count: usize) -> Result<Cards> {
    let slots = slots.get(..count).filter(|_| count <= MAX_CARDS);
    let slots = slots.ok_or_else(|| Error::malformed(format!("{count} cards are too many")))?;
    for (index, card) in slots.iter().enumerate() {
        if !card.is_valid() || slots[..index].contains(card) {
            return Err(Error::malformed(format!("{card} cannot be among these cards")));
        }
    }
    let mut cards: Cards = slots.iter().copied().collect();
    sort_cards(&mut cards);
    Ok(cards)
}
