//! Passing, under renju.

use super::{Table, after, assert_refused, make, result, run};
use crate::game::{Level, RoomKind, Terms, View as _};
use crate::games::gomoku::{Action, Colour, Finish, Offer, Point, View};

const PASSES: &str = r#"{"rule": "renju", "allow_pass": true}"#;
const OPENED: &str = "h8 h9 a1";

fn opened(script: &str) -> Table {
    run(after(PASSES, OPENED), script)
}

#[test]
fn a_pass_hands_over_the_turn_and_keeps_the_colours() {
    let table = opened("pass i8 pass j8 pass k8 pass l8");
    assert_eq!(result(&table), (Finish::Five, Some(0)));
    assert_eq!(table.view(1).moves[3], Point::PASS);
}

#[test]
fn only_two_passes_in_a_row_draw() {
    assert!(opened("pass c1 c3 pass e1 e3 pass").is_playing());
    assert_eq!(result(&opened("pass pass")), (Finish::Passed, None));
}

#[test]
fn a_pass_needs_its_rule_its_turn_and_a_finished_opening() {
    for rules in [r#"{"rule": "renju"}"#, r#"{"allow_pass": true}"#] {
        assert_refused(rules, OPENED, "pass", "allow_pass");
    }
    assert_refused(PASSES, OPENED, "0:pass", "not this seat's turn");
    assert_refused(PASSES, "h8 h9", "pass", "opening");
    for (opening, unsettled, settling) in [
        ("swap", "", "swap"),
        ("third_stone", "", "c1"),
        ("swap2", "defer c1", "e1 keep"),
        ("swap2", "defer c1 e1", "swap"),
    ] {
        let rules = format!(r#"{{"rule": "renju", "allow_pass": true, "opening": "{opening}"}}"#);
        assert_refused(&rules, &format!("{OPENED} {unsettled}"), "pass", "opening");
        let table = after(&rules, &format!("{OPENED} {unsettled} {settling} pass pass"));
        assert_eq!(result(&table), (Finish::Passed, None));
    }
}

#[test]
fn rules_that_cannot_carry_a_pass_are_refused() {
    for (rules, code) in [
        (r#""wire": "classic", "forbidden_move": "lose", "allow_pass": true"#, "not_on_wire"),
        (r#""forbidden_move": "lose_with_passes""#, "conflict"),
    ] {
        let rules = format!(r#"{{"rule": "renju", {rules}}}"#);
        let refusal = Table::open(&rules, Terms::new(RoomKind::Score, 1)).err().unwrap();
        assert!(refusal.code() == code && refusal.message().contains("allow_pass"), "{refusal}");
    }
}

#[test]
fn a_forbidden_stone_is_still_refused_or_still_loses() {
    let script = "g8 a1 i8 pass h7 pass h9 pass";
    assert_refused(PASSES, script, "h8", "forbidden");
    let loses = r#"{"rule": "renju", "allow_pass": true, "forbidden_move": "lose"}"#;
    assert_eq!(result(&after(loses, &format!("{script} h8"))), (Finish::Forbidden, Some(1)));
}

#[test]
fn an_undo_takes_back_a_pass_like_a_stone() {
    let table = opened("pass 1:undo 0:undo+ pass c1 1:undo 0:undo+ c1 pass");
    assert!(table.is_playing());
    assert_eq!(table.view(0).moves[3..], ["c1".parse().unwrap(), Point::PASS]);
    assert_eq!(result(&opened("pass c1 0:undo 1:undo+ pass")), (Finish::Passed, None));
}

#[test]
fn a_pass_stops_the_clock_and_ends_requests_like_a_stone() {
    let mut table = opened("0:undo 1:draw");
    table.wait(7000);
    make(&mut table, "pass").unwrap();
    let view = table.view(0);
    assert_eq!((view.clocks_ms, view.offers), ([600_000, 593_000], [Offer::None, Offer::Draw]));
}

#[test]
fn neither_a_bot_nor_a_timeout_answers_a_pass_with_a_draw() {
    let view = opened("pass").view(0);
    for action in [view.timeout_move(), view.bot(Level::Normal).finish()] {
        assert!(matches!(action, Action::Place { .. }) && view.allows(&action), "{action:?}");
    }
    let four = opened("pass i8 pass j8 pass k8 g8 c1").view(1);
    assert_eq!(four.timeout_move(), Action::Place { point: "l8".parse().unwrap() });
}

#[test]
fn the_game_is_drawn_when_the_list_of_moves_is_full() {
    let mut table = opened("");
    // Black passes, and white's stones in this pattern never make five.
    let mut points = Point::all().filter(|it| (it.x + 2 * it.y) % 5 != 0 && it.y > 0);
    while table.is_playing() {
        let view = table.view(0);
        let free = |point: &Point| !view.moves.contains(point);
        let word = match view.next_colour() {
            Colour::Black => "pass".into(),
            Colour::White => points.find(free).unwrap().to_string(),
        };
        make(&mut table, &word).unwrap();
    }
    assert_eq!((result(&table), table.view(0).moves.len()), ((Finish::FullBoard, None), 225));
}

#[test]
fn black_with_no_point_left_passes_rather_than_resigns() {
    // Only f1 is empty, where black would make six.
    let is_black = |it: &Point| it.y == 0 && it.x < 5 || it.y >= 8 || it.y == 7 && it.x < 2;
    let stones = Point::all().filter(|&it| it != Point { x: 5, y: 0 });
    let (black, white): (Vec<_>, Vec<_>) = stones.partition(is_black);
    let moves = black.into_iter().zip(white).flat_map(<[Point; 2]>::from).collect();
    let view = View { moves, ..opened("pass").view(0) };
    assert_eq!(view.moves.len(), 224);
    assert_eq!([view.timeout_move(), view.bot(Level::Hard).finish()], [Action::Pass; 2]);
}
