//! The lobby, seats and stored games.

use crate::bad_input::rig::*;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

fn own_tables(visitor: &mut Visitor) -> Vec<Value> {
    let lobby = visitor.ask(json!({"t": "lobby"}), "lobby");
    let tables = lobby["tables"].as_array().unwrap().iter();
    tables.filter(|table| table["mine"] == true).map(|table| table["id"].clone()).collect()
}

fn unaccounted(rig: &Rig) -> i64 {
    let sum = "SELECT (SELECT sum(balance) FROM people) + (SELECT sum(balance) FROM accounts)";
    rusqlite::Connection::open(rig.data()).unwrap().query_row(sum, [], |row| row.get(0)).unwrap()
}

/// The file was written when version 1 was new. Never rewrite it.
#[test]
fn a_database_of_version_1_opens_with_its_person_history_and_round_in_play() {
    const TOKEN: &str = "69b3dbf20ef722ddf05bbe4aeecf84061914973457593a3404f905262d03099b";
    let mut rig = Rig::start("");
    rig.kill();
    for ending in ["db-wal", "db-shm"] {
        _ = std::fs::remove_file(rig.data().with_extension(ending));
    }
    std::fs::write(rig.data(), include_bytes!("../stored/version1.db")).unwrap();
    rig.restart();

    let mut player = rig.returning(TOKEN);
    assert_eq!(player.me, json!({"user": 1, "name": "玩家一", "balance": 9990}));
    let (status, replay) =
        rig.get("/api/rounds/43c96be0b48765baf16c1633ecd74062/replay", Some(TOKEN));
    let replay: Value = serde_json::from_str(&replay).unwrap();
    assert_eq!(
        (status, &replay["summary"]["score"], &replay["error"]),
        (200, &json!(-10), &Value::Null)
    );
    assert_eq!(replay["info"]["shared_screen"], false);
    assert_eq!(own_tables(&mut player), ["c495343be52e0e95"]);
    player.join(&json!("c495343be52e0e95"));
    let hand = json!([78, 18, 2, 33, 17, 1, 13, 60, 12, 10, 25, 9, 24, 8, 55, 39, 37, 3]);
    assert_eq!(player.state["round"]["hand"], hand);
    finish_round(std::slice::from_mut(&mut player));
    assert_eq!(
        player.me["balance"],
        9990 + player.state["result"]["seats"][0]["score"].as_i64().unwrap()
    );
    assert_eq!((unaccounted(&rig), rig.log()), (0, String::new()));
}

#[test]
fn the_houses_loss_limit_counts_across_a_restart() {
    let mut rig = Rig::start("");
    let rules = json!({"game": "blackjack", "chairs": 1, "house_loss_limit": 5000});
    let (id, mut players) = rig.table(rules, 1);
    // Until a round is no push.
    for _ in 0..20 {
        start_round(&mut players);
        let moves = players[0].state["moves"].as_array().unwrap();
        let bet = moves.iter().find(|it| it["type"] == "bet").unwrap().clone();
        players[0].ask(json!({"t": "move", "move": bet}), "state");
        // A natural ends it at the deal.
        if players[0].state["table"]["playing"] == true {
            finish_round(&mut players);
        }
        if players[0].me["balance"] != 10_000 {
            break;
        }
    }
    rig.kill();
    let database = rusqlite::Connection::open(rig.data()).unwrap();
    let query = "SELECT balance FROM accounts WHERE name LIKE 'house %'";
    let total: i64 = database.query_row(query, [], |row| row.get(0)).unwrap();
    assert_eq!((&players[0].me["balance"], unaccounted(&rig)), (&json!(10_000 - total), 0));
    database.execute("UPDATE accounts SET balance = -5000 WHERE name LIKE 'house %'", []).unwrap();
    drop(database);

    rig.restart();
    let mut player = rig.returning(&players[0].token);
    player.join(&id);
    player.ask(json!({"t": "ready", "on": true}), "chat");
    assert!(rig.log().contains("the house has lost 5000"), "{}", rig.log());
}

#[test]
fn the_lobby_shows_listed_tables_and_ones_own() {
    let rig = Rig::start("");
    let (listed, _players) = rig.table(short_game(), 1);
    let mut maker = rig.visitor("Maker");
    let unlisted =
        maker.ask(json!({"t": "create", "rules": short_game(), "listed": false}), "joined");
    let lobby = rig.visitor("Other").ask(json!({"t": "lobby"}), "lobby");
    let seats = json!([{"name": "P0", "bot": null}, null, null, null]);
    let listing =
        json!({"id": listed, "game": "taizhou", "playing": false, "seats": seats, "mine": false});
    assert_eq!(lobby["tables"], json!([listing]));
    assert_eq!(own_tables(&mut maker), [unlisted["info"]["id"].clone()]);
}

#[test]
fn a_leaver_pays_once_and_the_chairs_next_sitter_sees_no_hand() {
    let rig = Rig::start("");
    let (id, mut players) = rig.table(short_game(), 3);
    start_round(&mut players);
    let mut leaver = players.pop().unwrap();
    leaver.send(json!({"t": "stand"}));
    leaver.until(|state| state["chair"].is_null());
    assert!(
        leaver.me["balance"].as_i64().unwrap() < 10_000 && leaver.state["round"]["seat"].is_null()
    );
    leaver.refused(json!({"t": "sit", "chair": 2}), "in_round");
    finish_round(&mut players);

    let mut newcomer = rig.visitor("Newcomer");
    newcomer.join(&id);
    newcomer.send(json!({"t": "sit", "chair": 2}));
    newcomer.until(|state| state["chair"] == 2);
    assert!(newcomer.state["round"].is_null() && newcomer.state["result"].is_null());
    assert_eq!((rig.returning(&leaver.token).me, unaccounted(&rig)), (leaver.me, 0));
}

#[test]
fn a_shared_screen_is_for_a_game_without_secrets_and_moves_no_points() {
    let rig = Rig::start("");
    let mut player = rig.visitor("Both");
    player.refused(
        json!({"t": "create", "rules": short_game(), "shared_screen": true}),
        "bad_request",
    );
    player
        .ask(json!({"t": "create", "rules": {"game": "gomoku"}, "shared_screen": true}), "joined");
    start_round(std::slice::from_mut(&mut player));
    let (first, stone) = (player.state["chair"].clone(), player.state["moves"][0].clone());
    player.send(json!({"t": "move", "move": stone}));
    player.until(|state| state["chair"] != first);
    player.send(json!({"t": "move", "move": {"type": "resign"}}));
    player.until(|state| state["table"]["playing"] == false);
    assert_eq!((&player.me["balance"], unaccounted(&rig)), (&json!(10_000), 0));
    let address = format!("/api/rounds/{}/replay", round_id(&player.state));
    let replay: Value = serde_json::from_str(&rig.get(&address, Some(&player.token)).1).unwrap();
    assert_eq!(replay["info"]["shared_screen"], true);

    player.send(json!({"t": "stand"}));
    player.until(|state| state["seats"] == json!([null, null]));
    player.send(json!({"t": "sit", "chair": 1}));
    start_round(std::slice::from_mut(&mut player));
}

#[test]
fn a_round_that_one_has_left_goes_on_without_the_other_who_hears_of_it_in_the_lobby() {
    let rig = Rig::start("");
    let rules =
        json!({"game": "blackjack", "turn_seconds": 5, "bot_delay_ms": 0, "language": "en"});
    let (_, mut players) = rig.table(rules, 2);
    players.iter_mut().for_each(|player| player.send(json!({"t": "ready", "on": true})));
    players[1].until(|state| state["table"]["playing"] == true);
    players[1].refused(json!({"t": "stand", "between_rounds": true}), "in_round");
    players[1].send(json!({"t": "move", "move": {"type": "bet", "amount": 10}}));
    players[1].ask(json!({"t": "lobby"}), "lobby");
    players[0].send(json!({"t": "stand"}));
    let words = json!({"zh": "有玩家中途退出。", "en": "A player left the round."});
    let said = json!({"name": null, "chair": null, "text": words["en"], "words": words});
    assert_eq!(players[0].next("chat")["line"], said);
    players[0].until(|state| state["result"]["ending"] == "finished");
    let balance = rig.returning(&players[1].token).me["balance"].clone();
    while players[1].next("me")["me"]["balance"] != balance {}
}

#[test]
fn the_oldest_game_that_was_left_between_rounds_makes_way_for_a_thirteenth() {
    let rig = Rig::start("");
    let mut player = rig.visitor("Restless");
    let create = json!({"t": "create", "rules": short_game()});
    let made: Vec<_> =
        (0..13).map(|_| player.ask(create.clone(), "joined")["info"]["id"].take()).collect();
    let kept = own_tables(&mut player);
    assert!(kept.len() == 12 && !kept.contains(&made[0]));
}

#[test]
fn a_pass_of_a_claim_sends_the_other_seats_nothing() {
    let rig = Rig::start("");
    let rules = json!({"game": "hongzhong", "chairs": 2, "turn_seconds": 600, "claim_seconds": 600,
        "pause_percent": 1, "bot_delay_ms": 0});
    let (_, mut players) = rig.table(rules, 2);
    // The answer follows every state that the requests before it have caused.
    let catch_up = |player: &mut Visitor| {
        for _ in 0..2 {
            player.ask(json!({"t": "ask", "id": 1, "question": {"tiles": "35"}}), "answer");
        }
        // A claim may be long in coming, and a player may send only 30 messages a second.
        std::thread::sleep(Duration::from_millis(70));
    };
    let claimer = loop {
        players.iter_mut().for_each(catch_up);
        let last = |chair: usize| players[chair].state["moves"].as_array()?.last().cloned();
        match (0..2).find_map(|chair| Some((chair, last(chair)?))) {
            Some((chair, action)) if action["type"] == "pass" => break chair,
            Some((chair, _)) => {
                let moves = players[chair].state["moves"].as_array().unwrap();
                let discard = moves.iter().find(|it| it["type"] == "discard").cloned();
                players[chair].send(json!({"t": "move", "move": discard}));
                catch_up(&mut players[chair]);
            }
            None if players[0].state["table"]["playing"] == false => start_round(&mut players),
            None => {}
        }
    };
    assert_eq!(players[1 - claimer].state["table"]["awaited"], json!([]));
    players[claimer].send(json!({"t": "move", "move": {"type": "pass"}}));
    let next = players[1 - claimer].next("state");
    assert_eq!(next["state"]["events"][0]["type"], "drew", "{next}");
}

#[test]
fn a_host_who_waited_in_the_lobby_has_their_whole_time_once_a_friend_sits() {
    let rig = Rig::start("--keep-seat 2");
    let (id, mut players) = rig.table(short_game(), 1);
    players[0].ask(json!({"t": "lobby"}), "lobby");
    std::thread::sleep(Duration::from_secs(2));
    let mut friend = rig.visitor("Friend");
    assert_eq!(friend.join(&id)["info"]["keep_seat"], 2);
    let sat = Instant::now();
    friend.send(json!({"t": "sit", "chair": 1}));
    friend.until(|state| state["seats"][0].is_null());
    assert!(sat.elapsed() >= Duration::from_secs(2));
}

#[test]
fn ones_own_table_has_a_date_and_is_discarded_from_the_lobby_only_between_rounds() {
    let rig = Rig::start("");
    let (id, mut players) = rig.table(short_game(), 2);
    let discard = json!({"t": "discard", "table": id});
    rig.visitor("Stranger").refused(discard.clone(), "not_seated");
    start_round(&mut players);
    players[0].refused(discard.clone(), "in_round");
    let fold = json!({"t": "move", "chair": 1, "move": {"type": "fold"}});
    players[0].refused(fold, "not_seated");
    finish_round(&mut players);
    let lobby = players[0].ask(json!({"t": "lobby"}), "lobby");
    assert!(lobby["tables"][0]["time"].as_u64() > Some(1_700_000_000), "{lobby}");
    players[0].send(discard);
    players[1].until(|state| state["seats"][0].is_null());
}

#[test]
fn only_the_player_whose_time_ran_out_is_told_the_move_that_was_made() {
    let rig = Rig::start("");
    let rules = json!({"game": "gomoku", "turn_seconds": 1, "bot_delay_ms": 0});
    let (_, mut players) = rig.table(rules, 2);
    start_round(&mut players);
    let told = players.iter_mut().map(|player| {
        player.until(|state| state["round"]["moves"] != json!([]));
        let events = player.state["events"].as_array().unwrap();
        events.iter().find(|it| it["type"] == "timed_out").map(|it| it["move"]["point"].clone())
    });
    let told: Vec<_> = told.collect();
    assert_eq!(told, [Some(players[0].state["round"]["moves"][0].clone()), None]);
}
