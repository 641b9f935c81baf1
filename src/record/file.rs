//! Appending to a file of records.

use super::chain::{check_finished, link, open_seal};
use super::format::{MAX_RECORD_BYTES, with_fields};
use super::lines::{Line, Lines, Offer, append_to_first_sound, private};
use crate::Result;
use crate::hex::Hex;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Chains `record` to the file's last line and writes it, whole or not at all.
pub(crate) fn append(path: &Path, record: &[u8]) -> Result<()> {
    append_with(path, record, |_| Vec::new()).map(drop)
}

/// The same, adding the fields of a JSON object. `fields` is told the file if the line is its first.
/// Returns the line's hash and its file, which is a new one if `path` is damaged.
pub(crate) fn append_with(
    path: &Path,
    record: &[u8],
    fields: impl Fn(Option<&Path>) -> Vec<u8>,
) -> Result<(Hex<32>, PathBuf)> {
    check_finished(record)?;
    let mut hash = Hex::default();
    let used = append_to_first_sound(path, |lines| {
        let Some(last) = last_record(lines)? else { return Ok(Offer::Damaged) };
        let fields = fields(last.text.is_empty().then_some(&lines.path));
        let mut line = with_fields(record, &fields).map_err(io::Error::other)?;
        hash = link(&mut line, &last.text).map_err(io::Error::other)?;
        line.push(b'\n');
        lines.append(&line)
    })?;
    Ok((hash, used))
}

/// The hash of a file's last line, if that is a sound record.
pub(crate) fn last_hash(path: &Path) -> Option<Hex<32>> {
    let mut lines = Lines::open_to_read(path).ok()?;
    Some(open_seal(&lines.line_before(lines.end).ok()?.text).ok()?.hash)
}

/// None if the file is damaged. A last line that a crash left without its end is set aside.
fn last_record(lines: &mut Lines) -> io::Result<Option<Line>> {
    let is_sound = |line: &Line| line.text.is_empty() || open_seal(&line.text).is_ok();
    let last = lines.line_before(lines.end)?;
    if is_sound(&last) {
        return Ok(Some(last));
    }
    // After a power cut, a file system may show zeroes in place of what was being written.
    let could_be_record = last.text.len() <= MAX_RECORD_BYTES
        && last.text.iter().zip(b"{\"format\":").all(|(&is, &ours)| is == ours || is == 0);
    if !could_be_record {
        return Ok(None);
    }
    let (torn, before) = (lines.read(last.start, lines.end)?, lines.line_before(last.start)?);
    if torn.contains(&b'\n') || !is_sound(&before) {
        return Ok(None);
    }
    let mut aside = lines.path.as_os_str().to_owned();
    aside.push(".torn");
    private().append(true).open(aside)?.write_all(&[&torn[..], b"\n"].concat())?;
    lines.cut(last.start).map(|()| Some(before))
}
