//! The server's half of a game: the clocks, the result and the score.

use super::scoring::Stakes;
use super::{
    Action, BOTH_SEATS, Board, Event, Finish, Offer, Opening, Point, Rules, View, opponent,
};
use crate::game::wire::WireOf;
use crate::game::{Answer, Game, Ledger, Profile, Question, RoomKind, Setup, Step, Terms};
use crate::{Chair, ChairSet, Result, Viewer};
use serde::{Deserialize, Serialize};

/// What one game hands to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// The seat that places the first stone.
    pub next_black: Chair,
}

impl Carry {
    /// A carry that was read from a text, or amended, may name a chair that is not there.
    pub(super) fn opener(&self) -> Chair {
        Chair::new(self.next_black.index() % 2)
    }
}

/// One game of 五子棋.
#[derive(Clone)]
pub struct Gomoku {
    pub(super) public: View,
    pub(super) board: Board,
    opener: Chair,
    stakes: Stakes,
    turn_ms: u32,
    swap_is_final: bool,
}

impl Game for Gomoku {
    const NAME: &'static str = "gomoku";
    const TITLE: &'static str = "五子棋";
    const RULES_SCHEMA: Option<&str> = Some(include_str!("../../../schemas/gomoku.json"));
    const STOCK_WIRES: &'static [WireOf<Self>] = &[super::classic::WIRE];
    const ADDED_RULES: &str = r#"{"swap_is_final": false, "allow_pass": false}"#;

    type Rules = Rules;
    type Carry = Carry;
    type View = View;

    fn profile(rules: &Rules, terms: &Terms) -> Result<Profile> {
        rules.check()?;
        let is_rated = rules.is_rated(terms.kind);
        let is_awarded = is_rated && terms.kind == RoomKind::Score;
        let ledger = if is_awarded { Ledger::Awarded } else { Ledger::BetweenSeats };
        Ok(Profile { chairs: 2, min_players: 2, entry_cells: (!is_rated).into(), ledger })
    }

    fn has_opener(_rules: &Rules) -> bool {
        true
    }

    fn new(rules: &Rules, carry: &Carry, setup: &Setup) -> Self {
        let game_seconds = if setup.turn_ms == 0 { 0 } else { rules.game_seconds };
        let rules = &Rules { game_seconds, ..*rules };
        let (variant, opener) = (rules.variant(), setup.opener.unwrap_or(carry.opener()));
        let public = View {
            variant,
            black: opener,
            clocks_ms: [variant.game_ms; 2],
            undos_left: [rules.max_undos; 2],
            draws_left: [rules.max_draw_offers; 2],
            ..View::default()
        };
        let stakes = match (rules.is_rated(setup.kind), setup.kind) {
            (true, RoomKind::Score) => Stakes::Rating([setup.balances[0], setup.balances[1]]),
            (true, RoomKind::Gold) => Stakes::RATING_IN_GOLD,
            (false, _) => Stakes::Fixed { win: setup.cell_score, leave: setup.cell_score },
        };
        let (turn_ms, swap_is_final) = (setup.turn_ms, rules.swap_is_final);
        Self { public, board: Board::default(), opener, stakes, turn_ms, swap_is_final }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        self.hand_on_turn(Event::Started { black: self.opener }, step);
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        match action {
            Action::AskUndo => self.view_for_undo().check(chair, &self.board, action)?,
            _ => self.public.check(chair, &self.board, action)?,
        }
        let (at_ms, asker) = (step.now_ms(), opponent(chair));
        let clocks_ms = self.public.clocks_at(at_ms);
        let is_flagged = |&mover: &Chair| self.public.variant.game_ms > 0 && clocks_ms[mover] == 0;
        if let Some(mover) = self.public.turn.filter(is_flagged) {
            self.end(Finish::Time, Some(opponent(mover)), step);
            return Ok(());
        }
        match *action {
            Action::Place { point } => self.place(chair, point, clocks_ms, step),
            Action::Pass => self.pass(chair, clocks_ms, step),
            Action::AskUndo => self.announce(Event::Offered { chair, offer: Offer::Undo }, step),
            Action::OfferDraw => self.announce(Event::Offered { chair, offer: Offer::Draw }, step),
            Action::AnswerUndo { agree: true } => {
                let count = self
                    .view_for_undo()
                    .undo_count(asker)
                    .expect("a request lapses when the board changes");
                let kept = self.public.moves.len() - usize::from(count);
                self.board = Board::after(&self.public.moves[..kept]);
                self.hand_on_turn(Event::Undone { chair: asker, count, clocks_ms, at_ms }, step);
            }
            Action::AnswerDraw { agree: true } => self.end(Finish::Agreed, None, step),
            Action::AnswerUndo { .. } | Action::AnswerDraw { .. } => {
                self.announce(
                    Event::Declined { chair: asker, offer: self.public.offers[asker] },
                    step,
                );
            }
            Action::Resign => self.end(Finish::Resigned, Some(opponent(chair)), step),
            Action::Swap | Action::Keep => {
                let swapped = *action == Action::Swap;
                self.hand_on_turn(Event::ColoursChosen { swapped, clocks_ms, at_ms }, step);
            }
            Action::Defer => self.announce(Event::Deferred, step),
        }
        Ok(())
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.announce(Event::Ended { finish: Finish::Left, winner: Some(opponent(chair)) }, step);
        let outcome = self.stakes.flight(chair);
        step.finish(outcome);
        outcome.score(chair)
    }

    fn dismiss(&mut self, step: &mut Step<'_, Event>) {
        self.announce(Event::Ended { finish: Finish::Dismissed, winner: None }, step);
    }

    fn awaited(&self) -> ChairSet {
        self.public.turn.map_or(ChairSet::EMPTY, ChairSet::only)
    }

    fn asked(&self) -> ChairSet {
        self.public.asked()
    }

    fn view(&self, viewer: Viewer) -> View {
        View { seat: viewer.chair(), ..self.public }
    }

    fn carry(&self) -> Carry {
        Carry { next_black: opponent(self.opener) }
    }

    fn judge(rules: &Rules, question: &mut Question) -> Answer {
        super::judge::judge(rules, question)
    }
}

impl Gomoku {
    /// A view has no room for `swap_is_final`, and always takes it to be on.
    fn view_for_undo(&self) -> View {
        let is_final = self.swap_is_final || self.public.variant.opening != Opening::ThirdStone;
        View { settled_at: if is_final { self.public.settled_at } else { 0 }, ..self.public }
    }

    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.public.record(&event);
        step.tell_all(event);
    }

    /// Announces an event that starts a turn, which lasts no longer than the mover's clock.
    fn hand_on_turn(&mut self, event: Event, step: &mut Step<'_, Event>) {
        if !self.public.asked().is_empty() {
            self.decline_lapsing(&event, step);
        }
        self.announce(event, step);
        let clock = self.public.turn.filter(|_| self.public.variant.game_ms > 0);
        step.begin_turn_of(
            clock.map_or(self.turn_ms, |mover| self.turn_ms.min(self.public.clocks_ms[mover])),
        );
    }

    /// Answers each request that `event` would end unanswered, since a client may wait for that.
    fn decline_lapsing(&mut self, event: &Event, step: &mut Step<'_, Event>) {
        let mut after = self.public;
        after.record(event);
        for chair in BOTH_SEATS.iter() {
            let offer = self.public.offers[chair];
            let is_granted = matches!(*event, Event::Undone { chair: asker, .. } if asker == chair);
            if offer != after.offers[chair] && !is_granted {
                self.announce(Event::Declined { chair, offer }, step);
            }
        }
    }

    fn place(
        &mut self,
        chair: Chair,
        point: Point,
        clocks_ms: [u32; 2],
        step: &mut Step<'_, Event>,
    ) {
        let (colour, variant) = (self.public.next_colour(), self.public.variant);
        let is_foul =
            variant.forbidden_move.loses() && self.board.forbids(point, colour, variant.rule);
        self.board.toggle(point, colour);
        let is_open = |point| {
            self.board.is_empty(point) && !self.board.forbids(point, colour.other(), variant.rule)
        };
        let ending = if self.board.wins(point, colour, variant.rule) {
            Some((Finish::Five, Some(chair)))
        } else if is_foul {
            Some((Finish::Forbidden, Some(opponent(chair))))
        } else {
            let has_move = variant.forbidden_move.allows_pass() || Point::all().any(is_open);
            (!has_move || self.is_last_move()).then_some((Finish::FullBoard, None))
        };
        let next = ending.is_none().then(|| self.public.after_stone(chair).1);
        self.hand_on_turn(
            Event::Placed { chair, point, colour, next, clocks_ms, at_ms: step.now_ms() },
            step,
        );
        if let Some((finish, winner)) = ending {
            self.end(finish, winner, step);
        }
    }

    fn pass(&mut self, chair: Chair, clocks_ms: [u32; 2], step: &mut Step<'_, Event>) {
        let finish = match self.public.moves.last() {
            Some(&Point::PASS) => Some(Finish::Passed),
            _ => self.is_last_move().then_some(Finish::FullBoard),
        };
        let next = finish.is_none().then_some(opponent(chair));
        self.hand_on_turn(Event::Passed { chair, next, clocks_ms, at_ms: step.now_ms() }, step);
        if let Some(finish) = finish {
            self.end(finish, None, step);
        }
    }

    /// Passes take room in the list of moves, which may so fill before the board does.
    fn is_last_move(&self) -> bool {
        self.public.moves.len() + 1 == self.public.moves.capacity()
    }

    fn end(&mut self, finish: Finish, winner: Option<Chair>, step: &mut Step<'_, Event>) {
        self.announce(Event::Ended { finish, winner }, step);
        step.finish(self.stakes.outcome(winner));
    }
}

impl View {
    /// Each seat's time left, `at_ms` after the game began.
    pub fn clocks_at(&self, at_ms: u32) -> [u32; 2] {
        let mut clocks_ms = self.clocks_ms;
        if let Some(mover) = self.turn {
            clocks_ms[mover] =
                clocks_ms[mover].saturating_sub(at_ms.saturating_sub(self.turn_began_ms));
        }
        clocks_ms
    }
}
