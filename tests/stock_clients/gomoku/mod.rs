//! The classic 五子棋 client: 2,000 games for rating points.

mod bad_input;
mod client;
mod game;
mod person;
mod referee;
mod wire;

use crate::common::{OPTIONS, Room, library};
use crate::driver::Driver;

#[test]
fn classic_clients_agree_with_a_score_room() {
    let room = Room::open(library(), r#"{"game": "gomoku", "wire": "classic"}"#, &OPTIONS).unwrap();
    Driver::new(room, referee::Books::default(), 5).play(2_000);
}
