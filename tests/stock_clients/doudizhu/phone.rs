//! What the real Lua client does when it falls behind its table, as found by running its scripts.

use super::Wire;
use super::cards::{Cards, ROCKET, beats};
use super::client::play_packet;
use super::view::{Ending, Message, NO_BID, NOBODY};
use crate::common::Heard;
use crate::stock::{Dice, Packet};
use rand::Rng;

/// It draws a deal this long after it has read it, over whatever it has read since.
const DEAL_MS: u64 = 300;

/// What the phone has to tell the frame, or its person.
pub enum Output {
    Hello,
    Result(Ending),
    /// Its script has failed, and there is neither a result nor a Ready button.
    NoResult,
}

#[derive(Debug, Default)]
pub struct Phone {
    chair: u16,
    /// Its own clock, which stops in the background.
    now_ms: u64,
    undrawn_deal: Option<(u64, Cards)>,
    pub hand: Cards,
    pub counts: [usize; 3],
    turn: Option<u16>,
    is_bidding: bool,
    to_beat: Cards,
    /// A scene out of turn leaves it no list of answers, and without one Play stays disabled.
    pub is_play_locked: bool,
}

impl Phone {
    pub fn new(chair: u16) -> Self {
        Self { chair, ..Self::default() }
    }

    pub fn run_for(&mut self, ms: u64) {
        self.now_ms += ms;
        if let Some((_, hand)) = self.undrawn_deal.take_if(|deal| deal.0 <= self.now_ms) {
            (self.hand, self.counts) = (hand, [17; 3]);
        }
    }

    /// It ignores every scene but its first and a renewal's, and shows no line of text.
    pub fn read(&mut self, heard: &Heard) -> Option<Output> {
        match heard {
            Heard::Message { sub, data, .. } => {
                self.read_message(Wire::Rongyao.message(*sub, data, self.chair))
            }
            Heard::Renewal { game_status, data, .. } => {
                self.read_scene(*game_status, data);
                Some(Output::Hello)
            }
            _ => None,
        }
    }

    fn read_message(&mut self, message: Message) -> Option<Output> {
        let turn = |next| Some(next).filter(|&next| next != NOBODY);
        match message {
            Message::Deal { first_bidder, hand } => {
                self.undrawn_deal = Some((self.now_ms + DEAL_MS, hand));
                (self.is_bidding, self.turn) = (true, Some(first_bidder));
            }
            Message::Bid { next, .. } => self.turn = turn(next),
            Message::Landlord { chair, kitty, .. } => {
                self.counts[usize::from(chair)] += 3;
                if chair == self.chair {
                    self.hand = self.hand.with(kitty);
                }
                self.is_bidding = false;
                self.begin_turn(Some(chair), Cards::default());
            }
            Message::Play { chair, next, cards } => {
                if chair != self.chair {
                    let count = &mut self.counts[usize::from(chair)];
                    *count = count.saturating_sub(cards.len());
                }
                self.begin_turn(turn(next), if cards == ROCKET { Cards::default() } else { cards });
            }
            Message::Pass { next, ends_trick: true, .. } => {
                self.begin_turn(turn(next), Cards::default());
            }
            Message::Pass { next, .. } => self.turn = turn(next),
            Message::End(ending) => {
                self.turn = None;
                let mut others = (0..3).filter(|&chair| chair != usize::from(self.chair));
                let runs_out = others
                    .any(|chair| (1..self.counts[chair]).contains(&ending.hands[chair].len()));
                return Some(if runs_out { Output::NoResult } else { Output::Result(ending) });
            }
            Message::Autoplay { .. } | Message::CellScore(_) => {}
        }
        None
    }

    fn begin_turn(&mut self, turn: Option<u16>, to_beat: Cards) {
        (self.turn, self.to_beat, self.is_play_locked) = (turn, to_beat, false);
    }

    fn read_scene(&mut self, game_status: u8, data: &[u8]) {
        let chair_at = |at: usize| Some(u16::from(data[at])).filter(|&chair| chair < 3);
        self.is_bidding = game_status == 100;
        if self.is_bidding {
            (self.turn, self.hand, self.counts) = (chair_at(8), Cards::of(&data[14..31]), [17; 3]);
            return;
        }
        // It skips a hand that has no cards.
        for (chair, &count) in data[60..63].iter().enumerate().filter(|(_, count)| **count > 0) {
            self.counts[chair] = count.into();
            if chair == usize::from(self.chair) {
                self.hand = Cards::of(&data[40..][..count.into()]);
            }
        }
        self.begin_turn(chair_at(11), Cards::of(&data[17..][..data[16].into()]));
        self.is_play_locked = self.turn != Some(self.chair);
    }

    pub fn is_to_move(&self) -> bool {
        self.turn == Some(self.chair) && self.undrawn_deal.is_none()
    }

    pub fn has_undrawn_deal(&self) -> bool {
        self.undrawn_deal.is_some()
    }

    /// Makes a move on its own screen.
    pub fn make_move(&mut self, dice: &mut Dice) -> Packet {
        self.turn = None;
        if self.is_bidding {
            return Packet { sub: 1, data: vec![if dice.random() { 3 } else { NO_BID }] };
        }
        let mut singles = self.hand.sorted().into_iter().rev().map(|card| Cards::of(&[card]));
        match singles.find(|&card| beats(card, self.to_beat, Wire::Rongyao)) {
            Some(card) => self.play(card),
            None => Packet { sub: 3, data: Vec::new() },
        }
    }

    /// The cards leave its hand whatever the server says.
    pub fn play(&mut self, cards: Cards) -> Packet {
        self.hand = self.hand.without(cards);
        play_packet(&cards.sorted())
    }
}
