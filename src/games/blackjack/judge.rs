//! Answers for `tablectl judge`.

use super::{Rules, TARGET, Total};
use crate::Error;
use crate::cards::Card;
use crate::game::{Answer, Question};
use serde_json::json;

pub(super) fn judge(rules: &Rules, question: &mut Question) -> Answer {
    let cards = Card::parse_hex(&question.take::<String>("cards")?)?;
    if !(1..=TARGET.into()).contains(&cards.len()) {
        return Err(
            Error::malformed(format!("\"cards\" has {}; a hand has 1 to 21", cards.len())).into()
        );
    }
    let is_too_many = |card: &&Card| {
        card.suit().is_none()
            || cards.iter().filter(|&other| other == *card).count() > rules.decks.into()
    };
    if let Some(card) = cards.iter().find(is_too_many) {
        return Err(
            Error::malformed(format!("the shoe does not have that many of the {card}")).into()
        );
    }
    let total = Total::of(&cards, rules.preset);
    Ok(
        json!({ "total": total.points, "soft": total.soft, "natural": total.is_natural(cards.len()) }),
    )
}
