//! A round on one line.

use super::round::Round;
use super::story::{ending, printable};
use crate::play::language::{Language, tr};
use crate::rounds::{Brief, Found, Zone};
use anyhow::Result;
use serde_json::{Value, json};
use std::fmt::Write;

pub struct Listing {
    pub zone: Zone,
    pub language: Language,
    pub names_files: bool,
}

impl Listing {
    /// Where, which, when, and each user's score.
    pub fn line(&self, found: &Found<'_>) -> String {
        let (Found { round, line, file, .. }, language) = (found, self.language);
        let (id, time, game) = (round.id, self.zone.show(round.time), printable(&round.game));
        let mut text = format!(
            "{line:>6}  {id}  {time}  {game}  {} ",
            ending(round.ending.as_deref(), language)
        );
        for seat in &round.seats {
            let score = if seat.is_settled { seat.score.signed() } else { "?".into() };
            _ = write!(text, " {}:{score}", seat.user);
        }
        if let Some(place) = place(round.room, round.table, language) {
            _ = write!(text, "  {place}");
        }
        if self.names_files {
            _ = write!(text, "  {file}");
        }
        text
    }
}

pub(super) fn place(room: Option<u32>, table: Option<u32>, language: Language) -> Option<String> {
    let room = room?;
    Some(match table {
        Some(table) => tr!(language, "房间 {room} 桌子 {table}", "room {room} table {table}"),
        None => tr!(language, "房间 {room}", "room {room}"),
    })
}

pub fn to_json(found: &Found<'_>) -> Result<Value> {
    if found.record.is_some() {
        return Ok(Round::new(found)?.summary());
    }
    let Brief { game, time, id, room, table, house, seats, .. } = found.round;
    let seats = seats.iter().map(|it| {
        json!({"chair": it.chair, "user": it.user, "robot": it.is_robot, "score": it.score, "revenue": it.revenue})
    });
    Ok(json!({
        "game": game, "time": time, "round": id, "room": room, "table_id": table, "house": house,
        "seats": seats.collect::<Vec<_>>(), "file": found.file, "line": found.line,
    }))
}
