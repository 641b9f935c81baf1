//! A client as installed: it applies its own move at once, ignores the echo and runs its own clock.

use super::Wire;
use super::cards::{Cards, ROCKET, Shape, beats, classify};
use super::listener::Listener;
use super::view::{Message, Move, NO_BID, Phase, Public, View};
use crate::stock::{BadPacket, Cause, Dice, Moment, Packet, StockClient, Tally};
use rand::Rng;
use rand::seq::SliceRandom;

const DEALING_MS: u64 = 2_000;
const ROCKET_MS: u64 = 3_000;
const OUTNUMBERED_MS: u64 = 3_000;
const AUTOPLAY_MS: u64 = 1_000;
/// The default of `autoplay_after_timeouts`: past it the server no longer waits for a seat.
const BACKSTOPS_IN_A_ROW: u32 = 2;

#[derive(Debug)]
pub struct Client {
    /// What the server has said, which the screen must match unless the server overruled it.
    pub listener: Listener,
    screen: View,
    seconds: [u8; 4],
    /// The end of the deal's or a rocket's animation, before which no clock starts.
    busy_until_ms: u64,
    turn_began_ms: u64,
    turn_ends_ms: u64,
    /// A move that is on the screen and on its way, and whether its echo has come.
    sent: Option<(Move, bool)>,
    is_overruled: bool,
    /// The backstop has played cards for this seat, so the server plays it.
    is_taken_over: bool,
    /// A play of its own was refused, which on `rongyao` also gives the server the seat.
    has_lost_cards: bool,
    is_on_autoplay: bool,
    backstops_in_a_row: u32,
    /// The server does not wait for a clock that a scene restarted, or scenes could stall it.
    pub has_restarted_clock: bool,
}

impl Client {
    pub fn new(listener: Listener, seconds: [u8; 4], now_ms: u64) -> Self {
        let screen = listener.view;
        let mut client = Self {
            listener,
            screen,
            seconds,
            busy_until_ms: 0,
            turn_began_ms: 0,
            turn_ends_ms: 0,
            sent: None,
            is_overruled: false,
            is_taken_over: false,
            has_lost_cards: false,
            backstops_in_a_row: 0,
            has_restarted_clock: false,
            is_on_autoplay: screen.public.autoplay[usize::from(screen.chair)],
        };
        client.start_clock(now_ms);
        client
    }

    pub fn check_screen(&mut self) {
        if self.sent.is_none() {
            self.is_overruled &= self.screen != self.listener.view;
            assert!(self.is_overruled || self.screen == self.listener.view, "{self:#?}");
        }
    }

    fn start_clock(&mut self, now_ms: u64) {
        let View { public, chair, hand } = self.listener.view;
        if public.turn != Some(chair) {
            return;
        }
        let [play, bid, _, lead] = self.seconds.map(|seconds| 1_000 * u64::from(seconds));
        let is_outnumbered = hand.len() < public.to_beat().len();
        let turn_ms = match public.trick {
            None if public.phase == Phase::Bidding => bid,
            None if hand.len() == 20 => lead,
            Some(_) if is_outnumbered && self.listener.wire == Wire::Classic => OUTNUMBERED_MS,
            _ => play,
        };
        self.has_restarted_clock = false;
        self.turn_began_ms = now_ms.max(self.busy_until_ms);
        self.turn_ends_ms = self.turn_began_ms + turn_ms;
    }

    /// The screen takes no notice of these, whoever made them.
    fn on_own_move(&mut self, made: Move, moment: Moment, tally: &mut Tally) {
        if moment.cause == Cause::Packet {
            assert_eq!(self.sent.replace((made, true)), Some((made, false)), "a wrong echo");
            self.backstops_in_a_row = 0;
            return;
        }
        let is_behind_clock = moment.now_ms > self.turn_ends_ms || self.has_restarted_clock;
        if self.has_lost_cards {
            tally.count("move for a seat whose play was refused");
        } else if self.is_taken_over {
            tally.count("move for a seat that was taken over");
            let is_prompt = moment.now_ms <= self.turn_began_ms + 5_000;
            assert!(is_prompt, "the table waited for a seat that it plays: {moment:?} {self:#?}");
        } else if self.backstops_in_a_row < BACKSTOPS_IN_A_ROW {
            self.backstops_in_a_row += 1;
            tally.count("backstop");
            assert!(is_behind_clock, "the server beat the client's clock: {moment:?} {self:#?}");
        }
        self.is_overruled = true;
        self.is_taken_over |= matches!(made, Move::Play(_));
    }

    fn choose(&self, dice: &mut Dice) -> Move {
        let View { public, hand, .. } = self.screen;
        if public.phase == Phase::Bidding {
            let bid = dice.random_range(public.highest_bid + 1..=3);
            return Move::Bid(if dice.random() { bid } else { NO_BID });
        }
        let (wire, to_beat) = (self.listener.wire, public.to_beat());
        // In some rounds one side lies low, or springs would hardly come up.
        let is_landlord = public.landlord == Some(self.screen.chair);
        if public.trick.is_some() && public.kitty.0 % 23 == u64::from(is_landlord) {
            return Move::Pass;
        }
        for attempt in 0..8 {
            let shape = classify(to_beat, wire).filter(|_| attempt < 5).map(|(shape, _)| shape);
            let cards = if hand.has(ROCKET) && dice.random_ratio(1, 6) {
                Some(ROCKET)
            } else {
                shape.unwrap_or_else(|| Shape::random(dice)).draw(hand, dice)
            };
            if let Some(cards) = cards.filter(|&cards| beats(cards, to_beat, wire)) {
                return Move::Play(cards);
            }
        }
        self.least_move()
    }

    fn least_move(&self) -> Move {
        match self.screen.public {
            Public { phase: Phase::Bidding, .. } => Move::Bid(NO_BID),
            Public { trick: None, .. } => Move::Play(self.screen.hand.weakest()),
            _ => Move::Pass,
        }
    }
}

pub fn play_packet(cards: &[u8]) -> Packet {
    Packet { sub: 2, data: [&[cards.len() as u8], cards].concat() }
}

impl StockClient for Client {
    fn on_message(&mut self, sub: u16, data: &[u8], moment: Moment, tally: &mut Tally) {
        let (wire, own_chair) = (self.listener.wire, self.screen.chair);
        for message in self.listener.hear(sub, data, moment) {
            match message.as_move() {
                Some((chair, made)) if chair == own_chair && self.listener.is_player => {
                    self.on_own_move(made, moment, tally);
                }
                _ => self.screen.apply(message, wire.max_doublings()),
            }
            match message {
                Message::Deal { .. } if wire == Wire::Classic => {
                    self.busy_until_ms = moment.now_ms + DEALING_MS;
                }
                Message::Play { cards: ROCKET, .. } => {
                    self.busy_until_ms = moment.now_ms + ROCKET_MS
                }
                Message::End(_) => {
                    (self.is_taken_over, self.is_on_autoplay) = (false, false);
                    self.has_lost_cards = false;
                    self.backstops_in_a_row = 0;
                }
                _ => {}
            }
        }
        if (100..=104).contains(&sub) {
            self.start_clock(moment.now_ms);
        }
    }

    fn due_ms(&self) -> Option<u64> {
        let View { public, chair, hand } = self.screen;
        let is_to_move = self.listener.is_player && public.turn == Some(chair) && !hand.is_empty();
        let due_ms =
            if self.is_on_autoplay { self.turn_began_ms + AUTOPLAY_MS } else { self.turn_ends_ms };
        is_to_move.then_some(due_ms)
    }

    fn make_move(&mut self, now_ms: u64, dice: &mut Dice, tally: &mut Tally) -> Packet {
        let wire = self.listener.wire;
        let is_automatic = self.due_ms().is_some_and(|due_ms| due_ms <= now_ms);
        tally.count(if is_automatic { "move by the client's clock" } else { "move by hand" });
        let made = if is_automatic { self.least_move() } else { self.choose(dice) };
        let message = self.screen.public.announce(self.screen.chair, made);
        self.screen.apply(message, wire.max_doublings());
        self.sent = Some((made, false));
        match made {
            Move::Bid(_) if is_automatic && wire == Wire::Rongyao => {
                Packet { sub: 1, data: vec![0] }
            }
            Move::Bid(bid) => Packet { sub: 1, data: vec![bid] },
            Move::Play(cards) => {
                let mut bytes = Cards::sorted(cards);
                if wire == Wire::Classic && dice.random_ratio(1, 4) {
                    bytes.shuffle(dice);
                }
                play_packet(&bytes)
            }
            Move::Pass => Packet { sub: 3, data: Vec::new() },
        }
    }

    fn is_astray(&self) -> bool {
        self.is_overruled || self.is_taken_over || self.has_lost_cards
    }

    fn move_arrived(&mut self, was_late: bool, was_taken: bool) {
        let (made, was_echoed) = self.sent.take().unwrap();
        assert_eq!(was_echoed, was_taken, "the status and the echo of {made:?} disagree");
        let is_lua_play = self.listener.wire == Wire::Rongyao && matches!(made, Move::Play(_));
        self.has_lost_cards |= is_lua_play && !was_taken;
        self.is_overruled |= was_late || !was_taken;
    }

    /// The autoplay button. The Lua client keeps it to itself.
    fn fidget(&mut self, _: &mut Dice) -> Option<Packet> {
        self.is_on_autoplay ^= true;
        let (chair, on) = (self.screen.chair, self.is_on_autoplay);
        (self.listener.wire == Wire::Classic).then(|| {
            // The screen and the table part here unless the flag is relayed.
            self.screen.public.autoplay[usize::from(chair)] = on;
            // The padding is whatever was on the client's stack.
            Packet { sub: 4, data: vec![chair as u8, 0, on.into(), 0xCC] }
        })
    }

    fn bad_packet(&self, dice: &mut Dice) -> Option<BadPacket> {
        super::bad_input::pick(self.listener.wire, self.screen, dice).filter(|_| !self.is_astray())
    }
}
