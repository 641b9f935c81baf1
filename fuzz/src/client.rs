//! A client object.

use crate::common::{self, NO_MOVE};
use crate::module::{Outcome, call, faultless, text};
use crate::room::Room;
use tablesink::ffi::*;

/// A game message or, with the game status as its `sub`, a scene.
#[derive(Clone)]
pub struct Packet {
    pub is_scene: bool,
    pub sub: u16,
    pub data: Vec<u8>,
}

pub struct Client(common::Client);

impl Client {
    pub fn new(room: &Room, user: TsUser) -> Self {
        Self(room.open.client(user))
    }

    pub fn read(&self, packet: &Packet) -> Outcome {
        let answer = match packet.is_scene {
            true => self.0.on_scene(packet.sub as u8, &packet.data),
            false => self.0.on_message(packet.sub, &packet.data),
        };
        faultless(answer.result())
    }

    pub fn view(&self) -> serde_json::Value {
        self.0.view()
    }

    pub fn is_due(&self) -> bool {
        let mut due = 0;
        call!(API.IsClientDue(self.0.handle, &mut due)).unwrap();
        due != 0
    }

    /// One of the open moves, counted round and round.
    pub fn legal_move(&self, choice: u8) -> Option<Packet> {
        let mut count = 0;
        call!(API.CountLegalMoves(self.0.handle, &mut count)).unwrap();
        let index = u32::from(choice).checked_rem(count)?;
        encoded(|out| call!(API.GetLegalMove(self.0.handle, index, out)))
    }

    pub fn bot_move(&self, level: u32) -> Option<Packet> {
        encoded(|out| call!(API.GetBotMove(self.0.handle, level, out)))
    }

    pub fn encode(&self, json: &[u8]) -> Option<Packet> {
        encoded(|out| {
            call!(API.EncodeMove(self.0.handle, json.as_ptr().cast(), json.len() as u32, out))
        })
    }

    /// Asks all that a robot or a person's buttons would.
    pub fn consult(&self, choice: u8, level: u32) {
        let mut plan =
            TsRobotPlan { size: size_of::<TsRobotPlan>() as u32, step: 0, delay_seconds: 0 };
        call!(API.PlanRobot(self.0.handle, &mut plan)).unwrap();
        assert_eq!(plan.step == TS_ROBOT_MOVE, self.is_due());
        self.view();
        self.legal_move(choice);
        if let Ok(described) = text!(API.DescribeLegalMove(self.0.handle, 0)) {
            self.encode(described.as_bytes());
        }
        self.bot_move(level);
    }
}

fn encoded(encode: impl FnOnce(*mut TsMove) -> Outcome) -> Option<Packet> {
    let mut out = NO_MOVE;
    encode(&mut out).ok()?;
    Some(Packet { is_scene: false, sub: out.sub, data: out.data[..out.length.into()].to_vec() })
}
