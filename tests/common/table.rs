//! One table and its frame: each C function as a method, and what a frame does around them.

use super::{Answer, Frame, Room, callbacks, regular};
use crate::call;
use serde_json::Value;
use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tablesink::ffi::*;

thread_local! {
    /// Lets a test tell the frame's work from the module's.
    pub static IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

type Hook = Arc<dyn Fn(&Table, &'static str) + Send + Sync>;

pub struct Table {
    pub room: Arc<Room>,
    pub handle: *mut TsTable,
    frame: Mutex<Frame>,
    hook: Mutex<Option<Hook>>,
    /// A panic cannot cross the module, so the first one waits here until the table is dropped.
    failure: Mutex<Option<Box<dyn Any + Send>>>,
    released: AtomicBool,
}

// SAFETY: table functions may be called from any thread at any time.
unsafe impl Send for Table {}
// SAFETY: as for `Send`.
unsafe impl Sync for Table {}

macro_rules! user_calls {
    ($($method:ident => $function:ident),*) => {$(
        pub fn $method(&self, user: TsUser) -> Answer {
            call!(self.room.api, $function(self.handle, &user))
        }
    )*};
}

impl Table {
    /// A table that has no host yet.
    pub fn unhosted(room: &Arc<Room>) -> Box<Self> {
        let mut handle = null_mut();
        call!(room.api, CreateTableFrameSink(room.handle, &mut handle)).ok();
        let (frame, hook, failure, released) = Default::default();
        Box::new(Self { room: Arc::clone(room), handle, frame, hook, failure, released })
    }

    /// A host with every callback.
    pub fn host(&self) -> TsHost {
        callbacks::host(self)
    }

    pub fn init(&self, host: &TsHost) -> Answer {
        call!(self.room.api, InitTableFrameSink(self.handle, host))
    }

    /// A table of [`regular`] players with these balances, where revenue goes by the room's rate.
    pub fn seated(room: &Arc<Room>, balances: &[i64]) -> Box<Self> {
        Self::seated_with(room, balances, |host| host.CalculateRevenue = None)
    }

    pub fn seated_with(room: &Arc<Room>, balances: &[i64], edit: fn(&mut TsHost)) -> Box<Self> {
        let table = Self::unhosted(room);
        let mut host = table.host();
        edit(&mut host);
        table.init(&host).ok();
        (0..).zip(balances).for_each(|(chair, &balance)| table.join(regular(chair), balance));
        table
    }

    /// Call no table function while this is held.
    pub fn frame(&self) -> MutexGuard<'_, Frame> {
        self.frame.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `hook` at the end of every callback, with the callback's name.
    pub fn hook(&self, hook: impl Fn(&Self, &'static str) + Send + Sync + 'static) {
        *self.hook.lock().unwrap() = Some(Arc::new(hook));
    }

    pub fn unhook(&self) {
        *self.hook.lock().unwrap() = None;
    }

    /// Runs `act` in the next callback of this name.
    pub fn once_in(&self, callback: &'static str, act: impl Fn(&Self) + Send + Sync + 'static) {
        self.hook(move |table, name| {
            if name == callback {
                table.unhook();
                act(table);
            }
        });
    }

    pub(super) fn called_back<R: Default>(
        &self,
        name: &'static str,
        body: impl FnOnce(&mut Frame) -> R,
    ) -> R {
        let run = AssertUnwindSafe(|| {
            let answer = body(&mut self.frame());
            let hook = self.hook.lock().unwrap().clone();
            hook.inspect(|hook| hook(self, name));
            answer
        });
        let was_in_callback = IN_CALLBACK.replace(true);
        let ran = catch_unwind(run);
        IN_CALLBACK.set(was_in_callback);
        ran.unwrap_or_else(|panic| {
            self.unhook();
            self.failure.lock().unwrap().get_or_insert(panic);
            R::default()
        })
    }

    user_calls!(
        sit_down => OnActionUserSitDown, stand_up => OnActionUserStandUp,
        off_line => OnActionUserOffLine, reconnect => OnActionUserReConnect
    );

    pub fn start(&self) -> Answer {
        call!(self.room.api, OnEventGameStart(self.handle))
    }

    pub fn reset(&self) -> Answer {
        call!(self.room.api, RepositTableFrameSink(self.handle))
    }

    pub fn dismiss(&self) -> Answer {
        call!(self.room.api, OnEventGameEnd(self.handle, null(), TS_END_DISMISS))
    }

    pub fn end_for(&self, user: TsUser) -> Answer {
        call!(self.room.api, OnEventGameEnd(self.handle, &user, TS_END_USER_LEFT))
    }

    pub fn scene(&self, user: TsUser, secret: bool) -> Answer {
        call!(self.room.api, SendGameScene(self.handle, &user, secret.into()))
    }

    pub fn timer(&self, id: u32, param: u32) -> Answer {
        call!(self.room.api, OnTimerMessage(self.handle, id, param))
    }

    pub fn message(&self, user: TsUser, sub: u16, data: &[u8]) -> Answer {
        let length = data.len() as u32;
        call!(self.room.api, OnGameMessage(self.handle, sub, data.as_ptr(), length, &user))
    }

    pub fn frame_message(&self, user: TsUser, sub: u16, data: &[u8]) -> Answer {
        let length = data.len() as u32;
        call!(self.room.api, OnFrameMessage(self.handle, sub, data.as_ptr(), length, &user))
    }

    pub fn is_playing(&self, chair: u16) -> bool {
        let mut playing = 2;
        call!(self.room.api, IsUserPlaying(self.handle, chair, &mut playing)).ok();
        [false, true][playing as usize]
    }

    pub fn seed(&self, byte: u8) -> Answer {
        call!(self.room.api, SetNextSeed(self.handle, [byte; 32].as_ptr()))
    }

    pub fn release(&self) {
        if !self.released.swap(true, Ordering::SeqCst) {
            // SAFETY: the handle is live, and this happens once.
            unsafe { (self.room.api.ReleaseTableFrameSink)(self.handle) }
        }
    }

    /// A person sits down or starts to watch, and their client says hello.
    pub fn join(&self, user: TsUser, score: i64) {
        let TsUser { user_id, chair, .. } = user;
        if user.lookon == 0 {
            let seat = TsSeatInfo { state: TS_SEAT_PLAYING, user_id, score, ..Default::default() };
            self.frame().seats[usize::from(chair)] = seat;
        } else {
            self.frame().spectators.push(user);
        }
        self.sit_down(user).ok();
        self.scene(user, false).ok();
    }

    /// A player goes, and the chair is free as soon as the table has been told.
    pub fn leave(&self, user: TsUser) {
        if self.is_playing(user.chair) {
            self.end_for(user).among(&[TS_OK, TS_IGNORED]);
        }
        self.stand_up(user).among(&[TS_OK, TS_IGNORED]);
        self.free_chair(user);
    }

    pub fn free_chair(&self, user: TsUser) {
        let mut frame = self.frame();
        frame.seats[usize::from(user.chair)] = TsSeatInfo::default();
        frame.clients.remove(&user.user_id);
    }

    pub fn view(&self, user: TsUser) -> Value {
        self.frame().clients[&user.user_id].view()
    }

    pub fn legal_moves(&self, user: TsUser) -> Vec<TsMove> {
        self.frame().clients.get(&user.user_id).map(|it| it.legal_moves()).unwrap_or_default()
    }

    pub fn play(&self, user: TsUser, made: &TsMove) -> Answer {
        self.message(user, made.sub, &made.data[..made.length.into()])
    }

    /// Sends a request, written as on the `json` wire, in the room's wire.
    pub fn request(&self, user: TsUser, json: &str) -> Answer {
        self.play(user, &self.room.client(regular(0)).encode(json))
    }

    /// Moves the clock to the timer, if one is set, and fires it.
    pub fn fire(&self) -> Option<Answer> {
        let mut frame = self.frame();
        let timer = frame.timer.take()?;
        frame.clock_ms = frame.clock_ms.max(timer.due_ms);
        drop(frame);
        Some(self.timer(timer.id, timer.param))
    }

    /// Lets time pass, and fires each timer that falls due.
    pub fn wait(&self, ms: u64) {
        let until_ms = self.frame().clock_ms + ms;
        while self.frame().timer.is_some_and(|timer| timer.due_ms <= until_ms) {
            self.fire().unwrap().ok();
        }
        self.frame().clock_ms = until_ms;
    }

    /// Makes the first legal move of the first person who has one, or else fires the timer.
    pub fn advance(&self) -> Answer {
        let mut people = self.frame().sitters();
        people.retain(|user| self.frame().seats[usize::from(user.chair)].bot_level == TS_BOT_NONE);
        match people.into_iter().find_map(|user| Some((user, *self.legal_moves(user).first()?))) {
            Some((user, made)) => self.play(user, &made),
            None => self.fire().expect("the table has stalled"),
        }
    }

    /// Plays until the next conclusion.
    pub fn finish(&self) {
        let concluded = self.frame().concluded;
        while self.frame().concluded == concluded {
            self.advance().ok();
        }
    }

    /// The scores of the last settlement.
    pub fn last_scores(&self) -> Vec<i64> {
        self.frame().settlements.last().unwrap().scores.iter().map(|line| line.score).collect()
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.release();
        if let Some(panic) = self.failure.get_mut().unwrap().take()
            && !std::thread::panicking()
        {
            resume_unwind(panic);
        }
    }
}
