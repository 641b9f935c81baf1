//! The files that some paths name: plain, gzipped, inside a zip, or a stream.

use super::faults::Faults;
use super::reader::{LEDGER_KEY, value_after};
use crate::record_file::RecordFile;
use anyhow::{Context, Result, bail, ensure};
use chrono::NaiveDate;
use indicatif::ProgressBar;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::ZipArchive;

/// As much of a stream as is kept, so that its first line can be read twice.
const STREAM_START_BYTES: u64 = 1 << 20;
const UNREAD_ARCHIVES: [&str; 5] = [".rar", ".7z", ".tar", ".tar.gz", ".tgz"];

pub struct Source {
    /// For messages.
    pub name: String,
    pub day: Option<DayFile>,
    /// What reading it adds to a progress bar.
    pub size: u64,
    storage: Storage,
    head: OnceCell<Head>,
}

enum Storage {
    File(PathBuf),
    Zipped { archive: PathBuf, index: usize },
    Stream { start: Vec<u8>, rest: Cell<Option<Box<dyn Read>>> },
}

/// What a name such as `LandServer.7.2026-03-01_2.jsonl` says.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct DayFile {
    pub date: NaiveDate,
    pub room: u32,
    pub module: String,
    part: u32,
}

/// What a file's first line says.
#[derive(Default)]
pub struct Head {
    pub is_ledger: bool,
    /// Copies of a file share it.
    pub digest: Option<[u8; 32]>,
    pub previous_day: Option<PreviousDay>,
}

#[derive(Deserialize)]
pub struct PreviousDay {
    pub date: String,
    pub hash: Option<String>,
}

impl Source {
    /// By day and then by room. Files of other names come last, in the order that they were found.
    pub fn find(paths: &[PathBuf], faults: &mut Faults) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for path in paths {
            let before = (found.len(), faults.count());
            add_path(path, &mut found, faults).with_context(|| path.display().to_string())?;
            ensure!(
                (found.len(), faults.count()) != before,
                "{}: it has no .jsonl file",
                path.display()
            );
        }
        found.sort_by_key(|it| (it.day.is_none(), it.day.clone()));
        Ok(found)
    }

    fn new(name: String, size: u64, storage: Storage) -> Self {
        Self { day: DayFile::of(&name), name, size, storage, head: OnceCell::new() }
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.storage, Storage::Stream { .. })
    }

    /// A file that cannot be read is judged by its name, and fails when it is read in earnest.
    pub fn head(&self) -> &Head {
        let of_file =
            |file: &mut RecordFile<'_>| Ok(Head::of(file.next_line()?.context("empty")?.tidied()));
        self.head.get_or_init(|| {
            let head = match &self.storage {
                Storage::Stream { start, .. } => {
                    RecordFile::new(&start[..]).and_then(|mut it| of_file(&mut it))
                }
                _ => self.read(&ProgressBar::hidden(), of_file),
            };
            let is_named_ledger = file_name(&self.name).contains(".ledger");
            match head {
                Ok(Some(head)) => head,
                _ => Head { is_ledger: is_named_ledger, ..Head::default() },
            }
        })
    }

    pub fn read<T>(
        &self,
        progress: &ProgressBar,
        body: impl FnOnce(&mut RecordFile<'_>) -> Result<T>,
    ) -> Result<T> {
        let read = |input: &mut dyn Read| body(&mut RecordFile::new(progress.wrap_read(input))?);
        match &self.storage {
            Storage::File(path) => read(&mut File::open(path)?),
            Storage::Zipped { archive, index } => read(&mut open_zip(archive)?.by_index(*index)?),
            Storage::Stream { start, rest } => {
                let rest = rest.take().context("it must be read twice, so name a file")?;
                read(&mut start.chain(rest))
            }
        }
    }
}

impl Head {
    /// None if the line is of neither kind.
    fn of(line: &[u8]) -> Option<Self> {
        let is_record = line.starts_with(b"{\"format\":");
        // A ledger has no hashes, so a tool may have put its keys in another order.
        let is_ledger = !is_record && memchr::memmem::find(line, LEDGER_KEY).is_some();
        (is_ledger || is_record).then(|| Self {
            is_ledger,
            digest: Some(Sha256::digest(line).into()),
            previous_day: value_after(line, b",\"previous_day\":").and_then(Result::ok),
        })
    }
}

impl DayFile {
    fn of(path: &str) -> Option<Self> {
        let parts: Vec<&str> = file_name(path).split('.').collect();
        (2..parts.len()).rev().find_map(|at| {
            let (date, part) = parts[at].split_once('_').unwrap_or((parts[at], "1"));
            Some(Self {
                date: date.parse().ok()?,
                room: parts[at - 1].parse().ok()?,
                module: parts[..at - 1].join("."),
                part: part.parse().ok()?,
            })
        })
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether a file that was only found, and not named, should hold rounds.
fn holds_rounds(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    let is_packed_day = name.ends_with(".gz") && DayFile::of(&name).is_some();
    // macOS puts a file's attributes in one of its name with `._` before it.
    (name.contains(".jsonl") || is_packed_day) && !name.contains(".torn") && !name.starts_with("._")
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

fn add_path(path: &Path, found: &mut Vec<Source>, faults: &mut Faults) -> Result<()> {
    if path == Path::new("-") {
        return add_stream(path, Box::new(io::stdin()), found);
    }
    let is_clock = |it: &str| it.contains(':') && it.split(':').all(|it| it.parse::<u8>().is_ok());
    match path.metadata() {
        Err(_) if path.to_str().is_some_and(is_clock) => {
            bail!("there is no such file; put a date and its time in one pair of quotes")
        }
        Err(cause) => bail!(cause),
        Ok(it) if it.is_dir() => add_folder(path, found, faults),
        Ok(it) if it.is_file() => add_file(path, found, faults),
        Ok(_) => add_stream(path, Box::new(File::open(path)?), found)?,
    }
    Ok(())
}

fn add_folder(folder: &Path, found: &mut Vec<Source>, faults: &mut Faults) {
    // The ledger's folder may be a link.
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Err(cause) if cause.loop_ancestor().is_some() => {}
            Err(cause) => {
                faults.add(&cause.path().unwrap_or(folder).display().to_string(), cause.to_string())
            }
            Ok(entry) if entry.file_type().is_file() => {
                let name = entry.path().display().to_string();
                if is_zip(entry.path()) || holds_rounds(&name) {
                    add_file(entry.path(), found, faults);
                } else if UNREAD_ARCHIVES.iter().any(|it| name.to_lowercase().ends_with(it)) {
                    crate::output::note(&format!("{name} is left out: only gzip and zip are read"));
                }
            }
            Ok(_) => {}
        }
    }
}

fn add_file(path: &Path, found: &mut Vec<Source>, faults: &mut Faults) {
    let name = path.display().to_string();
    if !is_zip(path) {
        let size = path.metadata().map_or(0, |it| it.len());
        found.push(Source::new(name, size, Storage::File(path.into())));
    } else if let Err(cause) = add_zipped(path, found) {
        faults.add(&name, cause);
    }
}

fn add_zipped(path: &Path, found: &mut Vec<Source>) -> Result<()> {
    let mut archive = open_zip(path)?;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        // Chinese Windows writes the names in GBK.
        let inner = tablesink::text::decode(entry.name_raw()).text;
        let name = format!("{}/{}", path.display(), inner.replace(char::is_control, "\u{FFFD}"));
        if entry.is_file() && holds_rounds(&name) {
            found.push(Source::new(
                name,
                entry.size(),
                Storage::Zipped { archive: path.into(), index },
            ));
        }
    }
    Ok(())
}

fn open_zip(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

fn add_stream(path: &Path, mut input: Box<dyn Read>, found: &mut Vec<Source>) -> Result<()> {
    let mut start = Vec::new();
    (&mut input).take(STREAM_START_BYTES).read_to_end(&mut start)?;
    let storage = Storage::Stream { start, rest: Some(input).into() };
    found.push(Source::new(path.display().to_string(), 0, storage));
    Ok(())
}
