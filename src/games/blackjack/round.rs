//! The server's half of a round: the shoe, the hole card and the dealer's play.

use super::total::value;
use super::{
    Action, Event, HandState, MOST_CHAIRS, MOST_DECKS, Phase, Preset, Rules, TARGET, Total, View,
};
use crate::cards::{Card, DECK_52};
use crate::codec::ScoreKind;
use crate::game::{
    Answer, Game, Ledger, MAX_SCORE, Outcome, Profile, Question, RoomKind, Setup, Step, Terms,
};
use crate::{Chair, ChairSet, Error, List, Result, Viewer};

/// What stands in a move for a password that was right.
const GRANTED: [u8; 1] = [1];

/// One round of 21点.
#[derive(Clone)]
pub struct Blackjack {
    /// What a spectator knows. It changes only by events that a spectator is told.
    pub(super) public: View,
    players: ChairSet,
    shoe: [Card; MOST_DECKS * DECK_52.len()],
    pub(super) drawn: usize,
    /// Where in the shoe the dealer's face-down card lies.
    pub(super) hole_at: usize,
}

impl Game for Blackjack {
    const NAME: &'static str = "blackjack";
    const TITLE: &'static str = "21点";
    const RULES_SCHEMA: Option<&str> = Some(include_str!("../../../schemas/blackjack.json"));

    type Rules = Rules;
    type Carry = ();
    type View = View;

    fn profile(rules: &Rules, terms: &Terms) -> Result<Profile> {
        rules.check()?;
        if rules.preset == Preset::OldHouse && terms.kind == RoomKind::Gold {
            return Err(Error::bad_rule(
                "not_for_gold",
                "preset",
                "\"preset\": \"old_house\" lets the dealer see the next card, so a gold room refuses it",
            ));
        }
        let entry_cells = rules.min_bet_cells.into();
        Ok(Profile {
            chairs: rules.chairs,
            min_players: 1,
            entry_cells,
            ledger: Ledger::AgainstHouse,
        })
    }

    fn new(rules: &Rules, (): &(), setup: &Setup) -> Self {
        let cells = |count: u32| setup.cell_score.saturating_mul(count.into()).min(MAX_SCORE / 16);
        let mut funds = [0; MOST_CHAIRS];
        for chair in setup.players.iter() {
            funds[chair] =
                if setup.kind == RoomKind::Gold { setup.balances[chair] } else { MAX_SCORE };
        }
        let public = View {
            variant: rules.variant(),
            min_bet: cells(rules.min_bet_cells),
            max_bet: cells(rules.max_bet_cells),
            funds,
            ..View::default()
        };
        let shoe = [Card::HIDDEN; MOST_DECKS * DECK_52.len()];
        Self { public, players: setup.players, shoe, drawn: 0, hole_at: 0 }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        // Before any bet, so that no bet can have a say in the cards.
        let shoe = &mut self.shoe[..usize::from(self.public.variant.decks) * DECK_52.len()];
        shoe.chunks_mut(DECK_52.len()).for_each(|deck| deck.copy_from_slice(&DECK_52));
        step.shuffle(shoe);
        let chairs =
            self.players.iter().filter(|&chair| self.public.covers(chair, self.public.min_bet));
        self.announce(Event::BettingOpened { chairs: chairs.collect() }, step);
        self.advance(step);
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        self.public.check(chair, action)?;
        match *action {
            Action::Bet { amount } => self.announce(Event::BetMade { chair, amount }, step),
            Action::SitOut => self.announce(Event::BetMade { chair, amount: 0 }, step),
            Action::Insure { take } => {
                self.announce(Event::InsuranceAnswered { chair, taken: take }, step)
            }
            Action::Hit => self.hit(step),
            Action::Stand => self.announce(Event::HandClosed { state: HandState::Stood }, step),
            Action::Surrender => {
                self.announce(Event::HandClosed { state: HandState::Surrendered }, step)
            }
            Action::Split => self.announce(Event::HandSplit, step),
            Action::Double => {
                self.announce(Event::Doubled, step);
                self.hit(step);
            }
            Action::TryPassword { password } => {
                self.announce(
                    Event::PasswordTried { chair, granted: password[..] == GRANTED },
                    step,
                );
            }
        }
        self.advance(step);
        Ok(())
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.announce(Event::Left { chair }, step);
        let score = self.public.score(chair);
        self.advance(step);
        score
    }

    fn awaited(&self) -> ChairSet {
        self.public.awaited()
    }

    fn view(&self, viewer: Viewer) -> View {
        let next_card = if self.peeker().is_some_and(|chair| viewer.is(chair)) {
            self.shoe[self.drawn]
        } else {
            Card::HIDDEN
        };
        View { seat: viewer.chair(), next_card, ..self.public }
    }

    fn carry(&self) {}

    fn admit(rules: &Rules, action: Action) -> Result<Action> {
        let Action::TryPassword { password } = action else { return Ok(action) };
        let verdict = GRANTED.into_iter().filter(|_| rules.peek_password.matches(&password));
        Ok(Action::TryPassword { password: verdict.collect() })
    }

    fn judge(rules: &Rules, question: &mut Question) -> Answer {
        super::judge::judge(rules, question)
    }
}

impl Blackjack {
    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.public.record(&event);
        step.tell_all(event);
    }

    /// The seat that sees the next card now.
    fn peeker(&self) -> Option<Chair> {
        self.public
            .current_hand()
            .map(|hand| hand.chair)
            .filter(|&chair| self.public.peeking.contains(chair))
    }

    fn draw(&mut self) -> Card {
        self.drawn += 1;
        self.shoe[self.drawn - 1]
    }

    fn hit(&mut self, step: &mut Step<'_, Event>) {
        let before = self.public.current_hand().expect("a hand is being played").total;
        let card = self.draw();
        self.announce(
            Event::CardDealt { card, total: before.with(card, self.public.variant.preset) },
            step,
        );
        step.begin_turn();
    }

    fn turn_up(&mut self, card: Card, step: &mut Step<'_, Event>) {
        let total = self.public.dealer_total.with(card, self.public.variant.preset);
        self.announce(Event::DealerCard { card, total }, step);
    }

    /// Does all that needs no player, until one is awaited or the round is over.
    fn advance(&mut self, step: &mut Step<'_, Event>) {
        if self.public.phase == Phase::Betting && self.public.undecided.is_empty() {
            self.deal_hands(step);
        }
        if !self.public.undecided.is_empty() {
            return;
        }
        let with_hole =
            self.public.dealer_total.with(self.shoe[self.hole_at], self.public.variant.preset);
        if with_hole.is_natural(2) || !self.find_choice(step) {
            return self.finish(step);
        }
        if self.peeker().is_some() {
            let shown = |view: &View| {
                (view.next_card != Card::HIDDEN).then_some(Event::NextCard { card: view.next_card })
            };
            step.tell_each(self, shown);
        }
    }

    fn deal_hands(&mut self, step: &mut Step<'_, Event>) {
        let bettors: ChairSet =
            self.players.iter().filter(|&chair| self.public.bets[chair] > 0).collect();
        if bettors.is_empty() {
            return;
        }
        for chair in bettors.iter() {
            let cards = [self.draw(), self.draw()];
            let total = Total::of(&cards, self.public.variant.preset);
            self.announce(Event::HandDealt { chair, cards, total }, step);
        }
        let up = self.draw();
        self.turn_up(up, step);
        self.hole_at = self.drawn;
        self.draw();

        let can_insure = |&chair: &Chair| {
            self.public.premium(chair) > 0 && self.public.covers(chair, self.public.premium(chair))
        };
        let chairs: ChairSet = bettors.iter().filter(can_insure).collect();
        if value(up) == 1 && self.public.variant.insurance && !chairs.is_empty() {
            self.announce(Event::InsuranceOffered { chairs }, step);
            step.begin_turn();
        }
    }

    /// Moves on to the first hand whose player has a choice to make, if there is one.
    fn find_choice(&mut self, step: &mut Step<'_, Event>) -> bool {
        loop {
            let Some(hand) = self.public.current_hand() else {
                let Some(index) =
                    self.public.hands.iter().position(|hand| hand.state == HandState::Open)
                else {
                    return false;
                };
                self.announce(Event::HandTurn { hand: index as u8 }, step);
                step.begin_turn();
                continue;
            };
            let is_stuck =
                self.public.is_held_to_one_card(hand) && self.public.check_split(hand).is_err();
            if hand.cards.len() == 1 {
                self.hit(step);
            } else if hand.total.is_bust() {
                self.announce(Event::HandClosed { state: HandState::Bust }, step);
            } else if hand.doubled || hand.total.points == TARGET || is_stuck {
                self.announce(Event::HandClosed { state: HandState::Stood }, step);
            } else {
                return true;
            }
        }
    }

    fn finish(&mut self, step: &mut Step<'_, Event>) {
        if !self.public.hands.is_empty() {
            self.turn_up(self.shoe[self.hole_at], step);
        }
        let is_contested = self
            .public
            .hands
            .iter()
            .any(|hand| hand.state == HandState::Stood && !hand.is_natural());
        while is_contested && self.dealer_draws() {
            let card = self.draw();
            self.turn_up(card, step);
        }
        let verdicts: List<_, 28> =
            self.public.hands.iter().map(|hand| self.public.verdict(hand)).collect();
        self.announce(Event::Ended { verdicts }, step);

        let mut outcome = Outcome::default();
        for chair in self.players.iter() {
            outcome.add(chair, self.public.score(chair));
            if self.public.bets[chair] == 0 {
                outcome.mark(chair, ScoreKind::Void);
            }
        }
        step.finish(outcome);
    }

    fn dealer_draws(&self) -> bool {
        let (total, variant) = (self.public.dealer_total, self.public.variant);
        match variant.preset {
            Preset::Casino => {
                total.points < 17
                    || variant.hit_soft_17 && total == Total { points: 17, soft: true }
            }
            Preset::OldHouse => !total.with(self.shoe[self.drawn], variant.preset).is_bust(),
        }
    }
}
