//! Wins by one four after another.

use super::*;

/// The empty points on which `colour` would win.
fn fives(board: &Board, colour: Colour, rule: Rule) -> Vec<Point> {
    Point::all().filter(|&point| board.is_empty(point) && board.wins(point, colour, rule)).collect()
}

/// Has `hard` play for the mover, and gives the fours that it took to win, if it played only fours.
fn fours_to_win(mut view: View) -> Option<usize> {
    let (colour, rule) = (view.next_colour(), view.variant.rule);
    for fours in 0.. {
        let point = choice(&view, Level::Hard);
        if Board::after(&view.moves).wins(point, colour, rule) {
            return Some(fours);
        }
        view.moves.push(point);
        let board = Board::after(&view.moves);
        if fives(&board, colour, rule).is_empty() || !fives(&board, colour.other(), rule).is_empty()
        {
            break;
        }
        let block = choice(&view, Level::Easy);
        view.moves.push(block);
    }
    None
}

fn wins_at_renju(stones: &str) -> bool {
    fours_to_win(view_after(Rule::Renju, &points(stones))).is_some()
}

#[test]
fn white_finds_a_run_among_many_fours_that_lead_nowhere() {
    assert!(wins_at_renju(
        "d10 e10 f10 e9 g10 h9 f9 e8 i9 f8 j9 i8 d8 g7 h8 h7 e7 i7 f7 g6 h6 g5 j5 i5 g4"
    ));
}

#[test]
fn black_finds_a_run_of_a_dozen_fours() {
    assert!(wins_at_renju("g11 h10 f10 i9 i10 j9 e9 l9 g9 d8 h8 f8 g7 j8 l7 h7 h6 i7 j6 j7 l6 k7"));
}

#[test]
fn black_finds_a_run_between_its_fouls() {
    assert!(wins_at_renju(
        "g11 h12 i11 j12 f10 d10 h10 g10 j10 k10 e9 f9 g9 h9 j9 i9 f8 k9 h8 j8 i8 e7 f7 i7 h6 g6"
    ));
}

/// Tries every run, and knows only the rules. `failed` has the boards that were tried.
fn has_run(board: Board, colour: Colour, rule: Rule, failed: &mut Vec<Board>) -> bool {
    if failed.contains(&board) {
        return false;
    }
    failed.push(board);
    let blocks = fives(&board, colour.other(), rule);
    let is_open = |&point: &Point| board.is_empty(point) && blocks.iter().all(|&it| it == point);
    Point::all().filter(is_open).any(|point| {
        let near = |way| board.line(point, way, colour);
        let may_be_four =
            (0..4).map(near).any(|line| (line.own >> (line.at - 4) & 0x1ff).count_ones() >= 4);
        if !may_be_four || board.forbids(point, colour, rule) {
            return false;
        }
        let mut after = board;
        after.toggle(point, colour);
        match fives(&after, colour, rule)[..] {
            [] => false,
            [block] if !after.forbids(block, colour.other(), rule) => {
                after.toggle(block, colour.other());
                has_run(after, colour, rule, failed)
            }
            _ => true,
        }
    })
}

#[test]
fn finds_every_run_that_trying_all_fours_finds() {
    for rule in RULES {
        let boards = scattered(rule, 150).filter(|view| {
            let board = Board::after(&view.moves);
            has_run(board, view.next_colour(), rule, &mut Vec::new())
        });
        let runs =
            boards.map(|view| fours_to_win(view).unwrap_or_else(|| panic!("{:?}", view.moves)));
        let long_runs = runs.filter(|&fours| fours >= 3).count();
        assert!(long_runs >= 3, "{long_runs} under {rule:?}");
    }
}

#[test]
fn black_plays_a_seeming_double_three_that_is_legal() {
    // The row through h8 could become a straight four only on i8, where it would make two fours.
    let view = view_of(Rule::Renju, "g8 j8 h7 h9 i5 i6 i7", "i4 a1 c1 a15 o15 o1 m1");
    let (position, point) = (Position::after(&view.moves, Rule::Renju), points("h8")[0]);
    assert_eq!(position.threat(point, Colour::Black), Threat::Threes);
    assert!(position.candidates().any(|candidate| candidate == point));
    let view = view_of(Rule::Renju, "g8 j8 h7 h9", "a1 a15 o15 o1");
    assert!(Position::after(&view.moves, Rule::Renju).candidates().all(|it| it != point));
}
