//! A server on loopback, and visitors who reach it byte by byte.

use serde_json::{Value, json};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// Only a hung test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

pub fn serve(data: &Path, port: u16) -> Command {
    let library = format!("{DLL_PREFIX}tablesink{DLL_SUFFIX}");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tablectl"));
    command.arg("--module").arg(std::env::current_exe().unwrap().with_file_name(library));
    command.args(["serve", "--port", &port.to_string(), "--data"]).arg(data);
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    command
}

/// The address in a starting server's next line, or none if it ends first.
pub fn announced(child: &mut Child) -> Option<SocketAddr> {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let (_, url) = line.split_once("http://")?;
    Some(url.split(['/', ' ', '\n']).next()?.parse().unwrap())
}

pub struct Rig {
    child: Child,
    pub address: SocketAddr,
    options: &'static str,
    folder: TempDir,
}

impl Rig {
    pub fn start(options: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (child, address) = Self::spawn(folder.path(), options);
        Self { child, address, options, folder }
    }

    fn spawn(folder: &Path, options: &str) -> (Child, SocketAddr) {
        let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
        let mut command = serve(&folder.join("牌桌 1.db"), 0);
        let mut child = command.args(options.split_whitespace()).stderr(log).spawn().unwrap();
        let address = announced(&mut child);
        (
            child,
            address.unwrap_or_else(|| panic!("{:?}", std::fs::read_to_string(folder.join("log")))),
        )
    }

    pub fn next_address(&mut self) -> SocketAddr {
        announced(&mut self.child).unwrap()
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("牌桌 1.db")
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// As a service manager stops it.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> std::process::ExitStatus {
        let command = format!("kill -TERM {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
        self.child.wait().unwrap()
    }

    pub fn restart(&mut self) {
        self.kill();
        (self.child, self.address) = Self::spawn(self.folder.path(), self.options);
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// The status and the whole answer, for a request with just these header lines.
    pub fn raw_get(&self, path: &str, headers: &[&str]) -> (u16, String) {
        let mut stream = self.connect();
        let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        let request = format!("GET {path} HTTP/1.0\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer)
    }

    pub fn get(&self, path: &str, token: Option<&str>) -> (u16, String) {
        let mut headers = vec![format!("Host: {}", self.address)];
        headers.extend(token.map(|token| format!("Authorization: Bearer {token}")));
        let (status, answer) =
            self.raw_get(path, &headers.iter().map(String::as_str).collect::<Vec<_>>());
        (status, answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// A socket that has not said hello.
    pub fn stranger(&self) -> Visitor {
        self.stranger_from("")
    }

    /// The same, as a proxy passes it on for this address.
    pub fn stranger_from(&self, address: &str) -> Visitor {
        let url = format!("ws://{}/ws", self.address).parse().unwrap();
        let request =
            tungstenite::ClientRequestBuilder::new(url).with_header("X-Forwarded-For", address);
        let (socket, _) = tungstenite::client(request, self.connect()).unwrap();
        Visitor { socket, token: String::new(), me: Value::Null, state: Value::Null }
    }

    pub fn visitor(&self, name: &str) -> Visitor {
        let mut visitor = self.stranger();
        visitor.ask(json!({"t": "hello", "name": name}), "welcome");
        visitor
    }

    pub fn returning(&self, token: &str) -> Visitor {
        let mut visitor = self.stranger();
        visitor.ask(json!({"t": "hello", "token": token}), "welcome");
        visitor
    }

    /// A table's id, and these many new people who sit at it, in the order of their chairs.
    pub fn table(&self, rules: Value, people: usize) -> (Value, Vec<Visitor>) {
        let mut visitors: Vec<_> = (0..people).map(|it| self.visitor(&format!("P{it}"))).collect();
        let create = json!({"t": "create", "rules": rules, "listed": true});
        let id = visitors[0].ask(create, "joined")["info"]["id"].take();
        for (chair, visitor) in visitors.iter_mut().enumerate().skip(1) {
            visitor.join(&id);
            visitor.send(json!({"t": "sit", "chair": chair}));
            visitor.until(|state| state["chair"] == chair);
        }
        (id, visitors)
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub struct Visitor {
    pub socket: WebSocket<TcpStream>,
    pub token: String,
    /// The last of each that was read.
    pub me: Value,
    pub state: Value,
}

impl Visitor {
    pub fn try_send(&mut self, request: &Value) -> bool {
        self.socket.send(Message::text(request.to_string())).is_ok()
    }

    pub fn send(&mut self, request: Value) {
        assert!(self.try_send(&request), "closed before {request}");
    }

    /// The next reply, or none once the connection has ended.
    pub fn read(&mut self) -> Option<Value> {
        use std::io::ErrorKind::{TimedOut, WouldBlock};
        let began = std::time::Instant::now();
        let reply: Value = loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => break serde_json::from_str(&text).unwrap(),
                // The server's pings would keep a hung test waiting for ever.
                Ok(_) => assert!(began.elapsed() < PATIENCE, "only pings after {}", self.state),
                Err(tungstenite::Error::Io(it)) if matches!(it.kind(), TimedOut | WouldBlock) => {
                    panic!("the server is silent after {}", self.state)
                }
                Err(_) => return None,
            }
        };
        if let Some(token) = reply["token"].as_str() {
            self.token = token.to_owned();
        }
        for (key, last) in [("me", &mut self.me), ("state", &mut self.state)] {
            if let Some(value) = reply.get(key) {
                *last = value.clone();
            }
        }
        Some(reply)
    }

    /// The next reply of this kind, or the next error.
    pub fn outcome(&mut self, kind: &str) -> Value {
        loop {
            let reply = self.read().unwrap_or_else(|| panic!("closed before any {kind}"));
            if reply["t"] == kind || reply["t"] == "error" {
                return reply;
            }
        }
    }

    #[track_caller]
    pub fn next(&mut self, kind: &str) -> Value {
        let reply = self.outcome(kind);
        assert_eq!(reply["t"], kind, "{reply}");
        reply
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value, kind: &str) -> Value {
        self.send(request);
        self.next(kind)
    }

    /// The request is refused with this code. Returns the cause.
    #[track_caller]
    pub fn refused(&mut self, request: Value, code: &str) -> String {
        let error = self.ask(request, "error");
        assert_eq!(error["code"], code, "{error}");
        error["cause"].as_str().unwrap().to_owned()
    }

    pub fn join(&mut self, table: &Value) -> Value {
        let joined = self.ask(json!({"t": "join", "table": table}), "joined");
        self.next("state");
        joined
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.state) {
            self.next("state");
        }
    }
}

/// A round of a few moves, in which no clock runs out.
pub fn short_game() -> Value {
    json!({"game": "taizhou", "turn_seconds": 600, "bot_delay_ms": 0})
}

pub fn start_round(players: &mut [Visitor]) {
    for player in players.iter_mut() {
        player.send(json!({"t": "ready", "on": true}));
    }
    for player in players {
        player.until(|state| state["table"]["playing"] == true);
    }
}

/// Leaves the round to autoplay, and waits for its end.
pub fn finish_round(players: &mut [Visitor]) {
    for player in players.iter_mut() {
        player.send(json!({"t": "move", "move": {"type": "set_autoplay", "on": true}}));
    }
    for player in players {
        player.until(|state| state["table"]["playing"] == false);
    }
}

/// As the routes spell it.
pub fn round_id(state: &Value) -> String {
    let bytes = state["table"]["round_id"].as_array().unwrap();
    bytes.iter().map(|byte| format!("{:02x}", byte.as_u64().unwrap())).collect()
}
