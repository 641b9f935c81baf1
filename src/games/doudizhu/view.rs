//! One viewer's half of a round: following events, and the moves that are open.

use super::{
    ALL_SEATS, Action, BID_PASS, CardSet, Cards, DEALT_CARDS, Event, MAX_CARDS, Phase, Play,
    PlayKind, Ranks, SEATS, View, bot, next_seat, sort_cards,
};
use crate::cards::Card;
use crate::game::{self, Bot, Level, Search};
use crate::{Chair, ChairSet, Error, Result};

pub(super) fn add_cards(hand: &mut Cards, cards: &[Card]) {
    hand.extend_from_slice(cards);
    sort_cards(hand);
}

impl View {
    /// Checks a move by `chair`, which holds `hand`, and says what a play has and makes.
    #[inline(always)]
    pub(super) fn check(
        &self,
        chair: Chair,
        hand: CardSet,
        action: &Action,
    ) -> Result<Option<(CardSet, Play)>> {
        match (self.phase, action) {
            (Phase::Dealing | Phase::Over, _) => {
                Err(Error::refusal("wrong_phase", "no move is open"))
            }
            _ if self.turn != Some(chair) => {
                Err(Error::refusal("not_your_turn", "it is not this seat's turn"))
            }
            (Phase::Bidding, Action::Bid { bid }) => self.check_bid(*bid).map(|()| None),
            (Phase::Bidding, Action::Decline) => Ok(None),
            (Phase::Bidding, _) => Err(Error::refusal("wrong_phase", "the auction is not over")),
            (_, Action::Bid { .. } | Action::Decline) => {
                Err(Error::refusal("wrong_phase", "the auction is over"))
            }
            (_, Action::Pass) if self.to_beat.is_none() => {
                Err(Error::refusal("must_lead", "the leader cannot pass"))
            }
            (_, Action::Pass) => Ok(None),
            (_, Action::Play { cards }) => self.check_play(hand, cards).map(Some),
        }
    }

    #[inline(always)]
    fn check_play(&self, hand: CardSet, cards: &[Card]) -> Result<(CardSet, Play)> {
        let named = hand.select(cards)?;
        let play = self.variant.kickers.classify(named.ranks());
        match (
            play.ok_or_else(|| Error::refusal("not_a_play", "these cards are not a play"))?,
            self.to_beat,
        ) {
            (play, Some(to_beat)) if !play.beats(to_beat) => {
                Err(Error::refusal("does_not_beat", "these cards do not beat the last play"))
            }
            (play, _) => Ok((named, play)),
        }
    }

    /// The event for a legal play of sorted cards.
    pub(super) fn played_event(&self, chair: Chair, cards: Cards, play: Play) -> Event {
        let next = match play.kind {
            _ if usize::from(self.counts[chair]) == cards.len() => None,
            PlayKind::Rocket if self.variant.rocket_ends_trick => Some(chair),
            _ => Some(next_seat(chair)),
        };
        Event::Played { chair, cards, play, next }
    }

    /// The event for a legal pass.
    pub(super) fn passed_event(&self, chair: Chair) -> Event {
        let next = next_seat(chair);
        Event::Passed { chair, next, trick_over: self.last_player == Some(next) }
    }

    /// Takes in an event that is known to fit.
    fn record(&mut self, event: &Event) {
        self.record_turn(event);
        if let Event::Played { chair, ref cards, .. } = *event {
            add_cards(&mut self.played[chair], cards);
            if self.seat == Some(chair) {
                self.hand.retain(|card| !cards.contains(card));
            }
        }
    }

    /// The same, but for the lists of played and held cards, which the server keeps as sets.
    #[inline(always)]
    pub(super) fn record_turn(&mut self, event: &Event) {
        match *event {
            Event::Dealt { first_bidder, seat, hand } => {
                *self = Self {
                    seat,
                    phase: Phase::Bidding,
                    variant: self.variant,
                    turn: Some(first_bidder),
                    hand,
                    counts: [DEALT_CARDS as u8; SEATS],
                    multiplier: 1,
                    ..Self::default()
                };
            }
            Event::BidMade { chair, bid, next, .. } => {
                self.record_bid(chair, bid);
                self.turn = next;
            }
            Event::Landlord { chair, bid, bottom } => {
                (self.phase, self.turn) = (Phase::Playing, Some(chair));
                (self.landlord, self.bid, self.bottom) = (Some(chair), bid, bottom);
                self.counts[chair] = MAX_CARDS as u8;
                self.update_multiplier();
                if self.seat == Some(chair) {
                    add_cards(&mut self.hand, &bottom);
                }
            }
            Event::Played { chair, ref cards, play, next } => {
                self.record_play(chair, cards, play, next)
            }
            Event::Passed { chair, next, trick_over } => {
                self.on_table[chair].clear();
                self.passed.insert(chair);
                self.turn = Some(next);
                self.to_beat = self.to_beat.filter(|_| !trick_over);
            }
            Event::Ended { winner, sweep, leftovers } => {
                (self.phase, self.turn) = (Phase::Over, None);
                (self.winner, self.sweep, self.leftovers) = (winner, sweep, leftovers);
                self.update_multiplier();
            }
        }
    }

    #[inline(always)]
    fn record_play(&mut self, chair: Chair, cards: &Cards, play: Play, next: Option<Chair>) {
        if self.to_beat.is_none() {
            (self.on_table, self.passed) = (Default::default(), ChairSet::EMPTY);
        }
        self.on_table[chair] = *cards;
        self.passed.remove(chair);
        self.counts[chair] -= cards.len() as u8;
        self.play_counts[chair] = self.play_counts[chair].saturating_add(1);
        if matches!(play.kind, PlayKind::Bomb | PlayKind::Rocket) {
            self.bombs[chair] = self.bombs[chair].saturating_add(1);
            self.update_multiplier();
        }
        (self.last_player, self.turn) = (Some(chair), next);
        self.to_beat = Some(play).filter(|_| next != Some(chair));
    }

    /// Whether [`record`](Self::record) can take in `event`, which may have come from anywhere.
    fn can_follow(&self, event: &Event) -> bool {
        let is_seat = |chair: Option<Chair>| chair.is_none_or(|chair| ALL_SEATS.contains(chair));
        let is_turn = |chair: Chair| self.turn == Some(chair) && is_seat(self.turn);
        match (self.phase, *event) {
            (Phase::Over, _) => false,
            (Phase::Dealing | Phase::Bidding, Event::Dealt { first_bidder, seat, hand }) => {
                let dealt = if seat.is_some() { DEALT_CARDS } else { 0 };
                let distinct = CardSet::of(&hand).len();
                is_seat(Some(first_bidder))
                    && is_seat(seat)
                    && (hand.len(), distinct) == (dealt, dealt)
            }
            (Phase::Bidding, Event::BidMade { chair, bid, next, .. }) => {
                is_turn(chair)
                    && is_seat(next)
                    && (bid == BID_PASS || self.open_bids().contains(&bid))
            }
            (Phase::Bidding, Event::Landlord { chair, bottom, .. }) => {
                let is_new = bottom.iter().all(|card| !self.hand.contains(card));
                is_seat(Some(chair))
                    && self.hand.len() <= DEALT_CARDS
                    && is_new
                    && CardSet::of(&bottom).len() == 3
            }
            (Phase::Playing, Event::Played { chair, cards, next, .. }) => {
                is_turn(chair)
                    && is_seat(next)
                    && CardSet::of(&cards).len() == cards.len()
                    && (1..=self.counts[chair].into()).contains(&cards.len())
                    && self.played[chair].len() + cards.len() <= MAX_CARDS
            }
            (Phase::Playing, Event::Passed { chair, next, .. }) => {
                is_turn(chair) && is_seat(Some(next))
            }
            (_, Event::Ended { winner, .. }) => is_seat(winner),
            _ => false,
        }
    }

    /// The move that plays these ranks from the seat's own hand.
    pub(super) fn play_of(&self, ranks: Ranks) -> Action {
        Action::Play { cards: ranks.pick_from(&self.hand) }
    }
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        game::check_follows(self.can_follow(event), event, self.phase)?;
        self.record(event);
        Ok(())
    }

    fn is_usable(&self) -> bool {
        let named = [self.seat, self.turn, self.landlord, self.last_player, self.winner];
        named.into_iter().flatten().all(|chair| ALL_SEATS.contains(chair))
            && CardSet::of(&self.hand).len() == self.hand.len()
            && self.counts.iter().all(|&count| usize::from(count) <= MAX_CARDS)
    }

    fn is_due(&self) -> bool {
        self.seat.is_some() && self.seat == self.turn
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        match self.phase {
            _ if !self.is_due() => {}
            Phase::Bidding => {
                moves.extend(
                    self.open_bids().map(|bid| Action::Bid { bid }).chain([Action::Decline]),
                );
            }
            _ => {
                let hints = self.variant.kickers.hints(Ranks::from_cards(&self.hand), self.to_beat);
                moves.extend(hints.into_iter().map(|ranks| self.play_of(ranks)));
                moves.extend(self.to_beat.map(|_| Action::Pass));
            }
        }
    }

    fn allows(&self, action: &Action) -> bool {
        self.seat.is_some_and(|seat| self.check(seat, CardSet::of(&self.hand), action).is_ok())
    }

    /// Declines, passes, or leads the lowest card.
    fn timeout_move(&self) -> Action {
        match (self.phase, self.to_beat) {
            (Phase::Bidding, _) => Action::Decline,
            (_, Some(_)) => Action::Pass,
            (_, None) => Action::Play { cards: self.hand.last().copied().into_iter().collect() },
        }
    }

    fn bot(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level))
    }

    fn autoplay(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level).standing_in())
    }

    fn search(&self, bot: Bot) -> Search<Action> {
        bot::search(self, bot)
    }
}
