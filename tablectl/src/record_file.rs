//! A file of records, read line by line in bounded memory. No byte is tidied: each one is sealed.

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
    /// Without its line feed.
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

    pub fn next_line(&mut self) -> Result<Option<RawLine<'_>>> {
        self.line.clear();
        let mut input = (&mut self.input).take(MAX_LINE_BYTES as u64 + 1);
        if input.read_until(b'\n', &mut self.line)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        let (number, is_ended) = (self.number, self.line.ends_with(b"\n"));
        let line = RawLine {
            number,
            bytes: &self.line[..self.line.len() - usize::from(is_ended)],
            is_ended,
        };
        line.check_encoding().with_context(|| format!("line {number}"))?;
        Ok(Some(line))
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

    /// Refuses what editors and transfers do to text, by its name.
    pub fn check_untouched(&self) -> Result<()> {
        ensure!(
            !self.bytes.starts_with(BOM),
            "it starts with a byte order mark (BOM), which an editor added on saving; \
             verify the original file"
        );
        ensure!(
            !(self.is_ended && self.bytes.ends_with(b"\r")),
            "it ends in CRLF, not LF, as after an editor, Git or FTP in text mode; \
             copy the original file in binary mode"
        );
        ensure!(!self.bytes.contains(&b'\r'), "it has a carriage return (CR); lines end in LF");
        ensure!(
            !self.bytes.trim_ascii().is_empty(),
            "it is blank, and no record file has a blank line"
        );
        Ok(())
    }

    /// The text as it was before an editor saved it.
    pub fn tidied(&self) -> &[u8] {
        self.bytes.strip_prefix(BOM).unwrap_or(self.bytes).trim_ascii()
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
