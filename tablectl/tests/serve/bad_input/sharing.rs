//! One visitor cannot take the server from the others.

use super::rig::{Rig, Visitor, finish_round, short_game, start_round};
use serde_json::json;
use std::time::Duration;

fn newcomer_from(rig: &Rig, address: &str) -> Visitor {
    let mut visitor = rig.stranger_from(address);
    visitor.ask(json!({"t": "hello", "name": "甲"}), "welcome");
    visitor
}

#[test]
fn spectators_who_all_talk_at_once_cost_no_player_their_connection() {
    let rig = Rig::start("");
    let (table, mut players) = rig.table(short_game(), 2);
    let mut crowd: Vec<_> = (0..4).map(|_| rig.visitor("观众")).collect();
    crowd.iter_mut().for_each(|spectator| drop(spectator.join(&table)));
    start_round(&mut players);
    let chat = json!({"t": "chat", "text": "🀄".repeat(200)});
    for _ in 0..140 {
        crowd.iter_mut().for_each(|spectator| spectator.send(chat.clone()));
    }
    crowd.iter_mut().for_each(|it| assert_eq!(it.next("error")["code"], "too_fast"));
    players[0].send(json!({"t": "chat", "text": "still here"}));
    while players[1].next("chat")["line"]["text"] != "still here" {}
    finish_round(&mut players);
}

#[test]
fn a_page_that_falls_behind_other_peoples_steps_catches_up() {
    let rig = Rig::start("--max-rate 100000");
    let (table, mut players) = rig.table(short_game(), 1);
    let mut restless = rig.visitor(&"🀄".repeat(20));
    restless.join(&table);
    // The player reads none of this, which is more than the socket and the mailbox hold.
    for chair in [1, 2].repeat(400) {
        restless.send(json!({"t": "sit", "chair": chair}));
        restless.until(|state| state["chair"] == chair);
    }
    restless.send(json!({"t": "ready", "on": true}));
    players[0].until(|state| state["seats"][2]["ready"] == true);
}

#[test]
fn an_address_has_only_its_share_of_connections_people_and_tables() {
    let rig = Rig::start("--max-per-address 2 --trust-proxy 127.0.0.1");
    let create = json!({"t": "create", "rules": short_game()});
    let mut pages = [(); 2].map(|()| newcomer_from(&rig, "192.0.2.1"));
    assert_eq!(rig.stranger_from("192.0.2.1").next("error")["code"], "address_full");
    let table = pages[0].ask(create.clone(), "joined")["info"]["id"].take();
    pages[1].ask(create.clone(), "joined");
    assert!(pages[0].refused(create.clone(), "address_full").contains("2 tables"));

    let mut other = newcomer_from(&rig, "192.0.2.2");
    other.ask(create.clone(), "joined");
    other.join(&table);
    let [leaver, mut stayer] = pages;
    drop(leaver);
    other.until(|state| state["seats"][0]["online"] == false);
    let hello = json!({"t": "hello", "name": "丙"});
    assert!(rig.stranger_from("192.0.2.1").refused(hello, "address_full").contains("2 new people"));
    // A table that was left between rounds gives way, so the address is not shut out for a week.
    stayer.ask(create, "joined");
    other.until(|state| state["seats"][0].is_null());
}

#[test]
fn loopback_is_limited_too_and_cannot_name_another_address() {
    let rig = Rig::start("--max-per-address 1");
    let _first = newcomer_from(&rig, "192.0.2.1");
    assert_eq!(rig.stranger_from("192.0.2.2").next("error")["code"], "address_full");
    let _silent: Vec<_> = (0..8).map(|_| rig.connect()).collect();
    assert_eq!(rig.get("/", None), (429, "Your address has too many connections.".into()));
}

#[test]
fn people_who_never_played_and_empty_tables_expire() {
    let mut rig = Rig::start("--keep-unused 1");
    let (_, mut players) = rig.table(short_game(), 2);
    start_round(&mut players);
    finish_round(&mut players);
    for player in &mut players {
        player.send(json!({"t": "stand"}));
        player.until(|state| state["chair"].is_null());
    }
    let (idler, mut stayer) = (rig.visitor("丙").token, rig.visitor("丁"));
    drop(rig.table(short_game(), 1));
    assert_eq!(players[0].next("error")["code"], "no_table");
    let veteran = players.remove(1).token;

    let database = rusqlite::Connection::open(rig.data()).unwrap();
    let number = |query| database.query_row(query, [], |row| row.get::<_, i64>(0)).unwrap();
    for tries in 0.. {
        if number("SELECT count(*) FROM people") == 3 {
            break;
        }
        assert!(tries < 900, "nobody expired");
        std::thread::sleep(Duration::from_millis(100));
    }
    assert_eq!(number("SELECT count(*) FROM tables"), 0);
    let sum = "SELECT (SELECT sum(balance) FROM people) + (SELECT sum(balance) FROM accounts)";
    assert_eq!(number(sum), 0);
    stayer.ask(json!({"t": "lobby"}), "lobby");
    rig.restart();
    rig.stranger().refused(json!({"t": "hello", "token": idler}), "need_name");
    assert_eq!(rig.returning(&veteran).me["name"], "P1");
}
