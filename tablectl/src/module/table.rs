//! A table, and the host that it calls back.

use super::{Move, Result, Room, call, length_of, size};
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use tablesink::ffi::*;

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u32)]
pub enum Level {
    Easy = TS_BOT_EASY,
    Normal = TS_BOT_NORMAL,
    Hard = TS_BOT_HARD,
}

#[derive(Clone, Copy)]
pub struct User {
    pub id: u32,
    pub chair: u16,
    pub lookon: bool,
}

impl User {
    /// The one person who ever sits in this chair.
    pub fn player(chair: usize) -> Self {
        Self { id: chair as u32 + 1, chair: chair as u16, lookon: false }
    }

    pub(super) fn raw(self) -> TsUser {
        let Self { id, chair, lookon } = self;
        TsUser { size: size::<TsUser>(), user_id: id, chair, lookon: lookon.into() }
    }
}

/// Who plays a chair.
pub struct Seat {
    pub user_id: u32,
    pub bot: Option<Level>,
    pub balance: i64,
}

#[derive(Clone, Copy)]
pub struct Timer {
    pub id: u32,
    pub param: u32,
    pub due_ms: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Void,
    Win,
    Loss,
    Draw,
    Flight,
}

pub struct Score {
    pub chair: usize,
    pub outcome: Outcome,
    pub score: i64,
    pub revenue: i64,
}

pub struct Settlement {
    pub zero_sum: bool,
    pub revenue: i64,
    pub house: i64,
    pub scores: Vec<Score>,
}

/// What a table needs of its frame. A host cannot reach its table, so nothing re-enters.
pub trait Host {
    fn clock_ms(&self) -> u64;
    fn seat(&self, chair: usize) -> Option<Seat>;
    /// A message for a chair, or with none, for the spectators.
    fn send(&mut self, chair: Option<usize>, sub: u16, data: &[u8]);
    /// The scene that was asked for.
    fn scene(&mut self, game_status: u8, data: &[u8]);
    /// Whether finished rounds are wanted. Writing them out takes the module time.
    fn keeps_records(&self) -> bool;
    fn record(&mut self, line: &[u8]);
    fn set_timer(&mut self, timer: Timer);
    fn kill_timer(&mut self, id: u32);
    fn settle(&mut self, settlement: Settlement);
    fn conclude(&mut self);
    /// A line for everyone at the table.
    fn show_line(&mut self, _line: &str) {}
    /// A line that the table logged as an error.
    fn log_error(&mut self, line: &str);
}

pub struct Table<H: Host> {
    api: &'static TsApi,
    pub(super) handle: *mut TsTable,
    /// Owned. It is no `Box`, because the module keeps a pointer to it.
    host: *mut H,
}

impl<H: Host> Table<H> {
    pub fn new(room: &Room, host: H) -> Result<Self> {
        let keeps_records = host.keeps_records();
        let mut table =
            Self { api: room.api, handle: null_mut(), host: Box::into_raw(Box::new(host)) };
        let callbacks = callbacks(table.host, keeps_records);
        // SAFETY: the room is live, and the host lasts until the table is released.
        unsafe {
            call(|error| (room.api.CreateTableFrameSink)(room.handle, &mut table.handle, error))?;
            call(|error| (room.api.InitTableFrameSink)(table.handle, &callbacks, error))?;
        }
        Ok(table)
    }

    pub fn host(&mut self) -> &mut H {
        // SAFETY: callbacks run only inside calls that borrow the table as this does.
        unsafe { &mut *self.host }
    }

    pub fn sit_down(&mut self, user: User) -> Result<()> {
        // SAFETY: the table and the user are live.
        call(|error| unsafe { (self.api.OnActionUserSitDown)(self.handle, &user.raw(), error) })
    }

    pub fn stand_up(&mut self, user: User) -> Result<()> {
        // SAFETY: the table and the user are live.
        call(|error| unsafe { (self.api.OnActionUserStandUp)(self.handle, &user.raw(), error) })
    }

    pub fn go_offline(&mut self, user: User) -> Result<()> {
        // SAFETY: the table and the user are live.
        call(|error| unsafe { (self.api.OnActionUserOffLine)(self.handle, &user.raw(), error) })
    }

    pub fn send_scene(&mut self, user: User) -> Result<()> {
        // SAFETY: the table and the user are live.
        call(|error| unsafe { (self.api.SendGameScene)(self.handle, &user.raw(), 0, error) })
    }

    pub fn set_next_seed(&mut self, seed: &[u8; 32]) -> Result<()> {
        // SAFETY: the table is live, and the seed has its 32 bytes.
        call(|error| unsafe { (self.api.SetNextSeed)(self.handle, seed.as_ptr(), error) })
    }

    pub fn start(&mut self) -> Result<()> {
        // SAFETY: the table is live.
        call(|error| unsafe { (self.api.OnEventGameStart)(self.handle, error) })
    }

    pub fn dismiss(&mut self) -> Result<()> {
        // SAFETY: the table is live, and a dismissal names no user.
        call(|error| unsafe {
            (self.api.OnEventGameEnd)(self.handle, null(), TS_END_DISMISS, error)
        })
    }

    pub fn expire(&mut self, timer: Timer) -> Result<()> {
        // SAFETY: the table is live.
        call(|error| unsafe {
            (self.api.OnTimerMessage)(self.handle, timer.id, timer.param, error)
        })
    }

    pub fn play(&mut self, user: User, Move { sub, data }: &Move) -> Result<()> {
        let length = length_of(data)?;
        // SAFETY: the table and the user are live, and the data has that length.
        call(|error| unsafe {
            (self.api.OnGameMessage)(self.handle, *sub, data.as_ptr(), length, &user.raw(), error)
        })
    }
}

impl<H: Host> Drop for Table<H> {
    fn drop(&mut self) {
        // SAFETY: both are ours, and a released table makes no callback.
        unsafe {
            (self.api.ReleaseTableFrameSink)(self.handle);
            drop(Box::from_raw(self.host));
        }
    }
}

fn callbacks<H: Host>(host: *mut H, keeps_records: bool) -> TsHost {
    TsHost {
        size: size::<TsHost>(),
        reserved: 0,
        context: host.cast(),
        GetClockMs: Some(clock_ms::<H>),
        GetSeatInfo: Some(seat_info::<H>),
        SendTableData: Some(send::<H>),
        SendLookonData: Some(send::<H>),
        SendUserData: Some(send_to_user::<H>),
        SendGameMessage: Some(show_line::<H>),
        SendGameScene: Some(scene::<H>),
        SetGameTimer: Some(set_timer::<H>),
        KillGameTimer: Some(kill_timer::<H>),
        SetGameStatus: None,
        WriteSettlement: Some(settle::<H>),
        WriteUserScore: None,
        ConcludeGame: Some(conclude::<H>),
        GetCellScore: None,
        CalculateRevenue: None,
        Log: Some(log::<H>),
        WriteRecord: keeps_records.then_some(record::<H>),
        GetClientKind: Some(client_kind),
        RenewScene: None,
    }
}

/// Every seat here is played through the module's own client.
pub(super) extern "C" fn client_kind(_: *mut c_void, _: u16) -> u32 {
    TS_CLIENT_OBJECT
}

/// # Safety
/// `items` is valid for `count` items during `'a`, or `count` is 0.
unsafe fn lent<'a, T>(items: *const T, count: u32) -> &'a [T] {
    // SAFETY: as the caller promises.
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(items, count as usize) } }
}

unsafe extern "C" fn clock_ms<H: Host>(host: *mut c_void) -> u64 {
    // SAFETY: the context is the table's host, which nothing else borrows during a call.
    unsafe { &*host.cast::<H>() }.clock_ms()
}

unsafe extern "C" fn seat_info<H: Host>(host: *mut c_void, chair: u16, info: *mut TsSeatInfo) {
    // SAFETY: the context is the host, and the module lends a zeroed struct.
    let (host, info) = unsafe { (&*host.cast::<H>(), &mut *info) };
    if let Some(seat) = host.seat(chair.into()) {
        (info.state, info.user_id, info.score) = (TS_SEAT_PLAYING, seat.user_id, seat.balance);
        info.bot_level = seat.bot.map_or(TS_BOT_NONE, |level| level as u32);
    }
}

unsafe extern "C" fn send<H: Host>(
    host: *mut c_void,
    chair: u16,
    sub: u16,
    data: *const u8,
    length: u32,
) {
    let chair = (chair != TS_CHAIR_ALL).then_some(chair.into());
    // SAFETY: the context is the host, and the module lends that many bytes.
    unsafe { (*host.cast::<H>()).send(chair, sub, lent(data, length)) }
}

unsafe extern "C" fn send_to_user<H: Host>(
    host: *mut c_void,
    user: *const TsUser,
    sub: u16,
    data: *const u8,
    length: u32,
) {
    // SAFETY: the module lends the user, and the rest is passed on as it came.
    unsafe {
        let chair = if (*user).lookon == 0 { (*user).chair } else { TS_CHAIR_ALL };
        send::<H>(host, chair, sub, data, length);
    }
}

unsafe extern "C" fn show_line<H: Host>(
    host: *mut c_void,
    user: *const TsUser,
    line: *const c_char,
) {
    if user.is_null() {
        // SAFETY: the context is the host, and the module lends terminated text.
        unsafe { (*host.cast::<H>()).show_line(&CStr::from_ptr(line).to_string_lossy()) }
    }
}

unsafe extern "C" fn scene<H: Host>(
    host: *mut c_void,
    _: *const TsUser,
    game_status: u8,
    data: *const u8,
    length: u32,
) {
    // SAFETY: the context is the host, and the module lends that many bytes.
    unsafe { (*host.cast::<H>()).scene(game_status, lent(data, length)) }
}

unsafe extern "C" fn record<H: Host>(host: *mut c_void, text: *const c_char, length: u32) {
    // SAFETY: the context is the host, and the module lends that many bytes.
    unsafe { (*host.cast::<H>()).record(lent(text.cast(), length)) }
}

unsafe extern "C" fn set_timer<H: Host>(host: *mut c_void, id: u32, delay_ms: u32, param: u32) {
    // SAFETY: the context is the host.
    let host = unsafe { &mut *host.cast::<H>() };
    host.set_timer(Timer { id, param, due_ms: host.clock_ms() + u64::from(delay_ms) });
}

unsafe extern "C" fn kill_timer<H: Host>(host: *mut c_void, id: u32) {
    // SAFETY: the context is the host.
    unsafe { &mut *host.cast::<H>() }.kill_timer(id);
}

unsafe extern "C" fn settle<H: Host>(host: *mut c_void, settlement: *const TsSettlement) {
    // SAFETY: the context is the host, and the module lends the settlement and its lines.
    unsafe {
        let TsSettlement { flags, revenue, house, scores, score_count, .. } = *settlement;
        let scores = lent(scores, score_count).iter().map(|&line| score_of(&*line)).collect();
        let zero_sum = flags & TS_SETTLEMENT_NOT_ZERO_SUM == 0;
        (*host.cast::<H>()).settle(Settlement { zero_sum, revenue, house, scores });
    }
}

fn score_of(line: &TsScore) -> Score {
    let outcome = match line.kind {
        TS_SCORE_WIN => Outcome::Win,
        TS_SCORE_LOSE => Outcome::Loss,
        TS_SCORE_DRAW => Outcome::Draw,
        TS_SCORE_FLEE => Outcome::Flight,
        _ => Outcome::Void,
    };
    Score { chair: line.chair.into(), outcome, score: line.score, revenue: line.revenue }
}

unsafe extern "C" fn conclude<H: Host>(host: *mut c_void) {
    // SAFETY: the context is the host.
    unsafe { &mut *host.cast::<H>() }.conclude();
}

unsafe extern "C" fn log<H: Host>(host: *mut c_void, level: u32, line: *const c_char) {
    if level >= TS_LOG_ERROR {
        // SAFETY: the context is the host, and the module lends terminated text.
        unsafe { (*host.cast::<H>()).log_error(&CStr::from_ptr(line).to_string_lossy()) }
    }
}
