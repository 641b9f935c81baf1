mod best_move;
mod bot;
mod ranking;
mod round;

use super::Rules;
use crate::cards::Card;

fn cards<const N: usize>(hex: &str) -> [Card; N] {
    Card::parse_hex(hex).unwrap().try_into().unwrap()
}

fn rules(json: &str) -> Rules {
    serde_json::from_str(json).unwrap()
}
