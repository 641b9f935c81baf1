//! The database. Writes gather in one transaction until `commit`.

use super::checkpoints::Checkpoints;
use anyhow::{Result, ensure};
use fs4::fs_std::FileExt;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row, params};
use serde_json::{Value, json};
use std::fs::{File, OpenOptions};
use std::path::Path;

/// "tsnk".
const APPLICATION_ID: i32 = 0x7473_6E6B;
const VERSION: i32 = 1;
const SUMMARY: &str = "number, rounds.round, game, time, chair, score, seats";
const OWN_ROUNDS: &str = "players JOIN rounds ON players.round = number WHERE person = ?1";

pub struct Person {
    pub name: String,
    pub balance: i64,
}

pub struct Store {
    /// First, so that the writer closes last, and folds the log into the file.
    _checkpoints: Checkpoints,
    connection: Connection,
    _locks: Vec<File>,
}

/// Saves show every hand, so the files are their owner's alone.
fn create_private(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)
}

/// Makes the file if need be, and keeps other servers from it, by whatever link they name it.
fn lock(path: &Path) -> Result<Vec<File>> {
    let database = create_private(path)?;
    let mut lock_path = path.canonicalize()?.into_os_string();
    lock_path.push(".lock");
    let mut locks = vec![create_private(lock_path.as_ref())?];
    // This covers hard links and mounts. Elsewhere it would shut out SQLite itself.
    locks.extend(cfg!(target_os = "linux").then_some(database));
    for lock in &locks {
        ensure!(lock.try_lock_exclusive()?, "another server is using it");
    }
    Ok(locks)
}

/// Whether the file has our tables yet. It only reads, so a file that is refused stays as it was.
fn check_existing(path: &Path) -> Result<bool> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    let damaged = |cause| anyhow::anyhow!("it is damaged, or no database: {cause}");
    if number("SELECT count(*) FROM sqlite_schema").map_err(damaged)? == 0 {
        return Ok(false);
    }
    ensure!(number("PRAGMA application_id")? == APPLICATION_ID, "it is another program's database");
    let version = number("PRAGMA user_version")?;
    ensure!(
        version <= VERSION,
        "it has version {version}, which is newer than this tablectl's {VERSION}"
    );
    let verdict: String =
        connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(damaged)?;
    ensure!(verdict == "ok", "it is damaged: {verdict}");
    Ok(true)
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let has_tables = path.exists() && check_existing(path)?;
        let locks = lock(path)?;
        let connection = Connection::open(path)?;
        // A commit survives the process. A power cut may undo the last ones, each as a whole.
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")?;
        if !has_tables {
            let schema = include_str!("schema.sql");
            connection.execute_batch(&format!(
                "BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT;"
            ))?;
        }
        Ok(Self { _checkpoints: Checkpoints::start(path, &connection)?, connection, _locks: locks })
    }

    fn write(&self, statement: &str, values: impl Params) -> Result<()> {
        if self.connection.is_autocommit() {
            self.connection.execute_batch("BEGIN IMMEDIATE")?;
        }
        self.connection.prepare_cached(statement)?.execute(values)?;
        Ok(())
    }

    pub fn commit(&self) -> Result<()> {
        if !self.connection.is_autocommit() {
            self.connection.execute_batch("COMMIT")?;
        }
        Ok(())
    }

    fn all<T>(
        &self,
        query: &str,
        values: impl Params,
        read: fn(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self
            .connection
            .prepare_cached(query)?
            .query_map(values, read)?
            .collect::<Result<_, _>>()?)
    }

    pub fn people(&self) -> Result<Vec<(u32, Person)>> {
        self.all("SELECT id, name, balance FROM people", [], |row| {
            Ok((row.get(0)?, Person { name: row.get(1)?, balance: row.get(2)? }))
        })
    }

    pub fn person_with(&self, token_hash: &[u8]) -> Result<Option<u32>> {
        let mut query =
            self.connection.prepare_cached("SELECT id FROM people WHERE token_hash = ?1")?;
        Ok(query.query_row([token_hash], |row| row.get(0)).optional()?)
    }

    pub fn add_person(&self, token_hash: &[u8], person: &Person) -> Result<u32> {
        let insert = "INSERT INTO people (token_hash, name, balance) VALUES (?1, ?2, ?3)";
        self.write(insert, params![token_hash, person.name, person.balance])?;
        let id = self.connection.last_insert_rowid().try_into()?;
        self.credit("granted", -person.balance).map(|()| id)
    }

    /// Those with no finished round.
    pub fn newcomers(&self) -> Result<Vec<u32>> {
        let query =
            "SELECT id FROM people WHERE NOT EXISTS (SELECT 1 FROM players WHERE person = id)";
        self.all(query, [], |row| row.get(0))
    }

    pub fn remove_person(&self, id: u32, person: &Person) -> Result<()> {
        self.write("DELETE FROM people WHERE id = ?1", [id])?;
        self.credit("granted", person.balance)
    }

    pub fn update_person(&self, id: u32, person: &Person) -> Result<()> {
        let update = "UPDATE people SET name = ?2, balance = ?3 WHERE id = ?1";
        self.write(update, params![id, person.name, person.balance])
    }

    pub fn credit(&self, account: &str, amount: i64) -> Result<()> {
        let add =
            "INSERT INTO accounts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET balance = balance + ?2";
        if amount == 0 { Ok(()) } else { self.write(add, params![account, amount]) }
    }

    pub fn balance_of(&self, account: &str) -> Result<i64> {
        let query = "SELECT balance FROM accounts WHERE name = ?1";
        Ok(self.all(query, [account], |row| row.get(0))?.pop().unwrap_or(0))
    }

    /// Each table's id, setup and save.
    pub fn tables(&self) -> Result<Vec<(String, String, String)>> {
        self.all("SELECT id, setup, save FROM tables", [], |row| row.try_into())
    }

    pub fn save_table(&self, id: &str, setup: &str, save: &str) -> Result<()> {
        let upsert = "INSERT INTO tables VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET setup = ?2, save = ?3";
        self.write(upsert, [id, setup, save])
    }

    pub fn remove_table(&self, id: &str) -> Result<()> {
        self.write("DELETE FROM tables WHERE id = ?1", [id])
    }

    /// `players` are the people in the round, each with their chair and score.
    pub fn add_round(
        &self,
        line: &str,
        record: &Value,
        seats: &Value,
        players: &[(u32, u16, i64)],
    ) -> Result<()> {
        let insert =
            "INSERT INTO rounds (round, game, time, seats, record) VALUES (?1, ?2, ?3, ?4, ?5)";
        let (round, game, time) =
            (record["round"].as_str(), record["game"].as_str(), record["time"].as_i64());
        self.write(insert, params![round, game, time, seats.to_string(), line])?;
        let number = self.connection.last_insert_rowid();
        players.iter().try_for_each(|(person, chair, score)| {
            self.write(
                "INSERT INTO players VALUES (?1, ?2, ?3, ?4)",
                params![person, number, chair, score],
            )
        })
    }

    pub fn rounds_of(&self, person: u32, before: i64) -> Result<Vec<Value>> {
        let query = format!(
            "SELECT {SUMMARY} FROM {OWN_ROUNDS} AND players.round < ?2 ORDER BY players.round DESC LIMIT 50"
        );
        self.all(&query, params![person, before], summary)
    }

    /// A finished round's summary and record, if this person played in it.
    pub fn round_of(&self, person: u32, round: &str) -> Result<Option<(Value, String)>> {
        let query = format!("SELECT {SUMMARY}, record FROM {OWN_ROUNDS} AND rounds.round = ?2");
        Ok(self.all(&query, params![person, round], |row| Ok((summary(row)?, row.get(7)?)))?.pop())
    }
}

fn summary(row: &Row<'_>) -> rusqlite::Result<Value> {
    let (number, round, game, time, chair, score, seats): (
        i64,
        String,
        String,
        i64,
        u16,
        i64,
        String,
    ) = row.try_into()?;
    let seats: Value = serde_json::from_str(&seats).unwrap_or_default();
    Ok(
        json!({"number": number, "round": round, "game": game, "time": time, "chair": chair, "score": score, "seats": seats}),
    )
}
