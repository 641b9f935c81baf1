//! The answer for `tablectl judge`. Cards are ranks without suits, such as `33344456`.

use crate::messages::HAND_CARDS;
use crate::plays::{Play, may_pass, plays_in};
use crate::rules::deck;
use tablesink::cards::climbing::Ranks;
use tablesink::game::{Answer, Question};
use tablesink::serde_json::json;
use tablesink::{Error, Result};

/// The plays of `hand` that beat `prev`, if that is given, and whether it may pass.
pub fn list_moves(question: &mut Question) -> Answer {
    let hand = ranks("hand", &question.take::<String>("hand")?)?;
    let classify = |text: String| {
        let play = Play::of(ranks("prev", &text)?);
        play.ok_or_else(|| Error::malformed(format!("\"prev\": {text} is not a play")))
    };
    let to_beat = question.take::<Option<String>>("prev")?.map(classify).transpose()?;
    let mut plays: Vec<String> =
        plays_in(hand, to_beat).iter().map(|it| it.0.to_string()).collect();
    plays.sort_unstable();
    Ok(json!({ "plays": plays, "may_pass": to_beat.is_some_and(|play| may_pass(hand, play)) }))
}

fn ranks(field: &str, text: &str) -> Result<Ranks> {
    let wrong = |cause: &str| Error::malformed(format!("\"{field}\": {cause}"));
    let ranks: Ranks = text.parse().map_err(|cause: Error| wrong(cause.message()))?;
    match ranks.len() {
        1..=HAND_CARDS if Ranks::from_cards(&deck()).contains(ranks) => Ok(ranks),
        1..=HAND_CARDS => Err(wrong("the deck has three aces, one 2 and no jokers")),
        count => Err(wrong(&format!("there are {count} cards, not 1 to {HAND_CARDS}"))),
    }
}
