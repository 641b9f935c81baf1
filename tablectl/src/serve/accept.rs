//! Taking connections, and the limits that hold until one has become a WebSocket.

use super::addresses::{Full, Places, is_among};
use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};

use tokio::time::timeout;

const MAX_HEAD_BYTES: usize = 32 * 1024;
/// For a request to arrive, and for the last answer to be taken.
const PATIENCE: Duration = Duration::from_secs(10);
/// It frees the place of a client that asks and never reads. A browser connects again by itself.
const LIFETIME: Duration = Duration::from_secs(50);
/// The system would hold megabytes, which a slow link would have to take before any answer.
const SEND_BUFFER_BYTES: usize = 32 * 1024;

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// Each plain HTTP connection takes one of the `places`. The `proxies` carry everyone's.
pub async fn serve(
    mut listener: TcpListener,
    router: Router,
    places: Arc<Places>,
    proxies: Vec<IpAddr>,
) -> Infallible {
    loop {
        // This `accept` waits out errors, such as a lack of file descriptors.
        let (mut stream, peer) = Listener::accept(&mut listener).await;
        let (peer, router) = (peer.ip(), router.clone());
        let place = places.take((!is_among(&proxies, peer)).then(|| peer.into()));
        tokio::spawn(async move {
            match place {
                Ok(_place) => converse(stream, router.layer(Extension(Peer(peer)))).await,
                Err(full) => drop(timeout(Duration::from_secs(1), refuse(&mut stream, full)).await),
            }
        });
    }
}

async fn refuse(stream: &mut TcpStream, full: Full) -> std::io::Result<u64> {
    let (status, cause) = match full {
        Full::Server => ("503 Service Unavailable", "The server has no connection to spare."),
        Full::Address => ("429 Too Many Requests", "Your address has too many connections."),
    };
    let head = "Connection: close\r\nContent-Type: text/plain";
    stream.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{cause}").as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with input unread would reset the connection, and could lose the refusal.
    tokio::io::copy(stream, &mut tokio::io::sink()).await
}

/// Ends when the connection closes, or is handed over as a WebSocket.
async fn converse(stream: TcpStream, router: Router) {
    let _ = stream.set_nodelay(true);
    let _ = socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD_BYTES);
    let service = TowerToHyperService::new(router);
    let mut connection =
        pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(PATIENCE, connection).await;
    }
}
