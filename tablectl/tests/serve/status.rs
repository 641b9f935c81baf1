//! The port for a monitor.

use crate::bad_input::rig::*;
use serde_json::{Value, json};
use std::time::Duration;

#[test]
fn only_the_status_port_has_the_counts() {
    let mut rig = Rig::start("--status-port 0");
    let monitor = rig.next_address();
    let (_, mut players) = rig.table(json!({"game": "blackjack", "chairs": 1}), 1);
    start_round(&mut players);
    finish_round(&mut players);
    assert_eq!([rig.get("/status", None).0, rig.get("/metrics", None).0], [404; 2]);

    rig.address = monitor;
    let read = || serde_json::from_str::<Value>(&rig.get("/status", None).1).unwrap();
    let polls = (0..900).map(|_| (read(), std::thread::sleep(Duration::from_millis(100))).0);
    let status = { polls }.find(|it| it["total"]["rounds"]["finished"] == 1).unwrap();
    assert_eq!(status["state"], "idle");
    assert!(rig.get("/metrics", None).1.contains("ending=\"finished\"} 1\n"));
    assert_eq!(
        [rig.get("/", None).0, rig.raw_get("/status", &["Host: other.example"]).0],
        [404, 403]
    );
}
