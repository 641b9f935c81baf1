//! A frame that watches one table, on a virtual clock.

use super::ledger::Ledger;
use crate::module::probe::{Callbacks, Event, Presence, Probe, Stakes, Watcher};
use crate::module::{Seat, Timer, User};
use anyhow::{Result, anyhow, bail, ensure};
use std::cell::{Cell, RefCell, RefMut};
use tablesink::ffi::*;

/// Past this many in one step, the module is in a loop, and nothing more is kept.
const MAX_CALLBACKS: u32 = 10_000;

/// Where in the frame a hook runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// `GetClockMs` or `GetSeatInfo`.
    Question,
    Conclusion,
    /// Any other callback.
    Effect,
}

/// Runs in each callback, except those of its own calls.
pub type Hook = Box<dyn FnMut(&Bench, Moment) -> Result<()>>;

pub struct State {
    pub now_ms: u64,
    /// Each chair's person and balance.
    pub seats: Vec<Option<(User, i64)>>,
    pub timers: Vec<Timer>,
    /// Messages and scenes that no client has read yet.
    pub inbox: Vec<Event>,
    pub scenes: u32,
    pub ledger: Ledger,
    /// The last that the table logged.
    pub warning: Option<String>,
    callbacks: u32,
    fault: Option<anyhow::Error>,
}

pub struct Frame {
    state: RefCell<State>,
    pub hook: Cell<Option<Hook>>,
}

pub type Bench = Probe<Frame>;

impl Frame {
    pub fn new(chairs: usize, stakes: Stakes, callbacks: Callbacks) -> Self {
        let state = State {
            now_ms: 1_000_000,
            seats: vec![None; chairs],
            timers: Vec::new(),
            inbox: Vec::new(),
            scenes: 0,
            ledger: Ledger::new(stakes, callbacks),
            warning: None,
            callbacks: 0,
            fault: None,
        };
        Self { state: RefCell::new(state), hook: Cell::new(None) }
    }
}

impl State {
    fn enter(&mut self, event: Event) -> Result<()> {
        self.callbacks = self.callbacks.saturating_add(1);
        ensure!(self.callbacks < MAX_CALLBACKS, "one call made {MAX_CALLBACKS} callbacks");
        match event {
            Event::Message { chair: Some(chair), .. }
                if chair != TS_CHAIR_ALL && usize::from(chair) >= self.seats.len() =>
            {
                bail!("a message was sent to chair {chair}, which the table does not have")
            }
            Event::Message { .. } => self.inbox.push(event),
            Event::Scene { .. } => {
                self.scenes += 1;
                self.inbox.push(event);
            }
            Event::SetTimer { id, delay_ms, param } => {
                ensure!((1..=19).contains(&id), "the timer id {id} is not from 1 to 19");
                self.timers.retain(|timer| timer.id != id);
                self.timers.push(Timer { id, param, due_ms: self.now_ms + u64::from(delay_ms) });
            }
            Event::KillTimer { id } => self.timers.retain(|timer| timer.id != id),
            Event::Settlement(sheet) => self.ledger.settle(&sheet)?,
            Event::Score(line) => self.ledger.write(line)?,
            Event::Conclude => self.ledger.conclude()?,
            Event::Log { level: TS_LOG_ERROR.., text } => {
                bail!("the table logged an error: {text}")
            }
            Event::Log { level: TS_LOG_WARNING, text } => self.warning = Some(text),
            Event::Log { .. } | Event::Status => {}
            Event::Malformed(flaw) => bail!(flaw),
        }
        Ok(())
    }
}

impl Watcher for Frame {
    fn clock_ms(bench: &Bench) -> u64 {
        bench.run_hook(Moment::Question);
        bench.state().now_ms
    }

    fn seat(bench: &Bench, chair: u16) -> Option<Seat> {
        bench.run_hook(Moment::Question);
        let (user, balance) = (*bench.state().seats.get(usize::from(chair))?)?;
        Some(Seat { user_id: user.id, bot: None, balance })
    }

    fn hear(bench: &Bench, event: Event) {
        let moment = if let Event::Conclude = event { Moment::Conclusion } else { Moment::Effect };
        let entered = bench.state().enter(event);
        bench.note(entered);
        bench.run_hook(moment);
    }
}

impl Bench {
    /// Never hold it across a call into the module.
    pub fn state(&self) -> RefMut<'_, State> {
        self.watcher.state.borrow_mut()
    }

    pub fn in_round(&self) -> bool {
        !self.is_released() && self.state().ledger.in_round
    }

    /// The people who are in the round in play.
    pub fn players(&self) -> Vec<User> {
        let state = self.state();
        let chairs = state.ledger.unwritten().into_iter();
        chairs.filter_map(|chair| Some(state.seats[usize::from(chair)]?.0)).collect()
    }

    fn note(&self, result: Result<()>) {
        if let Err(fault) = result {
            self.state().fault.get_or_insert(fault);
        }
    }

    fn run_hook(&self, moment: Moment) {
        if self.state().fault.is_none()
            && let Some(mut hook) = self.watcher.hook.take()
        {
            self.note(hook(self, moment));
            self.watcher.hook.set(Some(hook));
        }
    }

    /// A call's result, unless one of its callbacks was at fault, which comes first.
    pub fn judge<T>(&self, result: Result<T, impl Into<anyhow::Error>>) -> Result<T> {
        let mut state = self.state();
        state.callbacks = 0;
        state.fault.take().map_or(result.map_err(Into::into), Err)
    }

    pub fn sit(&self, user: User, balance: i64) -> Result<()> {
        self.state().seats[usize::from(user.chair)] = Some((user, balance));
        self.judge(self.tell(Presence::SitDown, user).ok())
    }

    pub fn stand(&self, user: User) -> Result<()> {
        self.judge(self.tell(Presence::StandUp, user).ok_or_ignored())?;
        self.state().seats[usize::from(user.chair)] = None;
        Ok(())
    }

    pub fn ask_scene(&self, user: User) -> Result<()> {
        let before = self.state().scenes;
        self.judge(self.send_scene(user).ok())?;
        ensure!(self.state().scenes > before, "SendGameScene returned before it sent a scene");
        Ok(())
    }

    pub fn deal(&self, seed: &[u8; 32]) -> Result<()> {
        // A module may publish the seed's hash, and those callbacks are not the round's.
        let hook = self.watcher.hook.take();
        let seeded = self.set_next_seed(seed).ok();
        self.watcher.hook.set(hook);
        self.judge(seeded)?;
        {
            let State { seats, ledger, .. } = &mut *self.state();
            ledger.open(seats.iter().map(|seat| seat.map(|(user, balance)| (user.id, balance))));
        }
        // A start that fails writes no score, so its own cause is the better one.
        self.start().ok()?;
        self.judge(anyhow::Ok(()))
    }

    /// Takes the next timer off the list.
    pub fn next_timer(&self) -> Result<Timer> {
        let timers = &mut self.state().timers;
        let next = (0..timers.len()).min_by_key(|&index| timers[index].due_ms);
        let stalled = || anyhow!("the table has stalled: its round waits, and no timer is set");
        Ok(timers.remove(next.ok_or_else(stalled)?))
    }

    /// Reports an expiry, with the clock as it is.
    pub fn fire(&self, timer: Timer) -> Result<()> {
        self.judge(self.expire(timer.id, timer.param).ok_or_ignored())
    }

    pub fn wait(&self) -> Result<Timer> {
        let timer = self.next_timer()?;
        let now_ms = self.state().now_ms;
        self.state().now_ms = now_ms.max(timer.due_ms);
        self.fire(timer).map(|()| timer)
    }

    /// Takes a player out of the round for this `TS_END_*` reason, or with none, stands them up.
    pub fn leave(&self, user: User, reason: Option<u32>) -> Result<()> {
        let reply = match reason {
            Some(reason) => self.end(Some(user), reason),
            None => self.tell(Presence::StandUp, user),
        };
        let function = reply.function;
        self.judge(reply.ok_or_ignored())?;
        let is_written = self.state().ledger.written(user.chair).is_some();
        ensure!(is_written, "{function} returned before the leaver's score was written");
        ensure!(!self.is_playing(user.chair)?, "IsUserPlaying still counts the leaver");
        Ok(())
    }

    pub fn dismiss(&self) -> Result<()> {
        self.judge(self.end(None, TS_END_DISMISS).ok_or_ignored())?;
        ensure!(!self.in_round(), "a dismissal returned before ConcludeGame was called");
        Ok(())
    }
}
