//! `make bench-serve`: a crowd plays 斗地主 on a `tablectl serve` of its own, on loopback.

mod audit;
mod player;
mod server;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use player::{PAUSE_MS, Player};
use server::Server;
use std::path::PathBuf;
use std::time::Duration;
use tokio::time::Instant;

const TARGET_P99: Duration = Duration::from_millis(20);
const TARGET_MIB: f64 = 300.0;
const TABLES_SEATED_AT_ONCE: usize = 16;

#[derive(Parser)]
struct Options {
    /// The module that the server loads
    #[arg(long)]
    module: PathBuf,
    #[arg(long, default_value = env!("CARGO_BIN_EXE_tablectl"))]
    tablectl: PathBuf,
    /// Each has three players
    #[arg(long, default_value_t = 1000)]
    tables: u64,
    /// How long they play. A round takes about 50
    #[arg(long, default_value_t = 90)]
    seconds: u64,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    let folder = tempfile::tempdir()?;
    let data = folder.path().join("load.db");
    let (server, address) = Server::start(&options.tablectl, &options.module, &data)?;

    let began = Instant::now();
    let tables: Vec<Vec<Player>> = stream::iter(0..options.tables)
        .map(|number| Player::seat_three(address, number))
        .buffer_unordered(TABLES_SEATED_AT_ONCE)
        .try_collect()
        .await?;
    let players: Vec<Player> = tables.into_iter().flatten().collect();
    println!(
        "{} players sat at {} tables in {:.1?}",
        players.len(),
        options.tables,
        began.elapsed()
    );

    let (cpu_before, length) = (server.cpu_time()?, Duration::from_secs(options.seconds));
    let end = Instant::now() + length;
    let tasks = players.into_iter().map(|player| tokio::spawn(player.play_until(end)));
    let diaries = try_join_all(tasks).await?.into_iter().collect::<Result<Vec<_>>>()?;
    let (cpu, mib) = (server.cpu_time()? - cpu_before, server.peak_resident_mib()?);
    drop(server);

    let mut times: Vec<Duration> = diaries.iter().flat_map(|it| &it.reply_times).copied().collect();
    times.sort_unstable();
    let worst = *times.last().context("nobody moved")?;
    let [p50, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    let (moves, per_second) = (times.len(), times.len() as u64 / options.seconds);
    println!("{moves} moves in {length:?}, {per_second} a second, after pauses of {PAUSE_MS:?} ms");
    println!("Reply: p50 {p50:.2?}, p99 {p99:.2?} (target {TARGET_P99:?}), worst {worst:.2?}");
    println!("Server's peak resident memory: {mib:.0} MiB (target {TARGET_MIB})");
    let (share, each) = (100.0 * cpu.div_duration_f64(length), cpu.div_f64(moves as f64));
    println!("Server's CPU: {share:.0}% of a core, {each:.0?} a move");
    print!("Load average: {}", std::fs::read_to_string("/proc/loadavg")?);

    let rounds = audit::check(&data, &diaries)?;
    println!("{rounds} rounds finished, and every point is accounted for");
    ensure!(p99 < TARGET_P99, "the reply time misses its target");
    ensure!(mib < TARGET_MIB, "the memory misses its target");
    Ok(())
}
