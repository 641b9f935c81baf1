//! A server that is killed at random moments loses no point, and pays none twice.

use super::rig::{Rig, Visitor, round_id};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

const KILLS: usize = 8;
const TABLES: usize = 3;

/// A score by round, as one player was told it.
type Scores = BTreeMap<String, i64>;

struct Person {
    token: String,
    table: Value,
    told: Scores,
}

impl Person {
    /// Starts rounds and leaves them to autoplay, until the server is gone.
    fn play(&mut self, mut visitor: Visitor, news: &Sender<()>) {
        let (mut last_request, mut round) = (Value::Null, None);
        loop {
            let state = &visitor.state;
            let (chair, playing) = (&state["chair"], state["table"]["playing"] == true);
            let index = chair.as_u64().unwrap() as usize;
            if playing {
                round = Some(round_id(state));
            } else if let Some(round) = round.take() {
                let mut seats = state["result"]["seats"].as_array().unwrap().iter();
                let score = &seats.find(|it| it["chair"] == *chair).unwrap()["score"];
                assert_eq!(self.told.insert(round, score.as_i64().unwrap()), None, "ended twice");
                let _ = news.send(());
            }
            let request = if playing {
                let is_on = state["table"]["autoplay"].as_array().unwrap().contains(chair);
                (!is_on).then(|| json!({"t": "move", "move": {"type": "set_autoplay", "on": true}}))
            } else {
                (state["seats"][index]["ready"] == false).then(|| json!({"t": "ready", "on": true}))
            };
            let request = request.unwrap_or_default();
            if !request.is_null() && request != last_request {
                visitor.try_send(&request);
            }
            last_request = request;
            if visitor.read().is_none() {
                return;
            }
        }
    }

    fn history(&self, rig: &Rig) -> Scores {
        let (mut scores, mut route) = (Scores::new(), "/api/rounds".to_owned());
        loop {
            let page: Vec<Value> =
                serde_json::from_str(&rig.get(&route, Some(&self.token)).1).unwrap();
            let Some(oldest) = page.last() else { return scores };
            route = format!("/api/rounds?before={}", oldest["number"]);
            for it in &page {
                let round = it["round"].as_str().unwrap().to_owned();
                assert!(
                    scores.insert(round, it["score"].as_i64().unwrap()).is_none(),
                    "{it} twice"
                );
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_server_that_is_told_to_stop_leaves_all_in_one_file() {
    let mut rig = Rig::start("");
    let (table, mut players) = rig.table(super::rig::short_game(), 2);
    super::rig::start_round(&mut players);
    assert!(rig.terminate().success());
    assert!(!rig.data().with_extension("db-wal").exists());
    rig.restart();
    let mut back = rig.returning(&players[0].token);
    back.join(&table);
    assert_eq!(back.state["round"], players[0].state["round"]);
}

#[test]
fn kills_at_random_moments_leave_every_point_accounted_for() {
    let mut rig = Rig::start("--max-rate 100000");
    let rules = json!({"game": "taizhou", "turn_seconds": 600, "bot_delay_ms": 10});
    let (mut people, mut first_balance) = (Vec::new(), 0);
    for _ in 0..TABLES {
        let (table, mut players) = rig.table(rules.clone(), 2);
        super::rig::start_round(&mut players);
        for player in players {
            first_balance = player.me["balance"].as_i64().unwrap();
            people.push(Person { token: player.token, table: table.clone(), told: Scores::new() });
        }
    }
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..KILLS {
        let (news, results) = channel();
        std::thread::scope(|scope| {
            let mut visitors = Vec::new();
            for person in &people {
                let mut visitor = rig.returning(&person.token);
                visitor.join(&person.table);
                visitors.push(visitor);
            }
            for (person, visitor) in people.iter_mut().zip(visitors) {
                let news = news.clone();
                scope.spawn(move || person.play(visitor, &news));
            }
            drop(news);
            let progress = results.recv_timeout(Duration::from_secs(60));
            std::thread::sleep(Duration::from_micros(random.random_range(0..150_000)));
            rig.kill();
            progress.expect("no round ended");
        });
        rig.restart();
    }

    let read_histories = || people.iter().map(|it| it.history(&rig)).collect::<Vec<_>>();
    let balance_of = |it: &Person| rig.returning(&it.token).me["balance"].as_i64().unwrap();
    // A resumed round may end between two questions.
    let (histories, balances) = loop {
        let (histories, balances) =
            (read_histories(), people.iter().map(balance_of).collect::<Vec<_>>());
        if histories == read_histories() {
            break (histories, balances);
        }
    };
    let mut sums = Scores::new();
    for ((person, history), balance) in people.iter().zip(histories).zip(balances) {
        assert_eq!(balance, first_balance + history.values().sum::<i64>());
        for (round, score) in &person.told {
            assert_eq!(history.get(round), Some(score), "round {round}");
        }
        for (round, score) in history {
            *sums.entry(round).or_default() += score;
        }
    }
    assert!(sums.len() >= KILLS && sums.values().all(|&sum| sum == 0), "{sums:?}");
}
