mod passes;
mod requests;
mod stones;

use super::{Action, Finish, Gomoku};
use crate::Result;
use crate::game::{RoomKind, Terms};
use crate::suite::Rehearsal;

type Table = Rehearsal<Gomoku>;

fn seated(rules: &str, kind: RoomKind, balances: [i64; 2]) -> Table {
    let mut table = Table::open(rules, Terms::new(kind, 50)).unwrap();
    (0..2).for_each(|chair| _ = table.sit(chair, balances[chair]));
    table.start().unwrap();
    table
}

/// Makes one move: a point or a word, by the seat to move, or as `1:undo` by the seat named.
fn make(table: &mut Table, word: &str) -> Result<()> {
    let mover = || (table.awaited().lowest().unwrap().index(), word);
    let (chair, word) =
        word.split_once(':').map_or_else(mover, |(chair, word)| (chair.parse().unwrap(), word));
    let action = match word {
        "undo" => Action::AskUndo,
        "undo+" | "undo-" => Action::AnswerUndo { agree: word.ends_with('+') },
        "draw" => Action::OfferDraw,
        "draw+" | "draw-" => Action::AnswerDraw { agree: word.ends_with('+') },
        "resign" => Action::Resign,
        "swap" => Action::Swap,
        "defer" => Action::Defer,
        "keep" => Action::Keep,
        "pass" => Action::Pass,
        _ => Action::Place { point: word.parse().unwrap() },
    };
    table.play(chair, action)
}

fn run(mut table: Table, script: &str) -> Table {
    for word in script.split_whitespace() {
        make(&mut table, word).unwrap_or_else(|cause| panic!("{word} in {script}: {cause}"));
    }
    table
}

fn after(rules: &str, script: &str) -> Table {
    run(seated(rules, RoomKind::Score, [0; 2]), script)
}

fn result(table: &Table) -> (Finish, Option<usize>) {
    (table.view(0).finish, table.view(0).winner.map(|chair| chair.index()))
}

fn assert_refused(rules: &str, script: &str, word: &str, cause: &str) {
    let mut table = after(rules, script);
    let before = table.view(0);
    let refusal = make(&mut table, word).unwrap_err();
    assert!(refusal.message().contains(cause), "{script} {word}: {refusal}");
    assert_eq!(table.view(0), before);
}
