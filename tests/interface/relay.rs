//! A game for tests: each player passes in turn, then all pay a cell score to the lowest chair.
//! A round with the cell score [`CURSED`] has the flaw that the rules name.

use crate::common::Room;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::sync::Arc;
use tablesink::ffi::{TsApi, TsRoomOptions};
use tablesink::game::{self, Game, Ledger, Level, Outcome, Profile, Search, Setup, Step, Terms};
use tablesink::room::{GameEntry, Module};
use tablesink::{Chair, ChairSet, Error, Result, Viewer, wire_enum, wire_messages, wire_struct};

pub const CURSED: i64 = 13;

thread_local! {
    pub static SLICES_RUN: Cell<u32> = const { Cell::new(0) };
}

pub fn room(rules: serde_json::Value, options: &TsRoomOptions) -> Arc<Room> {
    static API: TsApi = TsApi::of::<Relay>();
    Arc::new(Room::open(&API, &rules.to_string(), options).unwrap())
}

wire_enum! {
    enum Flaw {
        None = 0, New = 1, Deal = 2, Play = 3, Leave = 4, View = 5, Carry = 6, Bot = 7,
        Dismiss = 8, Admit = 9, TimeoutMove = 10, Mints = 11, AwaitsNobody = 12,
        AwaitsLeaver = 13, RefusesTimeout = 14, RefusesLate = 15, Endless = 16, BadBot = 17,
        PaysLeaver = 18,
    }
}

wire_struct! {
    struct View {
        seat: Option<Chair>, waiting: ChairSet, waves: u16, slices: u16, stops_early: bool,
        flaw: Flaw,
    }
}

wire_messages! {
    // A pass names the waves that its player has seen, which shows up a stale search.
    enum Action { Pass { waves: u16 } = 1, Wave = 2 }
    enum Event { Done { chair: Chair } = 1, Waved = 2 }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Rules {
    flaw: Flaw,
    /// How many slices a search takes before its last.
    slices: u16,
    /// Whether a search has a best move so far.
    stops_early: bool,
    /// Whether all pay the two lowest chairs instead.
    two_winners: bool,
}

#[derive(Clone)]
struct Relay {
    public: View,
    players: ChairSet,
    left: ChairSet,
    cell_score: i64,
    winners: usize,
}

impl Module for Relay {
    const NAME: &str = "tests";
    const VERSION: &str = "0";
    const GAMES: &[GameEntry] = &[GameEntry::of::<Self>()];
}

impl View {
    fn trip(&self, flaw: Flaw) {
        assert!(self.flaw != flaw, "tripped on {flaw:?}");
    }
}

impl Relay {
    fn tell(&mut self, event: Event, step: &mut Step<'_, Event>) {
        game::View::apply(&mut self.public, &event).unwrap();
        step.tell_all(event);
        if self.public.waiting.is_empty() {
            let mut outcome = Outcome::default();
            let winners: ChairSet = (self.players - self.left).iter().take(self.winners).collect();
            for winner in winners.iter() {
                let losers = (self.players - winners).iter();
                losers.for_each(|loser| outcome.pay(loser, winner, self.cell_score));
                outcome.add(winner, (self.public.flaw == Flaw::Mints).into());
            }
            step.finish(outcome);
        }
    }
}

impl Game for Relay {
    const NAME: &str = "relay";
    const TITLE: &str = "Relay";
    type Rules = Rules;
    type Carry = ();
    type View = View;

    fn profile(_: &Rules, _: &Terms) -> Result<Profile> {
        Ok(Profile { chairs: 4, min_players: 2, entry_cells: 1, ledger: Ledger::BetweenSeats })
    }

    fn new(rules: &Rules, (): &(), &Setup { players, cell_score, .. }: &Setup) -> Self {
        let flaw = if cell_score == CURSED { rules.flaw } else { Flaw::None };
        let Rules { slices, stops_early, .. } = *rules;
        let public = View { waiting: players, slices, stops_early, flaw, ..View::default() };
        public.trip(Flaw::New);
        let winners = 1 + usize::from(rules.two_winners);
        Self { public, players, left: ChairSet::EMPTY, cell_score, winners }
    }

    fn deal(&mut self, _: &mut Step<'_, Event>) {
        self.public.trip(Flaw::Deal);
    }

    fn admit(rules: &Rules, action: Action) -> Result<Action> {
        assert!(rules.flaw != Flaw::Admit || action != Action::Wave, "tripped on Admit");
        Ok(action)
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        let View { waiting, waves, flaw, .. } = self.public;
        match *action {
            Action::Wave => self.tell(Event::Waved, step),
            _ if flaw == Flaw::Endless => {}
            _ if *action == Action::Pass { waves } && waiting.lowest() == Some(chair) => {
                self.tell(Event::Done { chair }, step);
            }
            Action::Pass { .. } => return Err(Error::refused("that pass is not due")),
        }
        self.public.trip(Flaw::Play);
        if flaw == Flaw::RefusesLate { Err(Error::refused("second thoughts")) } else { Ok(()) }
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.left.insert(chair);
        if self.public.flaw != Flaw::AwaitsLeaver {
            self.tell(Event::Done { chair }, step);
        }
        self.public.trip(Flaw::Leave);
        if self.public.flaw == Flaw::PaysLeaver { self.cell_score } else { -self.cell_score }
    }

    fn dismiss(&mut self, _: &mut Step<'_, Event>) {
        self.public.trip(Flaw::Dismiss);
    }

    fn awaited(&self) -> ChairSet {
        let next = self.public.waiting.lowest();
        next.filter(|_| self.public.flaw != Flaw::AwaitsNobody).into_iter().collect()
    }

    fn view(&self, viewer: Viewer) -> View {
        if self.public.waves > 0 {
            self.public.trip(Flaw::View);
        }
        View { seat: viewer.chair(), ..self.public }
    }

    fn carry(&self) {
        self.public.trip(Flaw::Carry);
    }
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        match *event {
            Event::Done { chair } => self.waiting.remove(chair),
            Event::Waved => self.waves += 1,
        }
        Ok(())
    }

    fn is_due(&self) -> bool {
        self.seat.is_some() && self.seat == self.waiting.lowest()
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        moves.extend(self.is_due().then_some(Action::Pass { waves: self.waves }));
    }

    fn timeout_move(&self) -> Action {
        self.trip(Flaw::TimeoutMove);
        Action::Pass { waves: self.waves + u16::from(self.flaw == Flaw::RefusesTimeout) }
    }

    fn bot(&self, _: Level) -> Search<Action> {
        let (view, mut slices) = (*self, 0..self.slices);
        Search::stoppable(move |must_answer| {
            view.trip(Flaw::Bot);
            let waves = view.waves + u16::from(view.flaw == Flaw::BadBot);
            SLICES_RUN.set(SLICES_RUN.get() + u32::from(!must_answer));
            let has_move = if must_answer { view.stops_early } else { slices.next().is_none() };
            has_move.then_some(Action::Pass { waves })
        })
    }
}
