//! A file of records or of the ledger, read line by line in bounded memory.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;
use tablesink::ffi::TS_MAX_RECORD_BYTES;

const BUFFER_BYTES: usize = 1 << 17;
const MAX_LINE_BYTES: usize = TS_MAX_RECORD_BYTES as usize;
const GZIP_MARK: &[u8] = b"\x1F\x8B";

pub struct RecordFile<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read and not yet given out.
    unread: Range<usize>,
    /// The line last read, from 1.
    number: u64,
}

pub struct RawLine<'a> {
    pub number: u64,
    /// Without its line end, or a byte order mark.
    pub bytes: &'a [u8],
    /// False only for a last line.
    pub is_ended: bool,
}

impl<'a> RecordFile<'a> {
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "it is a folder");
        Self::new(File::open(path)?)
    }

    /// It may be gzipped, and with a byte order mark it may be UTF-16.
    pub fn new(input: impl Read + 'a) -> Result<Self> {
        let mut input = BufReader::new(input);
        let plain: Box<dyn Read> = match input.fill_buf()?.starts_with(GZIP_MARK) {
            true => Box::new(MultiGzDecoder::new(input)),
            false => Box::new(input),
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
        Ok(Self { input: Box::new(text), buffer: vec![0; BUFFER_BYTES], unread: 0..0, number: 0 })
    }

    /// The next line that is not blank. After an error there is no going on.
    pub fn next_line(&mut self) -> Result<Option<RawLine<'_>>> {
        loop {
            let number = self.number + 1;
            let line = self.read_line().with_context(|| format!("line {number}"))?;
            let Some((mut line, is_ended)) = line else { return Ok(None) };
            self.number = number;
            line.end -= usize::from(is_ended && self.buffer[line.clone()].ends_with(b"\r"));
            // Files that were joined keep their marks.
            if self.buffer[line.clone()].starts_with(crate::lines::BOM) {
                line.start += crate::lines::BOM.len();
            }
            if !self.buffer[line.clone()].trim_ascii().is_empty() {
                let line = RawLine { number, bytes: &self.buffer[line], is_ended };
                line.check_is_text().with_context(|| format!("line {number}"))?;
                return Ok(Some(line));
            }
        }
    }

    /// Where the line is in the buffer, and whether a line feed ends it.
    fn read_line(&mut self) -> Result<Option<(Range<usize>, bool)>> {
        let mut searched = 0;
        loop {
            let Range { start, end } = self.unread;
            let feed = memchr::memchr(b'\n', &self.buffer[start + searched..end]);
            searched = feed.map_or(end - start, |at| searched + at);
            let limit = MAX_LINE_BYTES >> 20;
            ensure!(searched <= MAX_LINE_BYTES + "\r".len(), "it is over the limit of {limit} MiB");
            if feed.is_some() {
                self.unread.start += searched + 1;
                return Ok(Some((start..start + searched, true)));
            }
            if self.read_more()? == 0 {
                let rest = std::mem::take(&mut self.unread);
                return Ok((!rest.is_empty()).then_some((rest, false)));
            }
        }
    }

    fn read_more(&mut self) -> Result<usize> {
        let kept = self.unread.len();
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
        } else if kept == self.buffer.len() {
            self.buffer.resize(2 * kept, 0);
        }
        // As text, so that a cut archive is not taken for a fault of the tool's own output.
        let count = self.input.read(&mut self.buffer[kept..]);
        let count = count.map_err(|cause| anyhow::anyhow!("it cannot be read: {cause}"))?;
        self.unread = 0..kept + count;
        Ok(count)
    }
}

impl RawLine<'_> {
    fn check_is_text(&self) -> Result<()> {
        match self.bytes {
            _ if self.number > 1 => Ok(()),
            [b'{', 0, ..] | [0, b'{', ..] => {
                bail!("the file is UTF-16 without a byte order mark; save it as UTF-8")
            }
            [b'R', b'a', b'r', b'!', ..]
            | [b'7', b'z', 0xBC, ..]
            | [0xFD, b'7', b'z', ..]
            | [b'B', b'Z', b'h', ..] => {
                bail!("only gzip and zip are read; unpack the file")
            }
            [b'P', b'K', 3, 4, ..] => {
                bail!("a zip is read only from a file whose name ends in .zip")
            }
            bytes if bytes.get(257..262) == Some(b"ustar") => bail!("it is a tar file; unpack it"),
            _ => Ok(()),
        }
    }

    /// Without the spaces at its ends.
    pub fn tidied(&self) -> &[u8] {
        self.bytes.trim_ascii()
    }

    /// The hex digits of a field, found without parsing, so that a damaged line gives them too.
    pub fn hex_field(&self, name: &str) -> Option<&str> {
        let key = format!("\"{name}\":\"");
        let start = memchr::memmem::find(self.bytes, key.as_bytes())? + key.len();
        let digits = self.bytes[start..].iter().take(64).take_while(|it| it.is_ascii_hexdigit());
        let digits = &self.bytes[start..start + digits.count()];
        str::from_utf8(digits).ok().filter(|it| !it.is_empty())
    }
}
