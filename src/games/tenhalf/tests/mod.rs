//! A deck is written as each hand's first card in the order of play, then the draws. In a table's
//! first round chair 0 plays last, and so is the banker.

mod banker;
mod bankerless;
mod bot;
mod computer;
mod input;

use super::{Action, Tenhalf};
use crate::games::stacked::{SCORE, follow, settled, started};
use crate::suite::Rehearsal;

type Table = Rehearsal<Tenhalf>;

const BANKERLESS: &str = r#"{"mode": "bankerless"}"#;
const LOWEST: &str = r#"{"mode": "bankerless_lowest"}"#;

fn action(word: &str) -> Action {
    match word {
        "hit" => Action::Hit,
        "stand" => Action::Stand,
        _ => Action::Bet { amount: word.parse().unwrap() },
    }
}

fn after(rules: &str, players: usize, deck: &str, script: &str) -> Table {
    let mut table = started(rules, SCORE, &vec![0; players], deck);
    follow(&mut table, script, action);
    table
}

/// The scores of `N` players, by chair.
#[track_caller]
fn scores<const N: usize>(rules: &str, deck: &str, script: &str) -> [i64; N] {
    settled(&after(rules, N, deck, script))
}
