mod audit;
mod bot;
mod plays;
mod round;
mod scores;
mod wire;

use crate::messages::{Action, HAND_CARDS};
use crate::round::Paodekuai;
use crate::rules::deck;
use tablesink::cards::climbing::{CardSet, Ranks};
use tablesink::game::{Game, RoomKind, Terms};
use tablesink::suite::Rehearsal;

type Table = Rehearsal<Paodekuai>;

const SCORE: Terms = Terms::new(RoomKind::Score, 10);
const RICH: [i64; 3] = [100_000; 3];

fn gold() -> Terms {
    let mut terms = Terms::new(RoomKind::Gold, 10);
    terms.revenue_per_mille = 100;
    terms
}

fn ranks(text: &str) -> Ranks {
    text.parse().unwrap()
}

/// Deals two hands by their ranks, and the rest to chair 2. The first hand with a 3 gets the ♠3.
fn deal_in(rules: &str, terms: Terms, balances: [i64; 3], hands: [&str; 2]) -> Table {
    let mut table = Table::open(rules, terms).unwrap();
    (0..3).for_each(|chair| _ = table.sit(chair, balances[chair]));
    let (mut rest, mut stacked) = (CardSet::of(&deck()), Vec::new());
    for text in hands {
        let hand = rest.pick(ranks(text));
        assert_eq!(hand.len(), HAND_CARDS, "{text}");
        stacked.extend(hand.weakest_first());
        rest = rest - hand;
    }
    table.start_with(0, vec![stacked]).unwrap();
    table
}

fn deal(hands: [&str; 2]) -> Table {
    deal_in("{}", SCORE, RICH, hands)
}

/// The move for some ranks, or a pass for `-`.
fn action(table: &Table, chair: usize, text: &str) -> Action {
    if text == "-" { Action::Pass } else { table.view(chair).play_of(ranks(text)) }
}

/// Makes each move for the seat whose turn it is.
fn play(table: &mut Table, moves: &str) {
    for text in moves.split_whitespace() {
        let chair = table.awaited().lowest().unwrap().index();
        table.play(chair, action(table, chair, text)).unwrap_or_else(|it| panic!("{text}: {it}"));
    }
}

#[test]
fn the_header_is_current() {
    tablesink::headers::assert_current(Paodekuai::NAME, "src/messages.rs", "include");
}
