//! The server's half: the cards and the stakes.

use crate::messages::{Action, Event, MOST_CHAIRS, View};
use crate::rules::{Rules, strength};
use tablesink::cards::{Card, DECK_52};
use tablesink::game::wire::WireOf;
use tablesink::game::{Game, Ledger, Outcome, Profile, Setup, Step, Terms};
use tablesink::{Chair, ChairSet, Result, Viewer, check_range, require};

#[derive(Clone)]
pub struct Highcard {
    /// What a spectator knows.
    pub public: View,
    cards: [Card; MOST_CHAIRS],
    stakes: [i64; MOST_CHAIRS],
    cell_score: i64,
}

impl Game for Highcard {
    const NAME: &'static str = "highcard";
    const TITLE: &'static str = "比大小";
    const STOCK_WIRES: &[WireOf<Self>] = &[crate::wire::INSTALLED];

    type Rules = Rules;
    /// The last round's dealer.
    type Carry = Chair;
    type View = View;

    fn profile(rules: &Rules, _terms: &Terms) -> Result<Profile> {
        check_range("chairs", rules.chairs, 2..=MOST_CHAIRS)?;
        check_range("stay_cells", rules.stay_cells, 1..=100)?;
        Ok(Profile {
            chairs: rules.chairs,
            min_players: 2,
            entry_cells: (1 + i64::from(rules.stay_cells)) * (rules.chairs as i64 - 1),
            ledger: Ledger::BetweenSeats,
        })
    }

    /// Speaking last is worth something, so a gold room draws the dealer.
    fn has_opener(_rules: &Rules) -> bool {
        true
    }

    fn new(rules: &Rules, last_dealer: &Chair, setup: &Setup) -> Self {
        // A gold room may deal in a seat below its entry score. All then play for what it covers.
        let (rivals, most_cells) = (setup.players.len() - 1, 1 + i64::from(rules.stay_cells));
        let covers = setup.players.iter().map(|chair| setup.cover(chair, rivals) / most_cells);
        let cell_score = covers.fold(setup.cell_score, i64::min);
        let mut stakes = [0; MOST_CHAIRS];
        setup.players.iter().for_each(|chair| stakes[chair] = cell_score);
        let public = View {
            stay_cells: rules.stay_cells,
            dealer: setup
                .opener
                .or(setup.players.after(*last_dealer))
                .expect("a round has players"),
            contenders: setup.players,
            ..View::default()
        };
        Self { public, cards: [Card::HIDDEN; MOST_CHAIRS], stakes, cell_score }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        let mut deck = DECK_52;
        step.shuffle(&mut deck);
        self.public.contenders.iter().for_each(|chair| self.cards[chair] = deck[chair]);
        self.public.record(&Event::Dealt { card: Card::HIDDEN });
        step.tell_each(self, |view| Some(Event::Dealt { card: view.card }));
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        require(self.public.turn() == Some(chair), "it is not this seat's turn")?;
        match action {
            Action::Stay => {
                self.stakes[chair] += self.cell_score * i64::from(self.public.stay_cells);
                self.announce(Event::Stayed { chair }, step);
            }
            Action::Fold => self.announce(Event::Folded { chair }, step),
        }
        self.finish_if_decided(step);
        Ok(())
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.announce(Event::Folded { chair }, step);
        self.finish_if_decided(step);
        -self.stakes[chair]
    }

    fn awaited(&self) -> ChairSet {
        self.public.turn().into_iter().collect()
    }

    fn view(&self, viewer: Viewer) -> View {
        let card = viewer.chair().map_or(Card::HIDDEN, |chair| self.cards[chair]);
        View { seat: viewer.chair(), card, ..self.public }
    }

    fn carry(&self) -> Chair {
        self.public.dealer
    }
}

impl Highcard {
    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.public.record(&event);
        step.tell_all(event);
    }

    fn finish_if_decided(&mut self, step: &mut Step<'_, Event>) {
        if self.public.turn().is_some() {
            return;
        }
        let contenders = self.public.contenders;
        if contenders.len() > 1 {
            let mut cards = [Card::HIDDEN; MOST_CHAIRS];
            contenders.iter().for_each(|chair| cards[chair] = self.cards[chair]);
            self.announce(Event::Shown { cards }, step);
        }
        let best = contenders.iter().max_by_key(|&chair| strength(self.cards[chair]));
        let winner = best.expect("the last contender cannot fold");
        let mut outcome = Outcome::default();
        for chair in ChairSet::first(MOST_CHAIRS).iter() {
            outcome.pay(chair, winner, self.stakes[chair]);
        }
        step.finish(outcome);
    }
}
