mod bytes;
mod pace;
mod robots;
mod settings;

use super::Table;
use crate::codec::User;
use crate::suite::Received;

const CLASSIC: &str = r#"{"wire": "classic"}"#;
const RONGYAO: &str = r#"{"wire": "rongyao"}"#;

/// The messages that a person was sent, without scenes and text.
fn messages(table: &Table, user: User) -> Vec<(u16, Vec<u8>)> {
    let as_message = |received: &Received| match received {
        Received::Message(sub, data) => Some((*sub, data.clone())),
        _ => None,
    };
    table.received(user).iter().filter_map(as_message).collect()
}

fn last_message(table: &Table, chair: usize) -> (u16, Vec<u8>) {
    messages(table, table.player(chair)).pop().unwrap()
}

fn new_scene(table: &mut Table, chair: usize) -> (u8, Vec<u8>) {
    let user = table.player(chair);
    table.ask_for_scene(user, false);
    match table.received(user).last() {
        Some(Received::Scene(status, data)) => (*status, data.clone()),
        other => panic!("{other:?} is not a scene"),
    }
}
