//! `tablectl status`.

use crate::{Ran, feed, tablectl};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use tablesink::status::{Counts, Report, unix_time};

fn write_room(folder: &Path, id: u32, changes: Value) {
    let mut report =
        json!(Report { room: id, game: "doudizhu".into(), ..Report::of_counts(Counts::default()) });
    report.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    fs::write(folder.join(format!("斗地主.{id}.status.json")), report.to_string()).unwrap();
}

fn status(folder: &Path, options: &str) -> Ran {
    feed(tablectl(&format!("status {options}")).arg(folder), "")
}

#[test]
fn an_empty_room_and_resting_robots_are_well() {
    let folder = tempfile::tempdir().unwrap();
    status(folder.path(), "").fails(1, "no room has run in");
    write_room(folder.path(), 1, json!({}));
    let busy = json!({"tables_playing": 3, "scale": 100, "robots_resting": true, "robots_today": -1250, "today": {"revenue": 5}});
    write_room(folder.path(), 2, busy);
    let shown = status(folder.path(), "").ok();
    for part in [
        "idle",
        "playing",
        " 0.05 ",
        " -12.5 ",
        "斗地主.2: the robots have reached robot_loss_limit",
    ] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    assert!(status(folder.path(), "--lang zh").ok().contains("空闲"));
}

#[test]
fn each_room_that_is_not_well_fails_the_command_and_hides_no_other() {
    for (changes, state) in [
        (json!({"time": unix_time() - 31}), "stale"),
        (json!({"time": unix_time() + 3600}), "stale"),
        (json!({"closed": true}), "closed"),
        (json!({"problems": ["records"]}), "failing"),
        (json!({"problems": ["of_a_later_version"]}), "failing"),
        (json!({"time": "noon"}), "unreadable"),
        (json!({"scale": 0}), "unreadable"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write_room(folder.path(), 1, changes);
        write_room(folder.path(), 2, json!({}));
        let ran = status(folder.path(), "--json");
        let rooms: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!([&rooms[0]["state"], &rooms[1]["state"]], [state, "idle"]);
        assert!(ran.status == 1 && ran.err.contains("1 of 2 rooms"), "{ran:?}");
        assert!(status(folder.path(), "").out.contains("\n斗地主.1: "));
    }
}
