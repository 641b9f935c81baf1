//! One connection: it puts its own stone down at once, ignores the echo, and runs its own clock.

use super::game::Game;
use super::wire::{self, Message, Move, Request};
use super::{bad_input, person};
use crate::stock::{BadPacket, Dice, Moment, Packet, StockClient, Tally};
use rand::Rng;
use std::mem::take;

#[derive(Debug, Default)]
pub struct Client {
    /// None for a spectator.
    pub chair: Option<u16>,
    pub game: Game,
    /// What it was sent since the referee last looked.
    pub inbox: Vec<Message>,
    /// How many of the referee's expected messages are behind it.
    pub checked: usize,
    pub has_unconfirmed_stone: bool,
    /// Its move is on the way, so its screen is ahead of the server.
    pub is_sending: bool,
    pub patience_ms: u64,
}

impl Client {
    fn seat(&self) -> Option<u16> {
        self.chair.filter(|_| self.game.is_on)
    }

    fn to_answer(&self, chair: u16) -> Option<Request> {
        [Request::Undo, Request::Draw].into_iter().find(|&it| self.game.has_asked(1 - chair, it))
    }

    fn send(&mut self, chair: u16, made: Move) -> Packet {
        match made {
            Move::Stone(point) => {
                self.game.place(point);
                self.has_unconfirmed_stone = true;
            }
            Move::Answer(request, _) => self.game.set_asked(1 - chair, request, false),
            Move::Ask(request) => self.game.set_asked(chair, request, true),
            Move::Resign | Move::Swap => {}
        }
        made.packet()
    }
}

impl StockClient for Client {
    fn on_message(&mut self, sub: u16, data: &[u8], moment: Moment, tally: &mut Tally) {
        let (message, clocks) = wire::message(sub, data);
        self.inbox.push(message);
        let game = &mut self.game;
        assert_eq!(
            game.is_on,
            !matches!(message, Message::Start { .. }),
            "{message:?} is out of place"
        );
        game.run_clock(moment.now_ms);
        match message {
            Message::Start { black } => {
                *game = Game::start(black, moment.now_ms);
                self.has_unconfirmed_stone = false;
            }
            Message::Stone { point, mover, .. } if Some(mover) == self.chair => {
                assert!(take(&mut self.has_unconfirmed_stone), "the server moved for a player");
                assert_eq!(game.stones.last(), Some(&point));
            }
            Message::Stone { point, mover, .. } => {
                assert_eq!(mover, game.turn());
                game.place(point);
            }
            Message::Asked(request) => {
                game.set_asked(1 - self.chair.expect("a spectator was asked"), request, true);
            }
            Message::Undone { asker, next, removed } => {
                if self.has_unconfirmed_stone {
                    tally.count("stone taken back");
                }
                if self.chair == Some(asker) {
                    game.set_asked(asker, Request::Undo, false);
                }
                game.remove(removed + u16::from(take(&mut self.has_unconfirmed_stone)));
                assert_eq!(next, game.turn());
            }
            Message::Swapped => game.swap(),
            Message::End { .. } => game.is_on = false,
            Message::TooManyUndos => game.set_asked(self.chair.unwrap(), Request::Undo, false),
            Message::Declined(request) => game.set_asked(self.chair.unwrap(), request, false),
            Message::EmptyList => {}
        }
        clocks.into_iter().for_each(|seconds| game.set_clocks(seconds));
    }

    fn due_ms(&self) -> Option<u64> {
        let chair = self.seat()?;
        let wait_ms = if self.game.turn() == chair {
            self.patience_ms.min(self.game.left_ms[usize::from(chair)])
        } else {
            self.to_answer(chair).map(|_| self.patience_ms / 4)?
        };
        Some(self.game.now_ms + wait_ms)
    }

    fn make_move(&mut self, now_ms: u64, dice: &mut Dice, tally: &mut Tally) -> Packet {
        let chair = self.chair.unwrap();
        self.game.run_clock(now_ms);
        self.is_sending = true;
        self.patience_ms = person::patience_ms(dice);
        let is_to_move = self.game.turn() == chair;
        let made = match self.to_answer(chair) {
            _ if is_to_move && self.game.left_ms[usize::from(chair)] == 0 => {
                tally.count("resignation by the client's clock");
                Move::Resign
            }
            Some(request) if !is_to_move || dice.random_ratio(4, 5) => {
                person::answer(&self.game, request, dice)
            }
            _ => person::on_turn(&self.game, chair, dice),
        };
        self.send(chair, made)
    }

    /// The server never moves for it, and takes back a stone that it refuses.
    fn is_astray(&self) -> bool {
        false
    }

    fn move_arrived(&mut self, _was_late: bool, _was_taken: bool) {
        self.is_sending = false;
        assert!(!(self.game.is_on && self.has_unconfirmed_stone), "a stone was left hanging");
    }

    fn fidget(&mut self, dice: &mut Dice) -> Option<Packet> {
        let chair = self.seat()?;
        person::at_any_time(&self.game, chair, dice).map(|made| self.send(chair, made))
    }

    fn bad_packet(&self, dice: &mut Dice) -> Option<BadPacket> {
        bad_input::pick(&self.game, self.seat()?, dice)
    }
}
