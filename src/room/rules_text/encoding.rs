//! Text from bytes in any encoding that a Windows editor offers in China.

use crate::{Error, Result};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| {
        // A file begins with ASCII, which UTF-16 pads with a zero byte.
        let guess = match bytes {
            [0, 1..=255, ..] => UTF_16BE,
            [1..=255, 0, ..] => UTF_16LE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ => GB18030,
        };
        (guess, 0)
    });
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..]);
    let is_text = |text: &Cow<'_, str>| !text.trim_end_matches('\0').contains('\0');
    text.filter(is_text)
        .ok_or_else(|| Error::rules("the rules are not text in UTF-8, UTF-16 or GBK"))
}
