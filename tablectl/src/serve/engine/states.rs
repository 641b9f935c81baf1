//! What each person at a table is sent after a step. The game's part comes from their own client
//! alone, which knows only what the module sent that chair.

use super::Person;
use super::books::{balance_of, person_in};
use super::desk::Desk;
use super::host::Outlook;
use serde_json::{Value, json};
use std::collections::HashMap;

pub fn post(
    id: &str,
    desk: &mut Desk,
    people: &HashMap<u32, Person>,
    post: &mut Vec<(u64, String)>,
) {
    let seat = |chair: usize| {
        let sitter = desk.sitter(chair)?;
        Some(json!({
            "user": sitter.user,
            "name": person_in(people, sitter).map_or("", |person| &person.name),
            "balance": balance_of(people, sitter),
            "bot": sitter.bot,
            "ready": sitter.ready,
            "online": desk.away_since[chair].is_none(),
        }))
    };
    let seats: Vec<Option<Value>> = (0..desk.setup.sitters.len()).map(seat).collect();
    let mut watchers: Vec<u32> = desk
        .viewers
        .iter()
        .map(|it| it.1)
        .filter(|&it| desk.people().all(|seated| seated != it))
        .collect();
    watchers.sort_unstable();
    watchers.dedup();
    let spectators: Vec<&str> =
        watchers.iter().filter_map(|it| Some(people.get(it)?.name.as_str())).collect();
    let common = format!(
        r#""id":{},"seats":{},"spectators":{},"result":{}"#,
        json!(id),
        json!(seats),
        json!(spectators),
        json!(desk.setup.result)
    );

    let mut written: HashMap<Option<usize>, Option<String>> = HashMap::new();
    for (connection, person) in desk.viewers.clone() {
        let chair = desk.chair_of(person);
        let host = desk.sink.host();
        let outlook = &host.outlooks[chair.unwrap_or(seats.len())];
        let text =
            written.entry(chair).or_insert_with(|| state(&common, chair, outlook, host.clock_ms));
        post.extend(text.clone().map(|text| (connection, text)));
    }
    desk.sink.host().outlooks.iter_mut().for_each(|outlook| outlook.events.clear());
}

fn state(common: &str, chair: Option<usize>, outlook: &Outlook, now_ms: u64) -> Option<String> {
    let (mut scene, moves) = (outlook.client.view().ok()?, outlook.client.legal_moves().ok()?);
    let left_ms = &mut scene["table"]["turn_left_ms"];
    *left_ms = left_ms.as_u64()?.saturating_sub(now_ms.saturating_sub(outlook.timed_at_ms)).into();
    let (chair, moves, events) = (json!(chair), Value::from(moves), outlook.events.join(","));
    let (table, round) = (&scene["table"], &scene["round"]);
    Some(format!(
        r#"{{"t":"state","state":{{{common},"chair":{chair},"table":{table},"round":{round},"moves":{moves},"events":[{events}]}}}}"#
    ))
}
