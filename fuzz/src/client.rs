//! A client object.

use crate::module::{API, Outcome, call, text};
use crate::room::Room;
use std::ptr;
use tablesink::ffi::*;

/// A game message or, with the game status as its `sub`, a scene.
#[derive(Clone)]
pub struct Packet {
    pub is_scene: bool,
    pub sub: u16,
    pub data: Vec<u8>,
}

pub struct Client(*mut TsClient);

impl Client {
    pub fn new(room: &Room, user: TsUser) -> Self {
        let mut handle = ptr::null_mut();
        call!(API.CreateClient(room.handle, &user, &mut handle)).unwrap();
        Self(handle)
    }

    pub fn read(&self, packet: &Packet) -> Outcome {
        let (data, length) = (packet.data.as_ptr(), packet.data.len() as u32);
        match packet.is_scene {
            true => call!(API.OnClientScene(self.0, packet.sub as u8, data, length)),
            false => call!(API.OnClientMessage(self.0, packet.sub, data, length)),
        }
    }

    pub fn view(&self) -> String {
        text!(API.GetClientView(self.0)).unwrap()
    }

    pub fn is_due(&self) -> bool {
        let mut due = 0;
        call!(API.IsClientDue(self.0, &mut due)).unwrap();
        due != 0
    }

    /// One of the open moves, counted round and round.
    pub fn legal_move(&self, choice: u8) -> Option<Packet> {
        let mut count = 0;
        call!(API.CountLegalMoves(self.0, &mut count)).unwrap();
        let index = u32::from(choice).checked_rem(count)?;
        encoded(|out| call!(API.GetLegalMove(self.0, index, out)))
    }

    pub fn bot_move(&self, level: u32) -> Option<Packet> {
        encoded(|out| call!(API.GetBotMove(self.0, level, out)))
    }

    pub fn encode(&self, json: &[u8]) -> Option<Packet> {
        encoded(|out| call!(API.EncodeMove(self.0, json.as_ptr().cast(), json.len() as u32, out)))
    }

    /// Asks all that a robot or a person's buttons would.
    pub fn consult(&self, choice: u8, level: u32) {
        let mut plan =
            TsRobotPlan { size: size_of::<TsRobotPlan>() as u32, step: 0, delay_seconds: 0 };
        call!(API.PlanRobot(self.0, &mut plan)).unwrap();
        assert_eq!(plan.step == TS_ROBOT_MOVE, self.is_due());
        self.view();
        self.legal_move(choice);
        if let Ok(described) = text!(API.DescribeLegalMove(self.0, 0)) {
            self.encode(described.as_bytes());
        }
        self.bot_move(level);
    }
}

fn encoded(encode: impl FnOnce(*mut TsMove) -> Outcome) -> Option<Packet> {
    let mut out = TsMove { size: size_of::<TsMove>() as u32, sub: 0, length: 0, data: [0; 504] };
    encode(&mut out).ok()?;
    Some(Packet { is_scene: false, sub: out.sub, data: out.data[..out.length.into()].to_vec() })
}

impl Drop for Client {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (API.ReleaseClient)(self.0) }
    }
}
