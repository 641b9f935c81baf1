//! What each person at a table is sent after a step. The game's part comes from their own client
//! alone, which knows only what the module sent that chair.

use super::Person;
use super::books::{balance_of, person_in};
use super::desk::Desk;
use super::host::Outlook;
use crate::serve::mail::{Kind, Letter};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

pub fn post(id: &str, desk: &mut Desk, people: &HashMap<u32, Person>, post: &mut Vec<Letter>) {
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

    let has_round = desk.setup.playing || desk.setup.result.is_some();
    let mut written: HashMap<Option<usize>, Option<(u64, String)>> = HashMap::new();
    for (connection, person) in desk.viewers.clone() {
        let chair = desk.chair_of(person);
        let own = desk.chairs_of(person);
        let host = desk.sink.host();
        let turn = |chair: usize| host.outlooks[chair].turn.filter(|_| own.contains(&chair));
        let turns = || (0..seats.len()).map(turn).collect();
        let outlook = &host.outlooks[chair.unwrap_or(seats.len())];
        let written = written
            .entry(chair)
            .or_insert_with(|| state(&common, chair, turns(), outlook, has_round, host.clock_ms));
        let Some((digest, text)) = written else { continue };
        // A state with no news would show that some seat had made a hidden move, such as a pass.
        if desk.told.insert(connection, *digest) != Some(*digest) || !outlook.events.is_empty() {
            let kind = if outlook.events.is_empty() { Kind::Outline } else { Kind::News };
            post.push(Letter { to: connection, kind, text: text.clone() });
        }
    }
    desk.sink.host().outlooks.iter_mut().for_each(|outlook| outlook.events.clear());
}

/// A digest of what it shows, beside its clock and events, and the state.
fn state(
    common: &str,
    chair: Option<usize>,
    turns: Value,
    outlook: &Outlook,
    has_round: bool,
    now_ms: u64,
) -> Option<(u64, String)> {
    let (mut scene, moves) = (outlook.client.view().ok()?, outlook.client.legal_moves().ok()?);
    let left_ms = scene["table"].as_object_mut()?.remove("turn_left_ms")?.as_u64()?;
    let left_ms = left_ms.saturating_sub(now_ms.saturating_sub(outlook.timed_at_ms));
    let (chair, moves, events) = (json!(chair), Value::from(moves), outlook.events.join(","));
    let (table, round) =
        (scene["table"].to_string(), if has_round { &scene["round"] } else { &Value::Null });
    let table = table.strip_suffix('}')?;
    let mut text = format!(
        r#"{{"t":"state","state":{{{common},"chair":{chair},"turns":{turns},"round":{round},"moves":{moves},"table":{table}"#
    );
    let mut digest = DefaultHasher::new();
    digest.write(text.as_bytes());
    text += &format!(r#","turn_left_ms":{left_ms}}},"events":[{events}]}}}}"#);
    Some((digest.finish(), text))
}
