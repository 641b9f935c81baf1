//! Answers for `tablectl judge`. Cards are ranks without suits, such as `33344456`.

use super::{
    ALL_SEATS, Action, Auction, Cards, DEALT_CARDS, Doudizhu, MAX_CARDS, Ranks, Rules, SEATS,
};
use crate::cards::{Card, DECK_54};
use crate::game::{Answer, Game, Objection, Question, Step, View as _};
use crate::{Chair, Error, Result, Viewer};
use serde_json::json;

const PASS: &str = "pass";

pub(super) fn judge(rules: &Rules, question: &mut Question) -> Answer {
    if question.has("hands") { follow_game(rules, question) } else { list_plays(rules, question) }
}

fn list_plays(rules: &Rules, question: &mut Question) -> Answer {
    let hand = ranks("hand", &question.take::<String>("hand")?)?;
    let classify = |text: String| {
        let play = rules.kickers.classify(ranks("prev", &text)?);
        play.ok_or_else(|| Error::malformed(format!("\"prev\": {text} is not a play")))
    };
    let to_beat = question.take::<Option<String>>("prev")?.map(classify).transpose()?;
    let mut plays = Vec::new();
    rules.kickers.for_each_play(hand, to_beat, |ranks, _| plays.push(ranks.to_string()));
    plays.sort_unstable();
    Ok(json!({ "plays": plays }))
}

fn follow_game(rules: &Rules, question: &mut Question) -> Answer {
    let mut round = opening(rules, question)?;
    for (index, text) in question.take_moves("plays")?.iter().enumerate() {
        play(&mut round, text).map_err(Objection::at(index))?;
    }
    let scores = round
        .public
        .outcome(1)
        .map(|outcome| ALL_SEATS.iter().map(|chair| outcome.score(chair)).collect::<Vec<_>>());
    let mut answer = json!({ "winner": round.public.winner, "scores": scores });
    if let (Some(level), Some(chair)) = (question.level, round.public.turn) {
        answer["hint"] = match round.view(Viewer::Seat(chair)).bot(level).finish() {
            Action::Play { cards } => Ranks::from_cards(&cards).to_string().into(),
            _ => PASS.into(),
        };
    }
    Ok(answer)
}

fn opening(rules: &Rules, question: &mut Question) -> Result<Doudizhu> {
    let texts: [String; SEATS] = question.take("hands")?;
    let bottom = ranks("bottom", &question.take::<String>("bottom")?)?;
    let (landlord, bid): (usize, u8) = (question.take("landlord")?, question.take("bid")?);
    let top_bid = if rules.auction == Auction::Bid { 3 } else { 1 };
    crate::check_range("landlord", landlord, 0..=SEATS - 1)?;
    crate::check_range("bid", bid, 1..=top_bid)?;
    if bottom.len() != 3 {
        return Err(Error::malformed(format!("\"bottom\" has {} cards, not 3", bottom.len())));
    }

    let (mut deck, mut hands) = (DECK_54.to_vec(), [Cards::default(); SEATS]);
    for (seat, text) in texts.iter().enumerate() {
        let (hand, dealt) =
            (ranks("hands", text)?, if seat == landlord { MAX_CARDS } else { DEALT_CARDS });
        if hand.len() != dealt {
            return Err(Error::malformed(format!(
                "hand {seat} has {} cards, not {dealt}",
                hand.len()
            )));
        }
        if !Ranks::from_cards(&deck).contains(hand) {
            return Err(Error::malformed("the hands hold more of a rank than a deck has"));
        }
        hands[seat] = hand.pick_from(&deck);
        deck.retain(|card| !hands[seat].contains(card));
    }
    let bottom: [Card; 3] = (bottom.pick_from(&hands[landlord])[..].try_into())
        .map_err(|_| Error::malformed("the landlord's hand lacks the bottom cards"))?;
    Ok(Doudizhu::after_auction(rules, hands, Chair::new(landlord), bid, bottom))
}

fn play(round: &mut Doudizhu, text: &str) -> Result<()> {
    let chair = round.public.turn.ok_or_else(|| Error::refused("the game is already over"))?;
    let view = round.view(Viewer::Seat(chair));
    let action = match text {
        PASS => Action::Pass,
        _ => match ranks("plays", text)? {
            cards if Ranks::from_cards(&view.hand).contains(cards) => view.play_of(cards),
            cards => return Err(Error::refused(format!("seat {chair} does not hold {cards}"))),
        },
    };
    Step::unobserved(|step| round.play(chair, &action, step))
}

fn ranks(field: &str, text: &str) -> Result<Ranks> {
    let ranks: Ranks =
        text.parse().map_err(|cause| Error::malformed(format!("\"{field}\": {cause}")))?;
    match ranks.len() {
        1..=MAX_CARDS => Ok(ranks),
        count => Err(Error::malformed(format!("\"{field}\" has {count} cards, not 1 to 20"))),
    }
}
