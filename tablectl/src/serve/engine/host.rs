//! What a table has its frame do, kept until the step is committed.

use crate::module::{Client, Host, Seat, Settlement, Timer};
use serde_json::Value;

const SUB_SCENE: u16 = 900;
const SUB_TURN: u16 = 901;
const SUB_SETTLED: u16 = 905;
const SUB_TURN_NAME: u16 = 910;

/// One point of view: a chair's, or the spectators'. It knows only what it was sent.
pub struct Outlook {
    pub client: Client,
    /// The messages since the last state, as the wire spelled them.
    pub events: Vec<String>,
    /// When its view's `turn_left_ms` was true.
    pub timed_at_ms: u64,
    /// The name of its seat's turn. A module of the first release gives none.
    pub turn: Option<u64>,
}

impl Outlook {
    pub fn new(client: Client) -> Self {
        Self { client, events: Vec::new(), timed_at_ms: 0, turn: None }
    }

    /// Whether its seat has a move to make, and no time left for it.
    pub fn is_late(&self, now_ms: u64) -> bool {
        let left_ms = || self.client.view().ok()?["table"]["turn_left_ms"].as_u64();
        self.client.is_due().unwrap_or(false)
            && left_ms().is_some_and(|left_ms| self.timed_at_ms + left_ms <= now_ms)
    }
}

#[derive(Default)]
pub struct TableHost {
    pub clock_ms: u64,
    /// The answers for the next start.
    pub seats: Vec<Option<Seat>>,
    /// One for each chair, then the spectators'.
    pub outlooks: Vec<Outlook>,
    /// The outlook that has asked for a scene.
    pub asker: usize,
    pub timer: Option<Timer>,
    pub settlements: Vec<Settlement>,
    pub record: Option<String>,
    /// The notice of the last settlement.
    pub settled: Option<String>,
    pub has_concluded: bool,
    /// What the table has said to everyone, such as why no round could start.
    pub lines: Vec<String>,
}

impl Host for TableHost {
    fn clock_ms(&self) -> u64 {
        self.clock_ms
    }

    fn seat(&self, chair: usize) -> Option<Seat> {
        self.seats.get(chair)?.as_ref().map(|seat| Seat { ..*seat })
    }

    fn send(&mut self, chair: Option<usize>, sub: u16, data: &[u8]) {
        let index = chair.unwrap_or(self.outlooks.len() - 1);
        let (Some(outlook), Ok(text)) = (self.outlooks.get_mut(index), str::from_utf8(data)) else {
            return;
        };
        if sub == SUB_TURN_NAME {
            outlook.turn = text.parse::<Value>().ok().and_then(|it| it["turn"].as_u64());
            return;
        }
        // A client that cannot follow a message is about to be given a scene.
        if outlook.client.receive(sub, data).is_err() {
            return;
        }
        if matches!(sub, SUB_SCENE | SUB_TURN) {
            outlook.timed_at_ms = self.clock_ms;
        }
        if sub == SUB_SETTLED {
            self.settled = Some(text.into());
        }
        if sub != SUB_SCENE {
            outlook.events.push(text.into());
        }
    }

    fn scene(&mut self, game_status: u8, data: &[u8]) {
        let outlook = &mut self.outlooks[self.asker];
        outlook.timed_at_ms = self.clock_ms;
        if let Err(cause) = outlook.client.take_scene(game_status, data) {
            self.log_error(&format!("a scene cannot be read: {cause}"));
        }
    }

    fn keeps_records(&self) -> bool {
        true
    }

    fn record(&mut self, line: &[u8]) {
        self.record = Some(String::from_utf8_lossy(line).into_owned());
    }

    fn set_timer(&mut self, timer: Timer) {
        self.timer = Some(timer);
    }

    fn kill_timer(&mut self, _: u32) {
        self.timer = None;
    }

    fn settle(&mut self, settlement: Settlement) {
        self.settlements.push(settlement);
    }

    fn conclude(&mut self) {
        self.has_concluded = true;
    }

    fn show_line(&mut self, line: &str) {
        self.lines.push(line.into());
    }

    fn log_error(&mut self, line: &str) {
        eprintln!("tablectl: {line}");
    }
}
