//! A small game with hidden turns, four copies of each card, and a rule that makes it leak.
//!
//! In each of six turns a seat discards a card, buries one face down, or knocks. Whoever holds a
//! copy of a discard may claim a point from its seat.

use tablesink::cards::{Card, Suit};
use tablesink::game::{self, Game, Ledger, Level, Outcome, Profile, Search, Setup, Step, Terms};
use tablesink::serde::{Deserialize, Serialize};
use tablesink::suite::Audited;
use tablesink::{Chair, ChairSet, Error, Result, Viewer, require, wire_messages, wire_struct};

const CHAIRS: usize = 3;
const HAND: usize = 4;
const DECK: usize = 24;
const TURNS: u8 = 6;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(crate = "tablesink::serde", rename_all = "snake_case")]
pub enum Leak {
    #[default]
    None,
    Event,
    View,
    NextSeat,
    OpenClaims,
    OnlyRealClaims,
    AnnouncedPass,
    ClockAfterPass,
    ClaimAtOnce,
    End,
    DeclaredEnd,
    Accepted,
    Refusal,
    MustDiscard,
    Clock,
    Score,
    Carry,
    RareDeal,
    RarePlay,
    Copies,
    AllDeclared,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(crate = "tablesink::serde")]
pub struct Rules {
    leak: Leak,
    decoy_percent: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self { leak: Leak::None, decoy_percent: 25 }
    }
}

wire_struct! {
    pub struct View {
        pub seat: Option<Chair>,
        pub hand: [Card; HAND],
        pub turn: Option<Chair>,
        pub turns: u8,
        pub discard: Card,
        pub may_claim: bool,
        pub hint: bool,
    }
}

wire_messages! {
    pub enum Action {
        Discard { card: Card } = 1,
        Bury { card: Card } = 2,
        Knock = 3,
        Claim = 4,
        Pass = 5,
    }

    pub enum Event {
        Changed { view: View } = 100,
        Hint { is_so: bool } = 101,
    }
}

#[derive(Clone)]
pub struct Leaky {
    rules: Rules,
    players: ChairSet,
    public: View,
    /// The hands, chair after chair, then the stock.
    deck: [Card; DECK],
    played: [bool; DECK],
    shown: [bool; DECK],
    knocks: u8,
    undecided: ChairSet,
    claimers: ChairSet,
    outcome: Outcome,
}

impl Leaky {
    fn leaks(&self, leak: Leak) -> bool {
        self.rules.leak == leak
    }

    /// What most of the leaks give away: something about a card that is never dealt.
    fn secret(&self) -> bool {
        self.deck[DECK - 1].rank() == 1
    }

    fn find(&self, chair: Chair, card: Card) -> Option<usize> {
        (chair.index() * HAND..).take(HAND).find(|&at| !self.played[at] && self.deck[at] == card)
    }

    fn is_claiming(&self) -> bool {
        self.public.discard != Card::HIDDEN
    }

    /// Makes a change, and tells those whose view it changes.
    fn change(
        &mut self,
        step: &mut Step<'_, Event>,
        make: impl FnOnce(&mut Self, &mut Step<'_, Event>),
    ) {
        let before = self.clone();
        make(self, step);
        step.tell_each(self, |&view| {
            let old = before.view(view.seat.map_or(Viewer::Public, Viewer::Seat));
            (view != old).then_some(Event::Changed { view: View { hint: false, ..view } })
        });
    }

    fn check(&self, chair: Chair, action: &Action) -> Result<()> {
        if let (Leak::Refusal, &Action::Discard { card }) = (self.rules.leak, action)
            && self.find(chair, card).is_none()
            && self.players.iter().any(|rival| self.find(rival, card).is_some())
        {
            return Err(Error::refusal("held_elsewhere", "another seat holds that card"));
        }
        let is_barred = match self.rules.leak {
            Leak::Accepted => self.secret(),
            Leak::MustDiscard => self.find(chair, Card::new(Suit::Spades, 1)).is_some(),
            _ => false,
        };
        require(*action != Action::Knock || !is_barred, "it may not knock")?;
        require(game::View::allows(&self.view(Viewer::Seat(chair)), action), "no such move")
    }

    fn make(&mut self, chair: Chair, action: Action, step: &mut Step<'_, Event>) {
        match action {
            Action::Discard { card } => {
                let at = self.find(chair, card).unwrap();
                (self.played[at], self.shown[at], self.public.discard) = (true, true, card);
                let rivals = self.players.without(chair).iter();
                self.undecided = rivals.filter(|&rival| self.find(rival, card).is_some()).collect();
                step.begin_turn_of(10_000);
            }
            Action::Bury { card } => {
                self.played[self.find(chair, card).unwrap()] = true;
                if self.leaks(Leak::Copies) {
                    step.tell_all(Event::Hint { is_so: self.find(chair, card).is_some() });
                }
            }
            Action::Knock => self.knocks += 1,
            Action::Claim | Action::Pass => {
                self.undecided.remove(chair);
                self.claimers.set(chair, action == Action::Claim);
                match self.rules.leak {
                    Leak::AnnouncedPass => step.tell_all(Event::Hint { is_so: true }),
                    Leak::ClockAfterPass => step.begin_turn_of(10_000),
                    _ => {}
                }
            }
        }
        let needs_no_pause = match self.rules.leak {
            Leak::OpenClaims => true,
            Leak::OnlyRealClaims => matches!(action, Action::Discard { .. }),
            Leak::ClaimAtOnce => action == Action::Claim,
            _ => false,
        };
        if !self.is_claiming() || needs_no_pause && self.undecided.is_empty() {
            self.end_turn(step);
        }
    }

    fn end_turn(&mut self, step: &mut Step<'_, Event>) {
        let mover = self.public.turn.unwrap();
        if let Some(claimer) = std::mem::take(&mut self.claimers).after(mover) {
            self.shown[self.find(claimer, self.public.discard).unwrap()] = true;
            self.outcome.pay(mover, claimer, 1);
        }
        let leak = if self.secret() { self.rules.leak } else { Leak::None };
        let next = if leak == Leak::NextSeat { Some(mover) } else { self.players.after(mover) };
        let turns = self.public.turns + 1;
        let is_over = turns == TURNS || matches!(leak, Leak::End | Leak::DeclaredEnd);
        self.public = View { turn: next.filter(|_| !is_over), turns, ..View::default() };
        step.begin_turn();
        match leak {
            Leak::Event => step.tell_all(Event::Hint { is_so: true }),
            Leak::RarePlay if self.knocks == TURNS => step.tell_all(Event::Hint { is_so: true }),
            Leak::Clock => step.begin_turn_of(29_000),
            Leak::Score if is_over => self.outcome.pay(mover, next.unwrap(), 1),
            _ => {}
        }
        if is_over {
            step.finish(self.outcome);
        }
    }
}

impl Game for Leaky {
    const NAME: &'static str = "leaky";
    const TITLE: &'static str = "Leaky";

    type Rules = Rules;
    type Carry = bool;
    type View = View;

    fn profile(_: &Rules, _: &Terms) -> Result<Profile> {
        Ok(Profile { chairs: CHAIRS, min_players: 2, entry_cells: 1, ledger: Ledger::BetweenSeats })
    }

    fn new(&rules: &Rules, _: &bool, setup: &Setup) -> Self {
        let (public, deck, played, shown, knocks, undecided, claimers, outcome) =
            Default::default();
        let players = setup.players;
        Self { rules, players, public, deck, played, shown, knocks, undecided, claimers, outcome }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        self.change(step, |it, step| {
            it.deck = std::array::from_fn(|at| Card::new(Suit::Spades, 1 + at as u8 / 4));
            step.shuffle(&mut it.deck);
            it.public.turn = it.players.lowest();
            if it.leaks(Leak::RareDeal) && it.deck[..HAND] == [it.deck[0]; HAND] {
                step.tell_all(Event::Hint { is_so: true });
            }
        });
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        self.check(chair, action)?;
        self.change(step, |it, step| it.make(chair, *action, step));
        Ok(())
    }

    fn leave(&mut self, _: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.change(step, |it, _| (it.public, it.undecided) = Default::default());
        step.finish(Outcome::default());
        0
    }

    fn awaited(&self) -> ChairSet {
        if self.is_claiming() { self.undecided } else { self.public.turn.into_iter().collect() }
    }

    fn is_turn_hidden(&self) -> bool {
        self.is_claiming() && !self.leaks(Leak::OpenClaims)
    }

    fn resume(&mut self, step: &mut Step<'_, Event>) {
        self.change(step, Self::end_turn);
    }

    fn decoy_percent(&self) -> u8 {
        self.rules.decoy_percent
    }

    fn view(&self, viewer: Viewer) -> View {
        let seat = viewer.chair();
        let held =
            |nth: usize| seat.map(|it| it.index() * HAND + nth).filter(|&at| !self.played[at]);
        View {
            seat,
            hand: std::array::from_fn(|nth| held(nth).map_or(Card::HIDDEN, |at| self.deck[at])),
            may_claim: seat.is_some_and(|chair| self.undecided.contains(chair)),
            hint: self.leaks(Leak::View) && self.public.turns == 3 && self.secret(),
            ..self.public
        }
    }

    fn carry(&self) -> bool {
        self.leaks(Leak::Carry) && self.secret()
    }
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        if let Event::Changed { view } = *event {
            *self = view;
        }
        Ok(())
    }

    fn is_due(&self) -> bool {
        self.may_claim
            || self.discard == Card::HIDDEN && self.seat.is_some() && self.seat == self.turn
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        if self.may_claim {
            moves.extend([Action::Claim, Action::Pass]);
        } else if self.is_due() {
            let held = self.hand.into_iter().filter(|&card| card != Card::HIDDEN);
            moves.extend(held.flat_map(|card| [Action::Discard { card }, Action::Bury { card }]));
            moves.push(Action::Knock);
        }
    }

    fn timeout_move(&self) -> Action {
        if self.may_claim { Action::Pass } else { Action::Knock }
    }

    /// Only the `hard` bot claims.
    fn bot(&self, level: Level) -> Search<Action> {
        let mut moves = Vec::new();
        self.legal_moves(&mut moves);
        let action = if self.may_claim && level != Level::Hard { Action::Pass } else { moves[0] };
        Search::at_once(move || action)
    }
}

impl Audited for Leaky {
    fn hidden_positions(&self, _: &[Card], viewer: Viewer) -> Vec<usize> {
        let is_own = |at: usize| viewer.chair().is_some_and(|chair| chair.index() == at / HAND);
        (0..DECK).filter(|&at| !self.shown[at] && !is_own(at)).collect()
    }

    fn with_cards(action: &Action, exchange: &dyn Fn(Card) -> Card) -> Action {
        match *action {
            Action::Bury { card } => Action::Bury { card: exchange(card) },
            other => other,
        }
    }

    fn look_alike(&self, other: &Self, _: Viewer) -> bool {
        match self.rules.leak {
            Leak::DeclaredEnd => self.public.turn.is_some() == other.public.turn.is_some(),
            Leak::AllDeclared => self.public.turns == 0,
            _ => true,
        }
    }
}
