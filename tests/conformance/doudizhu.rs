//! 斗地主 against RLCard, and its scores against OpenSpiel.

use crate::{judge, vectors};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use tablesink::cards::DECK_54;
use tablesink::games::doudizhu::{Kickers, Play, PlayKind, Ranks};

const PASS: &str = "pass";

/// RLCard's name for a play's type, and its main rank.
fn described(Play { kind, length, rank }: Play) -> (String, Option<String>) {
    let name = match kind {
        PlayKind::Single => "solo".into(),
        PlayKind::Pair => "pair".into(),
        PlayKind::Trio => "trio".into(),
        PlayKind::TrioSingle => "trio_solo".into(),
        PlayKind::TrioPair => "trio_pair".into(),
        PlayKind::Straight => format!("solo_chain_{length}"),
        PlayKind::PairChain => format!("pair_chain_{length}"),
        PlayKind::Plane => format!("trio_chain_{length}"),
        PlayKind::PlaneSingles => format!("trio_solo_chain_{length}"),
        PlayKind::PlanePairs => format!("trio_pair_chain_{length}"),
        PlayKind::FourSingles => "four_two_solo".into(),
        PlayKind::FourPairs => "four_two_pair".into(),
        PlayKind::Bomb => "bomb".into(),
        PlayKind::Rocket => "rocket".into(),
    };
    (name, Some(Ranks::of(rank, 1).to_string()))
}

fn legal_plays(hand: &str, prev: Option<&str>) -> Vec<String> {
    let mut answer = judge(&json!({ "game": "doudizhu", "hand": hand, "prev": prev }));
    serde_json::from_value(answer["plays"].take()).unwrap()
}

#[test]
#[ignore = "needs TABLESINK_VECTORS"]
fn the_plays_are_exactly_the_listed_actions() {
    let mut actions = vectors::<(String, String, Option<String>)>("doudizhu-actions.jsonl", 27_472);
    assert_eq!(actions.pop(), Some((PASS.into(), PASS.into(), None)));

    let mut generated = BTreeMap::new();
    Kickers::Standard.for_each_play(Ranks::from_cards(&DECK_54), None, |cards, play| {
        assert_eq!(generated.insert(cards.to_string(), play), None, "{cards} twice");
    });
    for (cards, kind, rank) in actions {
        let classified = Kickers::Standard.classify(cards.parse().unwrap());
        assert_eq!(classified.map(described), Some((kind, rank)), "{cards}");
        assert_eq!(generated.remove(&cards), classified, "{cards}");
    }
    assert!(generated.is_empty(), "not actions: {generated:?}");
}

#[derive(Debug, Deserialize)]
struct Position {
    hand: String,
    prev: Option<String>,
    count: usize,
    plays: Option<Vec<String>>,
    sha256: Option<String>,
}

#[test]
#[ignore = "needs TABLESINK_VECTORS"]
fn the_judge_lists_the_same_legal_plays() {
    for case in vectors::<Position>("doudizhu-legal.jsonl", 4_000) {
        let plays = legal_plays(&case.hand, case.prev.as_deref());
        assert_eq!(plays.len(), case.count, "{case:?}");
        if let Some(expected) = &case.plays {
            assert_eq!(&plays, expected, "{case:?}");
        } else {
            let digest = format!("{:x}", Sha256::digest(plays.join(" ")));
            assert_eq!(Some(digest), case.sha256, "{case:?}");
        }
    }
}

#[derive(Debug, Deserialize)]
struct Game {
    hands: [String; 3],
    bottom: String,
    landlord: usize,
    bid: u8,
    plays: Vec<String>,
    legal_counts: Vec<usize>,
    winner: usize,
    scores: Option<[i64; 3]>,
}

impl Game {
    fn judged_after(&self, moves: usize) -> Value {
        judge(&json!({
            "game": "doudizhu", "hands": self.hands, "bottom": self.bottom,
            "landlord": self.landlord, "bid": self.bid, "plays": self.plays[..moves],
        }))
    }

    /// How many plays the judge offers before each move.
    fn judged_counts(&self) -> Vec<usize> {
        let mut hands = self.hands.each_ref().map(|hand| hand.parse::<Ranks>().unwrap());
        let count_before = |(index, text): (usize, &String)| {
            let hand = &mut hands[(self.landlord + index) % 3];
            let prev = self.plays[..index].iter().rev().take(2).find(|text| *text != PASS);
            let count = legal_plays(&hand.to_string(), prev.map(String::as_str)).len();
            if text != PASS {
                *hand = *hand - text.parse().unwrap();
            }
            count
        };
        self.plays.iter().enumerate().map(count_before).collect()
    }
}

#[test]
#[ignore = "needs TABLESINK_VECTORS"]
fn the_judge_follows_whole_games_to_the_same_result() {
    let games = vectors::<Game>("doudizhu-games.jsonl", 1_000);
    assert_eq!(games.iter().filter(|game| game.scores.is_some()).count(), 735);
    for game in games {
        assert_eq!(game.judged_counts(), game.legal_counts, "{game:?}");
        let unfinished = game.judged_after(game.plays.len() - 1);
        assert_eq!(unfinished, json!({ "winner": null, "scores": null }), "{game:?}");
        let end = game.judged_after(game.plays.len());
        assert_eq!(end["winner"], game.winner, "{game:?}");
        if let Some(scores) = game.scores {
            assert_eq!(end["scores"], json!(scores), "{game:?}");
        }
    }
}
