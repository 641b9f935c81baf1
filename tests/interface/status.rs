//! What a room counts, its status files, and the limit on its robots' loss.

use crate::common::*;
use crate::files::{Files, folder_with, win};
use crate::{call, dealt, relay, taizhou};
use serde_json::{Value, json};
use std::fs;
use std::sync::Arc;
use tablesink::ffi::*;

const LIMITED: &str = r#"{"game": "taizhou", "robot_loss_limit": 500}"#;
const ROBOTS_FILE: &str = "Land.ledger/Land.7.robots.txt";

fn functions(room: &Room) -> &'static TsStatusExtension {
    extension(room.api, c"tablesink.status/1")
}

fn status(room: &Room) -> Value {
    let text = written(|to, capacity, needed| {
        call!(functions(room), DescribeStatus(room.handle, to, capacity, needed))
    });
    serde_json::from_str(&text.unwrap()).unwrap()
}

/// Gives the line for the log.
fn write(files: &Files, room: &Room, flags: u32) -> String {
    let mut note = TsLogLine { size: size::<TsLogLine>(), level: 0, text: [0; 1016] };
    call!(functions(room), WriteStatus(files.0, room.handle, flags, &mut note)).ok();
    text(&note.text)
}

fn add(room: &Room, counts: &str) -> Answer {
    call!(functions(room), AddCounts(room.handle, counts.as_ptr().cast(), counts.len() as u32))
}

fn pass_counts(from: &Room, to: &Room) {
    let taken = written(|to, capacity, needed| {
        call!(functions(from), TakeCounts(from.handle, to, capacity, needed))
    });
    add(to, &taken.unwrap()).ok();
}

fn rests(room: &Room) -> bool {
    let robot = room.client(regular(0));
    let mut plan = TsRobotPlan { size: size::<TsRobotPlan>(), step: 0, delay_seconds: 0 };
    call!(robot.api, PlanRobot(robot.handle, &mut plan)).ok();
    assert!(matches!(plan.step, TS_ROBOT_READY | TS_ROBOT_REST) && plan.delay_seconds > 0);
    assert_eq!(status(room)["robots_resting"], plan.step == TS_ROBOT_REST);
    plan.step == TS_ROBOT_REST
}

fn deal(table: &Table) {
    table.seed(1).ok();
    table.start().ok();
}

fn robot_wins(amount: i64) -> Settled {
    let mut settled = win(amount);
    settled.scores[0].is_robot = 1;
    settled
}

#[test]
fn the_counts_agree_with_what_the_frame_saw() {
    let folder = folder_with("counts", r#"{"game": "taizhou", "play_out_leaves": false}"#);
    let table = Table::seated(&Files::of(&folder).open().unwrap(), &[10_000; 3]);
    table.frame().cell_score = 100;
    table.frame().seats[1].is_robot = 1;
    deal(&table);
    assert_eq!(status(&table.room)["tables_playing"], 1);
    table.message(regular(0), 77, &[]).among(&[TS_ERR_MALFORMED]);
    table.finish();
    for _ in 0..2 {
        table.request(regular(0), r#"{"type": "set_autoplay", "on": true}"#).among(&[TS_REFUSED]);
    }
    deal(&table);
    let late = table.view(regular(0))["table"]["awaited"].as_array().unwrap().len();
    table.fire().unwrap().ok();
    table.dismiss().ok();
    deal(&table);
    (0..2).for_each(|chair| table.leave(regular(chair)));

    let (status, frame) = (status(&table.room), table.frame());
    let scores = || frame.settlements.iter().flat_map(|it| &it.scores);
    let revenue: i64 = scores().map(|it| it.revenue).sum();
    let robots: i64 = scores().filter(|it| it.chair == 1).map(|it| it.score).sum();
    assert!(revenue > 0 && robots != 0);
    let expected = json!({
        "rounds": {"finished": 1, "left": 1, "dismissed": 1, "voided": 0}, "timeouts": late,
        "refusals": {"malformed": 1, "no_round": 2}, "faults": 0, "lost_records": 0,
        "lost_settlements": 0, "refused_swaps": 0, "revenue": revenue, "robots": robots,
        "house": frame.settlements.iter().map(|it| it.house).sum::<i64>(),
        "longest_call_us": status["total"]["longest_call_us"],
    });
    assert_eq!([&status["total"], &status["today"]], [&expected; 2]);
    assert_eq!([&status["tables_playing"], &status["robots_today"]], [0, robots]);
    assert!(
        status["last_round"].as_u64() >= status["opened"].as_u64()
            && status["problems"] == json!([])
    );
}

#[test]
fn a_restored_round_is_in_play_until_its_table_is_released() {
    let old = dealt("json", json!({}));
    let table = old.resumed_in(&taizhou("json", json!({})), &old.save());
    assert_eq!(status(&table.room)["tables_playing"], 1);
    table.release();
    assert_eq!(status(&table.room)["tables_playing"], 0);
}

#[test]
fn a_count_that_is_full_voids_no_round() {
    let table = dealt("json", json!({}));
    add(&table.room, &json!({"total": {"timeouts": u64::MAX}}).to_string()).ok();
    table.fire().unwrap().ok();
    assert_eq!(status(&table.room)["total"]["timeouts"], u64::MAX);
}

#[test]
fn a_fault_is_a_problem() {
    let table = Table::seated(&relay::room(json!({"flaw": "deal"}), &OPTIONS), &[500; 3]);
    table.frame().cell_score = relay::CURSED;
    table.start().among(&[TS_ERR_FAULT]);
    let status = status(&table.room);
    assert_eq!([&status["total"]["faults"], &status["total"]["rounds"]["voided"]], [1, 1]);
    assert_eq!((&status["problems"], &status["tables_playing"]), (&json!(["faults"]), &json!(0)));
}

#[test]
fn a_slow_callback_at_a_rounds_end_is_the_longest_call() {
    let table = dealt("json", json!({}));
    table.once_in("ConcludeGame", |_| std::thread::sleep(std::time::Duration::from_millis(30)));
    table.finish();
    assert!(status(&table.room)["total"]["longest_call_us"].as_u64().unwrap() >= 30_000);
}

#[test]
fn counts_pass_to_a_successor_once_while_the_old_round_goes_on() {
    let (table, next) = (dealt("json", json!({})), taizhou("json", json!({})));
    call!(functions(&next), TakeCounts(table.room.handle, std::ptr::null_mut(), 0, &mut 0))
        .among(&[TS_ERR_BUFFER]);
    pass_counts(&table.room, &next);
    assert_eq!(status(&next)["tables_playing"], 1);
    table.finish();
    (0..2).for_each(|_| pass_counts(&table.room, &next));
    add(&next, "[1, 2").is(TS_ERR_ARGUMENT, "no room's counts");
    add(&next, r#"{"total": {"timeouts": 4, "of_a_later_version": 1}}"#).ok();
    let status = status(&next);
    let found = [
        &status["tables_playing"],
        &status["total"]["rounds"]["finished"],
        &status["total"]["timeouts"],
    ];
    assert_eq!(found, [0, 1, 4]);
}

#[test]
fn the_files_follow_the_room_and_a_new_day_is_logged() {
    let folder = folder_with("status", r#"{"game": "taizhou"}"#);
    fs::write(folder.join("Land.records.txt"), "missing").unwrap();
    let files = Files::of(&folder);
    let room = files.open().unwrap();
    let read = |ending| fs::read_to_string(folder.join(format!("Land.7.{ending}"))).unwrap();
    let stored = || serde_json::from_str::<Value>(&read("status.json")).unwrap();
    assert_eq!((write(&files, &room, 0), &stored()["problems"]), (String::new(), &json!([])));
    assert!(read("frame.json").contains(r#""revenue_per_mille":50"#));

    files.record();
    add(
        &room,
        r#"{"day": 20200229, "today": {"revenue": 12}, "total": {"refusals": {"a\"b": 3}}}"#,
    )
    .ok();
    // Rooms of the same files count together.
    let room = files.open().unwrap();
    assert!(
        write(&files, &room, TS_STATUS_SWAP_REFUSED)
            .starts_with("day 2020-02-29: rounds 0 (left 0, dismissed 0, void 0), revenue 12,")
    );
    assert_eq!(stored()["problems"], json!(["records", "swap_refused"]));
    assert_eq!([&stored()["total"]["lost_records"], &stored()["today"]["revenue"]], [1, 0]);
    let labels = r#"module="Land",room="7",game="taizhou""#;
    for line in [
        format!("tablesink_failing{{{labels}}} 1"),
        format!(r#"tablesink_refusals_total{{{labels},code="a\"b"}} 3"#),
    ] {
        assert!(read("status.prom").lines().any(|it| it == line), "{line}");
    }

    fs::create_dir(folder.join("missing")).unwrap();
    files.record();
    assert!(write(&files, &room, TS_STATUS_CLOSED).starts_with("closed: rounds 0"));
    assert_eq!((&stored()["problems"], &stored()["closed"]), (&json!([]), &json!(true)));
}

#[test]
fn a_status_that_cannot_be_written_is_logged_once_and_leaves_nothing_behind() {
    let folder = folder_with("status in the way", r#"{"game": "taizhou"}"#);
    fs::create_dir_all(folder.join("Land.7.status.json/inside")).unwrap();
    let files = Files::of(&folder);
    let room = files.open().unwrap();
    let notes: String = (0..6).map(|_| write(&files, &room, 0)).collect();
    assert_eq!(notes.matches("the status cannot be written").count(), 1);
    assert!(
        folder.join("Land.7.status.prom").exists()
            && !folder.join("Land.7.status.json.tmp").exists()
    );
    fs::remove_dir_all(folder.join("Land.7.status.json")).unwrap();
    assert_eq!(write(&files, &room, 0), "the status is written again");
}

#[test]
fn the_robots_limit_holds_through_a_restart_and_only_for_its_day() {
    let folder = folder_with("robots", LIMITED);
    let restart = || Files::of(&folder).open();
    let (files, replaced) = (Files::of(&folder), Files::of(&folder));
    let room = files.open().unwrap();
    files.store(&room, &win(-9000));
    files.store(&room, &robot_wins(-499));
    assert!(!rests(&restart().unwrap()));
    replaced.store(&room, &robot_wins(-1));
    files.look();
    assert!(rests(&room) && rests(&restart().unwrap()));

    let today = fs::read_to_string(folder.join(ROBOTS_FILE)).unwrap();
    fs::write(folder.join(ROBOTS_FILE), format!("\u{FEFF}{}\r\n", today.replacen('-', "/", 2)))
        .unwrap();
    assert!(rests(&restart().unwrap()));
    fs::write(folder.join(ROBOTS_FILE), "2020-02-29 -9000").unwrap();
    assert!(!rests(&restart().unwrap()));
    fs::write(folder.join(ROBOTS_FILE), "-9000").unwrap();
    restart().err().unwrap().is(TS_ERR_FILE, "\"robot_loss_limit\" cannot be kept");
}

#[test]
fn a_host_with_its_own_books_keeps_the_robots_limit_through_a_swap() {
    let open = || Arc::new(Room::open(library(), LIMITED, &OPTIONS).unwrap());
    let (room, next) = (open(), open());
    call!(functions(&room), SetRobotsToday(room.handle, -499)).ok();
    assert!(!rests(&room));
    let table = Table::seated(&room, &[10_000; 3]);
    table.frame().seats[1].is_robot = 1;
    table.start().ok();
    table.leave(regular(1));
    next.follow(&room.description()).ok();
    assert!(rests(&room) && rests(&next) && !rests(&open()));
}
