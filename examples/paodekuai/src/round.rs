//! The server's half of a round: the hands, the order of play and the end.

use crate::messages::{Action, Event, HAND_CARDS, View};
use crate::plays::keeps_higher_single;
use crate::rules::{FOUR_THREES, Rules, SPADE_THREE, deck};
use crate::scoring::Stakes;
use crate::{ALL_SEATS, SEATS, next_seat};
use tablesink::cards::Card;
use tablesink::cards::climbing::CardSet;
use tablesink::game::wire::WireOf;
use tablesink::game::{Answer, Fine, Game, Ledger, Profile, Question, Setup, Step, Terms};
use tablesink::{Chair, ChairSet, Result, Viewer};

#[derive(Clone)]
pub struct Paodekuai {
    /// What a spectator knows. It changes only by events that a spectator is told.
    pub public: View,
    pub hands: [CardSet; SEATS],
    /// The seat whose single, just played, would let the next one out. It is a secret until then.
    careless: Option<Chair>,
    stakes: Stakes,
}

impl Game for Paodekuai {
    const NAME: &'static str = "paodekuai";
    const TITLE: &'static str = "跑得快";
    const STOCK_WIRES: &'static [WireOf<Self>] = &[crate::wire::RONGYAO];

    type Rules = Rules;
    type Carry = ();
    type View = View;

    fn profile(rules: &Rules, _terms: &Terms) -> Result<Profile> {
        rules.check_ranges()?;
        let entry_cells = rules.entry_cells.into();
        Ok(Profile { chairs: SEATS, min_players: SEATS, entry_cells, ledger: Ledger::BetweenSeats })
    }

    fn largest_score(rules: &Rules) -> i64 {
        crate::scoring::most_cells(rules)
    }

    fn new(rules: &Rules, _carry: &(), setup: &Setup) -> Self {
        let stakes = Stakes { rules: *rules, setup: *setup };
        Self { public: View::default(), hands: Default::default(), careless: None, stakes }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        let mut deck = deck();
        step.shuffle(&mut deck);
        self.hands =
            std::array::from_fn(|seat| CardSet::of(&deck[seat * HAND_CARDS..][..HAND_CARDS]));
        let holder = |cards: &[Card]| {
            ALL_SEATS.iter().find(|&chair| self.hands[chair].contains(CardSet::of(cards)))
        };
        let (opener, winner) = (holder(&[SPADE_THREE]), holder(&FOUR_THREES));
        let (opener, turn) =
            (opener.expect("every card is dealt"), opener.filter(|_| winner.is_none()));
        if winner.is_some() {
            self.hands[opener] = self.hands[opener] - CardSet::of(&FOUR_THREES);
        }
        let dealt_to =
            |view: &View| Event::Dealt { opener, turn, seat: view.seat, hand: view.hand };
        self.public.record(&dealt_to(&self.public));
        step.tell_each(self, |view| Some(dealt_to(view)));
        if winner.is_some() {
            self.end(winner, step);
            step.finish(self.stakes.four_threes(opener));
        }
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        let (hand, next) = (self.hands[chair], next_seat(chair));
        let cards = self.public.check(chair, hand, action)?;
        self.hands[chair] = hand - cards;
        if cards == hand {
            self.announce(Event::Played { chair, cards: cards.cards(), next: None }, step);
            self.end(Some(chair), step);
            step.finish(self.stakes.win(&self.public, chair, self.careless));
            return Ok(());
        }
        let is_risky = self.stakes.rules.letting_out_pays && self.public.counts[next] == 1;
        let is_careless = is_risky && keeps_higher_single(hand.ranks(), cards.ranks());
        self.careless = is_careless.then_some(chair);
        let event = match action {
            Action::Play { .. } => Event::Played { chair, cards: cards.cards(), next: Some(next) },
            Action::Pass => {
                Event::Passed { chair, next, trick_over: self.public.last_player == Some(next) }
            }
        };
        self.announce(event, step);
        Ok(())
    }

    /// Where no bots finish the round, as in a score room.
    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        let outcome = self.stakes.flight(&self.public, chair, self.careless);
        self.end(None, step);
        step.finish(outcome);
        outcome.score(chair)
    }

    fn fine(&self, _chair: Chair) -> Option<Fine> {
        Some(self.stakes.fine(0))
    }

    fn dismiss(&mut self, step: &mut Step<'_, Event>) {
        self.end(None, step);
    }

    fn awaited(&self) -> ChairSet {
        self.public.turn.into_iter().collect()
    }

    fn view(&self, viewer: Viewer) -> View {
        let seat = viewer.chair();
        let hand = seat.map(|seat| self.hands[seat].cards()).unwrap_or_default();
        View { seat, hand, ..self.public }
    }

    fn carry(&self) {}

    fn judge(_rules: &Rules, question: &mut Question) -> Answer {
        crate::judge::list_moves(question)
    }
}

impl Paodekuai {
    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.public.record(&event);
        step.tell_all(event);
    }

    fn end(&mut self, winner: Option<Chair>, step: &mut Step<'_, Event>) {
        let (liable, leftovers) = (winner.and(self.careless), self.hands.map(CardSet::cards));
        self.announce(Event::Ended { winner, liable, leftovers }, step);
    }
}
