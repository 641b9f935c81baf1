//! What the driver asks of a game's stock client and of its referee.

use crate::common::Settled;
use std::collections::BTreeMap;
use std::fmt::Debug;
use tablesink::ffi::TsUser;

pub type Dice = rand_chacha::ChaCha8Rng;

/// How often each case came up, so that a run can show that it met them all.
#[derive(Debug, Default)]
pub struct Tally(pub BTreeMap<&'static str, u32>);

impl Tally {
    pub fn count(&mut self, case: &'static str) {
        *self.0.entry(case).or_default() += 1;
    }
}

#[derive(Clone, Debug)]
pub struct Packet {
    pub sub: u16,
    pub data: Vec<u8>,
}

/// A packet that the table must turn down, with this status and a message that has `cause` in it.
#[derive(Debug)]
pub struct BadPacket {
    pub case: &'static str,
    pub packet: Packet,
    pub status: i32,
    pub cause: &'static str,
}

/// What made the server speak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Frame,
    Timer,
    Packet,
    Leaver(u16),
    Dismissal,
}

/// The circumstances in which a client receives something.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub now_ms: u64,
    pub cause: Cause,
    /// True for a player, and for a spectator who has the watched player's leave.
    pub may_see_hand: bool,
}

/// One connection's client. It panics on anything that the protocol does not allow.
pub trait StockClient: Debug {
    fn on_message(&mut self, sub: u16, data: &[u8], moment: Moment, tally: &mut Tally);
    /// When its own clock runs out, if its screen says that it is to move.
    fn due_ms(&self) -> Option<u64>;
    /// Makes a move on its own screen: the person's, or its own when the clock has run out.
    fn make_move(&mut self, now_ms: u64, dice: &mut Dice, tally: &mut Tally) -> Packet;
    /// Whether the server has overruled it, so that an honest move of its may be refused.
    fn is_astray(&self) -> bool;
    /// The move that it made has reached the server, in time or not.
    fn move_arrived(&mut self, was_late: bool, was_taken: bool);
    /// Something that its person may do out of turn.
    fn fidget(&mut self, dice: &mut Dice) -> Option<Packet>;
    fn bad_packet(&self, dice: &mut Dice) -> Option<BadPacket>;
}

/// Knows a table from its first round on, and holds the clients and the scores to the rules.
pub trait Referee {
    type Client: StockClient;
    const CHAIRS: u16;
    /// A turn can last minutes, in which absent players return and others act.
    const HAS_GAME_CLOCK: bool = false;
    /// The cases of this game that a run must meet.
    fn cases(&self) -> Vec<&'static str>;
    /// By default, enough that no loss is cut to it.
    fn newcomers_balance(&mut self, _chair: u16, _dice: &mut Dice) -> i64 {
        100_000_000
    }
    /// Sees what is sent between a person's hello and their scene.
    fn before_scene(&mut self, _user: TsUser, _sub: u16, _data: &[u8], _tally: &mut Tally) {}
    /// A new client reads the answer to its hello.
    fn connect(&mut self, user: TsUser, status: u8, scene: &[u8], moment: Moment) -> Self::Client;
    /// Sees a well-formed packet arrive, and may say whether the table has to take it.
    fn on_packet(&mut self, _chair: u16, _: &Packet, _now_ms: u64, _: &mut Tally) -> Option<bool> {
        None
    }
    /// Sees every message that the spectator who never leaves is sent.
    fn on_message(&mut self, sub: u16, data: &[u8], moment: Moment, tally: &mut Tally);
    /// Checks a client once it has had all that the server sent.
    fn check(&self, client: &mut Self::Client);
    fn on_conclusion(&mut self, settlements: &[Settled]);
    fn on_chair_freed(&mut self, chair: u16);
}
