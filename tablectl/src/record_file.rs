//! A file of records, read line by line in bounded memory.

use crate::lines::BOM;
use crate::progress::byte_bar;
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use tablesink::ffi::TS_MAX_RECORD_BYTES;

const BUFFER_BYTES: usize = 1 << 16;
const MAX_LINE_BYTES: usize = TS_MAX_RECORD_BYTES as usize;

pub struct RecordFile {
    input: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    /// The line last read, from 1.
    pub number: u64,
    pub progress: ProgressBar,
}

pub struct RawLine<'a> {
    pub number: u64,
    /// Without its line end, or a byte order mark.
    pub bytes: &'a [u8],
    /// False only for a last line.
    pub is_ended: bool,
}

impl RecordFile {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new(io::stdin(), ProgressBar::hidden()));
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        ensure!(!metadata.is_dir(), "it is a folder");
        let progress = byte_bar(metadata.len())?;
        Ok(Self::new(progress.wrap_read(file), progress))
    }

    pub fn new(input: impl Read + 'static, progress: ProgressBar) -> Self {
        let input = BufReader::with_capacity(BUFFER_BYTES, Box::new(input) as Box<dyn Read>);
        Self { input, line: Vec::new(), number: 0, progress }
    }

    /// The next line that is not blank.
    pub fn next_line(&mut self) -> Result<Option<RawLine<'_>>> {
        while self.read_line()? {
            self.last_line().check_encoding().with_context(|| format!("line {}", self.number))?;
            if !self.last_line().tidied().is_empty() {
                return Ok(Some(self.last_line()));
            }
        }
        Ok(None)
    }

    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let most = BOM.len() + MAX_LINE_BYTES + "\r\n".len();
        let is_read = (&mut self.input).take(most as u64).read_until(b'\n', &mut self.line)? > 0;
        self.number += u64::from(is_read);
        Ok(is_read)
    }

    fn last_line(&self) -> RawLine<'_> {
        let text = self.line.strip_prefix(BOM).unwrap_or(&self.line);
        let ended = text.strip_suffix(b"\r\n").or_else(|| text.strip_suffix(b"\n"));
        RawLine { number: self.number, bytes: ended.unwrap_or(text), is_ended: ended.is_some() }
    }
}

impl RawLine<'_> {
    fn check_encoding(&self) -> Result<()> {
        let is_first_after = |mark: &[u8]| self.number == 1 && self.bytes.starts_with(mark);
        ensure!(
            !is_first_after(b"\xFF\xFE") && !is_first_after(b"\xFE\xFF"),
            "the file was saved again as UTF-16, as PowerShell's > does; records are UTF-8"
        );
        ensure!(!is_first_after(b"\x1F\x8B"), "the file is gzip; pipe it through zcat, and name -");
        let limit = MAX_LINE_BYTES >> 20;
        ensure!(self.bytes.len() <= MAX_LINE_BYTES, "it is over the limit of {limit} MiB");
        Ok(())
    }

    /// Without the spaces at its ends.
    pub fn tidied(&self) -> &[u8] {
        self.bytes.trim_ascii()
    }

    /// The hex digits of a field, found without parsing, so that a damaged line gives them too.
    pub fn hex_field(&self, name: &str) -> Option<&str> {
        let key = format!("\"{name}\":\"");
        let start = self.bytes.windows(key.len()).position(|it| it == key.as_bytes())? + key.len();
        let digits = self.bytes[start..].iter().take(64).take_while(|it| it.is_ascii_hexdigit());
        let digits = &self.bytes[start..start + digits.count()];
        str::from_utf8(digits).ok().filter(|it| !it.is_empty())
    }
}
