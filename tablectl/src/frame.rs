//! A host whose clock moves only when it is told to.

use crate::module::{Host, Level, Seat, Settlement, Table, Timer, User};
use anyhow::{Context, Result, bail};

pub struct Message {
    /// None for the spectators.
    pub chair: Option<usize>,
    pub sub: u16,
    pub data: Vec<u8>,
}

#[derive(Default)]
pub struct Frame {
    /// The bot in each taken chair; none for a person.
    bots: Vec<Option<Level>>,
    pub balances: Vec<i64>,
    pub now_ms: u64,
    pub playing: bool,
    /// Messages for people and spectators. Those for bots are dropped.
    pub inbox: Vec<Message>,
    pub settlements: Vec<Settlement>,
    /// Finished rounds, if this is set before the table is made.
    pub records: Option<Vec<Vec<u8>>>,
    scene: Option<(u8, Vec<u8>)>,
    timers: Vec<Timer>,
    error: Option<String>,
}

impl Frame {
    pub fn new(bots: Vec<Option<Level>>, balance: i64) -> Self {
        Self { balances: vec![balance; bots.len()], bots, ..Self::default() }
    }

    pub fn next_timer(&self) -> Result<Timer> {
        let timer = self.timers.iter().min_by_key(|timer| timer.due_ms);
        timer.copied().context("the table has stalled: it waits, and has set no timer")
    }

    fn check(&mut self) -> Result<()> {
        match self.error.take() {
            Some(line) => bail!("the table failed: {line}"),
            None => Ok(()),
        }
    }
}

impl Table<Frame> {
    /// Starts a round. With a seed, its deal depends on that and on `round` alone.
    pub fn start_round(&mut self, seed: Option<u64>, round: u64) -> Result<()> {
        if let Some(seed) = seed {
            let mut key = [0; 32];
            key[..8].copy_from_slice(&seed.to_le_bytes());
            key[8..16].copy_from_slice(&round.to_le_bytes());
            self.set_next_seed(&key)?;
        }
        self.host().playing = true;
        self.start()?;
        self.host().check()
    }

    /// The game status and the scene, as a client that says hello gets them.
    pub fn scene_for(&mut self, user: User) -> Result<(u8, Vec<u8>)> {
        self.send_scene(user)?;
        self.host().scene.take().context("the table sent no scene")
    }

    /// Moves the clock to the next timer, and fires it.
    pub fn skip_to_timer(&mut self) -> Result<()> {
        let frame = self.host();
        let timer = frame.next_timer()?;
        frame.kill_timer(timer.id);
        frame.now_ms = frame.now_ms.max(timer.due_ms);
        self.expire(timer)?;
        self.host().check()
    }
}

impl Host for Frame {
    fn clock_ms(&self) -> u64 {
        self.now_ms
    }

    fn seat(&self, chair: usize) -> Option<Seat> {
        let bot = *self.bots.get(chair)?;
        Some(Seat { user_id: User::player(chair).id, bot, balance: self.balances[chair] })
    }

    fn send(&mut self, chair: Option<usize>, sub: u16, data: &[u8]) {
        let is_read = match chair {
            Some(chair) => matches!(self.bots.get(chair), Some(None)),
            None => self.bots.iter().any(Option::is_none),
        };
        if is_read {
            self.inbox.push(Message { chair, sub, data: data.to_vec() });
        }
    }

    fn scene(&mut self, game_status: u8, data: &[u8]) {
        self.scene = Some((game_status, data.to_vec()));
    }

    fn keeps_records(&self) -> bool {
        self.records.is_some()
    }

    fn record(&mut self, line: &[u8]) {
        self.records.iter_mut().for_each(|records| records.push(line.to_vec()));
    }

    fn set_timer(&mut self, timer: Timer) {
        self.kill_timer(timer.id);
        self.timers.push(timer);
    }

    fn kill_timer(&mut self, id: u32) {
        self.timers.retain(|timer| timer.id != id);
    }

    fn settle(&mut self, settlement: Settlement) {
        self.settlements.push(settlement);
    }

    fn conclude(&mut self) {
        self.playing = false;
    }

    fn log_error(&mut self, line: &str) {
        self.error.get_or_insert_with(|| line.to_owned());
    }
}
