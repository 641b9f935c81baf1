//! One browser's WebSocket, and the limits that it is held to.

use super::Shared;
use super::accept::Peer;
use super::addresses::{Address, Full};
use super::allowance::Allowance;
use super::engine::Command;
use super::mail::Mailbox;
use super::protocol::{Heading, Refusal, refusal};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::time::{Instant, timeout};

const MAX_MESSAGE_BYTES: usize = 8192;
/// Up to this size a message is read, so that its sender can be told why it was refused.
const MAX_FRAME_BYTES: usize = 8 * MAX_MESSAGE_BYTES;
const BURST_SECONDS: f64 = 5.0;
/// For a first message, and for a client to take one of ours.
const PATIENCE: Duration = Duration::from_secs(10);
const PING_EVERY: Duration = Duration::from_secs(30);

pub async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let address = Address::of_request(peer, &headers, &shared.options.trust_proxy);
    // The default buffers would take 256 KiB for each connection.
    let upgrade = upgrade.read_buffer_size(1024).write_buffer_size(0);
    upgrade.max_frame_size(MAX_FRAME_BYTES).max_message_size(MAX_FRAME_BYTES).on_upgrade(
        move |mut socket| async move {
            static NEXT_ID: AtomicU64 = AtomicU64::new(0);
            let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
            let refused = match shared.connections.take(Some(address)) {
                Ok(_place) => converse(&mut socket, &shared, id, address).await,
                Err(Full::Address) => Some(refusal(
                    "address_full",
                    format!("an address may have {} pages open", shared.options.max_per_address),
                )),
                Err(Full::Server) => {
                    Some(refusal("server_full", "the server has no connection to spare"))
                }
            };
            let _ = shared.engine.send(Command::Close(id));
            if let Some(refusal) = refused
                && send(&mut socket, refusal.reply(&Heading::default()).to_string().into()).await
                && send(&mut socket, Message::Close(None)).await
            {
                // Closing with input unread would reset the connection, and could lose the refusal.
                let _ = timeout(Duration::from_secs(1), async {
                    while let Some(Ok(_)) = socket.recv().await {}
                })
                .await;
            }
        },
    )
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(PATIENCE, socket.send(message)).await, Ok(Ok(())))
}

/// Returns what to tell the client before closing, if anything.
async fn converse(
    socket: &mut WebSocket,
    shared: &Shared,
    id: u64,
    address: Address,
) -> Option<Refusal> {
    let (mailbox, mut mail) = Mailbox::new();
    shared.engine.send(Command::Open(id, address, mailbox)).ok()?;
    let rate = f64::from(shared.options.max_rate);
    let (mut allowance, mut heard_at) =
        (Allowance::new(rate * BURST_SECONDS, rate), Instant::now());
    let (mut has_greeted, mut check_at) = (false, heard_at + PATIENCE);
    loop {
        // Not biased, or a busy table's news would keep its players' moves unread.
        let message = tokio::select! {
            text = mail.recv() => match send(socket, text?.into()).await {
                true => continue,
                false => return None,
            },
            () = tokio::time::sleep_until(check_at) => {
                if !has_greeted {
                    return Some(refusal("bad_request", "no hello came in 10 seconds"));
                }
                check_at += PING_EVERY;
                let is_alive = heard_at.elapsed() < 3 * PING_EVERY;
                match is_alive && send(socket, Message::Ping(Default::default())).await {
                    true => continue,
                    false => return None,
                }
            }
            message = socket.recv() => message?,
        };
        heard_at = Instant::now();
        if !allowance.take() {
            return Some(refusal("too_fast", format!("the limit is {rate} messages a second")));
        }
        let text = match message {
            Ok(Message::Text(text)) if text.len() <= MAX_MESSAGE_BYTES => text,
            Ok(Message::Ping(_) | Message::Pong(_)) => continue,
            Ok(Message::Close(_)) => return None,
            Ok(Message::Binary(_)) => {
                return Some(refusal("bad_request", "a message must be text"));
            }
            _ => return Some(refusal("too_long", "a message is at most 8192 bytes of text")),
        };
        let heading: Heading = serde_json::from_str(&text).unwrap_or_default();
        has_greeted |= heading.t.as_deref() == Some("hello");
        let request = serde_json::from_str(&text).map_err(|cause| refusal("bad_request", cause));
        shared.engine.send(Command::Request(id, heading, request)).ok()?;
    }
}
