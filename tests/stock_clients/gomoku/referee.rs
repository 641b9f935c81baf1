//! Plays the server's part from the packets that are sent, and so knows what each person must
//! receive, in order, and what each must score. It departs from the stock server only where
//! `docs/stock-clients.md` does.

use super::bad_input;
use super::client::Client;
use super::game::{Game, LINES, POINTS, Point};
use super::wire::{self, Message, Move, Request};
use crate::common::Settled;
use crate::stock::{Cause, Dice, Moment, Packet, Referee, Tally};
use rand::Rng;
use std::array::from_fn;
use std::mem::{replace, take};
use tablesink::ffi::*;

const MAX_UNDO_REQUESTS: u8 = 5;
const MAX_DRAW_OFFERS: u8 = 3;
const FLEE_COST: i64 = 30;
const CASES: &[&str] = &[
    "undo of one stone",
    "undo of two stones",
    "undo after a swap",
    "undo declined",
    "undo over the limit",
    "draw agreed",
    "draw declined",
    "draw over the limit",
    "request that lapses",
    "stone taken back",
    "swap",
    "overline",
    "full board",
    "resignation",
    "resignation by the client's clock",
    "backstop",
    "move that crosses another",
    "move list for a player",
    "move list for a spectator",
    "scene with an open request",
    "scene after a swap",
    "win of the higher rated",
    "win of the lower rated",
    "win over a gap from 100",
    "win over a gap from 200",
    "draw that moves points",
    "draw over a gap from 100",
];

#[derive(Default)]
pub struct Books {
    game: Game,
    /// Each chair's draw offers and undo requests.
    requests_left: [[u8; 2]; 2],
    ratings: [i64; 2],
    next_black: Option<u16>,
    /// Every message that is due, to one player or to the whole table.
    expected: Vec<(Option<u16>, Message)>,
    /// The move list of the client that is connecting.
    move_list: Vec<Point>,
    /// The chair, score and kind of each line to be written, once the game has ended.
    owed: Option<Vec<(u16, i64, u16)>>,
}

/// What chair 0 takes from chair 1, and the name of the case.
fn rating_change(ratings: [i64; 2], winner: Option<u16>) -> (i64, &'static str) {
    let gap = (ratings[0] - ratings[1]).abs();
    let lower = u16::from(ratings[1] < ratings[0]);
    let (points, case) = match (winner, gap) {
        (Some(_), 200..) => (0, "win over a gap from 200"),
        (Some(_), 100..) => (1, "win over a gap from 100"),
        (Some(chair), _) if chair == lower => (10 + gap / 10, "win of the lower rated"),
        (Some(_), _) => (10 - gap / 10, "win of the higher rated"),
        (None, ..10) => (0, "draw that moves nothing"),
        (None, 100..) => (0, "draw over a gap from 100"),
        (None, _) => (gap / 10, "draw that moves points"),
    };
    (if winner.unwrap_or(lower) == 0 { points } else { -points }, case)
}

impl Books {
    fn tell(&mut self, chair: u16, message: Message) {
        self.expected.push((Some(chair), message));
    }

    fn announce(&mut self, message: Message) {
        self.expected.push((None, message));
    }

    fn end(&mut self, winner: Option<u16>, lines: Vec<(u16, i64, u16)>) {
        let mut scores = [0; 2];
        for &(chair, score, _) in &lines {
            scores[usize::from(chair)] = score;
        }
        self.ratings = from_fn(|chair| self.ratings[chair] + scores[chair]);
        self.announce(Message::End { winner, scores });
        (self.game.is_on, self.owed) = (false, Some(lines));
    }

    fn decide(&mut self, winner: Option<u16>, how: &'static str, tally: &mut Tally) {
        let (points, case) = rating_change(self.ratings, winner);
        tally.count(how);
        tally.count(case);
        let kind = |chair| match winner {
            None => TS_SCORE_DRAW,
            Some(winner) if winner == chair => TS_SCORE_WIN,
            Some(_) => TS_SCORE_LOSE,
        };
        self.end(winner, vec![(0, points, kind(0)), (1, -points, kind(1))]);
    }

    fn requests_left(&mut self, chair: u16, request: Request) -> &mut u8 {
        &mut self.requests_left[usize::from(chair)][usize::from(request == Request::Undo)]
    }

    fn allows(&mut self, chair: u16, made: Move) -> bool {
        let game = &self.game;
        match made {
            Move::Stone(point) => game.turn() == chair && game.is_free(point),
            Move::Ask(request) => {
                game.requests[usize::from(chair)] == 0
                    && (request == Request::Draw || game.undo_depth(chair).is_some())
                    && *self.requests_left(chair, request) > 0
            }
            Move::Answer(request, _) => game.has_asked(1 - chair, request),
            Move::Resign => true,
            Move::Swap => game.may_swap(chair),
        }
    }

    /// The sender alone is sent what unlocks its board or its button.
    fn refuse(&mut self, chair: u16, made: Move, tally: &mut Tally) {
        let message = match made {
            Move::Ask(request) if self.game.has_asked(chair, request) => return,
            Move::Ask(Request::Undo) if *self.requests_left(chair, Request::Undo) == 0 => {
                tally.count("undo over the limit");
                Message::TooManyUndos
            }
            Move::Ask(request) => {
                if *self.requests_left(chair, request) == 0 {
                    tally.count("draw over the limit");
                }
                Message::Declined(request)
            }
            Move::Stone(_) | Move::Swap | Move::Answer(Request::Undo, true) => {
                // The chair that it names unlocks its undo button.
                let asker =
                    if self.game.has_asked(chair, Request::Undo) { 1 - chair } else { chair };
                Message::Undone { asker, next: self.game.turn(), removed: 0 }
            }
            Move::Answer(..) | Move::Resign => return,
        };
        self.tell(chair, message);
    }

    fn decline(&mut self, asker: u16, request: Request) {
        self.game.set_asked(asker, request, false);
        self.tell(asker, Message::Declined(request));
        self.tell(1 - asker, Message::EmptyList);
    }

    /// A new turn ends every open request, but for a draw that comes with its player's stone.
    fn lapse_requests(&mut self, placer: Option<u16>, tally: &mut Tally) {
        for asker in 0..2 {
            for request in [Request::Draw, Request::Undo] {
                let is_kept = request == Request::Draw && placer == Some(asker);
                if self.game.has_asked(asker, request) && !is_kept {
                    tally.count("request that lapses");
                    self.decline(asker, request);
                }
            }
        }
    }

    fn place(&mut self, mover: u16, point: Point, tally: &mut Tally) {
        self.lapse_requests(Some(mover), tally);
        self.game.place(point);
        let line = self.game.winning_line();
        let is_final = line.is_some() || self.game.stones.len() == POINTS;
        self.announce(Message::Stone {
            point,
            mover,
            next: if is_final { mover } else { 1 - mover },
        });
        match line {
            Some((5, name)) => self.decide(Some(mover), name, tally),
            Some(_) => self.decide(Some(mover), "overline", tally),
            None if is_final => self.decide(None, "full board", tally),
            None => {}
        }
    }

    fn undo(&mut self, asker: u16, tally: &mut Tally) {
        let removed = self.game.undo_depth(asker).unwrap();
        tally.count(if removed == 1 { "undo of one stone" } else { "undo of two stones" });
        if self.game.has_swapped {
            tally.count("undo after a swap");
        }
        self.game.set_asked(asker, Request::Undo, false);
        self.lapse_requests(None, tally);
        self.game.remove(removed);
        self.announce(Message::Undone { asker, next: asker, removed });
    }

    fn play(&mut self, chair: u16, made: Move, tally: &mut Tally) {
        let other = 1 - chair;
        match made {
            Move::Stone(point) => self.place(chair, point, tally),
            Move::Ask(request) => {
                *self.requests_left(chair, request) -= 1;
                self.game.set_asked(chair, request, true);
                self.tell(other, Message::Asked(request));
            }
            Move::Answer(Request::Undo, true) => self.undo(other, tally),
            Move::Answer(Request::Draw, true) => self.decide(None, "draw agreed", tally),
            Move::Answer(request, false) => {
                tally.count(if request == Request::Undo {
                    "undo declined"
                } else {
                    "draw declined"
                });
                self.decline(other, request);
            }
            Move::Resign => self.decide(Some(other), "resignation", tally),
            Move::Swap => {
                tally.count("swap");
                self.lapse_requests(None, tally);
                self.game.swap();
                self.announce(Message::Swapped);
            }
        }
    }
}

impl Referee for Books {
    type Client = Client;
    const CHAIRS: u16 = 2;
    const HAS_GAME_CLOCK: bool = true;

    fn cases(&self) -> Vec<&'static str> {
        [CASES, &LINES.map(|line| line.1), &bad_input::CASES.map(|case| case.0)].concat()
    }

    fn newcomers_balance(&mut self, chair: u16, dice: &mut Dice) -> i64 {
        self.ratings[usize::from(chair)] = dice.random_range(-150..150);
        self.ratings[usize::from(chair)]
    }

    fn before_scene(&mut self, user: TsUser, sub: u16, data: &[u8], tally: &mut Tally) {
        assert_eq!(sub, 109, "only the move list comes before a scene");
        wire::append_moves(&mut self.move_list, data);
        let is_player = user.lookon == 0;
        tally.count(if is_player { "move list for a player" } else { "move list for a spectator" });
        if self.game.requests != [0; 2] {
            tally.count("scene with an open request");
        }
        if self.game.has_swapped {
            tally.count("scene after a swap");
        }
    }

    fn connect(&mut self, user: TsUser, status: u8, scene: &[u8], moment: Moment) -> Client {
        let game = wire::scene(status, scene, take(&mut self.move_list), moment.now_ms);
        if game.is_on {
            assert_eq!(game.requests, self.game.requests, "the open requests in a scene");
        } else {
            assert_eq!(game.black, *self.next_black.get_or_insert(game.black), "the next black");
        }
        let chair = (user.lookon == 0).then_some(user.chair);
        Client {
            chair,
            game,
            checked: self.expected.len(),
            patience_ms: 3_000,
            ..Client::default()
        }
    }

    fn on_packet(
        &mut self,
        chair: u16,
        packet: &Packet,
        now_ms: u64,
        tally: &mut Tally,
    ) -> Option<bool> {
        self.game.run_clock(now_ms);
        let (made, turn) = (Move::read(packet), self.game.turn());
        if !self.game.is_on {
            return Some(false);
        }
        let is_allowed = self.allows(chair, made);
        if !is_allowed {
            self.refuse(chair, made, tally);
        } else if self.game.left_ms[usize::from(turn)] == 0 {
            self.decide(Some(1 - turn), "move after a clock has run out", tally);
        } else {
            self.play(chair, made, tally);
        }
        Some(is_allowed)
    }

    /// Only a start, and an end that no packet brought, are news to the books.
    fn on_message(&mut self, sub: u16, data: &[u8], moment: Moment, tally: &mut Tally) {
        let turn = self.game.turn();
        let deadline_ms = self.game.now_ms + self.game.left_ms[usize::from(turn)];
        match (wire::message(sub, data).0, moment.cause) {
            (Message::Start { black }, Cause::Frame) => {
                assert_eq!(black, self.next_black.unwrap_or(black), "black must alternate");
                self.next_black = Some(1 - black);
                self.game = Game::start(black, moment.now_ms);
                self.requests_left = [[MAX_DRAW_OFFERS, MAX_UNDO_REQUESTS]; 2];
                self.announce(Message::Start { black });
            }
            (Message::End { .. }, Cause::Timer) => {
                assert!(
                    moment.now_ms > deadline_ms,
                    "the backstop must outlast the client's clock"
                );
                self.decide(Some(1 - turn), "backstop", tally);
            }
            (Message::End { .. }, Cause::Leaver(chair)) => {
                let mut lines = vec![(0, 0, TS_SCORE_VOID), (1, 0, TS_SCORE_VOID)];
                lines[usize::from(chair)] = (chair, -FLEE_COST, TS_SCORE_FLEE);
                self.end(None, lines);
            }
            (Message::End { .. }, Cause::Dismissal) => {
                // It counts as no game, so the same chair opens again.
                self.next_black = self.next_black.map(|chair| 1 - chair);
                self.end(None, vec![(0, 0, TS_SCORE_VOID), (1, 0, TS_SCORE_VOID)]);
            }
            _ => {}
        }
    }

    fn check(&self, client: &mut Client) {
        let due = &self.expected[replace(&mut client.checked, self.expected.len())..];
        let due = due.iter().filter(|(to, _)| to.is_none() || *to == client.chair);
        let due: Vec<_> = due.map(|&(_, message)| message).collect();
        assert_eq!(take(&mut client.inbox), due, "what {:?} was sent", client.chair);
        let (seen, game) = (&client.game, &self.game);
        assert_eq!(seen.is_on, game.is_on);
        if game.is_on && !client.is_sending {
            assert_eq!((seen.black, &seen.stones), (game.black, &game.stones));
            assert_eq!(seen.has_swapped, game.has_swapped);
            if let Some(chair) = client.chair.map(usize::from) {
                assert_eq!(
                    seen.requests[chair], game.requests[chair],
                    "the buttons that are locked"
                );
            }
            // The wire has whole seconds.
            let now_ms = seen.now_ms.max(game.now_ms);
            let (shown, left) = (seen.clocks_at(now_ms), game.clocks_at(now_ms));
            let is_near = (0..2).all(|chair| shown[chair].abs_diff(left[chair]) < 1_000);
            assert!(is_near, "{:?} shows {shown:?} ms, and not {left:?}", client.chair);
        }
    }

    fn on_conclusion(&mut self, settlements: &[Settled]) {
        let lines = settlements.iter().flat_map(|whole| &whole.scores);
        assert!(lines.clone().all(|line| line.revenue == 0), "rating points are not taxed");
        let mut written: Vec<_> = lines.map(|it| (it.chair, it.score, it.kind)).collect();
        written.sort_unstable();
        assert_eq!(written, self.owed.take().expect("the game concluded with no end message"));
    }

    fn on_chair_freed(&mut self, _chair: u16) {}
}
