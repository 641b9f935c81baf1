//! A file of lines that only grows. Nothing is kept between calls, so any process or any version of
//! a module can go on where another stopped.

use super::format::MAX_RECORD_BYTES;
use crate::{Error, Result, Status};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const MAX_PARTS: u32 = 100;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Whether a file took what was offered.
pub(crate) enum Offer {
    Taken,
    /// It is left as it was.
    Damaged,
}

/// Offers something to the file at `path`, and if that is damaged, to `NAME_2.EXT` and so on.
/// Returns the path of the one that took it.
pub(crate) fn append_to_first_sound(
    path: &Path,
    mut offer: impl FnMut(&mut Lines) -> io::Result<Offer>,
) -> Result<PathBuf> {
    static ONE_WRITER: Mutex<()> = Mutex::new(());
    let _turn = ONE_WRITER.lock().unwrap_or_else(PoisonError::into_inner);
    let refusal = |path: &Path, cause: &str| {
        Error::new(Status::File, format!("cannot append to {}: {cause}", path.display()))
    };
    for part in (1..=MAX_PARTS).map(|number| part_of(path, number)) {
        match Lines::open(&part).and_then(|mut lines| offer(&mut lines)) {
            Ok(Offer::Taken) => return Ok(part),
            Ok(Offer::Damaged) => {}
            Err(cause) => return Err(refusal(&part, &cause.to_string())),
        }
    }
    Err(refusal(path, "it and the 99 files after it are damaged; move them away"))
}

fn part_of(path: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Records show folded hands, so a new file is not for every user of the machine.
pub(crate) fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o640);
    options.create(true);
    options
}

/// Opening a pipe would wait for its other end.
pub(crate) fn refuse_unless_plain(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a plain file")),
        _ => Ok(()),
    }
}

pub(crate) struct Lines {
    pub(super) path: PathBuf,
    file: File,
    pub(crate) end: u64,
}

/// A line, without the blanks that follow it.
pub(crate) struct Line {
    pub(super) start: u64,
    /// Only its end, if it is longer than any record. Empty if there is no line.
    pub(crate) text: Vec<u8>,
}

impl Lines {
    fn open(path: &Path) -> io::Result<Self> {
        Self::open_with(path, private().write(true))
    }

    pub(super) fn open_to_read(path: &Path) -> io::Result<Self> {
        Self::open_with(path, &mut OpenOptions::new())
    }

    fn open_with(path: &Path, options: &mut OpenOptions) -> io::Result<Self> {
        refuse_unless_plain(path)?;
        let file = options.read(true).open(path)?;
        Ok(Self { path: path.into(), end: file.metadata()?.len(), file })
    }

    /// The last line before `end` that is not blank.
    pub(crate) fn line_before(&mut self, end: u64) -> io::Result<Line> {
        let mut count = 8192;
        loop {
            let bytes = self.read(end.saturating_sub(count), end)?;
            let (offset, kept) = (end - bytes.len() as u64, bytes.trim_ascii_end());
            let start = match kept.iter().rposition(|&byte| byte == b'\n') {
                Some(line_end) => line_end + 1,
                None if offset == 0 && kept.starts_with(BYTE_ORDER_MARK) => BYTE_ORDER_MARK.len(),
                None if offset == 0 || count > 2 * MAX_RECORD_BYTES as u64 => 0,
                None => {
                    count *= 4;
                    continue;
                }
            };
            return Ok(Line { start: offset + start as u64, text: kept[start..].into() });
        }
    }

    pub(super) fn read(&mut self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (end - start) as usize];
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(&mut bytes).map(|()| bytes)
    }

    pub(super) fn cut(&mut self, end: u64) -> io::Result<()> {
        self.file.set_len(end).map(|()| self.end = end)
    }

    /// Writes `lines`, which end in a line feed, on a line of their own, whole or not at all.
    pub(crate) fn append(&mut self, lines: &[u8]) -> io::Result<Offer> {
        let last = self.read(self.end.saturating_sub(4), self.end)?;
        let is_open = last.last().is_some_and(|&byte| byte != b'\n') && last != BYTE_ORDER_MARK;
        let written = match is_open {
            true => self.file.write_all(&[b"\n", lines].concat()),
            false => self.file.write_all(lines),
        };
        // If the cut fails too, the next call finds a torn line.
        written.map(|()| Offer::Taken).inspect_err(|_| drop(self.cut(self.end)))
    }
}
