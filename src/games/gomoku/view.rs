//! One viewer's half of a game: following events, and the moves that are open.

use super::{
    Action, BOTH_SEATS, Board, Colour, Event, Offer, Opening, Phase, Point, View, bot, opponent,
};
use crate::game::{self, Bot, Level, RoomKind, Search};
use crate::{Chair, ChairSet, Error, Result, refuse_unless};

/// Stones on the board when the second seat chooses, and in swap2 when the first does.
const FIRST_CHOICE: usize = 3;
const SECOND_CHOICE: usize = 5;

impl View {
    /// The colour of the next stone.
    pub fn next_colour(&self) -> Colour {
        Colour::of_stone(self.moves.len())
    }

    /// The seat that has `colour`.
    pub fn owner(&self, colour: Colour) -> Chair {
        if colour == Colour::Black { self.black } else { opponent(self.black) }
    }

    /// The seats that have something to answer.
    pub(super) fn asked(&self) -> ChairSet {
        BOTH_SEATS.iter().filter(|&chair| self.offers[opponent(chair)] != Offer::None).collect()
    }

    /// The empty points that the rule does not forbid to the next stone.
    pub(super) fn open_points(&self, board: &Board) -> impl Iterator<Item = Point> {
        let (colour, rule) = (self.next_colour(), self.variant.rule);
        Point::all()
            .filter(move |&point| board.is_empty(point) && !board.forbids(point, colour, rule))
    }

    /// How many stones an undo for `chair` would take back. The stones on which colours
    /// were settled stay.
    pub(super) fn undo_count(&self, chair: Chair) -> Option<u8> {
        let count = if self.owner(self.next_colour()) == chair { 2 } else { 1 };
        let fixed = match (self.variant.opening, self.phase) {
            (Opening::None | Opening::ThirdStone, _) | (_, Phase::Playing) => {
                usize::from(self.settled_at)
            }
            _ => return None,
        };
        (self.moves.len() >= fixed + usize::from(count)).then_some(count)
    }

    pub(super) fn check(&self, chair: Chair, board: &Board, action: &Action) -> Result<()> {
        refuse_unless(
            self.turn.is_some() && BOTH_SEATS.contains(chair),
            "wrong_phase",
            "no move is open",
        )?;
        let in_turn = || {
            refuse_unless(self.turn == Some(chair), "not_your_turn", "it is not this seat's turn")
        };
        let is_asked = |offer| {
            refuse_unless(
                self.offers[opponent(chair)] == offer,
                "no_offer",
                "there is no such request to answer",
            )
        };
        let can_ask = || {
            refuse_unless(
                self.offers[chair] == Offer::None,
                "offer_open",
                "this seat's last request is still open",
            )
        };
        match *action {
            Action::Place { point } => in_turn().and_then(|()| self.check_stone(board, point)),
            Action::AskUndo => {
                can_ask()?;
                refuse_unless(
                    self.undos_left[chair] > 0,
                    "no_undos_left",
                    "this seat has no undo requests left",
                )?;
                refuse_unless(
                    self.undo_count(chair).is_some(),
                    "nothing_to_undo",
                    "this seat has no stone to take back",
                )
            }
            Action::OfferDraw => {
                can_ask()?;
                refuse_unless(
                    self.draws_left[chair] > 0,
                    "no_draws_left",
                    "this seat has no draw offers left",
                )
            }
            Action::AnswerUndo { .. } => is_asked(Offer::Undo),
            Action::AnswerDraw { .. } => is_asked(Offer::Draw),
            Action::Resign => Ok(()),
            Action::Swap => in_turn().and(refuse_unless(
                matches!(self.phase, Phase::Choosing | Phase::ChoosingBack),
                "cannot_swap",
                "colours cannot be swapped now",
            )),
            Action::Defer => in_turn().and(refuse_unless(
                self.phase == Phase::Choosing && self.variant.opening == Opening::Swap2,
                "cannot_choose",
                "the choice of colours cannot be deferred now",
            )),
            Action::Keep => in_turn().and(refuse_unless(
                self.phase == Phase::ChoosingBack,
                "cannot_choose",
                "no choice of colours was handed back",
            )),
            Action::Pass => in_turn().and_then(|()| self.check_pass()),
        }
    }

    fn check_pass(&self) -> Result<()> {
        refuse_unless(
            self.variant.forbidden_move.allows_pass(),
            "cannot_pass",
            r#"a pass needs "rule": "renju" and "allow_pass""#,
        )?;
        refuse_unless(
            self.phase == Phase::Playing && self.moves.len() >= FIRST_CHOICE,
            "pass_too_early",
            "nobody may pass in the opening",
        )
    }

    fn check_stone(&self, board: &Board, point: Point) -> Result<()> {
        refuse_unless(
            self.phase != Phase::ChoosingBack,
            "must_choose",
            "this seat must first keep black or swap",
        )?;
        let refuses_fouls = !self.variant.forbidden_move.loses();
        let (code, cause) = if !point.is_on_board() {
            ("off_board", format!("{point} is off the board"))
        } else if !board.is_empty(point) {
            ("point_taken", format!("{point} is taken"))
        } else if refuses_fouls && board.forbids(point, self.next_colour(), self.variant.rule) {
            let kinds: Vec<_> = board.fouls(point).names().collect();
            ("forbidden_point", format!("{point} is forbidden to black: {}", kinds.join(", ")))
        } else {
            return Ok(());
        };
        Err(Error::refusal(code, cause))
    }

    /// The phase and the seat to move once there is one more stone.
    pub(super) fn after_stone(&self, chair: Chair) -> (Phase, Chair) {
        let count = self.moves.len() + 1;
        let by_colour = self.owner(Colour::of_stone(count));
        let is_unsettled = self.variant.opening != Opening::None && self.settled_at == 0;
        match (self.phase, count) {
            (_, FIRST_CHOICE) if is_unsettled => (Phase::Choosing, by_colour),
            (Phase::Laying, SECOND_CHOICE) => (Phase::ChoosingBack, opponent(chair)),
            (Phase::Laying, _) => (Phase::Laying, chair),
            _ => (Phase::Playing, by_colour),
        }
    }

    /// Takes in an event that is known to fit.
    pub(super) fn record(&mut self, event: &Event) {
        match *event {
            Event::Started { black } => {
                let is_laid = matches!(self.variant.opening, Opening::Swap | Opening::Swap2);
                self.phase = if is_laid { Phase::Laying } else { Phase::Playing };
                (self.black, self.turn) = (black, Some(black));
            }
            Event::Placed { chair, point, next, clocks_ms, at_ms, .. } => {
                // Under `ThirdStone` the choice comes back if an undo returns to it.
                if self.phase == Phase::Choosing && self.variant.opening != Opening::ThirdStone {
                    self.settled_at = FIRST_CHOICE as u8;
                }
                (self.phase, self.turn) = (self.after_stone(chair).0, next);
                self.add_move(chair, point, clocks_ms, at_ms);
            }
            Event::Passed { chair, next, clocks_ms, at_ms } => {
                self.turn = next;
                self.add_move(chair, Point::PASS, clocks_ms, at_ms);
            }
            Event::Offered { chair, offer } => {
                self.offers[chair] = offer;
                let left =
                    if offer == Offer::Undo { &mut self.undos_left } else { &mut self.draws_left };
                left[chair] = left[chair].saturating_sub(1);
            }
            Event::Declined { chair, .. } => self.offers[chair] = Offer::None,
            Event::Undone { chair, count, clocks_ms, at_ms } => {
                self.moves.truncate(self.moves.len() - usize::from(count));
                let may_swap = self.variant.opening == Opening::ThirdStone
                    && (self.moves.len(), self.settled_at) == (FIRST_CHOICE, 0);
                self.phase = if may_swap { Phase::Choosing } else { Phase::Playing };
                self.turn = Some(chair);
                self.begin_turn(clocks_ms, at_ms);
            }
            Event::ColoursChosen { swapped, clocks_ms, at_ms } => {
                self.black = if swapped { opponent(self.black) } else { self.black };
                (self.phase, self.turn) = (Phase::Playing, Some(self.owner(Colour::White)));
                self.settled_at = self.moves.len() as u8;
                self.begin_turn(clocks_ms, at_ms);
            }
            Event::Deferred => self.phase = Phase::Laying,
            Event::Ended { finish, winner } => {
                (self.phase, self.turn, self.offers) = (Phase::Over, None, Default::default());
                (self.finish, self.winner) = (finish, winner);
            }
        }
    }

    fn add_move(&mut self, chair: Chair, point: Point, clocks_ms: [u32; 2], at_ms: u32) {
        self.moves.push(point);
        let keeps_offer = self.offers[chair] == Offer::Draw;
        self.begin_turn(clocks_ms, at_ms);
        self.offers[chair] = if keeps_offer { Offer::Draw } else { Offer::None };
    }

    fn begin_turn(&mut self, clocks_ms: [u32; 2], at_ms: u32) {
        (self.clocks_ms, self.turn_began_ms, self.offers) = (clocks_ms, at_ms, Default::default());
    }

    /// Whether [`record`](Self::record) can take in `event`, which may have come from anywhere.
    fn can_follow(&self, event: &Event) -> bool {
        let is_seat = |chair: Chair| BOTH_SEATS.contains(chair);
        let can_move = |chair, next: Option<Chair>| {
            is_seat(chair) && next.is_none_or(is_seat) && self.moves.len() < self.moves.capacity()
        };
        match (self.phase, *event) {
            (Phase::Starting, Event::Started { black }) => is_seat(black),
            (Phase::Starting | Phase::Over, _) | (_, Event::Started { .. }) => false,
            (_, Event::Placed { chair, point, next, .. }) => {
                can_move(chair, next) && point.is_on_board() && !self.moves.contains(&point)
            }
            (_, Event::Passed { chair, next, .. }) => {
                can_move(chair, next) && self.check_pass().is_ok()
            }
            (_, Event::Offered { chair, .. } | Event::Declined { chair, .. }) => is_seat(chair),
            (_, Event::Undone { chair, count, .. }) => {
                is_seat(chair) && usize::from(count) <= self.moves.len()
            }
            (phase, Event::ColoursChosen { .. }) => {
                matches!(phase, Phase::Choosing | Phase::ChoosingBack)
            }
            (phase, Event::Deferred) => phase == Phase::Choosing,
            (_, Event::Ended { winner, .. }) => winner.is_none_or(is_seat),
        }
    }

    /// The bot only places stones, and would resign for want of a point.
    fn search_move(&self, bot: Bot) -> Search<Action> {
        let must_pass = self.variant.forbidden_move.allows_pass()
            && self.open_points(&Board::after(&self.moves)).next().is_none();
        if must_pass { Search::at_once(|| Action::Pass) } else { bot::search(self, bot) }
    }

    /// This seat's answer to what the other has asked, if it has.
    pub(super) fn answer(&self, to_undo: bool, to_draw: bool) -> Option<Action> {
        match self.offers[opponent(self.seat?)] {
            Offer::None => None,
            Offer::Undo => Some(Action::AnswerUndo { agree: to_undo }),
            Offer::Draw => Some(Action::AnswerDraw { agree: to_draw }),
        }
    }
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        game::check_follows(self.can_follow(event), event, self.phase)?;
        self.record(event);
        Ok(())
    }

    fn is_usable(&self) -> bool {
        let named = [self.seat, Some(self.black), self.turn, self.winner];
        let mut board = Board::default();
        let is_new = |&point: &Point| {
            let is_open = point.is_on_board() && board.is_empty(point);
            is_open.then(|| board.toggle(point, Colour::Black)).is_some()
        };
        let may_pass = self.variant.forbidden_move.allows_pass();
        named.into_iter().flatten().all(|chair| BOTH_SEATS.contains(chair))
            && self.moves.iter().filter(|&&it| !(may_pass && it == Point::PASS)).all(is_new)
    }

    fn is_due(&self) -> bool {
        self.seat.is_some_and(|seat| self.turn == Some(seat) || self.asked().contains(seat))
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        let (Some(seat), board) = (self.seat, Board::after(&self.moves)) else { return };
        moves.extend([true, false].into_iter().filter_map(|agree| self.answer(agree, agree)));
        if self.turn == Some(seat) && self.phase != Phase::ChoosingBack {
            moves.extend(self.open_points(&board).map(|point| Action::Place { point }));
        }
        let others = [
            Action::Keep,
            Action::Swap,
            Action::Defer,
            Action::Pass,
            Action::AskUndo,
            Action::OfferDraw,
            Action::Resign,
        ];
        moves.extend(others.into_iter().filter(|action| self.check(seat, &board, action).is_ok()));
    }

    fn allows(&self, action: &Action) -> bool {
        self.seat.is_some_and(|seat| self.check(seat, &Board::after(&self.moves), action).is_ok())
    }

    /// The easy bot's move, or with only a request to answer, a refusal.
    fn timeout_move(&self) -> Action {
        let refusal = self.answer(false, false).filter(|_| self.turn != self.seat);
        refusal.unwrap_or_else(|| self.search_move(Bot::repeatable(Level::Easy)).finish())
    }

    fn bot(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level))
    }

    fn autoplay(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level).standing_in())
    }

    /// It plays on rather than draw, and grants an undo unless that could cost gold or an absent
    /// player's game.
    fn search(&self, bot: Bot) -> Search<Action> {
        self.answer(!bot.is_stand_in && bot.kind != RoomKind::Gold, false)
            .map_or_else(|| self.search_move(bot), |answer| Search::at_once(move || answer))
    }
}
