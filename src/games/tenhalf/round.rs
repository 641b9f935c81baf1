//! The server's half of a round: the deck, the first cards, and the computer's play.

use super::payout::Covers;
use super::value::halves;
use super::{Action, Event, Hand, HandKind, Mode, Phase, Rules, Value, View, bot};
use crate::cards::{Card, DECK_52};
use crate::game::{
    Answer, Bot, Game, Ledger, Level, MAX_SCORE, Profile, Question, RoomKind, Setup, Step, Terms,
};
use crate::{Chair, ChairSet, Error, Result, Viewer};
use serde::{Deserialize, Serialize};

/// What one round hands to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// The seat that drew last, as the banker does.
    pub last_to_draw: Option<Chair>,
}

/// One round of 十点半.
#[derive(Clone)]
pub struct Tenhalf {
    /// What a spectator knows. It changes only by events that a spectator is told.
    pub(super) public: View,
    /// Each hand's first card lies at that hand's index, and the draws follow the last hand's.
    deck: [Card; DECK_52.len()],
    pub(super) drawn: usize,
    covers: Covers,
}

impl Game for Tenhalf {
    const NAME: &'static str = "tenhalf";
    const TITLE: &'static str = "十点半";
    const RULES_SCHEMA: Option<&str> = Some(include_str!("../../../schemas/tenhalf.json"));

    type Rules = Rules;
    type Carry = Carry;
    type View = View;

    fn profile(rules: &Rules, terms: &Terms) -> Result<Profile> {
        rules.check()?;
        if rules.computer_sees_next_card && terms.kind == RoomKind::Gold {
            return Err(Error::bad_rule(
                "not_for_gold",
                "computer_sees_next_card",
                "\"computer_sees_next_card\" is for practice, so a gold room refuses it",
            ));
        }
        // Without a banker, a seat must cover the stakes that it can win.
        let bets = most_bets_lost(rules.mode, rules.chairs).max(rules.chairs as i64 - 1);
        let entry_cells = i64::from(rules.min_bet_cells) * bets;
        Ok(Profile {
            chairs: rules.chairs,
            min_players: 1,
            entry_cells,
            ledger: Ledger::BetweenSeats,
        })
    }

    fn has_opener(_rules: &Rules) -> bool {
        true
    }

    fn new(rules: &Rules, carry: &Carry, setup: &Setup) -> Self {
        let players = setup.players;
        let cells = |count: u32| setup.cell_score.saturating_mul(count.into()).min(MAX_SCORE / 64);
        let round_from = |first| std::iter::successors(first, |&chair| players.after(chair));
        let due = carry.last_to_draw.and_then(|chair| players.after(chair)).or(players.lowest());
        // The bank passes over a seat that could not pay what the others must bet.
        let bank = cells(rules.min_bet_cells) * most_bets_lost(rules.mode, players.len());
        let can_pay =
            |&chair: &Chair| setup.kind != RoomKind::Gold || setup.balances[chair] >= bank;
        let last =
            setup.opener.or_else(|| round_from(due).take(players.len()).find(can_pay)).or(due);
        let order = round_from(last).skip(1).take(players.len());
        let computer = (players.len() == 1).then_some(None);
        let mut public = View {
            variant: rules.variant(),
            min_bet: cells(rules.min_bet_cells),
            hands: order
                .map(Some)
                .chain(computer)
                .map(|chair| Hand { chair, ..Hand::default() })
                .collect(),
            ..View::default()
        };
        if let Some(&Hand { chair: banker, .. }) = public.banker() {
            let bettors = public.players().len() as i64;
            // In a gold room both sides must be able to pay the top multiple.
            let covered = |chair: Option<Chair>, bets: i64| match (setup.kind, chair) {
                (RoomKind::Gold, Some(chair)) => {
                    setup.balances[chair] / (bets * HandKind::TOP_MULTIPLE)
                }
                _ => i64::MAX,
            };
            for chair in players.iter().filter(|&chair| Some(chair) != banker) {
                let most = cells(rules.max_bet_cells)
                    .min(covered(Some(chair), 1))
                    .min(covered(banker, bettors));
                public.max_bets[chair] = most.max(public.min_bet);
            }
        }
        Self { deck: DECK_52, drawn: public.hands.len(), covers: public.covers(setup), public }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        step.shuffle(&mut self.deck);
        if self.public.banker().is_some() {
            let chairs = self.public.players().iter().filter_map(|hand| hand.chair).collect();
            self.announce(Event::BettingOpened { chairs }, step);
        }
        self.advance(step);
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        self.public.check(chair, action)?;
        match *action {
            Action::Bet { amount } => {
                self.announce(Event::BetMade { hand: self.hand_of(chair), amount }, step)
            }
            Action::Hit => self.hit(step),
            Action::Stand => self.announce(Event::HandClosed, step),
        }
        self.advance(step);
        Ok(())
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.announce(Event::Left { hand: self.hand_of(chair) }, step);
        self.advance(step);
        self.public.outcome(&self.covers).score(chair)
    }

    fn awaited(&self) -> ChairSet {
        self.public.awaited()
    }

    fn view(&self, viewer: Viewer) -> View {
        let own = viewer.chair().and_then(|chair| self.public.index_of(chair));
        View { seat: viewer.chair(), ..own.map_or(self.public, |index| self.seen_by(index)) }
    }

    fn carry(&self) -> Carry {
        Carry { last_to_draw: self.public.hands.iter().rev().find_map(|hand| hand.chair) }
    }

    fn judge(rules: &Rules, question: &mut Question) -> Answer {
        super::judge::judge(rules, question)
    }
}

/// The most that one of `players` can lose when all bet the least, in such bets.
fn most_bets_lost(mode: Mode, players: usize) -> i64 {
    if mode == Mode::Banker { HandKind::TOP_MULTIPLE * (players as i64 - 1).max(1) } else { 1 }
}

impl Tenhalf {
    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.public.record(&event);
        step.tell_all(event);
    }

    fn hand_of(&self, chair: Chair) -> u8 {
        self.public.index_of(chair).expect("every player has a hand") as u8
    }

    /// What the owner of a hand knows.
    fn seen_by(&self, index: usize) -> View {
        let mut view = self.public;
        view.reveal(index, self.deck[index]);
        view
    }

    fn value_of(&self, index: usize) -> Value {
        let drawn = &self.public.hands[index].cards[1..];
        Value::of(drawn, self.public.variant.mode)
            .with(halves(self.deck[index]), self.public.variant.mode)
    }

    fn hit(&mut self, step: &mut Step<'_, Event>) {
        self.drawn += 1;
        self.announce(Event::CardDealt { card: self.deck[self.drawn - 1] }, step);
        step.begin_turn();
    }

    fn show(&mut self, index: usize, step: &mut Step<'_, Event>) {
        let hand = &self.public.hands[index];
        if !hand.is_shown && !hand.has_left {
            let (card, value) = (self.deck[index], self.value_of(index));
            self.announce(Event::Shown { hand: index as u8, card, value }, step);
        }
    }

    fn show_all(&mut self, step: &mut Step<'_, Event>) {
        (0..self.public.hands.len()).for_each(|index| self.show(index, step));
    }

    /// Does all that needs no player, until one is awaited or the round is over.
    fn advance(&mut self, step: &mut Step<'_, Event>) {
        while !self.public.is_uncontested() {
            if !self.public.undecided.is_empty() {
                return;
            } else if self.public.phase != Phase::Drawing {
                self.public.record(&Event::Dealt { card: Card::HIDDEN });
                let own_card =
                    |view: &View| view.hands[view.index_of(view.seat?)?].cards.first().copied();
                step.tell_each(self, |view| {
                    Some(Event::Dealt { card: own_card(view).unwrap_or_default() })
                });
            } else if let Some(index) = self.public.current.map(usize::from) {
                if !self.play_by_itself(index, step) {
                    return;
                }
            } else if !self.begin_next_hand(step) {
                self.show_all(step);
                break;
            }
        }
        self.announce(Event::Ended, step);
        step.finish(self.public.outcome(&self.covers));
    }

    fn begin_next_hand(&mut self, step: &mut Step<'_, Event>) -> bool {
        let is_next = |hand: &Hand| !hand.is_closed && !hand.has_left;
        let Some(index) = self.public.hands.iter().position(is_next) else { return false };
        // A banker draws against open hands.
        if index == self.public.players().len() {
            self.show_all(step);
        }
        self.announce(Event::HandTurn { hand: index as u8 }, step);
        step.begin_turn();
        true
    }

    /// Closes a hand that has no choice left, or moves for the computer. False if a player must.
    fn play_by_itself(&mut self, index: usize, step: &mut Step<'_, Event>) -> bool {
        let value = self.value_of(index);
        if value.kind != HandKind::Plain {
            self.announce(Event::HandClosed, step);
            self.show(index, step);
        } else if self.public.hands[index].chair.is_some() {
            return false;
        } else if self.computer_hits(index, value) {
            self.hit(step);
        } else {
            self.announce(Event::HandClosed, step);
        }
        true
    }

    fn computer_hits(&self, index: usize, own: Value) -> bool {
        // The lone player has finished. Only what they have shown is read.
        let (player, variant) = (self.public.hands[0].value, self.public.variant);
        if variant.computer_sees_next_card {
            let next = own.with(halves(self.deck[self.drawn]), variant.mode);
            return next.kind != HandKind::Bust
                || player.kind == HandKind::Bust && next.halves >= player.halves;
        }
        match variant.mode {
            Mode::Banker => player.against(own) > 0,
            _ => bot::choose(&self.seen_by(index), Bot::repeatable(Level::Normal)) == Action::Hit,
        }
    }
}
