use super::*;
use crate::games::GAMES;
use crate::games::gomoku::{Board, Colour, Point, Rule};
use crate::room::GameEntry;
use serde_json::json;

const RENJU: &str = r#"{"rule": "renju"}"#;

fn black(stones: &str) -> Board {
    let mut board = Board::default();
    stones.split(' ').for_each(|text| board.toggle(text.parse().unwrap(), Colour::Black));
    board
}

#[test]
fn every_row_wins_by_its_length_colour_and_rule() {
    let mut fives = 0;
    for (start, way, length) in
        Point::all().flat_map(|start| (0..20).map(move |n| (start, n % 4, 4 + n as i8 / 4)))
    {
        let row: Vec<Point> = (0..length).map(|steps| start.along(way, steps)).collect();
        if !row.iter().all(|point| point.is_on_board()) {
            continue;
        }
        fives += usize::from(length == 5);
        for colour in [Colour::Black, Colour::White] {
            let mut board = Board::default();
            row.iter()
                .filter(|&&point| point != row[3])
                .for_each(|&point| board.toggle(point, colour));
            let wins = [Rule::Freestyle, Rule::Standard, Rule::Renju]
                .map(|rule| board.wins(row[3], colour, rule));
            let is_long = length > 5;
            assert_eq!(
                wins,
                [length >= 5, length == 5, length == 5 || is_long && colour == Colour::White]
            );
            assert_eq!(
                board.forbids(row[3], colour, Rule::Renju),
                is_long && colour == Colour::Black
            );
        }
    }
    assert_eq!(fives, 572);
}

#[test]
fn renju_names_each_foul() {
    for (stones, point, expected) in [
        ("f8 g8 h6 h7", "h8", "double_three"),
        ("e8 f8 g8 h5 h6 h7", "h8", "double_four"),
        ("e8 g8 i8 k8", "h8", "double_four"),
        ("e8 f8 i8 k8 l8", "h8", "double_four"),
        ("d8 e8 f8 j8 k8 l8", "h8", "double_four"),
        ("e8 f8 g8 h6 h7", "h8", ""),
        ("d8 e8 f8 g8 h5 h6 h7 i9 j10 k11", "h8", ""),
        // A three against the edge cannot become a straight four.
        ("a8 b8 c6 c7", "c8", ""),
        // Nor can one whose every fourth stone makes an overline across it.
        ("f8 h8 i6 i7 g5 g6 g7 g9 g10", "i8", ""),
    ] {
        let names: Vec<_> = black(stones).fouls(point.parse().unwrap()).names().collect();
        assert_eq!(names.join(" "), expected, "{stones}");
    }
}

#[test]
fn a_forbidden_move_is_refused_or_loses() {
    let script = "f8 a1 g8 a3 h6 a5 h7 a7";
    assert_refused(RENJU, script, "h8", "h8 is forbidden to black: double_three");
    let lost = after(r#"{"rule": "renju", "forbidden_move": "lose"}"#, &format!("{script} h8"));
    assert_eq!(result(&lost), (Finish::Forbidden, Some(1)));
    assert!(after("{}", &format!("{script} h8")).is_playing());
}

#[test]
fn a_point_must_be_free_and_on_the_board() {
    assert_refused("{}", "h8", "h8", "h8 is taken");
    assert_refused("{}", "h8", "0:h9", "not this seat's turn");
    for point in [Point { x: 15, y: 0 }, Point { x: 0, y: 15 }, Point { x: 255, y: 255 }] {
        let refusal = after("{}", "").play(0, Action::Place { point }).unwrap_err();
        assert!(refusal.message().ends_with("is off the board"), "{refusal}");
    }
}

#[test]
fn a_full_board_is_a_draw() {
    let (blacks, whites): (Vec<_>, Vec<_>) =
        Point::all().partition(|point| (point.x + 2 * point.y) % 4 < 2);
    let mut table = after("{}", "");
    for index in 0..225 {
        let point = [&blacks, &whites][index % 2][index / 2];
        table.play(index % 2, Action::Place { point }).unwrap();
    }
    assert_eq!(result(&table), (Finish::FullBoard, None));
}

#[test]
fn openings_settle_colours_and_the_turn() {
    for (opening, script, black, turn) in [
        ("swap", "h8 h9", 0, 0),
        ("swap", "h8 h9 i8 i9", 0, 0),
        ("swap", "h8 h9 i8 swap", 1, 0),
        ("swap2", "h8 h9 i8 defer i9", 0, 1),
        ("swap2", "h8 h9 i8 defer i9 j8 keep", 0, 1),
        ("swap2", "h8 h9 i8 defer i9 j8 swap", 1, 0),
        ("third_stone", "h8", 0, 1),
        ("third_stone", "h8 h9 i8 swap", 1, 0),
    ] {
        let view = after(&format!(r#"{{"opening": "{opening}"}}"#), script).view(0);
        assert_eq!(
            (view.black.index(), view.turn.unwrap().index()),
            (black, turn),
            "{opening} {script}"
        );
    }
    let swap2 = r#"{"opening": "swap2"}"#;
    assert_refused("{}", "h8 h9 i8", "swap", "cannot be swapped");
    assert_refused(swap2, "h8 h9 i8 swap", "swap", "cannot be swapped");
    assert_refused(r#"{"opening": "swap"}"#, "h8 h9 i8", "defer", "cannot be deferred");
    assert_refused(swap2, "h8 h9 i8 defer i9 j8", "a1", "must first keep black or swap");
    assert_refused(swap2, "h8 h9 i8 i9", "0:undo", "no stone to take back");
}

#[test]
fn the_judge_names_the_winner_the_fouls_and_a_bad_move() {
    let ask = |moves: &str| {
        let question = json!({"game": "gomoku", "rules": {"rule": "renju"}, "moves": moves});
        GameEntry::judge(GAMES, question.to_string().as_bytes())
    };
    assert_eq!(ask("a1 b1 a2 b2 a3 b3 a4 b4 a5"), json!({"winner": "black", "forbidden": {}}));
    assert_eq!(
        ask("f8 a1 g8 a3 h6 a5 h7 a7"),
        json!({"winner": null, "forbidden": {"h8": ["double_three"]}})
    );
    assert_eq!(ask("f8 a1 g8 pass h6 pass h7 pass")["forbidden"], json!({"h8": ["double_three"]}));
    assert_eq!(ask("f8 a1 g8 pass pass")["winner"], "draw");
    assert_eq!(ask("f8 a1 g8 pass pass h8")["at"], 5);
    assert_eq!(ask("h8 h8"), json!({"error": "h8 is taken", "at": 1}));
    for point in ["p1", "a16", "a0", "八8", "a+1"] {
        assert_eq!(ask(point)["at"], 0, "{point}");
    }
}
