//! Phones that go into the background, with a frame that can renew their scenes and one that cannot.

use super::Wire;
use super::cards::Cards;
use super::phone::{Output, Phone};
use super::view::{Message, Move};
use crate::common::{Heard, OPTIONS, Room, Table, library, regular};
use crate::stock::{Dice, Packet, Tally};
use rand::{Rng, SeedableRng};
use serde_json::json;
use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;
use tablesink::ffi::*;

const RULES: &str = r#"{"game":"doudizhu","wire":"rongyao"}"#;
const TICK_MS: u64 = 100;
const ROUNDS: u32 = 150;

#[derive(Default)]
struct Seat {
    phone: Phone,
    inbox: VecDeque<Heard>,
    /// When it is in the background.
    pause_ms: std::ops::Range<u64>,
    /// What the server has said that it holds, and the last play made for or by it.
    hand: Cards,
    last_play: Cards,
    is_overruled: bool,
    /// The server has played its cards, or refused its play.
    has_lost_cards: bool,
    has_ended: bool,
}

struct Crowd {
    table: Box<Table>,
    seats: [Seat; 3],
    is_renewable: bool,
    dice: Dice,
    tally: Tally,
}

impl Crowd {
    fn new(kind: u32) -> Self {
        let room = Room::open(library(), RULES, &OPTIONS);
        let table = Table::seated(&Arc::new(room.unwrap()), &[0; 3]);
        table.frame().clients.clear();
        table.frame().own_clients = Some(kind);
        let (seats, tally) = Default::default();
        let is_renewable = kind == TS_CLIENT_RENEWABLE;
        Self { table, seats, is_renewable, dice: Dice::seed_from_u64(kind.into()), tally }
    }

    fn deal(&mut self, seed: u8) {
        self.seats = [0, 1, 2].map(|chair| Seat { phone: Phone::new(chair), ..Seat::default() });
        self.table.frame().heard.clear();
        self.table.frame().settlements.clear();
        self.table.seed(seed).ok();
        self.table.start().ok();
        self.hand_out(None);
    }

    fn play_round(&mut self, seed: u8) {
        self.deal(seed);
        let began_ms = self.table.frame().clock_ms;
        for seat in &mut self.seats {
            let from_ms = match self.dice.random_range(0..4) {
                0 => began_ms,
                1 => began_ms + self.dice.random_range(0..40_000),
                _ => continue,
            };
            seat.pause_ms = from_ms..from_ms + self.dice.random_range(5_000..120_000);
        }
        while !self.seats.iter().all(|seat| seat.has_ended) {
            assert!(self.table.frame().clock_ms < began_ms + 3_600_000, "the round does not end");
            self.tick();
            if self.table.is_playing(0) && self.dice.random_ratio(1, 5_000) {
                self.tally.count("leaver");
                self.table.end_for(regular(0)).ok();
                self.hand_out(None);
            }
        }
    }

    fn tick(&mut self) {
        self.table.wait(TICK_MS);
        self.hand_out(None);
        let now_ms = self.table.frame().clock_ms;
        for chair in 0..3 {
            if !self.seats[chair].pause_ms.contains(&now_ms) {
                self.run_phone(chair);
            }
        }
    }

    fn run_phone(&mut self, chair: usize) {
        self.seats[chair].phone.run_for(TICK_MS);
        for heard in take(&mut self.seats[chair].inbox) {
            match self.seats[chair].phone.read(&heard) {
                Some(Output::Hello) => {
                    self.table.scene(regular(chair as u16), false).ok();
                    self.hand_out(None);
                }
                Some(result) => self.check_end(chair, &result),
                None => {}
            }
        }
        let phone = &mut self.seats[chair].phone;
        if phone.is_to_move() && self.dice.random_ratio(1, 5) {
            assert!(!phone.is_play_locked, "its Play button is locked: {phone:?}");
            let packet = phone.make_move(&mut self.dice);
            self.send(chair, &packet);
        } else if !phone.hand.is_empty() && self.dice.random_ratio(1, 3_000) {
            self.tally.count("press of an old button");
            let packet = phone.play(phone.hand.weakest());
            self.send(chair, &packet);
        }
    }

    fn send(&mut self, chair: usize, packet: &Packet) -> i32 {
        let was_playing = self.table.is_playing(chair as u16);
        let status = self.table.message(regular(chair as u16), packet.sub, &packet.data).status;
        self.hand_out(Some(chair));
        let seat = &mut self.seats[chair];
        if status == TS_OK {
            assert!(self.is_renewable || !seat.has_lost_cards, "a bot must keep the seat");
        } else {
            assert_eq!(status, TS_REFUSED);
            seat.is_overruled |= was_playing;
            seat.has_lost_cards |= packet.sub == 2;
            if !was_playing && packet.sub == 2 {
                // Its result is already on the way, so nothing can give these cards back.
                seat.hand = seat.hand.without(Cards::of(&packet.data[1..]));
                seat.last_play = seat.last_play.without(Cards::of(&packet.data[1..]));
            }
        }
        status
    }

    fn hand_out(&mut self, mover: Option<usize>) {
        let all_heard = take(&mut self.table.frame().heard);
        let mut renewed = None;
        for heard in all_heard {
            let (Heard::Message { user_id, .. } | Heard::Renewal { user_id, .. }) = heard else {
                continue;
            };
            let chair = (user_id - regular(0).user_id) as usize;
            let seat = &mut self.seats[chair];
            match &heard {
                Heard::Message { sub: 103, .. } if renewed == Some(chair) => {
                    self.tally.count("play after a renewal");
                }
                Heard::Message { sub, data, .. } => {
                    let message = Wire::Rongyao.message(*sub, data, chair as u16);
                    seat.follow(message, chair as u16, mover == Some(chair));
                }
                _ => self.tally.count("renewal"),
            }
            // A renewal's scene that names no turn leaves that to a play, which is no new one.
            renewed =
                matches!(&heard, Heard::Renewal { data, .. } if data[11] == 0xFF).then_some(chair);
            seat.inbox.push_back(heard);
        }
    }

    fn check_end(&mut self, chair: usize, result: &Output) {
        let seat = &mut self.seats[chair];
        seat.has_ended = true;
        let Output::Result(ending) = result else {
            // The client's own fault, after a pause over the deal, which only a renewal mends.
            return assert!(
                !self.is_renewable && !seat.is_overruled,
                "no result: {:?}",
                seat.phone
            );
        };
        assert_eq!(ending.scores[..], self.table.last_scores());
        if ending.hands.iter().all(|hand| hand.is_empty()) {
            self.tally.count("result without cards");
            assert!(!self.is_renewable && seat.is_overruled);
        }
        if seat.has_lost_cards {
            self.tally.count("seat that lost cards");
        }
        if self.is_renewable && !seat.phone.has_undrawn_deal() {
            // No message can empty its hand, so one that a bot has played out shows the last play.
            let shows_last_play = seat.hand.is_empty() && seat.phone.hand == seat.last_play;
            assert!(seat.phone.hand == seat.hand || shows_last_play, "{:?}", seat.phone);
        }
    }

    /// Plays until the landlord has led, and gives that chair.
    fn waiting_in_play(kind: u32) -> (Self, usize) {
        let mut crowd = Self::new(kind);
        crowd.deal(1);
        loop {
            crowd.tick();
            let has_played = |seat: &Seat| !seat.last_play.is_empty();
            if let Some(chair) = crowd.seats.iter().position(has_played) {
                crowd.seats[chair].inbox.clear();
                return (crowd, chair);
            }
        }
    }
}

impl Seat {
    fn follow(&mut self, message: Message, own_chair: u16, is_own_move: bool) {
        match (message, message.as_move().filter(|made| made.0 == own_chair)) {
            (Message::Deal { hand, .. }, _) => self.hand = hand,
            (Message::Landlord { chair, kitty, .. }, _) if chair == own_chair => {
                self.hand = self.hand.with(kitty);
            }
            (_, Some((_, made))) => {
                self.is_overruled |= !is_own_move;
                if let Move::Play(cards) = made {
                    (self.hand, self.last_play) = (self.hand.without(cards), cards);
                    self.has_lost_cards |= !is_own_move;
                }
            }
            _ => {}
        }
    }
}

fn play(kind: u32, cases: &[&str]) {
    let mut crowd = Crowd::new(kind);
    (0..ROUNDS).for_each(|round| crowd.play_round(round as u8));
    println!("{:#?}", crowd.tally.0);
    for case in cases.iter().chain(&["leaver", "press of an old button", "seat that lost cards"]) {
        assert!(crowd.tally.0.contains_key(case), "never met: {case}");
    }
}

#[test]
fn a_renewed_phone_ends_each_round_with_its_hand_and_its_result() {
    play(TS_CLIENT_RENEWABLE, &["renewal", "play after a renewal"]);
}

#[test]
fn without_renewals_a_bot_keeps_the_seat_and_the_phone_gets_its_result() {
    play(TS_CLIENT_STOCK, &["result without cards"]);
}

#[test]
fn a_refused_play_gives_the_cards_back_and_moves_count_again_after_the_hello() {
    let (mut crowd, chair) = Crowd::waiting_in_play(TS_CLIENT_RENEWABLE);
    let (user, hand) = (regular(chair as u16), crowd.seats[chair].hand);
    let packet = crowd.seats[chair].phone.play(hand.weakest());
    for _ in 0..2 {
        assert_eq!(crowd.send(chair, &packet), TS_REFUSED);
    }
    let inbox = take(&mut crowd.seats[chair].inbox);
    assert!(matches!(inbox.iter().collect::<Vec<_>>()[..], [Heard::Renewal { .. }]), "{inbox:?}");
    crowd.seats[chair].phone.read(&inbox[0]);
    assert_eq!(crowd.seats[chair].phone.hand, hand);

    (1..3).for_each(|next| crowd.table.message(regular((user.chair + next) % 3), 3, &[]).ok());
    let table = crowd.table.resumed_in(&crowd.table.room, &crowd.table.save());
    table.message(user, packet.sub, &packet.data).is(TS_REFUSED, "until its next scene");
    table.scene(user, false).ok();
    table.message(user, packet.sub, &packet.data).ok();
}

#[test]
fn without_renewals_a_refused_play_gives_the_seat_to_a_bot() {
    let (mut crowd, chair) = Crowd::waiting_in_play(TS_CLIENT_STOCK);
    let (user, hand) = (regular(chair as u16), crowd.seats[chair].hand);
    let packet = crowd.seats[chair].phone.play(hand.weakest());
    assert_eq!(crowd.send(chair, &packet), TS_REFUSED);
    (1..3).for_each(|next| crowd.table.message(regular((user.chair + next) % 3), 3, &[]).ok());
    crowd.table.message(user, packet.sub, &packet.data).is(TS_REFUSED, "until its next scene");
    crowd.table.wait(2000);
    crowd.hand_out(None);
    assert!(crowd.seats[chair].hand.len() < hand.len());
}

#[test]
fn a_client_object_that_is_taken_for_a_phone_still_learns_who_won() {
    let room = Room::open(library(), RULES, &OPTIONS);
    let table = Table::seated_with(&Arc::new(room.unwrap()), &[0; 3], |host| {
        host.GetClientKind = None;
    });
    table.seed(1).ok();
    table.start().ok();
    table.wait(3_600_000);
    let scores = table.last_scores();
    for chair in 0..3 {
        let view = table.view(regular(chair));
        assert!(scores[view["round"]["winner"].as_u64().unwrap() as usize] > 0);
        assert_eq!(view["round"]["leftovers"], json!([[], [], []]));
        assert_eq!(view["table"]["left"], json!([]));
    }
}
