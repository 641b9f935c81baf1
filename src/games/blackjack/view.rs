//! One viewer's half of a round: following events, and the moves that are open.

use super::{Action, Event, Hand, HandState, MOST_CHAIRS, Phase, Total, View, strategy};
use crate::cards::Card;
use crate::game::{self, Level, Search, hinted_amounts};
use crate::{Chair, ChairSet, Result};

const ALL_CHAIRS: ChairSet = ChairSet::first(MOST_CHAIRS);

impl View {
    /// Takes in an event that is known to fit.
    pub(super) fn record(&mut self, event: &Event) {
        let current = usize::from(self.current.unwrap_or_default());
        match *event {
            Event::BettingOpened { chairs } => {
                (self.phase, self.undecided) = (Phase::Betting, chairs)
            }
            Event::BetMade { chair, amount } => {
                self.bets[chair] = amount;
                self.undecided.remove(chair);
            }
            Event::HandDealt { chair, cards, total } => {
                let mut hand =
                    Hand { chair, cards: cards.into_iter().collect(), total, ..Hand::default() };
                if hand.is_natural() {
                    hand.state = HandState::Stood;
                }
                self.hands.push(hand);
            }
            Event::DealerCard { card, total } => {
                self.dealer.push(card);
                (self.phase, self.dealer_total) = (Phase::Playing, total);
            }
            Event::InsuranceOffered { chairs } => {
                (self.phase, self.undecided) = (Phase::Insuring, chairs)
            }
            Event::InsuranceAnswered { chair, taken } => {
                self.insured.set(chair, taken);
                self.undecided.remove(chair);
            }
            Event::HandTurn { hand } => (self.phase, self.current) = (Phase::Playing, Some(hand)),
            Event::CardDealt { card, total } => {
                self.hands[current].cards.push(card);
                (self.hands[current].total, self.next_card) = (total, Card::HIDDEN);
            }
            Event::Doubled => self.hands[current].doubled = true,
            Event::HandSplit => {
                let Hand { chair, cards, .. } = self.hands[current];
                let [kept, moved] = [cards[0], cards[1]].map(|card| Hand {
                    chair,
                    cards: [card].into_iter().collect(),
                    total: Total::of(&[card], self.variant.preset),
                    is_split: true,
                    ..Hand::default()
                });
                self.hands[current] = kept;
                self.hands.insert(current + 1, moved);
            }
            Event::HandClosed { state } => {
                self.hands[current].state = state;
                (self.current, self.next_card) = (None, Card::HIDDEN);
            }
            Event::Left { chair } => self.record_leave(chair),
            Event::PasswordTried { chair, granted } => {
                self.password_tries[chair] = self.password_tries[chair].saturating_add(1);
                self.peeking.set(chair, granted);
            }
            Event::NextCard { card } => self.next_card = card,
            Event::Ended { ref verdicts } => {
                self.phase = Phase::Over;
                self.hands
                    .iter_mut()
                    .zip(verdicts)
                    .for_each(|(hand, &verdict)| hand.verdict = Some(verdict));
            }
        }
    }

    fn record_leave(&mut self, chair: Chair) {
        if self.current_hand().is_some_and(|hand| hand.chair == chair) {
            (self.current, self.next_card) = (None, Card::HIDDEN);
        }
        if self.phase == Phase::Betting {
            self.bets[chair] = 0;
        }
        self.undecided.remove(chair);
        let is_lost =
            |hand: &&mut Hand| hand.chair == chair && hand.state != HandState::Surrendered;
        self.hands.iter_mut().filter(is_lost).for_each(|hand| hand.state = HandState::Abandoned);
    }

    /// Whether [`record`](Self::record) can take in `event`, which may have come from anywhere.
    fn can_follow(&self, event: &Event) -> bool {
        let is_seat = |chair: Chair| ALL_CHAIRS.contains(chair);
        let (current, has_room) = (self.current_hand(), self.hands.len() < self.hands.capacity());
        match *event {
            _ if self.phase == Phase::Over => false,
            Event::BettingOpened { chairs } | Event::InsuranceOffered { chairs } => {
                (chairs - ALL_CHAIRS).is_empty()
            }
            Event::BetMade { chair, .. } | Event::InsuranceAnswered { chair, .. } => {
                is_seat(chair) && self.undecided.contains(chair)
            }
            Event::HandDealt { chair, .. } => is_seat(chair) && has_room,
            Event::DealerCard { .. } => self.dealer.len() < self.dealer.capacity(),
            Event::HandTurn { hand } => usize::from(hand) < self.hands.len(),
            Event::CardDealt { .. } => {
                current.is_some_and(|hand| hand.cards.len() < hand.cards.capacity())
            }
            Event::HandSplit => has_room && current.is_some_and(|hand| hand.cards.len() == 2),
            Event::Doubled | Event::HandClosed { .. } | Event::NextCard { .. } => current.is_some(),
            Event::Left { chair } | Event::PasswordTried { chair, .. } => is_seat(chair),
            Event::Ended { verdicts } => verdicts.len() == self.hands.len(),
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

    fn is_usable(&self) -> bool {
        let named: ChairSet = self.hands.iter().map(|hand| hand.chair).chain(self.seat).collect();
        ((named | self.undecided) - ALL_CHAIRS).is_empty()
    }

    fn is_due(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaited().contains(seat))
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        let Some(seat) = self.seat.filter(|_| self.is_due()) else { return };
        if self.phase == Phase::Betting {
            moves.extend(
                hinted_amounts(self.min_bet, self.highest_bet(seat))
                    .map(|amount| Action::Bet { amount }),
            );
        }
        let (declines, insures) = (Action::Insure { take: false }, Action::Insure { take: true });
        let plays = [Action::Hit, Action::Stand, Action::Double, Action::Split, Action::Surrender];
        moves.extend(
            [Action::SitOut, declines, insures]
                .into_iter()
                .chain(plays)
                .filter(|it| self.allows(it)),
        );
    }

    fn allows(&self, action: &Action) -> bool {
        self.seat.is_some_and(|seat| self.check(seat, action).is_ok())
    }

    /// Sits out, declines insurance, and draws only to a hand that no card can bust.
    fn timeout_move(&self) -> Action {
        match (self.phase, self.current_hand()) {
            (Phase::Betting, _) => Action::SitOut,
            (_, None) => Action::Insure { take: false },
            (_, Some(hand)) if hand.total.points <= 11 && self.allows(&Action::Hit) => Action::Hit,
            _ => Action::Stand,
        }
    }

    fn bot(&self, level: Level) -> Search<Action> {
        let action = strategy::choose(self, level);
        Search::at_once(move || action)
    }

    /// Plays the hand as the bot would if it could stake nothing more.
    fn autoplay(&self, level: Level) -> Search<Action> {
        let action = match self.phase {
            Phase::Playing => strategy::choose(&Self { funds: Default::default(), ..*self }, level),
            _ => self.timeout_move(),
        };
        Search::at_once(move || action)
    }
}
