//! Appending to a file of records. Nothing is kept between calls, so any process or any version of
//! a module can go on where another stopped.

use super::chain::{SEAL_BYTES, check_finished, link, open_seal, read_seal};
use super::format::MAX_RECORD_BYTES;
use crate::{Error, Result, Status};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Chains `record` to the file's last line and writes it, whole or not at all.
pub(crate) fn append(path: &Path, record: &[u8]) -> Result<()> {
    static ONE_WRITER: Mutex<()> = Mutex::new(());
    check_finished(record)?;
    let _turn = ONE_WRITER.lock().unwrap_or_else(PoisonError::into_inner);
    write_line(path, record).map_err(|cause| {
        Error::new(Status::File, format!("cannot append to {}: {cause}", path.display()))
    })
}

fn write_line(path: &Path, record: &[u8]) -> io::Result<()> {
    // Opening a pipe would wait for its reader.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut file = private().read(true).write(true).open(path)?;
    let mut end = file.metadata()?.len();
    let mut last = read_before(&mut file, end, SEAL_BYTES + 1)?;
    if last.last().is_some_and(|&byte| byte != b'\n') {
        end = mend_tail(&mut file, end, path)?;
        last = read_before(&mut file, end, SEAL_BYTES + 1)?;
    }
    if last.pop().is_some() && read_seal(&last).is_none() {
        return Err(io::Error::other("its last line is no record; move the file away"));
    }
    let mut line = Vec::with_capacity(record.len() + 1);
    line.extend_from_slice(record);
    link(&mut line, &last).map_err(io::Error::other)?;
    line.push(b'\n');
    file.seek(SeekFrom::Start(end))?;
    // If the cut fails too, the next call finds a torn line.
    file.write_all(&line).inspect_err(|_| drop(file.set_len(end)))
}

/// Records show folded hands, so a new file is not for every user of the machine.
fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o640);
    options.create(true);
    options
}

/// Deals with a last line that a crash left without its end. Returns the file's new length.
fn mend_tail(file: &mut File, end: u64, path: &Path) -> io::Result<u64> {
    let tail = read_before(file, end, MAX_RECORD_BYTES + 1)?;
    let torn = tail.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    if open_seal(torn).is_ok() {
        file.write_all(b"\n")?;
        return Ok(end + 1);
    }
    // After a power cut, a file system may show zeroes in place of what was being written.
    let could_be_record =
        torn.iter().zip(b"{\"format\":").all(|(&is, &ours)| is == ours || is == 0);
    let kept = &tail[..tail.len() - torn.len()];
    let follows_record = kept.split_last().is_none_or(|(_, line)| read_seal(line).is_some());
    if torn.len() > MAX_RECORD_BYTES || !could_be_record || !follows_record {
        return Err(io::Error::other("it does not end with a record; move the file away"));
    }
    let mut aside = path.as_os_str().to_owned();
    aside.push(".torn");
    private().append(true).open(aside)?.write_all(&[torn, b"\n"].concat())?;
    let end = end - torn.len() as u64;
    file.set_len(end).map(|()| end)
}

/// Up to `count` bytes that end at `end`.
fn read_before(file: &mut File, end: u64, count: usize) -> io::Result<Vec<u8>> {
    let start = end.saturating_sub(count as u64);
    let mut bytes = vec![0; (end - start) as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}
