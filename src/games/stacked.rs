//! What the scripted tests of the two drawing games share.

use super::GAMES;
use crate::cards::Card;
use crate::game::{ActionOf, Game, RoomKind, Terms};
use crate::room::GameEntry;
use crate::suite::Rehearsal;
use crate::{Status, Viewer};
use serde_json::Value;

pub(super) const SCORE: Terms = Terms::new(RoomKind::Score, 1);
pub(super) const GOLD: Terms = Terms::new(RoomKind::Gold, 1);

/// Cards by rank, such as `"AT 5"`. Each repeat of a rank takes the next suit.
pub(super) fn cards(ranks: &str) -> Vec<Card> {
    let mut taken = [0; 13];
    let card = |letter| {
        let index = "A23456789TJQK".find(letter).unwrap();
        taken[index] += 1;
        Card(((taken[index] - 1) % 4) << 4 | (index as u8 + 1))
    };
    ranks.chars().filter(|&letter| letter != ' ').map(card).collect()
}

/// A table with one player for each balance, from chair 0, and a round started on `deck`.
pub(super) fn started<G: Game>(
    rules: &str,
    terms: Terms,
    balances: &[i64],
    deck: &str,
) -> Rehearsal<G> {
    let mut table = Rehearsal::open(rules, terms).unwrap();
    balances.iter().enumerate().for_each(|(chair, &balance)| _ = table.sit(chair, balance));
    table.start_with(0, vec![cards(deck)]).unwrap();
    table
}

/// The lowest chair that is awaited.
pub(super) fn due<G: Game>(table: &Rehearsal<G>) -> usize {
    table.awaited().lowest().expect("nobody is awaited").index()
}

/// Follows a script in which `L2` has chair 2 leave, `T` lets the time run out, and any other
/// word is a move for the chair that is due.
pub(super) fn follow<G: Game>(
    table: &mut Rehearsal<G>,
    script: &str,
    read: fn(&str) -> ActionOf<G>,
) {
    for word in script.split_whitespace() {
        match word.strip_prefix('L') {
            Some(chair) => table.leave(chair.parse().unwrap()),
            None if word == "T" => table.expire_timer(),
            None => {
                let played = table.play(due(table), read(word));
                played.unwrap_or_else(|cause| panic!("{word} in {script}: {cause}"));
            }
        }
    }
}

/// The first `N` chairs' scores in a round that is over, and whose books balance.
#[track_caller]
pub(super) fn settled<const N: usize>(table: &Rehearsal<impl Game>) -> [i64; N] {
    assert!(!table.is_playing(), "the round goes on");
    assert!(!table.log().iter().any(|line| line.contains("void")), "{:?}", table.log());
    assert_eq!(table.scores().iter().sum::<i64>() + table.house(), 0);
    std::array::from_fn(|chair| table.scores()[chair])
}

#[track_caller]
pub(super) fn assert_refused<G: Game>(
    table: &mut Rehearsal<G>,
    chair: usize,
    action: ActionOf<G>,
    cause: &str,
) {
    let state = |table: &Rehearsal<G>| {
        (table.game().view(Viewer::Public), table.table_view(), table.written())
    };
    let before = state(table);
    let error = table.play(chair, action).expect_err(cause);
    assert!(error.status() == Status::Refused && error.message().contains(cause), "{error}");
    assert_eq!(state(table), before);
}

#[track_caller]
pub(super) fn assert_bad_rules<G: Game>(rules: &str, terms: Terms, cause: &str) {
    let error = Rehearsal::<G>::open(rules, terms).err().expect(rules);
    assert!(error.status() == Status::Rules && error.message().contains(cause), "{error}");
}

/// The judge's answer about some cards, given as hex.
pub(super) fn judged<G: Game>(rules: &str, hex: &str) -> Value {
    let question = format!(r#"{{"game": "{}", "rules": {rules}, "cards": "{hex}"}}"#, G::NAME);
    GameEntry::judge(GAMES, question.as_bytes())
}
