//! Bytes from hex as people paste it: a plain run, a C array or string, a line of a log, or a dump
//! with addresses and a column of text.

use anyhow::{Context, Result, bail, ensure};

const SEPARATORS: &str = ",:;-\"'\\(){}[]";

pub fn read(text: &str) -> Result<Vec<u8>> {
    let (mut bytes, mut next_address) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let read = read_line(line, &mut next_address);
        bytes.extend(read.with_context(|| format!("line {number} of the hex"))?);
    }
    Ok(bytes)
}

/// `next_address` is set within a dump.
fn read_line(line: &str, next_address: &mut Option<u64>) -> Result<Vec<u8>> {
    let Some((address, rest)) = split_address(line, next_address.is_some()) else {
        return read_run(without_label(without_comment(line)));
    };
    if let Some(due) = *next_address {
        ensure!(address == due, "it starts at {address:#x}, and the lines above end at {due:#x}");
    }
    let bytes = read_dump(rest)?;
    *next_address = Some(address.wrapping_add(bytes.len() as u64));
    Ok(bytes)
}

/// A dump's line starts with an address, which is wider than the bytes or ends in a colon.
fn split_address(line: &str, is_in_dump: bool) -> Option<(u64, &str)> {
    let (first, mut rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    // WinDbg parts a long address with a backtick.
    let digits = without_prefix(first.trim_end_matches(':')).replace('`', "");
    let address = u64::from_str_radix(&digits, 16).ok().filter(|_| digits.len() >= 4)?;
    if rest.starts_with('<') {
        // gdb names the variable.
        rest = rest.split_once(">:")?.1;
    }
    let is_byte = |word: &str| without_prefix(word).len() == 2 && bytes_of(word).is_some();
    let is_dump = match rest.split_whitespace().next() {
        Some(word) => is_byte(word) || first.ends_with(':') && bytes_of(word).is_some(),
        None => is_in_dump,
    };
    is_dump.then_some((address, rest))
}

/// The bytes that come before the column of text, which may itself look like hex.
fn read_dump(mut rest: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while !rest.trim().is_empty() && !is_text_of(&bytes, rest) {
        let is_after_gap = rest.starts_with("  ") && !bytes.is_empty();
        let words = rest.trim_start();
        let (word, after) = words.split_at(words.find(char::is_whitespace).unwrap_or(words.len()));
        // WinDbg joins the two middle bytes with a dash.
        match word.split('-').map(bytes_of).collect::<Option<Vec<_>>>() {
            Some(parts) if parts.iter().all(|it| it.len() <= 2) => bytes.extend(parts.concat()),
            _ if is_after_gap => break,
            _ => bail!(complaint(word)),
        }
        rest = after;
    }
    Ok(bytes)
}

fn is_text_of(bytes: &[u8], column: &str) -> bool {
    let letter = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte) } else { '.' };
    let letters = bytes.iter().filter(|&&byte| byte != b' ').map(letter);
    column.starts_with("  ") && letters.eq(column.chars().filter(|it| !it.is_whitespace()))
}

fn without_comment(line: &str) -> &str {
    let start = ["/*", "//"].iter().filter_map(|mark| line.find(mark)).min();
    &line[..start.unwrap_or(line.len())]
}

/// Drops what leads up to the bytes, such as `12:00:07 sub=105 data: ` or `char packet[] = `.
fn without_label(line: &str) -> &str {
    let end_of = |mark: &&str| line.rfind(mark).map(|at| at + mark.len());
    let end = [": ", ":\t", "：", "=", "] "].iter().filter_map(end_of).max();
    if line.ends_with(':') { "" } else { &line[end.unwrap_or(0)..] }
}

fn read_run(line: &str) -> Result<Vec<u8>> {
    let line = line.replace("\\x", " 0x");
    let is_separator = |letter: char| letter.is_whitespace() || SEPARATORS.contains(letter);
    let words = line.split(|it| is_separator(it) || it == '，').filter(|word| !word.is_empty());
    let groups = words.map(|word| Ok((word, bytes_of(word).with_context(|| complaint(word))?)));
    let groups = groups.collect::<Result<Vec<_>>>()?;
    // A debugger shows a wider number with its bytes reversed, and a date is no byte either.
    if let [_, _, ..] = groups[..]
        && let Some((word, _)) = groups.iter().find(|(_, bytes)| bytes.len() > 1)
    {
        bail!("{word:?} is not one byte. Paste single bytes, or one run of digits with no gaps");
    }
    Ok(groups.into_iter().flat_map(|(_, bytes)| bytes).collect())
}

fn without_prefix(word: &str) -> &str {
    word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word)
}

/// A byte has two digits, unless `0x` shows that it is hex.
fn bytes_of(word: &str) -> Option<Vec<u8>> {
    let digits = without_prefix(word);
    let values = digits.chars().map(|digit| digit.to_digit(16).map(|value| value as u8));
    match values.collect::<Option<Vec<u8>>>()?[..] {
        [only] if digits != word => Some(vec![only]),
        ref all if all.is_empty() || all.len() % 2 != 0 => None,
        ref all => Some(all.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect()),
    }
}

fn complaint(word: &str) -> String {
    let shown: String = word.chars().take(40).collect();
    match without_prefix(word).chars().find(|letter| !letter.is_ascii_hexdigit()) {
        Some(letter) => format!("{shown:?} is not hex, because of {letter:?}"),
        None if !word.len().is_multiple_of(2) => {
            format!("{shown:?} has an odd number of digits, and a byte is two hex digits")
        }
        None => format!("{shown:?} is not one byte. Have the debugger show single bytes"),
    }
}

#[cfg(test)]
mod tests {
    use super::read;

    /// Its last two bytes are the letters "ab".
    const BYTES: [u8; 18] = [10, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 32, 255, 13, 14, 15, 0x61, 0x62];

    #[test]
    fn every_tools_hex_gives_the_same_bytes() {
        let (low, high) = ("0a 00 01 02 03 04 05 06", "07 08 09 20 ff 0d 0e 0f");
        let (all, text) = (format!("{low} {high} 61 62"), "........... ....");
        let prefixed =
            |bytes: &str, gap: &str| format!("0x{}", bytes.replace(' ', &format!("{gap}0x")));
        for pasted in [
            all.clone(),
            all.replace(' ', ""),
            format!("0x{}", all.replace(' ', "")),
            all.replace(' ', ":"),
            all.replace(' ', "-").to_uppercase(),
            all.replace(' ', "\u{a0}"),
            format!("\r\n{low}\r\n{high}\r\n61 62\r\n\r\n"),
            format!("\"\\x{}\" \\\n\"\\x61\\x62\"", format!("{low} {high}").replace(' ', "\\x")),
            format!("char pkt1[18] = {{ /* Packet 7 */\n{}, /* ... */\n}};", prefixed(&all, ", ")),
            format!("[0xa, 0x0, {}]", prefixed(&all[6..], ", ")),
            format!("2027-01-01 12:00:07 [debug] sub=105 data: {all}"),
            format!("[12:00:07] {all}"),
            format!("收到数据：{all}"),
            format!("sub 105, 18 bytes:\n{all}"),
            format!("0000   {low} {high}   {text}\n0010   61 62        ab"),
            format!("    00000000  {low}  {high}   ........ ... ....\n    00000010  61 62    ab"),
            format!("00000000  {low}  {high}  |{text}|\n00000010  61 62   |ab|\n00000012"),
            format!("0x0012FF40  {low} {high}  ........... ÿ...\n0x0012FF50  61 62  ab"),
            format!("00000000`0012ff40  {low}-{high}  {text}\n00000000`0012ff50  61 62   ab"),
            format!(
                "0x601040 <data>:\t{}\n0x601048 <data+8>:\t{}\n0x601050:\t0x61\t0x62",
                prefixed(low, "\t"),
                prefixed(high, "\t")
            ),
            format!(
                "00000000: 0a00 0102 0304 0506 0708 0920 ff0d 0e0f  {text}\n00000010: 6162   ab"
            ),
        ] {
            assert_eq!(read(&pasted).map_err(|it| format!("{it:#}")), Ok(BYTES.into()), "{pasted}");
        }
    }

    #[test]
    fn what_might_be_misread_is_refused_with_its_line() {
        for (pasted, cause) in [
            ("0a 00\n0a O1", "line 2 of the hex: \"O1\" is not hex, because of 'O'"),
            ("0a000", "odd number of digits"),
            ("10 0 255", "odd number of digits"),
            ("0012ff40  0000000a 00000001", "is not one byte"),
            ("0x601040:\t0x0000000a\t0x00000001", "is not one byte"),
            ("2027-01-01 12:00:07 0a 00", "\"2027\" is not one byte"),
            ("0000  0a 00\n0010  01 02", "it starts at 0x10, and the lines above end at 0x2"),
            ("0000  0a 00 ?? ??", "\"??\" is not hex"),
        ] {
            let refusal = format!("{:#}", read(pasted).unwrap_err());
            assert!(refusal.contains(cause), "{pasted}: {refusal}");
        }
    }
}
