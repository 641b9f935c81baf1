//! The C callbacks, each of which updates the [`Frame`] and then runs the table's hook.

use super::frame::Timer;
use super::{Frame, Heard, Settled, Table, size};
use std::ffi::{CStr, c_char, c_void};
use std::slice::from_raw_parts;
use tablesink::ffi::*;

macro_rules! callbacks {
    ($(
        $name:ident($frame:ident, $table:pat $(, $argument:ident: $type:ty)*) $(-> $result:ty)?
        $body:block
    )*) => {
        /// A host with every callback set.
        pub(super) fn host(table: &Table) -> TsHost {
            $(
                #[allow(non_snake_case, unused_unsafe, reason = "named and shaped as in the header")]
                unsafe extern "C" fn $name(context: *mut c_void $(, $argument: $type)*) $(-> $result)? {
                    // SAFETY: the context is a table that outlives its handle.
                    let table = unsafe { &*context.cast::<Table>() };
                    let $table = table;
                    // SAFETY: the module lends every pointer for the callback.
                    table.called_back(stringify!($name), |$frame: &mut Frame| unsafe { $body })
                }
            )*
            let context = std::ptr::from_ref(table).cast_mut().cast();
            TsHost { size: size::<TsHost>(), reserved: 0, context, $($name: Some($name)),* }
        }
    };
}

callbacks! {
    GetClockMs(frame, _) -> u64 { frame.clock_ms }
    GetCellScore(frame, _) -> i64 { frame.cell_score }
    CalculateRevenue(frame, _, _chair: u16, _win: i64) -> i64 { frame.revenue }
    GetSeatInfo(frame, _, chair: u16, info: *mut TsSeatInfo) {
        *info = TsSeatInfo { size: (*info).size, ..frame.seats[usize::from(chair)] };
    }
    SendTableData(frame, _, chair: u16, sub: u16, data: *const u8, length: u32) {
        if let Some(user) = frame.sitter(chair) {
            frame.send(user.user_id, sub, from_raw_parts(data, length as usize));
        }
    }
    SendLookonData(frame, _, chair: u16, sub: u16, data: *const u8, length: u32) {
        assert_eq!(chair, TS_CHAIR_ALL);
        for user in frame.spectators.clone() {
            frame.send(user.user_id, sub, from_raw_parts(data, length as usize));
        }
    }
    SendUserData(frame, _, user: *const TsUser, sub: u16, data: *const u8, length: u32) {
        frame.send((*user).user_id, sub, from_raw_parts(data, length as usize));
    }
    SendGameScene(frame, table, user: *const TsUser, status: u8, data: *const u8, length: u32) {
        frame.send_scene(&table.room, *user, status, from_raw_parts(data, length as usize));
    }
    GetClientKind(frame, _, _chair: u16) -> u32 { frame.own_clients.unwrap_or(TS_CLIENT_OBJECT) }
    RenewScene(frame, _, user: *const TsUser, game_status: u8, data: *const u8, length: u32) {
        let (user_id, data) = ((*user).user_id, from_raw_parts(data, length as usize).to_vec());
        frame.heard.push(Heard::Renewal { user_id, game_status, data });
    }
    SendGameMessage(frame, _, _user: *const TsUser, text: *const c_char) {
        frame.heard.push(Heard::Text(CStr::from_ptr(text).to_str().unwrap().into()));
    }
    Log(frame, _, level: u32, text: *const c_char) {
        frame.heard.push(Heard::Log(level, CStr::from_ptr(text).to_str().unwrap().into()));
    }
    SetGameTimer(frame, _, id: u32, delay_ms: u32, param: u32) {
        frame.timer = Some(Timer { id, param, due_ms: frame.clock_ms + u64::from(delay_ms) });
        frame.timers.extend(frame.timer);
        frame.heard.push(Heard::SetTimer { delay_ms });
    }
    KillGameTimer(frame, _, _id: u32) {
        frame.timer = None;
        frame.heard.push(Heard::KillTimer);
    }
    SetGameStatus(frame, _, status: u8) { frame.heard.push(Heard::GameStatus(status)) }
    WriteSettlement(frame, _, whole: *const TsSettlement) {
        let TsSettlement { round_id, sequence, flags, revenue, house, scores, score_count, .. } =
            *whole;
        let scores = from_raw_parts(scores, score_count as usize).iter().map(|&it| *it).collect();
        frame.settle(Settled { round_id, sequence, flags, revenue, house, scores });
    }
    WriteRecord(frame, _, text: *const c_char, length: u32) {
        let line = CStr::from_ptr(text).to_str().unwrap();
        assert_eq!(line.len(), length as usize);
        frame.records.push(line.into());
    }
    WriteUserScore(frame, _, score: *const TsScore) { frame.write_score(*score) }
    ConcludeGame(frame, _) { frame.conclude() }
}
