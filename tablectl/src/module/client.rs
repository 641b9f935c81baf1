//! One person's side of a table.

use super::{Level, Result, Room, User, call, json, length_of, size};
use serde_json::Value;
use tablesink::ffi::*;

/// A move, encoded for the room's wire.
pub struct Move {
    pub sub: u16,
    pub data: Vec<u8>,
}

impl Move {
    fn written_by(function: impl FnOnce(*mut TsMove, *mut TsError) -> i32) -> Result<Self> {
        let mut out = TsMove { size: size::<TsMove>(), sub: 0, length: 0, data: [0; 504] };
        call(|error| function(&mut out, error))?;
        Ok(Self { sub: out.sub, data: out.data.into_iter().take(out.length.into()).collect() })
    }
}

/// What a frame's robot should do next.
#[derive(PartialEq, Eq)]
pub enum RobotStep {
    Wait,
    Move,
    Ready,
}

pub struct Client {
    api: &'static TsApi,
    handle: *mut TsClient,
}

impl Client {
    pub fn new(room: &Room, user: User) -> Result<Self> {
        let (api, mut handle) = (room.api, std::ptr::null_mut());
        // SAFETY: the room is live, and the rest are live locals.
        call(|error| unsafe { (api.CreateClient)(room.handle, &user.raw(), &mut handle, error) })?;
        Ok(Self { api, handle })
    }

    pub fn receive(&mut self, sub: u16, data: &[u8]) -> Result<()> {
        let length = length_of(data)?;
        // SAFETY: the client is live, and the data has that length.
        call(|error| unsafe {
            (self.api.OnClientMessage)(self.handle, sub, data.as_ptr(), length, error)
        })
    }

    /// The scene: `table`, and the game's view as `round`.
    pub fn view(&self) -> Result<Value> {
        // SAFETY: the client is live, and `json` lends the rest.
        json(|buffer, capacity, needed, error| unsafe {
            (self.api.GetClientView)(self.handle, buffer, capacity, needed, error)
        })
    }

    pub fn is_due(&self) -> Result<bool> {
        let mut due = 0;
        // SAFETY: the client and `due` are live.
        call(|error| unsafe { (self.api.IsClientDue)(self.handle, &mut due, error) })?;
        Ok(due != 0)
    }

    pub fn robot_step(&self) -> Result<RobotStep> {
        let mut plan = TsRobotPlan { size: size::<TsRobotPlan>(), step: 0, delay_seconds: 0 };
        // SAFETY: the client is live, and the plan has its size.
        call(|error| unsafe { (self.api.PlanRobot)(self.handle, &mut plan, error) })?;
        Ok(match plan.step {
            TS_ROBOT_MOVE => RobotStep::Move,
            TS_ROBOT_READY => RobotStep::Ready,
            _ => RobotStep::Wait,
        })
    }

    pub fn take_scene(&mut self, game_status: u8, data: &[u8]) -> Result<()> {
        let length = length_of(data)?;
        // SAFETY: the client is live, and the data has that length.
        call(|error| unsafe {
            (self.api.OnClientScene)(self.handle, game_status, data.as_ptr(), length, error)
        })
    }

    pub fn count_moves(&self) -> Result<u32> {
        let mut count = 0;
        // SAFETY: the client and `count` are live.
        call(|error| unsafe { (self.api.CountLegalMoves)(self.handle, &mut count, error) })?;
        Ok(count)
    }

    pub fn legal_move(&self, index: u32) -> Result<Move> {
        // SAFETY: the client is live, and `written_by` lends the rest.
        Move::written_by(|out, error| unsafe {
            (self.api.GetLegalMove)(self.handle, index, out, error)
        })
    }

    /// The open moves, as the json wire spells them.
    pub fn legal_moves(&self) -> Result<Vec<Value>> {
        let describe = |index: u32| {
            // SAFETY: the client is live, and `json` lends the rest.
            json(|buffer, capacity, needed, error| unsafe {
                (self.api.DescribeLegalMove)(self.handle, index, buffer, capacity, needed, error)
            })
        };
        (0..self.count_moves()?).map(describe).collect()
    }

    pub fn encode(&self, action: &Value) -> Result<Move> {
        let text = action.to_string();
        let length = length_of(text.as_bytes())?;
        // SAFETY: the client is live, the text has that length, and `written_by` lends the rest.
        Move::written_by(|out, error| unsafe {
            (self.api.EncodeMove)(self.handle, text.as_ptr().cast(), length, out, error)
        })
    }

    pub fn bot_move(&self, level: Level) -> Result<Move> {
        // SAFETY: the client is live, and `written_by` lends the rest.
        Move::written_by(|out, error| unsafe {
            (self.api.GetBotMove)(self.handle, level as u32, out, error)
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and is not used again.
        unsafe { (self.api.ReleaseClient)(self.handle) }
    }
}
