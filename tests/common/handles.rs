//! Rooms and clients that release themselves.

use super::{Answer, Api, NO_INFO, NO_MOVE, text};
use crate::call;
use serde_json::Value;
use std::ptr::null_mut;
use tablesink::ffi::*;

pub struct Room {
    pub api: Api,
    pub handle: *mut TsRoom,
}

// SAFETY: room functions may be called from any thread at any time.
unsafe impl Send for Room {}
// SAFETY: as for `Send`.
unsafe impl Sync for Room {}

impl Room {
    /// The count of players nearest to three that a table takes.
    pub fn few_players(&self) -> usize {
        let mut info = NO_INFO;
        call!(self.api, GetRoomInfo(self.handle, &mut info)).ok();
        3.clamp(info.min_players, info.chair_count) as usize
    }

    /// The rules in force.
    pub fn rules(&self) -> serde_json::Value {
        let (mut text, mut length) = ([0u8; 4096], 0);
        let buffer = text.as_mut_ptr().cast();
        // SAFETY: the room is live, and the buffer has the size given.
        unsafe {
            (self.api.GetRoomRules)(self.handle, buffer, 4096, &mut length, std::ptr::null_mut())
        };
        serde_json::from_slice(&text[..length as usize - 1]).unwrap()
    }

    pub fn open(
        api: Api,
        rules: &(impl AsRef<[u8]> + ?Sized),
        options: &TsRoomOptions,
    ) -> Result<Self, Answer> {
        let rules = rules.as_ref();
        let (mut handle, length) = (null_mut(), rules.len() as u32);
        let answer = call!(api, OpenRoom(rules.as_ptr().cast(), length, options, &mut handle));
        assert_eq!(handle.is_null(), answer.status != TS_OK);
        if handle.is_null() { Err(answer) } else { Ok(Self { api, handle }) }
    }

    pub fn client(&self, user: TsUser) -> Client {
        let mut handle = null_mut();
        call!(self.api, CreateClient(self.handle, &user, &mut handle)).ok();
        Client { api: self.api, handle }
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { (self.api.ReleaseRoom)(self.handle) }
    }
}

pub struct Client {
    pub api: Api,
    pub handle: *mut TsClient,
}

// SAFETY: a client may move between threads, and this one is not shared.
unsafe impl Send for Client {}

impl Client {
    pub fn on_scene(&self, game_status: u8, data: &[u8]) -> Answer {
        call!(self.api, OnClientScene(self.handle, game_status, data.as_ptr(), data.len() as u32))
    }

    pub fn on_message(&self, sub: u16, data: &[u8]) -> Answer {
        call!(self.api, OnClientMessage(self.handle, sub, data.as_ptr(), data.len() as u32))
    }

    pub fn view(&self) -> Value {
        let mut buffer = vec![0; 1 << 14];
        call!(self.api, GetClientView(self.handle, buffer.as_mut_ptr(), 1 << 14, null_mut())).ok();
        let length = buffer.iter().position(|&byte| byte == 0).unwrap();
        serde_json::from_str(&text(&buffer[..=length])).unwrap()
    }

    pub fn legal_moves(&self) -> Vec<TsMove> {
        let mut count = 0;
        call!(self.api, CountLegalMoves(self.handle, &mut count)).ok();
        let mut moves = vec![NO_MOVE; count as usize];
        for (index, out) in moves.iter_mut().enumerate() {
            call!(self.api, GetLegalMove(self.handle, index as u32, out)).ok();
        }
        moves
    }

    /// The `normal` bot's move, if one is due.
    pub fn bot_move(&self) -> Option<TsMove> {
        let mut out = NO_MOVE;
        let answer = call!(self.api, GetBotMove(self.handle, TS_BOT_NORMAL, &mut out));
        (answer.status == TS_OK).then_some(out)
    }

    pub fn encode(&self, json: &str) -> TsMove {
        let (mut out, length) = (NO_MOVE, json.len() as u32);
        call!(self.api, EncodeMove(self.handle, json.as_ptr().cast(), length, &mut out)).ok();
        out
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { (self.api.ReleaseClient)(self.handle) }
    }
}
