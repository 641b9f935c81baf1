//! Card and tile bytes as people read them.

use super::language::{Language, tr};
use console::style;
use serde_json::Value;
use tablesink::cards::Tile;

pub type Faces = fn(&[u8], Language) -> String;

pub const SMALL_JOKER: u8 = 0x4E;
pub const BIG_JOKER: u8 = 0x4F;
const RANKS: [&str; 16] =
    ["?", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "B", "R"];

/// The cards of a JSON list, without those that are face down.
pub fn cards_of(list: &Value) -> Vec<u8> {
    let bytes = list.as_array().into_iter().flatten().filter_map(Value::as_u64);
    bytes.filter_map(|byte| u8::try_from(byte).ok()).filter(|&byte| byte != 0).collect()
}

/// 1 for the ace to 13 for the king, then 14 and 15 for the jokers.
pub fn rank_of(card: u8) -> u8 {
    card & 0xF
}

pub fn rank_name(card: u8, language: Language) -> String {
    match rank_of(card) {
        14 => tr!(language, "小王", "B"),
        15 => tr!(language, "大王", "R"),
        rank => RANKS[usize::from(rank)].to_owned(),
    }
}

/// Such as `♦Q ♣9`, with red suits in red.
pub fn faces(cards: &[u8], language: Language) -> String {
    let face = |&card: &u8| {
        let suit = ["♦", "♣", "♥", "♠"].get(usize::from(card >> 4)).unwrap_or(&"");
        let text = style(format!("{suit}{}", rank_name(card, language)));
        if matches!(card >> 4, 0 | 2) || card == BIG_JOKER { text.red() } else { text }.to_string()
    };
    cards.iter().map(face).collect::<Vec<_>>().join(" ")
}

/// Such as `1万 9筒 红中`, or in English `1m 9p Red`, with the red dragon in red.
pub fn tile_faces(tiles: &[u8], language: Language) -> String {
    const HONOURS: [&str; 7] = ["East", "South", "West", "North", "Red", "Green", "White"];
    let face = |tile: Tile| {
        let text = style(match (language, tile.number()) {
            (Language::En, Some(number)) => {
                format!("{number}{}", ["m", "s", "p"][usize::from(tile.0 >> 4)])
            }
            (Language::En, None) if tile.is_valid() => {
                HONOURS[usize::from(tile.0 & 0xF) - 1].to_owned()
            }
            _ => tile.to_string(),
        });
        if tile == Tile::RED_DRAGON { text.red() } else { text }.to_string()
    };
    tiles.iter().copied().map(Tile).map(face).collect::<Vec<_>>().join(" ")
}

/// How the bytes of a game's deck are shown, by the module's description of it.
pub fn faces_of(description: &Value, game: &Value) -> Faces {
    let mut games = description["games"].as_array().into_iter().flatten();
    match games.find(|it| it["name"] == *game).and_then(|it| it["faces"].as_str()) {
        Some("tiles") => tile_faces,
        _ => faces,
    }
}
