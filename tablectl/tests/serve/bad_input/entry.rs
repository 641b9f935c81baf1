//! Who gets in, and what each may see.

use super::rig::{Rig, finish_round, round_id, short_game, start_round};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};

#[test]
fn it_listens_on_loopback_and_answers_only_to_its_own_name() {
    let rig = Rig::start("");
    assert!(rig.address.ip().is_loopback(), "{}", rig.address);
    let port = rig.address.port();
    for path in ["/", "/api/module"] {
        for host in ["127.0.0.1", "localhost"] {
            assert_eq!(rig.raw_get(path, &[&format!("Host: {host}:{port}")]).0, 200, "{host}");
        }
        for host in ["other.example", "localhost.other.example", "127.0.0.1.other.example", ""] {
            let (status, answer) = rig.raw_get(path, &[&format!("Host: {host}:{port}")]);
            assert_eq!(status, 403, "{host}: {answer}");
        }
        assert_eq!(rig.raw_get(path, &[]).0, 403);
    }
}

#[test]
fn only_its_own_page_may_open_a_socket() {
    let rig = Rig::start("");
    let upgrade = |host: &str, origin: &str| {
        let mut stream = rig.connect();
        let request = format!(
            "GET /ws HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\nConnection: Upgrade\r\n\
             Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        );
        stream.write_all(request.as_bytes()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()[9..12].to_owned()
    };
    let own = rig.address.to_string();
    assert_eq!(upgrade(&own, &format!("http://{own}")), "101");
    let longer = format!("http://{own}.other.example");
    for origin in ["http://other.example", "null", "", "http://127.0.0.1:1", &longer] {
        assert_eq!(upgrade(&own, origin), "403", "{origin}");
    }
    assert_eq!(upgrade("other.example", "http://other.example"), "403");
}

#[test]
fn a_seat_belongs_to_its_token_and_not_to_its_name() {
    let rig = Rig::start("");
    let (table, mut players) = rig.table(short_game(), 2);
    start_round(&mut players);
    let (token, user) = (players[0].token.clone(), players[0].me["user"].clone());
    assert!(token.len() >= 32 && token != players[1].token, "{token}");
    let their_move = json!({"t": "move", "move": players[0].state["moves"][0]});
    drop(players.remove(0));
    players[0].until(|state| state["seats"][0]["online"] == false);

    for wrong in ["", &token[1..], &format!("{token}0"), "' OR 1=1 --", "%"] {
        rig.stranger().refused(json!({"t": "hello", "token": wrong}), "need_name");
    }
    let mut stranger = rig.stranger();
    stranger.refused(json!({"t": "join", "table": table}), "bad_request");

    let mut namesake = rig.stranger();
    namesake.ask(json!({"t": "hello", "token": token[1..], "name": "P0"}), "welcome");
    assert_ne!(namesake.me["user"], user);
    namesake.join(&table);
    assert_eq!((&namesake.state["chair"], &namesake.state["moves"]), (&Value::Null, &json!([])));
    assert!(!namesake.state.to_string().contains(&token));
    namesake.refused(json!({"t": "sit", "chair": 0}), "seat_taken");
    namesake.refused(their_move, "not_seated");
    namesake.refused(json!({"t": "hint", "id": 1}), "not_seated");
    namesake.refused(json!({"t": "bot", "chair": 0, "level": "easy"}), "not_seated");

    let mut owner = rig.returning(&token);
    owner.join(&table);
    assert_eq!(owner.state["chair"], 0);
    no_file_holds(&rig, &token);
}

/// A copy of the database or the log must not give away a seat.
fn no_file_holds(rig: &Rig, token: &str) {
    for entry in std::fs::read_dir(rig.data().parent().unwrap()).unwrap() {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains(token));
    }
}

#[test]
fn a_record_goes_only_to_its_players_and_only_after_the_round() {
    let rig = Rig::start("");
    let (table, mut players) = rig.table(short_game(), 2);
    let mut spectator = rig.visitor("观众");
    spectator.join(&table);
    start_round(&mut players);
    let (round, token) = (round_id(&players[0].state), players[0].token.clone());
    let routes = ["record", "replay"].map(|end| format!("/api/rounds/{round}/{end}"));
    for route in &routes {
        assert_eq!(rig.get(route, Some(&token)).0, 404, "{route}");
    }
    assert!(!rig.get("/api/rounds", Some(&token)).1.contains(&round));

    finish_round(&mut players);
    assert!(rig.get("/api/rounds", Some(&token)).1.contains(&round));
    assert!(!rig.get("/api/rounds", Some(&spectator.token)).1.contains(&round));
    assert_eq!(rig.get("/api/rounds", None).0, 401);
    for route in &routes {
        assert_eq!(rig.get(route, Some(&token)).0, 200, "{route}");
        assert_eq!(rig.get(route, Some(&spectator.token)).0, 404, "{route}");
        assert_eq!(rig.get(route, Some(&token[1..])).0, 401, "{route}");
        assert_eq!(rig.get(route, None).0, 401, "{route}");
    }
    for round in ["%25", "'%20OR%201=1--", "%00", &"f".repeat(5000)] {
        assert_eq!(rig.get(&format!("/api/rounds/{round}/record"), Some(&token)).0, 404);
    }
}

#[test]
fn names_and_chat_stay_text() {
    const MARKUP: &str = "<b>\"&'); --\\";
    let rig = Rig::start("");
    let (table, mut players) = rig.table(short_game(), 1);
    let mut guest = rig.visitor(MARKUP);
    assert_eq!(rig.returning(&guest.token).me["name"], MARKUP);
    guest = rig.returning(&guest.token);
    guest.join(&table);
    players[0].until(|state| state["spectators"] == json!([MARKUP]));
    let text = "<img src=x onerror=alert(1)> 你好 👨‍👩‍👧 %s {0}";
    guest.send(json!({"t": "chat", "text": text}));
    let line = json!({"user": guest.me["user"], "name": MARKUP, "chair": null, "text": text});
    assert_eq!(players[0].next("chat")["line"], line);

    for name in ["", "   ", "a\nb", "a\0b", "\u{1b}[2Jb", "a\u{202e}b", &"名".repeat(200)] {
        rig.stranger().refused(json!({"t": "hello", "name": name}), "bad_name");
        guest.refused(json!({"t": "rename", "name": name}), "bad_name");
    }
    guest.refused(json!({"t": "chat", "text": "长".repeat(1000)}), "too_long");
    guest.send(json!({"t": "chat", "text": "a\u{1b}[2J\r\ntablectl: forged"}));
    guest.send(json!({"t": "chat", "text": "the end"}));
    loop {
        let line = players[0].next("chat")["line"].take();
        assert_eq!(line["name"], MARKUP);
        let text = line["text"].as_str().unwrap();
        assert!(!text.contains(char::is_control) && !text.contains('长'), "{line}");
        if text == "the end" {
            break;
        }
    }
    let log = rig.log();
    assert!(!log.contains(['\u{1b}', '\0', '\r']) && !log.contains("forged"), "{log:?}");
}
