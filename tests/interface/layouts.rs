//! A room under a layout file: its packets, swaps, private rooms, saves and records.

use crate::call;
use crate::common::*;
use serde_json::{Value, json};
use std::sync::Arc;
use tablesink::ffi::*;

const FORK: &str = include_str!("../layouts/fork.layout.json");
const RULES: &str = r#"{"game": "doudizhu"}"#;
const SHORT_SCORES: &str =
    r#"{"wire": "rongyao", "messages": {"end": {"fields": ["short scores[3]"]}}}"#;

fn open_scaled(layout: &str, layout_scale: u32) -> Result<Arc<Room>, Answer> {
    let (layout_length, layout) = (layout.len() as u32, layout.as_ptr().cast());
    let layout_name = c"fork.json".as_ptr();
    let options = TsRoomOptions { layout, layout_name, layout_length, layout_scale, ..OPTIONS };
    Room::open(library(), RULES, &options).map(Arc::new)
}

fn open(layout: &str) -> Arc<Room> {
    open_scaled(layout, 0).unwrap()
}

fn stock() -> Arc<Room> {
    Arc::new(Room::open(library(), r#"{"game": "doudizhu", "wire": "rongyao"}"#, &OPTIONS).unwrap())
}

fn dealt(room: &Arc<Room>) -> Box<Table> {
    let table = Table::seated(room, &[100_000; 3]);
    table.seed(1).ok();
    table.start().ok();
    table
}

fn functions() -> &'static TsWireExtension {
    extension(library(), c"tablesink.wire/1")
}

fn decode(room: &Room, kind: u32, number: u32, data: &[u8]) -> Result<Value, Answer> {
    let (handle, at, length) = (room.handle, data.as_ptr(), data.len() as u32);
    let text = written(|to, capacity, needed| {
        call!(functions(), DecodePacket(handle, kind, number, at, length, to, capacity, needed))
    })?;
    let packet: Value = serde_json::from_str(&text).unwrap();
    let fields = packet["fields"].as_array().unwrap().iter();
    Ok(fields.map(|it| (it["name"].as_str().unwrap(), it["value"].clone())).collect())
}

/// The last message that anyone was sent, which must be the fork's result.
fn result(table: &Table) -> Value {
    let sent = |heard: &Heard| match heard {
        Heard::Message { sub, data, .. } => Some((*sub, data.clone())),
        _ => None,
    };
    let (sub, data) = table.frame().heard.iter().rev().find_map(sent).unwrap();
    assert_eq!(sub, 2010);
    decode(&table.room, TS_PACKET_MESSAGE, sub.into(), &data).unwrap()
}

#[test]
fn clients_play_a_round_and_its_scores_arrive_in_the_frames_unit() {
    let table = dealt(&open_scaled(FORK, 100).unwrap());
    table.finish();
    let scores: Vec<_> = table.last_scores().iter().map(|&it| it as f64 / 100.0).collect();
    assert!(!scores.contains(&0.0));
    assert_eq!(result(&table)["lGameScore"], json!(scores));
    assert_eq!(table.frame().logs(TS_LOG_WARNING), [""; 0]);
}

#[test]
fn a_packet_is_decoded_or_refused_with_its_cause() {
    let room = open(FORK);
    let decode = |kind, number, data: &[u8]| decode(&room, kind, number, data);
    assert_eq!(decode(TS_PACKET_REQUEST, 103, &[2, 0]).unwrap(), json!({"wChairID": 2}));
    decode(TS_PACKET_REQUEST, 103, &[2]).unwrap_err().is(TS_ERR_MALFORMED, "must be 2 bytes");
    decode(TS_PACKET_MESSAGE, 100, &[]).unwrap_err().is(TS_ERR_MALFORMED, "100");
    decode(TS_PACKET_SCENE, 100, &[]).unwrap_err().is(TS_ERR_MALFORMED, "game status 100");
    decode(3, 103, &[]).unwrap_err().is(TS_ERR_ARGUMENT, "no kind of packet");
    dealt(&room).message(regular(0), 103, &[]).is(TS_ERR_MALFORMED, "must be 2 bytes");
    let mistaken = FORK.replace("= first_bidder", "= first_biddr");
    open_scaled(&mistaken, 0).err().unwrap().is(TS_ERR_RULES, "in fork.json, line 8");
}

#[test]
fn a_swap_may_change_a_source_and_no_struct() {
    let room = open(FORK);
    let successor = open(&FORK.replace("cbVersion = 7", "cbVersion = 8"));
    successor.follow(&room.description()).ok();
    let table = dealt(&room);
    table.finish();
    let table = table.moved_to(&successor);
    table.start().ok();
    assert_eq!(table.frame().sent_to(regular(0)).last().unwrap()[0], 8);

    for (from, to) in [("\"sub\": 2008", "\"sub\": 2009"), ("WORD wPassUser", "BYTE wPassUser")] {
        let refusal = open(&FORK.replace(from, to)).follow(&room.description());
        refusal.is(TS_ERR_RULES, "the layout of the message \"pass\"");
    }
    stock().follow(&room.description()).is(TS_ERR_RULES, "cannot change the layout");
    room.follow(&stock().description()).is(TS_ERR_RULES, "cannot change the layout");
}

#[test]
fn a_private_room_has_its_servers_layout_and_a_cell_score_that_fits_it() {
    let table = dealt(&Arc::new(open(FORK).open_private(&PRIVATE).unwrap().0));
    table.finish();
    assert_eq!(result(&table)["lGameScore"][0], table.last_scores()[0] as f64);

    let server = open(SHORT_SCORES);
    let note =
        |cell_score| server.open_private(&TsPrivateOptions { cell_score, ..PRIVATE }).unwrap().1;
    assert_eq!(note(511), "");
    assert!(note(512).contains("511"), "{}", note(512));
}

#[test]
fn a_saved_round_goes_on_under_the_file_and_its_record_needs_none() {
    let table = dealt(&open(FORK));
    (0..8).for_each(|_| table.advance().ok());
    let save = table.save();
    Table::seated(&open(SHORT_SCORES), &[]).restore(&save).is(TS_ERR_RULES, "scores up to");
    let table = table.resumed_in(&open(FORK), &save);
    table.finish();
    assert_eq!(result(&table)["lGameScore"][0], table.last_scores()[0] as f64);

    let lines = chained(library(), &table.frame().records);
    assert_eq!(lines.len(), 1);
    audit(library(), &lines).unwrap();
    assert!(replay(library(), &lines[0], TS_VIEW_ALL).unwrap()["error"].is_null());
}
