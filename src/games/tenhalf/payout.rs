//! Who wins, and how much.

use super::{Hand, HandKind, Mode, Phase, Value, View};
use crate::game::Outcome;

impl Hand {
    /// Whether it is bust or special, which against a banker loses or wins at once.
    fn is_decided(&self) -> bool {
        self.is_shown && self.value.kind != HandKind::Plain
    }

    /// Whether it is still in the round and its result against a banker is open.
    pub(super) fn is_undecided(&self) -> bool {
        !self.has_left && !self.is_decided()
    }
}

impl View {
    /// The banker's hand, under the banker rule.
    pub fn banker(&self) -> Option<&Hand> {
        self.hands.last().filter(|_| self.variant.mode == Mode::Banker)
    }

    /// Every hand but a banker's.
    pub(super) fn players(&self) -> &[Hand] {
        &self.hands[..self.hands.len() - usize::from(self.banker().is_some())]
    }

    /// Whether the hands that are left have nobody to draw against.
    pub(super) fn is_uncontested(&self) -> bool {
        match self.banker() {
            Some(banker) => banker.has_left || !self.players().iter().any(Hand::is_undecided),
            None => self.hands.iter().filter(|hand| !hand.has_left).count() < 2,
        }
    }

    /// The gross scores. Before the end, only a leaver's is decided.
    pub(super) fn outcome(&self) -> Outcome {
        let mut outcome = Outcome::default();
        // The computer's score is the house's, which the settlement works out.
        let mut add = |hand: &Hand, score: i64| {
            hand.chair.into_iter().for_each(|chair| outcome.add(chair, score))
        };
        if let Some(banker) = self.banker() {
            for hand in self.players() {
                let score = hand.bet.max(self.min_bet) * self.bets_won(hand, banker);
                add(hand, score);
                add(banker, -score);
            }
            return outcome;
        }
        let winners = self.hands.iter().filter(|hand| self.is_winner(hand)).count() as i64;
        let pot = self.min_bet * (self.hands.len() as i64 - winners);
        for hand in &self.hands {
            add(hand, if self.is_winner(hand) { pot / winners } else { -self.min_bet });
        }
        outcome
    }

    /// A leaver gives up a win, and pays the most that the banker could still collect, or as banker
    /// the most that each player could. Before the deal, when nobody knows a card, that is one bet.
    fn bets_won(&self, hand: &Hand, banker: &Hand) -> i64 {
        let is_decided = hand.is_decided();
        let at_risk = if hand.cards.is_empty() { 1 } else { HandKind::TOP_MULTIPLE };
        match (hand.has_left, banker.has_left) {
            (true, _) if is_decided => hand.value.against(banker.value).min(0),
            (true, _) => -at_risk,
            (_, true) if !is_decided => {
                if hand.is_closed {
                    1
                } else {
                    at_risk
                }
            }
            _ => hand.value.against(banker.value),
        }
    }

    fn is_winner(&self, hand: &Hand) -> bool {
        let stayed = || self.hands.iter().filter(|hand| !hand.has_left).map(|hand| hand.value);
        let is_bust = |value: Value| value.kind == HandKind::Bust;
        let is_mixed = stayed().any(is_bust) && !stayed().all(is_bust);
        let standing = |value: Value| match self.variant.mode {
            _ if is_mixed && is_bust(value) => None,
            Mode::BankerlessLowest if is_mixed => Some(u8::MAX - value.halves),
            _ => Some(value.halves),
        };
        self.phase == Phase::Over
            && !hand.has_left
            && stayed().all(|other| standing(other) <= standing(hand.value))
    }
}
