//! A deck is written as each player's two cards, the dealer's open and hole cards, then the draws.

mod counting;
mod money;
mod play;
mod practice;

use super::{Action, Blackjack};
use crate::games::stacked::{SCORE, follow, settled, started};
use crate::suite::Rehearsal;

type Table = Rehearsal<Blackjack>;

fn action(word: &str) -> Action {
    match word {
        "out" => Action::SitOut,
        "insure" | "decline" => Action::Insure { take: word == "insure" },
        "hit" => Action::Hit,
        "stand" => Action::Stand,
        "double" => Action::Double,
        "split" => Action::Split,
        "surrender" => Action::Surrender,
        _ => Action::Bet { amount: word.parse().unwrap() },
    }
}

fn after(rules: &str, players: usize, deck: &str, script: &str) -> Table {
    let mut table = started(rules, SCORE, &vec![0; players], deck);
    follow(&mut table, script, action);
    table
}

/// A lone player's score.
#[track_caller]
fn score(rules: &str, deck: &str, script: &str) -> i64 {
    settled::<1>(&after(rules, 1, deck, script))[0]
}
