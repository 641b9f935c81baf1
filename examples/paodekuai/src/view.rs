//! One viewer's half of a round: following events, and the moves that are open.

use crate::messages::{Action, Event, HAND_CARDS, View};
use crate::plays::{Play, may_pass};
use crate::rules::{FOUR_THREES, SPADE_THREE};
use crate::{ALL_SEATS, Cards, SEATS, bot};
use tablesink::cards::Card;
use tablesink::cards::climbing::{CardSet, Ranks};
use tablesink::game::{self, Bot, Level, Search};
use tablesink::{Chair, Error, Result, refuse_unless};

impl View {
    pub fn play_to_beat(&self) -> Option<Play> {
        Play::of(CardSet::of(&self.to_beat).ranks())
    }

    /// Checks a move by `chair`, which holds `hand`, and gives the cards that it plays.
    pub fn check(&self, chair: Chair, hand: CardSet, action: &Action) -> Result<CardSet> {
        refuse_unless(self.turn == Some(chair), "not_your_turn", "it is not this seat's turn")?;
        let to_beat = self.play_to_beat();
        let Action::Play { cards } = action else {
            let to_beat = to_beat.ok_or(Error::refusal("must_lead", "the leader cannot pass"))?;
            let is_open = may_pass(hand.ranks(), to_beat);
            refuse_unless(is_open, "must_beat", "this hand can beat the last play, so it must")?;
            return Ok(CardSet::default());
        };
        let cards = hand.select(cards)?;
        let play = Play::of(cards.ranks());
        let play = play.ok_or(Error::refusal("not_a_play", "these cards are not a play"))?;
        let beats = to_beat.is_none_or(|to_beat| play.beats(to_beat));
        refuse_unless(beats, "does_not_beat", "these cards do not beat the last play")?;
        let keeps_three = (hand - cards).contains(CardSet::of(&[SPADE_THREE]));
        refuse_unless(!keeps_three, "needs_spade_three", "the first play must contain the ♠3")?;
        Ok(cards)
    }

    /// The move that plays these ranks from the seat's own hand. It takes spades first, so any
    /// play with a 3 has the ♠3.
    pub fn play_of(&self, ranks: Ranks) -> Action {
        Action::Play { cards: CardSet::of(&self.hand).pick(ranks).cards() }
    }

    /// Takes in an event that is known to fit.
    pub fn record(&mut self, event: &Event) {
        match *event {
            Event::Dealt { opener, turn, seat, hand } => {
                let counts = [HAND_CARDS as u8; SEATS];
                *self = Self { seat, opener: Some(opener), turn, hand, counts, ..Self::default() };
                if turn.is_none() {
                    self.lay_down(opener, &FOUR_THREES);
                }
            }
            Event::Played { chair, cards, next } => {
                self.lay_down(chair, &cards);
                (self.to_beat, self.last_player) = (cards, Some(chair));
                self.on_table[chair] = cards;
                self.give_turn(next);
            }
            Event::Passed { chair, next, trick_over } => {
                self.passed.insert(chair);
                self.give_turn(Some(next));
                if trick_over {
                    let was_bomb = self.play_to_beat().is_some_and(Play::is_bomb);
                    self.bombs[next] = self.bombs[next].saturating_add(was_bomb.into());
                    (self.to_beat, self.last_player) = (Cards::new(), None);
                }
            }
            Event::Ended { winner, liable, leftovers } => {
                *self = Self { turn: None, winner, liable, leftovers, ..*self };
            }
        }
    }

    fn give_turn(&mut self, turn: Option<Chair>) {
        self.turn = turn;
        if let Some(chair) = turn {
            self.on_table[chair].clear();
            self.passed.remove(chair);
        }
    }

    fn lay_down(&mut self, chair: Chair, cards: &[Card]) {
        self.counts[chair] -= cards.len() as u8;
        self.played[chair] = (CardSet::of(&self.played[chair]) | CardSet::of(cards)).cards();
        self.hand.retain(|card| !cards.contains(card));
    }

    /// Whether [`record`](Self::record) can take in `event`, which may have come from anywhere.
    fn can_follow(&self, event: &Event) -> bool {
        let is_turn = |chair: Chair| self.turn == Some(chair) && ALL_SEATS.contains(chair);
        match *event {
            Event::Dealt { opener, .. } => self.opener.is_none() && ALL_SEATS.contains(opener),
            Event::Played { chair, cards, next } => {
                is_turn(chair)
                    && next.is_none_or(|next| ALL_SEATS.contains(next))
                    && (1..=self.counts[chair].into()).contains(&cards.len())
            }
            Event::Passed { chair, next, .. } => is_turn(chair) && ALL_SEATS.contains(next),
            Event::Ended { .. } => self.opener.is_some(),
        }
    }
}

fn is_distinct(cards: &[Card]) -> bool {
    CardSet::of(cards).len() == cards.len()
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        game::check_follows(self.can_follow(event), event, self.turn)?;
        self.record(event);
        Ok(())
    }

    fn is_usable(&self) -> bool {
        let named = [self.seat, self.opener, self.turn, self.last_player];
        named.into_iter().flatten().all(|chair| ALL_SEATS.contains(chair))
            && is_distinct(&self.hand)
            && is_distinct(&self.to_beat)
            && self.counts.iter().all(|&count| usize::from(count) <= HAND_CARDS)
    }

    fn is_due(&self) -> bool {
        self.seat.is_some() && self.seat == self.turn
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        if self.is_due() {
            moves.extend(bot::hints(self).into_iter().map(|ranks| self.play_of(ranks)));
            moves.extend(self.allows(&Action::Pass).then_some(Action::Pass));
        }
    }

    fn allows(&self, action: &Action) -> bool {
        self.seat.is_some_and(|seat| self.check(seat, CardSet::of(&self.hand), action).is_ok())
    }

    /// The first hint, since a seat may seldom pass.
    fn timeout_move(&self) -> Action {
        bot::hints(self).first().map_or(Action::Pass, |&ranks| self.play_of(ranks))
    }

    fn bot(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level))
    }

    /// No level risks 包赔, the one way to raise a stake, so each suits an absent player too.
    fn search(&self, bot: Bot) -> Search<Action> {
        bot::search(*self, bot)
    }
}
