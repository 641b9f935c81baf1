//! Which moves are open. All of it is public, so the server and its clients ask the same code.

use super::total::value;
use super::{Action, Doubling, Hand, Phase, View};
use crate::games::bets;
use crate::{Chair, ChairSet, Error, Result, refuse_unless};

const MAX_PASSWORD_TRIES: u8 = 3;
/// With aces as 1: a deck's points, the most that a player's hand can take from the shoe, and the
/// most that the dealer can take or look at.
const DECK_POINTS: usize = 340;
const MOST_HAND_POINTS: usize = 30;
const MOST_DEALER_POINTS: usize = 31;

impl View {
    /// The hand being played.
    pub fn current_hand(&self) -> Option<&Hand> {
        self.hands.get(usize::from(self.current?))
    }

    pub(super) fn awaited(&self) -> ChairSet {
        self.current_hand().map_or(self.undecided, |hand| ChairSet::only(hand.chair))
    }

    pub(super) fn hands_of(&self, chair: Chair) -> impl Iterator<Item = &Hand> {
        self.hands.iter().filter(move |hand| hand.chair == chair)
    }

    /// What a hand stands to lose.
    pub fn stake(&self, hand: &Hand) -> i64 {
        self.bets[hand.chair].saturating_mul(if hand.doubled { 2 } else { 1 })
    }

    /// The price of insurance for a seat.
    pub fn premium(&self, chair: Chair) -> i64 {
        self.bets[chair] / 2
    }

    /// Whether a seat's funds cover `more` beside all that it has staked.
    pub(super) fn covers(&self, chair: Chair, more: i64) -> bool {
        let insurance = if self.insured.contains(chair) { self.premium(chair) } else { 0 };
        let staked =
            self.hands_of(chair).map(|hand| self.stake(hand)).fold(insurance, i64::saturating_add);
        staked.saturating_add(more) <= self.funds[chair]
    }

    pub(super) fn highest_bet(&self, chair: Chair) -> i64 {
        self.max_bet.min(self.funds[chair])
    }

    pub(super) fn check(&self, chair: Chair, action: &Action) -> Result<()> {
        let is_awaited = self.awaited().contains(chair);
        match *action {
            Action::Bet { .. } | Action::SitOut if self.phase != Phase::Betting || !is_awaited => {
                Err(Error::refusal("not_your_turn", "this seat cannot bet now"))
            }
            Action::Bet { amount } => {
                bets::check_amount(amount, self.min_bet, self.highest_bet(chair))
            }
            Action::SitOut => Ok(()),
            Action::Insure { .. } => refuse_unless(
                self.phase == Phase::Insuring && is_awaited,
                "no_offer",
                "this seat has no offer of insurance",
            ),
            _ => match self.current_hand().filter(|hand| hand.chair == chair) {
                Some(hand) => self.check_play(hand, action),
                None => Err(Error::refusal("not_your_turn", "this seat has no hand to play now")),
            },
        }
    }

    fn check_play(&self, hand: &Hand, action: &Action) -> Result<()> {
        let is_fresh = hand.cards.len() == 2;
        let may_draw = || {
            refuse_unless(
                !self.is_held_to_one_card(hand),
                "split_ace_stands",
                "a split ace takes only one card",
            )
        };
        match action {
            Action::Hit => may_draw(),
            Action::Double => {
                let totals = match self.variant.doubling {
                    Doubling::Any => 0..=21,
                    Doubling::NineToEleven => 9..=11,
                    Doubling::TenOrEleven => 10..=11,
                    Doubling::Off => {
                        return Err(Error::refusal(
                            "cannot_double",
                            "these rules have no doubling",
                        ));
                    }
                };
                refuse_unless(
                    is_fresh,
                    "cannot_double",
                    "only a hand of two cards can be doubled",
                )?;
                refuse_unless(
                    totals.contains(&hand.total.points),
                    "cannot_double",
                    "this total cannot be doubled",
                )?;
                refuse_unless(
                    !hand.is_split || self.variant.double_after_split,
                    "cannot_double",
                    "a split hand cannot be doubled",
                )?;
                may_draw().and(self.check_second_bet(hand))
            }
            Action::Split => self.check_split(hand),
            Action::Surrender => {
                refuse_unless(
                    self.variant.surrender,
                    "cannot_surrender",
                    "these rules have no surrender",
                )?;
                refuse_unless(
                    is_fresh && !hand.is_split,
                    "cannot_surrender",
                    "only the first two cards can be surrendered",
                )
            }
            Action::TryPassword { .. } => {
                refuse_unless(
                    self.variant.password_shows_next_card,
                    "no_password",
                    "this room has no password",
                )?;
                refuse_unless(
                    !self.peeking.contains(hand.chair),
                    "already_done",
                    "this seat already sees the next card",
                )?;
                refuse_unless(
                    self.password_tries[hand.chair] < MAX_PASSWORD_TRIES,
                    "no_tries_left",
                    "this seat has no tries left",
                )
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_split(&self, hand: &Hand) -> Result<()> {
        let is_pair = matches!(hand.cards[..], [one, other] if value(one) == value(other));
        refuse_unless(is_pair, "not_a_pair", "only two cards of equal value can be split")?;
        let is_again = hand.is_split && value(hand.cards[0]) == 1;
        refuse_unless(
            !is_again || self.variant.resplit_aces,
            "cannot_resplit",
            "split aces cannot be split again",
        )?;
        let own_hands = self.hands_of(hand.chair).count();
        refuse_unless(
            own_hands < self.variant.max_hands.into(),
            "too_many_hands",
            "this seat cannot have another hand",
        )?;
        // So the shoe cannot run out, whatever is drawn. It binds only with one or two decks.
        let needed = (self.hands.len() + 1) * MOST_HAND_POINTS + MOST_DEALER_POINTS;
        refuse_unless(
            needed <= usize::from(self.variant.decks) * DECK_POINTS,
            "too_many_hands",
            "the shoe is too small for another hand",
        )?;
        self.check_second_bet(hand)
    }

    fn check_second_bet(&self, hand: &Hand) -> Result<()> {
        refuse_unless(
            self.covers(hand.chair, self.bets[hand.chair]),
            "cannot_cover",
            "this seat's balance cannot cover a second bet",
        )
    }

    pub(super) fn is_held_to_one_card(&self, hand: &Hand) -> bool {
        let is_ace = hand.cards.first().is_some_and(|&card| value(card) == 1);
        hand.is_split && is_ace && !self.variant.hit_split_aces
    }
}
