//! What a room logs about a robot that does not move.

use crate::call;
use crate::common::{Client, Heard, OPTIONS, Room, Table, library, regular};
use std::sync::Arc;
use tablesink::ffi::*;

/// A round of 五子棋 that has just begun, and a client of the player who opens it.
struct Opening {
    table: Box<Table>,
    robot: Client,
    user: TsUser,
}

impl Opening {
    fn new() -> Self {
        let rules = r#"{"game": "gomoku", "wire": "native"}"#;
        let table = Table::unhosted(&Arc::new(Room::open(library(), rules, &OPTIONS).unwrap()));
        table.frame().own_clients = Some(TS_CLIENT_OBJECT);
        table.init(&table.host()).ok();
        (0..2).for_each(|chair| table.join(regular(chair), 1000));
        table.start().ok();
        Self { robot: table.room.client(regular(0)), table, user: regular(0) }
    }

    fn catch_up(&self) {
        for heard in &self.table.frame().heard {
            if let Heard::Message { user_id, sub, data } = heard
                && *user_id == self.user.user_id
            {
                self.robot.on_message(*sub, data).ok();
            }
        }
    }

    fn plan(&self) -> u32 {
        let size = size_of::<TsRobotPlan>() as u32;
        let mut plan = TsRobotPlan { size, step: 0, delay_seconds: 0 };
        call!(self.robot.api, PlanRobot(self.robot.handle, &mut plan)).ok();
        plan.step
    }

    /// The warnings of three rounds in which nobody moves any more.
    fn warnings(&self) -> Vec<String> {
        for _ in 0..3 {
            while self.table.fire().is_some() {}
            self.table.start().ok();
        }
        self.table.frame().logs(TS_LOG_WARNING)
    }

    fn logs_once(&self, cause: &str) {
        let (lines, who) = (self.warnings(), format!("robot {} in chair 0", self.user.user_id));
        assert!(matches!(&lines[..], [it] if it.contains(&who) && it.contains(cause)), "{lines:?}");
    }
}

#[test]
fn a_robot_that_cannot_read_its_wire_is_logged_once() {
    let opening = Opening::new();
    for _ in 0..2 {
        opening.robot.on_message(900, &[1]).among(&[TS_ERR_MALFORMED]);
        opening.plan();
    }
    opening.logs_once("cannot read message 900: ");
}

#[test]
fn a_robot_that_never_hears_of_its_turn_is_logged_once() {
    let opening = Opening::new();
    assert_ne!(opening.plan(), TS_ROBOT_MOVE);
    opening.logs_once("no message that it read told it of its turn");
}

#[test]
fn a_robot_whose_move_is_never_sent_is_logged_once() {
    let opening = Opening::new();
    opening.catch_up();
    assert_eq!(opening.plan(), TS_ROBOT_MOVE);
    opening.logs_once("the frame sent no move in time");
}

#[test]
fn a_robot_whose_move_its_table_cannot_read_is_logged_once() {
    let opening = Opening::new();
    opening.catch_up();
    let made = opening.robot.bot_move().unwrap();
    opening.table.message(opening.user, made.sub, &[0; 99]).among(&[TS_ERR_MALFORMED]);
    opening.logs_once("wrote a move that its table cannot read");
}

#[test]
fn a_person_who_takes_a_hint_and_lets_the_time_run_out_is_not_logged() {
    let opening = Opening::new();
    opening.catch_up();
    opening.robot.bot_move().unwrap();
    assert_eq!(opening.warnings(), [""; 0]);
}
