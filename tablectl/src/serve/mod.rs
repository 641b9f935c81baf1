//! `tablectl serve`: a frame for browsers. `web/contract.d.ts` has its protocol.
//!
//! The network threads only parse and pass on. One thread owns the people, the tables and the
//! database, and tells nobody of a step before that step is committed.

mod accept;
mod addresses;
mod allowance;
mod catalog;
mod checkpoints;
mod engine;
mod guard;
mod http;
mod mail;
mod protocol;
mod socket;
mod status;
mod store;

use crate::module::Module;
use addresses::Places;
use anyhow::{Context, Result, ensure};
use status::Status;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use tokio::signal;
use tokio::sync::oneshot;

/// Plain HTTP connections may outnumber WebSockets by this many, since a page loads over several.
const SPARE_HTTP_CONNECTIONS: usize = 64;
/// An address may have this many times its WebSockets, since a browser opens six at once.
const HTTP_CONNECTIONS_EACH: usize = 8;

#[derive(Clone, clap::Args)]
pub struct Options {
    /// The port; 0 takes a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address to listen on. Anything but loopback lets other machines in
    #[arg(long, default_value = "127.0.0.1", value_name = "ADDRESS")]
    listen: IpAddr,
    /// Also offer /status and /metrics to a monitor, on this port; 0 takes a free one
    #[arg(long, value_name = "PORT")]
    status_port: Option<u16>,
    /// The address for that port
    #[arg(long, default_value = "127.0.0.1", value_name = "ADDRESS", requires = "status_port")]
    status_listen: IpAddr,
    /// A name under which browsers reach the server, beside its addresses. It may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The database, which is made on the first start
    #[arg(long, default_value = "tablesink.db", value_name = "FILE")]
    data: PathBuf,
    /// A folder whose files are served in place of the page's own, such as games/NAME.js
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
    /// The most open WebSockets
    #[arg(long, default_value_t = 5000, value_name = "N")]
    max_connections: u32,
    /// The most tables
    #[arg(long, default_value_t = 2000, value_name = "N")]
    max_tables: usize,
    /// The most people in the database
    #[arg(long, default_value_t = 100_000, value_name = "N")]
    max_people: usize,
    /// The most WebSockets, tables, and new people a day, for one address
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_per_address: u32,
    /// A proxy whose X-Forwarded-For names the visitor's address. It may be repeated
    #[arg(long, value_name = "ADDRESS")]
    trust_proxy: Vec<IpAddr>,
    /// How long a person who never played is kept, and a table that is empty or never dealt
    #[arg(long, default_value_t = 86_400, value_name = "SECONDS")]
    keep_unused: u32,
    /// How long a seat among other people is kept, between rounds, for someone who is away
    #[arg(long, default_value_t = 120, value_name = "SECONDS")]
    keep_seat: u32,
    /// The most messages a second from one connection, after a burst of five seconds' worth
    #[arg(long, default_value_t = 30, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_rate: u32,
}

/// What the network threads share.
struct Shared {
    options: Options,
    catalog: String,
    engine: mpsc::Sender<engine::Command>,
    records: crate::module::Records,
    connections: Arc<Places>,
}

pub fn run(module: Module, options: &Options) -> Result<()> {
    let (records, catalog) = (module.records()?, catalog::describe(module)?);
    if let Some(folder) = &options.page {
        ensure!(folder.is_dir(), "--page {} is not a folder", folder.display());
    }
    // Before the database, so that a port in use leaves no file behind.
    let listener = bind(options.listen, options.port)?;
    let monitor = options.status_port.map(|port| -> Result<Monitor> {
        Ok((bind(options.status_listen, port)?, Arc::new(Status::new(module.counter()?))))
    });
    let monitor = monitor.transpose()?;
    let store = store::Store::open(&options.data)
        .with_context(|| format!("cannot open the database {}", options.data.display()))?;
    // Each connection is an open file, and the usual limit is about a thousand.
    let _ = rlimit::increase_nofile_limit(2 * u64::from(options.max_connections) + 256);

    let (commands, inbox) = mpsc::channel();
    let ((started, has_started), (stopped, has_stopped)) =
        (mpsc::channel(), oneshot::channel::<()>());
    let (limits, described) = (options.clone(), catalog.clone());
    let status = monitor.as_ref().map(|it| Arc::clone(&it.1));
    let engine = std::thread::spawn(move || {
        let _stopped = stopped;
        let engine = engine::Engine::resume(module, store, limits, &described, status)?;
        let _ = started.send(());
        engine.run(&inbox)
    });
    let shared = Arc::new(Shared {
        options: options.clone(),
        catalog: catalog.to_string(),
        engine: commands.clone(),
        records,
        connections: Places::new(
            options.max_connections as usize,
            options.max_per_address as usize,
        ),
    });
    let served =
        has_started.recv().map_or(Ok(()), |()| listen(listener, monitor, shared, has_stopped));
    let _ = commands.send(engine::Command::Stop);
    engine.join().ok().context("the tables' thread failed")?.and(served)
}

type Monitor = (TcpListener, Arc<Status>);

fn bind(address: IpAddr, port: u16) -> Result<TcpListener> {
    let address = SocketAddr::new(address, port);
    let listener =
        TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
    Ok(listener.set_nonblocking(true).map(|()| listener)?)
}

/// Serves until it is told to stop, or the engine has stopped.
fn listen(
    listener: TcpListener,
    monitor: Option<Monitor>,
    shared: Arc<Shared>,
    has_stopped: oneshot::Receiver<()>,
) -> Result<()> {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.max_blocking_threads(2).enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        #[cfg(unix)]
        let mut terminate = signal::unix::signal(signal::unix::SignalKind::terminate())?;
        #[cfg(windows)]
        let mut terminate = signal::windows::ctrl_close()?;
        println!("Serving on http://{}/", listener.local_addr()?);
        if let Some((listener, status)) = monitor {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            println!("Status on http://{}/status", listener.local_addr()?);
            let options =
                Options { listen: shared.options.status_listen, ..shared.options.clone() };
            let places = Places::new(status::MAX_CONNECTIONS, status::MAX_CONNECTIONS);
tokio::spawn(accept::serve(listener, status::router(status, options), places, Vec::new()));
        }
        let Options { max_connections, max_per_address, .. } = shared.options;
        let places = Places::new((max_connections as usize).saturating_add(SPARE_HTTP_CONNECTIONS), (max_per_address as usize).saturating_mul(HTTP_CONNECTIONS_EACH));
        let proxies = shared.options.trust_proxy.clone();
        tokio::select! {
            never = accept::serve(listener, http::router(shared), places, proxies) => match never {},
            interrupted = signal::ctrl_c() => Ok(interrupted?),
            _ = terminate.recv() => Ok(()),
            _ = has_stopped => Ok(()),
        }
    })
}
