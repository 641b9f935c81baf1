//! The one decoder of text that carries no label: what Notepad saves, and the string literals of a
//! C++ source. It is UTF-8, UTF-16 or GBK.

mod oddness;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};
use oddness::Scale;
use std::borrow::Cow;

/// Decoded text.
pub struct Decoded<'a> {
    /// Without a byte order mark. Damaged bytes have become U+FFFD.
    pub text: Cow<'a, str>,
    /// Whether every byte was valid, and no zero stands inside the text.
    pub is_sound: bool,
    /// Whether the bytes were valid both as UTF-8 and as GBK, so that their sense had to decide.
    pub was_ambiguous: bool,
}

/// Decodes by the byte order mark if there is one, and otherwise in the encoding that is valid.
/// Where UTF-8 and GBK both are, or neither is, it takes the reading that makes more sense.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    if let Some((encoding, mark_length)) = Encoding::for_bom(bytes) {
        return read_as(encoding, &bytes[mark_length..]);
    }
    match bytes {
        // A file begins with ASCII, which UTF-16 pads with a zero byte.
        [0, 1..=255, ..] => read_as(UTF_16BE, bytes),
        [1..=255, 0, ..] => read_as(UTF_16LE, bytes),
        _ if bytes.is_ascii() => read_as(UTF_8, bytes),
        _ => likelier(read_as(UTF_8, bytes), read_as(GB18030, bytes)),
    }
}

fn read_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Decoded<'a> {
    let (text, has_damage) = encoding.decode_without_bom_handling(bytes);
    let is_sound = !has_damage && !text.trim_end_matches('\0').contains('\0');
    Decoded { text, is_sound, was_ambiguous: false }
}

fn likelier<'a>(utf8: Decoded<'a>, gbk: Decoded<'a>) -> Decoded<'a> {
    if utf8.is_sound != gbk.is_sound {
        return if utf8.is_sound { utf8 } else { gbk };
    }
    let scale = Scale::new();
    let chosen = if scale.oddness(&gbk.text) < scale.oddness(&utf8.text) { gbk } else { utf8 };
    Decoded { was_ambiguous: chosen.is_sound, ..chosen }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_in_gbk_that_is_also_utf8_stays_chinese() {
        let words = [
            "牛牛",
            r"D:\牛牛",
            "QQ牛牛",
            r"D:\Game牛牛\2",
            "牛",
            "目录",
            "小写",
            "一元",
            "平台",
            "系统",
        ];
        for word in words {
            let bytes = GB18030.encode(word).0;
            let decoded = decode(&bytes);
            assert_eq!((&*decoded.text, decoded.was_ambiguous), (word, true));
        }
    }

    #[test]
    fn utf8_that_is_also_gbk_stays_as_it_was_typed() {
        let words = [
            r"D:\Café",
            "Müller",
            "José",
            "Tomáš",
            "Łódź",
            "Jyväskylä",
            "Örebro",
            "İzmir",
            "CAFÉ",
            "Москва",
            "Αθήνα",
            "Acme®",
            "牛牛",
            r"D:\记录",
            "五子棋·连珠版",
        ];
        for word in words {
            assert_eq!(decode(word.as_bytes()).text, word);
        }
    }

    #[test]
    fn a_few_damaged_bytes_cost_only_themselves() {
        let source = "// 游戏名字\nname = \"斗地主\"; // 房间";
        for mut bytes in [source.as_bytes().to_vec(), GB18030.encode(source).0.into_owned()] {
            bytes.splice(3..3, *b"\xFF ");
            let decoded = decode(&bytes);
            assert!(!decoded.is_sound);
            assert_eq!(decoded.text.replace("\u{FFFD} ", ""), source);
        }
    }

    #[test]
    fn a_byte_order_mark_settles_it() {
        assert_eq!(decode("\u{FEFF}ţţ".as_bytes()).text, "ţţ");
        assert_eq!(decode(b"\xFF\xFE\x5B\x72\x5B\x72").text, "牛牛");
    }
}
