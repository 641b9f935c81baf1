//! Lines of input, read in bounded memory.

use std::io::{self, BufRead, Read};

pub enum Line {
    /// Without its ending, or a byte order mark.
    Text(Vec<u8>),
    TooLong,
}

pub const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// The next line, or none at the end of input. What passes `limit` bytes is skipped, not kept.
pub fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<Line>> {
    let (mut line, most) = (Vec::new(), BOM.len() + limit + "\r\n".len());
    if input.take(most as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() == most && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Line::TooLong));
    }
    let text = line.strip_prefix(BOM).unwrap_or(&line);
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    Ok(Some(if text.len() > limit { Line::TooLong } else { Line::Text(text.to_vec()) }))
}
