//! Who wins, and how much.

use super::{Hand, HandKind, MOST_CHAIRS, Mode, Phase, Value, View};
use crate::game::{Outcome, Setup};

/// For each hand, the most that it can win from or lose to any one other.
pub(super) type Covers = [i64; MOST_CHAIRS];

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

    pub(super) fn covers(&self, setup: &Setup) -> Covers {
        let mut covers = [0; MOST_CHAIRS];
        for (index, hand) in self.hands.iter().enumerate() {
            let meets_all = self.banker().is_none() || index == self.players().len();
            let rivals = if meets_all { self.hands.len() - 1 } else { 1 };
            covers[index] = hand.chair.map_or(i64::MAX, |chair| setup.cover(chair, rivals));
        }
        covers
    }

    /// The gross scores. Before the end, only a leaver's is decided.
    pub(super) fn outcome(&self, covers: &Covers) -> Outcome {
        let mut outcome = Outcome::default();
        // The computer's score is the house's, which the settlement works out.
        let mut add = |hand: &Hand, score: i64| {
            hand.chair.into_iter().for_each(|chair| outcome.add(chair, score))
        };
        if let Some(banker) = self.banker() {
            for (hand, &cover) in self.players().iter().zip(covers) {
                let most = cover.min(covers[self.players().len()]);
                let score = hand.bet.max(self.min_bet) * self.bets_won(hand, banker);
                add(hand, score.clamp(-most, most));
                add(banker, -score.clamp(-most, most));
            }
            return outcome;
        }
        // A short stake plays for that much of each other stake. The rest are side pots.
        let stakes = || self.hands.iter().zip(covers.map(|cover| cover.min(self.min_bet)));
        let mut settled = 0;
        while let Some(level) = stakes().map(|(_, stake)| stake).filter(|&it| it > settled).min() {
            let rivals = stakes().filter(|&(_, stake)| stake >= level).map(|(hand, _)| hand);
            let (stake, count) = (level - settled, rivals.clone().count() as i64);
            let wins = |hand: &Hand| self.is_winner(hand, rivals.clone());
            let winners = rivals.clone().filter(|hand| wins(hand)).count() as i64;
            for hand in rivals.clone().filter(|_| count > 1) {
                add(hand, if wins(hand) { stake * (count - winners) / winners } else { -stake });
            }
            settled = level;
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

    fn is_winner<'a>(&self, hand: &Hand, rivals: impl Iterator<Item = &'a Hand> + Clone) -> bool {
        let stayed = || rivals.clone().filter(|hand| !hand.has_left).map(|hand| hand.value);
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
