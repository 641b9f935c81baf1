mod auction;
mod judge;
mod play;
mod stock;

use super::{Action, Doudizhu, Ranks};
use crate::Result;
use crate::cards::DECK_54;
use crate::game::{RoomKind, Terms};
use crate::suite::Rehearsal;

type Table = Rehearsal<Doudizhu>;

/// Three hands of 17, counted from the first bidder, then the bottom cards.
const DEAL: [&str; 4] = ["3333456789TJQKABR", "44455566677788899", "9TTTJJJQQQKKKAAA2", "222"];

/// A table with [`DEAL`] dealt, and its chairs in the order of speaking.
fn dealt(rules: &str) -> (Table, [usize; 3]) {
    let open = || {
        let mut table = Table::open(rules, Terms::new(RoomKind::Score, 10)).unwrap();
        (0..3).for_each(|chair| _ = table.sit(chair, 0));
        table
    };
    let mut probe = open();
    probe.start_with(0, Vec::new()).unwrap();
    let first = probe.awaited().lowest().unwrap().index();
    let (mut rest, mut deck) = (DECK_54.to_vec(), Vec::new());
    for text in [0, 1, 2].map(|chair| DEAL[(chair + 3 - first) % 3]).into_iter().chain([DEAL[3]]) {
        deck.extend(text.parse::<Ranks>().unwrap().pick_from(&rest));
        rest.retain(|card| !deck.contains(card));
    }
    let mut table = open();
    table.start_with(0, vec![deck]).unwrap();
    (table, [0, 1, 2].map(|turn| (first + turn) % 3))
}

/// Makes one move for the seat to act: `b1` to `b3` bid, `no` declines, `-` passes, or ranks.
fn make(table: &mut Table, word: &str) -> Result<()> {
    let chair = table.awaited().lowest().unwrap().index();
    let action = match word {
        "no" => Action::Decline,
        "-" => Action::Pass,
        _ if word.starts_with('b') => Action::Bid { bid: word[1..].parse().unwrap() },
        _ => table.view(chair).play_of(word.parse().unwrap()),
    };
    table.play(chair, action)
}

fn after(rules: &str, script: &str) -> (Table, [usize; 3]) {
    let (mut table, order) = dealt(rules);
    for word in script.split_whitespace() {
        make(&mut table, word).unwrap_or_else(|cause| panic!("{word} in {script}: {cause}"));
    }
    (table, order)
}

/// The scores in the order of speaking.
fn scores(rules: &str, script: &str) -> [i64; 3] {
    let (table, order) = after(rules, script);
    assert!(!table.is_playing(), "{script}");
    order.map(|chair| table.scores()[chair])
}
