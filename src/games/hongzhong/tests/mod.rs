mod bots;
mod claims;
mod judge;
mod money;
mod rongyao;
mod rooms;
mod turns;

use super::*;
use crate::game::{RoomKind, Terms};
use crate::suite::Rehearsal;
use crate::{Chair, Result, cards::Card};

type Table = Rehearsal<Hongzhong>;

/// Hands that no draw of these tests completes, and that claim nothing of them.
const IDLE: [&str; 3] = [
    "01 04 07 11 14 17 21 24 27 02 08 12 18",
    "01 04 07 11 14 17 21 24 27 02 08 22 28",
    "01 04 07 11 14 17 21 24 27 12 18 22 28",
];
/// It waits for 25 or 红中.
const WAITING: &str = "03 03 03 06 06 06 13 13 13 16 16 16 25";

fn tiles(hex: &str) -> Vec<Tile> {
    Tile::parse_hex(hex).unwrap()
}

fn discard(byte: u8) -> Action {
    Action::Discard { tile: Tile(byte) }
}

fn pung(byte: u8) -> Action {
    Action::Pung { tile: Tile(byte) }
}

fn kong(byte: u8) -> Action {
    Action::Kong { tile: Tile(byte) }
}

fn code(played: Result<()>) -> &'static str {
    played.expect_err("the move was taken").code()
}

fn seated(rules: &str, terms: Terms, balances: &[i64]) -> Table {
    let mut table = Table::open(rules, terms).unwrap();
    balances.iter().enumerate().for_each(|(chair, &balance)| _ = table.sit(chair, balance));
    table
}

/// The deck in which the banker's 14th tile is the first of `draws`.
fn deck(hands: &[&str], draws: &str, far_end: &str) -> Vec<Card> {
    let (front, far_end) = (tiles(&format!("{} {draws}", hands.join(" "))), tiles(far_end));
    let mut rest: Vec<Tile> = KINDS.iter().flat_map(|tile| [tile; 4]).collect();
    for tile in front.iter().chain(&far_end) {
        rest.remove(rest.iter().position(|it| it == tile).expect("a fifth copy"));
    }
    front.iter().chain(&rest).chain(far_end.iter().rev()).map(|tile| Card(tile.0)).collect()
}

/// Starts a round of that deck at a table made by `make`, with a seed that makes chair 0 banker.
fn dealt_at(make: impl Fn() -> Table, deck: Vec<Card>) -> Table {
    let started = |seed| {
        let mut table = make();
        table.start_with(seed, vec![deck.clone()]).unwrap();
        (table.view(0).banker == Some(Chair::new(0))).then_some(table)
    };
    (0..100).find_map(started).expect("chair 0 never banks")
}

/// A score room with a cell of 10.
fn dealt(rules: &str, hands: &[&str], draws: &str, far_end: &str) -> Table {
    let make = || seated(rules, Terms::new(RoomKind::Score, 10), &vec![0; hands.len()]);
    dealt_at(make, deck(hands, draws, far_end))
}

/// Makes each move, and lets any pause after it run out.
fn play(table: &mut Table, moves: &[(usize, Action)]) {
    for &(chair, action) in moves {
        table.play(chair, action).unwrap_or_else(|cause| panic!("{action:?} by {chair}: {cause}"));
        table.sit_out_pause();
    }
}

/// Chair 0 has punged 26 and drawn the fourth. Chairs 1 and 2 wait for it, and chair 1 has a wild.
fn before_added_kong(make: impl Fn() -> Table, far_end: &str) -> Table {
    let hands = [
        "26 26 01 04 07 11 14 17 21 02 08 12 18",
        "03 03 03 06 06 06 13 13 13 19 35 27 28",
        "05 05 05 09 09 09 15 15 15 23 23 24 25",
    ];
    let mut table = dealt_at(make, deck(&hands, "22 26 01 04 26", far_end));
    play(
        &mut table,
        &[(0, discard(0x22)), (1, discard(0x26)), (0, pung(0x26)), (0, discard(0x21))],
    );
    play(&mut table, &[(1, discard(0x01)), (2, discard(0x04))]);
    table
}

fn three_seats(rules: &str) -> impl Fn() -> Table {
    move || seated(rules, Terms::new(RoomKind::Score, 10), &[0; 3])
}
