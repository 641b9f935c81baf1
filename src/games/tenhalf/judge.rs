//! Answers for `tablectl judge`.

use super::{FULL_HAND, Mode, Rules, Value};
use crate::Error;
use crate::cards::{Card, DECK_52};
use crate::game::{Answer, Question};
use serde_json::json;

pub(super) fn judge(rules: &Rules, question: &mut Question) -> Answer {
    let cards = Card::parse_hex(&question.take::<String>("cards")?)?;
    let most = if rules.mode == Mode::Banker { FULL_HAND.into() } else { 17 };
    if !(1..=most).contains(&cards.len()) {
        return Err(Error::malformed(format!(
            "\"cards\" has {}; a hand has 1 to {most}",
            cards.len()
        ))
        .into());
    }
    for (index, card) in cards.iter().enumerate() {
        if !DECK_52.contains(card) || cards[..index].contains(card) {
            return Err(Error::malformed(format!(
                "the deck does not have that many of the {card}"
            ))
            .into());
        }
    }
    let Value { halves, kind, .. } = Value::of(&cards, rules.mode);
    let total =
        if halves.is_multiple_of(2) { json!(halves / 2) } else { json!(f64::from(halves) / 2.0) };
    Ok(json!({ "total": total, "name": kind.chinese_name(), "multiple": kind.multiple() }))
}
