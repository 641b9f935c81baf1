//! One person: a WebSocket, a seat, and a move after each pause for thought.

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// How long a player takes over a move, or to get ready again.
pub const PAUSE_MS: Range<u64> = 500..1500;
/// How long after the last move the players still listen.
const LAST_WORDS: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(60);

/// The parts of a reply that a player uses. The rest is skipped, to leave the server the CPU.
#[derive(Deserialize)]
struct Reply<'a> {
    t: &'a str,
    me: Option<Me>,
    #[serde(borrow)]
    state: Option<State<'a>>,
}

#[derive(Default, Deserialize)]
struct Me {
    user: u32,
    balance: i64,
}

#[derive(Deserialize)]
struct State<'a> {
    chair: usize,
    table: TableView,
    #[serde(borrow)]
    moves: Vec<&'a RawValue>,
    result: Option<Value>,
}

#[derive(Deserialize)]
struct TableView {
    playing: bool,
}

/// What one player saw.
#[derive(Default)]
pub struct Diary {
    pub user: u32,
    pub first_balance: i64,
    pub last_balance: i64,
    /// Their own score in each round that ended.
    pub scores: Vec<i64>,
    pub reply_times: Vec<Duration>,
}

pub struct Player {
    socket: WebSocketStream<TcpStream>,
    random: ChaCha8Rng,
    diary: Diary,
}

impl Player {
    /// Three new people, seated at a new table.
    pub async fn seat_three(server: SocketAddr, number: u64) -> Result<Vec<Self>> {
        let mut maker = Self::arrive(server, 3 * number).await?;
        let create = json!({"t": "create", "rules": {"game": "doudizhu"}, "listed": true});
        let table = maker.ask(create, |it| it["t"] == "joined").await?["info"]["id"].take();
        let mut players = vec![maker];
        for chair in 1..3 {
            let mut player = Self::arrive(server, 3 * number + chair).await?;
            player.ask(json!({"t": "join", "table": table}), |it| it["t"] == "state").await?;
            let sit = json!({"t": "sit", "chair": chair});
            player.ask(sit, |it| it["state"]["chair"] == chair).await?;
            players.push(player);
        }
        Ok(players)
    }

    async fn arrive(server: SocketAddr, number: u64) -> Result<Self> {
        let stream = TcpStream::connect(server).await.context("cannot connect")?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let url = format!("ws://{server}/ws");
        let (socket, _) = client_async_with_config(url, stream, Some(config)).await?;
        let random = ChaCha8Rng::seed_from_u64(number);
        let mut player = Self { socket, random, diary: Diary::default() };
        let hello = json!({"t": "hello", "name": format!("玩家 {number}")});
        let welcome = player.ask(hello, |it| it["t"] == "welcome").await?;
        let Me { user, balance } = Me::deserialize(&welcome["me"])?;
        player.diary =
            Diary { user, first_balance: balance, last_balance: balance, ..Diary::default() };
        Ok(player)
    }

    async fn ask(&mut self, request: Value, is_answer: impl Fn(&Value) -> bool) -> Result<Value> {
        self.socket.send(Message::text(request.to_string())).await?;
        loop {
            let text = timeout(PATIENCE, self.next_text()).await.context("no answer")??;
            let reply: Value = serde_json::from_str(&text)?;
            if reply["t"] == "error" {
                bail!("{request} was refused: {reply}");
            }
            if is_answer(&reply) {
                return Ok(reply);
            }
        }
    }

    async fn next_text(&mut self) -> Result<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.socket.next().await.context("disconnected")?? {
                return Ok(text);
            }
        }
    }

    fn after_a_pause(&mut self) -> Instant {
        Instant::now() + Duration::from_millis(self.random.random_range(PAUSE_MS))
    }

    /// Plays round after round, always the first hint, and stops wherever the round is at `end`.
    pub async fn play_until(mut self, end: Instant) -> Result<Diary> {
        const READY: &str = r#"{"t":"ready","on":true}"#;
        let mut plan = Some((self.after_a_pause(), READY.to_owned()));
        let (mut moved_at, mut was_playing) = (None::<Instant>, false);
        loop {
            plan = plan.filter(|(due, _)| *due < end);
            let wake = plan.as_ref().map_or(end + LAST_WORDS, |(due, _)| *due);
            let text = tokio::select! {
                biased;
                text = self.next_text() => text?,
                () = sleep_until(wake) => {
                    let Some((_, request)) = plan.take() else { break };
                    moved_at = (request != READY).then(Instant::now);
                    self.socket.send(Message::text(request)).await?;
                    continue;
                }
            };
            let arrived = Instant::now();
            let reply: Reply = serde_json::from_str(&text).with_context(|| text.to_string())?;
            if reply.t == "error" {
                bail!("a player was refused: {text}");
            }
            if let Some(me) = reply.me {
                self.diary.last_balance = me.balance;
            }
            let Some(state) = reply.state else { continue };
            // Only the seat to move can change a round, so the next state is its reply.
            self.diary.reply_times.extend(moved_at.take().map(|sent| arrived - sent));
            if was_playing && !state.table.playing {
                self.diary.scores.push(own_score(&state)?);
                plan = Some((self.after_a_pause(), READY.to_owned()));
            } else if let Some(hint) = state.moves.first() {
                plan = Some((self.after_a_pause(), format!(r#"{{"t":"move","move":{hint}}}"#)));
            }
            was_playing = state.table.playing;
        }
        if moved_at.is_some() {
            bail!("a move had no reply within {LAST_WORDS:?} of the end");
        }
        Ok(self.diary)
    }
}

fn own_score(state: &State) -> Result<i64> {
    let result = state.result.as_ref().context("a round ended with no result")?;
    if result["ending"] != "finished" {
        bail!("a round did not finish: {result}");
    }
    let mut seats = result["seats"].as_array().into_iter().flatten();
    let own = seats.find(|seat| seat["chair"] == state.chair);
    own.and_then(|seat| seat["score"].as_i64()).context("a result lacks its receiver's seat")
}
