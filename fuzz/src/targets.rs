//! What each target does with its bytes.

use crate::client::{Client, Packet};
use crate::common::{PRIVATE, append, replay};
use crate::frame::Frame;
use crate::layout;
use crate::module::{API, faultless, json, text, user};
use crate::record::{Audit, resealed, unsealed};
use crate::room::{Room, options};
use crate::script::{SPECTATOR, Step};
use crate::tape::Tape;
use std::ffi::CString;
use std::{env, fs, process};
use tablesink::ffi::*;

/// In the byte before a packet to a client.
pub(crate) const IS_SCENE: u8 = 1;
pub(crate) const IS_CHECKED: u8 = 2;

/// Packets on one wire: to a table in play or, if the first byte is odd, to a client.
pub fn wire(name: &str, data: &[u8]) {
    let mut tape = Tape(data);
    let is_to_client = tape.byte() % 2 == 1;
    let Ok(room) = Room::draw(Some(name), &mut tape) else { return };
    if is_to_client { feed_client(&room, tape) } else { play(&room, tape, Step::OF_CLIENTS) }
}

/// A room, then a chunk that is a layout file or changes to draw, then packets as for [`wire`].
pub fn layouts(data: &[u8]) {
    let mut tape = Tape(data);
    let (is_to_client, is_drawn) = tape.pick(&[(false, true), (true, true), (false, false)]);
    let Ok(stock) = Room::draw(None, &mut tape) else { return };
    let Ok(described) = stock.describe_wire() else { return };
    let (scale, given) = (tape.pick(&[1, 100]), tape.chunk());
    let file = match is_drawn {
        true => layout::drawn(&described, &mut Tape(given)).into_bytes(),
        false => given.to_vec(),
    };
    match stock.with_layout(&file, scale) {
        Ok(room) if is_to_client => feed_client(&room, tape),
        Ok(room) => {
            room.describe_wire().expect("a layout describes itself");
            assert_eq!(room.open.follow(&room.open.description()).result(), Ok(()));
            play(&room, tape, Step::ALL);
        }
        Err(refusal) => assert!([TS_ERR_RULES, TS_ERR_ARGUMENT].contains(&refusal.status)),
    }
}

fn play(room: &Room, tape: Tape<'_>, steps: &[Step]) {
    let frame = Frame::new(room, tape);
    frame.begin();
    frame.follow(steps);
}

fn feed_client(room: &Room, mut tape: Tape<'_>) {
    let who = tape.byte();
    let client = Client::new(room, user(1, u16::from(who) % room.chairs, who >= SPECTATOR));
    let level = match tape.byte() {
        0xFF => TS_BOT_HARD,
        other => TS_BOT_EASY + u32::from(other & 1),
    };
    while !tape.is_empty() {
        let (flags, sub, data) = (tape.byte(), tape.word(), tape.chunk().to_vec());
        let (kind, length) = (u32::from(flags % 3), data.len() as u32);
        if let Ok(fields) =
            text!(WIRE.DecodePacket(room.open.handle, kind, sub.into(), data.as_ptr(), length))
        {
            assert!(json(&fields)["fields"].is_array());
        }
        let before = (flags & IS_CHECKED != 0).then(|| client.view());
        match (client.read(&Packet { is_scene: flags & IS_SCENE != 0, sub, data }), before) {
            (Ok(()), Some(_)) => client.consult(flags >> 2, level.min(TS_BOT_NORMAL)),
            (Err(refusal), Some(view)) => assert_eq!(view, client.view(), "after {refusal:?}"),
            (_, None) => {}
        }
    }
    client.consult(0, level);
}

/// Any sequence of calls, from the frame and from inside its callbacks.
pub fn calls(data: &[u8]) {
    let mut tape = Tape(data);
    if let Ok(room) = Room::draw(None, &mut tape) {
        play(&room, tape, Step::ALL);
    }
}

/// What a private room's creator sends, and then any calls. No choice of theirs keeps it shut.
pub fn private(data: &[u8]) {
    let mut tape = Tape(data);
    let Ok(server) = Room::draw(None, &mut tape) else { return };
    let mut asked = TsPrivateOptions {
        kind: tape.pick(&[TS_ROOM_SCORE, TS_ROOM_GOLD]),
        cell_score: tape.pick(&[0, 1, 999, -1, i32::MAX.into(), i64::MAX, i64::MIN]),
        chair_count: tape.byte().into(),
        ..PRIVATE
    };
    asked.rule_bytes.iter_mut().zip(tape.chunk()).for_each(|(slot, &byte)| *slot = byte);
    match server.open_private(&asked) {
        Ok(room) => play(&room, tape, Step::ALL),
        Err(_) => {
            assert!(server.open_private(&TsPrivateOptions { kind: asked.kind, ..PRIVATE }).is_err())
        }
    }
}

/// A rules file over a custom rule and a module's own rules. A room that opens is played in.
pub fn rules(data: &[u8]) {
    let mut tape = Tape(data);
    let plain = options(&mut tape);
    let (custom, base) = (tape.chunk(), tape.chunk());
    let base = CString::new(base).ok().filter(|base| !base.is_empty());
    let layered = TsRoomOptions {
        custom_rule: custom.as_ptr(),
        custom_rule_length: custom.len() as u32,
        base_rules: base.as_ref().map_or(std::ptr::null(), |base| base.as_ptr()),
        ..plain
    };
    match Room::open(tape.0, layered) {
        Ok(room) => {
            let in_force = room.open.rules_text();
            let again = Room::open(in_force.as_bytes(), plain).expect("the rules in force open");
            assert_eq!(again.open.rules_text(), in_force);
            let moves: Vec<u8> = (0..12).flat_map(|choice| [0, 0, choice]).collect();
            play(&room, Tape(&[&[0, 0], &moves[..]].concat()), &[Step::LegalMove]);
        }
        Err(refusal) => assert!([TS_ERR_RULES, TS_ERR_ARGUMENT].contains(&refusal.status)),
    }
}

/// One question. Each has an answer: one line, with one JSON object.
pub fn judge(question: &[u8]) {
    let answer = text!(JUDGE.Judge(question.as_ptr().cast(), question.len() as u32)).unwrap();
    assert!(json(&answer).is_object() && !answer.contains('\n'), "{answer}");
}

/// A chunk whose first byte is a viewer, then a record: to the auditor and the replay.
pub fn records(data: &[u8]) {
    let mut tape = Tape(data);
    let (who, unchanged) = (Tape(tape.chunk()).byte(), tape.0);
    let _ = Audit::default().read(unchanged);
    let (line, mut audit) = (resealed(unchanged), Audit::default());
    let is_sound = audit.read(&line).is_ok();
    assert!(audit.link_and_read(&line).is_err(), "one round passed twice");
    let viewer = match who {
        0xFE => TS_VIEW_PUBLIC,
        0xFF => TS_VIEW_ALL,
        chair => u16::from(chair % 12),
    };
    match faultless(replay(*API, &line, viewer)) {
        Ok(steps) => assert!(!is_sound || steps["error"].is_null(), "{}", steps["error"]),
        Err(refusal) => assert!(!is_sound || refusal.status == TS_ERR_ARGUMENT, "{refusal:?}"),
    }
}

/// A file that a record is appended to. No byte of it may be lost, and a refusal changes nothing.
pub fn files(before: &[u8]) {
    let record = include_str!("../../tests/stored/format1/taizhou.jsonl").lines().next().unwrap();
    let path = env::temp_dir().join(format!("tablesink-fuzz-{}", process::id()));
    fs::write(&path, before).unwrap();
    let appended = append(*API, &path, record);
    let next = path.with_file_name(format!("tablesink-fuzz-{}_2", process::id()));
    let [after, torn, next] = [path.clone(), path.with_extension("torn"), next].map(|path| {
        let bytes = fs::read(&path).unwrap_or_default();
        let _ = fs::remove_file(path);
        bytes
    });
    appended.ok();
    if let Some(line) = next.strip_suffix(b"\n") {
        return assert!(line == record.as_bytes() && after == before && torn.is_empty());
    }
    let (kept, line) = after.split_at(after.len() - record.len() - 1);
    assert_eq!(unsealed(line), unsealed(record.as_bytes()));
    let is_first = kept.is_empty() || kept == "\u{FEFF}".as_bytes();
    assert!(is_first || kept.ends_with(b"\n"), "the record shares a line");
    let found = [kept, &torn].concat();
    assert!(found == before || found.strip_suffix(b"\n") == Some(before));
}

/// A chunk of steps, then a save. A table that takes the save must play on to the round's end.
pub fn saves(data: &[u8]) {
    let mut tape = Tape(data);
    let (steps, line) = (Tape(tape.chunk()), resealed(tape.0));
    let save = serde_json::from_slice(&line).unwrap_or_default();
    let room = Room::of_record(&save).or_else(|_| Room::draw(None, &mut Tape::default())).unwrap();
    let frame = Frame::new(&room, steps);
    frame.is_forged.set(true);
    frame.seat_as_in(&save);
    if frame.attempt(|| frame.restore(&line)).is_ok() {
        play_on(&frame);
    }
}

/// A chunk with a room and steps, then a table's handover or a room's description.
pub fn handovers(data: &[u8]) {
    let mut tape = Tape(data);
    let (mut head, text) = (Tape(tape.chunk()), tape.0);
    let Ok(room) = Room::draw(None, &mut head) else { return };
    let is_followed = faultless(room.open.follow(text).result()).is_ok();
    let frame = Frame::new(&room, head);
    frame.is_forged.set(true);
    if frame.attempt(|| frame.take_over(text)).is_ok() || is_followed {
        frame.begin();
        play_on(&frame);
        room.open.description();
    }
}

fn play_on(frame: &Frame<'_>) {
    frame.assert_not_stalled();
    for who in (0..frame.room.chairs as u8).chain([SPECTATOR]) {
        let _ = frame.take(Step::Scene, who, 1);
    }
    while frame.step(Step::ALL) {
        frame.assert_not_stalled();
    }
    frame.wait_for_the_end();
}
