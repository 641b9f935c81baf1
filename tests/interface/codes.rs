//! What a program reads of an error: its code, its key and its place.

#![allow(unsafe_code, reason = "a host calls the C interface")]

use crate::common::*;
use crate::dealt;
use serde_json::json;
use std::ptr::null_mut;
use tablesink::ffi::*;

fn refusal_of(rules: &str, kind: u32, mut error: TsError) -> TsError {
    let (options, length) = (TsRoomOptions { kind, ..OPTIONS }, rules.len() as u32);
    // SAFETY: the rules have that length, and the error is at least as large as it says.
    let status = unsafe {
        (library().OpenRoom)(rules.as_ptr().cast(), length, &options, &mut null_mut(), &mut error)
    };
    assert_eq!((status, error.status), (TS_ERR_RULES, TS_ERR_RULES), "{rules}");
    error
}

#[test]
fn a_rules_error_has_a_code_and_names_its_key_and_place() {
    for (game, settings, code, key) in [
        ("taizhou", r#""chairs": 5"#, "out_of_range", "chairs"),
        ("taizhou", r#""Chairs": -1"#, "out_of_range", "chairs"),
        ("taizhou", r#""chairs": 2.5"#, "bad_value", "chairs"),
        ("taizhou", r#""bank": "mine""#, "bad_value", "bank"),
        ("taizhou", r#""wire": "smoke""#, "bad_value", "wire"),
        ("taizhou", r#""座位数": 3"#, "unknown_key", "座位数"),
        ("taizhou", r#""Game": "taizhou""#, "set_twice", "game"),
        ("taizhou", r#""chairs" 3"#, "unreadable", ""),
        ("taizhou", r#""bot_delay_ms": 4000000"#, "conflict", "bot_delay_ms"),
        ("blackjack", r#""min_bet_cells": 101"#, "conflict", "min_bet_cells"),
        ("taizhou", r#""ranking": "classic", "heaven_king": "off""#, "conflict", "heaven_king"),
        ("gomoku", r#""forbidden_move": "lose""#, "conflict", "forbidden_move"),
        ("blackjack", r#""preset": "old_house""#, "not_for_gold", "preset"),
        ("doudizhu", r#""auction": "grab", "wire": "classic""#, "not_on_wire", "auction"),
        ("gomoku", r#""opening": "swap2", "wire": "classic""#, "not_on_wire", "opening"),
    ] {
        let rules = format!("{{\"game\": \"{game}\",\n{settings}}}");
        let error = refusal_of(&rules, TS_ROOM_GOLD, TsError::default());
        assert_eq!([text(&error.code), text(&error.key)], [code, key], "{rules}");
        let message = text(&error.message);
        let (place, cause) = message.split_at(error.place_length as usize);
        assert!(place.starts_with("line 2 column ") && place.ends_with(": "), "{message}");
        assert!(!cause.contains("column"), "{message}");
    }
}

#[test]
fn a_key_that_the_file_lacks_has_no_place() {
    let error = refusal_of("{}", TS_ROOM_SCORE, TsError::default());
    assert_eq!((text(&error.key), error.place_length), ("game".into(), 0));
}

#[test]
fn a_host_of_the_first_release_gets_the_sentence_and_no_more() {
    let released = TsError { size: 512, code: [7; 32], place_length: 7, ..TsError::default() };
    let error = refusal_of(r#"{"game":"taizhou","chairs":5}"#, TS_ROOM_SCORE, released);
    assert_eq!(text(&error.message), r#"line 1 column 19: "chairs" is 5; it must be from 2 to 4"#);
    assert_eq!((error.size, error.code, error.key, error.place_length), (512, [7; 32], [0; 64], 7));
}

#[test]
fn a_refused_move_has_the_code_of_the_game_or_of_the_table() {
    let (table, watcher) = (dealt("json", json!({})), spectator(50, 0));
    table.join(watcher, 0);
    // One struct serves every call, so nothing may linger in it.
    let mut error =
        refusal_of(r#"{"game":"taizhou","chairs":5}"#, TS_ROOM_SCORE, TsError::default());
    for (user, request, code) in [
        (regular(1), r#"{"type":"stake","stake":1}"#, "not_banker"),
        (regular(0), r#"{"type":"stake","stake":1}"#, "wrong_phase"),
        (regular(1), r#"{"type":"call"}"#, "no_stake_yet"),
        (watcher, r#"{"type":"call"}"#, "spectator"),
        (player(51, 1), r#"{"type":"call"}"#, "not_seated"),
    ] {
        let made = table.room.client(regular(0)).encode(request);
        let (data, length) = (made.data.as_ptr().cast(), made.length.into());
        // SAFETY: the table is live, and the move has that length.
        let status = unsafe {
            (library().OnGameMessage)(table.handle, made.sub, data, length, &user, &mut error)
        };
        assert_eq!((status, text(&error.code)), (TS_REFUSED, code.into()));
        assert_eq!((text(&error.key), error.place_length), (String::new(), 0));
    }
}

#[test]
fn a_studios_released_calls_have_a_general_code() {
    let refusal = tablesink::require(false, "not now").unwrap_err();
    assert_eq!(refusal, tablesink::Error::refused("not now"));
    assert_eq!((refusal.code(), refusal.key(), refusal.message()), ("refused", None, "not now"));
    assert_eq!(tablesink::Error::rules("no").code(), "rules");
}
