//! Rooms and clients that release themselves.

use super::{Answer, Api, NO_INFO, NO_MOVE, extension, size, swap_functions, text, written};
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
    pub fn info(&self) -> TsRoomInfo {
        let mut info = NO_INFO;
        call!(self.api, GetRoomInfo(self.handle, &mut info)).ok();
        info
    }

    /// The count of players nearest to three that a table takes.
    pub fn few_players(&self) -> usize {
        3.clamp(self.info().min_players, self.info().chair_count) as usize
    }

    /// The rules in force.
    pub fn rules_text(&self) -> String {
        written(|to, capacity, needed| {
            call!(self.api, GetRoomRules(self.handle, to, capacity, needed))
        })
        .unwrap()
    }

    pub fn rules(&self) -> Value {
        serde_json::from_str(&self.rules_text()).unwrap()
    }

    pub fn description(&self) -> String {
        let describe = |buffer, capacity, needed| {
            call!(swap_functions(self.api), DescribeRoom(self.handle, buffer, capacity, needed))
        };
        written(describe).unwrap()
    }

    pub fn follow(&self, text: &(impl AsRef<[u8]> + ?Sized)) -> Answer {
        let text = text.as_ref();
        call!(
            swap_functions(self.api),
            FollowRoom(self.handle, text.as_ptr().cast(), text.len() as u32)
        )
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

    /// A private room of this server, and the note on its creator's choices.
    pub fn open_private(&self, options: &TsPrivateOptions) -> Result<(Self, String), Answer> {
        let functions: &TsPrivateExtension = extension(self.api, c"tablesink.private/1");
        let mut note = TsLogLine { size: size::<TsLogLine>(), level: 0, text: [0; 1016] };
        let mut handle = null_mut();
        call!(functions, OpenPrivateRoom(self.handle, options, &mut handle, &mut note)).result()?;
        Ok((Self { api: self.api, handle }, text(&note.text)))
    }

    pub fn cell_score(&self) -> i64 {
        let functions: &TsPrivateExtension = extension(self.api, c"tablesink.private/1");
        let mut cell_score = 0;
        call!(functions, GetRoomCellScore(self.handle, &mut cell_score)).ok();
        cell_score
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
        let view = |to, capacity, needed| {
            call!(self.api, GetClientView(self.handle, to, capacity, needed))
        };
        serde_json::from_str(&written(view).unwrap()).unwrap()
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
