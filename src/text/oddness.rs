//! How unlike real writing a text is, in rough bits of surprise. 牛牛 in GBK is `ţţ` in UTF-8, and
//! `Café` in UTF-8 is `Caf茅` in GBK. The wrong reading has rare characters, or mixes scripts in a word.

use encoding_rs::GB18030;
use std::ops::RangeInclusive;

const HAN: RangeInclusive<char> = '\u{4E00}'..='\u{9FFF}';
/// The rows of GB 2312 that hold its 3,755 everyday characters.
const EVERYDAY_ROWS: RangeInclusive<u8> = 0xB0..=0xD7;
/// The letters past Latin-1 that Europe's larger languages, Vietnamese and pinyin write.
const FURTHER_LATIN: &str = "āăąćčďđēėęěğģīįıİķĺļľłńņňōőœŕřśşšţťūůűųźżžơưǎǐǒǔșț";

#[derive(Clone, Copy, PartialEq)]
enum Script {
    /// Spaces, digits and signs, which may stand beside anything.
    Neutral,
    Ascii,
    Accented,
    Greek,
    Cyrillic,
    /// With the kana and hangul that are written among it.
    Han,
    Other,
}

pub(super) struct Scale {
    is_everyday: Vec<bool>,
}

impl Scale {
    pub(super) fn new() -> Self {
        let pairs = EVERYDAY_ROWS.flat_map(|row| (0xA1..=0xFE).map(move |cell| [row, cell]));
        let bytes: Vec<u8> = pairs.flatten().collect();
        let mut is_everyday = vec![false; *HAN.end() as usize + 1];
        for character in GB18030.decode(&bytes).0.chars().filter(|it| HAN.contains(it)) {
            is_everyday[character as usize] = true;
        }
        Self { is_everyday }
    }

    pub(super) fn oddness(&self, text: &str) -> u64 {
        let (mut total, mut before, mut word_is_bare) = (0, (' ', Script::Neutral), true);
        for character in text.chars().chain([' ']) {
            let (script, rarity) = self.weigh(character);
            total += rarity + joining(before, (character, script));
            // A Latin word has at least one plain letter.
            if before.1 == Script::Accented && script == Script::Neutral && word_is_bare {
                total += 8;
            }
            word_is_bare = script == Script::Neutral || (word_is_bare && script != Script::Ascii);
            before = (character, script);
        }
        total
    }

    fn weigh(&self, character: char) -> (Script, u64) {
        let is_further_latin =
            || character.to_lowercase().chain([character]).any(|it| FURTHER_LATIN.contains(it));
        match character {
            'A'..='Z' | 'a'..='z' => (Script::Ascii, 4),
            '\0'..='\x7F' => (Script::Neutral, 4),
            _ if HAN.contains(&character) => {
                (Script::Han, if self.is_everyday[character as usize] { 11 } else { 17 })
            }
            '\u{A0}' | '£' | '¥' | '§' | '©' | '«' | '®' | '°' | '·' | '»' | '×' => {
                (Script::Neutral, 14)
            }
            '–'..='…' | '€' | '№' | '™' | '\u{3000}'..='】' | '！'..='～' => {
                (Script::Neutral, 12)
            }
            'ª' | 'º' | 'ʼ' => (Script::Neutral, 16),
            'À'..='ÿ' if character != '÷' => (Script::Accented, 7),
            'Ā'..='ț' if is_further_latin() => (Script::Accented, 10),
            'Ā'..='ə' | 'Ḁ'..='ẞ' => (Script::Accented, 18),
            // A Mac types an accent after its letter.
            'Ạ'..='ỹ' | '\u{300}'..='\u{30C}' => (Script::Accented, 12),
            'Ά'..='ώ' => (Script::Greek, 6),
            'Ё'..='џ' | 'Ґ' | 'ґ' => (Script::Cyrillic, 6),
            'ぁ'..='ー' | '가'..='힣' => (Script::Han, 14),
            // Hebrew, Arabic and Thai.
            'א'..='ת' | 'ء'..='ي' | 'ก'..='๎' => (Script::Other, 8),
            char::REPLACEMENT_CHARACTER => (Script::Neutral, 40),
            _ => (Script::Other, 20),
        }
    }
}

/// The surprise at one character following another.
fn joining((first, from): (char, Script), (second, to): (char, Script)) -> u64 {
    use Script::*;
    let scripts = match (from, to) {
        (_, Neutral) | (Neutral, Ascii | Accented | Han) => 0,
        (Neutral, _) => 14,
        (Ascii, Ascii | Accented) | (Accented, Ascii) => 0,
        (Ascii, Han) | (Han, Ascii) => 6,
        // Finnish and Estonian double their vowels, which are all in Latin-1.
        (Accented, Accented) if first == second && first > 'ÿ' => 12,
        (Accented, Accented) => 4,
        _ if from == to => 0,
        _ => 20,
    };
    let has_inner_capital = to != Ascii && first.is_lowercase() && second.is_uppercase();
    scripts + if has_inner_capital { 10 } else { 0 }
}
