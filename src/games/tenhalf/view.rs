//! One viewer's half of a round: following events, and the moves that are open.

use super::{Action, Event, Hand, MOST_CHAIRS, Phase, Value, View, bot};
use crate::cards::Card;
use crate::game::{self, Bot, Level, Search, hinted_amounts};
use crate::games::bets;
use crate::{Chair, ChairSet, Result, refuse_unless};

impl View {
    /// The hand that is drawing.
    pub fn current_hand(&self) -> Option<&Hand> {
        self.hands.get(usize::from(self.current?))
    }

    pub(super) fn index_of(&self, chair: Chair) -> Option<usize> {
        self.hands.iter().position(|hand| hand.chair == Some(chair))
    }

    pub(super) fn awaited(&self) -> ChairSet {
        self.current_hand().and_then(|hand| hand.chair).map_or(self.undecided, ChairSet::only)
    }

    fn max_bet(&self, chair: Chair) -> i64 {
        self.max_bets.get(chair.index()).copied().unwrap_or_default()
    }

    pub(super) fn check(&self, chair: Chair, action: &Action) -> Result<()> {
        let Action::Bet { amount } = *action else {
            let is_drawing = self.current_hand().is_some_and(|hand| hand.chair == Some(chair));
            return refuse_unless(is_drawing, "not_your_turn", "this seat has no hand to play now");
        };
        refuse_unless(self.undecided.contains(chair), "not_your_turn", "this seat cannot bet now")?;
        bets::check_amount(amount, self.min_bet, self.max_bet(chair))
    }

    /// Lets this view see a hand's first card.
    pub(super) fn reveal(&mut self, index: usize, card: Card) {
        let hand = &mut self.hands[index];
        if let Some(first) = hand.cards.first_mut() {
            *first = card;
            hand.value = Value::of(&hand.cards, self.variant.mode);
        }
    }

    /// Takes in an event that is known to fit.
    pub(super) fn record(&mut self, event: &Event) {
        let current = usize::from(self.current.unwrap_or_default());
        match *event {
            Event::BettingOpened { chairs } => {
                (self.phase, self.undecided) = (Phase::Betting, chairs)
            }
            Event::BetMade { hand, amount } => {
                let hand = &mut self.hands[usize::from(hand)];
                hand.bet = amount;
                self.undecided = self.undecided - hand.chair.into_iter().collect();
            }
            Event::Dealt { card } => {
                self.phase = Phase::Drawing;
                for hand in self.hands.iter_mut().filter(|hand| !hand.has_left) {
                    hand.cards.push(Card::HIDDEN);
                }
                if let Some(own) = self.seat.and_then(|seat| self.index_of(seat)) {
                    self.reveal(own, card);
                }
            }
            Event::HandTurn { hand } => self.current = Some(hand),
            Event::CardDealt { card } => {
                let hand = &mut self.hands[current];
                hand.cards.push(card);
                hand.value = Value::of(&hand.cards, self.variant.mode);
            }
            Event::HandClosed => (self.hands[current].is_closed, self.current) = (true, None),
            Event::Shown { hand, card, .. } => {
                self.reveal(hand.into(), card);
                self.hands[usize::from(hand)].is_shown = true;
            }
            Event::Left { hand: index } => {
                let hand = &mut self.hands[usize::from(index)];
                hand.has_left = true;
                self.undecided = self.undecided - hand.chair.into_iter().collect();
                self.current = self.current.filter(|&current| current != index);
            }
            Event::Ended => {
                (self.phase, self.current, self.undecided) = (Phase::Over, None, ChairSet::EMPTY)
            }
        }
    }

    /// Whether [`record`](Self::record) can take in `event`, which may have come from anywhere.
    fn can_follow(&self, event: &Event) -> bool {
        let has_room = |hand: &Hand| hand.cards.len() < hand.cards.capacity();
        match *event {
            _ if self.phase == Phase::Over => false,
            Event::BettingOpened { chairs } => (chairs - ChairSet::first(MOST_CHAIRS)).is_empty(),
            Event::BetMade { hand, .. }
            | Event::HandTurn { hand }
            | Event::Shown { hand, .. }
            | Event::Left { hand } => usize::from(hand) < self.hands.len(),
            Event::Dealt { .. } => self.hands.iter().all(|hand| hand.cards.is_empty()),
            Event::CardDealt { .. } => self.current_hand().is_some_and(has_room),
            Event::HandClosed => self.current_hand().is_some(),
            Event::Ended => true,
        }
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

    fn is_due(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaited().contains(seat))
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        match self.seat.filter(|_| self.is_due()) {
            Some(seat) if self.phase == Phase::Betting => {
                moves.extend(
                    hinted_amounts(self.min_bet, self.max_bet(seat))
                        .map(|amount| Action::Bet { amount }),
                );
            }
            Some(_) => moves.extend([Action::Hit, Action::Stand]),
            None => {}
        }
    }

    fn allows(&self, action: &Action) -> bool {
        self.seat.is_some_and(|seat| self.check(seat, action).is_ok())
    }

    /// Bets the least, and stands. A banker has every bet at risk, so draws as the bot would.
    fn timeout_move(&self) -> Action {
        match (self.phase, self.banker()) {
            (Phase::Betting, _) => Action::Bet { amount: self.min_bet },
            (_, Some(banker)) if banker.chair == self.seat => {
                bot::choose(self, Bot::repeatable(Level::Normal))
            }
            _ => Action::Stand,
        }
    }

    fn bot(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level))
    }

    fn search(&self, bot: Bot) -> Search<Action> {
        let view = *self;
        Search::at_once(move || match view.phase {
            Phase::Drawing => bot::choose(&view, bot),
            _ => view.timeout_move(),
        })
    }
}
