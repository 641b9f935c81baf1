use crate::impossible_scenes::refusals;
use crate::long_rounds::{never_loops, started};
use crate::offline::check_offline_play;
use tablesink::game::Level;
use tablesink::games::gomoku::{Action, Gomoku};
use tablesink::serde_json::json;

tablesink::suite!(shared: Gomoku, [
    "{}",
    r#"{"rule": "renju", "opening": "swap2", "game_seconds": 120, "allow_pass": true}"#,
    r#"{"rule": "renju", "forbidden_move": "lose", "opening": "third_stone", "wire": "native"}"#,
    r#"{"rule": "renju", "forbidden_move": "lose", "allow_pass": true, "wire": "json"}"#,
    r#"{"rule": "standard", "opening": "swap", "game_seconds": 0, "scoring": "cell", "wire": "json"}"#,
    r#"{"wire": "classic"}"#,
    r#"{"wire": "classic", "rule": "renju", "forbidden_move": "lose", "opening": "none", "scoring": "cell"}"#,
], gold);

#[test]
fn an_offline_seat_is_played_as_autoplay_would_play_it() {
    // Its classic client has no autoplay, and a turn there lasts as long as the game's clock.
    check_offline_play::<Gomoku>(&["native", "json"], 2);
}

#[test]
fn stones_and_chairs_that_cannot_be_are_refused() {
    assert!(refusals::<Gomoku>("{}", 2, 3, Level::Easy) > 0);
}

fn rules(opening: &str) -> String {
    json!({ "opening": opening, "game_seconds": 0, "max_undos": 100, "max_draw_offers": 100 })
        .to_string()
}

#[test]
fn no_opening_loops() {
    for opening in ["none", "swap", "swap2", "third_stone"] {
        never_loops::<Gomoku>(&rules(opening), 2, |action| {
            !matches!(action, Action::Resign | Action::AnswerDraw { agree: true })
        });
    }
}

#[test]
fn after_1200_moves_of_stalling_only_stones_are_left() {
    let mut table = started::<Gomoku>(&rules("none"), 2, 0);
    let place = |point: &str| Action::Place { point: point.parse().unwrap() };
    for (asker, other, stone) in [(0, 1, "a1"), (1, 0, "c1")] {
        for _ in 0..100 {
            table.play(asker, place("h8")).unwrap();
            table.play(other, place("h9")).unwrap();
            table.play(asker, Action::AskUndo).unwrap();
            table.play(other, Action::AnswerUndo { agree: true }).unwrap();
            table.play(asker, Action::OfferDraw).unwrap();
            table.play(other, Action::AnswerDraw { agree: false }).unwrap();
        }
        table.play(asker, place(stone)).unwrap();
        assert!(table.play(asker, Action::AskUndo).is_err());
        assert!(table.play(asker, Action::OfferDraw).is_err());
    }
    assert!(table.is_playing());
}
