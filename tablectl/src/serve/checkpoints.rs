//! Copies SQLite's log into the database on a thread of its own, since that waits for the disk.

use anyhow::Result;
use rusqlite::Connection;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(50);
/// Under steady writes this thread never quite catches up, so the log cannot start again. At this
/// many pages the writer copies the little that is left itself.
const WRITERS_TURN_PAGES: u32 = 32_000;

pub struct Checkpoints(Option<(Sender<()>, JoinHandle<()>)>);

impl Checkpoints {
    pub fn start(path: &Path, writer: &Connection) -> Result<Self> {
        writer.pragma_update(None, "wal_autocheckpoint", WRITERS_TURN_PAGES)?;
        let connection = Connection::open(path)?;
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            while stopped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                // A failure loses nothing: the log keeps it all, and the writer meets the cause too.
                let _ = connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()));
            }
        });
        Ok(Self(Some((stop, thread))))
    }
}

impl Drop for Checkpoints {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
