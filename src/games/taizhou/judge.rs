//! Answers for `tablectl judge`.

use super::Rules;
use crate::Error;
use crate::cards::Card;
use crate::game::{Answer, Question};
use serde_json::json;

pub(super) fn judge(rules: &Rules, question: &mut Question) -> Answer {
    let ranking = rules.hand_ranking();
    match Card::parse_hex(&question.take::<String>("cards")?)?[..] {
        [one, other] => {
            let hand = ranking.hand([one, other])?;
            Ok(json!({ "name": hand.chinese_name(), "strength": hand.strength }))
        }
        [a, b, c, d] => {
            let split = ranking.best_split([a, b, c, d])?;
            let [front, back] = [split.front, split.back].map(|hand| Card::to_hex(&hand.cards));
            Ok(json!({ "front": front, "back": back }))
        }
        ref cards => {
            let message = format!("\"cards\" has {}; give two or four", cards.len());
            Err(Error::malformed(message).into())
        }
    }
}
