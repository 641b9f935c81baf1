//! Taking connections, and the limits that hold until one has become a WebSocket.

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

const MAX_HEAD_BYTES: usize = 32 * 1024;
/// For a request to arrive, and for the last answer to be taken.
const PATIENCE: Duration = Duration::from_secs(10);
/// It frees the place of a client that asks and never reads. A browser connects again by itself.
const LIFETIME: Duration = Duration::from_secs(50);
const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\
    Content-Type: text/plain\r\n\r\nThe server has no connection to spare.";

/// Keeps at most `limit` plain HTTP connections.
pub async fn serve(mut listener: TcpListener, router: Router, limit: usize) -> Infallible {
    let places = Arc::new(Semaphore::new(limit));
    loop {
        // This `accept` waits out errors, such as a lack of file descriptors.
        let (mut stream, _) = Listener::accept(&mut listener).await;
        let (place, router) = (Arc::clone(&places).try_acquire_owned(), router.clone());
        tokio::spawn(async move {
            match place {
                Ok(_place) => converse(stream, router).await,
                Err(_) => drop(timeout(Duration::from_secs(1), refuse(&mut stream)).await),
            }
        });
    }
}

async fn refuse(stream: &mut TcpStream) -> std::io::Result<u64> {
    stream.write_all(FULL).await?;
    stream.shutdown().await?;
    // Closing with input unread would reset the connection, and could lose the refusal.
    tokio::io::copy(stream, &mut tokio::io::sink()).await
}

/// Ends when the connection closes, or is handed over as a WebSocket.
async fn converse(stream: TcpStream, router: Router) {
    let _ = stream.set_nodelay(true);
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
