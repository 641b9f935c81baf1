//! A host that re-enters, repeats itself and uses two threads.
//!
//! The frame checks that each seat is written once, while its person still sits there, and that
//! each client accepts each message. Scenes then show that none was lost or out of order.

use crate::common::*;
use crate::{WIRES, dealt, relay, taizhou};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use tablesink::ffi::*;

const KINDS_OF_CALL: u32 = 16;
const CALLBACKS: usize = 18;

struct Meddler {
    rng: Mutex<ChaCha8Rng>,
    /// Held while a chair's person comes, goes or says hello: a frame does those one at a time.
    chairs: [Mutex<()>; 4],
    next_id: AtomicU32,
    /// How many more nested calls the next outer call may bring.
    budget: AtomicU32,
    tried: Mutex<BTreeSet<(&'static str, u32)>>,
}

impl Meddler {
    fn table(wire: &str, seed: u64) -> (Arc<Self>, Box<Table>) {
        let table = Table::seated_with(&taizhou(wire, json!({})), &[1000; 4], |_| {});
        table.frame().revenue = 1;
        (0..4).for_each(|chair| table.join(spectator(200 + u32::from(chair), chair), 0));
        let meddler = Arc::new(Self {
            rng: Mutex::new(ChaCha8Rng::seed_from_u64(seed)),
            chairs: Default::default(),
            next_id: AtomicU32::new(1000),
            budget: AtomicU32::new(0),
            tried: Mutex::default(),
        });
        let hooked = Arc::clone(&meddler);
        table.hook(move |table, callback| {
            let is_common = matches!(callback, "SendTableData" | "GetClockMs" | "SendUserData");
            let spend = || hooked.budget.fetch_update(SeqCst, SeqCst, |it| it.checked_sub(1));
            if hooked.below(if is_common { 24 } else { 4 }) == 0 && spend().is_ok() {
                let kind = hooked.below(KINDS_OF_CALL);
                hooked.tried.lock().unwrap().insert((callback, kind));
                hooked.call(table, kind);
            }
        });
        (meddler, table)
    }

    fn below(&self, count: u32) -> u32 {
        self.rng.lock().unwrap().random_range(0..count)
    }

    fn run(&self, table: &Table, calls: u32) {
        for _ in 0..calls {
            self.budget.store(6, SeqCst);
            // Most outer calls are moves, so that rounds reach their end.
            self.call(table, self.below(3 * KINDS_OF_CALL));
        }
    }

    fn call(&self, table: &Table, kind: u32) {
        const DONE: &[i32] = &[TS_OK, TS_IGNORED];
        let chair = self.below(4) as u16;
        let _turn = match kind {
            0..=4 => match self.chairs[usize::from(chair)].try_lock() {
                Ok(turn) => Some(turn),
                Err(_) => return,
            },
            _ => None,
        };
        let watcher = spectator(200 + u32::from(chair), chair);
        let Some(user) = table.frame().sitter(chair) else {
            if kind <= 4 {
                table.join(player(self.next_id.fetch_add(1, SeqCst), chair), 1000);
            }
            return;
        };
        match kind {
            0 => {
                // A frame does not count someone who is leaving among a new round's players.
                table.frame().seats[usize::from(chair)].state = TS_SEAT_WAITING;
                table.leave(user);
            }
            1 => table.scene(user, true).ok(),
            2 => table.sit_down(user).ok(),
            3 => table.off_line(user).ok(),
            4 => table.reconnect(user).ok(),
            5 => table.scene(watcher, self.below(2) == 0).ok(),
            6 => table.frame_message(user, 1, &[self.below(2) as u8]).is(TS_IGNORED, ""),
            7 => table.start().among(&[TS_OK, TS_IGNORED, TS_ERR_STATE]),
            8 => table.reset().among(DONE),
            9 => table.dismiss().among(DONE),
            10 => table.fire().into_iter().for_each(|answer| answer.among(DONE)),
            11 => {
                // The live timer early, or one that was replaced or killed.
                let back = self.below(3) as usize;
                let timer = table.frame().timers.iter().nth_back(back).copied();
                timer.inspect(|timer| table.timer(timer.id, timer.param).among(DONE));
            }
            12 => _ = table.is_playing(chair),
            13 => {
                let request = json!({"type": "set_autoplay", "on": self.below(2) == 0});
                table.request(user, &request.to_string()).among(&[TS_OK, TS_REFUSED]);
            }
            14 => table.seed(self.below(256) as u8).ok(),
            _ => match &table.legal_moves(user)[..] {
                [] if kind.is_multiple_of(4) => self.call(table, 7),
                [] => {}
                moves => {
                    let made = &moves[self.below(moves.len() as u32) as usize];
                    table.play(user, made).among(&[TS_OK, TS_REFUSED]);
                }
            },
        }
    }
}

/// Lets timers alone end the round, and checks the books and every client.
fn wind_up(table: &Table) {
    table.unhook();
    table.wait(200_000);
    assert!((0..4).all(|chair| !table.is_playing(chair)), "the table stalled");
    let people = table.frame().sitters();
    people.into_iter().for_each(|user| table.scene(user, false).ok());
    let frame = table.frame();
    for (user, before, after) in &frame.surprises {
        let leave_changed = user.lookon == 1 && before["round"]["seat"] != after["round"]["seat"];
        assert!(leave_changed && before["table"] == after["table"], "{user:?}\n{before}\n{after}");
    }
    let failed_starts = frame.logs(TS_LOG_ERROR);
    assert!(failed_starts.iter().all(|line| line.contains("no round was started")));
    let rounds = frame.settlements.iter().filter(|it| it.flags & TS_SETTLEMENT_FINAL != 0).count();
    assert_eq!(frame.concluded, rounds + failed_starts.len());
    let started = frame.heard.iter().filter(|&it| *it == Heard::GameStatus(TS_GAME_PLAYING));
    assert_eq!(started.count(), rounds);
    assert!(rounds > 10, "only {rounds} rounds");
}

#[test]
fn every_callback_may_make_every_call() {
    let (mut tried, pairs) = (BTreeSet::new(), CALLBACKS * KINDS_OF_CALL as usize);
    // Some deals are the system's, so the rarest pair may need more than eight runs.
    for seed in 0..100 {
        let (meddler, table) = Meddler::table(WIRES[usize::from(seed == 0)], seed);
        meddler.run(&table, 2000);
        wind_up(&table);
        tried.append(&mut meddler.tried.lock().unwrap());
        if seed >= 7 && tried.len() == pairs {
            break;
        }
    }
    assert_eq!(tried.len(), pairs);
}

#[test]
fn two_threads_may_share_a_table() {
    let (meddler, table) = Meddler::table("native", 1);
    std::thread::scope(|scope| {
        scope.spawn(|| meddler.run(&table, 4000));
        meddler.run(&table, 4000);
    });
    wind_up(&table);
}

#[test]
fn a_leaver_on_a_second_thread_waits_for_the_first_and_for_their_score() {
    let table = dealt("native", json!({}));
    let (inside, is_inside) = mpsc::channel();
    table.once_in("SendTableData", move |table| {
        let heard = table.frame().heard.len();
        inside.send(()).unwrap();
        std::thread::sleep(Duration::from_millis(30));
        assert_eq!(table.frame().heard.len(), heard, "the second thread did not wait");
    });
    std::thread::scope(|scope| {
        scope.spawn(|| table.advance().ok());
        is_inside.recv().unwrap();
        table.end_for(regular(2)).ok();
        assert_eq!(table.frame().seats[2].score, 990);
    });
}

fn relay_table(players: usize) -> Box<Table> {
    let table = Table::seated_with(&relay::room(json!({}), &OPTIONS), &vec![0; players], |_| {});
    table.start().ok();
    table
}

#[test]
fn one_who_goes_while_the_last_move_is_being_told_is_written_first() {
    for callback in ["SendTableData", "CalculateRevenue", "WriteSettlement", "WriteUserScore"] {
        let table = relay_table(2);
        table.advance().ok();
        table.once_in(callback, |table| {
            assert!(table.is_playing(1), "a classic frame would free the chair unwritten");
            table.end_for(regular(1)).is(TS_IGNORED, "not in a round");
            assert_eq!(table.frame().seats[1].score, -10);
            table.leave(regular(1));
        });
        table.advance().ok();
        assert_eq!((table.last_scores(), table.frame().sitter(1)), (vec![10, -10], None));
    }
}

#[test]
fn the_next_round_may_start_inside_conclude_game_before_the_reset() {
    let table = relay_table(2);
    table.once_in("ConcludeGame", |table| {
        table.start().ok();
        table.start().is(TS_IGNORED, "already in play");
        table.reset().is(TS_IGNORED, "a round is in play");
    });
    table.finish();
    table.wait(60_000);
    table.reset().ok();
    let frame = table.frame();
    assert_eq!((frame.concluded, frame.seats[0].score), (2, 20));
}

#[test]
fn a_leaver_is_not_dealt_into_a_round_that_starts_before_they_are_gone() {
    for go in [Table::end_for, Table::stand_up] {
        let table = relay_table(3);
        (0..2).for_each(|_| table.advance().ok());
        table.once_in("ConcludeGame", |table| table.start().ok());
        go(&table, regular(2)).ok();
        assert_eq!([0, 1, 2].map(|chair| table.is_playing(chair)), [true, true, false]);
        table.leave(regular(2));
        table.finish();
        assert_eq!(table.last_scores(), [10, -10]);
    }
}

#[test]
fn asking_who_plays_from_every_callback_nests_nothing() {
    let table = relay_table(2);
    let asked = Arc::new(AtomicU32::new(0));
    let counted = Arc::clone(&asked);
    table.hook(move |table, callback| {
        counted.fetch_add((callback == "CalculateRevenue").into(), SeqCst);
        assert!(!(table.is_playing(0) && callback == "ConcludeGame"));
    });
    table.finish();
    assert_eq!(asked.load(SeqCst), 1);
}

#[test]
fn a_host_that_echoes_every_send_can_still_see_off_leavers_and_conclude() {
    let room = relay::room(json!({}), &OPTIONS);
    let table = Table::seated_with(&room, &[0; 3], |host| host.SendLookonData = None);
    (200..300).for_each(|id| table.join(spectator(id, 0), 0));
    table.start().ok();
    (0..2).for_each(|_| table.advance().ok());
    table.hook(|table, callback| match callback {
        "SendUserData" => table.reset().among(&[TS_OK, TS_ERR_LIMIT]),
        "WriteSettlement" => {
            table.reset().is(TS_ERR_LIMIT, "64 calls deep");
            table.leave(regular(2));
        }
        "ConcludeGame" => table.reset().ok(),
        _ => {}
    });
    table.advance().ok();
    assert_eq!((table.last_scores(), table.frame().sitter(2)), (vec![20, -10, -10], None));
}

#[test]
fn an_endless_echo_is_cut_off() {
    let table = relay_table(2);
    let refused = Arc::new(AtomicU32::new(0));
    let counted = Arc::clone(&refused);
    table.hook(move |table, callback| {
        if callback == "SendGameScene" && table.scene(regular(0), false).status == TS_ERR_LIMIT {
            counted.fetch_add(1, SeqCst);
        }
    });
    table.scene(regular(0), false).ok();
    assert_eq!(refused.load(SeqCst), 1);
    table.finish();
}

#[test]
fn a_release_inside_any_callback_waits_for_the_outermost_call() {
    for callback in
        ["GetClockMs", "SendTableData", "CalculateRevenue", "WriteUserScore", "ConcludeGame"]
    {
        let table = relay_table(2);
        table.advance().ok();
        table.once_in(callback, |table| {
            table.release();
            table.scene(regular(0), false).ok();
        });
        table.advance().ok();
        let frame = table.frame();
        assert_eq!((frame.concluded, frame.seats[0].score), (1, 10), "{callback}");
    }
}

#[test]
fn a_release_while_a_bot_thinks_ends_the_callbacks() {
    let table = relay_table(2);
    table.request(regular(0), r#"{"type":"set_autoplay","on":true}"#).ok();
    table.once_in("SetGameTimer", Table::release);
    table.fire().unwrap().ok();
    assert!(matches!(table.frame().heard.last(), Some(Heard::SetTimer { .. })));
}
