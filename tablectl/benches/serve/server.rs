//! The server under load, and what Linux says that it uses.

use anyhow::{Context, Result};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Killed when dropped, so the audit reads what a crash would leave.
pub struct Server(Child);

impl Server {
    pub fn start(tool: &Path, module: &Path, data: &Path) -> Result<(Self, SocketAddr)> {
        let mut command = Command::new(tool);
        command.arg("--module").arg(module).args(["serve", "--port", "0", "--data"]).arg(data);
        // Every player comes from loopback.
        command.args(["--max-per-address", "100000"]);
        let child = command.stdout(Stdio::piped()).spawn();
        let mut server = Self(child.with_context(|| format!("cannot run {}", tool.display()))?);
        let mut line = String::new();
        BufReader::new(server.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        let (_, url) = line.split_once("http://").context("the server did not start")?;
        let address = url.split(['/', ' ', '\n']).next().unwrap_or_default().parse()?;
        Ok((server, address))
    }

    pub fn peak_resident_mib(&self) -> Result<f64> {
        let status = self.read("status")?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kib: f64 = line.context("no VmHWM")?.trim_end_matches("kB").trim().parse()?;
        Ok(kib / 1024.0)
    }

    /// User and system time, of all threads.
    pub fn cpu_time(&self) -> Result<Duration> {
        const MS_PER_TICK: u64 = 10;
        let stat = self.read("stat")?;
        let (_, after_name) = stat.rsplit_once(") ").context("a bad stat file")?;
        let ticks = after_name.split(' ').skip(11).take(2).map(str::parse::<u64>);
        Ok(Duration::from_millis(ticks.sum::<Result<u64, _>>()? * MS_PER_TICK))
    }

    fn read(&self, name: &str) -> Result<String> {
        let path = format!("/proc/{}/{name}", self.0.id());
        std::fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
