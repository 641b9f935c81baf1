//! What a frame keeps of one table, and what it always checks of the module.

use super::{Client, Room, player};
use serde_json::Value;
use std::collections::BTreeMap;
use tablesink::ffi::*;

/// One thing that the module had the frame do.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Message { user_id: u32, sub: u16, data: Vec<u8> },
    Scene { user_id: u32, game_status: u8, data: Vec<u8> },
    Renewal { user_id: u32, game_status: u8, data: Vec<u8> },
    Text(String),
    Log(u32, String),
    SetTimer { delay_ms: u32 },
    KillTimer,
    GameStatus(u8),
    Settlement(Settled),
    Score(TsScore),
    Conclude,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settled {
    pub round_id: [u8; 16],
    pub sequence: u32,
    pub flags: u32,
    pub revenue: i64,
    pub house: i64,
    pub scores: Vec<TsScore>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    pub id: u32,
    pub param: u32,
    pub due_ms: u64,
}

#[derive(Default)]
pub struct Frame {
    pub clock_ms: u64,
    pub seats: [TsSeatInfo; TS_MAX_CHAIRS as usize],
    pub spectators: Vec<TsUser>,
    /// The answer to `GetCellScore`.
    pub cell_score: i64,
    /// The answer to `CalculateRevenue`, for a host that sets that callback.
    pub revenue: i64,
    pub timer: Option<Timer>,
    /// Every timer ever set.
    pub timers: Vec<Timer>,
    pub heard: Vec<Heard>,
    pub settlements: Vec<Settled>,
    pub records: Vec<String>,
    pub concluded: usize,
    /// By user id. As in a real frame, a person takes no message before their first scene.
    pub clients: BTreeMap<u32, Client>,
    /// The test reads `heard` with clients of its own, of this kind, so `clients` stays empty.
    pub own_clients: Option<u32>,
    /// A client's view before and after each scene that told it something new, the clock aside.
    pub surprises: Vec<(TsUser, Value, Value)>,
    /// Lines that were offered in a settlement and have not been written yet.
    unwritten: Vec<TsScore>,
}

impl Frame {
    pub fn sitter(&self, chair: u16) -> Option<TsUser> {
        let seat = self.seats[usize::from(chair)];
        (seat.state != TS_SEAT_EMPTY).then(|| player(seat.user_id, chair))
    }

    pub fn sitters(&self) -> Vec<TsUser> {
        (0..TS_MAX_CHAIRS).filter_map(|chair| self.sitter(chair)).collect()
    }

    pub fn logs(&self, level: u32) -> Vec<String> {
        let line = |heard: &Heard| match heard {
            Heard::Log(at, line) if *at == level => Some(line.clone()),
            _ => None,
        };
        self.heard.iter().filter_map(line).collect()
    }

    /// The payloads of all that one person was sent.
    pub fn sent_to(&self, user: TsUser) -> Vec<Vec<u8>> {
        let payload = |heard: &Heard| match heard {
            Heard::Message { user_id, data, .. } | Heard::Scene { user_id, data, .. } => {
                (*user_id == user.user_id).then(|| data.clone())
            }
            _ => None,
        };
        self.heard.iter().filter_map(payload).collect()
    }

    pub(super) fn send(&mut self, user_id: u32, sub: u16, data: &[u8]) {
        self.heard.push(Heard::Message { user_id, sub, data: data.to_vec() });
        if let Some(client) = self.clients.get(&user_id) {
            client.on_message(sub, data).ok();
        }
    }

    pub(super) fn send_scene(&mut self, room: &Room, user: TsUser, game_status: u8, data: &[u8]) {
        let user_id = user.user_id;
        self.heard.push(Heard::Scene { user_id, game_status, data: data.to_vec() });
        if self.own_clients.is_some() {
            return;
        }
        let client = room.client(user);
        client.on_scene(game_status, data).ok();
        let after = client.view();
        if let Some(old) = self.clients.insert(user_id, client) {
            let mut before = old.view();
            before["table"]["turn_left_ms"] = after["table"]["turn_left_ms"].clone();
            if before != after {
                self.surprises.push((user, before, after));
            }
        }
    }

    pub(super) fn settle(&mut self, whole: Settled) {
        assert_eq!(self.unwritten, [], "a settlement overtook scores");
        let is_of_round = |it: &&Settled| it.round_id == whole.round_id;
        let earlier: Vec<_> = self.settlements.iter().filter(is_of_round).collect();
        assert_eq!(whole.sequence as usize, earlier.len());
        assert!(earlier.iter().all(|it| it.flags & TS_SETTLEMENT_FINAL == 0));
        let lines = earlier.iter().flat_map(|it| &it.scores).chain(&whole.scores);
        let mut chairs: Vec<_> = lines.map(|line| line.chair).collect();
        chairs.sort_unstable();
        assert!(chairs.windows(2).all(|pair| pair[0] != pair[1]), "a seat is written twice");
        let sum = |field: fn(&TsScore) -> i64| whole.scores.iter().map(field).sum::<i64>();
        assert_eq!(sum(|line| line.revenue), whole.revenue);
        if whole.flags & TS_SETTLEMENT_NOT_ZERO_SUM == 0 {
            assert_eq!(sum(|line| line.score) + whole.revenue + whole.house, 0, "{whole:?}");
        }
        self.unwritten = whole.scores.clone();
        self.heard.push(Heard::Settlement(whole.clone()));
        self.settlements.push(whole);
    }

    pub(super) fn write_score(&mut self, line: TsScore) {
        assert_eq!(self.unwritten.remove(0), line);
        let owner = player(line.user_id, line.chair);
        assert_eq!(self.sitter(line.chair), Some(owner), "a score came after its person had gone");
        self.seats[usize::from(line.chair)].score += line.score;
        self.heard.push(Heard::Score(line));
    }

    pub(super) fn conclude(&mut self) {
        assert_eq!(self.unwritten, [], "the round concluded before its scores");
        self.concluded += 1;
        self.heard.push(Heard::Conclude);
    }
}
