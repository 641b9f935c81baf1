//! A saved game: the table as the module saves it, then a line with what the frame knows.
//!
//! The file is rewritten after every step, and a settlement reaches it in the same write as the
//! balances that it changed. So loading it never brings back a round that was settled.

use crate::module::{Level, Terms};
use crate::record_file::RecordFile;
use anyhow::{Context, Result, bail, ensure};
use fs4::fs_std::FileExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const FORMAT: u64 = 1;
const FORMAT_KEY: &str = "tablectl_save";

/// All that a table does not keep.
#[derive(Serialize, Deserialize)]
pub struct Sitting {
    /// Passwords included.
    pub rules: Value,
    pub terms: Terms,
    pub bots: Vec<Option<Level>>,
    pub first_balance: i64,
    pub balances: Vec<i64>,
    /// The round in play, or else the last one; from 1.
    pub round: u64,
    pub seed: Option<u64>,
    pub has_clock: bool,
}

pub struct Save {
    pub table: String,
    pub sitting: Sitting,
}

/// Whether this is a save's second line, which is no record.
pub fn is_sitting(line: &Value) -> bool {
    line.get(FORMAT_KEY).is_some()
}

fn checksum(table: &str, sitting: &Value) -> String {
    let digest = Sha256::new().chain_update(table).chain_update(sitting.to_string()).finalize();
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A save's place, held against other processes.
pub struct SaveFile {
    pub path: PathBuf,
    _lock: File,
}

impl SaveFile {
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            ensure!(!path.try_exists()?, "the file exists; go on with --load, or name a new one");
            Self::lock(path.to_owned())
        };
        create().with_context(|| format!("cannot save to {}", path.display()))
    }

    /// A new file in the current folder.
    pub fn create_for(game: &str) -> Result<Self> {
        let mut names = (1..=u16::MAX).map(|number| PathBuf::from(format!("{game}-{number}.save")));
        Self::create(&names.find(|name| !name.exists()).context("this folder is full of saves")?)
    }

    pub fn load(path: &Path) -> Result<(Self, Save)> {
        // The first reading keeps a lock file from being left beside something that is no save.
        read(path)?;
        let real_path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        Ok((Self::lock(real_path)?, read(path)?))
    }

    /// The lock is on a file of its own, since each write replaces the save.
    fn lock(path: PathBuf) -> Result<Self> {
        let mut name = path.clone().into_os_string();
        name.push(".lock");
        let lock = File::options().append(true).create(true).read(true).open(name)?;
        ensure!(lock.try_lock_exclusive()?, "another tablectl is playing it");
        Ok(Self { path, _lock: lock })
    }

    /// Replaces the file whole, or not at all. Only its owner can read it.
    pub fn write(&self, Save { table, sitting }: &Save) -> Result<()> {
        let write = || -> Result<()> {
            let sitting = serde_json::to_value(sitting)?;
            let check = checksum(table, &sitting);
            let line = json!({ FORMAT_KEY: FORMAT, "sitting": sitting, "check": check });
            let folder = self.path.parent().filter(|it| !it.as_os_str().is_empty());
            let mut draft = NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
            draft.write_all(format!("{table}\n{line}\n").as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map_err(|failure| failure.error)?;
            Ok(())
        };
        write().with_context(|| format!("cannot save to {}", self.path.display()))
    }
}

fn read(path: &Path) -> Result<Save> {
    ensure!(path != Path::new("-"), "a save is a file, which play keeps up to date");
    let mut file = RecordFile::open(path)?;
    let mut next_line = || -> Result<Option<String>> {
        Ok(file.next_line()?.map(|line| String::from_utf8_lossy(line.tidied()).into_owned()))
    };
    let table = next_line()?.context("the file is empty")?;
    let line = next_line()?.and_then(|line| serde_json::from_str::<Value>(&line).ok());
    let Some(mut line) = line.filter(is_sitting) else {
        bail!(
            "it is cut short, or is no save of tablectl play: its second line should have the seats"
        );
    };
    let format = &line[FORMAT_KEY];
    ensure!(*format == FORMAT, "it has format {format}, and this tablectl reads {FORMAT}");
    while let Some(more) = next_line()? {
        ensure!(more.is_empty(), "it has more than a save's two lines, which saving would lose");
    }
    let sitting = line["sitting"].take();
    ensure!(line["check"] == checksum(&table, &sitting), "it is damaged: its checksum is wrong");
    let sitting: Sitting = serde_json::from_value(sitting).context("its seats are unreadable")?;
    ensure!(sitting.balances.len() == sitting.bots.len(), "it lacks a balance for each seat");
    ensure!(sitting.rules["wire"] == "json", "its rules are not for the json wire");
    Ok(Save { table, sitting })
}
