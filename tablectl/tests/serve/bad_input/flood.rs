//! Too much of anything gets a clear refusal, and other people play on.

use super::rig::{Rig, finish_round, short_game, start_round};
use serde_json::json;
use std::io::{Read, Write};
use tokio_tungstenite::tungstenite::Message;

fn others_play_on(rig: &Rig) {
    let (_, mut players) = rig.table(short_game(), 2);
    start_round(&mut players);
    finish_round(&mut players);
    assert_eq!(players[0].state["result"]["ending"], "finished");
}

#[test]
fn a_message_that_is_no_request_is_refused_and_the_next_is_read() {
    let rig = Rig::start("");
    let mut visitor = rig.visitor("甲");
    let texts = ["", "{", "[]", r#"{"t":"fly"}"#, r#"{"t":"sit","chair":-1}"#, &"[".repeat(1000)];
    for text in texts {
        visitor.socket.send(Message::text(text)).unwrap();
        assert_eq!(visitor.next("error")["code"], "bad_request", "{text}");
    }
    visitor.refused(json!({"t": "join", "table": "' OR 1=1 --"}), "no_table");
    visitor.refused(json!({"t": "create", "rules": {"game": "chess"}}), "bad_rules");
    for (key, value) in
        [("chair", json!(99)), ("cell_score", json!(-1)), ("cell_score", json!(i64::MAX))]
    {
        visitor.ask(json!({"t": "create", "rules": short_game(), key: value}), "error");
    }
    assert_eq!(visitor.ask(json!({"t": "lobby"}), "lobby")["tables"], json!([]));
}

#[test]
fn a_long_message_is_refused() {
    let rig = Rig::start("");
    let mut visitor = rig.visitor("甲");
    visitor.refused(json!({"t": "lobby", "padding": " ".repeat(20_000)}), "too_long");
    others_play_on(&rig);
}

#[test]
fn a_flood_of_messages_is_refused() {
    let rig = Rig::start("--max-rate 2");
    let mut visitor = rig.visitor("甲");
    for _ in 0..200 {
        visitor.try_send(&json!({"t": "lobby"}));
    }
    assert_eq!(visitor.next("error")["code"], "too_fast");
    others_play_on(&rig);
}

#[test]
fn a_connection_past_the_limit_is_refused_until_one_closes() {
    let rig = Rig::start("--max-connections 2");
    let (_, mut players) = rig.table(short_game(), 2);
    assert_eq!(rig.stranger().next("error")["code"], "server_full");
    start_round(&mut players);
    let token = players.pop().unwrap().token;
    players[0].until(|state| state["seats"][1]["online"] == false);
    rig.returning(&token);
}

#[test]
fn plain_connections_past_the_limit_are_refused_and_silent_ones_are_closed() {
    let rig = Rig::start("--max-connections 2");
    let (_, mut players) = rig.table(short_game(), 2);
    let mut silent: Vec<_> = (0..2 + 64).map(|_| rig.connect()).collect();
    silent[0].write_all(b"GET / HTTP/1.1\r\nHost: loc").unwrap();
    assert_eq!(rig.get("/", None), (503, "The server has no connection to spare.".into()));
    start_round(&mut players);
    finish_round(&mut players);
    for mut stream in silent {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(rig.get("/", None).0, 200);
}

#[test]
fn long_headers_are_refused() {
    let rig = Rig::start("");
    let mut stream = rig.connect();
    let head = format!("GET / HTTP/1.1\r\nCookie: {}", "a".repeat(32 * 1024));
    stream.write_all(&head.as_bytes()[..32 * 1024]).unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
}

#[test]
fn tables_and_people_past_their_limits_are_refused() {
    let rig = Rig::start("--max-tables 13 --max-people 2");
    let create = json!({"t": "create", "rules": short_game()});
    let mut open_pages = Vec::new();
    for (name, tables, cause) in [("甲", 12, "12 tables"), ("乙", 1, "no table to spare")] {
        let mut visitor = rig.visitor(name);
        for _ in 0..tables {
            let mut page = rig.returning(&visitor.token);
            page.ask(create.clone(), "joined");
            open_pages.push(page);
        }
        assert!(visitor.refused(create.clone(), "too_many_tables").contains(cause));
    }
    rig.stranger().refused(json!({"t": "hello", "name": "丙"}), "server_full");
}

#[test]
fn a_client_that_asks_and_never_reads_is_dropped_while_its_table_plays_on() {
    let rig = Rig::start("--max-rate 100000");
    let (table, mut players) = rig.table(short_game(), 1);
    let mut deaf = rig.visitor("乙");
    deaf.join(&table);
    players[0].send(json!({"t": "bot", "chair": 1, "level": "easy"}));
    start_round(&mut players);
    assert_eq!(players[0].state["spectators"], json!(["乙"]));
    // The refusal quotes it.
    let request = json!({"t": "🀄".repeat(1000)});
    (0..1000).take_while(|_| deaf.try_send(&request)).for_each(drop);
    players[0].until(|state| state["spectators"] == json!([]));
    finish_round(&mut players);
}
